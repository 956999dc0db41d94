"""The plain text format xd (github.com/century-arcade/xd): headers, the answers as a grid, clues and notes.

The sections come in that order, or in any order under headings such as "## Grid".
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from msgspec import Struct

from hintwise.levels.crossword.formats.clues import MAX_CLUES, Clue, entries_from
from hintwise.levels.crossword.formats.markup import MAX_DEPTH, one_line, picture, struck_out, subscript, superscript
from hintwise.levels.crossword.formats.published import Cell, PublishedGrid, Sections, sections_under, signs_in
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format, signature
from hintwise.levels.limits import check_count, check_file_size
from hintwise.levels.source import Line, Source
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Entry

MAX_MEGABYTES = 1
MAX_ANSWERS = 32  # of one rebus sign, which any number of squares may share

_OUTSIDE = "_"
_EITHER = "*"  # a square whose letters are those of its clues' several answers
_ONE_LIST = "Clues"  # the heading of clues with no direction, which each serve both entries of a number
_GROUPS = {"A": "Across", "D": "Down"}
# The grid's heading, or a clue such as "A1. Pet ~ CAT".
_SIGNATURE = re.compile(r"^[ \t]*+(##[ \t]++grid[ \t]*+$|[AD]\d++\. [^~\n]*+~)", re.IGNORECASE | re.MULTILINE)
_HEADING = re.compile(r"##\s+(?P<name>\w[\w ]*)")
_HEADER = re.compile(r"(?P<key>[^\W\d][\w -]*+):(?P<value>\s.*|)")
_CLUE = re.compile(r"(?P<group>[A-Za-z]?)(?P<label>\d{1,4})\.(?P<rest>\s.*|)")
_ABOUT_A_CLUE = re.compile(r"[A-Za-z]?\d+ \^.*")  # A1 ^Refs: A2 D4
_COMMENT = re.compile(r"^[ \t]*+<!--.*?(-->|\Z)", re.DOTALL | re.MULTILINE)
_FURTHER_ANSWER = re.compile(r"\w+ \^alt\d*:(?P<answer>.*)", re.IGNORECASE)  # A1 ^alt: CAB
_MARKUP = re.compile(r"\{(?P<sign>[/*_~^=@#!%-])(?P<inner>[^{}]*)(?P=sign)\}")  # {/italic/}
_LITERAL = re.compile(r"\{\\(.{0,200}?)\\\}")  # {\not markup\}
_MEANINGS: dict[str, Callable[[str], str]] = {"^": superscript, "~": subscript, "-": struck_out}
_STYLE_RULE = re.compile(r"(?P<signs>[^\s{}>](?:\s?,\s?\S){0,99})\s*+\{(?P<style>[^{}]*+)\}")  # O { bar-top: true }
_SIDES = {"bar-top": "T", "bar-left": "L", "bar-bottom": "B", "bar-right": "R"}


class _ClueLine(Struct, frozen=True):
    """A line such as "A1. Pet ~ CAT", with any further answers that it or the lines below it give."""

    heading: str
    label: str
    text: str
    answers: list[str]


def read(source: Source) -> list[CrosswordLevel]:
    """The puzzle in an xd file."""
    check_file_size(source.data, MAX_MEGABYTES, "an xd file")
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source.text)
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    sections = sections_under(_HEADING, lines, first="metadata")
    if "grid" not in sections:
        sections = _sections_in_order(lines)
    matches = (_HEADER.fullmatch(line) for _, line in sections["metadata"])
    headers = {header["key"].strip().lower(): header["value"].strip() for header in matches if header}
    grid = _with_given(_grid(sections["grid"], headers, _styles(sections["design"])), sections["start"])
    clue_lines = _clue_lines(sections["clues"], headers.get("splitcharacter", ""))
    clues = list(_clues(clue_lines, grid))
    grid = _with_either_letters(grid, clue_lines, clues)
    notes = [headers.get("description", ""), headers.get("notes", ""), *(line for _, line in sections["notes"])]
    level = grid.level(
        clues,
        title=headers.get("title", ""),
        credit=headers.get("author", ""),
        copyright=headers.get("copyright", ""),
        notes=[line for line in notes if line != "N/A"],
        plain=_plain,
    )
    return [level]


def _sections_in_order(lines: list[Line]) -> Sections:
    """Sections are told by the look of their lines, as the empty lines between them seldom survive an email."""
    clue_places = [place for place, (_, line) in enumerate(lines) if _CLUE.fullmatch(line) and "~" in line]
    if not clue_places:
        raise LevelError('has no xd clue, such as "A1. Pet ~ CAT"')
    first_clue, last_clue = clue_places[0], clue_places[-1]
    first_row = first_clue
    while first_row > 0 and _is_row(lines[first_row - 1][1]):
        first_row -= 1
    return defaultdict(
        list,
        metadata=lines[:first_row],
        grid=lines[first_row:first_clue],
        clues=lines[first_clue : last_clue + 1],
        notes=[(number, line) for number, line in lines[last_clue + 1 :] if not _ABOUT_A_CLUE.fullmatch(line)],
    )


def _is_row(line: str) -> bool:
    return len(line.split()) == 1 and not _HEADER.fullmatch(line)


def _styles(design: list[Line]) -> dict[Square, str]:
    """The style of each square that has one. A design is a style sheet, and a grid of the signs that it names."""
    sheet, brace, drawing = "\n".join(line for _, line in design).rpartition("}")
    rules: defaultdict[str, str] = defaultdict(str)
    for rule in _STYLE_RULE.finditer(sheet + brace):
        for sign in rule["signs"].split(","):
            rules[sign.strip()] = (rules[sign.strip()] + rule["style"].lower())[:1000]
    rows = enumerate(drawing.replace("</style>", "").split())
    return {(row, col): rules[sign] for row, signs in rows for col, sign in enumerate(signs) if sign in rules}


def _grid(lines: list[Line], headers: dict[str, str], styles: dict[Square, str]) -> PublishedGrid:
    if not lines:
        raise LevelError("has no grid above its clues")
    size, signs = signs_in(lines)
    used = set(signs.values())
    # The description has a dot for an unknown answer, but widely used programs write their blocks so.
    has_dots_for_blocks = BLOCK not in used and any(map(str.isalpha, used))
    blocks = (EMPTY if has_dots_for_blocks else BLOCK, _OUTSIDE)
    lower_case_is_special = "special" in headers or any(map(str.isupper, used))
    rebus: defaultdict[str, list[str]] = defaultdict(list)  # "1=O 1=A" gives a square two answers
    for sign, text in re.findall(r"(\S)=([^\s,]+)", headers.get("rebus", "")):
        rebus[sign].append(text)
        if len(rebus[sign]) > MAX_ANSWERS:
            raise LevelError(f"rebus: {sign} has more than the limit of {MAX_ANSWERS} answers")
    cells = {}
    for square, sign in signs.items():
        if sign not in blocks:
            style = styles.get(square, "")
            answer, *alternatives = dict.fromkeys(rebus.get(sign, [sign]))
            cells[square] = Cell(
                answer=answer,
                alternatives=tuple(alternatives),
                is_circled="background" in style or (lower_case_is_special and sign.islower()),
                barred_sides="".join(side for name, side in _SIDES.items() if name in style),
            )
    return PublishedGrid(size, cells, tuple(square for square, sign in signs.items() if sign == _OUTSIDE))


def _with_given(grid: PublishedGrid, start: list[Line]) -> PublishedGrid:
    """The grid with the letters that its section "Start" shows from the beginning."""
    if not start:
        return grid
    size, signs = signs_in(start)
    if size != grid.size:
        raise LevelError("line {}: the start is {}×{}, and the grid {}×{}".format(start[0][0], *size, *grid.size))
    cells = dict(grid.cells)
    for square, cell in grid.cells.items():
        if signs[square] not in (EMPTY, BLOCK, _OUTSIDE):
            cells[square] = replace(cell, given=cell.answer if len(cell.answer) > 1 else signs[square])
    return replace(grid, cells=cells)


def _with_either_letters(grid: PublishedGrid, lines: list[_ClueLine], clues: list[Clue]) -> PublishedGrid:
    """The grid with each square that is a star given the letters that its clues' answers have there."""
    letters: defaultdict[Square, dict[str, None]] = defaultdict(dict)  # in order, and each once
    for line, clue in zip(lines, clues, strict=True):
        # A rebus square stands once for each of its letters.
        squares = [square for entry in clue.entries for square in entry.squares for _ in grid.cells[square].answer]
        for answer in line.answers:
            if len(answer) == len(squares):
                for square, letter in zip(squares, answer, strict=True):
                    letters[square][letter] = None
    cells = dict(grid.cells)
    for square, (answer, *others) in letters.items():
        if cells[square].answer == _EITHER:
            cells[square] = replace(cells[square], answer=answer, alternatives=tuple(others))
    return replace(grid, cells=cells)


def _clue_lines(lines: list[Line], between_words: str) -> list[_ClueLine]:
    check_count(len(lines), MAX_CLUES, "clues")
    clues: list[_ClueLine] = []
    for number, line in lines:
        if clues and (further := _FURTHER_ANSWER.fullmatch(line)):
            clues[-1].answers.append(further["answer"].replace(between_words, "").strip().upper())
        elif clue := _CLUE.fullmatch(line):
            heading = _GROUPS.get(clue["group"].upper(), clue["group"] or _ONE_LIST)
            text, answers = _text_and_answers(clue["rest"])
            answers = [answer.replace(between_words, "") for answer in answers]
            clues.append(_ClueLine(heading, clue["label"], _plain(text, line_break="\\"), answers))
        elif not _ABOUT_A_CLUE.fullmatch(line):
            raise LevelError(f'line {number}: "{line[:40]}" is not a clue such as "A1. Pet ~ CAT"')
    return clues


def _text_and_answers(line: str) -> tuple[str, list[str]]:
    """A clue may hold a tilde itself, so only words in capitals before the last answer count as further ones."""
    parts = f"{line} ".split(" ~ ")
    first = max(1, len(parts) - 1)
    while first > 1 and re.fullmatch(r"\S{2,}", parts[first - 1]) and parts[first - 1].isupper():
        first -= 1
    return " ~ ".join(parts[:first]), [answer.strip().upper() for answer in parts[first:]]


def _clues(lines: list[_ClueLine], grid: PublishedGrid) -> Iterator[Clue]:
    entries = grid.entry_grid.entries
    answers = {entry: "".join(grid.cells[square].answer for square in entry.squares).upper() for entry in entries}
    by_name = {entry.name: entry for entry in entries}
    by_answer = {(entry.direction.title(), answer): entry for entry, answer in answers.items()}
    for line in lines:
        label, answer = str(int(line.label)), next(iter(line.answers), "")
        entry: Entry | None = by_name.get(f"{label} {line.heading}")
        if entry is None or (answers[entry] != answer and _EITHER not in answers[entry]):
            entry = by_answer.get((line.heading, answer), entry)  # the file may number its entries in its own way
        placed: tuple[Entry, ...] = (entry,) if entry else ()
        if line.heading == _ONE_LIST:
            placed = entries_from(grid.labelled.get(label), grid.entry_grid)
        yield Clue(line.heading, line.label, line.text, placed)


def _plain(text: str, line_break: str = "\n") -> str:
    """Text without its markup, on one line."""
    pieces = _LITERAL.split(text)  # every second piece is literal, and an empty literal is a line break
    for place in range(0, len(pieces), 2):
        for _ in range(MAX_DEPTH):
            pieces[place] = _MARKUP.sub(_unmarked, pieces[place])
        pieces[place] = pieces[place].replace(line_break, " ")
    pieces[1::2] = [literal or " " for literal in pieces[1::2]]
    return one_line("".join(pieces))


def _unmarked(markup: re.Match[str]) -> str:
    """The words in a piece of markup. A link, a colour, a clip and a picture have further parts, between bars."""
    sign, inner = markup["sign"], markup["inner"]
    first, _, rest = (part.strip() for part in inner.partition("|"))
    if sign == "!":
        # It is {!description | src: address!} in the specification, and {![address|description]!} at Puzzmo.
        is_described_first = re.search(r"\b(src|ref):", rest)
        return picture(first if is_described_first else rest.partition("|")[0].removesuffix("]"))
    if sign == "%":
        return f"[recording: {first}]" if first else "[recording]"
    return first if sign in "@#" else _MEANINGS.get(sign, str)(inner)


FORMAT = Format(CrosswordLevel, signature(_SIGNATURE), read, suffixes=(".xd",))
