"""The HTML that crossword files put in clues and notes, to and from plain text."""

import html
import re
import unicodedata

# Only tags that crossword formats allow, so that a clue such as "a<b and b>c" stays whole.
_TAG = re.compile(
    r"</?(?:a|b|big|div|em|font|i|img|p|s|small|span|strike|strong|sub|sup|u)(?:\s+[\w-]+=[^<>]{0,500})?\s*/?>",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br\s*/?>|</p>|\r\n?", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")


def plain(text: str) -> str:
    """Marked-up text as a reader sees it, with its line breaks."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub("", _BREAK.sub("\n", text)))
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return unicodedata.normalize("NFC", "\n".join(lines).strip())


def plain_line(text: str) -> str:
    """Marked-up text on one line."""
    return one_line(plain(text))


def one_line(text: str) -> str:
    """Plain text with single spaces between its words, and accents composed."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def marked_up(text: str) -> str:
    """Plain text as HTML."""
    return html.escape(text, quote=False).replace("\n", "<br>")
