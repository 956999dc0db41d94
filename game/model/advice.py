"""A hint, kept together with the moment of the game that it was given for."""

from dataclasses import dataclass
from typing import Generic

from hintwise.game.model.history import GameState
from hintwise.solvers.answers import Hint, Move
from hintwise.solvers.puzzle import Position


@dataclass(frozen=True)
class Advice(Generic[Position, Move]):
    """A hint that names a move. Keeping to it is why hints never go in circles, and why H and Space agree."""

    origin: GameState[Position, Move]
    hint: Hint[Move]

    def is_for(self, state: GameState[Position, Move]) -> bool:
        """Whether nothing was played or taken back since the hint was given."""
        return state.latest is self.origin.latest

    def rest_of_plan(self, state: GameState[Position, Move]) -> tuple[Move, ...]:
        """The moves still to play, or none if the player has left the plan."""
        line, played = self.origin.moves + self.hint.plan, len(state.moves)
        if state.level is not self.origin.level or played < len(self.origin.moves):
            return ()
        return line[played:] if line[:played] == state.moves else ()

    def has_open_aim(self, state: GameState[Position, Move]) -> bool:
        """Whether the hint names places for the player to fill by any moves, and they are not yet filled."""
        teacher = state.level.rules.teacher
        if not (teacher and self.hint.places):
            return False
        return not teacher.reaches_aim(self.origin.position, self.hint, state.position)

    def marks(self, state: GameState[Position, Move]) -> Hint[Move] | None:
        """What the board shows while the step is under way: the whole hint until it begins, and then its aim."""
        return self.hint if self.is_for(state) else aim_of(self.hint)


def aim_of(hint: Hint[Move]) -> Hint[Move] | None:
    """A teaching hint's first nudge, which names its aim and no move."""
    return hint.nudges[0] if hint.nudges else None
