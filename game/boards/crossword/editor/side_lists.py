"""What stands beside the editor's grid: the words for the cursor's entry, or the clues."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from pygame import FRect

from hintwise.game.boards.crossword import jobs
from hintwise.game.boards.crossword.drawing.clues import NO_CLUE, ClueLists
from hintwise.game.boards.crossword.editor import drafts, fills
from hintwise.game.boards.crossword.words.word_panel import WordPanel
from hintwise.game.boards.crossword.writing.cursor import Cursor
from hintwise.game.requests import Action, Ask, Notice, Refuse, Replace, Request
from hintwise.game.tasks.task import Question, Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_bottom, cut_top, inset
from hintwise.game.ui.theme import SMALL
from hintwise.game.ui.widgets import button, card, tabs
from hintwise.levels.crossword.level import CrosswordLevel, clues_by_direction
from hintwise.solvers.answers import plural
from hintwise.solvers.crossword.generator.stems import stems
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Entry, is_letter, shown

_ROW_HEIGHT = 30


class SideLists:
    """The lists for one draft, and what was found wrong with it."""

    def __init__(self, draft: CrosswordLevel, cursor: Cursor, shows_clues: bool) -> None:
        self.draft, self._cursor = draft, cursor
        self.shows_clues = shows_clues
        self._letters = drafts.letters_of(draft)
        self._listing = Question[jobs.Listing]()
        self._words = WordPanel(self._write_word)
        entries = draft.crossword.entries
        self._unclued = {entry for entry in entries if drafts.needs_clue(draft, entry)}
        lines = clues_by_direction((entry, f"{shown(self._word(entry))}: {self.clue(entry)}") for entry in entries)
        self._clues = ClueLists(draft.changed(clues=lines), cursor.go_to)
        full = {entry: _stems(self._word(entry).lower()) for entry in entries if EMPTY not in self._word(entry)}
        self.repeats = [pair for pair in combinations(full, 2) if not full[pair[0]].isdisjoint(full[pair[1]])]

    def clue(self, entry: Entry) -> str:
        """An entry's clue, with a flag if its answer has changed."""
        if drafts.is_outdated(self.draft, entry):
            return f"(was for {drafts.clued_answer(self.draft, entry)}) {self.draft.clue(entry)}"
        return self.draft.clue(entry) or NO_CLUE

    def counts(self) -> str:
        """A line such as "78 words · 38 blocks · 5 to clue · Repeats: RUE/RUES"."""
        words, blocks = len(self.draft.crossword.entries), "".join(self._letters).count(BLOCK)
        line = f"{plural(words, 'word')} · {plural(blocks, 'block')} · {len(self._unclued)} to clue"
        repeats = ", ".join("/".join(map(self._word, pair)) for pair in self.repeats)
        return f"{line} · Repeats: {repeats}" if repeats else line

    def question(self) -> Question[jobs.Listing]:
        """The words for the cursor's entry. For a full one they are its alternatives, whatever else is filled."""
        entry, letters = self._cursor.entry, self._letters
        if entry is None or self.shows_clues or not all(map(is_letter, set("".join(letters)) - {BLOCK, EMPTY})):
            return self._listing.ask(None)
        if EMPTY not in self._word(entry):
            letters = drafts.erased(drafts.own_letters(self.draft), drafts.changeable_squares(self.draft, entry))
        return self._listing.ask(Task(jobs.list_words, fills.free_fill(self.draft, letters), letters, entry.index))

    def actions(self) -> Sequence[Action]:
        """What can be done with the words, and with the clues."""
        entry, listing = self._cursor.entry, self._listing.answer
        word = self._word(entry) if entry else ""
        if EMPTY in word:
            word = listing.best[0].word if listing and listing.best else ""
        reject = partial(drafts.with_rejected, self.draft, word)
        return (
            Action("Choose a word…", partial(self._words.menu, listing), ("F5",), enabled=not self.shows_clues),
            Action(f"Reject {word}", lambda: Replace(reject()), ("F6",), enabled=bool(word)),
            Action("Write clue…", self.ask_for_clue),
            Action("Find clues", self._find_clues, ("F8",)),
        )

    def draw(self, canvas: Canvas, area: FRect) -> None:
        """The two tabs, the chosen list, and its buttons."""
        card(canvas, area)
        top, area = cut_top(inset(area, 4), _ROW_HEIGHT + 8)
        show = partial(setattr, self, "shows_clues")
        words = Action("Words", partial(show, False), on=not self.shows_clues)
        tabs(canvas, top, [words, Action("Clues", partial(show, True), on=self.shows_clues)], size=SMALL)
        _, reject, write, find = self.actions()
        for action in (find, write) if self.shows_clues else (reject,):
            row, area = cut_bottom(area, _ROW_HEIGHT + 4)
            button(canvas, inset(row, 4, 2), action, size=SMALL - 1, shows_key=True)
        if self.shows_clues:
            self._clues.draw(canvas, area, self._unclued.__contains__, self._cursor)
        elif entry := self._cursor.entry:
            self._words.draw(canvas, area, f"{entry.name} {self._word(entry)}", self._listing.answer)

    def ask_for_clue(self) -> Request:
        """Ask for the cursor's clue. A missing one leads on to the next that is missing, until none is typed."""
        entry = self._cursor.entry
        if entry is None:
            return Refuse("This square is in no entry.")

        def keep(clue: str) -> Request:
            self.shows_clues = True
            clued = drafts.with_clues(self.draft, {entry: clue})
            others = self._unclued - {entry}
            if not clue or not others or self.draft.clue(entry):
                return Replace(clued)
            self._cursor.go_to(min(others, key=lambda other: (other.index < entry.index, other.index)))
            return Replace(clued, then=SideLists(clued, self._cursor, shows_clues=True).ask_for_clue())

        return Ask(f"Clue for {entry.name}, {shown(self._word(entry))}", keep, self.draft.clue(entry))

    def _find_clues(self) -> Request:
        self.shows_clues = True
        clued = drafts.with_bank_clues(self.draft)
        if clued == self.draft:
            return Notice("No built-in clue was found for the words that need one.")
        return Replace(clued)

    def _write_word(self, word: str) -> Request | None:
        squares = self._cursor.entry.squares if self._cursor.entry else ()
        if len(squares) != len(word):  # the cursor has moved since the list was drawn
            return None
        writes = [(*square, letter) for square, letter in zip(squares, word, strict=True)]
        return Replace(drafts.with_writes(self.draft, writes))

    def _word(self, entry: Entry) -> str:
        return entry.pattern(self._letters)


def _stems(word: str) -> set[str]:
    """A word, and what it is without a plain ending. Rarer endings would pair ARAL with ARE."""
    return stems(word) if word.endswith(("s", "ed", "ing", "er", "ly")) else {word}
