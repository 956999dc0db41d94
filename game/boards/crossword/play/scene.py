"""A clued crossword's play screen. The grid takes the window's height, and the clock and the clues stand beside it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.crossword.board import CrosswordBoard
from hintwise.game.boards.crossword.play.card import CluedCard
from hintwise.game.boards.crossword.writing.marks import CrosswordView
from hintwise.game.boards.screen.mode import bottom_height
from hintwise.game.boards.screen.play_mode import MIN_PAGES_HEIGHT, PlayMode
from hintwise.game.requests import HANDLED, Action, Request
from hintwise.game.session.wording import clock
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import key_of
from hintwise.game.ui.layout import centred, clamp, cut_bottom, cut_left, cut_right, cut_top, inset, rows
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, HEADING, SMALL, TITLE
from hintwise.game.ui.widgets import button, card, toolbar
from hintwise.levels.crossword.level import PENCIL
from hintwise.solvers.answers import plural
from hintwise.solvers.crossword.grid import Rows, Write

_CLUE_BAR_HEIGHT = 56
_BOARD_SHARES = 0.45, 0.62  # the least and the most of the window's width that the board takes
_ROW_HEIGHT = 32
_SETTINGS = {"skip_filled": "Typing skips filled squares", "tab_to_unfinished": "Tab skips filled entries"}


class CluedPlayScene(PlayMode[Rows, Write]):
    """A game against the clock, with a pause. The hint card, the steps and auto-solve's bar come only when needed."""

    card_type = CluedCard
    card: CluedCard
    board: CrosswordBoard
    leading_actions = 10  # the grid's own keys matter more here than the other modes'

    def respond(self, event: Event) -> Request | None:
        if self.session.state.is_paused:
            return HANDLED if self.takes(key_of(event)) else None
        return super().respond(event)

    def takes(self, key: str) -> bool:
        if self.session.state.is_paused:
            return len(key) == 1  # what is typed by mistake is no command
        return super().takes(key)

    def keys(self) -> Sequence[tuple[str, str]]:
        return () if self.session.state.is_paused else super().keys()

    def own_actions(self) -> Sequence[Action]:
        if self.session.state.is_paused:
            return [self._pause_action()]
        card = self.card
        undo, redo, restart, new = self.history_actions()
        first = card.next_action() if self.session.is_finished else card.hint_action()
        others = replace(self.auto_actions()[0], keys=("F5",)), new, restart, card.track_action(), redo
        return [first, *card.own_actions(), *self._tools(self.view), self._pause_action(), undo, *others]

    def menu_actions(self) -> list[Action]:
        profile = self.game.profile
        switches = []
        for name, label in _SETTINGS.items():
            is_on = getattr(profile.settings, name)
            switches.append(Action(label, partial(profile.change_settings, **{name: not is_on}), on=is_on))
        return [*switches, *super().menu_actions()]

    def _tools(self, view: CrosswordView) -> list[Action]:
        pen, key, can_write = self.board.pen, self.card.key, view.won is None
        return [
            Action("Pencil", pen.toggle_pencil, ("Ctrl+P",), on=PENCIL in view.aids, enabled=can_write),
            *(key.actions(view) if key else ()),
            Action("Rebus…", pen.ask_for_rebus, ("Insert", "Ctrl+Enter"), enabled=can_write),
            *self.board.actions(view),
        ]

    def _pause_action(self) -> Action:
        session = self.session
        if session.state.is_paused:
            return Action("Resume", session.toggle_pause, ("Enter", "Ctrl+B"))
        return Action("Pause", session.toggle_pause, ("Ctrl+B",), enabled=not session.is_finished)

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        if self.session.state.is_paused:
            self._draw_pause(canvas, area)
            return
        gap, view, auto = canvas.gap, self.view, self.session.auto
        height, width = self.session.level.size
        least, most = (share * area.width for share in _BOARD_SHARES)
        stage, panel = cut_left(area, clamp((area.height - _CLUE_BAR_HEIGHT) * width / height + gap, least, most), gap)
        if auto.is_under_way:
            transport, stage = cut_bottom(stage, bottom_height(canvas), gap)
            self.transport().draw(canvas, transport)
        self.stage.draw(canvas, stage, view, margin=0.5)
        page = self._draw_head(canvas, panel, view)
        if not self.card.is_idle:
            place, page = cut_bottom(page, self.card.height(canvas, page), gap)
            self.card.draw(canvas, place, view)
        if page.height < MIN_PAGES_HEIGHT:
            return
        if auto.is_under_way:
            self.draw_pages(canvas, page, view)
        else:
            card(canvas, page)
            self.board.draw_lists(canvas, inset(page, 8), view)

    def _draw_head(self, canvas: Canvas, area: FRect, view: CrosswordView) -> FRect:
        """Draw the clock and two rows of buttons at the top of `area`, and return the rest."""
        theme, state = canvas.theme, self.session.state
        pad, button_width = (8, 64) if canvas.is_tight else (12, 96)
        head, rest = cut_top(area, 2 * _ROW_HEIGHT + 8 + 2 * pad, canvas.gap)
        card(canvas, head)
        line, tool_row = rows(inset(head, pad), 2, 8)
        hint_place, line = cut_right(line, button_width, 8)
        pause_place, line = cut_right(line, button_width, 8)
        x, y = line.left + 8, line.centery
        x += canvas.text(clock(state.seconds), (x, y), HEADING, theme.text, bold=True) + 12
        if state.hints:
            canvas.text(plural(state.hints, "hint"), (x, y + 2), SMALL, theme.quiet, width=line.right - x)
        hint = replace(self.card.hint_action(), label="Hint", enabled=not state.is_finished)
        auto = Action("Auto-solve", self.card.toggle_auto, ("F5",), enabled=not state.is_finished)
        button(canvas, pause_place, self._pause_action(), size=SMALL)
        button(canvas, hint_place, hint, "hint", size=SMALL)
        toolbar(canvas, tool_row, [*self._tools(view), *self.history_actions(), auto], fills=True)
        return rest

    def _draw_pause(self, canvas: Canvas, area: FRect) -> None:
        theme, (x, y) = canvas.theme, area.center
        card(canvas, area)
        canvas.text(clock(self.session.state.seconds), (x, y - 64), TITLE, theme.text, bold=True, align="center")
        text = "Paused. The puzzle is hidden while the clock stands."
        canvas.text(text, (x, y - 8), BODY, theme.quiet, align="center")
        button(canvas, centred(area, 160, BUTTON_HEIGHT).move(0, 48), self._pause_action(), "primary")
