"""Contrast, and text that must be drawn."""

from itertools import product

import pygame
import pytest
from samples import ALL, level

from hintwise.game.boards.registry import descriptor_of
from hintwise.game.ui.text import rendered, width_of, wrapped
from hintwise.game.ui.theme import DARK, LIGHT, lit_by


def contrast(first, second):
    """As WCAG 2 defines it."""

    def luminance(colour):
        linear = [(c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4) for c in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=lambda theme: theme.name)
def test_text_has_a_contrast_of_4_5(theme):
    accents = [theme.player, theme.hint, theme.done, theme.error, theme.search, *theme.series]
    pairs = [
        *product([theme.text, theme.quiet, *accents], [theme.background, theme.panel, theme.well, theme.raised]),
        *product([theme.on_colour], accents),
        *product([theme.text], [theme.line, *map(theme.tint, accents)]),
        (theme.ink, theme.paper),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=lambda theme: theme.name)
@pytest.mark.parametrize("puzzle", ALL)
def test_text_keeps_that_contrast_in_each_puzzles_light(theme, puzzle):
    theme = lit_by(descriptor_of(level(**ALL[puzzle])).light, theme)
    surfaces = [theme.glow, theme.shade, theme.panel, theme.raised]
    pairs = [
        *product([theme.text, theme.quiet], surfaces),
        *product([theme.hint, theme.done, theme.error], [theme.panel]),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_accented_greek_and_cyrillic_letters_each_have_a_shape_of_their_own():
    letters = "EÉÈÑØŁΩΣЖЯ\uffff"
    assert len({pygame.image.tobytes(rendered(x, 20, DARK.text, False)[0], "RGBA") for x in letters}) == len(letters)


def test_wrapped_text_fits_and_loses_nothing():
    text = "A short clue, then " + "one" * 30 + " word that no line holds"
    lines = wrapped(text, 120, 14, False)
    assert all(width_of(line, 14, False) <= 120 for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
