"""The rules that every answer and clue of the clue bank keeps."""

import json
import re
from collections import Counter
from importlib.resources import files

import pytest

TEXT = (files("hintwise.levels") / "words" / "clues.json").read_text(encoding="utf-8")
EVERYDAY, OTHERS = json.loads(TEXT)["everyday"], json.loads(TEXT)["others"]
CLUES = EVERYDAY | OTHERS
ENDINGS = ("S", "ES", "D", "ED", "ING", "R", "ER", "ST", "EST", "LY", "Y")


def stems(word):
    """The word, and each word of three letters or more that it may be an inflection of."""
    found = {word}
    for ending in ENDINGS:
        stem = word.removesuffix(ending)
        if stem == word or len(stem) < 3:
            continue
        found.add(stem)
        if ending == "ING":
            found.add(stem + "E")
        if stem.endswith("I"):
            found.add(stem[:-1] + "Y")
        if stem[-1] == stem[-2] and ending != "S":
            found.add(stem[:-1])
    return found - {"THE", "AND"}


def gives_away(answer, clue):
    """Whether the clue spells the answer, shares its stem, or holds a word that it is built of."""
    words = re.findall("[A-Z]+", clue.upper())
    if answer in "".join(words):
        return True
    if any(stems(word) & stems(answer) for word in words):
        return True
    long_words = [word for word in words if len(word) >= 4]
    return any(answer.startswith(word) or answer.endswith(word) for word in long_words)


@pytest.mark.parametrize(
    ("answer", "clue", "expected"),
    [
        ("ART", "Part of a gallery", True),
        ("BAKING", "What a baker is doing", True),
        ("TRIED", "Gave it a try", True),
        ("RUNNER", "One who runs", True),
        ("ICECREAM", "Cream in a cone", True),
        ("ICECREAM", "Cone filler", False),
    ],
)
def test_a_giveaway_is_recognised(answer, clue, expected):
    assert gives_away(answer, clue) == expected


def test_bank_has_the_lengths_that_a_fully_checked_grid_needs():
    by_length = Counter(map(len, CLUES))
    assert len(CLUES) >= 9000
    assert all(by_length[length] >= 900 for length in range(3, 8))
    assert all(by_length[length] >= 150 for length in range(8, 12))


def test_bank_credits_its_clues():
    assert json.loads(TEXT)["credit"] == "The clues are model-written."


def test_answers_fit_a_grid_and_stand_once_in_order_one_to_a_line():
    assert re.findall(r'^"([A-Z]{3,15})": \[.*\],?$', TEXT, re.MULTILINE) == sorted(EVERYDAY) + sorted(OTHERS)
    assert EVERYDAY.keys().isdisjoint(OTHERS)


def test_every_answer_has_one_or_two_short_clues_in_plain_characters():
    for answer, clues in CLUES.items():
        assert len(clues) in (1, 2), answer
        assert all(re.fullmatch("[!-~][ -~]{0,57}[!-~]", clue) for clue in clues), answer


def test_quotes_and_brackets_are_closed():
    for answer, clues in CLUES.items():
        assert all(clue.count('"') % 2 == 0 for clue in clues), answer
        assert all(clue.count("(") == clue.count(")") for clue in clues), answer


def test_no_clue_gives_its_answer_away():
    pairs = [(answer, clue) for answer, clues in CLUES.items() for clue in clues]
    assert [pair for pair in pairs if gives_away(*pair)] == []


def test_no_clue_is_used_twice():
    uses = Counter(clue.casefold() for clues in CLUES.values() for clue in clues)
    assert [clue for clue, count in uses.items() if count > 1] == []
