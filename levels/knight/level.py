"""A knight's tour as a file holds it."""

import re
from collections.abc import Sequence
from typing import ClassVar, Self

from hintwise.levels.errors import LevelError, errors_at
from hintwise.levels.level import DIFFICULTIES, Kind, Level, Option, Size
from hintwise.levels.squares import ROW_AND_COLUMN, parse_square
from hintwise.solvers.answers import Square, plural
from hintwise.solvers.budget import Budget
from hintwise.solvers.chance import Chance
from hintwise.solvers.knight.chessboard import Chessboard, Path
from hintwise.solvers.knight.generator import (
    MAX_SQUARES_WITH_HOLES,
    NUMBERED_SIDES,
    random_board,
    random_board_from,
    random_numbered,
)
from hintwise.solvers.knight.numbered.rating import rate
from hintwise.solvers.knight.puzzle import Knight
from hintwise.solvers.knight.rules import LONGEST_SIDE

_SHARE_OF_HOLES: dict[str | None, float] = {"medium": 0.06, "hard": 0.14}
_STYLE_HELP = "A numbered tour has one answer, which can be reasoned out, and takes 5x5 to 10x10."
_WORD = re.compile(r"[^\s,;\-–>\"']+")  # between spaces, commas, dashes, arrows or quotes


class KnightLevel(Level[Path, Square], tag="knight", kw_only=True, frozen=True):
    """A board, perhaps with holes and a start, to be toured."""

    kind: ClassVar[Kind] = Kind(
        title="Knight's tour",
        tagline="Visit every square once",
        sizes=((3, 4), (5, 5), (5, 6), (6, 6), (8, 8), (10, 10), (12, 12), (15, 15), (20, 20), (50, 50)),
        usual_size=(6, 6),
        smallest=(3, 3),
        largest=(LONGEST_SIDE, LONGEST_SIDE),
        largest_in_window=(50, 50),
        smallest_first_size=(5, 5),
        largest_first_size=(10, 10),
        options=(
            Option("style", _STYLE_HELP, "plain", ("plain", "numbered"), first_in_dialog="numbered"),
            Option("closed", "The last square is a jump from the first.", False, (False, True), label="Round trip"),
            Option("holes", "About how many squares are missing; with 0, the difficulty decides.", 0),
            Option("start", "The first square: a1, or ROW,COL from 0,0.", ""),
        ),
        how_to_type="a start such as 0 0, a path such as a1 c2, or - for none; add closed for a closed tour",
    )

    rows: int
    cols: int
    start: Square | None = None
    holes: tuple[Square, ...] = ()
    closed: bool = False
    numbers: tuple[tuple[int, int, int], ...] = ()  # row, column, and the square's place in the tour
    moves: tuple[Square, ...] = ()

    @property
    def board(self) -> Chessboard:
        """The squares, and the kind of tour."""
        assert isinstance(self.rules, Knight)
        return self.rules.board

    def build(self) -> Knight:
        return Knight(
            self.rows, self.cols, start=self.start, holes=self.holes, closed=self.closed, numbers=self.numbers
        )

    def with_numbers_of(self, board: Chessboard) -> Self:
        """This level with a board's numbers in place of its own."""
        return self.changed(numbers=tuple((*square, number) for number, square in board.numbers))

    @property
    def size(self) -> Size:
        return self.rows, self.cols

    def _labels(self) -> Sequence[Sequence[str]]:
        *ranks, _files = super()._labels()
        return [rank[2:] for rank in ranks]  # without the rank's number and the bar after it

    @classmethod
    def generate(
        cls,
        size: Size,
        seed: int,
        difficulty: str | None,
        *,
        style: str = "plain",
        holes: int = 0,
        closed: bool = False,
        start: str = "",
        **_: object,
    ) -> Self:
        """Harder plain tours have more holes and a given start. Harder numbered ones take more reasoning."""
        rows, cols = size
        if style == "plain" and not holes and rows * cols <= MAX_SQUARES_WITH_HOLES:
            holes = round(rows * cols * _SHARE_OF_HOLES.get(difficulty, 0))
        with errors_at("start"):
            first = _named_square(size, start) if start else None
        if style == "numbered":
            wanted = difficulty if difficulty else "medium"
            board, first = random_numbered(rows, cols, Chance(seed), wanted, holes=holes, closed=closed, start=first)
        elif first:
            board = random_board_from(first, rows, cols, Chance(seed), holes=holes, closed=closed)
        else:
            board, first = random_board(rows, cols, Chance(seed), holes=holes, closed=closed)
            if difficulty == "easy":
                first = None
        title = f"{'Closed' if closed else 'Open'} tour, {rows}×{cols}"
        if board.numbers:
            title = f"Numbered {'closed ' if closed else ''}tour, {rows}×{cols}"
        if board.holes:
            title += f", {plural(len(board.holes), 'hole')}"
        level = cls(title=title, rows=rows, cols=cols, start=first, holes=tuple(sorted(board.holes)), closed=closed)
        return level.with_numbers_of(board)

    def another(self, seed: int, idea: str = "") -> Self:
        squares = self.rows * self.cols
        holes = min(len(self.holes), squares // 4) if squares <= MAX_SQUARES_WITH_HOLES else 0
        if not (self.numbers and all(side in NUMBERED_SIDES for side in self.size)):
            return self._generated(seed, None if self.start else "easy", holes=holes, closed=self.closed)
        rated = rate(self.board, (self.start,) if self.start else (), Budget(seconds=1)).difficulty
        difficulty = rated if rated in DIFFICULTIES else "hard"
        return self._generated(seed, difficulty, style="numbered", holes=holes, closed=self.closed)

    def with_start(self, text: str) -> Self:
        return self.changed(start=_named_square(self.checked().size, text))

    @classmethod
    def typed(cls, size: Size, text: str) -> Self | None:
        """A start as a row and a column, or a path in chess names from its start: "0 0", "a1 c2 closed"."""
        words = _WORD.findall(text.lower())
        names = [word for word in words if word not in ("open", "closed")]
        if ROW_AND_COLUMN.fullmatch(" ".join(names)):
            return cls(rows=size[0], cols=size[1], start=parse_square(" ".join(names)), closed="closed" in words)
        board = Chessboard(*size)
        path = [board.named(name) for name in names]
        squares = [square for square in path if square]
        if len(squares) < len(path):
            if squares and "{" not in text:  # JSON is left to the readers
                raise LevelError("a path is the names of its squares, such as a1 c2")
            return None
        for square in squares:
            if square not in board:
                top_right = board.name((0, size[1] - 1))
                raise LevelError(f"{board.name(square)} is off a board that ends at {top_right}")
        start = squares[0] if squares else None
        return cls(rows=size[0], cols=size[1], start=start, closed="closed" in words, moves=tuple(squares[1:]))


def _named_square(size: Size, text: str) -> Square:
    """A square by its chess name, or by its row and column. Raises LevelError."""
    square = Chessboard(*size).named(text.strip().lower())
    return square if square else parse_square(text)
