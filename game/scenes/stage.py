"""The stage: a board in play, with its motion and its question for the worker. Play and a lesson each have one."""

from collections.abc import Sequence
from typing import Generic

from pygame import FRect

from hintwise.game.boards.board import View
from hintwise.game.requests import Action, Notice, Play, Refuse, Request
from hintwise.game.scenes.animator import Animator, GameOnBoard
from hintwise.game.storage.profile import Profile
from hintwise.game.tasks.background_builder import BackgroundBuilder
from hintwise.game.tasks.worker import Worker
from hintwise.game.ui import chrome
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.confetti import draw_confetti
from hintwise.game.ui.layout import cut_bottom, cut_top, inset
from hintwise.game.ui.motion import shake
from hintwise.game.ui.theme import SMALL, WIN_SECONDS
from hintwise.game.ui.widgets import card, toolbar
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position
from hintwise.solvers.rules import IllegalMove


class Stage(Generic[Position, Move]):
    """Shows a game, and plays the moves that its board asks for."""

    def __init__(
        self, game: GameOnBoard[Position, Move], profile: Profile, worker: Worker, builder: BackgroundBuilder
    ) -> None:
        self.game = game
        self._worker = worker
        self._builder = builder
        self._animator = Animator(game, profile)
        self._question: tuple[object, ...] = ()  # the board's last, with all that its answer depends on

    @property
    def view(self) -> View[Position, Move]:
        """What the board is told."""
        return self._animator.view()

    def perform(self, request: Play | Refuse) -> Request | None:
        """Play the moves, or show the refusal."""
        session = self.game.session
        if isinstance(request, Refuse):
            self._animator.refuse(request)
            return Notice(request.reason)
        if request.moves and session.is_finished:
            return Refuse("This puzzle is solved. Undo or restart to keep playing.")
        try:
            if request.moves or request.marks:
                session.play(request.moves, request.marks)
        except IllegalMove as error:
            return Refuse(f"That move {error}.")
        session.note_findings(request.findings)
        if request.aids is not None:
            session.set_aids(request.aids)
        if request.reveals:
            session.reveal_answers()
        elif request.hints:
            session.count_hints(request.hints)
        if not request.notice:
            return None
        latest = session.state.latest
        return Notice(request.notice, holds=lambda: session.state.latest is latest)

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether the picture changed."""
        is_moving = self._animator.update(seconds)
        self._ask_board_question()
        has_board_changed = self.game.board.update(seconds, self.view)
        return has_board_changed or is_moving

    def leave(self) -> None:
        """Drop the board's question."""
        self._worker.cancel("board")
        self._question = ()

    def draw(
        self,
        canvas: Canvas,
        rect: FRect,
        view: View[Position, Move],
        caption: str = "",
        tools: Sequence[Action] = (),
        *,
        margin: float = 1.5,
    ) -> None:
        """Draw the board on a card, with a line above it and buttons under it. `margin` is in gaps."""
        gap = chrome.gap(canvas)
        card(canvas, rect, canvas.theme.error if view.refusal else None)
        room = inset(rect, margin * gap)
        if caption:
            line, room = cut_top(room, 8, gap)
            size = canvas.fitting(caption, SMALL, line.width)
            canvas.text(
                caption, (line.centerx, line.top + 2), size, canvas.theme.quiet, align="center", width=line.width
            )
        if tools:
            row, room = cut_bottom(room, 32, gap)
            toolbar(canvas, row, tools)
        offset = 5 * shake(self._animator.refused_for) if view.refusal and not view.calm else 0
        with canvas.clipped(inset(rect, 4)):
            self.game.board.draw(canvas, room.move(round(offset), 0), view)
        if view.won is not None and view.won < WIN_SECONDS:
            draw_confetti(canvas, inset(rect, 4), view.won)

    def _ask_board_question(self) -> None:
        """Have the worker answer the board's question, again if a better solver has become ready."""
        question = self.game.board.question(self.view)
        task = question.task if question else None
        asked = question, task, self._builder.builds
        if asked == self._question:
            return
        self._question = asked
        if question and task:
            self._worker.submit("board", task, question.receive)
        else:
            self._worker.cancel("board")
