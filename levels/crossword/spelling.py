"""English word endings: adding them, and telling whether a clue shares a stem with its answer."""

import re
import unicodedata

from hintwise.solvers.crossword.generator.stems import SHORTEST_STEM, stems

# Words that say nothing of a clue's subject.
FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a abbr an and are as at be briefly but by e for from g has he her his in into is it its kind kinds like may
        of off on one or out perhaps s say she short some t that the they this to up was way what when who with you
        your""",
    )
)
LONG_START = 5  # words that begin with this many of the same letters are taken to be related


def words_of(text: str) -> list[str]:
    """The words of a text, in small letters and without accents."""
    decomposed = unicodedata.normalize("NFD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(sign for sign in decomposed if not unicodedata.combining(sign)))


def letters_of(text: str) -> str:
    """A word or phrase run together, in small letters: "Run out" gives "runout"."""
    return "".join(words_of(text))


def with_ending(word: str, ending: str) -> str:
    """A word with "s", "ed" or "ing", by the usual rules: "carry" gives "carried"."""
    if re.search("[^aeiou]y$", word) and ending != "ing":
        return word[:-1] + ("ies" if ending == "s" else "ied")
    if ending == "s":
        return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    return word.removesuffix("e") + ending


def subject_stems(text: str) -> set[str]:
    """The stems of the words that say what a text is about."""
    return {stem for word in words_of(text) if word not in FUNCTION_WORDS for stem in stems(word)}


def gives_away(clue: str, answer: str) -> bool:
    """Whether a clue holds its answer, a word of it, or a word of the same stem. It errs towards yes."""
    letters = letters_of(answer)
    words = words_of(clue)
    runs = {"".join(words[first:end]) for first in range(len(words)) for end in range(first + 1, len(words) + 1)}
    if letters in runs:
        return True
    return any(_are_related(word, letters) for word in words if word not in FUNCTION_WORDS)


def is_news(text: str, clue: str) -> bool:
    """Whether most of a text's telling words are new to a clue. "Source of suds" is no news after "Suds maker"."""
    words = [word for word in words_of(text) if word not in FUNCTION_WORDS] or words_of(text)
    known = words_of(clue)
    repeated = [word for word in words if any(_are_related(word, other) for other in known)]
    return 2 * len(repeated) < len(words)


def _are_related(word: str, other: str) -> bool:
    if len(word) >= LONG_START and word[:LONG_START] == other[:LONG_START]:
        return True
    if stems(word) & stems(other):
        return True
    return _is_part(word, other) or _is_part(other, word)


def _is_part(word: str, compound: str) -> bool:
    """Whether a word, or its stem, helps to make a longer one. Short words turn up in the middle by chance."""
    for stem in stems(word):
        if len(stem) > SHORTEST_STEM and stem in compound:
            return True
    ends = [end for stem in stems(compound) for end in (stem[:SHORTEST_STEM], stem[-SHORTEST_STEM:])]
    return len(word) == SHORTEST_STEM and word in ends
