"""The list of lessons: one puzzle's at a time, each with how far the player has come."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.lessons.tutor import DRILLS_TO_LEARN
from hintwise.game.requests import Action, Go, OpenLesson, Request
from hintwise.game.storage.profile import Profile
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.layout import centred, cut_left, cut_right, cut_top, inset
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, LARGE, SMALL
from hintwise.game.ui.widgets import ScrollList, card, segments, tabs
from hintwise.levels.lesson import AnyLesson, all_lessons, lessons_of
from hintwise.levels.registry import LEVEL_TYPES

_MAX_WIDTH = 960


def is_learned(lesson: AnyLesson, profile: Profile) -> bool:
    """Whether enough of a lesson's drills were solved."""
    return profile.drills_solved(lesson.id) >= DRILLS_TO_LEARN


class LessonListScene(Scene):
    """A tab for each puzzle, and a row for each of its lessons. Nothing is locked."""

    def __init__(self, profile: Profile, controls: Controls) -> None:
        self._profile = profile
        self._controls = controls
        self._puzzles = [puzzle for puzzle in LEVEL_TYPES if lessons_of(puzzle)]
        self._show(self._puzzles[0])

    def enter(self) -> None:
        self._controls.focus = "lesson", self._chosen

    def actions(self) -> Sequence[Action]:
        return [
            Action("next puzzle", partial(self._turn, 1), ("PageDown",)),
            Action("previous puzzle", partial(self._turn, -1), ("PageUp",)),
            Action("back", lambda: Go.HOME, ("Esc",)),
        ]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        gap, lessons = canvas.gap, lessons_of(self._puzzle)
        bar, body = chrome.cut_title_row(canvas, area)
        strip, page = cut_top(centred(body, min(body.width, _MAX_WIDTH), body.height), BUTTON_HEIGHT, gap)
        self._list.row_height = 84 if canvas.is_tight else 116
        page.height = min(page.height, len(lessons) * self._list.row_height + 16)
        card(canvas, page)
        for index, rect in self._list.rows(canvas, inset(page, 8), len(lessons), follow=self._chosen):
            self._list.row(canvas, rect, index, len(lessons), partial(self._open, index), chosen=False)
            self._draw_lesson(canvas, inset(rect, 12, 10), lessons[index])
        canvas.box(strip, canvas.theme.panel, 12)
        tabs(canvas, strip, [self._tab(puzzle) for puzzle in self._puzzles], "puzzle")
        learned = [lesson for lesson in all_lessons() if is_learned(lesson, self._profile)]
        chrome.title_bar(canvas, bar, "Lessons", f"{len(learned)} of {len(all_lessons())} learned", lambda: Go.HOME)

    def _draw_lesson(self, canvas: Canvas, rect: FRect, lesson: AnyLesson) -> None:
        theme, tight = canvas.theme, canvas.is_tight
        picture, rest = cut_left(rect, rect.height, 16)
        status, words = cut_right(rest, 96, 16)
        draw_thumbnail(canvas, picture, lesson.level)
        title, summary = cut_top(words if tight else inset(words, 0, 12), 22, 2)
        canvas.text(lesson.title, title.midleft, BODY if tight else LARGE, theme.text, bold=True, width=title.width)
        canvas.paragraph(lesson.summary, summary, SMALL if tight else BODY - 1, theme.quiet)
        solved = min(self._profile.drills_solved(lesson.id), DRILLS_TO_LEARN)
        segments(canvas, centred(status.move(0, 14), status.width, 6), solved, DRILLS_TO_LEARN, theme.done)
        if is_learned(lesson, self._profile):
            label, colour = "✓ Learned", theme.done
        else:
            label, colour = f"{solved} of {DRILLS_TO_LEARN} drills", theme.quiet
        canvas.text(label, (status.centerx, status.centery - 6), SMALL, colour, align="center")

    def _tab(self, puzzle: str) -> Action:
        return Action(LEVEL_TYPES[puzzle].kind.title, partial(self._show, puzzle), on=puzzle == self._puzzle)

    def _show(self, puzzle: str) -> None:
        self._puzzle = puzzle
        self._list = ScrollList("lesson", 0)
        to_learn = (index for index, lesson in enumerate(lessons_of(puzzle)) if not is_learned(lesson, self._profile))
        self._chosen = next(to_learn, 0)

    def _turn(self, step: int) -> None:
        index = self._puzzles.index(self._puzzle) + step
        self._show(self._puzzles[index % len(self._puzzles)])
        self.enter()

    def _open(self, index: int) -> Request:
        self._chosen = index
        return OpenLesson(lessons_of(self._puzzle)[index])
