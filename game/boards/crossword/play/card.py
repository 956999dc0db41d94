"""A clued crossword's hint card. Its hints are about the entry under the cursor."""

from functools import cached_property, partial

from hintwise.game.boards.crossword import jobs
from hintwise.game.boards.crossword.board import CrosswordBoard
from hintwise.game.boards.crossword.drawing.clues import short_name
from hintwise.game.boards.crossword.play.answer_key import AnswerKey
from hintwise.game.boards.screen.hint_card import HintCard
from hintwise.game.requests import Action, Choose
from hintwise.game.tasks.task import Task
from hintwise.game.ui.panels.strip import Message
from hintwise.game.ui.theme import Theme
from hintwise.solvers.answers import Hint
from hintwise.solvers.crossword.grid import Rows, Write
from hintwise.solvers.crossword.hints.facts import EasiestCrossing


class CluedCard(HintCard[Rows, Write]):
    """Besides hints, it says when a full grid is wrong, and asks before auto-solve gives answers away."""

    board: CrosswordBoard
    offers_styles = False

    @cached_property
    def key(self) -> AnswerKey | None:
        """The answer key, if the puzzle has one."""
        level = self.board.level
        return AnswerKey(level, self.board.cursor) if level.crossword.solution else None

    @property
    def hint_at_hand(self) -> Hint[Write] | None:
        hints, entry = self.session.hints, self.board.cursor.entry
        is_where_asked = hints.question in (None, self.question())
        is_where_sent = hints.answer and entry and entry.name == hints.answer.entry
        return hints.shown if is_where_asked or is_where_sent else None

    def question(self) -> Task[Hint[Write]] | None:
        entry = self.board.cursor.entry
        return Task(jobs.hint_about, self.board.level, self.session.state.moves, entry.name) if entry else None

    def toggle_auto(self) -> Choose | None:
        auto = self.session.auto
        if self.game.secret and not (auto.is_on or auto.is_under_way):
            choices = [Action("Keep playing", lambda: None), Action("Show them, as hints", auto.toggle)]
            return Choose("Auto-solve shows answers", choices)
        return super().toggle_auto()

    def own_actions(self) -> list[Action]:
        """The buttons that only this card has."""
        return [*self._go_actions(), *self._check_actions()]

    def advice(self, hint: Hint[Write], theme: Theme) -> Message:
        if hint.status == "unknown" and hint.entry:  # the list has no word for it, and more time would not help
            return Message(hint.headline, hint.detail, colour=theme.quiet)
        return super().advice(hint, theme)

    def beside_hint(self, hint: Hint[Write]) -> list[Action]:
        return self._go_actions() or super().beside_hint(hint)

    def message(self, theme: Theme) -> Message | None:
        if self.key and not self.is_open and (check := self._check_actions()):
            detail = self.key.why_not_solved(self.board.pen.view)
            return Message("Not quite", detail, [*check, self.hint_action()], theme.error, "primary")
        return super().message(theme)

    def _go_actions(self) -> list[Action]:
        """The way to the crossing entry that the hint on show names, if the cursor is not there."""
        crossings = self.session.hint.facts_of(EasiestCrossing) if self.session.hint else []
        entries = [crossing.other for crossing in crossings if crossing.other != self.board.cursor.entry]
        go_to = self.board.pen.go_to
        return [Action(f"Go to {short_name(entry)}", partial(go_to, entry), ("Ctrl+G",)) for entry in entries]

    def _check_actions(self) -> list[Action]:
        return self.key.full_grid_actions(self.board.pen.view) if self.key else []
