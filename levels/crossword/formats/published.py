"""A published crossword, as every format describes it: white squares, clues and a few texts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from hintwise.levels.crossword.formats.clues import Clue, clues_by_entry, refuse_variety, unplaced_clues
from hintwise.levels.crossword.formats.markup import one_line
from hintwise.levels.crossword.level import (
    CHECKED,
    MAX_REBUS_LENGTH,
    PENCIL,
    REBUS,
    REVEALED,
    CrosswordLevel,
    capitals,
    clues_by_direction,
    first_letter,
)
from hintwise.levels.errors import LevelError
from hintwise.levels.level import Game, Mark
from hintwise.levels.source import Line
from hintwise.levels.squares import check_row_lengths
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, LARGEST_SIDE, Bar, EntryGrid, Rows

STAND_IN = "X"  # contest puzzles withhold their answers by writing this everywhere
_UNKNOWN = "?"
_EITHER = re.compile(r"[^\W\d_]++(?:[/|][^\W\d_]++)++")  # "C/P": a square that may hold either

Sections = defaultdict[str, list[Line]]  # the lines of a text format, by the heading above them


@dataclass(frozen=True)
class Cell:
    """A white square. Each of its texts is empty, a letter, or the several letters of a rebus."""

    answer: str = ""
    given: str = ""
    played: str = ""
    label: str = ""  # the number that the file prints in it
    is_circled: bool = False  # shading counts too, as a circle needs no colour
    barred_sides: str = ""  # some of T, L, B and R
    alternatives: tuple[str, ...] = ()  # further right answers
    is_pencilled: bool = False
    is_crossed_out: bool = False  # what is played in it was checked, and is wrong
    was_wrong: bool = False  # an earlier letter was checked, and was wrong
    is_revealed: bool = False

    @property
    def further_answers(self) -> list[str]:
        """Its alternatives, and each half of an answer such as "C/P"."""
        halves = re.split("[/|]", self.answer) if _EITHER.fullmatch(self.answer) else []
        texts = dict.fromkeys(map(capitals, [*halves, *self.alternatives]))
        return [text for text in texts if text not in ("", capitals(self.answer), first_letter(self.answer))]


@dataclass(frozen=True)
class PublishedGrid:
    """A grid in which every square that has no cell is a block."""

    size: tuple[int, int]
    cells: Mapping[Square, Cell]  # row by row
    outside: tuple[Square, ...] = ()  # blocks that are not drawn
    is_locked: bool = False  # the cells' answers are scrambled, or are mere stand-ins

    @cached_property
    def entry_grid(self) -> EntryGrid:
        """Its entries, numbered in the usual way."""
        return EntryGrid(self._rows({}), self._bars())

    @cached_property
    def labelled(self) -> dict[str, Square]:
        """Where each clue's label stands: as the file prints them, or else by the usual numbers."""
        printed = {cell.label: square for square, cell in self.cells.items() if cell.label}
        return printed if printed else {str(number): square for square, number in self.entry_grid.numbers.items()}

    def level(
        self,
        clues: Sequence[Clue],
        *,
        title: str = "",
        credit: str = "",
        copyright: str = "",
        notes: Sequence[str] = (),
        plain: Callable[[str], str] = str,
        seconds: int = 0,
    ) -> CrosswordLevel:
        """The level with these clues. Any that fit no entry go into its notes. Raises LevelError.

        `plain` takes the format's markup out of the other texts.
        """
        refuse_variety(clues)
        cells = self.cells.items()
        labels = {square: cell.label for square, cell in cells}
        given = {square: cell.given for square, cell in cells if cell.given}
        answers = {square: cell.answer for square, cell in cells if cell.answer}
        further = [(*square, text) for square, cell in cells if not cell.given for text in cell.further_answers]
        has_key = self._has_key()
        level = CrosswordLevel(
            title=one_line(plain(title)),
            credit=one_line(plain(credit)),
            copyright=one_line(plain(copyright)),
            notes="\n".join(filter(None, [*map(plain, notes), *unplaced_clues(clues)])).strip(),
            grid=self._rows(given),
            solution=self._rows(answers) if has_key else None,
            clues=clues_by_direction(clues_by_entry(clues, self.entry_grid, labels).items()),
            rebus=tuple((*square, text.upper()) for square, text in sorted((given | answers).items()) if len(text) > 1),
            alternatives=tuple(further) if has_key else (),
            circles=tuple(square for square, cell in cells if cell.is_circled),
            bars=tuple(sorted(self.entry_grid.bars)),
            outside=self.outside,
        )
        return self._with_progress(level, seconds)

    def _with_progress(self, level: CrosswordLevel, seconds: int) -> CrosswordLevel:
        """The level with what a player has written and marked in the cells."""
        moves = []
        marks: list[Mark] = []
        for square, cell in self.cells.items():
            if cell.given:
                continue
            if len(cell.played) > MAX_REBUS_LENGTH:
                raise LevelError(f"the saved rebus at {list(square)} is over the limit of {MAX_REBUS_LENGTH} letters")
            sign = level.sign_for(square, capitals(cell.played)) if cell.played else ""
            if sign:
                moves.append((*square, sign))
            marks += [(*square, kind, text) for kind, text in _marks(cell, sign).items() if text]
        game = Game(seconds=seconds, marks=tuple(marks)) if seconds or marks else None
        return level.changed(moves=tuple(moves), game=game)

    def _has_key(self) -> bool:
        answers = {cell.answer.upper() for cell in self.cells.values()}
        is_withheld = answers == {STAND_IN} and len(self.entry_grid.entries) > 1
        return not (self.is_locked or is_withheld) and answers.isdisjoint(("", EMPTY, _UNKNOWN))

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


def _marks(cell: Cell, sign: str) -> dict[str, str]:
    """The text of each kind of mark on a square that holds `sign`."""
    marks = {}
    if len(cell.played) > 1:
        marks[REBUS] = capitals(cell.played)
    if cell.is_pencilled:
        marks[PENCIL] = sign
    if cell.is_crossed_out:
        marks[CHECKED] = sign
    elif cell.was_wrong:
        marks[CHECKED] = _UNKNOWN  # files do not say which letter it was
    if cell.is_revealed:
        marks[REVEALED] = first_letter(cell.answer)
    return marks


def played_cells(level: CrosswordLevel) -> dict[Square, Cell]:
    """What the player has written and marked in each open square, for a writer to put in its file."""
    rules = level.crossword
    position = rules.after(level.moves)
    wrong = set(rules.wrong_squares(position))
    marks = {((row, col), kind): text for row, col, kind, text in (level.game or Game()).marks}
    cells = {}
    for row, signs in enumerate(position):
        for col, sign in enumerate(signs):
            square = row, col
            if not rules.is_open(square):
                continue
            played = "" if sign == EMPTY else sign
            rebus, checked = marks.get((square, REBUS)), marks.get((square, CHECKED))
            if rebus and level.sign_for(square, rebus) == sign:  # a mark outlives the letter that it was for
                played = rebus
            cells[square] = Cell(
                played=played,
                is_pencilled=marks.get((square, PENCIL)) == sign,
                is_crossed_out=checked == sign and square in wrong,
                was_wrong=checked not in (None, sign, *map(first_letter, level.answers_at(square))),
                is_revealed=(square, REVEALED) in marks,
            )
    return cells


def sections_under(heading: re.Pattern[str], lines: Sequence[Line], first: str = "") -> Sections:
    """A text's lines by their heading's "name", in lower case. Those above any heading are under `first`."""
    sections: Sections = defaultdict(list)
    name = first
    for number, line in lines:
        if found := heading.fullmatch(line.strip()):
            name = found["name"].lower()
        else:
            sections[name].append((number, line.strip()))
    return sections


def signs_in(rows: Sequence[Line]) -> tuple[tuple[int, int], dict[Square, str]]:
    """The size of a grid that has one sign for each square, and those signs. Raises LevelError."""
    check_row_lengths(rows)
    size = len(rows), len(rows[0][1])
    check_size(*size)
    return size, {(row, col): sign for row, (_, line) in enumerate(rows) for col, sign in enumerate(line)}


def check_size(height: int, width: int) -> None:
    """Refuse a grid that is empty or over the limit."""
    if not (0 < height <= LARGEST_SIDE and 0 < width <= LARGEST_SIDE):
        raise LevelError(f"is {height}×{width}, outside the limit of 1×1 to {LARGEST_SIDE}×{LARGEST_SIDE} squares")


def is_shaded(colour: str) -> bool:
    """Whether a square's background, such as "#DCDCDC", picks it out."""
    return colour.upper().lstrip("#") not in ("", "0", "FFFFFF")
