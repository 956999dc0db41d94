"""What is known of a numbered tour: numbers and links, each with the facts that it rests on."""

from collections.abc import Iterable

from hintwise.solvers.answers import Square
from hintwise.solvers.knight.chessboard import Chessboard, Claim, Path

# A set of facts, as the bits of an int. Bit n is the number n, where the sheet began with it.
# The bits above the last number are the steps of deduction, in the order in which they were made.
Support = int


class Sheet:
    """The board as a solver's paper shows it. Its numbers and links must all be true of some tour."""

    def __init__(self, board: Chessboard, path: Path, pencil: Iterable[Claim] = ()) -> None:
        self.board = board
        self.last = len(board)
        self.jumps = board.neighbours
        self.square_of: dict[int, Square] = {}
        self.number_on: dict[Square, int] = {}
        self.why_number: dict[Square, Support] = {}
        self.links: dict[Square, dict[Square, Support]] = {square: {} for square in self.jumps}
        self.why_full: dict[Square, Support] = {}  # the squares that have all their links
        self.empty = set(self.jumps)
        for number, square in (dict(enumerate(path, 1)) | board.square_of).items():
            self._write_number(number, square, 1 << number)
        for square, finding in pencil:
            self.write(square, finding)

    def write(self, square: Square, finding: int | Square, why: Support = 0) -> bool:
        """Write a square's number, or its link to another. False if that stood there already."""
        if isinstance(finding, int):
            if is_new := square in self.empty:
                self._write_number(finding, square, why)
        elif is_new := finding not in self.links[square]:
            self._write_link(square, finding, why)
        return is_new

    def _write_number(self, number: int, square: Square, why: Support) -> None:
        """Put a number on a square, and link it to the numbers before and after it."""
        self.square_of[number] = square
        self.number_on[square] = number
        self.why_number[square] = why
        self.empty.discard(square)
        for beside in (self.counted(number, -1), self.counted(number, 1)):
            if other := self.square_of.get(beside):
                self._write_link(square, other, why | self.why_number[other])

    def _write_link(self, one: Square, other: Square, why: Support) -> None:
        """Note that two squares are next to each other in the tour."""
        for square, partner in ((one, other), (other, one)):
            links = self.links[square]
            links.setdefault(partner, why)
            if len(links) == 2:
                first, second = links.values()
                self.why_full[square] = first | second
            elif self.is_end(square):
                self.why_full[square] = links[partner] | self.why_number[square]

    def counted(self, number: int, steps: int) -> int:
        """The number so many steps on. A closed tour counts round, and past an end of an open one it is 0."""
        if self.board.closed:
            return (number + steps - 1) % self.last + 1
        return number + steps if 1 <= number + steps <= self.last else 0

    def is_end(self, square: Square) -> bool:
        """Whether a square is known to be the first or last of an open tour."""
        return not self.board.closed and self.number_on.get(square) in (1, self.last)

    def ways(self, square: Square) -> set[Square]:
        """The squares that one with a link to spare is linked to, or still may be.

        A full square takes no more links, and two numbers that are not in a row cannot be linked.
        """
        ways = self.jumps[square] if square in self.empty else self.jumps[square] & self.empty
        return ways.difference(self.why_full).union(self.links[square])

    def why_no_way(self, square: Square, other: Square) -> Support:
        """Why a square that is a jump away is not among the `ways`."""
        if square in self.empty or other in self.empty:
            return self.why_full[other]
        return self.why_number[square] | self.why_number[other]

    def steps_in(self, support: Support) -> int:
        """How many of these facts are steps of deduction."""
        return (support >> self.last + 1).bit_count()

    def label(self, square: Square) -> str:
        """What a sentence calls a square: its number, or else its name."""
        return self.board.name(square) if square in self.empty else str(self.number_on[square])
