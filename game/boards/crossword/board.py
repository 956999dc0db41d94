"""The crossword board: the grid, the current clue, and the clue lists or the word panel."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.board import Board, Secret
from hintwise.game.boards.crossword import jobs
from hintwise.game.boards.crossword.drawing.camera import LARGEST_CLUED_SIDE, LARGEST_SIDE, GridCamera, Viewport
from hintwise.game.boards.crossword.drawing.captions import NotesPage, byline, caption, describe_entry
from hintwise.game.boards.crossword.drawing.clues import ClueLists, draw_clue_bar
from hintwise.game.boards.crossword.drawing.painting import paint_game
from hintwise.game.boards.crossword.drawing.sheet import Sheet
from hintwise.game.boards.crossword.words import word_choice
from hintwise.game.boards.crossword.words.word_panel import WordPanel
from hintwise.game.boards.crossword.writing.cursor import is_letter_key, is_text_key, typed_letters
from hintwise.game.boards.crossword.writing.letter_pad import alphabet, draw_letter_pad
from hintwise.game.boards.crossword.writing.marks import CrosswordView, SquareMarks
from hintwise.game.boards.crossword.writing.pen import Pen
from hintwise.game.requests import HANDLED, Action, Notice, Request
from hintwise.game.tasks.task import Question, Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import is_click, key_of
from hintwise.game.ui.layout import centred, clamp, cut_bottom, cut_right, inset
from hintwise.game.ui.theme import GAP, TINY
from hintwise.game.ui.widgets import card
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Entry, Rows, Write
from hintwise.solvers.crossword.hints.facts import AnotherClue

_WIDEST_WORDS, _WIDEST_CLUES = 320, 640
_NARROWEST_GRID = 420  # with less, the clue above it would be cramped
_CLUE_BAR_HEIGHT = 54
_CAPTION_HEIGHT = 18
_TYPING_PAUSE_SECONDS = 1.0  # a key that comes sooner after a letter is more of the same typing


class CrosswordBoard(Board[CrosswordLevel, Rows, Write]):
    """A grid to type in. The clues, or a free fill's words, stand beside it."""

    wants_text = True
    help = (
        "Type the answer to each clue or, in a free fill, any word from the list. Tab goes to the next entry, and "
        "Space or a second click turns the cursor. Shift+Esc hides it, and Tab goes to the buttons.\n"
        "The ? key gives a hint, and more with each press. A tick marks a letter that was checked, a stroke a wrong "
        "one, a dot one that has changed since, and a folded corner one that was revealed."
    )

    def __init__(self, level: CrosswordLevel) -> None:
        super().__init__(level)
        rules = self._rules = level.crossword
        self.pen = Pen(level)
        self.cursor = self.pen.cursor
        self.camera = GridCamera(LARGEST_CLUED_SIDE if rules.clued else LARGEST_SIDE)
        self.has_par = False
        if rules.solution:
            without_key = level.changed(solution=None, rebus=(), alternatives=(), id="", par=None)
            self.secret = Secret("gives answers away", "Show them, for no star", without_key)
        self.listing = Question[jobs.Listing]()  # the words that fit the cursor's entry
        self._clues = ClueLists(level, self.pen.go_to)
        self._words = WordPanel(self.pen.write_word)
        self._notes = NotesPage(level)
        self.has_pad = False
        self._seconds_since_typing = _TYPING_PAUSE_SECONDS
        self._pad_letters = "".join(rules.solution or (*rules.start, "A"))  # with no key, offer A to Z
        self._other_clues: dict[Entry | None, str] = {}  # from hints; they stay on show while the player types
        self._faults: dict[Entry, str] = {}
        self._last_view: CrosswordView | None = None

    def draw(self, canvas: Canvas, area: FRect, view: CrosswordView) -> None:
        if view.picture:
            paint_game(Sheet(canvas, Viewport.whole(canvas, area, self.level.size), self.level), self.level, view)
            return
        self._catch_up(view)
        area = self._draw_page(canvas, area, view)
        if self.has_pad:
            area = draw_letter_pad(canvas, area, alphabet(self._pad_letters), self.pen.press)
        text = describe_entry(self.level, self.cursor.entry, view.position, self._faults)
        if self.cursor.entry in self._other_clues:
            text += f"\n→ {self._other_clues[self.cursor.entry]}"
        area = draw_clue_bar(canvas, area, self.cursor, text)
        if self._notes.is_open:
            self._notes.draw(canvas, area)
            return
        foot, area = cut_bottom(area, 0 if self._rules.clued else _CAPTION_HEIGHT)
        sheet = Sheet(canvas, self.camera.viewport(canvas, area, self.level.size, self.cursor.square), self.level)
        cursor = self.cursor if view.won is None else None
        paint_game(sheet, self.level, view, cursor, self._faults)
        if not self._rules.clued:
            place = foot.centerx, sheet.viewport.bounds.bottom + foot.height / 2 + 6
            line = caption(self.level, self._faults)
            canvas.text(line, place, TINY, canvas.theme.quiet, align="center", width=foot.width)

    def respond(self, event: Event, view: CrosswordView) -> Request | None:
        self._catch_up(view)
        key = key_of(event)
        is_text = self._takes_text and (is_text_key(key) or is_letter_key(event))
        if is_text:
            self._seconds_since_typing = 0
        request = None
        if self._notes.is_open:
            request = self._notes.respond(key)
        elif view.won is None and is_text and not self.cursor.active:
            request = Notice("To type, click a square or press an arrow key.")
        elif view.won is None and key != "Esc":
            request = self._respond_in_grid(event, view)
        if request is None and (is_text or self.takes(key)):
            return HANDLED
        return request

    def _respond_in_grid(self, event: Event, view: CrosswordView) -> Request | None:
        key, cursor = key_of(event), self.cursor
        if is_click(event) and (square := self.camera.square_at(event.pos)):
            if view.position[square[0]][square[1]] != BLOCK:
                cursor.click(square)
            return HANDLED
        if key == "Shift+Esc":  # plain Esc leaves the game
            cursor.active = False
            return HANDLED
        if cursor.active and key in ("Tab", "Shift+Tab"):
            self.pen.next_entry(1 if key == "Tab" else -1)
            return HANDLED
        if self.camera.turn_wheel(event) or cursor.handle_key(key):
            return HANDLED
        if not cursor.active:
            return None
        if letters := typed_letters(event, self.pen.symbols, dotted_i=self.pen.has_dotted_i):
            return self.pen.type(letters)
        if key in ("Backspace", "Delete"):
            return self.pen.erase(back=key == "Backspace")
        if key == "Enter" and not self._rules.clued:
            return self._words.menu(self.listing.answer)
        if key == "Enter":
            self.pen.next_entry(1)
        return None

    def instruction(self, view: CrosswordView) -> str:
        return byline(self.level) if self._rules.clued else "Fill every entry with a word from the list"

    def keys(self, view: CrosswordView) -> Sequence[tuple[str, str]]:
        if self._notes.is_open:
            return (("Esc", "close the notes"),)
        if view.won is not None:
            return ()
        if not self.cursor.active:
            return (("Arrows", "type"),)
        if self._rules.clued:
            return ("Tab", "next"), ("Space", "turn"), ("Shift+Esc", "stop typing")
        return ("Tab", "next"), ("Space", "turn"), ("Enter", "words"), ("Shift+Esc", "stop typing")

    @property
    def _takes_text(self) -> bool:
        """Whether plain keys are kept from the shell, even after a win. In a clued puzzle they always are."""
        return self.cursor.active or self._rules.clued

    @property
    def _is_typing(self) -> bool:
        """Whether text was typed a moment ago. After a win, Enter is then still part of that typing."""
        return self._seconds_since_typing < _TYPING_PAUSE_SECONDS

    def takes(self, key: str) -> bool:
        if self._takes_text and is_text_key(key):
            return True
        if self._notes.is_open or key == "Esc":
            return self._notes.is_open and key == "Esc"
        if self._last_view and self._last_view.won is not None:
            return self._is_typing and key in ("Enter", "Tab")
        return self.cursor.takes(key) or (self.cursor.active and key in self.pen.symbols)

    def actions(self, view: CrosswordView) -> Sequence[Action]:
        pages = []
        if self._notes.text:
            pages.append(Action("Notes", self._notes.toggle, ("F9",), on=self._notes.is_open))
        if self.camera.is_cramped:
            pages.append(Action("Zoom", self.camera.toggle, ("F12",), on=self.camera.is_zoomed))
        if self._rules.clued:
            return [*pages, *self.buttons(view)]
        word_list = Action("Word list…", partial(word_choice.menu, self.level, view.moves), ("F7",))
        return [*self.buttons(view), word_list, *pages]

    def buttons(self, view: CrosswordView) -> Sequence[Action]:
        return [Action("Letters", partial(setattr, self, "has_pad", not self.has_pad), on=self.has_pad)]

    def draw_lists(self, canvas: Canvas, area: FRect, view: CrosswordView) -> None:
        """Draw the clues or, in a free fill, the words that fit the cursor's entry."""
        if self._rules.clued:
            noted = SquareMarks(self.level, view)
            self._clues.draw(canvas, area, lambda entry: any(map(noted.needs_letter, entry.squares)), self.cursor)
        elif entry := self.cursor.entry:
            self._words.draw(canvas, area, entry.pattern(view.position), self.listing.answer)

    def question(self, view: CrosswordView) -> Question[jobs.Listing]:
        if self._rules.clued or not self.cursor.entry:
            return self.listing.ask(None)
        return self.listing.ask(Task(jobs.list_words, self.level, view.position, self.cursor.entry.index))

    def dropped(self, path: Path, view: CrosswordView) -> Request | None:
        if self._rules.clued or not word_choice.may_hold_words(path):
            return None
        return word_choice.with_file(self.level, view.moves, path)

    def update(self, seconds: float, view: CrosswordView) -> bool:
        self._catch_up(view)
        was_typing = self._is_typing
        self._seconds_since_typing += seconds
        has_glided = self.cursor.glide(seconds, view.calm)
        return has_glided or was_typing != self._is_typing

    def completion(self, position: Rows) -> tuple[int, int, str]:
        to_fill = "".join(self._rules.start).count(EMPTY)
        return to_fill - "".join(position).count(EMPTY), to_fill, "letters"

    def _catch_up(self, view: CrosswordView) -> None:
        """Catch up with what has changed since the last view: the moves, the hint, the worker's answer."""
        last = self._last_view
        self._last_view = self.pen.view = view
        if last is None and not self._rules.clued:
            _ = self._rules.words  # read the list now, or a keystroke would wait for it
        if last is None or view.position != last.position:
            self._faults = self._rules.faults(view.position)
            self.pen.follow(last.moves if last else view.moves, view.moves)
        if last is None and self._rules.clued and view.moves:  # a game that is resumed opens where work is left
            self.cursor.go_to(self._rules.entries[-1])
            self.pen.next_entry(1)
        if view.hint and (last is None or view.hint is not last.hint):
            self.pen.look_at(view.hint)
            self._other_clues |= {fact.entry: fact.clue for fact in view.hint.facts_of(AnotherClue)}
        if self.listing.answer:
            self._pad_letters = self.listing.answer.letters

    def _draw_page(self, canvas: Canvas, area: FRect, view: CrosswordView) -> FRect:
        """Draw a page with the lists on its right, and return the room for the grid and its clue."""
        rows, cols = self.level.size
        inner = inset(area, 8)
        grid_width = max(_NARROWEST_GRID, (inner.height - _CLUE_BAR_HEIGHT) * cols / rows)
        widest = _WIDEST_CLUES if self._rules.clued else _WIDEST_WORDS
        list_width = clamp(inner.width - grid_width - GAP, inner.width / 4, widest)
        page = centred(inner, min(inner.width, grid_width + GAP + list_width), inner.height)
        card(canvas, page.inflate(16, 16))
        lists, rest = cut_right(page, list_width, GAP)
        self.draw_lists(canvas, lists, view)
        return rest
