"""Words as a grid holds them, in any alphabet: capitals, the Turkish i, and accents."""

import re
import unicodedata
from string import ascii_uppercase

from hintwise.solvers.crossword.grid import is_letter

_WITHOUT_A_TO_Z = dict.fromkeys(map(ord, ascii_uppercase))
_ACCENT = re.compile("[\u0300-\u036f]")
_OWN_LETTERS = "ÑЙЇЎ"  # which papers print even where they print no accents
_DOTLESS_I = "\N{LATIN SMALL LETTER DOTLESS I}"


def clean_words(words: list[str]) -> list[str]:
    """Words in capitals and without punctuation. They are treated as one text, which is many times quicker."""
    text = "\n".join(words)
    if text.count("\n") >= len(words):  # some word has a line break of its own
        text = "\n".join([word.replace("\n", "") for word in words])
    if is_turkish(text):
        text = text.replace("i", "İ")
    capitals = unicodedata.normalize("NFC", text.upper())
    signs = set(capitals.translate(_WITHOUT_A_TO_Z) if capitals.isascii() else capitals)
    if dropped := {ord(sign): None for sign in signs if sign != "\n" and not is_letter(sign)}:
        capitals = capitals.translate(dropped)
    return capitals.split("\n") if words else []


def is_turkish(text: str) -> bool:
    """Whether the capital of i is İ in a text. One Turkish name among English words does not make it so."""
    if text.isascii() or any(letter in text for letter in "ăĂţŢ"):  # Romanian is often typed with ş too
        return False
    return 3 * sum(map(text.count, "İşŞğĞ" + _DOTLESS_I)) > sum(map(text.count, "iI"))


def without_accents(capitals: str) -> str:
    """Plain letters, as Spanish and French papers print them: "ÁRBOL" gives "ARBOL", and "NIÑO" stays."""
    parts = (sign if sign in _OWN_LETTERS else unicodedata.normalize("NFD", sign) for sign in capitals)
    return unicodedata.normalize("NFC", _ACCENT.sub("", "".join(parts))).replace("Œ", "OE")
