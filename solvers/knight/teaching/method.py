"""The rules of thumb that people tour by. None is sure to work, so a hint checks each jump that one picks."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from hintwise.solvers.answers import Square
from hintwise.solvers.knight.chessboard import Chessboard, Path, attacks
from hintwise.solvers.knight.facts import Corner, ExitCounts, LastWayIn, WaysHome


class Pick(NamedTuple):
    """A move that a rule picks, and the facts that make the rule apply."""

    technique: str
    square: Square
    facts: tuple[object, ...]


class Method:
    """The rules, applied to one unfinished path."""

    def __init__(self, board: Chessboard, path: Path) -> None:
        self._board = board
        self._path = path
        self._visited = set(path)

    def picks(self) -> Iterator[Pick]:
        """Every move that a rule picks, in the order of the rules."""
        yield from self._only_exit()
        yield from self._last_way_in()
        yield from self._corners_first()
        yield from self._fewest_exits()
        yield from self._way_home()

    @cached_property
    def exits(self) -> dict[Square, int]:
        """Each legal move with its number of exits: the fewest first, and of equals the farthest from the centre."""
        board = self._board
        counts = board.choices(self._path) if self._path else {square: len(board.jumps(square)) for square in board}
        order = sorted(counts, key=lambda square: (counts[square], -board.remoteness[board.cell(square)]))
        return {square: counts[square] for square in order}

    def _only_exit(self) -> Iterator[Pick]:
        if self._path and len(self.exits) == 1:
            [square] = self.exits
            yield Pick("only-exit", square, ())

    def _last_way_in(self) -> Iterator[Pick]:
        if not self._path:
            return
        for square in self.exits:
            ways = self._ways_later(square)
            # A corner is always such a square, and has a rule of its own.
            if len(ways) == 1 and square not in self._corners:
                yield Pick("last-way-in", square, (LastWayIn(square, ways[0]),))

    def _corners_first(self) -> Iterator[Pick]:
        here = self._path[-1:]
        for corner in self._corners:
            if not here or corner in self.exits:
                ways = tuple(sorted({*here, *self._ways_later(corner)}))
                yield Pick("corners-first", corner, (Corner(corner, ways),))

    def _fewest_exits(self) -> Iterator[Pick]:
        for square in _fewest(self.exits):
            yield Pick("fewest-exits", square, (self._exit_counts,))

    def _way_home(self) -> Iterator[Pick]:
        if not (self._board.closed and self._path):
            return
        home = self._path[0]
        ways = tuple(square for square in self._board.jumps(home) if square not in self._visited)
        if all(attacks(square, home) for square in _fewest(self.exits)):
            others = {square: count for square, count in self.exits.items() if square not in ways}
            for square in _fewest(others):
                yield Pick("way-home", square, (WaysHome(home, ways), self._exit_counts))

    @cached_property
    def _exit_counts(self) -> ExitCounts:
        return ExitCounts(tuple(self.exits.items()))

    @cached_property
    def _corners(self) -> list[Square]:
        board = self._board
        corners = dict.fromkeys(product((board.rows - 1, 0), (0, board.cols - 1)))
        return [corner for corner in corners if corner in board]

    def _ways_later(self, square: Square) -> list[Square]:
        """The usable neighbours that a square keeps if the knight moves elsewhere."""
        home = self._path[:1] if self._board.closed else ()
        return [way for way in self._board.jumps(square) if way not in self._visited or way in home]


def _fewest(exits: dict[Square, int]) -> list[Square]:
    least = min(exits.values(), default=0)
    return [square for square, count in exits.items() if count == least]
