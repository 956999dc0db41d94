"""WordNet's facts about English words, as `scripts/make_wordnet.py` keeps them.

meaning   a set of synonyms (WordNet's "synset"), and its links to other meanings by their numbers
lemma     a word or phrase as a dictionary lists it: "run out"
sense     one way to read an answer: RANOUT is the past of "run out", in one of its meanings
"""

import gzip
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from hintwise.levels.crossword.spelling import Form, letters_of, regular_form
from hintwise.solvers.crossword.generator.stems import stems

PartOfSpeech = Literal["noun", "verb", "adjective", "adverb"]

PATH = Path(__file__).parents[1] / "words" / "wordnet.json.gz"
FORMS: dict[PartOfSpeech, tuple[Form, ...]] = {
    "noun": ("base", "plural"),
    "verb": ("base", "present", "past", "participle", "gerund"),
    "adjective": ("base", "comparative", "superlative"),
    "adverb": ("base",),
}


class Meaning(msgspec.Struct, frozen=True, array_like=True):
    """A set of synonyms, and what WordNet links it to."""

    part_of_speech: PartOfSpeech
    plain: list[str]  # the common lemmas that bring this meaning to mind, best first
    others: list[str]  # the rest of its lemmas
    is_vague: bool  # too wide to say much of its kinds: "act", "object"
    is_name: bool  # of one person, place or thing
    kind_of: list[int]
    kinds: list[int]  # the best known first
    part_of: list[int]
    similar: list[int]
    opposites: list[int]
    related: list[int]  # by any other link

    @property
    def lemmas(self) -> list[str]:
        return self.plain + self.others


class Sense(NamedTuple):
    """One way to read an answer."""

    lemma: str
    form: Form
    meaning: Meaning
    rank: int  # 0 for the lemma's commonest meaning


class WordNet(msgspec.Struct, frozen=True):
    """The data file. Its many small parts are decoded only when they are asked for."""

    credit: str
    meanings: list[msgspec.Raw]
    index: dict[str, str]  # a lemma's letters, and the numbers of its meanings, commonest first: "12 7"
    irregular: dict[Form, dict[str, str]]  # the words that break a form's rule; "" if a word has no such form
    bases: dict[str, str]  # for each irregular spelling, the words that it comes from: "lay": "lie"

    def meaning(self, number: int) -> Meaning:
        """The meaning that has a number."""
        return msgspec.json.decode(self.meanings[number], type=Meaning)

    def commonest_meaning(self, lemma: str) -> Meaning:
        """What a lemma most often means."""
        return self.meaning(int(self.index[letters_of(lemma)].split()[0]))

    def senses(self, letters: str) -> Iterator[Sense]:
        """Every way to read some letters as a lemma in one of its forms."""
        for key in sorted(self._lemma_keys(letters)):
            for rank, number in enumerate(self.index.get(key, "").split()):
                meaning = self.meaning(int(number))
                lemma = next(lemma for lemma in meaning.lemmas if letters_of(lemma) == key)
                for form in FORMS[meaning.part_of_speech][: 1 if meaning.is_name else None]:  # a name has one form
                    if letters_of(self.inflected(lemma, form)) == letters:
                        yield Sense(lemma, form, meaning, rank)
                        break

    def inflected(self, lemma: str, form: Form) -> str:
        """A lemma in a form, or "" if it has none: "run out" gives "ran out"."""
        if form == "base":
            return lemma
        before, head, after = split_at_head(lemma, form)
        changed = self.irregular[form].get(head, regular_form(head, form))
        return before + changed + after if changed else ""

    def _lemma_keys(self, letters: str) -> set[str]:
        """What the letters may be without their ending, which can be inside a phrase."""
        keys = {letters}
        for cut in range(1, len(letters) + 1):
            start, end = letters[:cut], letters[cut:]
            keys |= {base + end for base in stems(start) | self._irregular_bases(start)}
            keys |= {start + base for base in self._irregular_bases(end)}
        return keys

    def _irregular_bases(self, word: str) -> set[str]:
        return set(self.bases.get(word, "").split())


def split_at_head(lemma: str, form: Form) -> tuple[str, str, str]:
    """What is before the word that takes the ending, that word, and what is after it: "", "bird", " of prey"."""
    if form in FORMS["verb"]:
        head, space, rest = lemma.partition(" ")
        before, hyphen, head = head.rpartition("-")
        return before + hyphen, head, space + rest
    match = re.fullmatch(r"(.*?)([^ -]*)((?:[ -](?:of|in|at|on|for|de)[ -].*)?)", lemma)
    assert match is not None  # every part may be empty
    return match[1], match[2], match[3]


@cache
def wordnet() -> WordNet:
    """The built-in WordNet."""
    return msgspec.json.decode(gzip.decompress(PATH.read_bytes()), type=WordNet)
