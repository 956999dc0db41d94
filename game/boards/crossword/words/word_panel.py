"""The words that fit the current entry of a free fill, best first."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from hintwise.game.boards.crossword.jobs import Listing
from hintwise.game.requests import Action, Choose, Notice, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_bottom, cut_top, inset
from hintwise.game.ui.theme import BODY, SMALL, TINY
from hintwise.game.ui.widgets import ScrollList
from hintwise.solvers.answers import figure, plural
from hintwise.solvers.crossword.puzzle import Candidate

_VERDICTS = {"fits": ("✓", "leaves a fill"), "fails": ("×", "leaves none"), "unknown": ("?", "not proved")}
_ROOM_FOR_LEGEND = 240  # the least height of a panel that has one
_ONE_LINE_LEGEND = 300  # the least width
_LINE_HEIGHT = 17


class WordPanel:
    """A list of words to click. A word that was proved to leave no fill is grey, and has a cross."""

    def __init__(self, write: Callable[[str], Request | None]) -> None:
        self._write = write
        self._list = ScrollList("words", 28)
        self._pattern = ""

    def draw(self, canvas: Canvas, area: FRect, pattern: str, listing: Listing | None) -> None:
        """The words for an entry with these letters; None while the worker looks them up."""
        theme = canvas.theme
        if pattern != self._pattern:
            self._pattern, self._list.first = pattern, 0
        heading, area = cut_top(area, 24)
        place = heading.left + 8, heading.centery - 2
        canvas.text(_heading(listing), place, SMALL, theme.quiet, bold=True, width=heading.width - 8)
        if area.height >= _ROOM_FOR_LEGEND:
            between = "\n" if area.width < _ONE_LINE_LEGEND else "  ·  "
            text = between.join(map(" ".join, _VERDICTS.values()))
            legend, area = cut_bottom(area, len(text.splitlines()) * _LINE_HEIGHT, 4)
            canvas.paragraph(text, inset(legend, 8, 0), TINY, theme.quiet)
        best = listing.best if listing else ()
        for index, rect in self._list.rows(canvas, area, len(best)):
            self._list.row(canvas, rect, index, len(best), partial(self._write, best[index].word), chosen=False)
            _draw_candidate(canvas, rect, best[index])

    def menu(self, listing: Listing | None) -> Request:
        """The same words as a menu, for the keyboard."""
        if not (listing and listing.best):
            return Notice(_heading(listing))
        actions = [
            Action(word, partial(self._write, word), detail=" ".join(_VERDICTS[verdict]))
            for word, _, verdict in listing.best
        ]
        return Choose(_heading(listing), actions)


def _heading(listing: Listing | None) -> str:
    if listing is None:
        return "Looking for words…"
    if listing.total > len(listing.best):
        return f"Best {len(listing.best)} of {plural(listing.total, 'word')}"
    return plural(listing.total, "word matches", "words match") if listing.total else "No word matches"


def _draw_candidate(canvas: Canvas, rect: FRect, candidate: Candidate) -> None:
    theme = canvas.theme
    word, score, verdict = candidate
    sign_colour = {"fits": theme.done, "fails": theme.error, "unknown": theme.quiet}[verdict]
    canvas.text(_VERDICTS[verdict][0], (rect.left + 14, rect.centery), SMALL, sign_colour, bold=True, align="center")
    taken = canvas.text(figure(score), (rect.right - 8, rect.centery), TINY, theme.quiet, align="right")
    colour = theme.quiet if verdict == "fails" else theme.text
    place, room = (rect.left + 30, rect.centery), rect.width - 44 - taken
    size = BODY - 1 if canvas.measure(word, BODY - 1, bold=True) <= room else TINY
    canvas.text(word, place, size, colour, bold=verdict == "fits", width=room)
