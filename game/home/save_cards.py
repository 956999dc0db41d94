"""The library's cards, and what can be done with the game or the level on each."""

from datetime import datetime
from functools import partial
from typing import NamedTuple

from pygame import FRect

from hintwise.game.boards.registry import board_for, check_playable, descriptor_of
from hintwise.game.boards.screen.printing import ask_export
from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.requests import Action, Ask, ListLevels, Notice, OpenLevel, Request
from hintwise.game.session.history import WHOLE_SOLUTION
from hintwise.game.session.wording import clock, time_ago
from hintwise.game.storage.own_levels import save_own_level
from hintwise.game.storage.save_list import SaveList
from hintwise.game.storage.saves import Save
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_left, inset
from hintwise.game.ui.theme import BODY, LARGE, SMALL, TINY
from hintwise.game.ui.widgets import meter
from hintwise.levels import LevelError
from hintwise.levels.level import AnyLevel, Game
from hintwise.solvers.answers import plural


class Progress(NamedTuple):
    """How far a game has come."""

    picture: AnyLevel  # the level to draw
    words: str  # "" if it cannot be played
    share: float | None = None  # if its puzzle has one


def draw_save(canvas: Canvas, rect: FRect, save: Save, progress: Progress, best_stars: int) -> None:
    """Draw what is on a card: a picture, a title, how far the game has come, and its level's best stars, if any."""
    theme, level, tight = canvas.theme, save.level, canvas.is_tight
    inner = inset(rect, 8 if tight else 12)
    picture, words = cut_left(inner, inner.height, 12 if tight else 16)
    words.width -= 4
    pictured, status, share = progress
    if status:
        draw_thumbnail(canvas, picture, pictured)
    else:
        canvas.text("?", picture.center, 2 * LARGE, theme.quiet, bold=True, align="center")
    title_size, size = (SMALL, TINY) if tight else (BODY, SMALL - 1)
    top, middle, bottom = (words.top + part * words.height for part in (0.16, 0.48, 0.86))
    canvas.text(title_of(save), (words.left, top), title_size, theme.text, bold=True, width=words.width - 28)
    played = time_ago(datetime.fromtimestamp(save.modified_at / 1e9), datetime.now())
    about = f"{level.kind.title} · {clock(level.game.seconds) + ' · ' if level.game else ''}{played}"
    canvas.text(about, (words.left, middle), size, theme.quiet, width=words.width)
    if best_stars:
        best = f"Best {'★' * best_stars:☆<3}"
        words.width -= canvas.text(best, (words.right, bottom), size, theme.done, align="right") + 8
    if share is None:
        colour = theme.quiet if status else theme.error
        canvas.text(status or "Cannot be opened", (words.left, bottom), size, colour, width=words.width)
    else:
        taken = canvas.text(status, (words.right, bottom), size, theme.quiet, align="right")
        meter(canvas, FRect(words.left, bottom - 3, words.width - taken - 12, 6), share, theme.player)


def open_save(save: Save) -> Request:
    """The request to go on with a game, to play a level, or to list a pack."""
    if len(save.pack) > 1:
        return ListLevels(title_of(save), save.pack)
    return OpenLevel(save.level, None if save.pack else save)


def save_actions(save: Save, saves: SaveList) -> list[Action]:
    """A card's menu, but for Delete."""
    level, blank = save.level, save.level.changed(moves=(), game=None)
    actions = [Action("Open", partial(open_save, save))]
    if save.is_solved:
        actions.append(Action("Review", partial(OpenLevel, level, save, "Review")))
        actions.append(Action("Another go", partial(OpenLevel, blank)))
    if len(save.pack) == 1 and descriptor_of(level).editor:
        actions.append(Action("Edit", partial(OpenLevel, blank, mode="Edit")))
    if len(save.pack) <= 1:
        actions.append(Action("Rename…", partial(Ask, "Rename", partial(saves.rename, save), level.title)))
        actions.append(Action("Copy to My levels", partial(_copy, saves, blank, f"{title_of(save)[:60]} (copy)")))
        actions.append(Action("Export the puzzle…", partial(ask_export, blank)))
    if level.moves:
        actions.append(Action("Export with your moves…", partial(ask_export, level)))
    return actions


def _copy(saves: SaveList, level: AnyLevel, title: str) -> Notice:
    save_own_level(saves.disk, level.changed(id="", title=title))
    saves.refresh()
    return Notice(f"“{title}” is among My levels.")


def title_of(save: Save) -> str:
    """What a card is called."""
    if len(save.pack) > 1:
        return save.path.name
    return save.level.title or "{}, {}×{}".format(save.level.kind.title, *save.level.size)


def progress_of(save: Save) -> Progress:
    """What a card says of its game. It takes a replay."""
    lost = descriptor_of(save.level).lost_file(save.level)
    level = lost.stand_in if lost else save.level
    try:
        check_playable(level)
    except LevelError:
        return Progress(level, "")
    if lost:
        return Progress(level, lost.notice)
    if save.pack:
        return Progress(level, plural(len(save.pack), "level") if len(save.pack) > 1 else "{}×{}".format(*level.size))
    if save.is_solved:
        game = level.game or Game()
        hints = plural(game.hints, "hint") if game.hints else "no hints"
        return Progress(level, "Solution seen" if game.shown >= WHOLE_SOLUTION.shown else f"Solved with {hints}")
    completion = board_for(level).completion(level.rules.after(level.moves))
    if completion is None:
        return Progress(level, f"{plural(len(level.moves), 'move')} so far" if level.moves else "No moves yet")
    done, total, unit = completion
    return Progress(level, f"{done:,} of {total:,} {unit}", done / max(total, 1))
