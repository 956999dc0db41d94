"""Across Lite's binary .puz files. puzpy packs the bytes and checks their sums."""

from __future__ import annotations

import json
import re
import struct
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from hintwise.levels.crossword.formats.clues import Clue
from hintwise.levels.crossword.formats.leftovers import leftovers, losses, restored
from hintwise.levels.crossword.formats.markup import one_line, plain
from hintwise.levels.crossword.formats.published import STAND_IN, Cell, PublishedGrid, check_size, played_cells
from hintwise.levels.crossword.level import CrosswordLevel, LockedAnswers, first_letter
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.json_text import parse_json
from hintwise.levels.limits import check_file_size
from hintwise.levels.source import Source
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Entry

if TYPE_CHECKING:
    import puz

MAX_MEGABYTES = 1

_MAGIC = b"ACROSS&DOWN\0"
_BLOCKS = ".:"  # the second is a diagramless puzzle's
_BLANK = "-"
_HEADER_CHECKSUMS = struct.Struct("<H12xHQ")  # one before the signature, and two after it

# The sections that may follow the clues
_REBUS_SQUARES = b"GRBS"
_REBUS_TEXTS = b"RTBL"
_REBUS_PLAYED = b"RUSR"
_MARKS = b"GEXT"
_TIMER = b"LTIM"
_LEFTOVERS = b"HNTW"
_SECTIONS = (_REBUS_SQUARES, _REBUS_TEXTS, _REBUS_PLAYED, _MARKS, _TIMER, _LEFTOVERS)
_MAX_SECTION_BYTES = 2**16 - 1
_MAX_REBUS_TEXTS = 254

# The bits of a square's marks, by the field of `Cell` that each stands for
_MARK_BITS = {"is_pencilled": 0x08, "was_wrong": 0x10, "is_crossed_out": 0x20, "is_revealed": 0x40, "is_circled": 0x80}
_DIAGRAMLESS = 0x0401  # a type of puzzle
_NO_KEY, _LOCKED = 2, 4  # states of the solution
_ABOUT_LOCKED = "Its answers are locked, so hints come from the word list"
_WINDOWS = "cp1252"  # version 1 of the format says Latin-1, but setters' programs write Windows' quotes and dashes


def recognises(source: Source) -> bool:
    """Whether the format's signature is near the start. Some sites put text of their own before it."""
    return _MAGIC in source.data[:4096]


def read(source: Source) -> list[CrosswordLevel]:
    """The puzzle in a .puz file, with the letters that were saved in it as its moves."""
    file = _unpacked(source.data)
    level = _level(file)
    if _LEFTOVERS in file.extensions:
        level = restored(level, parse_json(file.extensions[_LEFTOVERS].decode("utf-8", "replace")))
    return [level.located(source.folder)]


def write(level: CrosswordLevel) -> bytes:
    """A level as a .puz file. Raises LevelError."""
    if level.bars:
        raise LevelError("a .puz file cannot hold bars: use .ipuz or .json")
    file = _file(level)
    if lost := leftovers(level, _read_back(file)):
        file.extensions[_LEFTOVERS] = json.dumps(lost, ensure_ascii=False).encode()
    return _packed(file)


def lacks(level: CrosswordLevel) -> list[str]:
    """What a .puz file has no place for, of this level."""
    return losses(level, _read_back(_file(level)))


# Reading


def _unpacked(data: bytes) -> puz.Puzzle:
    import puz  # only here, to keep it out of the game's start

    if _MAGIC not in data:
        raise LevelError("is not a .puz file: it lacks the signature ACROSS&DOWN")
    check_file_size(data, MAX_MEGABYTES, "a .puz file")
    file = puz.Puzzle()
    try:
        file.load(data)
    except (puz.PuzzleFormatError, ValueError) as error:
        is_read_whole = "checksum" in str(error)  # puzpy compares the sums last
        if not (is_read_whole and _has_no_wrong_checksum(file, data)):
            raise LevelError("is a damaged or cut-off .puz file: its checksums do not match") from None
    check_size(file.height, file.width)
    if not len(file.solution) == len(file.fill) == file.width * file.height:
        raise LevelError("is a damaged .puz file: its grid is not of the size that it states")
    return file


def _has_no_wrong_checksum(file: puz.Puzzle, data: bytes) -> bool:
    """Whether each checksum is right or zero. Many small programs do not work them out."""
    import puz

    stated = _HEADER_CHECKSUMS.unpack_from(data, len(file.preamble))
    right = file.global_cksum(), file.header_cksum(), file.magic_cksum()
    if any(checksum not in (0, expected) for checksum, expected in zip(stated, right, strict=True)):
        return False
    for name in file.extensions.keys() & _SECTIONS:
        section = file.extensions[name]
        headers = [struct.pack("<4sHH", name, len(section), checksum) for checksum in (0, puz.data_cksum(section))]
        if not any(header + section in data for header in headers):
            return False
    return True


def _level(file: puz.Puzzle) -> CrosswordLevel:
    grid = _grid(file)
    entries = _in_clue_order(grid.entry_grid.entries)
    if len(file.clues) != len(entries):
        raise LevelError(f"has {len(file.clues)} clues for {len(entries)} entries")
    # A clue is plain text, and may well be about "<b>". Publishers do put HTML in titles and notes.
    clues = [
        Clue(entry.direction, str(entry.number), one_line(text), (entry,))
        for entry, text in zip(entries, _decoded(file, "\0".join(file.clues)).split("\0"), strict=False)
    ]
    timer = re.match(rb"\d{1,9}", file.extensions.get(_TIMER, b""))
    level = grid.level(
        clues,
        title=_decoded(file, file.title),
        credit=_decoded(file, file.author),
        copyright=_decoded(file, file.copyright),
        notes=[_decoded(file, file.notes)],
        plain=plain,
        seconds=int(timer[0]) if timer else 0,
    )
    if file.solution_state == _LOCKED:
        return level.changed(about=_ABOUT_LOCKED, locked=LockedAnswers(file.solution, file.scrambled_cksum))
    return level


def _grid(file: puz.Puzzle) -> PublishedGrid:
    """The squares. The file lists them row by row, and so does each of its sections."""
    rebus = _rebus(file)
    played_rebus = dict(enumerate(_section_text(file, _REBUS_PLAYED).split("\0")))
    marks = dict(enumerate(file.extensions.get(_MARKS, b"")))
    cells = {}
    for index, sign in enumerate(file.solution):
        if sign not in _BLOCKS:
            cell = Cell(
                answer=_letters(rebus.get(index) or _decoded(file, sign)),
                played=_letters(played_rebus.get(index) or _decoded(file, file.fill[index])),
            )
            flags: dict[str, Any] = {name: bool(marks.get(index, 0) & bit) for name, bit in _MARK_BITS.items()}
            cells[divmod(index, file.width)] = replace(cell, **flags)
    return PublishedGrid((file.height, file.width), cells, is_locked=bool(file.solution_state))


def _rebus(file: puz.Puzzle) -> dict[int, str]:
    """The answer of each rebus square. A square holds 0, or one more than its number in a table: " 1:TEN;"."""
    table = re.findall(r"(\d{1,3}):([^;]+)", _section_text(file, _REBUS_TEXTS))
    texts = {int(number) + 1: text for number, text in table}
    numbers = file.extensions.get(_REBUS_SQUARES, b"")
    return {index: texts[number] for index, number in enumerate(numbers) if number in texts}


def _section_text(file: puz.Puzzle, name: bytes) -> str:
    return _decoded(file, str(file.extensions.get(name, b""), file.encoding, "replace"))


def _letters(text: str) -> str:
    """What a white square holds, or nothing if that is a blank or no letter at all."""
    letter = first_letter(text)
    is_blank = text == _BLANK or letter in (BLOCK, EMPTY, " ") or not letter.isprintable()
    return "" if is_blank else text


def _decoded(file: puz.Puzzle, text: str) -> str:
    """Text as its writer meant it. puzpy takes version 1 for Latin-1, but many programs put UTF-8 in it."""
    data = text.encode(file.encoding)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode(_WINDOWS, "ignore")


def _in_clue_order(entries: tuple[Entry, ...]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (entry.number, entry.direction))


# Writing


def _packed(file: puz.Puzzle) -> bytes:
    if any(len(section) > _MAX_SECTION_BYTES for section in file.extensions.values()):
        raise LevelError("a .puz file cannot hold so long a word list or text: use .ipuz or .json")
    return bytes(file.tobytes())


def _read_back(file: puz.Puzzle) -> CrosswordLevel:
    return _level(_unpacked(_packed(file)))


def _file(level: CrosswordLevel) -> puz.Puzzle:
    rules, width = level.crossword, level.size[1]
    clues = [level.clue(entry) for entry in _in_clue_order(rules.entries)]
    cells = {row * width + col: cell for (row, col), cell in played_cells(level).items()}
    played = list("".join(rules.start))  # a given letter can only be written as played
    for index, cell in cells.items():
        played[index] = cell.played or EMPTY
    key = "".join(rules.solution or ())
    rebus = {row * width + col: text for row, col, text in level.rebus}
    texts = [level.title, level.credit, level.copyright, level.notes, *clues]

    file = _empty_file("".join([*texts, *played, key, *rebus.values()]))
    file.height, file.width = level.size
    file.title, file.author, file.copyright, file.notes, *file.clues = (text.replace("\0", "") for text in texts)
    file.fill = "".join(_byte_sign(file, first_letter(text)) for text in played)
    _add_solution(file, key, level.locked)
    # A square is one byte, so any letter that takes more goes in as a rebus.
    other_letters = {index: sign for index, sign in enumerate(key) if _needs_rebus(file, sign)}
    _add_rebus(file, other_letters | rebus)
    played_rebus = [text if _needs_rebus(file, text) else "" for text in played]
    if any(played_rebus):
        file.extensions[_REBUS_PLAYED] = "".join(f"{text}\0" for text in played_rebus).encode(file.encoding)
    _add_marks(file, cells, {row * width + col for row, col in level.circles})
    if level.game and level.game.seconds:
        file.extensions[_TIMER] = b"%d,1" % level.game.seconds
    return file


def _empty_file(text: str) -> puz.Puzzle:
    """A file of the oldest version that holds this text. Version 2 is in UTF-8, which many programs garble."""
    import puz

    try:
        text.encode(_WINDOWS)
    except UnicodeEncodeError:
        return puz.Puzzle("2.0")
    file = puz.Puzzle("1.3")
    file.encoding = _WINDOWS
    return file


def _add_marks(file: puz.Puzzle, cells: dict[int, Cell], circles: set[int]) -> None:
    marks = bytearray(len(file.fill))
    for index in cells.keys() | circles:
        cell = replace(cells.get(index, Cell()), is_circled=index in circles)
        marks[index] = sum(bit for name, bit in _MARK_BITS.items() if getattr(cell, name))
    if any(marks):
        file.extensions[_MARKS] = bytes(marks)


def _add_solution(file: puz.Puzzle, key: str, locked: LockedAnswers | None) -> None:
    blocks = [sign in _BLOCKS for sign in file.fill]
    if key:
        file.solution = "".join(_byte_sign(file, sign) for sign in key)
    elif locked and locked.letters.isascii() and [sign in _BLOCKS for sign in locked.letters] == blocks:
        file.solution = locked.letters
        file.scrambled_cksum = locked.checksum
        file.solution_state = _LOCKED
        if _BLOCKS[1] in locked.letters:  # the checksum skips only the blocks of the puzzle's own type
            file.puzzletype = _DIAGRAMLESS
            file.fill = file.fill.replace(_BLOCKS[0], _BLOCKS[1])
    else:
        file.solution = "".join(_BLOCKS[0] if is_block else STAND_IN for is_block in blocks)
        file.solution_state = _NO_KEY


def _add_rebus(file: puz.Puzzle, rebus: dict[int, str]) -> None:
    if not rebus:
        return
    numbers = {text: number for number, text in enumerate(dict.fromkeys(rebus.values()))}
    if len(numbers) > _MAX_REBUS_TEXTS:
        raise LevelError("a .puz file cannot hold so many different letters: use .ipuz or .json")
    squares = bytearray(len(file.fill))
    for index, text in rebus.items():
        squares[index] = numbers[text] + 1
    table = "".join(f"{number:2}:{text};" for text, number in numbers.items())
    file.extensions[_REBUS_SQUARES] = bytes(squares)
    file.extensions[_REBUS_TEXTS] = table.encode(file.encoding)


def _needs_rebus(file: puz.Puzzle, text: str) -> bool:
    """Whether a square's text takes more than one byte, or would be taken for a block or a blank."""
    return len(text.encode(file.encoding)) > 1 or text in ":-"


def _byte_sign(file: puz.Puzzle, sign: str) -> str:
    if sign == BLOCK:
        return _BLOCKS[0]
    if sign == EMPTY:
        return _BLANK
    return STAND_IN if _needs_rebus(file, sign) else sign


FORMAT = Format(CrosswordLevel, recognises, read, suffixes=(".puz",), write=write, lacks=lacks)
