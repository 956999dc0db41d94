"""The plain text format xd (github.com/century-arcade/xd): headers, the answers as a grid, clues and notes.

The sections come in that order, or in any order under headings such as "## Grid".
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from hintwise.levels.crossword.formats.clues import Clue, check_clue_count
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.crossword.formats.published import Cell, PublishedGrid, check_file_size, check_size
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.rows import check_row_lengths
from hintwise.levels.source import Line, Source
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Entry

MAX_MEGABYTES = 1

_OUTSIDE = "_"
_GROUPS = {"A": "Across", "D": "Down"}
_SIGNATURE = re.compile(r"^[ \t]*+(##[ \t]++grid[ \t]*+$|[AD]\d++\. [^~\n]*+~)", re.IGNORECASE | re.MULTILINE)
_HEADING = re.compile(r"##\s+(?P<name>\w[\w ]*)")
_HEADER = re.compile(r"(?P<key>[^\W\d][\w -]*+):(?P<value>\s.*|)")
_CLUE = re.compile(r"(?P<group>[A-Za-z]?)(?P<label>\d{1,4})\.(?P<rest>\s.*|)")
_ABOUT_A_CLUE = re.compile(r"[A-Za-z]?\d+ \^.*")  # A1 ^Refs: A2 D4
_COMMENT = re.compile(r"^[ \t]*+<!--.*?(-->|\Z)", re.DOTALL | re.MULTILINE)
_MARKUP = re.compile(r"\{(?P<sign>[/*_~^=@#!-])!?(?P<inner>[^{}]*)(?P=sign)\}")  # {/italic/}
_STYLE_RULE = re.compile(r"(?P<sign>[^\s{}>])\s*+\{(?P<style>[^{}]*+)\}")  # O { background: circle }
_SIDES = {"bar-top": "T", "bar-left": "L", "bar-bottom": "B", "bar-right": "R"}

Sections = defaultdict[str, list[Line]]


def recognises(source: Source) -> bool:
    """Whether the text has the grid's heading, or a clue such as "A1. Pet ~ CAT"."""
    return bool(_SIGNATURE.search(source.head))


def read(source: Source) -> list[CrosswordLevel]:
    """The puzzle in an xd file."""
    check_file_size(source.data, MAX_MEGABYTES, "an xd file")
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source.text)
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    sections = _sections_by_heading(lines)
    if "grid" not in sections:
        sections = _sections_in_order(lines)
    matches = (_HEADER.fullmatch(line) for _, line in sections["metadata"])
    headers = {header["key"].strip().lower(): header["value"].strip() for header in matches if header}
    grid = _grid(sections["grid"], headers, _styles(sections["design"]))
    notes = [headers.get("description", ""), headers.get("notes", ""), *(line for _, line in sections["notes"])]
    level = grid.level(
        list(_clues(sections["clues"], grid)),
        title=headers.get("title", ""),
        credit=headers.get("author", ""),
        copyright=headers.get("copyright", ""),
        notes="\n".join(line for line in notes if line not in ("", "N/A")),
    )
    return [level]


def _sections_by_heading(lines: list[Line]) -> Sections:
    sections: Sections = defaultdict(list)
    name = "metadata"
    for number, line in lines:
        if heading := _HEADING.fullmatch(line):
            name = heading["name"].lower()
        else:
            sections[name].append((number, line))
    return sections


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
    """The style of each square that has one. A design is a <style> sheet, and a grid of the signs that it names."""
    sheet, _, picture = "\n".join(line for _, line in design).rpartition("</style>")
    rules = {rule["sign"]: rule["style"][:1000].lower() for rule in _STYLE_RULE.finditer(sheet)}
    rows = enumerate(picture.split())
    return {(row, col): rules[sign] for row, signs in rows for col, sign in enumerate(signs) if sign in rules}


def _grid(lines: list[Line], headers: dict[str, str], styles: dict[Square, str]) -> PublishedGrid:
    if not lines:
        raise LevelError("has no grid above its clues")
    check_row_lengths(lines)
    size = len(lines), len(lines[0][1])
    check_size(*size)
    signs = {(row, col): sign for row, (_, line) in enumerate(lines) for col, sign in enumerate(line)}
    used = set(signs.values())
    # The description has a dot for an unknown answer, but widely used programs write their blocks so.
    has_dots_for_blocks = BLOCK not in used and any(map(str.isalpha, used))
    blocks = (EMPTY if has_dots_for_blocks else BLOCK, _OUTSIDE)
    lower_case_is_special = "special" in headers or any(map(str.isupper, used))
    rebus = dict(re.findall(r"(\S)=([^\s,]+)", headers.get("rebus", "")))
    cells = {}
    for square, sign in signs.items():
        if sign not in blocks:
            style = styles.get(square, "")
            cells[square] = Cell(
                answer=rebus.get(sign, sign),
                is_circled="background" in style or (lower_case_is_special and sign.islower()),
                barred_sides="".join(side for name, side in _SIDES.items() if name in style),
            )
    return PublishedGrid(size, cells, tuple(square for square, sign in signs.items() if sign == _OUTSIDE))


def _clues(lines: list[Line], grid: PublishedGrid) -> Iterator[Clue]:
    check_clue_count(len(lines))
    entries = grid.entry_grid.entries
    answers = {entry: "".join(grid.cells[square].answer for square in entry.squares).upper() for entry in entries}
    by_name = {entry.name: entry for entry in entries}
    by_answer = {(entry.direction.title(), answer): entry for entry, answer in answers.items()}
    for number, line in lines:
        if _ABOUT_A_CLUE.fullmatch(line):
            continue
        clue = _CLUE.fullmatch(line)
        if not clue:
            raise LevelError(f'line {number}: "{line[:40]}" is not a clue such as "A1. Pet ~ CAT"')
        heading = _GROUPS.get(clue["group"].upper(), clue["group"] or "Clues")
        text, answer = _text_and_answer(clue["rest"])
        entry: Entry | None = by_name.get(f"{int(clue['label'])} {heading}")
        if entry is None or answers[entry] != answer:  # the file may number its entries in its own way
            entry = by_answer.get((heading, answer), entry)
        yield Clue(heading, clue["label"], text, (entry,) if entry else ())


def _text_and_answer(line: str) -> tuple[str, str]:
    text, tilde, answer = f"{line} ".rpartition(" ~ ")
    if not tilde:
        text, answer = line, ""
    for _ in range(3):  # bold may stand inside italic
        text = _MARKUP.sub(_unmarked, text)
    return " ".join(text.replace("\\", " ").split()), answer.strip().upper()  # a backslash is a line break


def _unmarked(markup: re.Match[str]) -> str:
    """The words in a piece of markup. A link, a colour and a picture have further parts, between bars."""
    parts = markup["inner"].split("|")
    if markup["sign"] == "!" and len(parts) > 1:
        return parts[1].strip()  # a picture's description follows its address
    return parts[0].strip() if markup["sign"] in "@#" else markup["inner"]


FORMAT = Format(CrosswordLevel, recognises, read, suffixes=(".xd",))
