"""A puzzle's journey: where the player stands on it, and its map."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from pygame import FRect

from hintwise.game.boards.registry import DESCRIPTORS
from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.requests import HANDLED, Action, Go, NewPuzzle, OpenLesson, OpenLevel, Request
from hintwise.game.session.wording import clock
from hintwise.game.storage.profile import Profile
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.keys import ARROWS
from hintwise.game.ui.layout import centred, clamp, columns, cut_bottom, cut_left, inset
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.robot import draw_robot
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, HEADING, LARGE, SMALL, TINY, Colour, mix
from hintwise.game.ui.widgets import ScrollList, button, card, pressable, stars
from hintwise.levels.campaign import Chapter, Stop, journey, stop_with_id
from hintwise.levels.lesson import Lesson
from hintwise.solvers.answers import plural

_CHAPTER_HEIGHT = 216  # about; the chapters in sight share the window's height
_RADIUS, _FINALE_SCALE = 26, 1.3


def stops_left(puzzle: str, profile: Profile) -> list[str]:
    """The ids of the levels with no star, and of the unopened lessons before them, going on from the newest win."""
    ids = journey(puzzle).stops
    first = next((ids.index(id) + 1 for id in reversed(profile.solved()) if id in ids), 0)
    left: list[str] = []
    is_needed = False
    for id in reversed(ids[first:] + ids[:first]):
        if not id.startswith("lesson/"):
            is_needed = profile.result(id) is None
        if is_needed and not profile.has_opened(id):
            left.insert(0, id)
    return left


def open_stop(stop: Stop) -> Request:
    """The request to play a level, or to take a lesson that leads on to the stop after it."""
    if not isinstance(stop, Lesson):
        return OpenLevel(stop)
    ids = journey(stop.level.puzzle).stops
    return OpenLesson(stop, then=open_stop(stop_with_id(stop.level.puzzle, ids[ids.index(stop.id) + 1])))


def score_of(ids: Sequence[str], noun: str, profile: Profile) -> str:
    """How far some levels are solved: "31 of 60 rooms · 74 stars"."""
    results = [result for id in ids if (result := profile.result(id))]
    return f"{len(results)} of {plural(len(ids), noun)} · {plural(sum(each.stars for each in results), 'star')}"


class MapScene(Scene):
    """A card for each chapter, with a path through its stops. Nothing is locked."""

    def __init__(self, puzzle: str, profile: Profile, controls: Controls) -> None:
        descriptor = next(each for each in DESCRIPTORS if each.level_type.name() == puzzle)
        self.light = descriptor.light
        self._level_type = descriptor.level_type
        self._puzzle = puzzle
        self._journey = journey(puzzle)
        self._profile = profile
        self._controls = controls
        self._list = ScrollList("chapters", _CHAPTER_HEIGHT)
        self.place = ""  # the id of the stop to keep in sight, and to come back to

    def enter(self) -> None:
        self._left = stops_left(self._puzzle, self._profile)
        if ids := self._journey.stops:
            self.place = self._controls.focus = self.place if self.place in ids else (self._left or ids)[0]

    def actions(self) -> Sequence[Action]:
        custom = partial(NewPuzzle, self._level_type, self._level_type.kind.usual_size, OpenLevel)
        return [Action("Custom…", custom, ("N", "Ctrl+N")), Action("back", lambda: Go.HOME, ("Esc",))]

    def _move_focus(self, index: int, place: int, key: str) -> Request:
        """Left and Right go along a chapter, and Up and Down to the same place in another."""
        chapters, (down, across) = self._journey.chapters, ARROWS[key]
        ids = chapters[clamp(index + down, 0, len(chapters) - 1)].stops
        self.place = self._controls.focus = ids[clamp(place + across, 0, len(ids) - 1)]
        return HANDLED

    def draw(self, canvas: Canvas, area: FRect) -> None:
        bar, page = chrome.cut_title_row(canvas, area)
        self._list.row_height = page.height / max(1, round(page.height / _CHAPTER_HEIGHT))
        followed = next((index for index, each in enumerate(self._journey.chapters) if self.place in each.stops), 0)
        for index, row in self._list.rows(canvas, page, len(self._journey.chapters), followed):
            self._draw_chapter(canvas, cut_bottom(row, canvas.gap)[1], index)
        score = score_of(self._journey.levels, self._journey.noun, self._profile)
        room = chrome.title_bar(canvas, bar, self._level_type.kind.title, score, lambda: Go.HOME, 112)
        button(canvas, centred(room, room.width, BUTTON_HEIGHT), self.actions()[0], "plain")

    def _draw_chapter(self, canvas: Canvas, rect: FRect, index: int) -> None:
        theme, chapter = canvas.theme, self._journey.chapters[index]
        is_won = all(map(self._profile.result, chapter.levels))
        card(canvas, rect, theme.done if is_won else None)
        head, path = cut_left(inset(rect, canvas.gap + 8, canvas.gap), 144 if canvas.is_tight else 224, 8)
        self._draw_head(canvas, head, chapter)
        places = columns(path, len(chapter.stops))
        radius = min(_RADIUS, 0.38 * places[0].width)
        centres = [
            (place.centerx, place.centery + 0.12 * path.height * math.sin(0.9 * number + 2 * index))
            for number, place in enumerate(places)
        ]
        for id, ends in zip(chapter.stops, pairwise(centres), strict=False):
            canvas.line(ends, theme.line if id in self._left else theme.tint(theme.done, 0.6), 5)
        for place, centre in enumerate(centres):
            size = 2 * radius * (_FINALE_SCALE if place == len(centres) - 1 else 1)
            self._draw_stop(canvas, centred(FRect(centre, (0, 0)), size, size), index, place)

    def _draw_head(self, canvas: Canvas, rect: FRect, chapter: Chapter) -> None:
        """The chapter's name under a picture: of the stop that is under the pointer or has the focus, or the first."""
        theme, controls = canvas.theme, self._controls
        chosen = next(filter(controls.is_hovered, chapter.stops), controls.focus)
        is_chosen = chosen in chapter.stops
        stop = stop_with_id(self._puzzle, str(chosen) if is_chosen else chapter.levels[0])
        words, picture = cut_bottom(rect, 72, 4)
        level = stop.level if isinstance(stop, Lesson) else stop
        width = min(picture.width, picture.height * level.size[1] / level.size[0])
        draw_thumbnail(canvas, cut_left(picture, width)[0], level)
        size, small = (LARGE, TINY) if canvas.is_tight else (HEADING, SMALL)
        canvas.text(chapter.title, (words.left, words.top + 16), size, theme.text, bold=True, width=words.width)
        about, colour = (stop.title, theme.player) if is_chosen else (chapter.about, theme.quiet)
        if is_chosen and (best_time := self._profile.best_time(stop.id)) is not None:
            about += f" · Best {clock(best_time)}"
        canvas.paragraph(about, cut_bottom(words, 40)[0], small, colour, bold=is_chosen)

    def _draw_stop(self, canvas: Canvas, rect: FRect, index: int, place: int) -> None:
        theme, chapter = canvas.theme, self._journey.chapters[index]
        id = chapter.stops[place]
        result = self._profile.result(id)
        is_done = result or self._profile.drills_solved(id)
        fill, ink = (theme.done, theme.on_colour) if is_done else (theme.raised, theme.text)
        if id in self._left[:1]:
            fill, ink = theme.player, theme.on_colour
            draw_robot(canvas, centred(rect, 44, 44).move(0, -rect.height / 2 - 26))
        is_level = id in chapter.levels
        play, arrow = partial(open_stop, stop_with_id(self._puzzle, id)), partial(self._move_focus, index, place)
        pressable(canvas, rect, id, play, fill, rect.height / 2 if is_level else 12, arrow=arrow)
        under = rect.centerx, rect.bottom + 16
        if is_level:
            size = BODY - 1 if canvas.is_tight else LARGE
            canvas.text(str(chapter.levels.index(id) + 1), rect.center, size, ink, bold=True, align="center")
        else:
            _draw_book(canvas, inset(rect, rect.width / 4), ink)
        if place == len(chapter.stops) - 1:
            canvas.disc(rect.center, rect.width / 2 - 4, mix(fill, ink, 0.5), outline=2)
        if result:
            stars(canvas, under, result.stars, TINY if canvas.is_tight else SMALL)
            canvas.text("◆" if result.is_fewest else "", rect.topright, TINY, theme.done, align="center")
        elif not is_level or id == chapter.stops[-1]:
            canvas.text("Finale" if is_level else "Lesson", under, TINY, theme.quiet, align="center")


def _draw_book(canvas: Canvas, rect: FRect, colour: Colour) -> None:
    for edge in (rect.left, rect.right):
        spine = [(rect.centerx, rect.bottom), (rect.centerx, rect.top + 5)]
        canvas.line([*spine, (edge, rect.top + 1), (edge, rect.bottom - 4), spine[0]], colour, 2)
