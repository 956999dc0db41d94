"""Clues that are put together from WordNet's links: synonym, opposite, kind of, part of."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from hintwise.levels.crossword.spelling import FUNCTION_WORDS, gives_away, letters_of, subject_stems, words_of
from hintwise.levels.crossword.wordnet import Meaning, Sense, wordnet
from hintwise.solvers.crossword.generator.stems import stems

BLANK = "___"
LOOK_ALIKE = 0.66  # the share of letters from which a synonym is only another spelling: "amoeba" for AMEBA


class RatedClue(NamedTuple):
    """A clue, or a part of one, with how far it narrows the answer down: about 1 for a plain synonym."""

    text: str
    strength: float


class SenseClues:
    """What can be said of one sense of an answer, without the answer's words or the setter's."""

    def __init__(self, sense: Sense, answer: str, setters_clue: str) -> None:
        self._sense = sense
        self._meaning = sense.meaning
        self._answer = answer
        self._setters_stems = subject_stems(setters_clue)

    def facts(self) -> list[RatedClue]:
        """Each thing that can be said, strongest first."""
        kinds = (self._synonyms, self._opposite, self._place, self._kind, self._whole, self._examples, self._full_name)
        return sorted((fact for kind in kinds for fact in kind()), key=lambda fact: -fact.strength)

    def best(self) -> RatedClue | None:
        """The two strongest facts as one clue, or None if nothing can be said."""
        facts = self.facts()
        if not facts:
            return None
        first = facts[0]
        second = next((fact for fact in facts[1:] if not subject_stems(fact.text) & subject_stems(first.text)), None)
        if second is None or second.strength < first.strength / 3:
            return first
        return RatedClue(f"{first.text}; {second.text}", first.strength + second.strength / 2)

    def _synonyms(self) -> Iterator[RatedClue]:
        if words := self._usable(self._meaning.plain):
            yield RatedClue(" or ".join(words[:2]), 1.0 if len(words) == 1 else 1.3)
        elif self._meaning.part_of_speech == "adjective":
            close = [number for number in self._meaning.similar if not wordnet().meaning(number).is_vague]
            if words := self._best_of(close):
                yield RatedClue(" or ".join(words[:2]) + ", roughly", 0.7)

    def _opposite(self) -> Iterator[RatedClue]:
        if words := self._best_of(self._meaning.opposites):
            yield RatedClue(f"opposite of {words[0]}", 1.1)

    def _place(self) -> Iterator[RatedClue]:
        """What a named place is, and where: "port in Yemen". One of the two may be in the setter's clue."""
        if self._meaning.is_name and self._meaning.part_of:
            kinds = wordnet().meaning(self._meaning.kind_of[0]).plain if self._meaning.kind_of else []
            wholes = wordnet().meaning(self._meaning.part_of[0]).plain
            if kinds and wholes and (texts := self._usable([f"{kinds[0]} in {wholes[0]}"], inflect=False)):
                yield RatedClue(texts[0], 1.2)

    def _kind(self) -> Iterator[RatedClue]:
        """The nearest wider meaning that has a usable name: a ewer is a vessel, and a vessel is a container."""
        is_verb = self._meaning.part_of_speech == "verb"
        wider = self._meaning
        for strength in (0.65, 0.5, 0.35):
            if not wider.kind_of:
                return
            wider = wordnet().meaning(wider.kind_of[0])
            if words := self._usable(wider.plain[:1], inflect=is_verb):
                if is_verb:
                    text = f"{words[0]}, in a way"
                elif self._meaning.is_name:
                    text = f"certain {words[0]}"
                else:
                    text = f"{self._as_many('kind')} of {words[0]}"
                yield RatedClue(text, strength / 4 if wider.is_vague else strength)
                return

    def _whole(self) -> Iterator[RatedClue]:
        if wholes := self._best_of(self._meaning.part_of, inflect=False):
            whole, part = wholes[0], self._as_many("part")
            yield RatedClue(f"{part} of {whole}" if whole[0].isupper() else f"{whole} {part}", 0.7)

    def _examples(self) -> Iterator[RatedClue]:
        kinds = self._best_of(self._meaning.kinds)
        if self._meaning.part_of_speech == "noun" and len(kinds) >= 2:
            joiner = "and" if self._sense.form == "plural" else "or"
            yield RatedClue(f"{kinds[0]} {joiner} {kinds[1]}, for example", 0.6)

    def _full_name(self) -> Iterator[RatedClue]:
        """A longer name with a blank for the answer: "Lake ___"."""
        if self._meaning.is_name:
            for name in sorted(self._meaning.lemmas, key=len):
                blanked = re.sub(rf"\b{re.escape(self._sense.lemma)}\b", BLANK, name)
                if blanked not in (name, BLANK) and self._usable([blanked]):
                    yield RatedClue(blanked, 1.1)
                    return

    def _as_many(self, noun: str) -> str:
        return noun + "s" if self._sense.form == "plural" else noun

    def _best_of(self, numbers: Iterable[int], *, inflect: bool = True) -> list[str]:
        """The best lemma of each meaning, where it is usable."""
        usable = (self._usable(wordnet().meaning(number).plain[:1], inflect=inflect) for number in numbers)
        return list(dict.fromkeys(words[0] for words in usable if words))

    def _usable(self, lemmas: Iterable[str], *, inflect: bool = True) -> list[str]:
        """The lemmas that are news to the player and give nothing away, in the answer's form."""
        usable: list[str] = []
        for lemma in lemmas:
            text = wordnet().inflected(lemma, self._sense.form) if inflect else lemma
            is_repeat = any(gives_away(text, earlier) for earlier in usable)
            is_new = is_news(lemma, self._setters_stems) and is_news(text, self._setters_stems)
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


def is_news(text: str, setters_stems: set[str]) -> bool:
    """Whether a text has a telling word that the setter's clue has not."""
    return any(not stems(word) & setters_stems for word in words_of(text) if word not in FUNCTION_WORDS)


def fit(meaning: Meaning, subject: set[str]) -> float:
    """How well a meaning fits the stems of a clue: 1 if one is a neighbour's, and a half if two links away."""
    near = [meaning, *map(wordnet().meaning, _links(meaning) + meaning.kinds)]
    if subject & _stems_of(near):
        return 1.0
    further = [number for other in near[1 : 1 + len(_links(meaning))] for number in _links(other)]
    return 0.5 if subject & _stems_of(map(wordnet().meaning, further)) else 0.0


def _links(meaning: Meaning) -> list[int]:
    return meaning.kind_of + meaning.part_of + meaning.similar + meaning.opposites + meaning.related


def _stems_of(meanings: Iterable[Meaning]) -> set[str]:
    return subject_stems(" ".join(lemma for meaning in meanings for lemma in meaning.lemmas))
