"""Another clue for an answer, for a player who is stuck on the setter's.

None is better than a wrong one. The clue bank is asked first, then WordNet, and a phrase may be clued word by word.
"""

from collections.abc import Iterable, Iterator

from hintwise.levels.crossword.spelling import gives_away, is_news, letters_of, subject_stems
from hintwise.levels.crossword.word_lists.word_files import clue_bank, load_words
from hintwise.levels.crossword.wordnet import Sense, wordnet
from hintwise.levels.crossword.wordnet_clues import BLANK, SenseClues, fit

MAX_ANSWER_LENGTH = 30
ANY_SENSE = "In this or another sense: "
SHORTEST_PLAIN_WORD = 6  # a shorter answer is often a name or an abbreviation that only looks like a rare word
SHORTEST_PHRASE = 6
PART_COUNTS = {2: "two", 3: "three"}
COMMON_SCORE = 35  # in the English list, of a word that a phrase may well hold
# The short words that phrases begin or end with, which neither the bank nor WordNet can clue.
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
    if not 1 < len(letters) <= MAX_ANSWER_LENGTH:
        return None
    senses = list(wordnet().senses(letters))
    secrets = {letters, *(sense.lemma for sense in senses)}

    def fair(texts: Iterable[str]) -> list[str]:
        news = [text for text in texts if is_news(text, clue)]
        return [_capitalized(text) for text in news if not any(gives_away(text, secret) for secret in secrets)]

    banked = fair(clue_bank().clues.get(letters.upper(), ()))
    if len(senses) == 1 and senses[0].lemma.islower() and len(letters) >= SHORTEST_PLAIN_WORD:
        only = SenseClues(senses[0], letters, clue)
        offers = banked + fair([only.best(), only.kind()])
    else:
        offers = [text for text in banked if subject_stems(text) & subject_stems(clue)]
        if meant := _sense_meant(senses, clue):
            offers += fair([SenseClues(meant, letters, clue).best()])
    if banked:  # most answers have several senses, and a pun points to none of them
        offers.append(ANY_SENSE + "; ".join(banked))
    if not (offers or senses or "__" in clue):  # a blank may stand for any scrap of a phrase
        offers = fair(_clues_in_parts(letters))
    return offers[0] if offers else None


def _sense_meant(senses: list[Sense], clue: str) -> Sense | None:
    """The sense that a clue points to more than to any other, if there is one."""
    fits = [fit(sense.meaning, clue) for sense in senses]
    best = [sense for sense, how_well in zip(senses, fits, strict=True) if how_well == max(fits) > 0]
    return best[0] if len(best) == 1 else None


def _clues_in_parts(letters: str) -> Iterator[str]:
    """A clue for each word of a phrase, if there is only one way to read it. SATSCORE has two, so it gets none."""
    if len(letters) < SHORTEST_PHRASE or letters in load_words("english"):
        return
    for count, name in PART_COUNTS.items():
        if readings := list(_readings(letters, count)):
            clues = [_clue_for_part(part) for part in readings[0]]
            if len(readings) == 1 and all(clue and BLANK not in clue for clue in clues):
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
