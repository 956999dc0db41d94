"""A crossword as a PDF page, read back by another library."""

import io
import re

from pypdf import PdfReader

from hintwise.game.boards.crossword.page import CrosswordPage
from hintwise.game.boards.print_options import PrintOptions
from hintwise.levels import new, save
from hintwise.levels.crossword.level import CrosswordLevel


def pages(level):
    return PdfReader(io.BytesIO(CrosswordPage(level).as_pdf())).pages


def text_of(level):
    """All the text, without spaces, as lines break anywhere."""
    return "".join("".join(page.extract_text().split()) for page in pages(level))


def small(clue, **keys):
    return CrosswordLevel(grid=("...", ".#.", "..."), clues={"across": {"1": clue}}, **keys)


def test_every_clue_is_on_the_one_page_and_no_answer_is():
    level = new("crossword", (15, 15), seed=3)
    assert len(pages(level)) == 1
    text = text_of(level)
    for entry in level.crossword.entries:
        assert f"{entry.number}{level.clue(entry)}".replace(" ", "") in text
        assert entry.pattern(level.solution) not in text.replace("ACROSS", "").replace("DOWN", "")


def test_a_users_text_stays_text():
    words = ["{nb}", "**bold**<b>x</b>", r")Tj(\n", "Слово", "Λέξη", "Łódź"]
    typed = " ".join(words)
    assert text_of(small(typed, title=typed, notes=typed)).count("".join(words)) == 3


def test_clues_too_long_for_a_page_go_on_to_the_next():
    words = [f"w{number}" for number in range(2000)]
    level = small("Last", notes=" ".join(words))
    assert len(pages(level)) > 1
    assert re.findall(r"w\d+", " ".join(page.extract_text() for page in pages(level))) == words
    assert text_of(level).count("ACROSS1Last") == 1


def test_bars_and_circles_are_drawn():
    def count(operator, **keys):
        level = CrosswordLevel(grid=("....",) * 4, **keys)
        return sum(name == operator for _, name in pages(level)[0].get_contents().operations)

    assert (count(b"l"), count(b"l", bars=((0, 1, "right"), (1, 0, "below")))) == (0, 2)
    assert (count(b"c"), count(b"c", circles=((1, 1),))) == (0, 4)


def test_characters_that_the_font_lacks_are_named():
    assert CrosswordPage(small("Fire, 火")).warnings[-1].endswith("not printed: 火")


def test_export_writes_a_page_of_a_crossword_and_of_nothing_else(run, tmp_path):
    save(small("Feline"), tmp_path / "cat.json")
    assert not run("export", "cat.json", "--out", "cat.pdf").status
    assert "Feline" in PdfReader(tmp_path / "cat.pdf").pages[0].extract_text()
    refused = run("export", "1 2|3 0", "--puzzle", "sliding", "--out", "tiles.pdf")
    assert (refused.status, "only a crossword" in refused.err) == (2, True)
    assert not (tmp_path / "tiles.pdf").exists()


def test_a_worksheet_has_a_name_line_a_word_bank_and_answers_and_says_what_has_no_clue():
    keys = {"grid": ("...", "#.#"), "solution": ("CAT", "#X#"), "outside": ((1, 0), (1, 2))}
    level = CrosswordLevel(**keys, clues={"across": {"1": "Purrs"}})
    page = CrosswordPage(level, PrintOptions("letter", answers=True, word_bank=True))
    sheet, answers = PdfReader(io.BytesIO(page.as_pdf())).pages
    assert (sheet.mediabox.width, sheet.mediabox.height) == (612, 792)
    assert "Name:" in sheet.extract_text() and "AX, CAT" in sheet.extract_text()
    assert re.findall("[A-Z]", answers.extract_text().removeprefix("Answers")) == list("CATX")
    assert page.warnings == ["there is no clue for 2 Down"]


def test_an_entry_with_no_clue_keeps_its_number_and_a_line_to_write_on():
    assert re.search("ACROSS1Feline3_+DOWN1_+2_+", text_of(small("Feline")))
