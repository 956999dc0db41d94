"""Numbered tours as people type them, and as they are printed."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from hintwise.game.boards.knight.page import TourPage
from hintwise.levels import LevelError, load, load_all

GRID = "1 . . 20\n. 5 . .\n. . # .\n3 . . .\n. . . 12\n. . . .\n"


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        GRID.replace(".", "__").replace("5", "05").replace("\n", "\r\n\r\n"),
        GRID.replace(" ", ",").replace(".", ""),
        GRID.replace(" ", "\t").replace(".", ""),
        "".join(f"+---+\n| {line.replace(' ', ' | ')} |\n" for line in GRID.splitlines()),
        f"Sunday's tour\n\n{GRID}",
    ],
)
def test_a_grid_opens_however_it_is_typed(text):
    level = load(text)
    assert (level.size, level.start, level.holes, level.closed) == ((6, 4), (0, 0), ((2, 2),), False)
    assert level.numbers == ((3, 0, 3), (1, 1, 5), (4, 3, 12), (0, 3, 20))
    assert not level.assumptions


def test_the_text_of_a_board_opens_as_that_board():
    level = load(GRID)
    assert load(level.rules.text(level.rules.start)) == level


def test_a_title_can_close_the_tour():
    assert load(f"A closed tour\n{GRID}").closed


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("12", "5", "5 stands twice, on b5 and on d2"),
        ("12", "1", "line 5: 1 stands twice"),
        ("12", "24", "24 on d2"),
        ("12", "l2", 'line 5: "l2" is not a number'),
        (". 12", "12", "line 5 has 3 squares"),
    ],
)
def test_a_slip_is_named(old, new, message):
    with pytest.raises(LevelError, match=message):
        load(GRID.replace(old, new))


def test_a_list_of_sliding_positions_is_no_tour():
    assert {level.puzzle for level in load_all("1 2 3 4 5 6 7 _ 8\n1 2 3 4 5 6 _ 7 8\n1 2 3 4 _ 6 7 5 8")} == {
        "sliding"
    }


def test_the_page_has_the_numbers_and_the_rules():
    text = PdfReader(BytesIO(TourPage(load(GRID)).as_pdf())).pages[0].extract_text()
    assert {"1", "3", "5", "12", "20"} <= set(text.split())
    assert "from 1 to 23" in text
