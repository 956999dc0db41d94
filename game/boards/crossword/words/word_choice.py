"""Choosing the word list of a free fill: in mid-game, or by opening the list."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hintwise.game.requests import HANDLED, Action, Browse, Choose, OpenLevel, Replace, Request, ask_about
from hintwise.levels import LevelError
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.crossword.word_lists.word_files import is_built_in, word_source
from hintwise.levels.reading import is_outside_format
from hintwise.levels.source import ReadOptions, Source
from hintwise.solvers.crossword.grid import Write

BROWSE = Browse("Choose a word list", (".txt", ".json", ".dic", ".dict", ".csv"))

_LEVEL_KEY = re.compile(r'"puzzle"\s*:\s*"\s*[a-z]', re.IGNORECASE)  # in a list, PUZZLE has a number
_LISTED_WORD = re.compile(r"[^\W\d_]{2,}(?:[;,\t].*|/\w+)?")  # alone, with other columns, or with hunspell's flags
_FIRST_GRID = (".....", ".#.#.", ".....", ".#.#.", ".....")  # few crossings, so that a short list may fill it


def menu(level: CrosswordLevel, moves: tuple[Write, ...]) -> Request:
    """A menu to choose a list, and whether its words may repeat."""
    change = partial(with_keys, level, moves)
    is_english = level.word_lists == ("english",) and level.words == "english"
    actions = [
        Action("English", partial(with_list, level, moves, "english"), on=is_english),
        Action("From a file…", lambda: BROWSE, detail="One word a line, WORD;SCORE, JSON or a hunspell .dic"),
        Action("Allow repeated words", partial(change, repeats=not level.repeats), on=level.repeats),
    ]
    return Choose("Word list", actions)


def with_keys(level: CrosswordLevel, moves: tuple[Write, ...], **keys: object) -> Request:
    """The same game under other rules, to which the level's par and stars no longer belong."""
    changed = level.changed(**keys)
    if changed == level and changed.words == "english":
        return HANDLED
    return Replace(changed.changed(id="", par=None, moves=moves).checked())


def with_list(level: CrosswordLevel, moves: tuple[Write, ...], name: str, encoding: str | None = None) -> Request:
    """The same game with another word list: in place of one that is lost, or else of all that it had."""
    if lost := level.lost_word_file:
        found = level.with_lists_renamed(lambda old: name if old == lost else old)
        kept = tuple(each for each in found.more_words if is_built_in(each) or os.path.isfile(each))  # noqa: PTH113
        return with_keys(level, moves, words=found.words, more_words=kept, encoding=encoding)
    return with_keys(level, moves, words=name, more_words=(), encoding=encoding)


def with_file(level: CrosswordLevel, moves: tuple[Write, ...], path: Path) -> Request:
    """The same game with the words of a file."""
    return with_code_page(path, partial(with_list, level, moves, str(path.absolute())))


def with_code_page(path: Path, change: Callable[[str | None], Request]) -> Request:
    """Go on with a word list's code page: None if it is Unicode, or else the one that the player picks."""
    doubts = word_source(path).doubts
    return ask_about(doubts[0], change) if doubts and doubts[0].choices else change(None)


def _is_word_list(source: Source) -> bool:
    """Whether no reader of levels claims a text, and most of its first lines are one word each."""
    try:
        lines = [line.strip() for line in source.head.splitlines() if line.strip()]
        words = sum(1 for line in lines if _LISTED_WORD.fullmatch(line))
        return words > max(1, len(lines) / 2) and not is_outside_format(source)
    except LevelError:  # it is not text
        return False


def offer_free_fill(source: Source, error: LevelError) -> Request | None:
    """For a file that holds no level but a list of words: a menu that starts a free fill with them."""
    if not source.name or not _is_word_list(source):
        return None
    path = source.folder / source.name
    level = CrosswordLevel(title=path.stem, grid=_FIRST_GRID, words=str(path), encoding=source.options.encoding)
    detail = "It starts as a 5×5 grid. Edit changes its size and its blocks."
    fill = Action("Fill a crossword with these words", lambda: OpenLevel(level.checked()), detail=detail)
    return Choose("This is a list of words", [fill])


def may_hold_words(path: Path) -> bool:
    """Whether a file is text and not a level, not even a faulty one."""
    try:
        source = Source.of_file(path, ReadOptions(encoding="latin-1"))  # in which any byte is a letter
        return not _LEVEL_KEY.search(source.text) and not is_outside_format(source)
    except LevelError:
        return False
