"""The question of which code page a file is in, for levels and for word lists."""

from collections.abc import Callable
from functools import partial

from hintwise.game.requests import Action, Choose, Notice, Request
from hintwise.levels.source import CODE_PAGES, Source

_LONGEST_WORD = 24
_SAMPLE_WORDS = 6


def choose_code_page(source: Source, then: Callable[[str], Request | None]) -> Request:
    """A menu that shows some of the file's words in each code page. One that it cannot be in is left out."""
    words = list(dict.fromkeys(source.words_in_doubt))[:_SAMPLE_WORDS]
    sample = b"   ".join(word[:_LONGEST_WORD] for word in words)
    every_byte = bytes(set(source.data))
    actions = [
        Action(f"{region} ({code_page})", partial(then, code_page), detail=sample.decode(code_page))
        for code_page, region in CODE_PAGES.items()
        if len(every_byte.decode(code_page, "ignore")) == len(every_byte)
    ]
    if not actions:
        return Notice(f"{source.name} is in no code page that the window knows: save it as UTF-8.")
    return Choose("Which words look right?", actions)
