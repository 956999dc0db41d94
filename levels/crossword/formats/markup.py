"""The HTML that crossword files put in clues and notes, to and from plain text.

Bold and italics are dropped. What changes the meaning is kept: "10³", "H₂O", "[struck out: cat]", "[picture]".
"""

import html
import re
import unicodedata
from collections.abc import Callable

# Only tags that crossword formats allow, so that a clue such as "a<b and b>c" stays whole.
_ATTRIBUTES = r"(?:\s++[\w-]++=[^<>]*+)?\s*+/?>"
_STYLE_TAG = re.compile(rf"</?(?:a|b|big|div|em|font|i|li|ol|p|small|span|strong|u|ul){_ATTRIBUTES}", re.IGNORECASE)
_NAMES = "(?a:del|s|strike|sub|sup)"
_MEANING_TAG = re.compile(rf"</?{_NAMES}{_ATTRIBUTES}", re.IGNORECASE)
_MEANING = re.compile(rf"<(?P<tag>{_NAMES}){_ATTRIBUTES}(?P<inner>[^<]*+)</(?P=tag)\s*>", re.IGNORECASE)
_STRUCK_SPAN = re.compile(r"<span(?=[^<>]*line-through)[^<>]*+>(?P<inner>[^<]*+)</span>", re.IGNORECASE)
_IMAGE = re.compile(rf"<img{_ATTRIBUTES}", re.IGNORECASE)
_DESCRIPTION = re.compile(r"""\salt=(?P<quote>["'])(?P<text>.*?)(?P=quote)""", re.IGNORECASE)
_BREAK = re.compile(r"<br\s*/?>|</p>|</li>|\r\n?", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")
MAX_DEPTH = 3  # of markup inside markup

_SIGNS = "0123456789+-\N{MINUS SIGN}=()"
_RAISED = dict(zip(_SIGNS + "abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", strict=True))
_LOWERED = dict(zip(_SIGNS + "aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_SAME_WHEN_LEVEL = ("st", "nd", "rd", "th", "®", "™", "°", "*")


def superscript(text: str) -> str:
    """Raised text: "³", or "^(Q)" where Unicode has no such small letters."""
    return text if text in _SAME_WHEN_LEVEL else _shifted(text, _RAISED, "^")


def subscript(text: str) -> str:
    """Lowered text: "₂", or "_(Q)" where Unicode has no such small letters."""
    return _shifted(text, _LOWERED, "_")


def struck_out(text: str) -> str:
    """Words with a line through them."""
    return f"[struck out: {text.strip()}]" if text.strip() else text


def picture(description: str = "") -> str:
    """What stands in place of a picture."""
    return f"[picture: {description.strip()}]" if description.strip() else "[picture]"


MEANINGS: dict[str, Callable[[str], str]] = {  # by HTML tag
    "sup": superscript,
    "sub": subscript,
    "s": struck_out,
    "strike": struck_out,
    "del": struck_out,
}


def plain(text: str) -> str:
    """Marked-up text as a reader sees it, with its line breaks."""
    text = _IMAGE.sub(_as_picture, _BREAK.sub("\n", text))
    text = _STYLE_TAG.sub("", _STRUCK_SPAN.sub(r"<s>\g<inner></s>", text))
    for _ in range(MAX_DEPTH):
        text = _MEANING.sub(_with_meaning, text)
    text = _unescaped(_MEANING_TAG.sub("", text))
    return "\n".join(map(one_line, text.split("\n"))).strip()


def plain_line(text: str) -> str:
    """Marked-up text on one line."""
    return one_line(plain(text))


def one_line(text: str) -> str:
    """Plain text with single spaces between its words, and accents composed."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def marked_up(text: str) -> str:
    """Plain text as HTML."""
    return html.escape(text, quote=False).replace("\n", "<br>")


def _shifted(text: str, small_signs: dict[str, str], sign: str) -> str:
    if all(each in small_signs or each.isspace() for each in text):
        return text.translate(str.maketrans(small_signs))
    return f"{sign}({text})"


def _as_picture(tag: re.Match[str]) -> str:
    description = _DESCRIPTION.search(tag[0])
    return picture(description["text"] if description else "")


def _with_meaning(element: re.Match[str]) -> str:
    meaning = MEANINGS[element["tag"].lower()]
    return html.escape(meaning(_unescaped(element["inner"])), quote=False)


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
