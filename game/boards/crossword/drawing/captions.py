"""The words around the grid: what the clue bar says, the line under the grid, and the setter's notes."""

from collections.abc import Mapping

from pygame import FRect

from hintwise.game.boards.crossword.drawing.clues import NO_CLUE
from hintwise.game.requests import HANDLED, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import VERTICAL_STEPS
from hintwise.game.ui.layout import inset
from hintwise.game.ui.theme import BODY
from hintwise.game.ui.widgets import ScrollList
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.solvers.answers import Hint
from hintwise.solvers.crossword.grid import EMPTY, Entry, Rows, Write
from hintwise.solvers.crossword.hints.facts import AnotherClue, Answer, EasiestCrossing, Letter, WrongInEntry

_FAULTS = {"unlisted": "is not in the word list", "repeated": "is used twice"}
_MAX_SHOWN_TITLE = 50
_HINT_LABELS: dict[type, str] = {  # by a hint's first fact. They name the entry, as the hint before may show another.
    WrongInEntry: "Find a mistake",
    EasiestCrossing: "Easiest crossing",
    AnotherClue: "Another clue for {}",
    Letter: "A letter of {}",
    Answer: "The answer to {}",
}


def hint_label(hint: Hint[Write]) -> str:
    """The label of the button that shows a hint: "A letter of 14D"."""
    label = _HINT_LABELS.get(type(hint.facts[0]), "") if hint.facts else ""
    number, _, direction = hint.entry.partition(" ")
    return label.format(number + direction[:1] or "the entry")


def describe_entry(level: CrosswordLevel, entry: Entry | None, position: Rows, faults: Mapping[Entry, str]) -> str:
    """An entry's clue or, in a free fill, what it still needs or what is wrong with it."""
    if entry is None:
        return "This square is in no entry"
    if level.crossword.clued:
        return level.clue(entry) or NO_CLUE
    word = entry.pattern(position)
    if not word.strip(EMPTY):
        return f"Any word of {len(word)} letters"
    if EMPTY in word:
        return f"Any word that fits {' '.join(word).replace(EMPTY, '_')}"
    if entry in faults:
        return f"{word} {_FAULTS[faults[entry]]}"
    return f"{word} is in the word list"


def caption(level: CrosswordLevel, faults: Mapping[Entry, str]) -> str:
    """The line under a free fill."""
    if faults:
        first, *others = faults
        text = f"Underlined: {first.name} {_FAULTS[faults[first]]}"
        return f"{text}, and {len(others)} more" if others else text
    return " · ".join(filter(None, (level.credit, level.copyright)))


def byline(level: CrosswordLevel) -> str:
    """The line beside a clued puzzle's title."""
    warning = "" if level.solution else "No answer key, so nothing here is checked"
    return " · ".join(filter(None, (warning, level.credit, level.copyright))) or "Type the answer to each clue"


class NotesPage:
    """The setter's notes, shown in place of the grid. Some setters write them into the title."""

    def __init__(self, level: CrosswordLevel) -> None:
        parts = level.title, level.notes, level.credit, level.copyright
        has_notes = level.notes or len(level.title) > _MAX_SHOWN_TITLE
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
        elif key in VERTICAL_STEPS:
            self._lines.first += VERTICAL_STEPS[key]
        else:
            return None
        return HANDLED

    def draw(self, canvas: Canvas, area: FRect) -> None:
        """Draw as many lines as fit."""
        area = inset(area, 8, 4)
        lines = canvas.wrap(self.text, max(40, area.width - 16), BODY - 1)
        for index, rect in self._lines.rows(canvas, area, len(lines)):
            canvas.text(lines[index], rect.midleft, BODY - 1, canvas.theme.text)
