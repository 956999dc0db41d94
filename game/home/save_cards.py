"""The library's cards, and what can be done with the game or the level on each."""

import os
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from hintwise.game.boards.registry import board_for, check_playable, descriptor_of
from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.requests import Action, Ask, Choose, ListLevels, Notice, OpenLevel, Request
from hintwise.game.session.history import WHOLE_SOLUTION
from hintwise.game.session.wording import clock, time_ago
from hintwise.game.storage.disk import Disk
from hintwise.game.storage.own_levels import free_path, save_own_level, typed_path
from hintwise.game.storage.save_list import SaveList
from hintwise.game.storage.saves import Save
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.layout import cut_left, inset
from hintwise.game.ui.theme import BODY, LARGE, RADIUS, SMALL, TINY
from hintwise.game.ui.widgets import meter, pressable
from hintwise.levels import LevelError, writing
from hintwise.levels.level import AnyLevel, Game
from hintwise.solvers.answers import plural

MIN_CARD_WIDTH = 360


class Progress(NamedTuple):
    """How far a game has come."""

    picture: AnyLevel  # the level to draw
    words: str  # "" if it cannot be played
    share: float | None = None  # if its puzzle has one


class SaveCards:
    """A card for each saved game or own level. A click or Enter opens it, and its dots or Space open its menu."""

    def __init__(self, disk: Disk, saves: SaveList, controls: Controls) -> None:
        self._disk = disk
        self._saves = saves
        self._controls = controls
        self._unread: list[int] = []  # the places of the cards that were drawn empty
        self._progress: dict[int, tuple[Save, Progress]] = {}  # by place, as it takes a replay

    @property
    def focused(self) -> int | None:
        """The place of the card that has the keyboard's focus."""
        match self._controls.focus:
            case ("game", int(index)):
                return index
        return None

    def focus(self, index: int) -> None:
        """Give the keyboard's focus to the card at this place, or to the last one."""
        self._controls.focus = ("game", min(index, len(self._saves) - 1)) if self._saves else None

    def actions(self) -> Sequence[Action]:
        """What can be done with the focused card, and undoing a deletion."""
        index = self.focused
        return [
            Action("rename, copy, export", partial(self._menu, index or 0), ("Space",), enabled=index is not None),
            Action("delete", partial(self._delete, index or 0), ("Delete",), enabled=index is not None),
            Action("Undo delete", self._restore, ("Ctrl+Z",), enabled=self._saves.can_restore),
        ]

    def update(self) -> bool:
        """Read one of the saves in view, so that large ones never hold up a frame together. Says whether it did."""
        if not self._unread:
            return False
        self._saves.read(self._unread[0])
        self._unread.clear()
        return True

    def draw(
        self, canvas: Canvas, rect: FRect, index: int, arrow: Callable[[str], Request | None] | None = None
    ) -> None:
        """Draw the card of the game at this place. `arrow` handles the arrow keys while it has the focus."""
        name = "game", index
        pressable(canvas, rect, name, partial(self._open, index), canvas.theme.panel, RADIUS, arrow=arrow)
        if save := self._saves.get(index):
            self._draw_game(canvas, rect, index, save)
        else:
            self._unread.append(index)

    def _draw_game(self, canvas: Canvas, rect: FRect, index: int, save: Save) -> None:
        theme, level, tight = canvas.theme, save.level, canvas.is_tight
        inner = inset(rect, 8 if tight else 12)
        picture, words = cut_left(inner, inner.height, 12 if tight else 16)
        words.width -= 4
        pictured, progress, share = self._progress_of(index, save)
        if progress:
            draw_thumbnail(canvas, picture, pictured)
        else:
            canvas.text("?", picture.center, 2 * LARGE, theme.quiet, bold=True, align="center")
        title_size, size = (SMALL, TINY) if tight else (BODY, SMALL - 1)
        top, middle, bottom = (words.top + part * words.height for part in (0.16, 0.48, 0.86))
        canvas.text(_title(save), (words.left, top), title_size, theme.text, bold=True, width=words.width - 28)
        played = time_ago(datetime.fromtimestamp(save.modified_at / 1e9), datetime.now())
        about = f"{level.kind.title} · {clock(level.game.seconds) + ' · ' if level.game else ''}{played}"
        canvas.text(about, (words.left, middle), size, theme.quiet, width=words.width)
        if share is None:
            colour = theme.quiet if progress else theme.error
            canvas.text(progress or "Cannot be opened", (words.left, bottom), size, colour, width=words.width)
        else:
            taken = canvas.text(progress, (words.right, bottom), size, theme.quiet, align="right")
            meter(canvas, FRect(words.left, bottom - 3, words.width - taken - 12, 6), share, theme.player)
        dots = FRect(rect.right - 40, rect.top + 6, 32, 32)
        pressable(canvas, dots, ("more", index), partial(self._menu, index), None, 8, focusable=False)
        canvas.text("•••", dots.center, TINY, theme.quiet, align="center")

    def _progress_of(self, index: int, save: Save) -> Progress:
        if index not in self._progress or self._progress[index][0] is not save:
            self._progress[index] = save, progress_of(save)
        return self._progress[index][1]

    def _open(self, index: int) -> Request | None:
        self._saves.read(index)
        save = self._saves.get(index)
        if save is None:
            return None
        if len(save.pack) > 1:
            return ListLevels(_title(save), save.pack)
        return OpenLevel(save.level, None if save.pack else save)

    def _menu(self, index: int) -> Choose | None:
        self._saves.read(index)
        save = self._saves.get(index)
        if save is None:
            return None
        level, blank = save.level, save.level.changed(moves=(), game=None)
        actions = [Action("Open", partial(self._open, index))]
        if save.is_solved:
            actions.append(Action("Review", partial(OpenLevel, level, save, "Review")))
            actions.append(Action("Another go", partial(OpenLevel, blank)))
        if len(save.pack) == 1 and descriptor_of(level).editor:
            actions.append(Action("Edit", partial(OpenLevel, blank, mode="Edit")))
        if len(save.pack) <= 1:
            actions.append(Action("Rename…", partial(Ask, "Rename", partial(self._saves.rename, save), level.title)))
            actions.append(Action("Copy to My levels", partial(self._copy, save)))
            actions.append(Action("Export the puzzle…", partial(_ask_where, blank)))
        if level.moves:
            actions.append(Action("Export with your moves…", partial(_ask_where, level)))
        return Choose(_title(save), [*actions, Action("Delete", partial(self._delete, index))])

    def _copy(self, save: Save) -> Notice:
        copy = save.level.changed(id="", title=f"{_title(save)[:200]} (copy)", moves=(), game=None)
        save_own_level(self._disk, copy)
        self._saves.refresh()
        return Notice(f"“{copy.title}” is among My levels.")

    def _delete(self, index: int) -> Request | None:
        save = self._saves.get(index)
        if save is None:
            return None
        self._saves.delete(save)
        if self.focused is not None:
            self.focus(index)
        left = len(self._saves)
        undo = Action("Undo", self._restore)
        return Notice(f"Deleted “{_title(save)[:60]}”.", undo, holds=lambda: len(self._saves) <= left)

    def _restore(self) -> None:
        self.focus(self._saves.restore())


def _title(save: Save) -> str:
    if len(save.pack) > 1:
        return save.path.name
    return save.level.title or "{}, {}×{}".format(save.level.kind.title, *save.level.size)


def _ask_where(level: AnyLevel) -> Ask:
    return Ask("Export as", partial(_export, level), str(free_path(Path.home(), level)))


def _export(level: AnyLevel, typed: str) -> Notice:
    """Write a game to a new file. A bare name means the home folder. Raises LevelError."""
    path = typed_path(Path.home(), typed)
    if os.path.lexists(path):
        raise LevelError(f"{path.name} exists already. Choose another name.")
    writing.save(level, path)
    return Notice(f"Saved {path}.")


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
        is_watched = game.shown >= WHOLE_SOLUTION.shown
        return Progress(level, "Solution seen" if is_watched else f"Solved with {plural(game.hints, 'hint')}")
    completion = board_for(level).completion(level.rules.after(level.moves))
    if completion is None:
        return Progress(level, f"{plural(len(level.moves), 'move')} so far")
    done, total, unit = completion
    return Progress(level, f"{done:,} of {total:,} {unit}", done / max(total, 1))
