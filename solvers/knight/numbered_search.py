"""The complete search for tours that fit given numbers: constraint propagation, and backtracking where that stops.

A set of cells is a bitboard: an int with one bit for each cell, so that a shift makes them all jump at once.

places[i]       the cells where the tour's square i, from 0, may still be: its domain
possible[step]  the cells whose link to the cell `step` further on may be part of the tour
certain[step]   those whose link must be
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count, pairwise

from msgspec import Struct

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.knight.chessboard import Chessboard, Claim, Path

_NODES_TO_BLAME = 20


def fitting_tours(
    board: Chessboard, path: Path, run: Run, claims: Iterable[Claim] = (), seed: int = 0
) -> Iterator[Path]:
    """Every tour that begins with the path and fits the board's numbers and the claims. Raises OutOfBudget."""
    chance = Chance(seed)
    stack = [_Domains.at_start(board, path, claims)]
    while stack:
        run.visit(len(stack))
        domains = stack.pop()
        if not domains.propagate():
            continue
        undecided = [index for index, cells in enumerate(domains.places) if cells.bit_count() > 1]
        if not undecided:
            yield board.squares([cells.bit_length() - 1 for cells in domains.places])
            continue
        # Take the number with the fewest places, and as in Warnsdorff's rule try the cell with the fewest ways first.
        if seed:
            undecided = chance.shuffled(undecided)
        index = min(undecided, key=lambda index: domains.places[index].bit_count())
        places = domains.places[index]
        cells = chance.shuffled(1 << bit for bit in range(places.bit_length()) if places >> bit & 1)
        cells.sort(key=domains.ways, reverse=True)
        stack += [domains.with_place(index, cell) for cell in cells]


def find_tours(board: Chessboard, path: Path, run: Run, claims: Iterable[Claim] = (), *, wanted: int = 1) -> list[Path]:
    """As many fitting tours as are wanted, or all if there are fewer. Raises OutOfBudget.

    With few numbers, one bad choice can take very long to refute, so the search restarts with ever more nodes.
    """
    tours: dict[Path, None] = {}
    for restart in count():
        with run.attempt(nodes=2 * len(board) * 1.5**restart):
            for tour in fitting_tours(board, path, run, claims, seed=restart):
                tours[tour] = None
                if len(tours) == wanted:
                    break
            return list(tours)
        run.check()
    raise AssertionError("the restarts never end")


def clashing_numbers(board: Chessboard, path: Path, run: Run) -> dict[int, Square]:
    """For a path with no tour, the numbers to blame. Each is let off if a short search finds no tour without it."""
    for number in reversed(board.square_of):
        with run.attempt(nodes=_NODES_TO_BLAME):
            if number <= len(path) or not any(fitting_tours(board.without(number), path, run)):
                board = board.without(number)
    return board.square_of


class _Domains(Struct):
    """What is still open at one node of the search."""

    is_loop: bool
    places: list[int]
    possible: dict[int, int]
    certain: dict[int, int]

    @classmethod
    def at_start(cls, board: Chessboard, path: Path, claims: Iterable[Claim]) -> _Domains:
        everywhere = sum(1 << board.cell(square) for square in board)
        places = [everywhere] * len(board)
        possible = {step: everywhere & everywhere >> step for step in board.steps if step > 0}
        certain = dict.fromkeys(possible, 0)
        given = [(square, number) for number, square in (*enumerate(path, 1), *board.numbers)]
        for square, finding in (*given, *claims):
            if isinstance(finding, int):
                places[finding - 1] &= 1 << board.cell(square)
            else:
                low, high = sorted((board.cell(square), board.cell(finding)))
                certain[high - low] |= 1 << low
        return cls(board.closed and len(board) > 2, places, possible, certain)  # two squares have just one link

    def with_place(self, index: int, cell: int) -> _Domains:
        places = self.places.copy()
        places[index] = cell
        return _Domains(self.is_loop, places, self.possible.copy(), self.certain.copy())

    def ways(self, cell: int) -> int:
        """How many links a cell may still have."""
        return sum(bool(cells & cell) + bool(cells << step & cell) for step, cells in self.possible.items())

    def propagate(self) -> bool:
        """Strike out places and links until nothing changes. False if that proves that no tour is left."""
        before = None
        while before != (self.places, self.possible):
            before = self.places.copy(), self.possible.copy()
            self._keep_places_in_reach()
            if not (self._give_each_cell_one_number() and self._give_each_cell_two_links()):
                return False
        return True

    def _keep_places_in_reach(self) -> None:
        """Arc consistency: a number is one possible link from the number before it, and from the one after."""
        places, possible = self.places, self.possible.items()
        order = range(-1 if self.is_loop else 0, len(places))
        for source, target in (*pairwise(order), *pairwise(reversed(order))):
            if places[target].bit_count() > 1:
                cells, reached = places[source], 0
                for step, linked in possible:
                    reached |= (cells & linked) << step | cells >> step & linked
                places[target] &= reached

    def _give_each_cell_one_number(self) -> bool:
        """A cell that is a number's only place holds no other, and a cell that only one number can have holds it."""
        decided = [cells for cells in self.places if cells.bit_count() == 1]
        taken = sum(set(decided))
        once, twice, _ = _tally(self.places)
        for index, cells in enumerate(self.places):
            if cells.bit_count() > 1:
                its_alone = cells & ~twice
                if its_alone.bit_count() > 1:
                    return False
                self.places[index] = its_alone if its_alone else cells & ~taken
        return all(self.places) and taken.bit_count() == len(decided) and once.bit_count() == len(self.places)

    def _give_each_cell_two_links(self) -> bool:
        """A cell with only two possible links uses both, and one with two certain links has no other."""
        places, possible, certain = self.places, self.possible, self.certain
        # 1. A link joins two numbers in a row.
        joined = dict.fromkeys(possible, 0)
        for one, other in pairwise(places + places[:1] if self.is_loop else places):
            if one.bit_count() > 1 or other.bit_count() > 1:
                for step in joined:
                    joined[step] |= one & other >> step | other & one >> step
                continue
            step = abs(one.bit_length() - other.bit_length())
            if step not in certain:
                return False
            certain[step] |= min(one, other)
            joined[step] |= min(one, other)
        for step in possible:
            possible[step] &= joined[step]
        # 2. Count each cell's links. An end of an open tour has only one.
        may_end = 0 if self.is_loop else places[0] | places[-1]
        before = None
        while before != (possible, certain):
            before = possible.copy(), certain.copy()
            has_one, has_two, has_three = _tally(_link_ends(possible))
            _, full, overfull = _tally(_link_ends(certain))
            if overfull or (has_two | has_one & may_end).bit_count() < len(places):
                return False
            needs_all = ~has_two | ~has_three & ~may_end
            for step in possible:
                if certain[step] & ~possible[step]:
                    return False
                possible[step] &= certain[step] | ~(full | full >> step)
                certain[step] |= possible[step] & (needs_all | needs_all >> step)
        return True


def _link_ends(links: dict[int, int]) -> Iterator[int]:
    """For each of the eight jumps, the cells that have that link."""
    for step, cells in links.items():
        yield cells
        yield cells << step


def _tally(bitboards: Iterable[int]) -> tuple[int, int, int]:
    """The cells that are in at least one, two and three of the bitboards."""
    once = twice = thrice = 0
    for cells in bitboards:
        thrice |= twice & cells
        twice |= once & cells
        once |= cells
    return once, twice, thrice
