"""Files as people save them, and files that are wrong."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import ALL, CLUED, CROSSWORD, KNIGHT, MAZE, WRONG, level

from hintwise.levels import LevelError, load, load_all, registry, save, source, to_json
from hintwise.levels.format import Format
from hintwise.levels.knight.level import KnightLevel
from hintwise.levels.reading import read
from hintwise.levels.source import ReadOptions, Source
from hintwise.solvers import Budget

RESAVED = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "big-endian UTF-16": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows code page": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces and empty lines": lambda text: ("\n\n" + text.replace("\n", "  \n\n")).encode(),
    "decomposed accents": lambda text: text.replace("é", "e\u0301").encode(),
    "upper-case keys": lambda text: re.sub(r'"[a-z]+":', lambda key: key[0].upper(), text).encode(),
    "numbers in quotes": lambda text: re.sub(r"(?<=[\[ ])(\d+)(?=[,\]\n])", r'"\1"', text).encode(),
    "a title line": lambda text: f"My level\n{text}".encode(),
    "a Markdown fence": lambda text: f"Try this:\n```json\n{text}```\n".encode(),
    "whole numbers with a point": lambda text: re.sub(r"(?<=[\[ ])(\d+)(?=[,\]\n])", r"\1.0", text).encode(),
}


@pytest.mark.parametrize("file_name", ["level.json", "LEVEL.JSON", "level.txt"])
@pytest.mark.parametrize("form", RESAVED)
@pytest.mark.parametrize("name", ["sliding", "maze", "knight", "crossword"])
def test_a_resaved_level_is_the_same_level(name, form, file_name, tmp_path):
    clean = level(**ALL[name], title="Café", moves=WRONG[name])
    (tmp_path / file_name).write_bytes(RESAVED[form](to_json(clean)))
    assert load(tmp_path / file_name) == clean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ('{"puzzle": "knight",\n "rows": 5,}', "line 2, column 11: JSON allows no comma"),
        ("{'puzzle': 'knight'}", "straight double quotes"),
        ('{"puzzle": "knight"', "ends too soon"),
        ("[" * 100_000, "nested deeper than the limit of 32"),
        ('{"puzzle": "knigt"}', 'did you mean "knight"'),
        ('{"rows": 5}', 'the key "puzzle" must be one of'),
        ('{"puzzle": "knight", "rows": 5}', 'the key "cols" is missing'),
        ('{"puzzle": "knight", "rows": 5, "cols": 5, "rows": 6}', '"rows" stands twice'),
        ('{"puzzle": "knight", "rows": "five", "cols": 5}', "rows: expected a whole number, got text"),
        (json.dumps(KNIGHT | {"colsed": True}), 'no key "colsed": did you mean "closed"'),
        (json.dumps(KNIGHT | {"format": 2}), "format 2 needs a newer Hintwise"),
        (json.dumps(KNIGHT | {"title": "\ud800"}), "half a character"),
        (json.dumps(KNIGHT | {"moves": [[1, 2], [1, 1]]}), r"move 2, \[1, 1\], is not a knight's jump from \[1, 2\]"),
        (json.dumps(KNIGHT | {"moves": [1, 2]}), r'moves\[0\]: .* like "moves": \[\[2, 1\]'),
        (json.dumps(KNIGHT | {"title": "x" * 10_001}), "title: is longer than the limit of 10,000"),
        (json.dumps(CLUED | {"clues": {"down": {"1": "x" * 10_001}}}), "clues: 1 Down: is longer than the limit"),
        ("[" + "{}," * 2_500_000, "limit of 5,000,000 JSON values"),
        (json.dumps([KNIGHT] * 100_001), "limit of 100,000 levels"),
        (json.dumps([CROSSWORD | {"grid": ["." * 100] * 100}] * 201), "limit of 2,000,000 crossword squares"),
        (json.dumps([KNIGHT, KNIGHT | {"start": [9, 9]}]), "level 2: start"),
        ('{"puzzle": "sliding", "tiles": [[1, 2, 3], [4, 5, 6], [7, 7, 0]]}', "tiles: 7 stands twice and 8 is missing"),
        ('{"title": "Уровень", "puzzle": "knight"}'.encode("cp1251"), "save it as UTF-8"),
        (b"\0\1\2\3\0\0\7", "is not text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_names_the_file_the_place_and_the_cause(content, message, tmp_path):
    (tmp_path / "bad.json").write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(LevelError, match=f"bad.json: .*{message}"):
        load_all(tmp_path / "bad.json")


@pytest.mark.parametrize("keys", [MAZE, CROSSWORD])
def test_a_grid_may_be_one_text_or_lists_of_signs(keys):
    for grid in ("\n".join(keys["grid"]), list(map(list, keys["grid"]))):
        assert level(**keys | {"grid": grid}) == level(**keys)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["año niño señor", "BMW\nété", "Café\n1 2 3\n4 5 0", "word;50\n" * 40_000 + "é\n"], ids=len
)
def test_text_is_decoded_and_only_a_code_page_is_an_assumption(text, encoding):
    saved = Source(text.encode(encoding))
    assert saved.text == text
    assert len(saved.doubts) == (1 if encoding == "cp1252" else 0)


@pytest.mark.parametrize(
    ("text", "code_page"),
    [("niño\ncamino\nárbol", "cp1252"), ("собака\nмолоко\nдерево", "cp1251"), ("σκύλος\nγάλα\nδέντρο", "cp1253")],  # noqa: RUF001
)
def test_a_code_page_is_guessed_and_named_and_the_option_beats_the_guess(text, code_page):
    guessed = Source(text.encode(code_page))
    assert guessed.text == text
    assert f"{code_page} was assumed" in str(guessed.doubts[0])
    assert "--encoding" in str(guessed.doubts[0])
    named = Source(guessed.data, options=ReadOptions(encoding="cp1250"))
    assert (named.text, named.doubts) == (guessed.data.decode("cp1250"), [])


@pytest.mark.parametrize("padding", range(3))
def test_long_unicode_is_no_guess_wherever_the_sample_cuts_it(padding):
    for text in ("█" * 40_000, "é" + " " * 99_996 + "█"):
        source = Source((" " * padding + text).encode())
        assert (source.text.lstrip(), source.doubts) == (text, [])


def test_the_option_opens_text_that_is_too_short_to_detect():
    assert Source("é".encode("utf-16-le"), options=ReadOptions(encoding="utf-16-le")).text == "é"


def test_an_added_format_gets_the_options_and_its_level_keeps_the_assumptions(monkeypatch):
    def read_board(source):
        board = KnightLevel(rows=5, cols=5, title=source.text.removeprefix("board "))
        return [board.assuming("the board was taken to be square")]

    monkeypatch.setattr(registry, "FORMATS", registry.FORMATS.copy())
    monkeypatch.setattr("hintwise.levels.reading.FORMATS", registry.FORMATS)
    registry.register_format(Format(KnightLevel, lambda source: source.head.startswith("board"), read_board))
    [board] = read(Source("board żółw".encode("cp1250"), options=ReadOptions(encoding="cp1250")))
    assert board.title == "żółw"
    assert board.changed(closed=True).assumptions == ("the board was taken to be square",)
    assert "square" not in to_json(board)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 2**20)
    (tmp_path / "huge.json").write_bytes(b" " * (2**20 + 1))
    with pytest.raises(LevelError, match="limit of 1 MB"):
        load(tmp_path / "huge.json")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "level.json").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(LevelError, match="no space left"):
        save(level(**KNIGHT), tmp_path / "level.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.integers() | st.floats() | st.text("#.SG2Aß\n", max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["across", "1", "undo"]), inner),
    max_leaves=6,
)


def assert_refused_or_playable(data):
    with suppress(LevelError):
        for each in read(Source(data)):
            assert each.hint(budget=Budget(seconds=0.05, wait=False)).reason
            assert load(to_json(each)) == each


@settings(max_examples=400)
@given(st.sampled_from(list(ALL.values())), values, st.data())
def test_any_value_for_any_key_is_refused_or_playable(sample, value, data):
    key = data.draw(st.sampled_from(type(level(**sample)).__struct_fields__))
    assert_refused_or_playable(json.dumps(sample | {key: value}).encode())


@settings(max_examples=300)
@given(st.sampled_from(list(ALL.values())), st.integers(0, 200), st.integers(0, 30), st.binary(max_size=3))
def test_damaged_bytes_are_refused_or_playable(sample, place, lost, noise):
    data = json.dumps(sample).encode()
    assert_refused_or_playable(data[:place] + noise + data[place + lost :])
