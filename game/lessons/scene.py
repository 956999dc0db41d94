"""A lesson: a small board that plays a technique, then the same board to try it on, then new ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.registry import board_for
from hintwise.game.boards.screen.stage import Stage, play_unless_muted
from hintwise.game.lessons.exercise import Standing
from hintwise.game.lessons.tutor import DRILLS_TO_LEARN, Phase, Tutor
from hintwise.game.requests import HANDLED, Action, Go, OpenLesson, Play, Refuse, Replace, Request
from hintwise.game.storage.profile import Profile
from hintwise.game.tasks.background_builder import BackgroundBuilder
from hintwise.game.tasks.worker import Worker
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.keys import key_of
from hintwise.game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, HEADING, LARGE, SMALL, TINY, Colour, Theme
from hintwise.game.ui.widgets import Style, button, card, segments, tabs
from hintwise.levels.lesson import AnyLesson, lessons_of

_PHASE_KEYS = {Phase.WATCH: "F2", Phase.TRY: "F3", Phase.DRILL: "F4"}
_MAX_PAGE_WIDTH = 1120
_PANEL_SHARE = 0.42
_MAIN_BUTTON_SHARE = 0.42
_MIN_PAGE_HEIGHT = 96  # of the card under the tutor's


@dataclass(frozen=True)
class _Message:
    """What the tutor says now."""

    headline: str
    text: str
    colour: Colour | None = None  # of the headline and the outline


class LessonScene(Scene):
    """The board, and beside it the rule and what the tutor says."""

    is_menu = False

    def __init__(
        self, lesson: AnyLesson, phase: Phase, profile: Profile, worker: Worker, builder: BackgroundBuilder
    ) -> None:
        self._lesson = lesson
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
            Action("Play it" if tutor.hint else "Show me how", tutor.press_hint, ("H", "?", "Ctrl+H")),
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
        gap, lesson = canvas.gap, self._lesson
        bar, body = chrome.cut_title_row(canvas, area)
        panel, main = cut_right(body, _PANEL_SHARE * min(body.width, _MAX_PAGE_WIDTH), gap)
        if self.tutor.phase is Phase.DRILL and self.tutor.standing is None:
            card(canvas, main)
        else:
            view = replace(self._stage.view, hint=self.tutor.marked_hint)
            # With nothing to do or to explain, the board's line would ask for more than the lesson does.
            caption = self.board.instruction(view) if self.tutor.is_open or view.hint else lesson.title
            self._stage.draw(canvas, main, view, caption)
        rest = self._draw_message(canvas, self._draw_rule(canvas, panel))
        if rest.height >= _MIN_PAGE_HEIGHT:
            self._draw_page(canvas, rest)
        strip, bar = cut_right(bar, 264, 16)
        chrome.title_bar(canvas, bar, lesson.title, f"Lesson · {lesson.level.kind.title}", lambda: Go.FROM_LESSON)
        canvas.box(strip, canvas.theme.panel, 12)
        tabs(canvas, strip, self._phase_tabs(), "phase")

    def _draw_rule(self, canvas: Canvas, panel: FRect) -> FRect:
        """Draw the sentence to remember, and return the room under it."""
        theme, summary = canvas.theme, self._lesson.summary
        pad, size = (12, SMALL) if canvas.is_tight else (24, BODY)
        lines = len(canvas.wrap(summary, panel.width - 2 * pad, size))
        rect, rest = cut_top(panel, 2 * pad + 22 + lines * size * LINE_SPACING, canvas.gap)
        card(canvas, rect)
        label, text = cut_top(inset(rect, pad), 16, 6)
        canvas.text("The idea", label.midleft, SMALL - 1, theme.quiet, bold=True)
        canvas.paragraph(summary, text, size, theme.text)
        return rest

    def _draw_message(self, canvas: Canvas, panel: FRect) -> FRect:
        """Draw what the tutor says, with its buttons, and return the room under it."""
        theme, message, tight = canvas.theme, self._message(canvas.theme), canvas.is_tight
        pad, large, size = (12, LARGE, BODY - 1) if tight else (24, HEADING, LARGE)
        width = panel.width - 2 * pad
        headline_height = len(canvas.wrap(message.headline, width, large, bold=True)) * large * LINE_SPACING
        text_height = max(4, len(canvas.wrap(message.text, width, size))) * size * LINE_SPACING
        height = 3 * pad + 40 + headline_height + text_height + BUTTON_HEIGHT
        if self.tutor.phase is Phase.WATCH:  # one height for all the steps, so that Next stays under the pointer
            most_lines = max(len(canvas.wrap(step.say, width, size)) for step in self._lesson.steps)
            height += max(4, most_lines) * size * LINE_SPACING - text_height
        rect, rest = cut_top(panel, min(height, panel.height), canvas.gap)
        card(canvas, rect, message.colour)
        progress, inner = cut_top(inset(rect, pad), 24, 8)
        headline, inner = cut_top(inner, headline_height, 8)
        row, text = cut_bottom(inner, BUTTON_HEIGHT, pad)
        self._draw_progress(canvas, progress)
        canvas.paragraph(message.headline, headline, large, message.colour or theme.text, bold=True)
        canvas.paragraph(message.text, text, size, theme.text)
        actions = self._buttons()
        first, others = cut_right(row, _MAIN_BUTTON_SHARE * row.width, 8)
        places = [first, *reversed(columns(others, len(actions) - 1, 8))]
        main_style: Style = "hint" if self.tutor.is_open else "primary"
        for number, action in enumerate(actions):
            button(canvas, places[number], action, "raised" if number else main_style, name=("lesson", number))
        return rest

    def _draw_page(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the board's own page, such as a crossword's words, or else the demonstration's steps."""
        tutor = self.tutor
        if tutor.is_open and self.board.page:
            card(canvas, rect)
            with canvas.clipped(inset(rect, 2)):
                self.board.page.draw(canvas, inset(rect, 8), self._stage.view)
        elif tutor.phase is not Phase.DRILL:
            self._draw_steps(canvas, rect)

    def _draw_steps(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the demonstration's sentences: as many as fit, with the one that the board has come to.

        They have bullets, since a number would run into a sentence that begins with a tile's.
        """
        theme, steps, current = canvas.theme, self._lesson.steps, self.tutor.current_step
        pad, size = (12, SMALL - 1) if canvas.is_tight else (24, SMALL)
        card(canvas, rect)
        rest = cut_bottom(inset(rect, pad), 4)[1]
        heights = [len(canvas.wrap(step.say, rest.width - 20, size)) * size * LINE_SPACING + 4 for step in steps]
        first = 0
        while first < current and sum(heights[first : current + 2]) > rest.height:
            first += 1
        for index in range(first, len(steps)):
            if heights[index] > rest.height + 4:
                more = f"and {len(steps) - index} more"
                canvas.text(more, (rest.right, rect.bottom - pad / 2 - 4), TINY, theme.quiet, align="right")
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

    def _message(self, theme: Theme) -> _Message:
        tutor = self.tutor
        if tutor.phase is Phase.WATCH:
            return _Message("Watch", self._lesson.steps[tutor.step_index].say)
        if hint := tutor.hint:
            return _Message(hint.headline, hint.detail, theme.hint)
        aim = tutor.aim
        headline = aim.headline if aim else "Your turn"
        match tutor.standing:
            case None if tutor.is_waiting:
                return _Message("One moment", "Setting up the board.")
            case None:
                return _Message("No position was found", "Another try may find one.")
            case Standing.AT_START if tutor.phase is Phase.TRY:
                return _Message("Your turn", self._lesson.task)
            case Standing.AT_START:
                return _Message(headline, aim.detail if aim else "A new position: the same idea works here.")
            case Standing.ON_COURSE:
                return _Message(headline, f"Good, keep going. {aim.detail if aim else ''}")
            case Standing.STRAYED:
                return _Message(
                    headline, "That move did not bring you nearer. No harm done: carry on, or take it back."
                )
            case Standing.LOST:
                text = "This technique would play something else here. Take the move back, or let me show you how."
                return _Message("Not quite", text, theme.quiet)
            case Standing.REACHED:
                return self._praise(theme)

    def _praise(self, theme: Theme) -> _Message:
        if self.tutor.phase is Phase.TRY:
            return _Message("That is it!", "Now see whether you can do the same on a new position.", theme.done)
        if self.tutor.was_helped:
            return _Message("That is how it goes", "That one had help. Try the next on your own.", theme.done)
        if self._drills_solved < DRILLS_TO_LEARN:
            return _Message("Well done!", f"{DRILLS_TO_LEARN - self._drills_solved} more, and it is yours.", theme.done)
        return _Message("Lesson learned!", "In a game, H names this technique whenever it applies.", theme.done)
