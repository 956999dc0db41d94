"""The open JSON format .ipuz (ipuz.org): its grid, clues, answers and saved letters."""

import re
from collections.abc import Iterator, Mapping

import msgspec

from hintwise.levels.crossword.formats.clues import (
    MAX_CLUES,
    Clue,
    direction_of,
    entries_along,
    entries_from,
    not_a_crossword,
)
from hintwise.levels.crossword.formats.json_file import is_json_with, json_object
from hintwise.levels.crossword.formats.leftovers import leftovers, losses, restored
from hintwise.levels.crossword.formats.markup import marked_up, picture, plain, plain_line
from hintwise.levels.crossword.formats.published import Cell, PublishedGrid, check_size, is_shaded, played_cells
from hintwise.levels.crossword.level import DIRECTIONS, CrosswordLevel
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.json_text import format_json, lower_keys
from hintwise.levels.limits import check_count
from hintwise.levels.source import Source
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Entry, EntryGrid, Rows

_LEFTOVERS = "hintwise:level"
_VERSION = r'"https?:\\?/\\?/ipuz\.org\\?/v\d'  # JSON may put a backslash before a slash
_AROUND_KIND = re.compile(r"^\w+://[^/]*/|#.*")  # of "http://ipuz.org/crossword#1"
_WRAPPER = re.compile(r"\s*+ipuz\s*+\(", re.IGNORECASE)  # older files are JSONP


def recognises(source: Source) -> bool:
    """Whether the text is JSON that says it is an ipuz puzzle."""
    return bool(_WRAPPER.match(source.head)) or is_json_with([_VERSION], source)


def read(source: Source) -> list[CrosswordLevel]:
    """The puzzle in an .ipuz file, with the letters that were saved in it as its moves."""
    file = json_object(source)
    level = _level(file)
    if _LEFTOVERS in file:
        level = restored(level, file[_LEFTOVERS])
    return [level.located(source.folder)]


def write(level: CrosswordLevel) -> bytes:
    """A level as an .ipuz file."""
    file = _file(level)
    if lost := leftovers(level, _level(file)):
        file[_LEFTOVERS] = lost
    return (format_json(file) + "\n").encode()


def lacks(level: CrosswordLevel) -> list[str]:
    """What an .ipuz file has no place for, of this level."""
    return losses(level, _level(_file(level)))


# Reading


class _Grids:
    """The grids of one file: "puzzle", and those of its size, such as "solution"."""

    def __init__(self, file: dict[str, object]) -> None:
        self._file = file
        self._block = _text(file.get("block"), default=BLOCK)
        self._empty = _text(file.get("empty"), default="0")
        rows = file.get("puzzle")
        if not (isinstance(rows, list) and rows and isinstance(rows[0], list) and rows[0]):
            raise LevelError('the key "puzzle" must hold the rows of the grid')
        self.size = len(rows), len(rows[0])
        check_size(*self.size)
        self._puzzle = self._grid("puzzle")
        self._solution = self._grid("solution")
        self._saved = self._grid("saved")

    def published(self, *, has_labels: bool) -> PublishedGrid:
        """The squares, with all that the grids say of each."""
        outside = tuple(square for square, cell in self._puzzle.items() if _part(cell, "cell", 0) is None)
        blocks = {square for square in self._puzzle if self._is_block(square)}.union(outside)
        cells = {square: self._cell(square, has_labels) for square in self._puzzle if square not in blocks}
        return PublishedGrid(self.size, cells, outside)

    def labelled_squares(self, grid: PublishedGrid) -> dict[str, Square]:
        """Where each clue's label stands. A label in a square wins over a mark, and that over a letter."""
        squares = {cell.given: square for square, cell in grid.cells.items()}
        for square in grid.cells:
            marks = self._style(square).get("mark")
            if isinstance(marks, dict):
                squares |= {_text(mark): square for mark in marks.values()}
        squares |= grid.labelled
        squares.pop("", None)
        return squares

    def _is_block(self, square: Square) -> bool:
        """Some programs mark the blocks only in the solution."""
        signs = _part(self._puzzle[square], "cell"), _part(self._solution.get(square), "value")
        return self._block in map(_text, signs)

    def _cell(self, square: Square, has_label: bool) -> Cell:
        cell, style = self._puzzle[square], self._style(square)
        given = self._letters(cell) if isinstance(cell, dict) else ""
        answer, *alternatives = self._answers(self._solution.get(square)) or [""]
        if self._solution and not answer:
            answer = given
        label = _text(_part(cell, "cell"))
        return Cell(
            answer=answer,
            alternatives=tuple(alternatives),
            given=given,
            played=self._letters(self._saved.get(square)),
            label=label if has_label and label != self._empty else "",
            is_circled=bool(style.get("shapebg") or style.get("highlight")) or is_shaded(_text(style.get("color"))),
            barred_sides=_text(style.get("barred")).upper(),
        )

    def _answers(self, cell: object) -> list[str]:
        """All that is right in a square of the solution: one value, a list, or a value for each direction."""
        values = [cell.get(key) for key in ("value", "Across", "Down")] if isinstance(cell, dict) else [cell]
        options = [option for value in values for option in (value if isinstance(value, list) else [value])]
        return [text for option in options if (text := self._letters({"value": _part(option, "value")}))]

    def _letters(self, cell: object) -> str:
        """What a square holds: nothing, a letter, or the several of a rebus."""
        value = _part(cell, "value")
        if value == "0" and isinstance(cell, dict):  # a bare 0 is an empty square, but this is the digit
            return "0"
        if isinstance(value, list) and value:
            value = value[0]
        text = _text(value)
        return "" if text in ("0", BLOCK, EMPTY, self._block, self._empty) else text

    def _style(self, square: Square) -> dict[str, object]:
        """A square's style, whether it is written in place or named."""
        cell, named = self._puzzle[square], self._file.get("styles")
        style = cell.get("style") if isinstance(cell, dict) else None
        if isinstance(style, str) and isinstance(named, dict):
            style = named.get(style)
        return style if isinstance(style, dict) else {}

    def _grid(self, key: str) -> dict[Square, object]:
        rows = self._file.get(key) or []
        if not isinstance(rows, list) or len(rows) not in (0, self.size[0]):
            raise LevelError(f"{key}: must have {self.size[0]} rows, as the puzzle has")
        for number, row in enumerate(rows):
            if not (isinstance(row, list) and len(row) == self.size[1]):
                raise LevelError(f"{key}: row {number} must be a list of {self.size[1]} squares")
        return {(row, col): cell for row, cells in enumerate(rows) for col, cell in enumerate(cells)}


def _level(file: dict[str, object]) -> CrosswordLevel:
    kinds = _kinds(file)
    if "crossword" not in kinds:
        raise not_a_crossword(kinds)
    # A diagramless puzzle's numbers would give its blocks away, so any that it shows are not the clues'.
    is_diagramless = "diagramless" in kinds
    grids = _Grids(file)
    grid = grids.published(has_labels=not is_diagramless)
    if is_diagramless and not file.get("solution") and len(grid.cells) == grid.size[0] * grid.size[1]:
        raise LevelError("is a diagramless puzzle with no solution, so its blocks are unknown")
    return grid.level(
        _clues(file, grid.entry_grid, grids.labelled_squares(grid)),
        title=_text(file.get("title")),
        credit=_text(file.get("author")),
        copyright=_text(file.get("copyright")),
        notes=[_text(file.get("intro")), _text(file.get("notes"))],
        plain=plain,
    )


def _kinds(file: dict[str, object]) -> str:
    """What the file says that it is: "crossword/diagramless", "sudoku"."""
    kinds = file.get("kind", "crossword")
    addresses = kinds if isinstance(kinds, list) else [kinds]
    return ", ".join(_AROUND_KIND.sub("", plain_line(_text(address))) for address in addresses).lower()


def _part(cell: object, key: str, default: object = None) -> object:
    """A square is either its main value, or an object that holds it."""
    return cell.get(key, default) if isinstance(cell, dict) else cell


def _text(value: object, default: str = "") -> str:
    """A JSON string or number as text, or `default` if it is empty or anything else."""
    text = str(value).strip() if isinstance(value, str | int) else ""
    return text if text else default


# Reading the clues


def _clues(file: dict[str, object], grid: EntryGrid, squares: dict[str, Square]) -> list[Clue]:
    """A file's clues. `squares` says where each label stands, because a file may number its entries in its own way."""
    shows_lengths = str(file.get("showenumerations")).lower() != "false"
    objects = list(_clue_objects(file.get("clues") or {}))
    clues = []
    for (heading, clue), by_cells in zip(objects, _placed_by_cells(objects, grid), strict=True):
        text = plain_line(str(clue.get("clue") or ""))
        if clue.get("image"):
            text = f"{text} {picture()}".strip()
        if shows_lengths and clue.get("enumeration"):
            lengths = plain_line(str(clue["enumeration"])).replace(" ", ",")
            text += f" ({lengths})"
        parts = [_entry(grid, squares, *part) for part in _parts(heading, clue)]
        entries = tuple(entry for entry in dict.fromkeys(parts) if entry) if parts[0] else ()
        # Cells that contradict the clue's number are in some order of their program's own.
        if not entries or by_cells[: len(entries)] == entries:
            entries = by_cells
        clues.append(Clue(plain_line(heading), plain_line(str(clue.get("number", ""))), text, entries))
    return clues


def _clue_objects(lists: object) -> Iterator[tuple[str, dict[str, object]]]:
    """Each clue as an object, with the heading of its list: "Across", or "Across:Orizzontali"."""
    if not isinstance(lists, dict) or not all(isinstance(clues, list) for clues in lists.values()):
        raise LevelError('clues: must be an object with the lists "Across" and "Down"')
    check_count(sum(map(len, lists.values())), MAX_CLUES, "clues")
    for heading, clues in lists.items():
        for clue in clues:
            if isinstance(clue, list) and len(clue) > 1:
                yield heading, {"number": clue[0], "clue": clue[1]}
            elif isinstance(clue, dict):
                yield heading, lower_keys(clue)
            else:
                yield heading, {"clue": clue}


def _placed_by_cells(objects: list[tuple[str, dict[str, object]]], grid: EntryGrid) -> list[tuple[Entry, ...]]:
    """The entries that each clue's "cells" run through. Programs count from 1 or from 0, so take what places more."""
    readings = [[entries_along(_squares(clue.get("cells"), first), grid) for _, clue in objects] for first in (1, 0)]
    return max(readings, key=lambda placed: sum(map(bool, placed)))


def _squares(cells: object, first: int) -> list[Square]:
    """The squares in a list of [column, row]; none if it is anything else."""
    try:
        return [(row - first, col - first) for col, row in msgspec.convert(cells, list[Square], strict=False)]
    except msgspec.ValidationError:
        return []


def _parts(heading: str, clue: dict[str, object]) -> Iterator[tuple[str, object]]:
    """The heading and label of each entry that a clue's answer runs through; at least one."""
    numbers = clue.get("numbers") or clue.get("number")
    for number in _as_list(numbers):
        yield heading, number
    for part in _as_list(clue.get("continued")):
        if isinstance(part, dict):
            yield str(part.get("direction", heading)), part.get("number")


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) and value else [value]


def _entry(grid: EntryGrid, squares: dict[str, Square], heading: str, label: object) -> Entry | None:
    """The entry that begins where a label stands."""
    name = str(label).strip()
    if name not in squares:
        name = re.split("[-/,]", name)[0].strip()  # "2-3" names an entry by its first square and its last
    direction = direction_of(heading)
    entries = entries_from(squares.get(name), grid, direction) if direction else ()
    return entries[0] if entries else None


# Writing


def _file(level: CrosswordLevel) -> dict[str, object]:
    rules = level.crossword
    rows, cols = level.size
    texts = {"title": level.title, "author": level.credit, "copyright": level.copyright, "notes": level.notes}
    file: dict[str, object] = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **{key: marked_up(text) for key, text in texts.items() if text},
        "dimensions": {"width": cols, "height": rows},
        "puzzle": _puzzle_cells(level),
        "clues": {direction.title(): _clue_list(level, direction) for direction in DIRECTIONS},
    }
    if rules.solution:
        solution = _letter_cells(level, rules.solution)
        for row, col, _ in (*level.rebus, *level.alternatives):
            answers = level.answers_at((row, col))
            solution[row][col] = answers if len(answers) > 1 else answers[0]
        file["solution"] = solution
    if level.moves:
        saved = _letter_cells(level, rules.after(level.moves))
        for (row, col), cell in played_cells(level).items():
            saved[row][col] = cell.played
        file["saved"] = [[{"value": cell} if cell == "0" else cell for cell in row] for row in saved]
    return file


def _clue_list(level: CrosswordLevel, direction: str) -> list[dict[str, object]]:
    entries = [entry for entry in level.crossword.entries if entry.direction == direction and level.clue(entry)]
    return [{"number": entry.number, "clue": marked_up(level.clue(entry))} for entry in entries]


def _puzzle_cells(level: CrosswordLevel) -> list[list[object]]:
    rules, circles = level.crossword, set(level.circles)
    cells = _letter_cells(level, rules.start)
    for row, signs in enumerate(rules.start):
        for col, sign in enumerate(signs):
            if sign == BLOCK:
                continue
            # Top and left are the sides that every program draws.
            sides = {"T": (row - 1, col, "below"), "L": (row, col - 1, "right")}
            style = {
                "shapebg": "circle" if (row, col) in circles else "",
                "barred": "".join(side for side, bar in sides.items() if bar in rules.grid.bars),
            }
            more = _without_empty({"style": _without_empty(style), "value": cells[row][col]})
            number = rules.grid.numbers.get((row, col), 0)
            cells[row][col] = {"cell": number, **more} if more else number
    return cells


def _letter_cells(level: CrosswordLevel, rows: Rows) -> list[list[object]]:
    cells: list[list[object]] = [["" if sign == EMPTY else sign for sign in row] for row in rows]
    for row, col in level.outside:
        cells[row][col] = None
    return cells


def _without_empty(keys: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in keys.items() if value}


FORMAT = Format(CrosswordLevel, recognises, read, suffixes=(".ipuz",), write=write, lacks=lacks)
