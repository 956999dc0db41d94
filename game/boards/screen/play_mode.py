"""The base class of a play screen: input, undo, the clock and auto-solve. A subclass lays the screen out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.board import AnyBoard, View
from hintwise.game.boards.screen import printing
from hintwise.game.boards.screen.hint_card import HintCard
from hintwise.game.boards.screen.mode import Mode
from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.boards.screen.stage import Stage
from hintwise.game.boards.screen.steps import StepList
from hintwise.game.requests import Action, Go, Notice, Play, Refuse, Replace, Request
from hintwise.game.session.auto_solve import USUAL_RATE, AutoState
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import key_of
from hintwise.game.ui.layout import cut_top, inset
from hintwise.game.ui.panels.transport import Transport
from hintwise.game.ui.theme import SMALL
from hintwise.game.ui.widgets import card, tabs
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position

MIN_PAGES_HEIGHT = 76  # with less room than this, the steps give way to the hint


class PlayMode(Mode[Position, Move]):
    """Plays one level on one board. When the game goes on to another level, the navigator makes a new screen."""

    name = "Play"
    card_type: type[HintCard[Position, Move]] = HintCard

    def __init__(self, game: OpenGame[Position, Move], next_level: Callable[[AnyLevel], AnyLevel | None]) -> None:
        super().__init__(game)
        self.board: AnyBoard = game.board
        self.stage = Stage(game.session, game.board, game.profile, game.worker, game.builder)
        self.card = self.card_type(game, next_level)
        self._steps = StepList()
        self._shows_steps = False  # and not the board's own page

    @property
    def view(self) -> View[Position, Move]:
        """The game as the board should draw it now."""
        return self.stage.view

    def heading(self) -> tuple[str, str]:
        return self.game.title, self.board.instruction(self.view)

    def help(self) -> tuple[str, str]:
        level = self.session.level
        parts = (self.board.help or level.kind.tagline, level.about, level.credit)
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
        return key == "Esc" and self.card.is_busy

    def keys(self) -> Sequence[tuple[str, str]]:
        keys = [("Esc", "put away" if self.card.is_open else "stop")] if self._is_reserved("Esc") else []
        if not self.session.is_finished:
            keys += [(key, label) for key, label in self.board.keys(self.view) if not self._is_reserved(key)]
        return keys

    def menu_actions(self) -> list[Action]:
        make_page = self.game.descriptor.make_page
        return [Action("Print…", partial(printing.ask_where, self.session.level, make_page))] if make_page else []

    def escape(self) -> Request | None:
        if self.card.is_busy and not self.session.state.is_paused:
            self.card.close()
            return None
        return Go.BACK

    def dropped(self, path: Path) -> Request | None:
        return self.board.dropped(path, self.view)

    def perform(self, request: Play | Refuse | Replace) -> Request | None:
        if not isinstance(request, Replace):
            return self.stage.perform(request)
        self.session.start(request.level.checked(), same_game=True)
        return None

    def history_actions(self) -> list[Action]:
        """Undo, Redo, Restart and New."""
        game, state = self.game, self.session.state
        has_begun = bool(state.moves or state.hints)
        return [
            Action("Undo", game.undo, ("Ctrl+Z",), enabled=game.can_undo, repeats=True),
            Action("Redo", game.redo, ("Ctrl+Y", "Ctrl+Shift+Z"), enabled=game.can_redo, repeats=True),
            Action("Restart", self._restart, ("R", "Ctrl+R"), enabled=has_begun),
            Action("New", game.ask_for_new, ("N", "Ctrl+N")),
        ]

    def auto_actions(self) -> list[Action]:
        """The key that starts and pauses auto-solve, and then those that step it and set its speed."""
        toggle, *others = self.transport().actions()
        return [replace(toggle, enabled=not self.session.is_finished), *others]

    def transport(self) -> Transport:
        """Auto-solve's bar."""
        auto, state = self.session.auto, self.session.state
        return Transport(
            name="auto-solve",
            playing=auto.is_on,
            at=len(state.moves),
            length=len(state.line),
            unit="move",
            speed=f"{auto.pace.rate / USUAL_RATE:g}×",
            toggle=self.card.toggle_auto,
            step=auto.step,
            seek=auto.seek,
            change_speed=auto.pace.change,
        )

    def _restart(self) -> Notice:
        session = self.session
        session.start(session.level)
        restart = session.state.latest
        return Notice("Restarted.", Action("Undo", session.undo), holds=lambda: session.state.latest is restart)

    # Time

    def run_clock(self, seconds: float, has_focus: bool) -> bool:
        session = self.session
        shown = int(session.state.seconds), session.auto.is_moving
        if has_focus or session.auto.is_moving:
            session.update(seconds)
        self.card.think_ahead(seconds)
        return shown != (int(session.state.seconds), session.auto.is_moving)

    def update(self, seconds: float) -> bool:
        super().update(seconds)
        self.card.update()
        if self.session.auto.state in (AutoState.PLAYING, AutoState.REWINDING):
            self._shows_steps = True
        return self.stage.update(seconds)

    def is_running(self) -> bool:
        return self.session.auto.is_moving or self.session.hints.ahead.is_about_to_ask

    def enter(self) -> None:
        self.card.think_ahead(0)  # before the worker begins to load kernels, which this hint may not need

    def leave(self) -> None:
        self.card.close()
        self.stage.leave()

    # Drawing

    def draw_pages(self, canvas: Canvas, rect: FRect, view: View[Position, Move]) -> None:
        """Draw the list of steps, or the board's own page with a tab for each."""
        page = self.board.page
        card(canvas, rect)
        head, room = cut_top(inset(rect, 8), 32 if canvas.is_tight else 36)
        if page:
            choices = [
                Action(page.title, lambda: setattr(self, "_shows_steps", False), on=not self._shows_steps),
                Action("Steps", lambda: setattr(self, "_shows_steps", True), on=self._shows_steps),
            ]
            tabs(canvas, head, choices, "page", SMALL)
        else:
            canvas.text("Steps", (head.left + 12, head.centery), SMALL, canvas.theme.quiet, bold=True)
        with canvas.clipped(inset(rect, 2)):
            if page and not self._shows_steps:
                page.draw(canvas, room, view)
            else:
                self._steps.draw(canvas, room, self.session)
