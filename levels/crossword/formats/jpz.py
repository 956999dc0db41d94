"""Crossword Compiler's XML, called JPZ, and often zipped.

A <grid> has a <cell> for each square, with x and y from 1. A <word> lists its squares, and a <clue> names its word.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from hintwise.levels.crossword.formats.clues import MAX_CLUES, Clue, entries_along, not_a_crossword
from hintwise.levels.crossword.formats.markup import MEANINGS, picture, plain, plain_line, struck_out
from hintwise.levels.crossword.formats.published import Cell, PublishedGrid, check_size, is_shaded
from hintwise.levels.crossword.formats.xml_tree import ZIP_SIGNATURE, parse_xml, unpacked
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.limits import check_count
from hintwise.levels.source import Source
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import EntryGrid

MAX_WORD_SQUARES = 100_000  # in all words together: five times what the largest grid has

_ROOT = re.compile(r"<(\w+:)?(crossword-compiler|rectangular-puzzle)", re.IGNORECASE)
_RANGE = re.compile(r"(?P<first>\d{1,3})(?:-(?P<last>\d{1,3}))?")
_SIDES = {"top-bar": "T", "left-bar": "L", "bottom-bar": "B", "right-bar": "R"}


def recognises(source: Source) -> bool:
    """Whether the content is Crossword Compiler's XML or a zip, which no other format uses."""
    return source.data.startswith(ZIP_SIGNATURE) or bool(_ROOT.search(source.head))


def read(source: Source) -> list[CrosswordLevel]:
    """The puzzle in a JPZ file, with the letters that were saved in it as its moves."""
    xml = unpacked(source)
    root = parse_xml(xml)
    crossword = root.find(".//grid/..")
    if crossword is None:
        raise LevelError("is not a JPZ crossword: it has no <grid>")
    if crossword.tag != "crossword":
        raise not_a_crossword(crossword.tag)  # acrostic, coded, sudoku, word-search
    grid = _grid(next(crossword.iter("grid")))
    level = grid.level(
        list(_clues(crossword, grid.entry_grid)),
        title=_first_text(root, "metadata/title", "applet-settings/title"),
        credit=_first_text(root, "metadata/creator"),
        copyright=_first_text(root, "metadata/copyright", "applet-settings/copyright"),
        notes=[_first_text(root, "instructions"), _first_text(root, "metadata/description")],
        plain=plain,
    )
    return [level if xml is source else level.assuming(*xml.doubts)]


def _first_text(root: Element, *paths: str) -> str:
    """The text at the first of these paths that has any."""
    texts = (_text(root.find(f".//{path}")) for path in paths)
    return next(filter(str.strip, texts), "")


def _text(element: Element | None) -> str:
    """All the text in an element, with the meaning of its tags."""
    if element is None:
        return ""
    if element.tag == "img":
        return picture(element.get("alt", ""))
    parts = ["\n" if element.tag == "br" else "", element.text or ""]
    for child in element:
        parts += [_text(child), child.tail or ""]
    meaning = struck_out if "line-through" in element.get("style", "") else MEANINGS.get(element.tag, str)
    return meaning("".join(parts))


def _range(element: Element, name: str) -> range:
    """The numbers in an attribute such as x="3" or x="3-7", which may also count down."""
    found = _RANGE.fullmatch(element.get(name, ""))
    if not found:
        raise LevelError(f'<{element.tag}>: {name}="{plain_line(element.get(name, ""))[:20]}" is no number up to 999')
    first = int(found["first"])
    last = int(found["last"]) if found["last"] else first
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _squares(element: Element) -> Iterator[Square]:
    for y in _range(element, "y"):
        for x in _range(element, "x"):
            yield y - 1, x - 1


def _grid(grid: Element) -> PublishedGrid:
    height, width = _range(grid, "height")[0], _range(grid, "width")[0]
    check_size(height, width)
    elements: dict[Square, Element] = {}
    for element in grid.findall("cell"):
        for row, col in _squares(element):
            if not (0 <= row < height and 0 <= col < width):
                raise LevelError(f"the cell at x={col + 1}, y={row + 1} is off the grid")
            if (row, col) in elements:
                raise LevelError(f"the cell at x={col + 1}, y={row + 1} stands twice")
            elements[row, col] = element
    squares = sorted(elements)
    cells = {square: _cell(elements[square]) for square in squares if _is_white(elements[square])}
    outside = tuple(square for square in squares if _type(elements[square]) == "void")
    return PublishedGrid((height, width), cells, outside)


def _type(cell: Element) -> str:
    return cell.get("type", "letter").lower()


def _is_white(cell: Element) -> bool:
    """A cell of the type "clue" holds either a given letter or, in an arrowword, the text of clues."""
    if _type(cell) == "clue":
        return bool(cell.get("solution"))
    return _type(cell) not in ("block", "void")


def _cell(cell: Element) -> Cell:
    answer = cell.get("solution", "")
    saved = cell.get("solve-state", "")
    is_given = _type(cell) == "clue" or _is_set(cell, "hint")
    return Cell(
        answer=answer,
        given=(answer or saved) if is_given else "",
        played=saved,
        label=cell.get("number", ""),
        is_circled=bool(cell.get("background-shape")) or is_shaded(cell.get("background-color", "")),
        barred_sides="".join(side for name, side in _SIDES.items() if _is_set(cell, name)),
    )


def _is_set(element: Element, name: str) -> bool:
    return element.get(name, "").lower() in ("true", "1")


def _clues(crossword: Element, grid: EntryGrid) -> Iterator[Clue]:
    check_count(len(crossword.findall(".//clue")), MAX_CLUES, "clues")
    words = {name: entries_along(squares, grid) for name, squares in _words(crossword).items()}
    for parent in crossword.findall(".//clue/.."):
        heading = plain_line(_text(parent.find("title")))
        for clue in parent.findall("clue"):
            if clue.get("is-link"):  # a mere "See 5", which is written anew for the rest of a linked answer
                continue
            text = plain_line(_text(clue))
            if text and clue.get("format"):
                text += f" ({clue.get('format')})"
            yield Clue(heading, clue.get("number", ""), text, words.get(clue.get("word", ""), ()))


def _words(crossword: Element) -> dict[str, list[Square]]:
    """Each word's squares, by its id. They are in its own attributes, in <cells> inside it, or in both."""
    words: dict[str, list[Square]] = {}
    total = 0
    for word in crossword.findall("word"):
        parts = [part for part in (word, *word.findall("cells")) if "x" in part.attrib]
        total += sum(len(_range(part, "x")) * len(_range(part, "y")) for part in parts)
        check_count(total, MAX_WORD_SQUARES, "squares in its words")
        words[word.get("id", "")] = [square for part in parts for square in _squares(part)]
    return words


FORMAT = Format(CrosswordLevel, recognises, read, suffixes=(".jpz",))
