"""The usual play screen: the board over auto-solve's bar, and beside them the counters, the hint and the steps."""

from collections.abc import Sequence

from pygame import FRect

from hintwise.game.boards.screen.mode import bottom_height, button_row, side_panel
from hintwise.game.boards.screen.play_mode import MIN_PAGES_HEIGHT, PlayMode
from hintwise.game.requests import Action
from hintwise.game.session.wording import clock
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_bottom, cut_top, inset
from hintwise.game.ui.panels import chrome
from hintwise.solvers.answers import Move, figure
from hintwise.solvers.puzzle import Position


class PlayScene(PlayMode[Position, Move]):
    """The screen of every level whose puzzle brings none of its own."""

    def enter(self) -> None:
        super().enter()
        if self.session.state.is_paused:  # a save may say so, and this screen has no Resume
            self.session.toggle_pause()

    def own_actions(self) -> Sequence[Action]:
        card = self.card
        toggle, *transport = self.auto_actions()
        undo, redo, restart, new = self.history_actions()
        first = card.next_action() if self.session.is_finished else card.hint_action()
        help_actions = card.track_action(), *card.teaching_actions()
        return [first, toggle, undo, new, restart, *help_actions, *self.board.actions(self.view), redo, *transport]

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        gap, view = canvas.gap, self.view
        panel, main = side_panel(canvas, area)
        transport, stage = cut_bottom(main, bottom_height(canvas), gap)
        buttons, panel = cut_bottom(panel, bottom_height(canvas), gap)
        counters, panel = cut_top(panel, 56 if canvas.is_tight else 80, gap)
        hint, pages = cut_top(panel, self.card.height(canvas, panel), gap)
        if pages.height < MIN_PAGES_HEIGHT:
            hint = panel
        self._draw_counters(canvas, counters)
        self.card.draw(canvas, hint, view)
        button_row(canvas, inset(buttons, 0, buttons.height / 2 - 20), self.history_actions())
        self.stage.draw(canvas, stage, view, self.session.level.about, self.board.actions(view))
        self.transport().draw(canvas, transport)
        if pages.height >= MIN_PAGES_HEIGHT:
            self.draw_pages(canvas, pages, view)

    def _draw_counters(self, canvas: Canvas, rect: FRect) -> None:
        state, par = self.session.state, self.game.par
        # Par is a cost, so the cost stands beside it wherever that is not the number of moves.
        counters = {
            "moves": figure(len(state.moves)),
            "cost": figure(state.cost) if state.cost != len(state.moves) else "",
            "par": "" if par is None else figure(par),
            "time": clock(state.seconds),
            "hints": figure(state.hints),
        }
        chrome.counters(canvas, rect, [(name, value, canvas.theme.text) for name, value in counters.items() if value])
