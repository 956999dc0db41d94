"""A teacher's words and clues become a criss-cross."""

import json
import re

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hintwise.levels import LevelError, new
from hintwise.levels.crossword.word_lists.clued_words import read_clued_words
from hintwise.solvers.budget import Run
from hintwise.solvers.crossword import WordList
from hintwise.solvers.crossword.generator import criss_cross

PETS = {"CAT": "Purrs", "GUINEAPIG": "Small, and squeaks", "TORTOISE": "Slow"}


@pytest.fixture(autouse=True)
def narrow_beam(monkeypatch):
    monkeypatch.setattr(criss_cross, "WIDEST", 40)


@pytest.fixture
def make(tmp_path):
    def make(text, size=None, seed=1, **options):
        (tmp_path / "pets.txt").write_text(text, encoding="utf-8")
        return new("crossword", size, seed=seed, style="criss-cross", words=str(tmp_path / "pets.txt"), **options)

    return make


def clues(level):
    return {entry.pattern(level.solution): level.clue(entry) for entry in level.crossword.entries}


def runs(rows):
    return sorted(
        run for line in (*rows, *map("".join, zip(*rows, strict=True))) for run in re.findall("[^#]{2,}", line)
    )


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sets(st.text("ABCDE", min_size=2, max_size=6), min_size=1, max_size=8), st.integers(6, 20), st.integers(0, 9))
def test_a_layout_holds_each_word_once_and_nothing_else(words, rows, seed):
    grid = next(criss_cross.CrissCrossSearch(sorted(words), (rows, 20), seed).layouts(Run()))
    assert runs(grid) == sorted(words)
    assert len(grid) <= rows and len(grid[0]) <= 20


def test_four_words_that_can_make_a_ring_do(make):
    assert sorted(map(len, make("cart\ncold\ntaxi\ndeli").solution)) == [4] * 4


def test_the_seed_decides_the_layout_and_the_order_of_the_words_does_not(make):
    words = ["rabbit", "parrot", "hamster", "terrier", "goldfish", "tortoise", "canary", "gerbil", "kitten"]
    assert make("\n".join(words)) == make("\n".join(reversed(words)))
    assert len({make("\n".join(words), seed=seed).solution for seed in range(4)}) > 1


@pytest.mark.parametrize(
    "text",
    [
        'word,clue\ncat,Purrs\nguinea pig,"Small, and squeaks"\ntortoise,Slow\n',
        "cat,Purrs\nguinea pig,Small, and squeaks\ntortoise,Slow\n",
        "\ufeffOur pets;\r\n\r\nAnswer;Clue\r\nCat;Purrs\r\n;\r\nGuinea-pig;Small, and squeaks\r\nTortoise;Slow\r\n",
        "Purrs\tcat\nSmall, and squeaks\tguinea pig\nSlow\ttortoise\n",
        "#\tClue\tWord\tNote\n1\tPurrs\tcat\tFrom last week\n2\tSmall, and squeaks\tguinea pig\n3\tSlow\ttortoise",
        "1. cat (noun): Purrs\n2.guinea pig: Small, and squeaks\n3)\ttortoise - Slow\n",
    ],
)
def test_every_way_to_write_a_list_gives_the_same_words(make, text):
    assert clues(make(text)) == PETS


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("cat: Note: it purrs\ndog: Barks", ("cat", "Note: it purrs")),
        ("question,A query\nriver,Flows\nhint,Tip", ("question", "A query")),
        ("Spanish,English\nperro,dog\ngato,cat", ("perro", "dog")),
        ("douze,12\nonze,11", ("douze", "12")),
        ("cat, dog, bird", ("cat", "")),
        ("fish: Swims; fast\ncat\ndog", ("fish", "Swims; fast")),
    ],
)
def test_the_first_word_keeps_its_whole_clue(text, first):
    _, words, _ = read_clued_words(text)
    assert words[0][1:] == first


def test_a_workbook_is_read_and_the_command_says_which_column(run, tmp_path):
    book = openpyxl.Workbook()
    for row in [["Our pets"], [], ["No.", "Clue", "Word"], *([1, clue, word] for word, clue in PETS.items())]:
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    result = run("new", "crossword", "--style", "criss-cross", "--words", "list.xlsx")
    level = json.loads(result.out)
    assert (level["title"], runs(level["solution"])) == ("Our pets", sorted(PETS))
    assert len(level["outside"]) == "".join(level["grid"]).count("#")
    assert "column 3" in result.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cat\ndog\nCat", "line 3: CAT stands twice, as it is also on line 1"),
        ("cat\na", "line 2: A has only one letter"),
        ("cat\ntortoise", "line 2: TORTOISE has 8 letters, and does not fit 4×4"),
        ("cat,Purrs\n,Barks\nrat,Gnaws", 'line 2: "Barks" has no answer'),
        ("abcd\nefgh\nijkl", "no room was found in 4×4 squares for [A-L]{4}"),
        ("PK\x03\x04", "cannot be read as a workbook"),
        ("\n", "no words"),
    ],
)
def test_a_word_that_cannot_be_used_is_named(make, text, message):
    with pytest.raises(LevelError, match=message):
        make(text, (4, 4))


def test_a_word_that_crosses_none_stands_apart_and_is_named_as_is_one_with_no_clue(make):
    level = make("cat: Purrs\nrat\nowl: Hoots")
    assert runs(level.solution) == ["CAT", "OWL", "RAT"]
    assert level.assumptions[-2:] == ("no way was found to join OWL to the rest", "there is no clue for RAT")


def test_accents_go_on_request_but_letters_of_their_own_stay(make):
    assert runs(make("árbol\nniño").solution) == ["NIÑO", "ÁRBOL"]
    assert runs(make("árbol\nniño\ncœur\nйи", ignore_accents=True).solution) == ["ARBOL", "COEUR", "NIÑO", "ЙИ"]


def test_i_keeps_its_dot_only_in_a_turkish_list(make):
    assert runs(make("şehir\nkedi\nışık").solution) == ["IŞIK", "KEDİ", "ŞEHİR"]  # noqa: RUF001
    assert "kedi" in WordList(["şehir", "kedi"])
    assert WordList(["şehir", "kedi"]).matching("...i") == ["KEDİ"]
    assert "LIMA" in list(WordList(["İzmir", "Lima", "Paris", "Berlin"]))
