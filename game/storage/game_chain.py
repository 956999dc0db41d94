"""A doubly linked list of games. A new puzzle or an edit adds one, and undo and redo move between them."""

from dataclasses import dataclass
from typing import Generic, Literal

from hintwise.game.storage.disk import Disk
from hintwise.game.storage.migration import is_solved, split_games
from hintwise.game.storage.saves import Save, SaveFile, find_save, linked
from hintwise.levels import LevelError
from hintwise.levels.level import Game, Level
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position

Direction = Literal[-1, 1]  # to the earlier games, or to the later ones


@dataclass
class _Link(Generic[Position, Move]):
    game: Level[Position, Move]  # as it was last stored
    file: SaveFile
    is_saved: bool


class GameChain(Generic[Position, Move]):
    """The open game and its neighbours, each with a save of its own.

    A save names the saves before and after it, so the chain outlives the window. A game that was never begun
    has no save, and is in the chain only until then.
    """

    def __init__(self, disk: Disk, game: Level[Position, Move], save: Save | None) -> None:
        self._disk = disk
        try:
            games, self._at = split_games(game, disk.folder)  # an old save that was opened as a file holds several
        except LevelError:
            games, self._at = [game], 0
        self._links = [_Link(each, SaveFile(disk), is_saved=False) for each in games]
        self._links[self._at] = _Link(games[self._at], SaveFile(disk, save), is_saved=save is not None)
        for index, link in enumerate(self._links):
            if index != self._at:
                link.is_saved = True
                link.file.write(link.game, solved=is_solved(link.game))
        self._read_neighbour(-1)
        self._read_neighbour(1)

    @property
    def game(self) -> Level[Position, Move]:
        """The open game, as it was last stored."""
        return self._links[self._at].game

    @property
    def is_saved(self) -> bool:
        """Whether the open game has a save."""
        return self._links[self._at].is_saved

    @property
    def save_size(self) -> int:
        """The bytes in the open game's save."""
        return self._links[self._at].file.size

    def store(self, game: Level[Position, Move], *, solved: bool) -> None:
        """Save the open game as it stands."""
        link = self._links[self._at]
        link.game, link.is_saved = game, True
        link.file.write(linked(game, self._nearest_saved(-1), self._nearest_saved(1)), solved=solved)

    def add(self, game: Level[Position, Move], file: SaveFile | None = None) -> None:
        """Go on to a new game, which may have a file already."""
        self.forget_later()
        self._links.append(_Link(game, file or SaveFile(self._disk), is_saved=file is not None))
        self._at += 1

    def forget_later(self) -> None:
        """Cut off the later games. Their saves stay."""
        del self._links[self._at + 1 :]

    def can_step(self, direction: Direction) -> bool:
        """Whether there is a game on this side of the open one."""
        return bool(self._beyond(direction))

    def step(self, direction: Direction) -> None:
        """Go to the game on this side."""
        self._at += direction
        self._read_neighbour(direction)

    def _beyond(self, direction: Direction) -> list[_Link[Position, Move]]:
        """The links on one side of the open game, the nearest first."""
        return self._links[self._at + 1 :] if direction > 0 else self._links[: self._at][::-1]

    def _nearest_saved(self, direction: Direction) -> str:
        return next((link.file.id for link in self._beyond(direction) if link.is_saved), "")

    def _read_neighbour(self, direction: Direction) -> None:
        """Lengthen the chain by the save that the open game names on this side, if it is still there and sound."""
        level = self.game
        game = level.game or Game()
        wanted = game.next if direction > 0 else game.previous
        if not wanted or self.can_step(direction) or any(link.file.id == wanted for link in self._links):
            return
        save = find_save(self._disk, wanted)
        if save is None or save.level.puzzle != level.puzzle:
            return
        try:
            link = _Link(save.level.checked(), SaveFile(self._disk, save), is_saved=True)
        except LevelError:
            return
        if direction > 0:
            self._links.append(link)
        else:
            self._links.insert(0, link)
            self._at += 1
