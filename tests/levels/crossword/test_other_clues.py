"""Another clue for an answer: from the banks, from WordNet's links, and in parts."""

import codecs
import re
from importlib.resources import files
from pathlib import Path
from runpy import run_path

import pytest

from hintwise.levels.crossword.other_clues import another_clue
from hintwise.levels.crossword.spelling import gives_away
from hintwise.levels.crossword.word_lists.word_files import ClueBank, clue_bank
from hintwise.levels.crossword.wordnet import wordnet
from hintwise.levels.crossword.wordnet_clues import SenseClues, fit

SCRIPTS = Path(__file__).resolve().parents[3] / "scripts"


def wordnet_clues(answer):
    made = (SenseClues(sense, answer, "").best() for sense in wordnet().senses(answer))
    return list(filter(None, made))


@pytest.mark.parametrize(
    ("lemma", "form", "expected"),
    [
        ("carry", "present", "carries"),
        ("hop", "past", "hopped"),
        ("hope", "gerund", "hoping"),
        ("die", "gerund", "dying"),
        ("put", "past", "put"),
        ("overtake", "past", "overtook"),
        ("overtake", "participle", "overtaken"),
        ("run out", "past", "ran out"),
        ("go", "present", "goes"),
        ("field mouse", "plural", "field mice"),
        ("bird of prey", "plural", "birds of prey"),
        ("fireman", "plural", "firemen"),
        ("human", "plural", "humans"),
        ("big", "superlative", "biggest"),
        ("beautiful", "comparative", ""),
        ("furniture", "plural", ""),
    ],
)
def test_words_and_phrases_are_inflected(lemma, form, expected):
    assert wordnet().inflected(lemma, form) == expected


@pytest.mark.parametrize(
    ("answer", "lemma", "form"),
    [
        ("ranout", "run out", "past"),
        ("givingup", "give up", "gerund"),
        ("eaten", "eat", "participle"),
        ("fieldmice", "field mouse", "plural"),
        ("birdsofprey", "bird of prey", "plural"),
        ("happier", "happy", "comparative"),
    ],
)
def test_an_answer_is_traced_to_its_lemma(answer, lemma, form):
    assert (lemma, form) in {(sense.lemma, sense.form) for sense in wordnet().senses(answer)}


def test_hoped_is_not_a_form_of_hop():
    assert {sense.lemma for sense in wordnet().senses("hoped")} == {"hope"}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("purchased", "bought"),
        ("purchasing", "buying"),
        ("physicians", "doctors"),
        ("pros", "opposite of cons"),
        ("ankara", "capital of Turkey"),
    ],
)
def test_each_link_makes_a_clue_that_agrees_with_its_answer(answer, words):
    assert any(words in clue for clue in wordnet_clues(answer)), wordnet_clues(answer)


def test_the_sense_that_fits_the_setters_clue_is_chosen(monkeypatch):
    bank = ClueBank("", {}, {"CRANES": ("Tall wading birds", "Herons' cousins")})
    monkeypatch.setattr("hintwise.levels.crossword.other_clues.clue_bank", lambda: bank)
    assert "Hurlers" in another_clue("PITCHERS", "Baseball players")
    assert "Ewers" in another_clue("PITCHERS", "Vessels")
    assert another_clue("ANISETTE", "Ouzo relative") == "Kind of liqueur"
    assert (
        another_clue("CRANES", "Symbols of long life") == "In this or another sense: Tall wading birds; Herons' cousins"
    )


@pytest.mark.parametrize(
    ("answer", "clue"),
    [("SATSCORE", "Application figure"), ("PERFORMS", "Zzz"), ("IRAE", "Dies ___"), ("STEVIE", "A Wonder")],
)
def test_an_answer_is_not_cut_into_words_that_may_not_be_its_own(answer, clue):
    assert "parts:" not in (another_clue(answer, clue) or "")


def test_a_sense_that_nothing_points_to_is_not_used():
    assert "mpinge" not in (another_clue("TRENCHES", "Sites of a long stalemate") or "")


def test_the_setters_clue_is_not_said_again():
    assert "suds" not in (another_clue("SOAP", "Suds maker") or "")


def test_a_meaning_fits_a_clue_about_its_neighbours():
    [sense] = wordnet().senses("anisette")
    assert fit(sense.meaning, "Sweet liqueur") > fit(sense.meaning, "Farm tractor")


def test_a_phrase_that_no_dictionary_has_is_clued_in_parts():
    clue = another_clue("GREENHORSE", "Odd sight on a farm")
    assert clue.startswith("In two parts: ")
    assert not re.search("green|horse", clue, re.IGNORECASE)


@pytest.mark.parametrize("bank", ["easy", "hard"])
def test_a_banks_own_puzzle_gets_a_different_clue_without_the_answer(bank):
    easy_and_hard = {answer: clues[-1 if bank == "hard" else 0] for answer, clues in clue_bank().clues.items()}
    sample = list(easy_and_hard.items())[::60]
    others = {(answer, clue): another_clue(answer, clue) for answer, clue in sample}
    assert sum(map(bool, others.values())) > 0.8 * len(others)
    for (answer, clue), other in others.items():
        assert other != clue
        assert answer not in re.findall(r"\w+", (other or "").upper())


@pytest.mark.parametrize(
    ("clue", "answer"),
    [
        ("Go for a run", "RUNNING"),
        ("Runners do it", "RUN"),
        ("Hot dog", "CORNDOG"),
        ("Ice cream", "ICECREAM"),
        ("Happily", "HAPPINESS"),
        ("Café order", "CAFE"),
        ("Sailboat", "BOATS"),
    ],
)
def test_a_shared_stem_gives_the_answer_away(clue, answer):
    assert gives_away(clue, answer)


@pytest.mark.parametrize(("clue", "answer"), [("Topic of the day", "THEME"), ("Planet", "LAN"), ("Rodent", "RAT")])
def test_letters_shared_by_chance_do_not(clue, answer):
    assert not gives_away(clue, answer)


def test_an_irregular_answers_lemma_is_not_in_its_clue():
    assert not re.search(r"\b(mouse|mice)", another_clue("FIELDMICE", "") or "", re.IGNORECASE)


@pytest.mark.parametrize("answer", ["", "A", "XQZJW", "1234", "СЛОВО", "???", "A" * 10_000])
def test_an_unknown_answer_has_no_other_clue(answer):
    assert another_clue(answer, "Anything") is None


def test_the_data_holds_nothing_from_the_block_list_and_no_slurs():
    is_blocked = run_path(str(SCRIPTS / "make_english.py"))["read_block_list"](SCRIPTS / "blocked_words.txt")
    assert [letters for letters in wordnet().index if is_blocked(letters.upper())] == []
    slurs = codecs.decode("pbyberqcrefba unysoerrq juvgrgenfu lryybjzna fynagrlr", "rot13").split()
    assert wordnet().index.keys().isdisjoint(slurs)
    assert "German" not in " ".join(wordnet_clues("jerry"))


def test_wordnet_ships_with_its_licence_and_credit():
    licence = (files("hintwise.levels") / "words" / "wordnet.LICENSE.txt").read_text(encoding="utf-8")
    assert "WordNet 3.0 Copyright 2006 by Princeton University" in licence
    assert "Princeton University" in wordnet().credit
