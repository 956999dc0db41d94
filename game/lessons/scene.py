"""A lesson: a small board that plays a technique, then the same board to try it on, then new ones."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.registry import board_for, descriptor_of
from hintwise.game.boards.screen.mode import side_panel
from hintwise.game.boards.screen.stage import Stage, play_unless_muted
from hintwise.game.lessons.exercise import Standing
from hintwise.game.lessons.tutor import DRILLS_TO_LEARN, Phase, Tutor
from hintwise.game.requests import HANDLED, Action, Go, OpenLesson, Play, Refuse, Replace, Request
from hintwise.game.storage.profile import Profile
from hintwise.game.tasks.background_builder import BackgroundBuilder
from hintwise.game.tasks.worker import Worker
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.keys import key_of
from hintwise.game.ui.layout import cut_bottom, cut_left, cut_right, cut_top, inset
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.panels.strip import Message, cut_strip, draw_message
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY, SMALL, TINY, Theme
from hintwise.game.ui.widgets import Style, card, segments, tabs
from hintwise.levels.lesson import AnyLesson, lessons_of

_PHASE_KEYS = {Phase.WATCH: "F2", Phase.TRY: "F3", Phase.DRILL: "F4"}
_TABS_WIDTH = 264


class LessonScene(Scene):
    """The board, beside it the rule, and under it what the tutor says."""

    is_menu = False

    def __init__(
        self,
        lesson: AnyLesson,
        phase: Phase,
        profile: Profile,
        worker: Worker,
        builder: BackgroundBuilder,
        then: Request | None,
    ) -> None:
        self._lesson = lesson
        self._then = then  # on a journey, the request for its next stop
        self.light = descriptor_of(lesson.level).light
        self._profile = profile
        self._worker = worker
        self._builder = builder
        self.tutor = Tutor(lesson, phase, worker, partial(profile.record_drill, lesson.id))
        self._heard: Standing | None = None  # the last standing that had its sound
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
        return self.tutor.phase is not Phase.WATCH and self.board.wants_text and len(key) == 1

    def wants_text(self) -> bool:
        return self.tutor.is_open and self.board.wants_text

    def keys(self) -> Sequence[tuple[str, str]]:
        return self.board.keys(self._stage.view) if self.tutor.is_open else ()

    def actions(self) -> Sequence[Action]:
        return [*self._buttons(), Action("back", lambda: Go.FROM_LESSON, ("Esc",)), *self._phase_tabs()]

    def perform(self, request: Play | Refuse | Replace) -> Request | None:
        if isinstance(request, Replace) or not self.tutor.is_open:
            return None
        return self._stage.perform(request)

    @property
    def _drills_solved(self) -> int:
        return self._profile.drills_solved(self._lesson.id)

    def _phase_tabs(self) -> list[Action]:
        return [
            Action(phase.value, partial(self.tutor.begin, phase), (key,), on=phase is self.tutor.phase)
            for phase, key in _PHASE_KEYS.items()
        ]

    def _buttons(self) -> list[Action]:
        """The card's buttons, the likeliest first."""
        tutor = self.tutor
        if tutor.phase is Phase.WATCH:
            return self._watch_buttons()
        if tutor.standing is Standing.REACHED:
            return self._onward_buttons()
        if tutor.standing is None:
            retry = partial(tutor.begin, tutor.phase)
            return [Action("Try again", retry, ("Enter",), enabled=not tutor.is_waiting)]
        return [
            Action("Play it" if tutor.hint else "Show me how", tutor.show_how, ("H", "?", "Ctrl+H")),
            Action("Undo", tutor.session.undo, ("Ctrl+Z",), enabled=bool(tutor.attempt), repeats=True),
            Action("Restart", tutor.start_again, ("R", "Ctrl+R"), enabled=bool(tutor.attempt)),
        ]

    def _watch_buttons(self) -> list[Action]:
        tutor, index = self.tutor, self.tutor.step_index
        keys = "Enter", "Right", "Space", "H"
        if index + 1 < len(self._lesson.steps):
            onward = Action("Next", partial(tutor.show_step, index + 1), keys)
        else:
            onward = Action("Try it", partial(tutor.begin, Phase.TRY), keys)
        has_moves = bool(self._lesson.steps[index].moves)
        return [
            onward,
            Action("Replay", partial(tutor.show_step, index), ("R",), enabled=has_moves),
            Action("Previous", partial(tutor.show_step, index - 1), ("Left",), enabled=index > 0),
        ]

    def _onward_buttons(self) -> list[Action]:
        drill = partial(self.tutor.begin, Phase.DRILL)
        if self._then:
            return [Action("Go on", lambda: self._then, ("Enter",)), Action("Practise", drill, ("N", "Ctrl+N"))]
        if self.tutor.phase is Phase.TRY:
            again = partial(self.tutor.begin, Phase.TRY)
            return [Action("Practise", drill, ("Enter",)), Action("Try again", again, ("R", "Ctrl+R"))]
        if self._drills_solved < DRILLS_TO_LEARN:
            return [Action("Next position", drill, ("Enter",))]
        another = Action("One more", drill, ("N", "Ctrl+N"))
        for lesson, following in pairwise(lessons_of(self._lesson.level.puzzle)):
            if lesson.id == self._lesson.id:
                return [Action("Next lesson", partial(OpenLesson, following), ("Enter",)), another]
        return [Action("Done", lambda: Go.FROM_LESSON, ("Enter",)), another]

    # Time

    def update(self, seconds: float) -> bool:
        self.tutor.update(seconds)
        if self._stage.session is not self.tutor.session:
            self._set_stage()
        standing = self.tutor.standing
        if standing is Standing.REACHED and self._heard is not standing and not self.tutor.session.is_finished:
            play_unless_muted(self._profile, "win")
        self._heard = standing
        return self._stage.update(seconds)

    def is_running(self) -> bool:
        return self.tutor.session.auto.is_moving

    def leave(self) -> None:
        self.tutor.close()
        self._stage.leave()

    def _set_stage(self) -> None:
        self.board = board_for(self.tutor.session.level)
        self._stage = Stage(self.tutor.session, self.board, self._profile, self._worker, self._builder)

    # Drawing

    def draw(self, canvas: Canvas, area: FRect) -> None:
        tutor, lesson = self.tutor, self._lesson
        bar, body = chrome.cut_title_row(canvas, area)
        strip, middle = cut_strip(canvas, body)
        panel, main = side_panel(canvas, middle)
        view = replace(self._stage.view, hint=tutor.marked_hint)
        if tutor.phase is not Phase.DRILL or tutor.standing is not None:
            self._stage.draw(canvas, main, view)
        self._draw_panel(canvas, panel)
        buttons = self.with_working_keys(self._buttons())
        style: Style = "hint" if tutor.is_open else "primary"
        draw_message(canvas, strip, replace(self._message(canvas.theme), buttons=buttons, first_style=style))
        # With nothing to do or to explain, the board's line would ask for more than the lesson does.
        subtitle = self.board.instruction(view) if tutor.is_open or view.hint else f"Lesson · {lesson.level.kind.title}"
        room = chrome.title_bar(canvas, bar, lesson.title, subtitle, lambda: Go.FROM_LESSON, _TABS_WIDTH)
        canvas.box(room, canvas.theme.panel, 12)
        tabs(canvas, room, self._phase_tabs(), "phase")

    def _draw_panel(self, canvas: Canvas, rect: FRect) -> None:
        """Draw how far the player has come, the sentence to remember, and the demonstration's steps."""
        pad, size = (12, SMALL) if canvas.is_tight else (24, BODY)
        card(canvas, rect)
        progress, rest = cut_top(inset(rect, pad), 24, 8)
        self._draw_progress(canvas, progress)
        taken = canvas.paragraph(self._lesson.summary, rest, size, canvas.theme.text, bold=True)
        if self.tutor.phase is not Phase.DRILL:
            self._draw_steps(canvas, cut_top(rest, taken, pad)[1])

    def _draw_steps(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the demonstration's sentences: as many as fit, with the one that the board has come to.

        They have bullets, since a number would run into a sentence that begins with a tile's.
        """
        theme, steps, current = canvas.theme, self._lesson.steps, self.tutor.current_step
        size = SMALL - 1 if canvas.is_tight else SMALL
        rest = cut_bottom(rect, 12)[1]
        heights = [len(canvas.wrap(step.say, rest.width - 20, size)) * size * LINE_SPACING + 4 for step in steps]
        first = 0
        while first < current and sum(heights[first : current + 2]) > rest.height:
            first += 1
        for index in range(first, len(steps)):
            if heights[index] > rest.height + 4:
                more = f"and {len(steps) - index} more"
                canvas.text(more, (rest.right, rect.bottom - 4), TINY, theme.quiet, align="right")
                break
            row, rest = cut_top(rest, heights[index])
            bullet, text = cut_left(row, 20)
            colour = theme.text if index == current else theme.quiet
            canvas.paragraph("✓" if index < current else "•", bullet, size, colour, bold=True)
            canvas.paragraph(steps[index].say, text, size, colour)

    def _draw_progress(self, canvas: Canvas, rect: FRect) -> None:
        theme, tutor = canvas.theme, self.tutor
        if tutor.phase is Phase.WATCH:
            done, total, colour = tutor.step_index + 1, len(self._lesson.steps), theme.player
            label = f"Step {done} of {total}"
        elif tutor.phase is Phase.TRY:
            done, total, colour = int(tutor.standing is Standing.REACHED), 1, theme.done
            label = "The same board"
        else:
            done, total, colour = min(self._drills_solved, DRILLS_TO_LEARN), DRILLS_TO_LEARN, theme.done
            label = f"{done} of {total} without help"
        canvas.text(label, rect.midleft, SMALL - 1, theme.quiet, bold=True)
        segments(canvas, inset(cut_right(rect, rect.width / 2 - 8)[0], 0, 9), done, total, colour)

    def _message(self, theme: Theme) -> Message:
        tutor = self.tutor
        if tutor.phase is Phase.WATCH:
            return Message("Watch", self._lesson.steps[tutor.step_index].say)
        if hint := tutor.hint:
            return Message(hint.headline, hint.detail, colour=theme.hint)
        aim = tutor.aim
        headline = aim.headline if aim else "Your turn"
        match tutor.standing:
            case None if tutor.is_waiting:
                return Message("One moment", "Setting up the board.")
            case None:
                return Message("No position was found", "Another try may find one.")
            case Standing.AT_START if tutor.phase is Phase.TRY:
                return Message("Your turn", self._lesson.task)
            case Standing.AT_START:
                return Message(headline, aim.detail if aim else "A new position: the same idea works here.")
            case Standing.ON_COURSE:
                return Message(headline, f"Good, keep going. {aim.detail if aim else ''}")
            case Standing.STRAYED:
                return Message(headline, "That move did not bring you nearer. No harm done: carry on, or take it back.")
            case Standing.LOST:
                text = "This technique would play something else here. Take the move back, or let me show you how."
                return Message("Not quite", text, colour=theme.quiet)
            case Standing.REACHED:
                return self._praise(theme)

    def _praise(self, theme: Theme) -> Message:
        if self.tutor.phase is Phase.TRY:
            return Message("That is it!", "Now see whether you can do the same on a new position.", colour=theme.done)
        if self.tutor.was_helped:
            return Message("That is how it goes", "That one had help. Try the next on your own.", colour=theme.done)
        if self._drills_solved < DRILLS_TO_LEARN:
            return Message(
                "Well done!", f"{DRILLS_TO_LEARN - self._drills_solved} more, and it is yours.", colour=theme.done
            )
        return Message("Lesson learned!", "In a game, H names this technique whenever it applies.", colour=theme.done)
