import pytest
from hypothesis import given
from hypothesis import strategies as st

from hintwise.levels import LevelError
from hintwise.levels.knight.level import KnightLevel
from hintwise.levels.reading import read
from hintwise.levels.registry import new
from hintwise.levels.source import Source
from hintwise.solvers.knight.chessboard import Chessboard


@given(
    st.tuples(st.integers(3, 9), st.integers(3, 9)),
    st.integers(0, 999),
    st.sampled_from([None, "easy", "medium", "hard"]),
    st.booleans(),
)
def test_a_new_level_has_a_tour_and_depends_on_its_seed_alone(size, seed, difficulty, closed):
    level = new("knight", size, seed=seed, difficulty=difficulty, closed=closed)
    assert (level.size, level.closed, level.solve().status) == (size, closed, "solved")
    assert level == new("knight", size, seed=seed, difficulty=difficulty, closed=closed)


def test_a_new_level_has_the_holes_asked_for():
    assert len(new("knight", (8, 8), seed=1, holes=6).holes) == 6


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('"rows": 1001, "cols": 5', "rows: must be from 1 to 1000"),
        ('"rows": 5, "cols": 5, "start": [5, 0]', r"start: \[5, 0\] is off the board"),
        ('"rows": 5, "cols": 5, "start": [1, 1], "holes": [[1, 1]]', "is a hole"),
        ('"rows": 1, "cols": 1, "holes": [[0, 0]]', "no square is left"),
        ('"rows": 5, "cols": 5, "moves": [[0, 1], [3, 3]]', r"move 2, \[3, 3\], is not a knight's jump"),
    ],
)
def test_a_faulty_level_is_refused_with_the_place(keys, words):
    with pytest.raises(LevelError, match=words):
        read(Source.of_text(f'{{"puzzle": "knight", {keys}}}'))


@pytest.mark.parametrize("text", ["a1 c2 closed", " A1, C2; Closed\r\n", '"a1-c2" closed'])
def test_a_path_can_be_typed_in_chess_names(text):
    assert KnightLevel.typed((6, 8), text) == KnightLevel(rows=6, cols=8, start=(5, 0), moves=((4, 2),), closed=True)


@given(st.text("abhz0189 ,-É", max_size=12))
def test_any_typed_text_is_a_level_or_refused_or_left_to_the_readers(text):
    try:
        level = KnightLevel.typed((8, 8), text)
        assert level is None or level.checked().hint().status in ("move", "dead_end")
    except LevelError as error:
        assert "\n" not in str(error)


def test_names_go_on_past_z():
    board = Chessboard(8, 800)
    assert [board.name((7, col)) for col in (0, 25, 26, 702)] == ["a1", "z1", "aa1", "aaa1"]
    assert all(board.named(board.name(square)) == square for square in board)


def test_new_levels_start_all_over_the_board():
    assert len({new("knight", (5, 5), seed=seed).start for seed in range(60)}) > 8
