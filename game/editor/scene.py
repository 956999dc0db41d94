"""The editor: set up any position, with undo and a live verdict, then play it, search it or save it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.registry import check_playable
from hintwise.game.boards.screen.mode import Mode, side_panel
from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.boards.screen.stage import play_unless_muted
from hintwise.game.requests import Action, Ask, Notice, Play, Refuse, Replace, Request, Switch
from hintwise.game.storage.disk import Disk
from hintwise.game.storage.own_levels import save_own_level
from hintwise.game.storage.saves import SaveFile
from hintwise.game.tasks.task import Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import columns, cut_top, inset
from hintwise.game.ui.panels.strip import Message, cut_strip, draw_message
from hintwise.game.ui.theme import SMALL, Theme
from hintwise.game.ui.widgets import button, card, stepper
from hintwise.levels import LevelError
from hintwise.levels.level import Level
from hintwise.solvers.answers import Move, Solution
from hintwise.solvers.puzzle import Position

_VERDICT_SECONDS = (0.2, 2.0, 10.0)


class EditScene(Mode[Position, Move]):
    """Edits drafts. On leaving, a changed draft becomes the game's level, which Undo can take back."""

    name = "Edit"

    def __init__(self, game: OpenGame[Position, Move], disk: Disk) -> None:
        super().__init__(game)
        assert game.descriptor.editor, "only a puzzle with an editor has this mode"
        self._editor = game.descriptor.editor()
        self._disk = disk
        self._autosave = SaveFile(disk)  # so that a crash loses no draft
        self._files: dict[str, Path] = {}  # where the draft was saved among My levels, by its title
        self._origin: Level[Position, Move] | None = None  # the game, with its moves, that the drafts come from
        self.draft = self._applied = self.session.level
        self._undos: list[Level[Position, Move]] = []
        self._redos: list[Level[Position, Move]] = []
        self._verdict: Solution[Move] | None = None
        self._asked: Task[object] | None = None  # the editor's question, as it was last sent

    def enter(self) -> None:
        game = super().shown_level()
        if self._origin != game:
            adopted = self._editor.adopt(self.session.level if self.session.is_finished else game)
            title = f"{game.title} (edited)" if game.id else game.title
            self.draft = self._applied = adopted.changed(id="", title=title, about="", par=None)
            self._undos.clear()
            self._redos.clear()
            self._origin = game
            self._files.clear()
        self._ask_verdict()

    def leave(self) -> None:
        self.game.worker.cancel("verdict")
        self.game.worker.cancel("editor")
        if self.draft is not self._applied:
            self._apply()

    def update(self, seconds: float) -> bool:
        super().update(seconds)
        if self._builds != self.game.builder.builds:
            self._ask_verdict()
        question = self._editor.question(self.draft)
        if question and question.task != self._asked:
            self._asked = question.task
            self.game.worker.cancel("editor")
            if question.task:
                self.game.worker.submit("editor", question.task, question.receive)
        return self._editor.update(seconds, self.game.profile.settings.reduce_motion)

    def heading(self) -> tuple[str, str]:
        return self.draft.title or self.draft.kind.title, self._editor.instruction

    def help(self) -> tuple[str, str]:
        return "The editor", (
            f"{self._editor.instruction.rstrip('.')}. After each change the solver says whether the level can be "
            "solved, and why. Play and the Lab take the level as you left it, and Undo there brings back the "
            f"game that you had before. Save puts it among My levels, in {self._disk.folder / 'levels'}."
        )

    def shown_level(self) -> Level[Position, Move]:
        return self.draft

    def respond(self, event: Event) -> Request | None:
        return self._editor.respond(event, self.draft)

    def dropped(self, path: Path) -> Request | None:
        return self._editor.dropped(path, self.draft)

    def takes(self, key: str) -> bool:
        return self._editor.takes(key)

    def wants_text(self) -> bool:
        return self._editor.wants_text

    def keys(self) -> Sequence[tuple[str, str]]:
        return self._editor.keys()

    def own_actions(self) -> Sequence[Action]:
        return [*self._draft_actions(), *self._editor.actions(self.draft)]

    def perform(self, request: Play | Refuse | Replace) -> Request | None:
        if isinstance(request, Refuse):
            play_unless_muted(self.game.profile, "refuse")
            return Notice(request.reason)
        if isinstance(request, Replace) and request.level != self.draft:
            check_playable(request.level)
            if not (request.continues and self._undos):
                self._undos.append(self.draft)
            self._redos.clear()
            self._set_draft(request.level)
        return request.then if isinstance(request, Replace) else None

    def _draft_actions(self) -> list[Action]:
        return [
            Action("Undo", self._undo, ("Ctrl+Z",), enabled=bool(self._undos), repeats=True),
            Action("Redo", self._redo, ("Ctrl+Y", "Ctrl+Shift+Z"), enabled=bool(self._redos), repeats=True),
            Action("Save", lambda: Ask("Save among my levels as", self._save, self.draft.title), ("Ctrl+S",)),
            Action("Play it", self._play),
        ]

    def _undo(self) -> None:
        self._redos.append(self.draft)
        self._set_draft(self._undos.pop())

    def _redo(self) -> None:
        self._undos.append(self.draft)
        self._set_draft(self._redos.pop())

    def _set_draft(self, draft: Level[Position, Move]) -> None:
        if draft.size != self.draft.size:
            self.game.builder.prepare(draft)
        self.draft = draft
        self._autosave.write(draft)
        self._ask_verdict()

    def _ask_verdict(self) -> None:
        self._verdict = self._asked = None
        self._builds = self.game.builder.builds
        task = Task(self._editor.verdict, self.draft, _VERDICT_SECONDS)
        self.game.worker.submit_for_spare_time("verdict", task, partial(setattr, self, "_verdict"))

    def _resize(self, axis: int, step: int) -> Request:
        kind, size = self.draft.kind, list(self.draft.size)
        size[axis] += step
        if not kind.smallest[axis] <= size[axis] <= kind.largest_in_window[axis]:
            return Refuse("Sizes go from {}×{} to {}×{}.".format(*kind.smallest, *kind.largest_in_window))
        return Replace(self._editor.resized(self.draft, (size[0], size[1])))

    def _apply(self) -> None:
        """Make the draft the game's level."""
        self.game.start(self.draft, draft_file=self._autosave)
        self.game.update(0)
        self._autosave = SaveFile(self._disk)
        self._applied = self.draft
        self._origin = super().shown_level()

    def _play(self) -> Request:
        self._apply()
        return Switch("Play")

    def _save(self, title: str) -> Request:
        if not title:
            raise LevelError("Give the level a name.")
        self.perform(Replace(self.draft.changed(title=title)))
        self._files[title] = save_own_level(self._disk, self.draft, over=self._files.get(title))
        return Notice(f"Saved among My levels, as {self._files[title].name}.")

    # Drawing

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        strip, middle = cut_strip(canvas, area)
        tools, stage = side_panel(canvas, middle)
        marked = self._verdict.squares if self._verdict else ()
        with canvas.clipped(stage):
            self._editor.draw(canvas, stage, self.draft, marked)
        self._draw_tools(canvas, tools)
        draw_message(canvas, strip, self._message(canvas.theme))

    def _message(self, theme: Theme) -> Message:
        verdict = self._verdict
        headline, colour = {
            "solved": ("✓ Solvable", theme.done),
            "impossible": ("✗ Cannot be solved", theme.error),
            "unknown": ("? Not decided", theme.quiet),
            "": ("Checking…", theme.quiet),
        }[verdict.status if verdict else ""]
        buttons = self.with_working_keys(self._draft_actions()[::-1])
        return Message(headline, verdict.reason if verdict else "", buttons, colour, "primary")

    def _draw_tools(self, canvas: Canvas, rect: FRect) -> None:
        tight = canvas.is_tight
        card(canvas, rect)
        rest = inset(rect, 12 if tight else 16)
        height = 32 if tight else 38
        for axis, name in enumerate(("rows", "columns")):
            row, rest = cut_top(rest, height, 8)
            stepper(canvas, row, name, f"{self.draft.size[axis]} {name}", partial(self._resize, axis))
        _, rest = cut_top(rest, 4 if tight else 12)
        actions = self._editor.actions(self.draft)
        for first in range(0, len(actions), 2):
            row, rest = cut_top(rest, height, 8)
            for action, place in zip(actions[first : first + 2], columns(row, 2, 8), strict=False):
                button(canvas, place, action, size=13 if tight else SMALL)
