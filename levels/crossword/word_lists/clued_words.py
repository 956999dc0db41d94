"""A teacher's words and clues: a spreadsheet, a table of text, or lines such as "1. guinea pig: Squeaks"."""

import csv
import re
import warnings
from io import BytesIO, StringIO

from hintwise.levels.crossword.word_lists import word_lines
from hintwise.levels.crossword.word_lists.word_lines import Row
from hintwise.levels.errors import Doubt, LevelError
from hintwise.levels.limits import check_count, check_file_size
from hintwise.levels.source import Source

MAX_LINES, MAX_COLUMNS = 1000, 30

_COMMENT = re.compile(r'^(# .*|"?sep=.*)', re.MULTILINE)  # or Excel's first line
_NUMBERING = re.compile(r"^ *(\d+[.)]( +|(?=[^\W\d])|\t(?!.*\t))|[-*•] )", re.MULTILINE)
_SENTENCE = re.compile(r"(an?|the|to) |\S+ \S+ ")
_TYPED_SEPARATOR = re.compile(r" ?[-–—] |[:=;,\t]")

CluedWord = tuple[int, str, str]  # the number of its line, the word and its clue, as they were written


def list_text(source: Source) -> tuple[str, list[Doubt]]:
    """A file's text, or a workbook's open sheet with tabs between its cells; and any doubts. Raises LevelError."""
    check_file_size(source.data, 10, "words and clues")
    if not source.data.startswith(b"PK\x03\x04"):
        return source.text, source.doubts
    import openpyxl  # slow to load, and seldom needed

    text = StringIO()
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other parts that it leaves out
            sheet = openpyxl.load_workbook(BytesIO(source.data), read_only=True, data_only=True).active
            for cells in sheet.iter_rows(max_row=MAX_LINES + 1, max_col=MAX_COLUMNS, values_only=True):
                texts = ["" if cell is None else " ".join(str(cell).split()) for cell in cells]
                csv.writer(text, "excel-tab").writerow(texts)
    except Exception:  # a damaged workbook fails in many ways
        raise LevelError("cannot be read as a workbook: save it as .xlsx or .csv") from None
    return re.sub(r"\t*\r\n", "\n", text.getvalue()).rstrip(), []


def read_clued_words(text: str) -> tuple[str, list[CluedWord], list[str]]:
    """A text's title and words, and notes on how it was read, which name each line left out. Raises LevelError."""
    check_count(text.rstrip().count("\n") + 1, MAX_LINES, "lines")
    rows = _rows(_NUMBERING.sub("", _COMMENT.sub("", text)))
    if len(rows) == 1 and len(rows[0][1]) > 2:  # cat, dog, mouse
        rows = [(rows[0][0], [cell]) for cell in rows[0][1]]
    title, notes = "", []
    if _begins_with_title(rows):
        title = "".join(rows.pop(0)[1])
        notes.append(f'"{title[:40]}" was taken for the title')
    headings = _heading_count([cells for _, cells in rows])
    notes += [f'"{" ".join(cells).strip()[:40]}" was taken for a heading' for _, cells in rows[:headings]]
    names = [name.lower() for name in rows[headings - 1][1]] if headings else []
    rows = rows[headings:]
    if not rows:
        raise LevelError("there are no words")
    columns = word_lines.columns_of(rows)
    answers, is_sure = word_lines.word_column(columns, names)
    if len(columns) > 1:
        advice = "" if is_sure else ': a heading "word" picks another'
        notes.append(f"the answers were taken from column {answers + 1}{advice}")
    clues = _clue_column(columns, names, answers)
    words = [(line, word, clue) for (line, _), word, clue in zip(rows, columns[answers], clues, strict=True)]
    return title, words, notes


def _rows(text: str) -> list[Row]:
    """The rows that are not empty. A typed line is split only once, as its clue may hold the separator too."""
    pattern = word_lines.separator_of(text) or "\t"
    separator = word_lines.TABLE_SEPARATORS.get(pattern)
    if separator is None:
        rows = [(number, re.split(pattern, line, maxsplit=1)) for number, line in enumerate(text.split("\n"), 1)]
    else:
        rows = list(word_lines.rows_of(text, separator))
    split = [cells for _, cells in rows if len(cells) > 1]
    is_table = any(len(cells) > 2 and (cells[0].isdigit() or _is_heading(cells)) for cells in split[:2])
    is_prose = pattern == separator or any(len(cells) == 2 for cells in split)
    has_two_columns = separator in (",", ";") and is_prose and not is_table and len(split) > 1
    are_mostly_bare = 2 * len(split) < sum(any(cells) for _, cells in rows)
    tidy = []
    for number, cells in rows:
        if len(cells) == 1 or (are_mostly_bare and not is_table):  # it may be typed in another way than the rest
            cells = _TYPED_SEPARATOR.split(f"{separator or ':'} ".join(cells), maxsplit=1)
        elif cells and has_two_columns:
            cells = [cells[0], f"{separator} ".join(filter(None, cells[1:]))]
        tidy.append((number, [" ".join(cell.split()) for cell in cells]))
    return [(number, cells) for number, cells in tidy if any(map(str.isalnum, "".join(cells)))]


def _begins_with_title(rows: list[Row]) -> bool:
    """Whether the first row is one cell, and stands above a heading or an empty line, or is a phrase above clues."""
    is_alone = [sum(map(bool, cells)) == 1 for _, cells in rows]
    if len(rows) < 2 or not is_alone[0] or _is_heading(rows[0][1]):
        return False
    (first, cells), (second, below), *others = rows
    is_set_apart = second - first > (others[0][0] - second if others else 1)
    return is_set_apart or _is_heading(below) or (" " in "".join(cells) and not any(is_alone[1:]))


def _heading_count(rows: list[list[str]]) -> int:
    """How many rows come before the words: up to one with known names, or one of capitals above small letters."""
    for place, cells in enumerate(rows[:4]):
        if _is_heading(cells):
            return place + 1
        if sum(map(bool, cells)) > 1 or len(cells) == len(rows[-1]) == 1:
            break
    if len(rows) < 3 or len(rows[0]) < 2:
        return 0
    is_in_capitals = all(cell[:1].isupper() for cell in rows[0])
    return 1 if is_in_capitals and "".join(map("".join, rows[1:])).islower() else 0


def _is_heading(cells: list[str]) -> bool:
    """Whether a row names the columns, as "No., Word, Meaning" does and "question, Something to ask" does not."""
    names = [cell.lower() for cell in cells if cell]
    known = [name for name in names if name in word_lines.HEADINGS]
    if len(names) == 1:
        return cells[0].lower() in ("word", "words")
    return len(known) > 1 or (len(known) == 1 and not any(map(_SENTENCE.match, names)))


def _clue_column(columns: list[list[str]], names: list[str], answers: int) -> list[str]:
    """The column that is named for the clues, or else the one with most text. Numbers at the left count the rows."""
    others = [place for place in range(len(columns)) if place > answers or not word_lines.holds_numbers(columns[place])]
    named = [place for place, name in enumerate(names[: len(columns)]) if name in word_lines.TEXT_HEADINGS]
    choices = [columns[place] for place in named or others if place != answers]
    return max(choices, key=lambda column: len("".join(column)), default=[""] * len(columns[0]))
