"""The words around the grid: what the clue bar says, the line under the grid, and the setter's notes."""

from collections.abc import Mapping

from pygame import FRect

from hintwise.game.boards.crossword.clues import NO_CLUE
from hintwise.game.boards.crossword.painting import Game
from hintwise.game.requests import HANDLED, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import inset
from hintwise.game.ui.theme import BODY
from hintwise.game.ui.widgets import ScrollList
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import EMPTY, Entry, Rows

_FAULTS = {"unlisted": "is not in the word list", "repeated": "stands twice"}
_LONGEST_SHOWN_TITLE = 50


def describe_entry(level: CrosswordLevel, entry: Entry | None, position: Rows, faults: Mapping[Entry, str]) -> str:
    """An entry's clue or, in a free fill, how it stands."""
    if entry is None:
        return "This square is in no entry"
    if level.crossword.clued:
        return level.clue(entry) or NO_CLUE
    word = entry.pattern(position)
    if not word.strip(EMPTY):
        return f"Any word of {len(word)} letters"
    if EMPTY in word:
        return f"Any word that fits {' '.join(word).replace(EMPTY, '_')}"
    return f"{word} {_FAULTS[faults[entry]] if entry in faults else 'is in the word list'}"


def caption(level: CrosswordLevel, square: Square, view: Game, faults: Mapping[Entry, str]) -> str:
    """The most useful line to put under the grid."""
    rules = level.crossword
    for entry, fault in faults.items():
        more = f", and {len(faults) - 1} more" * (len(faults) > 1)
        return f"Underlined: {entry.name} {_FAULTS[fault]}{more}"
    if view.won is None and rules.solution and not any(EMPTY in row for row in view.position):
        return "The grid is full, but not all of it is right"
    if view.won is None and any(rebus[:2] == square for rebus in level.rebus):
        return "This square holds several letters: type the first"
    if rules.clued and not rules.solution:
        return "No answer key, so nothing here is checked"
    return " · ".join(filter(None, (level.credit, level.copyright)))


class NotesPage:
    """The setter's notes, shown in place of the grid. Some setters write them into the title."""

    def __init__(self, level: CrosswordLevel) -> None:
        parts = level.title, level.notes, level.credit, level.copyright
        has_notes = level.notes or len(level.title) > _LONGEST_SHOWN_TITLE
        self.text = "\n\n".join(filter(None, parts)) if has_notes else ""
        self.is_open = False
        self._lines = ScrollList("notes", 22)

    def toggle(self) -> None:
        """Open or close it."""
        self.is_open = not self.is_open

    def respond(self, key: str) -> Request | None:
        """Esc closes it, and Up and Down scroll."""
        if key == "Esc":
            self.toggle()
        self._lines.first += {"Up": -1, "Down": 1}.get(key, 0)
        return HANDLED if key in ("Esc", "Up", "Down") else None

    def draw(self, canvas: Canvas, area: FRect) -> None:
        """Draw as many lines as fit."""
        area = inset(area, 8, 4)
        lines = canvas.wrap(self.text, max(40, area.width - 16), BODY - 1)
        for index, rect in self._lines.rows(canvas, area, len(lines)):
            canvas.text(lines[index], rect.midleft, BODY - 1, canvas.theme.text)
