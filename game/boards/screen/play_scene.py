"""The play screen: the board, the score above it, and under it the buttons, the card or auto-solve's bar."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.board import AnyBoard, View
from hintwise.game.boards.screen import printing
from hintwise.game.boards.screen.hint_card import HintCard, Onward
from hintwise.game.boards.screen.mode import Mode
from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.boards.screen.score import rule, tally
from hintwise.game.boards.screen.stage import Stage
from hintwise.game.boards.screen.steps import draw_steps
from hintwise.game.requests import Action, Play, Refuse, Replace, Request
from hintwise.game.session.auto_solve import USUAL_RATE
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import key_of
from hintwise.game.ui.layout import cut_left, cut_right, cut_top, inset
from hintwise.game.ui.panels import chrome, strip
from hintwise.game.ui.panels.transport import Transport
from hintwise.game.ui.theme import BODY, HEADING, TINY
from hintwise.game.ui.widgets import card, close_button
from hintwise.levels.campaign import place_of
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position

_TALLY_WIDTH, _TARGET_WIDTH = 144, 112
_AIM_SHARE = 0.4  # of the width of auto-solve's bar; the steps have the rest


class PlayScene(Mode[Position, Move]):
    """Plays one level on one board. When the game goes on to another level, the navigator makes a new screen."""

    name = "Play"
    card_type: type[HintCard[Position, Move]] = HintCard
    can_pause = False

    def __init__(self, game: OpenGame[Position, Move], onward: Callable[[AnyLevel], Onward]) -> None:
        super().__init__(game)
        self.board: AnyBoard = game.board
        self.stage = Stage(game.session, game.board, game.profile, game.worker, game.builder)
        self.card = self.card_type(game, onward)

    @property
    def view(self) -> View[Position, Move]:
        """The game as the board should draw it now."""
        return self.stage.view

    def heading(self) -> tuple[str, str]:
        parts = place_of(self.session.level), self.board.instruction(self.view)
        return self.game.title, " · ".join(filter(None, parts))

    def help(self) -> tuple[str, str]:
        level = self.session.level
        targets = f"{rule(self.game, 3)} {rule(self.game, 2)}"
        parts = (self.board.help or level.kind.tagline, targets, level.about, level.credit)
        return level.kind.title, "\n".join(filter(None, parts))

    # Input

    def respond(self, event: Event) -> Request | None:
        return None if self._is_reserved(key_of(event)) else self.board.respond(event, self.view)

    def wants_text(self) -> bool:
        return self.board.wants_text

    def takes(self, key: str) -> bool:
        return self.board.takes(key) and not self._is_reserved(key)

    def _is_reserved(self, key: str) -> bool:
        """Whether the board must not see this key: Enter after a win, or Esc while it has the card to close."""
        if key == "Enter":
            return self.session.is_finished and not self.board.takes(key)
        return key == "Esc" and self.card.is_open

    def keys(self) -> Sequence[tuple[str, str]]:
        return () if self.session.is_finished else self.board.keys(self.view)

    def own_actions(self) -> Sequence[Action]:
        card = self.card
        first = card.win_actions() if self.session.is_finished else [card.hint_action()]
        in_menu = *self._game_actions(), *self.commands(), self.game.custom_action(), *card.style_actions()
        return [*first, card.auto_action(), *card.lesson_actions(), *in_menu, *self.playback_actions()]

    def playback_actions(self) -> Sequence[Action]:
        return self._transport().actions()

    def commands(self) -> list[Action]:
        """The puzzle's own commands, which have both a key and a place in the menu."""
        return list(self.board.actions(self.view))

    def buttons(self) -> list[Action]:
        """The buttons under the board."""
        undo, _, restart, *_ = self._game_actions()
        undo = replace(undo, enabled=self.session.can_undo)  # its key and the menu also lead to the previous puzzle
        return [undo, restart, *self.board.buttons(self.view), self.card.hint_action(), self.card.auto_action()]

    def menu_actions(self) -> list[Action]:
        review, *_ = self.mode_actions()
        return [*self._game_actions(), review]

    def menu_groups(self) -> dict[str, list[Action]]:
        _, *workbenches = self.mode_actions()
        tools = [self.game.custom_action(), *workbenches]
        if make_page := self.game.descriptor.make_page:
            tools.append(Action("Print…", partial(printing.ask_where, self.session.level, make_page)))
        return {"Puzzle": self.commands(), "Tools": tools, "Settings": self.card.style_actions()}

    def escape(self) -> Request | None:
        if self.card.is_open and not self.session.state.is_paused:
            self.card.close()
            return None
        return self.go_back()

    def dropped(self, path: Path) -> Request | None:
        return self.board.dropped(path, self.view)

    def perform(self, request: Play | Refuse | Replace) -> Request | None:
        if not isinstance(request, Replace):
            return self.stage.perform(request)
        self.session.start(request.level.checked(), same_game=True)
        return None

    def _game_actions(self) -> list[Action]:
        game, state = self.game, self.session.state
        has_begun = bool(state.moves or state.marks) or any(state.help)
        return [
            Action("Undo", game.undo, ("Ctrl+Z",), enabled=game.can_undo, repeats=True),
            Action("Redo", game.redo, ("Ctrl+Y", "Ctrl+Shift+Z"), enabled=game.can_redo, repeats=True),
            Action("Restart", game.restart, ("R", "Ctrl+R"), enabled=has_begun),
            game.another_action(),
            self.card.track_action(),
        ]

    def _transport(self) -> Transport:
        auto, state = self.session.auto, self.session.state
        return Transport(
            playing=auto.is_on,
            at=len(state.moves),
            length=len(state.line),
            unit="move",
            speed=f"{auto.pace.rate / USUAL_RATE:g}×",
            toggle=self.card.toggle_auto,
            step=self.card.step_auto,
            seek=auto.seek,
            change_speed=auto.pace.change,
        )

    # Time

    def run_clock(self, seconds: float, has_focus: bool) -> bool:
        session = self.session
        shown = tally(self.game), session.auto.is_moving, int(self.card.seconds_waited)
        if has_focus or session.auto.is_moving:
            session.update(seconds)
        self.card.think_ahead(seconds)
        return shown != (tally(self.game), session.auto.is_moving, int(self.card.seconds_waited))

    def update(self, seconds: float) -> bool:
        super().update(seconds)
        self.card.update()
        return self.stage.update(seconds)

    def is_running(self) -> bool:
        return self.session.auto.is_moving or self.session.hints.ahead.is_about_to_ask

    def enter(self) -> None:
        if self.session.state.is_paused and not self.can_pause:  # a save may say so
            self.session.toggle_pause()
        self.card.think_ahead(0)  # before the worker begins to load kernels, which this hint may not need

    def leave(self) -> None:
        self.card.close()
        self.stage.leave()

    # Drawing

    def draw_bar(self, canvas: Canvas, bar: FRect) -> None:
        theme, score = canvas.theme, tally(self.game)
        spare = _TALLY_WIDTH + _TARGET_WIDTH if score.target else _TALLY_WIDTH
        title, subtitle = self.heading()
        if canvas.measure(subtitle, TINY) > bar.width - chrome.BUTTONS_WIDTH - spare:  # the level's place gives way
            subtitle = self.board.instruction(self.view)
        room = chrome.title_bar(canvas, bar, title, subtitle, self.go_back, spare)
        if score.target:
            target, room = cut_right(room, _TARGET_WIDTH, 8)
            in_reach = ("★" * score.stars).ljust(3, "☆")
            canvas.text(in_reach, (target.centerx, target.centery - 8), BODY + 2, theme.text, align="center")
            canvas.text(score.target, (target.centerx, target.centery + 13), TINY, theme.quiet, align="center")
        number = partial(canvas.text, score.number, size=HEADING + 6, colour=theme.text, bold=True, align="right")
        unit = partial(canvas.text, score.unit, size=BODY - 1, colour=theme.quiet, align="right")
        if score.unit == "cost":  # "cost 26", but "26 moves"
            taken = number(room.midright)
            unit((room.right - taken - 8, room.centery + 4))
        else:
            taken = unit((room.right, room.centery + 4))
            number((room.right - taken - 8, room.centery))

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        view, self.caption = self.view, ""
        bottom, middle = strip.cut_strip(canvas, area)
        self.stage.draw(canvas, middle, view)
        if message := self.card.message(canvas.theme):
            message = replace(message, buttons=self.with_working_keys(message.buttons))
            strip.draw_message(canvas, bottom, message, view.won or 0)
        elif self.session.auto.is_under_way:
            self._draw_auto_solve(canvas, bottom)
        else:
            strip.draw_buttons(canvas, bottom, self.with_working_keys(self.buttons()), "F1  keys")
            self.caption = self.session.level.about

    def _draw_auto_solve(self, canvas: Canvas, rect: FRect) -> None:
        """The aim and the steps, over the controls."""
        theme, aim = canvas.theme, self.session.auto.aim
        card(canvas, rect)
        row, controls = cut_top(inset(rect, 8, 6), rect.height / 2 - 12)
        cross, row = cut_right(row, row.height, 8)
        head, steps = cut_left(inset(row, 12, 0), _AIM_SHARE * row.width if aim else 112, 8)
        words, colour = (aim.headline, theme.hint) if aim else ("Auto-solve", theme.text)
        size = canvas.fitting(words, BODY + 1, head.width, bold=True)
        canvas.text(words, head.midleft, size, colour, bold=True, width=head.width)
        draw_steps(canvas, steps, self.session)
        close_button(canvas, cross, self.card.close)
        self._transport().draw(canvas, controls)
