"""Which jumps are legal, and when a path is a tour."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import index

from hintwise.solvers.answers import Square
from hintwise.solvers.knight.chessboard import Chessboard, Claim, Numbered, Path, attacks, file_name
from hintwise.solvers.puzzle import Puzzle
from hintwise.solvers.rules import IllegalMove, numbered

LONGEST_SIDE = 1000
MAX_NUMBERED_SQUARES = 400


class KnightRules(Puzzle[Path, Square]):
    """The knight's tour without its solvers."""

    pencil: tuple[Claim, ...] = ()  # what the player has noted, which only a numbered tour's hints look at

    def __init__(
        self,
        rows: int,
        cols: int,
        *,
        start: Sequence[int] | None = None,
        holes: Iterable[Sequence[int]] = (),
        closed: bool = False,
        numbers: Iterable[Sequence[int]] = (),
    ) -> None:
        for key, side in (("rows", rows), ("cols", cols)):
            if not 1 <= side <= LONGEST_SIDE:
                raise ValueError(f"{key}: must be from 1 to {LONGEST_SIDE}, not {side}")
        missing = frozenset(_square("holes", hole, rows, cols) for hole in holes)
        if len(missing) == rows * cols:
            raise ValueError("holes: no square is left")
        self.board = Chessboard(rows, cols, missing, closed)
        self.start: Path = () if start is None else (_square("start", start, rows, cols),)
        if self.start and self.start[0] in missing:
            raise ValueError(f"start: {list(self.start[0])} is a hole")
        self.board = replace(self.board, numbers=_checked_numbers(self.board, self.start, numbers))

    def legal_moves(self, position: Path) -> list[Square]:
        if position:
            return list(self.board.choices(position))
        return [square for square in self.board if square not in self.board.number_on]

    def play(self, position: Path, move: Square) -> Path:
        square = move[0], move[1]
        self._check_move(position, square, visited=square in position)
        return (*position, square)

    def after(self, moves: Sequence[Square], position: Path | None = None) -> Path:
        # Not by `play`, which copies and searches the whole path for each move.
        path = list(self.start if position is None else position)
        visited = set(path)
        for number, (row, col) in enumerate(moves, 1):
            square = row, col
            try:
                self._check_move(path, square, visited=square in visited)
            except IllegalMove as error:
                raise numbered(error, number, square) from None
            path.append(square)
            visited.add(square)
        return tuple(path)

    def _check_move(self, path: Sequence[Square], square: Square, *, visited: bool) -> None:
        if square not in self.board:
            raise IllegalMove("is a hole" if square in self.board.holes else "is off the board")
        if path and not attacks(path[-1], square):
            raise IllegalMove(f"is not a knight's jump from {list(path[-1])}")
        if visited:
            raise IllegalMove("was visited before")
        number = len(path) + 1
        if self.board.numbers and not self.board.allows(number, square):
            if square in self.board.number_on:
                raise IllegalMove(f"is number {self.board.number_on[square]}, and {number} comes next")
            raise IllegalMove(f"is not {list(self.board.square_of[number])}, where {number} is printed")

    def is_finished(self, position: Path) -> bool:
        return is_tour(self.board, position)

    def describe(self, position: Path, move: Square) -> str:
        return next(self.describe_all(position, [move]))

    def describe_all(self, position: Path, moves: Sequence[Square]) -> Iterator[str]:
        last = self.board.name(position[-1]) if position else ""
        for name in map(self.board.name, moves):
            yield f"{last} to {name}" if last else f"start on {name}"
            last = name

    def text(self, position: Path) -> str:
        board = self.board
        numbered_squares = (*board.numbers, *enumerate(position, 1))
        marks = dict.fromkeys(board.holes, "#") | {square: str(n) for n, square in numbered_squares}
        width = len(str(board.rows * board.cols))
        margin = len(str(board.rows))
        lines = []
        for row in range(board.rows):
            squares = " ".join(marks.get((row, col), ".").rjust(width) for col in range(board.cols))
            lines.append(f"{board.rows - row:>{margin}} | {squares}")
        files = " ".join(file_name(col).rjust(width) for col in range(board.cols))
        return "\n".join([*lines, " " * (margin + 3) + files])


def is_tour(board: Chessboard, path: Path) -> bool:
    """Whether a legal path is a whole tour of the wanted kind."""
    if len(path) < len(board):
        return False
    return not board.closed or attacks(path[-1], path[0])


def _checked_numbers(board: Chessboard, start: Path, numbers: Iterable[Sequence[int]]) -> tuple[Numbered, ...]:
    """Each [row, col, n] as a number and its square, from the lowest. Raises ValueError."""
    square_of = dict(enumerate(start, 1))
    number_on = dict.fromkeys(start, 1)
    for given in numbers:
        if len(board) > MAX_NUMBERED_SQUARES:
            raise ValueError(f"numbers: only a board of up to {MAX_NUMBERED_SQUARES} squares takes them")
        if len(given) != 3:
            raise ValueError(f"numbers: each is [row, col, n], not {list(given)}")
        number = index(given[2])
        square = _square(f"numbers: {number}", given[:2], board.rows, board.cols)
        where = f"{board.name(square)} {list(square)}"
        if not 2 <= number <= len(board):
            raise ValueError(f"numbers: {number} on {where} is not from 2 to {len(board)}; 1 is the start")
        if square in board.holes:
            raise ValueError(f"numbers: {number} is on a hole, {where}")
        if number in square_of:
            raise ValueError(f"numbers: {number} stands twice, on {board.name(square_of[number])} and on {where}")
        if square in number_on:
            raise ValueError(f"numbers: {number} is on {where}, which has {number_on[square]} already")
        square_of[number], number_on[square] = square, number
    return tuple(sorted(square_of.items())[len(start) :])


def _square(key: str, value: Sequence[int], rows: int, cols: int) -> Square:
    """`value` as a square of the rectangle. Raises ValueError."""
    if len(value) != 2:
        raise ValueError(f"{key}: a square is [row, col], not {list(value)}")
    row, col = index(value[0]), index(value[1])
    if not (0 <= row < rows and 0 <= col < cols):
        raise ValueError(f"{key}: [{row}, {col}] is off the board, which ends at [{rows - 1}, {cols - 1}]")
    return row, col
