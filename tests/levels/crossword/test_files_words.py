"""Word lists in files."""

import json
import os
from contextlib import suppress
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hintwise.levels import LevelError, load
from hintwise.levels.crossword import load_words
from hintwise.levels.crossword.word_lists.word_files import _BuiltIn
from hintwise.solvers.crossword import WordList

SCORED = "cat;20\nice-cream;60\nÉté;55\n"


@pytest.fixture
def listed(tmp_path):
    def write_and_load(content):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        words = load_words(path)
        return {word: words.score(word) for word in words}

    return write_and_load


@pytest.mark.parametrize(
    "content",
    [
        SCORED,
        SCORED.upper(),
        SCORED.encode("utf-8-sig"),
        SCORED.encode("utf-16"),
        SCORED.encode("cp1252"),
        SCORED.replace("\n", " \r\n\r\n"),
        SCORED.replace(";", ","),
        SCORED.replace(";", "\t"),
        SCORED.replace("\n", ";a remark\n"),
        "My best words\nword;score\n" + SCORED,
        "# a comment; with a semicolon\n" + SCORED + "CAT;5\n",
        '"cat";"20"\n"ice cream";"60,0"\n"été";"55"',
        f"```csv\n{SCORED}```\n",
        f"word;score\n{SCORED}Total;135\n",
        "score,word\n20,cat\n60,ice cream\n55,été\n",
        "20;cat\n60;ice cream\n55;été\n",
        ";cat;20\n;ice cream;60\n;été;55\n",
        ",word,score\n0,cat,20\n1,ice cream,60\n2,été,55\n",
        SCORED + "Grand total:;3\n",
        SCORED + "\nTotal: 3 words\n",
        '```json\n{"cat": 20, "ice cream": 60, "été": 55}\n```',
        '{"cat": 20, "ice cream": "60", "été": 55}',
        '{"Title": "Mine", "Words": {"cat": 20, "ice cream": 60, "été": 55}}',
    ],
)
def test_a_scored_list_is_the_same_however_it_was_saved(listed, content):
    assert listed(content) == {"CAT": 20, "ICECREAM": 60, "ÉTÉ": 55}


@pytest.mark.parametrize(
    "content",
    ["кот\no'er\n", 'Word\r\n"кот"\r\n\r\no’er  \r\n', '["кот", "o\'er"]', '{"words": ["КОТ", "OER"]}'],  # noqa: RUF001
)
def test_a_list_may_have_no_scores_and_any_alphabet(listed, content):
    assert list(listed(content)) == ["кот".upper(), "OER"]


CLUED = [("árbol", "A tree"), ("camino", "Road, or way"), ("ice cream", "Cold; sweet"), ("niño", "boy")]


@pytest.mark.parametrize("separator", [",", ", ", ";", "; ", "\t", "|", " | ", " - ", " – ", ": ", " = ", "    "])
@pytest.mark.parametrize("heading", [None, ("word", "clue"), ("Answer", "Notes"), ("Spanish", "Definition")])
@pytest.mark.parametrize("order", [1, -1])
def test_a_column_of_text_is_no_part_of_the_words(listed, separator, heading, order):
    rows = [(word, f'"{clue}"' if separator[0] in clue.replace(" ", "") else clue) for word, clue in CLUED]
    text = "\n".join(separator.join(row[::order]) for row in filter(None, [heading, *rows]))
    assert listed(text) == dict.fromkeys(["ÁRBOL", "CAMINO", "ICECREAM", "NIÑO"], 50)


@pytest.mark.parametrize(
    "content",
    [
        "cat,gato\ndog,perro\nemu,emú",
        "cat,gato\ndog\nemu",
        "English,Spanish\ncat,gato\ndog,perro\nemu,emú",
        "Animals,Values\nword,clue\ncat,A pet\ndog,It barks\nemu,A bird",
        "Palabra,Pista\ncat,A pet\ndog,It barks\nemu,A bird",
        "sep=,\ncat,A pet\ndog,It barks, and bites\nemu,A bird",
        'cat,"A pet;\nit purrs"\ndog,It barks\nemu,A bird',
        'cat,"A pet\ndog,It barks\nemu,A bird',
        "1. cat - A pet\n2. dog - It barks\n3. emu - A bird",
        "1A,across,cat,A pet\n4A,across,dog,It barks\n5A,across,emu,A bird",
        "CAT A pet\nDOG It barks\nEMU a bird",
        "cat (a pet)\ndog (it barks)\nemu (a bird)",
        "cat 50\ndog 50\nemu 50",
        "clue,score,answer\npet,50,cat\nbarker,50,dog\nbird,50,emu",
    ],
)
def test_clues_may_be_written_in_many_ways(listed, content):
    assert listed(content) == {"CAT": 50, "DOG": 50, "EMU": 50}


def test_a_phrase_keeps_its_comma_and_a_choice_of_column_is_reported(listed, tmp_path):
    assert list(listed("cat\nyes, sir\ndog")) == ["CAT", "YESSIR", "DOG"]
    assert list(listed('"yes, sir"\n"no, sir"')) == ["YESSIR", "NOSIR"]
    (tmp_path / "pairs.csv").write_text("cat,gato\ndog,perro")
    assert "column 1" in load_words(tmp_path / "pairs.csv").assumptions[0]


def test_total_is_a_word_unless_it_sums_up_the_list(listed):
    assert listed(SCORED + "total;50\n")["TOTAL"] == 50
    assert list(listed("```text\ncat\ntotal\nTotal: 2\n```")) == ["CAT", "TOTAL"]


def test_row_numbers_are_not_scores_and_numbers_may_be_words(listed):
    assert listed("1,cat\n2,dog\n") == {"CAT": 50, "DOG": 50}
    assert listed("1984;20\n747;30\n") == {"1984": 20, "747": 30}


def test_the_built_in_list_is_looked_up_without_being_parsed():
    data = files("hintwise.levels").joinpath("words/english.json").read_bytes()
    scores, unparsed = json.loads(data)["words"], _BuiltIn(data)
    words = list(scores)
    assert words == sorted(words) == list(WordList(words))
    assert data.count(b'\n"') == len(words) + 2
    for word in [*words[::499], words[-1]]:
        for asked in word, word[:-1], word + "A", word + "Z":
            assert (asked.lower() in unparsed) == (asked in scores)
    assert not any(asked in unparsed for asked in ("", "ÉTÉ", "C.T", "ZZZZZZZ", "\ud800", 5))
    assert "_scores" not in vars(unparsed)
    assert (len(unparsed), unparsed.score("aardvark")) == (len(words), scores["AARDVARK"])


def test_the_words_title_and_words_are_words_like_any_other(listed):
    assert listed('{"title": 1, "words": 2, "puzzle": 3}') == {"TITLE": 1, "WORDS": 2, "PUZZLE": 3}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cat;20\ndog;high\n", 'line 2: the score "high" is not a number'),
        ("cat;20\ndog;nan\n", "line 2"),
        ("\n\n", "holds no words"),
        ("word,score\n", "holds no words"),
        ("score,word\n", "holds no words"),
        ('{"cat": 20, "dog": null}', 'the score of "dog"'),
        ('{"cat": "n/a"}', 'the score of "cat"'),
        ('["cat",]', "line 1, column 7"),
        ("[1, 2]", "a list of words"),
        ('{"puzzle": "knight"}', "is a level"),
        ("[" * 100_000, "nested deeper"),
    ],
    ids=range(11),
)
def test_a_faulty_list_says_why(listed, content, message):
    with pytest.raises(LevelError, match=message):
        listed(content)


def test_a_list_is_read_again_only_when_its_file_changes(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("cat")
    assert load_words(path) is load_words(str(path))
    path.write_text("dog")
    os.utime(path, (1, 1))
    assert list(load_words(path)) == ["DOG"]


def test_a_path_leads_from_the_folder_of_its_level(tmp_path, monkeypatch):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists" / "mine.txt").write_text("cat")
    (tmp_path / "level.json").write_text(
        json.dumps({"puzzle": "crossword", "grid": ["..."], "words": "lists\\mine.txt"})
    )
    monkeypatch.chdir(tmp_path)
    level = load("level.json")
    monkeypatch.chdir(tmp_path / "lists")
    assert list(level.changed(repeats=True).checked().rules.words) == ["CAT"]


def test_the_built_in_list_is_the_default():
    assert load('{"puzzle": "crossword", "grid": ["..."]}').rules.words is load_words("English")


@given(content=st.text('ab Я;,\t"1.-#\n\n[]{}:', max_size=30))
def test_any_text_is_read_or_refused(tmp_path_factory, content):
    path = tmp_path_factory.mktemp("words") / "list"
    path.write_text(content, "utf-8")
    with suppress(LevelError):
        assert len(load_words(path))


def test_a_hunspell_dictionary_loses_its_count_flags_and_fields(tmp_path):
    path = tmp_path / "pl.dic"
    path.write_bytes("4\n\tA comment\nżółw/AB\nkot/12,7 po:noun\nAC\\/DC\nice cream\tst:ice\n".encode("iso8859-2"))
    (tmp_path / "pl.aff").write_text("# Polish\nSET ISO8859-2\n")
    assert list(load_words(path)) == ["ŻÓŁW", "KOT", "ACDC", "ICECREAM"]


def test_a_list_with_scores_may_be_called_dic(tmp_path):
    path = tmp_path / "scored.dic"
    path.write_text("AC/DC;60\ncat;40\n")
    assert load_words(path).score("ACDC") == 60
