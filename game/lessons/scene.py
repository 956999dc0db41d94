"""A lesson's screen. Like Play, it has the top bar, the board and one strip."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.board import View
from hintwise.game.boards.registry import board_for, descriptor_of
from hintwise.game.boards.screen.stage import Stage, play_unless_muted
from hintwise.game.lessons.exercise import Standing
from hintwise.game.lessons.tutor import DRILLS_TO_LEARN, Tutor
from hintwise.game.requests import HANDLED, Action, Go, OpenLesson, Play, Refuse, Replace, Request
from hintwise.game.storage.profile import Profile
from hintwise.game.tasks.background_builder import BackgroundBuilder
from hintwise.game.tasks.worker import Worker
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import key_of
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.panels.strip import Message, cut_strip, draw_message
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import SMALL, Theme
from hintwise.game.ui.widgets import Style, meter
from hintwise.solvers.answers import Hint

_PROGRESS_WIDTH = 144


class _MarkedStage(Stage[Hashable, Hashable]):
    """A stage whose board marks the tutor's hint."""

    hint: Hint[Hashable] | None = None

    @property
    def view(self) -> View[Hashable, Hashable]:
        return replace(super().view, hint=self.hint)


class LessonScene(Scene):
    """The board, and under it what the tutor says."""

    is_menu = False

    def __init__(self, request: OpenLesson, profile: Profile, worker: Worker, builder: BackgroundBuilder) -> None:
        self._lesson = request.lesson
        self._then = request.then or Go.FROM_LESSON
        self.light = descriptor_of(self._lesson.level).light
        self._profile = profile
        self._worker = worker
        self._builder = builder
        self.tutor = Tutor(self._lesson, profile, worker)
        if request.drill:
            self.tutor.ask_for_drill()
        self._heard = self.tutor.standing  # the last that had its sound
        self._set_stage()

    def help(self) -> tuple[str, str]:
        return self._lesson.title, f"{self._lesson.summary}\n{self.board.help}"

    # Input

    def respond(self, event: Event) -> Request | None:
        if self.tutor.is_open:
            return self.board.respond(event, self._stage.view)
        return HANDLED if self.takes(key_of(event)) else None

    def takes(self, key: str) -> bool:
        if self.tutor.is_open:
            return self.board.takes(key)
        # Letters that are typed on, past the end of an exercise, must not turn into commands.
        return self.board.wants_text and len(key) == 1

    def wants_text(self) -> bool:
        return self.tutor.is_open and self.board.wants_text

    def keys(self) -> Sequence[tuple[str, str]]:
        return self.board.keys(self._stage.view) if self.tutor.is_open else ()

    def actions(self) -> Sequence[Action]:
        return [*self._buttons(), *self.menu_actions(), Action("back", lambda: Go.FROM_LESSON, ("Esc",))]

    def menu_actions(self) -> list[Action]:
        return [Action("Restart", self.tutor.start_again, ("R", "Ctrl+R"), enabled=self.tutor.is_open)]

    def perform(self, request: Play | Refuse | Replace) -> Request | None:
        if isinstance(request, Replace) or not self.tutor.is_open:
            return None
        if isinstance(request, Play) and request.moves and not request.hints:
            request = replace(request, notice="")  # the tutor speaks of moves
        return self._stage.perform(request)

    def _buttons(self) -> list[Action]:
        """The strip's buttons, the likeliest first."""
        tutor = self.tutor
        if not (tutor.is_open or tutor.is_praising or tutor.is_waiting):
            another = Action("Another", tutor.ask_for_drill, ("N", "Ctrl+N"))
            return [Action("Go on", lambda: self._then, ("Enter",)), another]
        label = "Hint"
        if advice := tutor.step or tutor.hint:
            label = "Play it" if advice.moves else "Pencil it in"
        can_undo = tutor.is_open and bool(tutor.attempt or tutor.session.state.marks)
        return [
            Action(label, tutor.show_how, ("H", "?", "Ctrl+H"), enabled=tutor.is_open),
            Action("Undo", tutor.session.undo, ("Ctrl+Z",), enabled=can_undo, repeats=True),
            Action("Skip lesson", lambda: self._then),
        ]

    # Time

    def update(self, seconds: float) -> bool:
        tutor = self.tutor
        tutor.update(seconds)
        if self._stage.session is not tutor.session:
            self._set_stage()
        if tutor.standing is Standing.REACHED and self._heard is not tutor.standing and not tutor.session.is_finished:
            play_unless_muted(self._profile, "win")
        self._heard = tutor.standing
        is_mid_word = self.board.wants_text and tutor.attempt and not tutor.step
        aim = self._stage.hint if is_mid_word else tutor.aim  # a new one would take the cursor away
        hint = (tutor.hint or aim) if tutor.is_open else None
        if hint != self._stage.hint:  # a board turns to each hint that it has not seen
            self._stage.hint = hint
        return self._stage.update(seconds)

    def is_running(self) -> bool:
        return self.tutor.session.auto.is_moving or self.tutor.is_praising

    def leave(self) -> None:
        self.tutor.close()
        self._stage.leave()

    def _set_stage(self) -> None:
        self.board = board_for(self.tutor.session.level)
        self._stage = _MarkedStage(self.tutor.session, self.board, self._profile, self._worker, self._builder)

    # Drawing

    def draw(self, canvas: Canvas, area: FRect) -> None:
        tutor, theme = self.tutor, canvas.theme
        bar, body = chrome.cut_title_row(canvas, area)
        strip, middle = cut_strip(canvas, body)
        self._stage.draw(canvas, middle, self._stage.view)
        buttons = self.with_working_keys(self._buttons())
        style: Style = "primary" if "Enter" in buttons[0].keys else "raised"
        draw_message(canvas, strip, replace(self._message(theme), buttons=buttons, first_style=style))
        # The board's own line would ask for the whole puzzle, which is more than a lesson does.
        subtitle = f"Lesson · {self._lesson.level.kind.title}"
        room = chrome.title_bar(canvas, bar, self._lesson.title, subtitle, lambda: Go.FROM_LESSON, _PROGRESS_WIDTH)
        solved = DRILLS_TO_LEARN - tutor.drills_left
        label = f"{solved} of {DRILLS_TO_LEARN} on your own"
        canvas.text(label, (room.centerx, room.centery - 8), SMALL, theme.quiet, align="center")
        meter(canvas, FRect(room.left, room.centery + 8, room.width, 6), solved / DRILLS_TO_LEARN, theme.done)

    def _message(self, theme: Theme) -> Message:
        tutor, lesson = self.tutor, self._lesson
        if tutor.wants_drill and not tutor.is_waiting:
            return Message("No position was found", "Another try may find one.")
        if tutor.standing is Standing.REACHED:
            return self._praise(theme)
        if tutor.wants_drill:
            return Message("One moment", "Setting up the board.")
        if step := tutor.step:
            return Message("Your move", step.say)
        if hint := tutor.hint:
            return Message(hint.headline, hint.detail, colour=theme.hint)
        if tutor.standing is Standing.LOST:
            return Message("Not quite: take it back", tutor.why_lost, colour=theme.quiet)
        aim = self._stage.hint
        alone = "On your own: find the next move" if len(lesson.moves) == 1 else "On your own"
        headline, detail = (aim.headline, aim.detail) if aim and aim.headline else (alone, lesson.summary)
        if tutor.standing is Standing.STRAYED:
            return Message(headline, "That move did not bring you nearer. Carry on, or take it back.")
        return Message(headline, lesson.task if tutor.is_guided else detail)

    def _praise(self, theme: Theme) -> Message:
        tutor = self.tutor
        if not tutor.drills_left:
            return Message("Lesson learned!", self._lesson.summary, colour=theme.done)
        if tutor.is_guided or tutor.was_helped:
            return Message("That is how it goes", "Now a new board, on your own.", colour=theme.done)
        return Message("Well done!", f"{tutor.drills_left} more, and it is yours.", colour=theme.done)
