"""The stage: a board in play, with its animation and sound. Play and a lesson each have one."""

from typing import Generic

from pygame import FRect

from hintwise.game.boards.board import AnyBoard, Motion, View
from hintwise.game.requests import Notice, Play, Refuse, Request
from hintwise.game.session.auto_solve import USUAL_RATE
from hintwise.game.session.session import Session
from hintwise.game.storage.profile import Profile
from hintwise.game.tasks.background_builder import BackgroundBuilder
from hintwise.game.tasks.worker import Worker
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.motion import ease_out
from hintwise.game.ui.panels.confetti import draw_confetti
from hintwise.game.ui.sound import Sound, play_sound
from hintwise.game.ui.theme import MOVE_SECONDS, REFUSAL_SECONDS, WIN_SECONDS
from hintwise.levels.campaign import is_finale
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position
from hintwise.solvers.rules import IllegalMove

_AUDIBLE_RATE = 20  # moves a second; faster than this their sounds would be a buzz
_GLIDING_RATE = 3  # moves a second; faster than this, auto-solve does not come to rest between moves


def play_unless_muted(profile: Profile, name: Sound) -> None:
    """Play a sound, if the settings allow it."""
    if profile.settings.sound:
        play_sound(name)


class Stage(Generic[Position, Move]):
    """Shows a game with motion and sound, and plays the moves that its board asks for. Input never waits for motion."""

    def __init__(
        self,
        session: Session[Position, Move],
        board: AnyBoard,
        profile: Profile,
        worker: Worker,
        builder: BackgroundBuilder,
    ) -> None:
        self.session = session
        self.board = board
        self._profile = profile
        self._worker = worker
        self._builder = builder
        self._question: tuple[object, ...] = ()  # the last that was sent, with its task and the solvers built by then
        self._transition = session.state.latest
        self._is_gliding = False
        self._refusal: Refuse | None = None
        self._hint = session.hint
        # The seconds since the last move, refusal and win.
        self._moved_for = self._duration = MOVE_SECONDS
        self._refused_for = REFUSAL_SECONDS
        self._won_for = WIN_SECONDS if session.is_finished else None

    @property
    def view(self) -> View[Position, Move]:
        """The game as it should be drawn now."""
        session, state = self.session, self.session.state
        reduce_motion = self._profile.settings.reduce_motion
        motion = None if reduce_motion else self._motion()
        won = self._won_for if session.is_finished else None
        if won is not None and reduce_motion:
            won = WIN_SECONDS
        return View(
            state.position,
            state.moves,
            motion,
            session.hints.marked or session.auto.marked_aim,
            self._refusal,
            won,
            calm=reduce_motion,
            keeps_secrets=not state.has_seen_answers,
            plan=session.auto.plan,
            marks=state.marks,
            aids=state.aids,
            settings=self._profile.settings,
        )

    def perform(self, request: Play | Refuse) -> Request | None:
        """Play the moves, or show the refusal."""
        session = self.session
        if isinstance(request, Refuse):
            if not self._refusal:
                play_unless_muted(self._profile, "refuse")
                self._refused_for = 0
            self._refusal = request
            return self._notice(request.reason)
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
            session.count_hints(request.hints, shown=min(request.hints, len(request.moves)))
        return self._notice(request.notice) if request.notice else None

    def _notice(self, text: str) -> Notice:
        """A notice that gives way to the next move or hint."""
        session = self.session
        latest, hint = session.state.latest, session.hint
        return Notice(text, holds=lambda: session.state.latest is latest and session.hint is hint)

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether the picture changed."""
        is_moving = self._animate(seconds)
        self._ask_board_question()
        has_board_changed = self.board.update(seconds, self.view)
        return has_board_changed or is_moving

    def leave(self) -> None:
        """Drop the board's question."""
        self._worker.cancel("board")
        self._question = ()

    def draw(self, canvas: Canvas, area: FRect, view: View[Position, Move]) -> None:
        """Draw the board, and the confetti of a win."""
        with canvas.clipped(area.inflate(16, 16)):
            self.board.draw(canvas, area, view)
        if view.won is not None and view.won < WIN_SECONDS:
            draw_confetti(canvas, area, view.won, is_finale(self.board.level))

    def _ask_board_question(self) -> None:
        """Have the worker answer the board's question, again if a better solver has become ready."""
        question = self.board.question(self.view)
        task = question.task if question else None
        asked = question, task, self._builder.builds
        if asked == self._question:
            return
        self._question = asked
        if question and task:
            self._worker.submit("board", task, question.receive)
        else:
            self._worker.cancel("board")

    def _animate(self, seconds: float) -> bool:
        """Let time pass, and say whether anything is moving."""
        session = self.session
        is_winning = self._won_for is not None and self._won_for < WIN_SECONDS
        is_moving = self._moved_for < self._duration or self._refusal is not None or is_winning
        self._moved_for += seconds
        self._refused_for += seconds
        if self._refused_for >= REFUSAL_SECONDS:
            self._refusal = None
        if session.state.latest is not self._transition:
            self._begin_move()
            is_moving = True
        if session.hint and not self._hint:
            play_unless_muted(self._profile, "hint")
        self._hint = session.hint
        if not session.is_finished:
            self._won_for = None
        elif self._won_for is None:
            play_unless_muted(self._profile, "win")
            self._won_for = seconds
        else:
            self._won_for += seconds
        return is_moving

    def _motion(self) -> Motion[Position, Move] | None:
        change = self.session.state.latest
        if change is None or change is not self._transition or self._moved_for >= self._duration:
            return None
        progress = self._moved_for / self._duration
        eased = progress if self._is_gliding else ease_out(progress)
        return Motion(change.before, change.moves, change.backward, eased)

    def _begin_move(self) -> None:
        session, board = self.session, self.board
        change = self._transition = session.state.latest
        self._moved_for = 0
        self._refusal = None
        if change is None:
            return
        moves = change.moves
        start = session.state.position if change.backward else change.before
        rate = session.auto.pace.rate if session.auto.is_moving else 0
        self._is_gliding = rate > _GLIDING_RATE
        by_hand = board.duration(start, moves) if rate <= USUAL_RATE else 0
        in_step = len(moves) / rate if self._is_gliding else 0
        self._duration = max(by_hand, in_step)
        if self._is_gliding:  # a slide over ice takes longer than a step, so that the agent's speed stays even
            session.auto.wait(self._duration - in_step)
        if moves and rate <= _AUDIBLE_RATE:
            play_unless_muted(self._profile, "move" if change.backward else board.sound(start, moves))
