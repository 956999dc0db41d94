"""Clues that are put together from WordNet's links: synonym, opposite, place, kind of."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain

from hintwise.levels.crossword.spelling import gives_away, is_news, letters_of, subject_stems, words_of
from hintwise.levels.crossword.wordnet import Meaning, Sense, wordnet

BLANK = "___"
LOOK_ALIKE = 0.66  # the share of letters from which a synonym is only another spelling: "amoeba" for AMEBA


class SenseClues:
    """What can be said of one sense of an answer, without the answer's words or the setter's."""

    def __init__(self, sense: Sense, answer: str, setters_clue: str) -> None:
        self._sense = sense
        self._meaning = sense.meaning
        self._answer = answer
        self._setters_clue = setters_clue

    def best(self) -> str:
        """The most telling fact, or "" if nothing can be said."""
        return next(chain(self._synonyms(), self._place(), self._opposite(), self._full_name()), "")

    def _synonyms(self) -> Iterator[str]:
        """Only words that chiefly mean this. To avow may be to "swan", but a swan is a bird."""
        sure = [lemma for lemma in self._meaning.plain if wordnet().commonest_meaning(lemma) == self._meaning]
        if words := self._usable(sure):
            yield " or ".join(words[:2])

    def _opposite(self) -> Iterator[str]:
        if words := self._best_of(self._meaning.opposites):
            yield f"opposite of {words[0]}"

    def _place(self) -> Iterator[str]:
        """What a named place is, and where: "port in Yemen"."""
        if self._meaning.is_name and self._meaning.part_of:
            kinds = wordnet().meaning(self._meaning.kind_of[0]).plain if self._meaning.kind_of else []
            wholes = wordnet().meaning(self._meaning.part_of[0]).plain
            if kinds and wholes:
                yield from self._usable([f"{kinds[0]} in {wholes[0]}"], inflect=False)

    def kind(self) -> str:
        """What a thing is a kind of, unless that is too wide to help."""
        if self._meaning.part_of_speech == "noun" and self._meaning.kind_of and not self._meaning.is_name:
            wider = wordnet().meaning(self._meaning.kind_of[0])
            if not wider.is_vague and (words := self._usable(wider.plain[:1], inflect=False)):
                return f"{'kinds' if self._sense.form == 'plural' else 'kind'} of {words[0]}"
        return ""

    def _full_name(self) -> Iterator[str]:
        """A longer name with a blank for the answer: "Lake ___"."""
        if self._meaning.is_name:
            for name in sorted(self._meaning.lemmas, key=len):
                blanked = re.sub(rf"\b{re.escape(self._sense.lemma)}\b", BLANK, name)
                if blanked not in (name, BLANK) and self._usable([blanked]):
                    yield blanked
                    return

    def _best_of(self, numbers: Iterable[int]) -> list[str]:
        """The best lemma of each meaning, where it is usable."""
        usable = (self._usable(wordnet().meaning(number).plain[:1]) for number in numbers)
        return list(dict.fromkeys(words[0] for words in usable if words))

    def _usable(self, lemmas: Iterable[str], *, inflect: bool = True) -> list[str]:
        """The lemmas that are news to the player and give nothing away, in the answer's form."""
        usable: list[str] = []
        for lemma in lemmas:
            text = wordnet().inflected(lemma, self._sense.form) if inflect else lemma
            is_repeat = any(gives_away(text, earlier) for earlier in usable)
            is_new = is_news(lemma, self._setters_clue) and is_news(text, self._setters_clue)
            if is_new and not is_repeat and self._is_fair(lemma, text):
                usable.append(text)
        return usable

    def _is_fair(self, lemma: str, text: str) -> bool:
        own_words = words_of(self._sense.lemma)
        if set(own_words) & set(words_of(lemma)):
            return False
        own_letters, letters = letters_of(self._sense.lemma), letters_of(lemma)
        if self._sense.lemma.isupper() and re.match(".*".join(own_letters), letters):
            return False  # it spells out an abbreviation
        if SequenceMatcher(None, own_letters, letters).ratio() >= LOOK_ALIKE:
            return False
        return not any(gives_away(f"{lemma} {text}", secret) for secret in (self._answer, *own_words))


def fit(meaning: Meaning, text: str) -> int:
    """How many telling words of a text name a meaning or one of its neighbours."""
    links = meaning.kind_of + meaning.kinds + meaning.part_of + meaning.similar + meaning.opposites + meaning.related
    lemmas = [lemma for near in (meaning, *map(wordnet().meaning, links)) for lemma in near.lemmas]
    known = subject_stems(" ".join(lemmas))
    return sum(1 for word in set(words_of(text)) if subject_stems(word) & known)
