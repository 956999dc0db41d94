"""The square that typing goes to, and the direction in which it runs."""

import unicodedata
from collections.abc import Callable, Sequence

import pygame
from pygame.event import Event

from hintwise.game.ui.keys import ARROWS, is_shortcut
from hintwise.game.ui.layout import Place
from hintwise.game.ui.motion import between, ease_out
from hintwise.game.ui.theme import MOVE_SECONDS
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import Direction, Entry, EntryGrid, capital, is_letter

_MOVING_KEYS = (*ARROWS, "Tab", "Shift+Tab", "Home", "End", "Space", "Esc")


class Cursor:
    """A square and a direction in a grid. While it is inactive it keeps them, and leaves plain keys to the shell."""

    def __init__(self, grid: EntryGrid, stops_at: Callable[[Square], bool], *, active: bool) -> None:
        self.grid = grid
        self.active = active
        self.square = grid.entries[0].squares[0]
        self.direction: Direction = grid.entries[0].direction
        self._stops_at = stops_at
        self._came_from: Place = self.square
        self._progress = 1.0

    @property
    def entry(self) -> Entry | None:
        """The entry that it runs along."""
        return self.grid.entry_at(self.square, self.direction)

    @property
    def crossing(self) -> Entry | None:
        """The other entry through its square."""
        return self.grid.entry_at(self.square, "down" if self.direction == "across" else "across")

    @property
    def shown_at(self) -> Place:
        """Its row and column on the screen, which lie between squares while it glides."""
        return between(self._came_from, self.square, ease_out(self._progress))

    def glide(self, seconds: float, calm: bool) -> bool:
        """Let time pass, and say whether it moved."""
        moving = self._progress < 1
        self._progress = 1.0 if calm else min(1.0, self._progress + seconds / MOVE_SECONDS)
        return moving

    def go(self, square: Square, direction: Direction | None = None) -> None:
        """Stand on a square, and turn if it has an entry only the other way."""
        if square != self.square:
            is_near = abs(square[0] - self.square[0]) + abs(square[1] - self.square[1]) == 1
            self._came_from = self.shown_at if is_near else square
            self._progress = 0.0
        self.square, self.direction = square, direction or self.direction
        if self.entry is None:
            self.turn()

    def go_to(self, entry: Entry) -> None:
        """Stand at the start of an entry, ready to type it."""
        self.active = True
        self.go(entry.squares[0], entry.direction)

    def click(self, square: Square) -> None:
        """Go to a square, or turn on the one where it stands."""
        if self.active and square == self.square:
            self.turn()
        self.active = True
        self.go(square)

    def turn(self) -> None:
        """Run along the crossing entry, if there is one."""
        if crossing := self.crossing:
            self.direction = crossing.direction

    def advance(self, step: int) -> bool:
        """Move by one square within the entry, and say whether there was one."""
        squares = self.entry.squares if self.entry else (self.square,)
        place = squares.index(self.square) + step
        if not 0 <= place < len(squares):
            return False
        self.go(squares[place])
        return True

    def next_entry(self, step: int) -> None:
        """Go to the next entry or the one before: the across ones, then the down ones, and then the first again."""
        entries = self.grid.entries
        self.go_to(entries[(self.entry.index + step) % len(entries)] if self.entry else entries[0])

    def handle_key(self, key: str) -> bool:
        """Move as a key asks, and say whether the key was used. An arrow makes an inactive cursor active."""
        if key not in (_MOVING_KEYS if self.active else ARROWS):
            return False
        if not self.active or key == "Esc":
            self.active = not self.active
        elif key in ARROWS:
            self._arrow(ARROWS[key])
        elif key == "Space":
            self.turn()
        elif key in ("Tab", "Shift+Tab"):
            self.next_entry(1 if key == "Tab" else -1)
        elif self.entry:
            self.go(self.entry.squares[0 if key == "Home" else -1])
        return True

    def takes(self, key: str) -> bool:
        """Whether a key is for typing or moving now."""
        if not self.active:
            return key in ARROWS
        return key in (*_MOVING_KEYS, "Enter", "Backspace", "Delete") or (len(key) == 1 and is_letter(key))

    def _arrow(self, step: tuple[int, int]) -> None:
        direction: Direction = "down" if step[0] else "across"
        if direction != self.direction and self.crossing:
            self.turn()
            return
        rows, cols = self.grid.size
        row, col = self.square[0] + step[0], self.square[1] + step[1]
        while 0 <= row < rows and 0 <= col < cols:
            if self._stops_at((row, col)):
                self.go((row, col), direction)
                return
            row, col = row + step[0], col + step[1]


def typed_letters(event: Event, symbols: Sequence[str] = (), *, dotted_i: bool = False) -> list[str]:
    """The letters that an event types, in capitals. `symbols` count as letters too."""
    if event.type != pygame.TEXTINPUT:
        return []
    text = unicodedata.normalize("NFC", event.text.replace("i", "İ") if dotted_i else event.text)
    return [capital(character)[0] for character in text if is_letter(character) or character in symbols]


def is_text_key(key: str) -> bool:
    """Whether a key types a character, as in "U.S.A." or "RIO GRANDE". The hint's question mark does not count."""
    return key == "Space" or (len(key) == 1 and key != "?")


def is_letter_key(event: Event) -> bool:
    """Whether a key press is about to type a letter. It must not reach the shell, in any alphabet."""
    if event.type != pygame.KEYDOWN or is_shortcut(event):
        return False
    return len(event.unicode) == 1 and is_letter(event.unicode)
