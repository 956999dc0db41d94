"""Across Lite's binary .puz files. puzpy packs the bytes and checks their sums."""

from __future__ import annotations

import json
import re
import struct
from typing import TYPE_CHECKING

from hintwise.levels.crossword.formats.clues import Clue
from hintwise.levels.crossword.formats.leftovers import leftovers, restored
from hintwise.levels.crossword.level import CrosswordLevel, LockedAnswers, first_letter
from hintwise.levels.crossword.formats.markup import one_line, plain, plain_line
from hintwise.levels.crossword.formats.published import STAND_IN, Cell, PublishedGrid, check_file_size, check_size
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.json_text import parse_json
from hintwise.levels.level import Game
from hintwise.levels.source import Source
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Entry, capital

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

_CIRCLED = 0x80  # a bit in a square's marks
_DIAGRAMLESS = 0x0401  # a type of puzzle
_NO_KEY, _LOCKED = 2, 4  # states of the solution
_ABOUT_LOCKED = "Its answers are locked, so hints come from the word list"
_CP1252_CHARACTERS = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}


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
    if lost := leftovers(level, _level(file)):
        file.extensions[_LEFTOVERS] = json.dumps(lost, ensure_ascii=False).encode()
    if any(len(section) > _MAX_SECTION_BYTES for section in file.extensions.values()):
        raise LevelError("a .puz file cannot hold so long a word list or text: use .ipuz or .json")
    return bytes(file.tobytes())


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
        Clue(entry.direction, str(entry.number), one_line(_as_cp1252(text)), (entry,))
        for entry, text in zip(entries, file.clues, strict=True)
    ]
    level = grid.level(
        clues,
        title=plain_line(_as_cp1252(file.title)),
        credit=plain_line(_as_cp1252(file.author)),
        copyright=plain_line(_as_cp1252(file.copyright)),
        notes=plain(_as_cp1252(file.notes)),
    )
    if file.solution_state:
        level = level.changed(solution=None)
    if file.solution_state == _LOCKED:
        level = level.changed(about=_ABOUT_LOCKED, locked=LockedAnswers(file.solution, file.scrambled_cksum))
    timer = re.match(rb"\d{1,9}", file.extensions.get(_TIMER, b""))
    seconds = int(timer[0]) if timer else 0
    return level.changed(game=Game(seconds=seconds)) if seconds else level


def _grid(file: puz.Puzzle) -> PublishedGrid:
    """The squares. The file lists them row by row, and so does each of its sections."""
    rebus = _rebus(file)
    played_rebus = dict(enumerate(_section_text(file, _REBUS_PLAYED).split("\0")))
    marks = dict(enumerate(file.extensions.get(_MARKS, b"")))
    cells = {}
    for index, sign in enumerate(file.solution):
        if sign not in _BLOCKS:
            cells[divmod(index, file.width)] = Cell(
                answer=_letters(rebus.get(index, sign)),
                played=_letters(played_rebus.get(index) or file.fill[index]),
                is_circled=bool(marks.get(index, 0) & _CIRCLED),
            )
    return PublishedGrid((file.height, file.width), cells)


def _rebus(file: puz.Puzzle) -> dict[int, str]:
    """The answer of each rebus square. A square holds 0, or one more than its number in a table: " 1:TEN;"."""
    table = re.findall(r"(\d{1,3}):([^;]+)", _section_text(file, _REBUS_TEXTS))
    texts = {int(number) + 1: text for number, text in table}
    numbers = file.extensions.get(_REBUS_SQUARES, b"")
    return {index: texts[number] for index, number in enumerate(numbers) if number in texts}


def _section_text(file: puz.Puzzle, name: bytes) -> str:
    return str(file.extensions.get(name, b""), file.encoding, "replace")


def _letters(text: str) -> str:
    """What a white square holds, or nothing if that is a blank or no letter at all."""
    letter = first_letter(text)
    is_blank = text == _BLANK or letter in (BLOCK, EMPTY, " ") or not letter.isprintable()
    return "" if is_blank else text


def _as_cp1252(text: str) -> str:
    """The format says Latin-1, but setters' programs write Windows quotes and dashes."""
    return text.translate(_CP1252_CHARACTERS)


def _in_clue_order(entries: tuple[Entry, ...]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (entry.number, entry.direction))


# Writing


def _file(level: CrosswordLevel) -> puz.Puzzle:
    import puz

    rules = level.crossword
    clues = [level.clue(entry) for entry in _in_clue_order(rules.entries)]
    played = "".join(rules.after(level.moves))
    key = "".join(rules.solution or ())
    rebus = {row * level.size[1] + col: text for row, col, text in level.rebus}
    texts = [level.title, level.credit, level.copyright, level.notes, *clues]
    everything = "".join([*texts, played, key, *rebus.values()])
    # Version 2 is in UTF-8, but fewer programs open it.
    file = puz.Puzzle("1.3" if max(everything) <= "\xff" else "2.0")
    file.height, file.width = level.size
    file.title, file.author, file.copyright, file.notes, *file.clues = (text.replace("\0", "") for text in texts)
    file.fill = "".join(map(_byte_sign, played))
    _add_solution(file, key, level.locked)
    # A square is one byte, so a letter of another alphabet goes in as a rebus.
    other_letters = {index: sign for index, sign in enumerate(key) if _needs_stand_in(sign)}
    _add_rebus(file, other_letters | rebus)
    if any(map(_needs_stand_in, played)):
        played_rebus = "".join(f"{sign}\0" if _needs_stand_in(sign) else "\0" for sign in played)
        file.extensions[_REBUS_PLAYED] = played_rebus.encode(file.encoding)
    if circles := {row * file.width + col for row, col in level.circles}:
        file.extensions[_MARKS] = bytes(_CIRCLED if index in circles else 0 for index in range(len(played)))
    if level.game and level.game.seconds:
        file.extensions[_TIMER] = b"%d,1" % level.game.seconds
    return file


def _add_solution(file: puz.Puzzle, key: str, locked: LockedAnswers | None) -> None:
    blocks = [sign in _BLOCKS for sign in file.fill]
    if key:
        file.solution = "".join(map(_byte_sign, key))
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


def _needs_stand_in(sign: str) -> bool:
    return not sign.isascii() or sign in ":-"


def _byte_sign(sign: str) -> str:
    if sign == BLOCK:
        return _BLOCKS[0]
    if sign == EMPTY:
        return _BLANK
    return STAND_IN if _needs_stand_in(sign) else capital(sign)


FORMAT = Format(CrosswordLevel, recognises, read, suffixes=(".puz",), write=write)
