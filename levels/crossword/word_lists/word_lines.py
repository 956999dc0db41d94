"""A word list as lines of text: one word on each, or a table such as WORD;SCORE or ANSWER,CLUE."""

import csv
import math
import re
from collections.abc import Iterator
from functools import cache
from io import StringIO
from itertools import islice, zip_longest
from typing import NamedTuple

from hintwise.levels.errors import LevelError
from hintwise.levels.source import Source
from hintwise.solvers.crossword.words import USUAL_SCORE

MAX_SCORE = 1e12

# What may stand between columns, the likeliest first. Prose has a space after its commas, and a table seldom does.
_SEPARATORS = (
    "\t",
    r";(?! )",
    r"\|",
    r",(?! )",
    r" [-–—=] |=|:",
    r";",
    r",",
    r"(?<=\S)  +(?=\S)| (?=\()",
    r" (?=-?[\d.]+ *$)",  # cat 50
    r"(?<=[A-ZÀ-Þ]{2}) (?=.?[a-z ]?[a-z])",  # CAT A pet
)
TABLE_SEPARATORS = {"\t": "\t", r";(?! )": ";", ";": ";", r",(?! )": ",", ",": ",", r"\|": "|"}
_WORD_HEADINGS = ("word", "words", "answer", "answers", "entry", "term", "solution", "palabra", "mot", "wort")
_SCORE_HEADINGS = ("score", "scores")
TEXT_HEADINGS = ("clue", "clues", "hint", "definition", "meaning", "translation", "question", "pista", "hinweis")
HEADINGS = _WORD_HEADINGS + _SCORE_HEADINGS + TEXT_HEADINGS
_SAMPLE = 20  # rows, from which the columns are told
_COMMENT = re.compile(r'^(#.*|"?sep=.*|\d+[.)] +)', re.MULTILINE)  # or Excel's first line, or a line's number
_QUOTED = re.compile(r'"[^"]*"')
_FIRM_SEPARATOR = re.compile(r"[;\t]|,(?! +[^\d ])")  # which no phrase has
_TOTAL = re.compile(r"[ *]*(grand )?(totals?|sum)[ *:]*", re.IGNORECASE)
_WORD_COUNT = re.compile(r" *total[ :]+\d+( words)? *", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r" *-?\d{1,9},\d{1,2} *")

Row = tuple[int, list[str]]  # the number of its line, and its cells


class Listed(NamedTuple):
    """What a list holds."""

    words: list[str]
    scores: list[float] | None = None
    assumed: str = ""  # a guess that was made in reading it


def read_lines(source: Source) -> Listed:
    """The words in a text. Raises LevelError."""
    text = source.text
    if "#" in text or _COMMENT.search(source.head):  # far quicker than the pattern, on a long list with none
        text = _COMMENT.sub("", text)
    pattern = separator_of(text)
    if pattern is None:
        return _bare_words(text, source.name)
    if pattern not in TABLE_SEPARATORS:
        text = re.sub(pattern, "\t", text, flags=re.MULTILINE)
    return _table(text, TABLE_SEPARATORS.get(pattern, "\t"), source.name)


def parse_score(text: str) -> float | None:
    """A word's score, or None for a column's heading or a mistake."""
    if not text.strip():
        return USUAL_SCORE
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    try:
        score = float(text)
    except ValueError:
        return None
    return score if abs(score) <= MAX_SCORE else None


def separator_of(text: str) -> str | None:
    """The pattern of what stands between a text's columns, or None if it has no columns."""
    lines = _QUOTED.sub("_", text.lstrip()[:4000]).split("\n")
    sample = [line for line in lines if line.strip() and not _WORD_COUNT.fullmatch(line)][:_SAMPLE]
    counts = {pattern: sum(bool(re.search(pattern, line)) for line in sample) for pattern in _SEPARATORS}
    # A title or a heading may lack the separator, so the likeliest one that most lines have is taken.
    for pattern, count in counts.items():
        if 2 * count > len(sample) and count + 1 >= max(counts.values()):
            return pattern
    if any(mark in text for mark in ";\t,") and (found := _FIRM_SEPARATOR.search(_QUOTED.sub("_", text))):
        return found[0]  # only some of the words have a score or a clue
    return None


def _bare_words(text: str, name: str) -> Listed:
    words = list(filter(str.strip, text.replace('"', "").split("\n")))
    if len(words) > 1 and words[0].strip().lower() in _WORD_HEADINGS[:2]:
        del words[0]
    if words and _WORD_COUNT.fullmatch(words[-1]):
        del words[-1]
    if len(words) > 1 and all(" " in word.strip() for word in words):
        advice = "put a comma between a word and its clue"
        return Listed(words, assumed=f"each line of {name} was taken for one phrase: {advice}")
    return Listed(words)


def _table(text: str, separator: str, file_name: str) -> Listed:
    """The column of words, and their scores. All other columns are skipped."""
    filled = ((number, cells) for number, cells in rows_of(text, separator) if len(cells) > 1 and any(cells))
    sample = [row for row in islice(filled, _SAMPLE) if not _is_title(row[1])]
    headings = dict(sample[: _heading_count(sample)])  # by the number of their line
    names = [name.strip().lower() for name in headings[max(headings)]] if headings else []
    columns = columns_of(sample[len(headings) :])
    words_at, is_sure = word_column(columns, names)
    score_column = _score_column(columns, names, words_at)

    words: list[str] = []
    scores: list[float] = []
    score_of = cache(parse_score)  # a long list has the same few scores over and over
    for number, cells in rows_of(text, separator):
        word = cells[words_at] if words_at < len(cells) else ""
        if number in headings or not word.strip() or (not words and _is_title(cells)):
            continue
        written = cells[score_column] if score_column is not None and score_column < len(cells) else ""
        if (score := score_of(written)) is None:
            raise LevelError(f'line {number}: the score "{written[:20].strip()}" is not a number')
        words.append(word)
        scores.append(score)
    if len(words) > 1 and _ends_in_total(words, scores):
        del words[-1], scores[-1]
    assumed = f'the words of {file_name} were taken from column {words_at + 1}: a heading "word" picks another'
    return Listed(words, scores, "" if is_sure else assumed)


def columns_of(rows: list[Row]) -> list[list[str]]:
    """The same cells by column, with empty ones where a row is short."""
    return [[cell.strip() for cell in column] for column in zip_longest(*(cells for _, cells in rows), fillvalue="")]


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """The rows of a CSV text. Raises LevelError."""
    if text.count('"') % 2:  # a quote that is never closed would swallow the lines after it
        text = text.replace('"', "")
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        raise LevelError(f"line {reader.line_num}: {error}") from None


def _is_title(cells: list[str]) -> bool:
    """Whether a row is several words, with nothing beside them."""
    first, *others = cells
    return " " in first.strip() and not any(others)


def _heading_count(sample: list[Row]) -> int:
    """How many rows name the columns: by known names, by names above numbers, or by their capitals."""
    if not sample:
        return 0
    first, *others = ([cell.strip() for cell in cells] for _, cells in sample)
    if others and all(cell.lower() in HEADINGS for cell in others[0] if cell):
        return 2  # a spreadsheet may have another heading above the names
    if any(map(_is_number, first)):
        return 0
    if any(cell.lower() in HEADINGS for cell in first):
        return 1
    are_capitals = all(cell[0].isupper() for cell in first if cell)
    for name, *column in zip_longest(first, *others, fillvalue=""):
        if name and (holds_numbers(column) or (are_capitals and "".join(column).islower() and _holds_words(column))):
            return 1
    return 0


def word_column(columns: list[list[str]], names: list[str]) -> tuple[int, bool]:
    """The column of words, and whether no other could be it. It is named so, or else is the least like clues."""
    for place, name in enumerate(names):
        if name in _WORD_HEADINGS:
            return place, True
    texts = [place for place, column in enumerate(columns) if any(column) and not holds_numbers(column)]
    clues = [place for place, name in enumerate(names) if name in TEXT_HEADINGS]
    texts = [place for place in texts if place not in clues] or texts or [0]
    chosen = texts[0]
    has_scores = chosen + 1 < len(columns) and holds_numbers(columns[chosen + 1])
    if len(texts) > 1 and not has_scores:
        chosen = next((place for place in texts if _is_terser(columns[place], columns[chosen])), chosen)
    return chosen, len(texts) == 1


def _score_column(columns: list[list[str]], names: list[str], words_at: int) -> int | None:
    """The column that is named for the scores. Or else numbers after the words, or before them if not row numbers."""
    for place, name in enumerate(names):
        if name in _SCORE_HEADINGS:
            return place
    for place in range(words_at + 1, len(columns)):
        if holds_numbers(columns[place]):
            return place
    before = columns[words_at - 1] if 0 < words_at <= len(columns) else []
    counting = [str(number) for number in range(len(before) + 1)]
    is_numbered = len(before) > 1 and before in (counting[:-1], counting[1:])
    return words_at - 1 if holds_numbers(before) and not is_numbered else None


def _is_number(cell: str) -> bool:
    return bool(cell) and parse_score(cell) is not None


def holds_numbers(column: list[str]) -> bool:
    """Whether half of the cells that are not empty are numbers, or more."""
    cells = list(filter(None, column))
    return bool(cells) and 2 * sum(map(_is_number, cells)) >= len(cells)


def _holds_words(column: list[str]) -> bool:
    """Whether most cells are one word, and unlike the others. Clues are not, nor are "1A" or "across"."""
    return 2 * len({cell for cell in column if cell.isalpha()}) > len(column)


def _is_terser(column: list[str], other: list[str]) -> bool:
    """Whether a column is more like answers than another: mostly single words, and with no longer phrase."""
    most, others_most = (max(2, *(len(cell.split()) for cell in each)) for each in (column, other))
    return _holds_words(column) and (most < others_most or (most == others_most and not _holds_words(other)))


def _ends_in_total(words: list[str], scores: list[float]) -> bool:
    """Whether the last row sums or counts the others. With any other score, TOTAL is a word."""
    if _TOTAL.fullmatch(words[-1]):
        return scores[-1] == len(words) - 1 or math.isclose(scores[-1], sum(scores[:-1]))
    return bool(_WORD_COUNT.fullmatch(words[-1]))
