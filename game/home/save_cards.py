"""Cards for saved games, which home and the full lists show."""

import os
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from pygame import FRect

from hintwise.game.boards.registry import board_for, check_playable, descriptor_of
from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.requests import Action, Ask, Choose, Notice, OpenLevel, Request
from hintwise.game.session.wording import clock, time_ago
from hintwise.game.storage.own_levels import free_path, typed_path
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


class SaveCards:
    """A card for each saved game. A click or Enter opens it, and its cross or Delete deletes it."""

    def __init__(self, saves: SaveList, controls: Controls) -> None:
        self._saves = saves
        self._controls = controls
        self._unread: list[int] = []  # the places of the cards that were drawn empty
        self._progress: dict[int, tuple[Save, AnyLevel, str, float | None]] = {}  # by place, as it takes a replay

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
        """Deleting the focused game, and undoing that."""
        index = self.focused
        return [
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
        canvas.text(_title(level), (words.left, top), title_size, theme.text, bold=True, width=words.width - 28)
        played = time_ago(datetime.fromtimestamp(save.modified_at / 1e9), datetime.now())
        about = f"{level.kind.title} · {clock((level.game or Game()).seconds)} · {played}"
        canvas.text(about, (words.left, middle), size, theme.quiet, width=words.width)
        if share is None:
            colour = theme.quiet if progress else theme.error
            canvas.text(progress or "Cannot be opened", (words.left, bottom), size, colour, width=words.width)
        else:
            taken = canvas.text(progress, (words.right, bottom), size, theme.quiet, align="right")
            meter(canvas, FRect(words.left, bottom - 3, words.width - taken - 12, 6), share, theme.player)
        cross = FRect(rect.right - 36, rect.top + 8, 28, 28)
        pressable(canvas, cross, ("delete", index), partial(self._delete, index), None, 8, focusable=False)
        colour = theme.error if canvas.controls.is_hovered(("delete", index)) else theme.quiet
        canvas.text("×", cross.center, LARGE + 2, colour, align="center")

    def _progress_of(self, index: int, save: Save) -> tuple[AnyLevel, str, float | None]:
        if index not in self._progress or self._progress[index][0] is not save:
            self._progress[index] = save, *_progress(save)
        return self._progress[index][1:]

    def _open(self, index: int) -> Request | None:
        self._saves.read(index)
        save = self._saves.get(index)
        if save is None:
            return None
        return _finished_menu(save) if save.is_solved else OpenLevel(save.level, save)

    def _delete(self, index: int) -> Request | None:
        save = self._saves.get(index)
        if save is None:
            return None
        self._saves.delete(save)
        if self.focused is not None:
            self.focus(index)
        left = len(self._saves)
        undo = Action("Undo", self._restore)
        return Notice(f"Deleted “{_title(save.level)[:60]}”.", undo, holds=lambda: len(self._saves) <= left)

    def _restore(self) -> None:
        self.focus(self._saves.restore())


def _title(level: AnyLevel) -> str:
    return level.title or level.kind.title


def _finished_menu(save: Save) -> Choose:
    level = save.level
    return Choose(
        _title(level),
        [
            Action("Open", partial(OpenLevel, level, save)),
            Action("Review", partial(OpenLevel, level, save, "Review")),
            Action("Another go", partial(OpenLevel, level.changed(moves=(), game=None))),
            Action("Export…", lambda: Ask("Export as", partial(_export, level), str(free_path(Path.home(), level)))),
        ],
    )


def _export(level: AnyLevel, typed: str) -> Notice:
    """Write a game to a new file. A bare name means the home folder. Raises LevelError."""
    path = typed_path(Path.home(), typed)
    if os.path.lexists(path):
        raise LevelError(f"{path.name} exists already. Choose another name.")
    writing.save(level, path)
    return Notice(f"Saved {path}.")


def _progress(save: Save) -> tuple[AnyLevel, str, float | None]:
    """The level to draw, and how far its game has come: in words, and as a share if its puzzle has one.

    There are no words if it cannot be played.
    """
    lost = descriptor_of(save.level).lost_file(save.level)
    level = lost.stand_in if lost else save.level
    try:
        check_playable(level)
    except LevelError:
        return level, "", None
    if lost:
        return level, lost.notice, None
    if save.is_solved:
        return level, f"Solved with {plural((level.game or Game()).hints, 'hint')}", None
    completion = board_for(level).completion(level.rules.after(level.moves))
    if completion is None:
        return level, f"{plural(len(level.moves), 'move')} so far", None
    done, total, unit = completion
    return level, f"{done:,} of {total:,} {unit}", done / max(total, 1)
