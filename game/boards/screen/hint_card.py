"""The card that takes the place of Play's buttons: a hint and its reason, what the solver is doing, or a win."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic, NamedTuple

from hintwise.game.boards.board import AnyBoard
from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.boards.screen.score import win_sentence
from hintwise.game.requests import Action, Choose, OpenLesson, Switch
from hintwise.game.session import coach
from hintwise.game.session.auto_solve import AutoState
from hintwise.game.session.hints import aim_of
from hintwise.game.tasks.task import Task
from hintwise.game.ui.panels.strip import Message
from hintwise.game.ui.theme import Theme
from hintwise.levels.lesson import find_lesson, lessons_of
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Hint, Move, Style, plural
from hintwise.solvers.puzzle import Position

_STYLE_NAMES: dict[Style, str] = {"teach": "Hints: Teach me", "fewest": "Hints: Fewest moves"}
_WARNING = coach.Remark(None, "Watch the solver?", "Once you have seen its way, this level earns no star today.")


class Onward(NamedTuple):
    """The ways on from a win, the main one first, and what it means beyond its own level."""

    actions: Sequence[Action]
    headline: str = "Solved!"
    detail: str = ""


class HintCard(Generic[Position, Move]):
    """Does what H asks, and puts the solver's answers into a message. It also answers "On track?"."""

    offers_styles = True  # for a puzzle that has lessons

    def __init__(self, game: OpenGame[Position, Move], onward: Callable[[AnyLevel], Onward]) -> None:
        self.game = game
        self.session = game.session
        self.board: AnyBoard = game.board
        self._onward = onward
        self.seconds_waited = 0.0  # for the solver
        self._remark: coach.Remark | None = None
        self._remarked_on = game.session.state.latest

    @property
    def is_open(self) -> bool:
        """Whether there is a solver to stop, or an answer to put away."""
        session, hints = self.session, self.session.hints
        is_solving = session.is_waiting or hints.is_thinking or session.auto.is_moving or session.auto.is_under_way
        return bool(is_solving or session.hint or hints.step_under_way or self._remark) and not session.is_finished

    @property
    def hint_at_hand(self) -> Hint[Move] | None:
        """The hint on show, unless the player has turned to another part of the level than it is about."""
        return self.session.hint

    def question(self) -> Task[Hint[Move]] | None:
        """What H asks the solver, or None for a hint about the whole level."""
        return None

    def press_hint(self) -> None:
        """What H does: ask for a hint, then show each plainer one, then play it."""
        session, hints = self.session, self.session.hints
        if session.hint is not self.hint_at_hand:
            session.auto.stop()
        session.auto.finish_showing()
        if hints.following:
            hints.tell_more()
        elif session.hint and session.hint.status != "unknown":
            session.take_hint()
        elif not session.is_finished and not hints.is_awaited:
            session.auto.give_way_to_hint()
            hints.ask(self.question())

    def think_ahead(self, seconds: float) -> None:
        """Let time pass, and have the next hint worked out if H would ask for one."""
        session = self.session
        self.seconds_waited = self.seconds_waited + seconds if session.is_waiting else 0
        if self.hint_at_hand or session.is_finished or session.is_waiting or session.auto.is_moving:
            session.hints.ahead.stop()
        else:
            session.hints.think_ahead(seconds, self.question())

    def toggle_auto(self) -> Choose | None:
        """Start or pause auto-solve. If that would cost a star, the first press only says so."""
        if self._is_star_at_stake and self._remark is not _WARNING:
            self._show_remark(_WARNING)
        else:
            self.session.auto.toggle()
        return None

    def step_auto(self, direction: int) -> None:
        """Go a move back or forward, with the same warning where the move would be the solver's."""
        needs_solver = direction > 0 and (self.session.hints.given_here or not self.session.state.moves_ahead)
        if needs_solver and self._is_star_at_stake:
            self._show_remark(_WARNING)
        else:
            self.session.auto.step(direction)

    @property
    def _is_star_at_stake(self) -> bool:
        """Whether the level's stars are kept, and one could still be won today."""
        return self.game.has_stars_to_win and not self.session.is_finished and not self.session.auto.is_on

    def close(self) -> None:
        """Stop the solver, and put its answer away."""
        self.session.auto.close()
        self._drop_remark()

    def update(self) -> None:
        """Drop a remark on a position that the player has left."""
        session = self.session
        has_moved = self._remarked_on is not session.state.latest
        if self._remark and (has_moved or session.is_waiting or session.auto.is_moving or session.hint):
            self._drop_remark()

    # Actions

    def hint_action(self) -> Action:
        """H, with a label that says what it does now."""
        hint, label = self.hint_at_hand, "Hint"
        if hint and hint.marks:
            label = "Pencil it in" if any(text for *_, text in hint.marks) else "Erase it"
        elif hint and (following := self.session.hints.following):
            usual = "Show me how" if hint.technique else "Tell me more"
            label = self.game.descriptor.hint_label(following) or usual
        elif self.session.hints.step_under_way and not self.session.auto.is_moving:
            label = "Show me how"
        elif hint and hint.moves:
            label = "Play it" if hint.status == "move" else "Fix it"
        elif hint and hint.undo:
            label = f"Undo {hint.undo}"
        enabled = not (hint and hint.status == "impossible")
        return Action(label, self.press_hint, ("H", "?", "Ctrl+H"), enabled=enabled)

    def auto_action(self) -> Action:
        """Space, which starts and pauses auto-solve."""
        label = "Pause" if self.session.auto.is_on else "Auto-solve"
        return Action(label, self.toggle_auto, ("Space", "F5"), enabled=not self.session.is_finished)

    def win_actions(self) -> list[Action]:
        """Where to go after a win. Enter takes the first way. Another try is offered if it could earn more stars."""
        game, onward = self.game, self._onward(self.session.level).actions
        first, *others = *onward, game.another_action()
        best_today = coach.stars(0, 0, game.help.hints)
        if game.result and 0 < game.result.stars < best_today:
            others = [*onward[1:], Action("Try again", game.restart, ("R", "Ctrl+R"))]
        return [replace(first, keys=("Enter",)), *others[:1]]

    def track_action(self) -> Action:
        """Ask whether all is well, without being told a move."""
        return Action("On track?", self._ask_track, ("T", "F6"), enabled=not self.session.is_finished)

    def style_actions(self) -> list[Action]:
        """The styles of hints, where there is a method to teach. The key leads to the one that is not chosen."""
        if not (self.offers_styles and lessons_of(self.session.level.puzzle)):
            return []
        actions = []
        for style, name in _STYLE_NAMES.items():
            is_chosen = style == self.session.hints.style
            if style == "fewest" and not self.board.has_par:
                name = "Hints: Next move"
            keys = () if is_chosen else ("Ctrl+T",)
            actions.append(Action(name, partial(self._choose_style, style), keys, on=is_chosen))
        return actions

    def lesson_actions(self) -> list[Action]:
        """The way to the lesson on the technique that the card speaks of, if there is one."""
        hint = self.session.hints.marked or self.session.auto.aim
        lesson = find_lesson(self.session.level.puzzle, hint.technique) if hint else None
        return [Action("Lesson", partial(OpenLesson, lesson), ("Ctrl+L",))] if lesson else []

    # Words

    def message(self, theme: Theme) -> Message | None:
        """What the card says now, if anything."""
        if result := self.game.result:
            _, headline, detail = self._onward(self.session.level)
            buttons = [*self.win_actions(), Action("Review", partial(Switch, "Review"), ("V", "F4"))]
            sentence = f"{win_sentence(self.game)} {detail}".strip()
            return Message(headline, sentence, buttons, theme.done, "primary", stars=result.stars)
        message = self._about_solver() or self._about_position(theme)
        return replace(message, close=self.close) if message else None

    def advice(self, hint: Hint[Move], theme: Theme) -> Message:
        """What the card says of the hint on show."""
        if hint.status == "move":
            buttons = [self.hint_action(), *self.beside_hint(hint), *self.lesson_actions()]
            return Message(hint.headline, hint.detail, buttons, theme.hint, "hint")
        if hint.status == "dead_end":
            return Message(hint.headline, hint.detail, [self.hint_action()], theme.error, "hint")
        if hint.status == "impossible":
            return Message(hint.headline, hint.detail, [self.game.another_action()], theme.error)
        return Message(hint.headline, hint.detail, [replace(self.hint_action(), label="Try again")], theme.quiet)

    def beside_hint(self, hint: Hint[Move]) -> list[Action]:
        """The buttons beside H's own, for a hint that names a move."""
        can_skip_nudges = self.session.hints.following and hint.moves
        return [Action("Play it", self.session.take_hint)] if can_skip_nudges else []

    def _about_solver(self) -> Message | None:
        session, auto = self.session, self.session.auto
        if auto.state is AutoState.REWINDING:
            moves = plural(auto.moves_to_rewind, "move")
            return Message("Rewinding", f"This was a dead end: {moves} to take back.", [self.auto_action()])
        if auto.state is AutoState.AWAITING_PLAN and session.hint and session.hint.plan:
            found = f"{plural(len(session.hint.plan), 'move')} will do. Looking for a shorter way."
            return Message("Thinking…", found, [replace(self.auto_action(), label="Start now")])
        if session.is_waiting:
            building = self.game.builder.progress
            detail = "You can keep playing: a move stops the search."
            headline = f"Thinking… {int(self.seconds_waited)} s" if self.seconds_waited >= 1 else "Thinking…"
            return Message(headline, f"{building.label}. {detail}" if building else detail)
        return None

    def _about_position(self, theme: Theme) -> Message | None:
        session = self.session
        if step := session.hints.step_under_way:
            hint, buttons = step.hint, [self.hint_action(), *self.lesson_actions()]
            if session.auto.is_moving:
                return Message(hint.headline, hint.detail, buttons, theme.hint, "hint")
            detail = "Keep going: the aim stays marked until you reach it."
            return Message((aim_of(hint) or hint).headline, detail, buttons, theme.hint, "hint")
        if session.hint:
            return self.advice(session.hint, theme)
        if self._remark is _WARNING:
            buttons = [replace(self.auto_action(), label="Watch"), self.hint_action()]
            return Message(_WARNING.headline, _WARNING.detail, buttons, first_style="primary")
        if self._remark:
            is_solvable, headline, detail = self._remark
            colour = theme.quiet
            if is_solvable is not None:
                colour = theme.done if is_solvable else theme.error
            return Message(headline, detail, [self.hint_action()], colour)
        return None

    def _choose_style(self, style: Style) -> None:
        self.session.choose_style(style)
        self.game.profile.change_settings(hint_style=style)

    def _ask_track(self) -> None:
        session = self.session
        self._show_remark(coach.Remark(None, "Checking…", ""))
        task = Task(coach.on_track, session.level, session.state.moves)
        self.game.worker.submit("track", task, lambda remark: setattr(self, "_remark", remark), urgent=True)

    def _show_remark(self, remark: coach.Remark) -> None:
        self.close()
        self._remark = remark
        self._remarked_on = self.session.state.latest

    def _drop_remark(self) -> None:
        self.game.worker.cancel("track")
        self._remark = None
