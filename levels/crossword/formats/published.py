"""A published crossword, as every format describes it: white squares, clues and a few texts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from hintwise.levels.crossword.formats.clues import Clue, clues_by_entry, refuse_variety, unplaced_clues
from hintwise.levels.crossword.level import CrosswordLevel, clues_by_direction, first_letter
from hintwise.levels.errors import LevelError
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, LARGEST_SIDE, Bar, EntryGrid, Rows

STAND_IN = "X"  # contest puzzles withhold their answers by writing this everywhere
_UNKNOWN = "?"


@dataclass(frozen=True)
class Cell:
    """A white square. Each of its texts is empty, a letter, or the several letters of a rebus."""

    answer: str = ""
    given: str = ""
    played: str = ""
    label: str = ""  # the number that the file prints in it
    is_circled: bool = False  # shading counts too, as a circle needs no colour
    barred_sides: str = ""  # some of T, L, B and R


@dataclass(frozen=True)
class PublishedGrid:
    """A grid in which every square that has no cell is a block."""

    size: tuple[int, int]
    cells: Mapping[Square, Cell]  # row by row
    outside: tuple[Square, ...] = ()  # blocks that are not drawn

    @cached_property
    def entry_grid(self) -> EntryGrid:
        """Its entries, numbered in the usual way."""
        return EntryGrid(self._rows({}), self._bars())

    def level(
        self, clues: Sequence[Clue], *, title: str = "", credit: str = "", copyright: str = "", notes: str = ""
    ) -> CrosswordLevel:
        """The level with these clues. Any that fit no entry go into its notes. Raises LevelError."""
        refuse_variety(clues)
        cells = self.cells.items()
        labels = {square: cell.label for square, cell in cells}
        given = {square: cell.given for square, cell in cells if cell.given}
        answers = {square: cell.answer for square, cell in cells if cell.answer}
        played = {square: cell.played for square, cell in cells if cell.played and not cell.given}
        return CrosswordLevel(
            title=title,
            credit=credit,
            copyright=copyright,
            notes="\n".join([notes, *unplaced_clues(clues)]).strip(),
            grid=self._rows(given),
            solution=self._rows(answers) if self._has_key() else None,
            clues=clues_by_direction(clues_by_entry(clues, self.entry_grid, labels).items()),
            rebus=tuple((*square, text.upper()) for square, text in sorted((given | answers).items()) if len(text) > 1),
            circles=tuple(square for square, cell in cells if cell.is_circled),
            bars=tuple(sorted(self.entry_grid.bars)),
            outside=self.outside,
            moves=tuple((*square, first_letter(text)) for square, text in played.items()),
        )

    def _has_key(self) -> bool:
        answers = {cell.answer.upper() for cell in self.cells.values()}
        is_withheld = answers == {STAND_IN} and len(self.entry_grid.entries) > 1
        return not is_withheld and answers.isdisjoint(("", EMPTY, _UNKNOWN))

    def _rows(self, texts: Mapping[Square, str]) -> Rows:
        """The grid with the first letter of each of these texts in it."""
        height, width = self.size
        rows = [[BLOCK] * width for _ in range(height)]
        for row, col in self.cells:
            rows[row][col] = first_letter(texts.get((row, col), EMPTY))
        return tuple("".join(row) for row in rows)

    def _bars(self) -> Iterator[Bar]:
        for (row, col), cell in self.cells.items():
            if "T" in cell.barred_sides and row > 0:
                yield row - 1, col, "below"
            if "L" in cell.barred_sides and col > 0:
                yield row, col - 1, "right"
            if "B" in cell.barred_sides:
                yield row, col, "below"
            if "R" in cell.barred_sides:
                yield row, col, "right"


def check_size(height: int, width: int) -> None:
    """Refuse a grid that is empty or over the limit."""
    if not (0 < height <= LARGEST_SIDE and 0 < width <= LARGEST_SIDE):
        raise LevelError(f"is {height}×{width}, outside the limit of 1×1 to {LARGEST_SIDE}×{LARGEST_SIDE} squares")


def check_file_size(data: bytes, megabytes: int, kind: str) -> None:
    """Refuse a file that is over its format's limit."""
    if len(data) > megabytes * 2**20:
        raise LevelError(f"is larger than the limit of {megabytes} MB for {kind}")


def is_shaded(colour: str) -> bool:
    """Whether a square's background, such as "#DCDCDC", picks it out."""
    return colour.upper().lstrip("#") not in ("", "0", "FFFFFF")
