"""Another clue for an answer, for a player who is stuck on the setter's.

The clue bank and WordNet each offer clues. The strongest wins, with a bonus for the sense that the setter meant.
"""

from collections.abc import Iterator
from functools import cache

from hintwise.levels.crossword.spelling import gives_away, letters_of, subject_stems, words_of
from hintwise.levels.crossword.word_lists.word_files import clue_bank
from hintwise.levels.crossword.wordnet import Sense, wordnet
from hintwise.levels.crossword.wordnet_clues import RatedClue, SenseClues, fit, is_news

MAX_ANSWER_LENGTH = 30
EASY_STRENGTH, HARD_STRENGTH = 2.0, 1.0  # of a bank's clues, which were written to be solved
FIT_BONUS = 1.0
MIN_STRENGTH = 0.3
PARTS_STRENGTH = 0.5  # of a clue in parts
# The name of each number of parts, and the shortest answer that may have so many.
PARTS = {2: ("two", 3), 3: ("three", 7), 4: ("four", 11)}
SHORT_PART_STRENGTH = 0.9  # rare short words turn up by chance, so a short part needs a good clue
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
    best = _best_clue(letters, clue)
    if best is None or best.strength < PARTS_STRENGTH:
        in_parts = _clue_in_parts(letters, clue)
        if in_parts is not None:
            return in_parts
    return _capitalized(best.text) if best is not None and best.strength >= MIN_STRENGTH else None


def _best_clue(letters: str, setters_clue: str, *, brief: bool = False) -> RatedClue | None:
    """The strongest fair clue for one word or phrase. A brief one tells only one fact."""
    senses = list(wordnet().senses(letters))
    subject = subject_stems(setters_clue)
    fits = [fit(sense.meaning, subject) for sense in senses]
    meant = [sense for sense, how_well in zip(senses, fits, strict=True) if how_well == max(fits) > 0]

    offers = []
    for text, strength in zip(clue_bank().clues.get(letters.upper(), ()), (EASY_STRENGTH, HARD_STRENGTH), strict=False):
        if _is_another(text, setters_clue):
            own_subject = subject_stems(text)
            shared = 1 if own_subject & subject else max((fit(s.meaning, own_subject) for s in meant), default=0)
            is_of_another_sense = meant and not shared and any(fit(s.meaning, own_subject) == 1 for s in senses)
            offers.append(RatedClue(text, strength / 3 if is_of_another_sense else strength + FIT_BONUS * shared))
    for sense, how_well in zip(senses, fits, strict=True):
        clues = SenseClues(sense, letters, setters_clue)
        if made := (next(iter(clues.facts()), None) if brief else clues.best()):
            weight = _commonness(sense) + FIT_BONUS * how_well
            offers.append(RatedClue(made.text, made.strength * (weight / 2 if how_well < max(fits) else weight)))

    secrets = {letters, *(sense.lemma for sense in senses)}
    fair = [offer for offer in offers if not any(gives_away(offer.text, secret) for secret in secrets)]
    return max(fair, key=lambda offer: offer.strength, default=None)


def _is_another(text: str, setters_clue: str) -> bool:
    """Whether a clue is more than the setter's over again."""
    if subject_stems(text):
        return is_news(text, subject_stems(setters_clue))
    return not set(words_of(text)) <= set(words_of(setters_clue))


def _commonness(sense: Sense) -> float:
    """From 1, for a word's commonest meaning, down towards 0."""
    return 2 / (2 + sense.rank)


def _clue_in_parts(letters: str, setters_clue: str) -> str | None:
    """A clue for each of the fewest words that spell the answer, as most phrases are in no dictionary."""

    @cache
    def clue_for(part: str) -> RatedClue | None:
        if part in LITTLE_WORDS:
            return RatedClue(LITTLE_WORDS[part], EASY_STRENGTH)
        best = _best_clue(part, setters_clue, brief=True) if len(part) >= 3 else None
        needed = SHORT_PART_STRENGTH if len(part) < 5 else MIN_STRENGTH
        return best if best is not None and best.strength >= needed else None

    def splits(rest: str, many: int) -> Iterator[list[RatedClue]]:
        """Each way to cut some letters into so many parts that have clues."""
        for cut in range(1, len(rest)) if many > 1 else [len(rest)]:
            if first := clue_for(rest[:cut]):
                for others in splits(rest[cut:], many - 1) if many > 1 else [[]]:
                    yield [first, *others]

    for many, (name, shortest) in PARTS.items():
        if len(letters) >= shortest:
            offers = [_joined(name, clues) for clues in splits(letters, many)]
            if fair := [offer for offer in offers if not gives_away(offer.text, letters)]:
                return max(fair, key=lambda offer: offer.strength).text
    return None


def _joined(how_many: str, clues: list[RatedClue]) -> RatedClue:
    text = " + ".join(_capitalized(clue.text) for clue in clues)
    return RatedClue(f"In {how_many} parts: {text}", sum(clue.strength for clue in clues))


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
