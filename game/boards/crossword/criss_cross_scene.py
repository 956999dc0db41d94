"""Making a criss-cross: words and clues on the left, and their layout on the right."""

from collections.abc import Sequence
from functools import partial
from math import inf
from pathlib import Path

import msgspec
from platformdirs import user_documents_path
from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.crossword import jobs
from hintwise.game.boards.crossword.drawing.camera import Viewport
from hintwise.game.boards.crossword.drawing.sheet import Sheet
from hintwise.game.boards.print_options import PrintOptions
from hintwise.game.boards.screen.printing import ask_where
from hintwise.game.requests import HANDLED, Action, Browse, Go, Notice, OpenLevel, Request, ask_about
from hintwise.game.storage.disk import Disk
from hintwise.game.storage.own_levels import save_own_level
from hintwise.game.tasks.task import Task
from hintwise.game.tasks.worker import Worker
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import columns, cut_bottom, cut_left, inset
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.panels.strip import cut_strip, draw_buttons
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.text_area import TextArea
from hintwise.game.ui.theme import BUTTON_HEIGHT, SMALL
from hintwise.game.ui.widgets import button, card
from hintwise.levels import LevelError
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.crossword.word_lists.clued_words import list_text
from hintwise.levels.errors import errors_at
from hintwise.levels.source import Source
from hintwise.levels.writing import write_whole
from hintwise.solvers.crossword.grid import Rows

TITLE = "A criss-cross from your words"
_HELP = "Type or paste a word and its clue on each line, or drop a file."
_EXAMPLE = "Our pets\n\ncat: It purrs\nguinea pig: It squeaks\ntortoise: It carries its house"
_PAUSE_SECONDS = 0.5  # in typing, before the words are laid out
_NOTES_HEIGHT = 80
_SWITCHES = _ANSWERS, _BANK, _LETTER, _NO_ACCENTS = "Answer page", "Word bank", "Letter paper", "No accents"


class CrissCrossScene(Scene):
    """The text is kept from one visit to the next. A layout that is played or printed joins the player's levels."""

    is_menu = False

    def __init__(self, disk: Disk, worker: Worker) -> None:
        self._disk, self._worker = disk, worker
        self._draft = disk.folder / "criss-cross.json"
        self._field = TextArea(disk.read(self._draft, partial(msgspec.convert, type=str)) or "", _EXAMPLE)
        self._name = ""  # of the file that the words came from
        self._switched_on = {_ANSWERS}
        self._seen: list[Rows] = []  # the layouts of this text so far
        self._level: CrosswordLevel | None = None
        self.status = ""  # the notes on the layout, or what is wrong with the words
        self._file: Path | None = None  # where it was saved
        self._is_current = False  # whether the level belongs to the text as it is now
        self._pause = 0.0  # the seconds until the search starts: without end if none is due

    def help(self) -> tuple[str, str]:
        return TITLE, f"{_HELP} A first line with an empty one under it is the title."

    def wants_text(self) -> bool:
        return True

    def takes(self, key: str) -> bool:
        return len(key) == 1 or key in ("Space", "Ctrl+V")

    def keys(self) -> Sequence[tuple[str, str]]:
        return ("Ctrl+V", "paste"), ("Ctrl+A", "clear"), ("Ctrl+Z", "undo")

    def actions(self) -> Sequence[Action]:
        return [*self._commands(), Action("back", lambda: Go.HOME, ("Esc",))]

    def respond(self, event: Event) -> Request | None:
        before = self._field.text
        was_used = self._field.respond(event)
        if self._field.text != before:
            self._start_again(_PAUSE_SECONDS)
        return HANDLED if was_used else None

    def dropped(self, path: Path) -> Request:
        with errors_at(path.name):
            source = Source.of_file(path)
            text, doubts = list_text(source)
        if doubts and doubts[0].choices:
            return ask_about(doubts[0], lambda code: self._load(source.with_options(encoding=code).text, path))
        return self._load(text, path)

    def update(self, seconds: float) -> bool:
        self._pause -= seconds
        if self._pause <= 0:
            self._lay_out()
        return self._pause < inf

    def leave(self) -> None:
        self._worker.cancel(self)

    def draw(self, canvas: Canvas, area: FRect) -> None:
        bar, page = chrome.cut_title_row(canvas, area)
        chrome.title_bar(canvas, bar, TITLE, _HELP, lambda: Go.HOME)
        strip, page = cut_strip(canvas, page)
        draw_buttons(canvas, strip, self._commands())
        switches, page = cut_bottom(page, BUTTON_HEIGHT, canvas.gap)
        for place, name in zip(columns(switches, 4, 8), _SWITCHES, strict=True):
            button(canvas, place, Action(name, partial(self._toggle, name), on=name in self._switched_on), "plain")
        words, stage = cut_left(page, page.width * 0.42, canvas.gap)
        self._field.draw(canvas, words)
        card(canvas, stage)
        notes, grid = cut_bottom(inset(stage, 16), _NOTES_HEIGHT, 8)
        if self._level:
            sheet = Sheet(canvas, Viewport.whole(canvas, grid, self._level.size), self._level)
            sheet.paper()
            sheet.letters(self._level.solution or ())
        colour = canvas.theme.error if self._is_current and not self._level else canvas.theme.text
        if self._field.text.strip():
            canvas.paragraph(self.status if self._is_current else "Laying out the words…", notes, SMALL, colour)

    def _commands(self) -> list[Action]:
        is_ready = self._is_current and self._level is not None
        return [
            Action("Open a file", _browse, ("Ctrl+O",)),
            Action("Another", self._lay_out, ("Ctrl+N",), enabled=is_ready),
            Action("Play", lambda: OpenLevel(self._keep()), ("Ctrl+Enter",), enabled=is_ready),
            Action("Print", self._print, ("Ctrl+P",), enabled=is_ready),
        ]

    def _toggle(self, switch: str) -> None:
        self._switched_on ^= {switch}
        if switch == _NO_ACCENTS:
            self._start_again(0)

    def _print(self) -> Request:
        on = self._switched_on
        options = PrintOptions("letter" if _LETTER in on else "a4", answers=_ANSWERS in on, word_bank=_BANK in on)
        return ask_where(self._keep(), jobs.make_page, options)

    def _load(self, text: str, path: Path) -> Request:
        had_text = bool(self._field.text.strip())
        self._field.replace(0, len(self._field.text), text)
        self._name = path.stem
        self._start_again(0)
        return Notice("Ctrl+Z brings back the words that were here.") if had_text else HANDLED

    def _start_again(self, pause: float) -> None:
        """The words have changed: keep them, and lay them out after a pause."""
        self._worker.cancel(self)
        self._pause, self._is_current, self._seen = pause, False, []
        self._name = self._name if self._field.text else ""
        self._disk.later(self._draft, partial(write_whole, self._draft, msgspec.json.encode(self._field.text)))

    def _lay_out(self) -> None:
        self._pause, self._is_current = inf, False
        task = Task(jobs.lay_out, None, self._field.text, self._name, _NO_ACCENTS in self._switched_on, self._seen)
        self._worker.submit(self, task, self._show)

    def _show(self, answer: tuple[CrosswordLevel | None, list[str]]) -> None:
        self._level, notes = answer
        self._is_current, self._file = True, None
        if self._level:
            self._seen.append(self._level.solution or ())
        self.status = " ".join(f"{note[0].upper()}{note[1:]}." for note in reversed(notes))  # the last matter most

    def _keep(self) -> CrosswordLevel:
        """The level in view, which is now saved among the player's own."""
        assert self._level is not None
        try:
            self._file = save_own_level(self._disk, self._level, over=self._file)
        except LevelError as error:  # it can still be played and printed
            self._disk.tell(str(error))
        return self._level


def _browse() -> Request:
    documents = user_documents_path()
    return Browse("Words and clues", (".xlsx", ".csv", ".tsv", ".txt"), documents if documents.is_dir() else None)
