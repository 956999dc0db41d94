"""Another clue for an answer, for a player who is stuck on the setter's.

None is better than a wrong one, so every clue is from the bank: for the answer, for its stem, or for its words.
"""

from collections.abc import Iterable, Iterator

from hintwise.levels.crossword.spelling import gives_away, is_news, letters_of, subject_stems, with_ending, words_of
from hintwise.levels.crossword.word_lists.word_files import clue_bank, load_words
from hintwise.solvers.crossword.generator.stems import stems

MAX_ANSWER_LENGTH = 30
SHORTEST_TO_CUT = 6  # a shorter answer is often a name that only looks like a phrase, or like a word with an ending
PART_COUNTS = {2: "two", 3: "three"}
COMMON_SCORE = 35  # in the English list, of a word that a phrase may well hold
# The short words that phrases begin or end with, which the bank has no plain clue for.
LITTLE_WORDS = {
    "a": "indefinite article",
    "an": "indefinite article",
    "as": "like",
    "at": "the @ sign",
    "be": "exist",
    "by": "next to",
    "do": "perform",
    "go": "leave",
    "he": "that man",
    "i": "first person",
    "if": "provided that",
    "in": "not out",
    "is": "exists",
    "it": "that thing",
    "me": "the speaker",
    "my": "belonging to the speaker",
    "no": "opposite of yes",
    "of": "belonging to",
    "on": "not off",
    "or": "alternatively",
    "so": "therefore",
    "the": "definite article",
    "to": "opposite of from",
    "up": "not down",
    "us": "you and me",
    "we": "you and I",
}


def another_clue(answer: str, clue: str) -> str | None:
    """A clue for `answer` that says more than `clue` and does not hold the answer's stem. None if none is known."""
    letters = letters_of(answer)
    if not 1 < len(letters) <= MAX_ANSWER_LENGTH or not _is_english(clue):
        return None
    return next(_offers(letters, clue), None)


def _offers(letters: str, setters_clue: str) -> Iterator[str]:
    """Clues for an answer, the surest first."""

    def fair(texts: Iterable[str]) -> list[str]:
        return [text for text in texts if is_news(text, setters_clue) and not gives_away(text, letters)]

    bank = clue_bank()
    if banked := fair(bank.clues.get(letters.upper(), ())):
        # Only a word in common shows that two clues mean the same thing. Most answers have several senses.
        yield from (text for text in banked if subject_stems(text) & subject_stems(setters_clue))
        yield f"Can mean: {'; '.join(banked)}"
    if len(letters) < SHORTEST_TO_CUT or "__" in setters_clue:  # a blank may stand for any scrap of a phrase
        return
    if letters not in load_words("english"):
        yield from fair(_clues_in_parts(letters))
        return
    for ending in ("s", "ed", "ing"):
        bases = [stem for stem in stems(letters) if with_ending(stem, ending) == letters and _is_common(stem)]
        if len(bases) == 1 and (banked := fair(bank.everyday.get(bases[0].upper(), ()))):
            yield f"Without -{ending}, can mean: {'; '.join(banked)}"


def _is_english(clue: str) -> bool:
    """Whether at least half of a clue's longer words are English. The answer to an Italian clue only looks it."""
    words = [word for word in words_of(clue) if len(word) > 3 and word.isalpha()]
    return 2 * sum(word in load_words("english") for word in words) >= len(words)


def _clues_in_parts(letters: str) -> Iterator[str]:
    """A clue for each word of a phrase, if there is only one way to read it. SATSCORE has two, so it gets none."""
    for count, name in PART_COUNTS.items():
        if readings := list(_readings(letters, count)):
            clues = [_clue_for_part(part) for part in readings[0]]
            if len(readings) == 1 and all(clue and "__" not in clue for clue in clues):
                yield f"In {name} parts: {' + '.join(map(_capitalized, clues))}"
            return


def _readings(letters: str, count: int) -> Iterator[list[str]]:
    """Each way to cut some letters into so many common words."""
    if count == 1:
        if _is_common(letters):
            yield [letters]
        return
    for cut in range(1, len(letters)):
        if _is_common(letters[:cut]):
            for others in _readings(letters[cut:], count - 1):
                yield [letters[:cut], *others]


def _is_common(word: str) -> bool:
    if len(word) <= 2:
        return word in LITTLE_WORDS
    english = load_words("english")
    return word in english and english.score(word) >= COMMON_SCORE


def _clue_for_part(word: str) -> str:
    """The plainest clue for a word, or "" if there is none."""
    return LITTLE_WORDS.get(word) or clue_bank().everyday.get(word.upper(), ("",))[0]


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
