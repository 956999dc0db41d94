"""The home screen: a card that goes on with each puzzle, today's puzzles, and doors to the rest."""

from collections.abc import Hashable, Sequence
from datetime import date
from functools import partial
from itertools import islice
from typing import NamedTuple

from pygame import FRect

from hintwise.game.boards.descriptor import AnyDescriptor
from hintwise.game.boards.registry import DESCRIPTORS
from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.home.dailies import open_daily
from hintwise.game.home.doors import lab_menu, make_menu
from hintwise.game.home.journey import open_stop, stops_left
from hintwise.game.home.save_cards import progress_of
from hintwise.game.requests import Action, Go, OpenLevel, OpenMap
from hintwise.game.session.history import WHOLE_SOLUTION
from hintwise.game.session.streak import current_streak
from hintwise.game.session.wording import clock
from hintwise.game.storage.disk import Disk
from hintwise.game.storage.profile import Profile
from hintwise.game.storage.saves import Save, puzzle_key, saved_games
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.robot import draw_robot
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BUTTON_RADIUS, HEADING, LARGE, RADIUS, SMALL, TINY, lit_by
from hintwise.game.ui.widgets import button, card, meter, pressable, stars, two_lines
from hintwise.levels import new
from hintwise.levels.campaign import Stop, campaign, chapter_of, daily_id, daily_recipe, journey, stop_with_id
from hintwise.levels.lesson import Lesson
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import plural

_POSTER_SIDE = 9
_RECENT_SAVES = 12  # among which today's puzzles are looked for
_MAX_WIDTH, _MAX_HEIGHT = 1200, 800


class _Card(NamedTuple):
    """Where the player stands with one puzzle."""

    descriptor: AnyDescriptor
    stop: Stop  # to go on with
    save: Save | None  # of that stop, if it is a level that is begun
    picture: AnyLevel
    solved: int  # levels of the journey
    played_at: float


class HomeScene(Scene):
    """The first screen that the player sees."""

    def __init__(self, disk: Disk, profile: Profile, controls: Controls) -> None:
        self._disk = disk
        self._profile = profile
        self._controls = controls
        self._left_by: Hashable = None  # the control, if the player had moved the focus to it

    def enter(self) -> None:
        self._cards = [self._card(descriptor) for descriptor in DESCRIPTORS]
        self._begun = {save.level.id for save in islice(saved_games(self._disk), _RECENT_SAVES)}
        self._latest = max(self._cards, key=lambda each: each.played_at)
        self._usual_focus = "continue", self._latest.picture.puzzle
        self._controls.focus = self._left_by or self._usual_focus

    def leave(self) -> None:
        self._left_by = None if self._controls.focus == self._usual_focus else self._controls.focus

    def actions(self) -> Sequence[Action]:
        return [*self._doors(), Action("finished games", lambda: Go.FINISHED, ("F",))]

    def _doors(self) -> list[Action]:
        return [
            Action("Lab", lab_menu, ("L", "F2"), detail="Watch searches race, or write one"),
            Action("Make", make_menu, ("E", "F3"), detail="A level or a crossword of your own"),
            Action("Library", lambda: Go.GAMES, ("G",), detail="Your games, levels and files"),
        ]

    def _card(self, descriptor: AnyDescriptor) -> _Card:
        """The puzzle's game in progress if none was won since, or else the journey's next stop."""
        name = descriptor.level_type.name()
        solved = sum(self._profile.result(id) is not None for id in journey(name).levels)
        save = next(filter(_is_begun, saved_games(self._disk, puzzle=name)), None)
        won = next(saved_games(self._disk, puzzle=name, solved=True), None)
        if save and not (won and won.modified_at > save.modified_at):
            return _Card(descriptor, save.level, save, progress_of(save).picture, solved, save.modified_at)
        poster = _poster(descriptor.level_type)
        left = (stop_with_id(name, id) for id in stops_left(name, self._profile))
        stop = next(filter(self._is_unspoilt, left), poster)
        picture = stop if solved and not isinstance(stop, Lesson) else poster
        return _Card(descriptor, stop, None, picture, solved, won.modified_at if won else 0)

    def _is_unspoilt(self, stop: Stop) -> bool:
        """Whether its solution was not shown today."""
        return isinstance(stop, Lesson) or self._profile.help_today(puzzle_key(stop)).shown < WHOLE_SOLUTION.shown

    # Drawing

    def draw(self, canvas: Canvas, area: FRect) -> None:
        tight, gap = canvas.is_tight, max(12, canvas.gap)
        page = centred(area, min(area.width, _MAX_WIDTH), min(area.height - (8 if tight else 40), _MAX_HEIGHT))
        header, page = cut_top(page, 56 if tight else 72, 8 if tight else gap)
        doors, page = cut_bottom(page, 64 if tight else 88, gap)
        today, page = cut_bottom(page, 80 if tight else 112, gap)
        theme = canvas.theme
        for place, each in zip(columns(page, len(self._cards), gap), self._cards, strict=True):
            canvas.theme = lit_by(each.descriptor.light, theme)
            self._draw_card(canvas, place, each)
        canvas.theme = theme
        self._draw_today(canvas, today)
        for place, door in zip(columns(doors, 3, gap), self._doors(), strict=True):
            pressable(canvas, place, door.label, door.run, theme.panel, RADIUS)
            two_lines(canvas, place, door.label, door.detail, theme.quiet)
        logo, rest = cut_left(header, header.height, 8)
        draw_robot(canvas, logo)
        canvas.text("Hintwise", rest.midleft, HEADING + 8, canvas.theme.text, bold=True)
        menu, _ = cut_right(centred(rest, rest.width, 44), 44, 8)
        chrome.menu_button(canvas, menu)

    def _draw_card(self, canvas: Canvas, rect: FRect, each: _Card) -> None:
        theme, tight, puzzle = canvas.theme, canvas.is_tight, each.picture.puzzle
        kind, levels, chapter = each.picture.kind, journey(puzzle).levels, chapter_of(puzzle, each.stop.id)
        request = partial(OpenLevel, each.save.level, each.save) if each.save else partial(open_stop, each.stop)
        go_on = Action("Continue" if each.save or each.solved else "Play", request)
        about = f"{chapter.title} · {each.stop.title}" if chapter else each.stop.title
        fill = theme.tint(each.descriptor.light, 0.02 if theme.name == "dark" else 0.2)
        pressable(canvas, rect, ("card", puzzle), go_on.run, fill, RADIUS, focusable=False)
        buttons, rest = cut_bottom(inset(rect, 12 if tight else 20), 40 if tight else 48, 8)
        words, picture = cut_bottom(rest, 64, 12)
        draw_thumbnail(canvas, picture, each.picture)
        size = LARGE if tight else HEADING
        canvas.text(kind.title, (words.left, words.top + 12), size, theme.text, bold=True, width=words.width)
        canvas.text(about or kind.tagline, (words.left, words.top + 36), SMALL, theme.quiet, width=words.width)
        line = words.bottom - 8
        taken = canvas.text(f"{each.solved} of {len(levels)}", (words.right, line), TINY, theme.quiet, align="right")
        share = each.solved / max(1, len(levels))
        meter(canvas, FRect(words.left, line - 3, words.width - taken - 8, 6), share, theme.done)
        to_map, first = cut_right(buttons, buttons.width / 3, 8)
        button(canvas, first, go_on, "primary" if each is self._latest else "plain", name=("continue", puzzle))
        show_map = Action("Map", partial(OpenMap, puzzle))
        button(canvas, to_map, show_map, "plain", name=("puzzle", puzzle))

    def _draw_today(self, canvas: Canvas, rect: FRect) -> None:
        theme, today = canvas.theme, date.today()
        card(canvas, rect)
        head, *places = columns(inset(rect, 8 if canvas.is_tight else 16), len(self._cards) + 1, canvas.gap)
        streak = current_streak(self._profile.daily_days(), today)
        pressable(canvas, head, "Past dailies", lambda: Go.DAILIES, None)
        canvas.box(head, theme.line, BUTTON_RADIUS, outline=1)
        about = f"{plural(streak, 'day')} in a row" if streak else "Earlier days…"
        two_lines(canvas, head, "Today", about, theme.done if streak else theme.quiet)
        for place, each in zip(places, self._cards, strict=True):
            name = each.picture.puzzle
            result = self._profile.result(daily_id(name, today))
            pressable(canvas, place, ("daily", name), partial(open_daily, name, today), theme.raised)
            unsolved = "Begun" if daily_id(name, today) in self._begun else daily_recipe(name, today).about
            about = clock(result.seconds) if result else unsolved
            two_lines(canvas, place, each.picture.kind.title, about, theme.done if result else theme.quiet)
            stars(canvas, (place.right - 32, place.centery + 12), result.stars if result else 0, SMALL - 2)


def _is_begun(save: Save) -> bool:
    """Whether it was played at all. A draft from the editor is saved before that."""
    return bool(save.level.id or save.level.moves or (save.level.game and save.level.game.marks))


def _poster(level_type: type[AnyLevel]) -> AnyLevel:
    """The level on a puzzle's card: the nearest to its usual size that is still clear in a small picture."""
    rows, cols = (min(side, _POSTER_SIDE) for side in level_type.kind.usual_size)
    levels = campaign(level_type.name()) or [new(level_type.name(), seed=0)]
    return min(levels, key=lambda level: abs(level.size[0] - rows) + abs(level.size[1] - cols))
