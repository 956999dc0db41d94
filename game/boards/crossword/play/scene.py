"""A clued crossword's play screen. It adds a pause, a pencil and the answer key to the usual one."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.crossword.board import CrosswordBoard
from hintwise.game.boards.crossword.play.card import CluedCard
from hintwise.game.boards.screen.play_scene import PlayScene
from hintwise.game.requests import HANDLED, Action, Request
from hintwise.game.session.wording import clock
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import key_of
from hintwise.game.ui.layout import centred
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, TITLE
from hintwise.game.ui.widgets import button, card
from hintwise.levels.crossword.level import PENCIL
from hintwise.solvers.crossword.grid import Rows, Write

_SETTINGS = {"skip_filled": "Typing skips filled squares", "tab_to_unfinished": "Tab skips filled entries"}


class CluedPlayScene(PlayScene[Rows, Write]):
    """A game against the clock."""

    card_type = CluedCard
    card: CluedCard
    board: CrosswordBoard
    can_pause = True

    def enter(self) -> None:
        super().enter()
        self.board.has_pad = self.game.profile.settings.letter_pad

    def leave(self) -> None:
        super().leave()
        if self.board.has_pad != self.game.profile.settings.letter_pad:
            self.game.profile.change_settings(letter_pad=self.board.has_pad)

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
        return [*super().own_actions(), *self.card.own_actions()]

    def commands(self) -> list[Action]:
        rebus = Action("Rebus…", self.board.pen.ask_for_rebus, ("Insert", "Ctrl+Enter"), enabled=self._can_write)
        return [*super().commands(), rebus, *self._tools()]

    def buttons(self) -> list[Action]:
        return [*self.board.buttons(self.view), *self._tools(), self.card.hint_action(), self.card.auto_action()]

    def menu_actions(self) -> list[Action]:
        if self.session.state.is_paused:
            return [self._pause_action()]
        return super().menu_actions()

    def menu_groups(self) -> dict[str, list[Action]]:
        if self.session.state.is_paused:
            return {}
        profile, groups = self.game.profile, super().menu_groups()
        for name, label in _SETTINGS.items():
            is_on = getattr(profile.settings, name)
            groups["Settings"].append(Action(label, partial(profile.change_settings, **{name: not is_on}), on=is_on))
        return groups

    @property
    def _can_write(self) -> bool:
        return not self.session.is_finished

    def _tools(self) -> list[Action]:
        view, key, pen = self.view, self.card.key, self.board.pen
        pencil = Action("Pencil", pen.toggle_pencil, ("Ctrl+P",), on=PENCIL in view.aids, enabled=self._can_write)
        return [self._pause_action(), pencil, *(key.actions(view) if key else ())]

    def _pause_action(self) -> Action:
        session = self.session
        if session.state.is_paused:
            return Action("Resume", session.toggle_pause, ("Enter", "Ctrl+B"))
        return Action("Pause", session.toggle_pause, ("Ctrl+B",), enabled=not session.is_finished)

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        if self.session.state.is_paused:
            self.caption = ""
            self._draw_pause(canvas, area)
        else:
            super().draw_body(canvas, area)

    def _draw_pause(self, canvas: Canvas, area: FRect) -> None:
        theme, (x, y) = canvas.theme, area.center
        card(canvas, area)
        canvas.text(clock(self.session.state.seconds), (x, y - 64), TITLE, theme.text, bold=True, align="center")
        text = "Paused. The puzzle is hidden while the clock stands."
        canvas.text(text, (x, y - 8), BODY, theme.quiet, align="center")
        button(canvas, centred(area, 160, BUTTON_HEIGHT).move(0, 48), self._pause_action(), "primary")
