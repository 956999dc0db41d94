"""Another clue for an answer: from the bank, whole or in parts."""

import re

import pytest

from hintwise.levels.crossword.other_clues import another_clue
from hintwise.levels.crossword.spelling import gives_away
from hintwise.levels.crossword.word_lists.word_files import ClueBank, clue_bank


@pytest.fixture
def small_bank(monkeypatch):
    bank = ClueBank("", {"CRANE": ("Tall wading bird", "Building site machine")}, {})
    monkeypatch.setattr("hintwise.levels.crossword.other_clues.clue_bank", lambda: bank)


def test_the_sense_that_fits_the_setters_clue_is_chosen_and_a_doubt_is_told(small_bank):
    assert another_clue("CRANE", "Lifting machine") == "Building site machine"
    assert another_clue("CRANE", "Origami bird") == "Tall wading bird"
    assert another_clue("CRANE", "Stretch") == "Can mean: Tall wading bird; Building site machine"


def test_an_ending_is_named(small_bank):
    assert "Without -ing, can mean: Tall wading bird" in another_clue("CRANING", "Stretching")


def test_an_answer_in_another_language_gets_no_english_clue():
    assert another_clue("MARE", "Bagna le spiagge della Sardegna") is None


@pytest.mark.parametrize(
    ("answer", "clue"),
    [("SATSCORE", "Application figure"), ("PERFORMS", "Zzz"), ("IRAE", "Dies ___"), ("STEVIE", "A Wonder")],
)
def test_an_answer_is_not_cut_into_words_that_may_not_be_its_own(answer, clue):
    assert "parts:" not in (another_clue(answer, clue) or "")


def test_the_setters_clue_is_not_said_again():
    assert "suds" not in (another_clue("SOAP", "Suds maker") or "")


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


@pytest.mark.parametrize("answer", ["", "A", "XQZJW", "1234", "СЛОВО", "???", "A" * 10_000])
def test_an_unknown_answer_has_no_other_clue(answer):
    assert another_clue(answer, "Anything") is None
