"""A spelling checker's dictionary: a count, and then a word on each line, as in "work/AB po:verb".

The letters after the slash name rules in an .aff file beside it, which also names the encoding.
"""

import re
from contextlib import suppress

from hintwise.levels.crossword.word_lists.word_lines import Listed
from hintwise.levels.errors import LevelError
from hintwise.levels.source import Source, is_special_file

_COUNT = re.compile(r"\s*+\d++[ \t]*+(#.*)?\n")
_AFTER_THE_WORD = re.compile(r"(?:(?<!\\)/|\t| \w\w:).*")  # flags, or fields such as po:verb
_NO_WORD = re.compile(r"^[ #*].*", re.MULTILINE)  # a comment, or a word that a personal dictionary forbids
_ENCODING = re.compile(rb"^SET[ \t]+(?:microsoft-)?([\w-]{1,20})", re.MULTILINE)


def recognises(source: Source) -> bool:
    """Whether a list has two of a dictionary's signs: its name, flags, a count. Lists with scores are .dic too."""
    is_named = source.suffix == ".dic" and ";" not in source.head
    signs = [is_named, "/" in source.head, bool(_COUNT.match(source.head))]
    return sum(signs) >= 2


def read(source: Source) -> Listed:
    """The words as they are listed."""
    count = _COUNT.match(source.text)
    body = source.text[count.end() :] if count else source.text
    words = _AFTER_THE_WORD.sub("", _NO_WORD.sub("", body)).split("\n")
    assumed = f"{source.name} is a hunspell dictionary: its words are used as listed, without their endings"
    return Listed(words, assumed=assumed)


def with_own_encoding(source: Source) -> Source:
    """A .dic file, set to be read in the encoding that its .aff file names, unless the user named one."""
    if source.suffix != ".dic" or source.options.encoding:
        return source
    rules = (source.folder / source.name).with_suffix(".aff")
    with suppress(LevelError):  # with no such file or encoding, the usual guess is made and reported
        named = None if is_special_file(rules) else _ENCODING.search(Source.of_file(rules).data)
        if named:
            return source.with_options(encoding=named[1].decode())
    return source
