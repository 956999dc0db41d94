"""The command that looks up a crossword pattern."""

import json
import re
import unicodedata
from typing import Annotated

import typer

from hintwise.game.cli.arguments import AsJson, LevelFlags, MinScore, WordLists, apply_flags
from hintwise.game.cli.terminal import print_error, print_json, print_text
from hintwise.levels import LevelError
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.solvers.crossword.grid import EMPTY, is_letter


def words(
    pattern: Annotated[str, typer.Argument(metavar="PATTERN", help="Letters, with ? or . for any letter: C?T??")],
    words: WordLists = None,
    min_score: MinScore = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The code page of the lists.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the words that fit a pattern, best first."""
    flags = LevelFlags(words=words, min_score=min_score, encoding=encoding)
    [level] = apply_flags([CrosswordLevel(grid=("..",))], flags)
    assert isinstance(level, CrosswordLevel)
    listed = level.crossword.words
    found = listed.matching(_dotted(listed._capitals(pattern)))
    if not found:
        print_error(f"no word fits {pattern[:40]}")
    for word in found:
        score = listed.score(word)
        shown = int(score) if score == int(score) else score
        if as_json:
            print_json(json.dumps({"word": word, "score": shown}, ensure_ascii=False))
        else:
            print_text(f"{word}  {shown}")


def _dotted(pattern: str) -> str:
    """A typed pattern as a grid holds it: "ICE C?EAM" gives "ICEC.EAM". Raises LevelError."""
    signs = re.sub("[?_]", EMPTY, re.sub(r"[\s'-]", "", unicodedata.normalize("NFC", pattern)))
    if not signs or not all(sign == EMPTY or is_letter(sign) for sign in signs):
        raise LevelError(f'"{pattern[:40]}" is not a pattern: write letters, and ? for any one letter, as in "C?T??"')
    return signs
