"""The built-in English list and clue bank, as they are installed."""

import codecs
import json
import re
from collections import Counter
from importlib.resources import files
from pathlib import Path
from runpy import run_path

import pytest

WORDS = files("hintwise.levels") / "words"
SCRIPTS = Path(__file__).resolve().parents[3] / "scripts"


@pytest.fixture(scope="module")
def english() -> dict[str, int]:
    return json.loads((WORDS / "english.json").read_bytes())["words"]


@pytest.fixture(scope="module")
def clues() -> dict[str, str]:
    everyday = json.loads((WORDS / "clues.json").read_bytes())["everyday"]
    return {answer: clues[0] for answer, clues in everyday.items()}


def letters(text: str) -> str:
    return re.sub("[^A-Z0-9]", "", text.upper())


def test_bank_is_large_and_covers_the_lengths_that_grids_need(clues):
    assert len(clues) >= 2500
    by_length = Counter(map(len, clues))
    assert all(by_length[length] >= 300 for length in range(3, 8))
    assert all(by_length[length] >= 20 for length in (8, 9, 10, 11, 13))


def test_bank_credits_its_clues():
    assert "model-written" in json.loads((WORDS / "clues.json").read_bytes())["credit"]


def test_every_answer_is_in_the_english_list(clues, english):
    assert [word for word in clues if word not in english] == []


def test_no_clue_holds_its_answer_even_inside_or_across_words(clues):
    assert {word: clue for word, clue in clues.items() if word in letters(clue)} == {}


def test_no_clue_is_used_twice(clues):
    uses = Counter(clue.casefold() for clue in clues.values())
    assert [clue for clue, count in uses.items() if count > 1] == []


def test_clues_are_short_and_not_blank(clues):
    assert [clue for clue in clues.values() if not letters(clue) or len(clue) >= 60] == []


def test_english_words_fit_a_grid(english):
    assert len(english) > 200_000
    assert [word for word in english if not re.fullmatch("[A-Z]{2,21}", word)] == []
    assert {"CAFE", "COLOR", "COLOUR", "PARIS"} <= english.keys()


def test_english_holds_nothing_from_the_block_list(english):
    read_block_list = run_path(str(SCRIPTS / "make_english.py"))["read_block_list"]
    is_blocked = read_block_list(SCRIPTS / "blocked_words.txt")
    assert [word for word in english if is_blocked(word)] == []
    assert not is_blocked("SCUNTHORPE")


def test_inflections_and_compounds_of_offensive_words_are_left_out(english):
    offensive = codecs.decode("SHPX SHPXVAT OHYYFUVG PHAGF NFFUBYRF JUBERUBHFR AVTTREF FCVPF", "rot13")
    assert english.keys().isdisjoint(offensive.split())


@pytest.mark.parametrize(
    "word", ["CLASS", "COCKPIT", "ASSESS", "ANALYST", "GRAPE", "MISHIT", "RACCOON", "SPICES", "SWANKY"]
)
def test_innocent_look_alikes_are_kept(english, word):
    assert word in english


def test_common_words_outscore_rare_ones(english):
    assert english["HOUSE"] > english["OTTER"] > english["ETUI"]
    assert english["COLOR"] > english["COLOUR"]
    assert (min(english.values()), max(english.values())) == (1, 100)


def test_the_licence_ships_with_the_list():
    assert "Kevin Atkinson" in (WORDS / "english.LICENSE.txt").read_text(encoding="utf-8")
