"""The chain of deductions that leads to a number, and the difficulties that chains are sorted into."""

from collections.abc import Sequence
from typing import NamedTuple

from hintwise.solvers.knight.chessboard import Chessboard, Claim, Path
from hintwise.solvers.knight.numbered.deduction import RULES, Inference
from hintwise.solvers.knight.numbered.sheet import Sheet

NEXT_NUMBER, LOOKAHEAD = "next-number", "lookahead"
TECHNIQUES = (NEXT_NUMBER, *RULES, LOOKAHEAD)  # from the simplest

# What a jump may ask of a player who has pencilled nothing: the rules, and the most steps.
DIFFICULTIES = {
    "easy": (tuple(RULES)[:4], 2),
    "medium": (tuple(RULES)[:5], 4),
    "hard": (tuple(RULES), 10),
    "very hard": (tuple(RULES), 40),
}


class Chain(NamedTuple):
    """Steps, each with its rule's name, that follow from the sheet and the steps before. The last gives the number."""

    difficulty: str
    steps: tuple[tuple[str, Inference], ...]

    @property
    def technique(self) -> str:
        """The hardest of its rules."""
        return max((rule for rule, _ in self.steps), key=TECHNIQUES.index, default=NEXT_NUMBER)


def find_chain(board: Chessboard, path: Path, difficulty: str, pencil: Sequence[Claim] = ()) -> Chain | None:
    """A short chain to the path's next square, or None if none is found within the difficulty.

    This is Knuth's generalisation of Dijkstra's algorithm. A fact costs the number of steps that it rests on, and the
    cheapest facts are written first. Each keeps its cheapest proof, though two dearer ones might share more steps.
    """
    wanted = len(path) + 1
    sheet = Sheet(board, path, pencil)
    if wanted in sheet.square_of:
        return Chain(difficulty, ())
    made: dict[int, tuple[str, Inference]] = {}  # by its bit in a support
    rules, max_steps = DIFFICULTIES[difficulty]
    for length in range(1, max_steps + 1):
        found = []
        for rule in rules:
            for step in RULES[rule](sheet):
                if step.finding == wanted and sheet.steps_in(step.support) < length:
                    before = [earlier for bit, earlier in made.items() if bit & step.support]
                    return Chain(difficulty, (*before, (rule, step)))
                found.append((rule, step))
        if not found:
            break
        for rule, step in found:
            bit = 1 << sheet.last + 1 + len(made)
            if sheet.steps_in(step.support) < length and sheet.write(step.square, step.finding, step.support | bit):
                made[bit] = rule, step
    return None


def easiest_chain(board: Chessboard, path: Path, pencil: Sequence[Claim] = ()) -> Chain | None:
    """The chain to the path's next square in the first difficulty that has one.

    The search is a heuristic, so it is also run without the pencil, which must never make a chain longer.
    """
    for difficulty in DIFFICULTIES:
        found = [find_chain(board, path, difficulty, known) for known in ((pencil, ()) if pencil else ((),))]
        if chains := [_restated(chain, Sheet(board, path, pencil)) for chain in found if chain]:
            return min(chains, key=lambda chain: len(chain.steps))
    return None


def _restated(chain: Chain, sheet: Sheet) -> Chain:
    """The chain for the sheet that the player sees: without what stands there, and each step by its simplest rule."""
    steps = []
    for rule, step in chain.steps:
        allowed = ((name, other) for name in RULES for other in RULES[name](sheet))
        same = (
            (name, other) for name, other in allowed if (other.square, other.finding) == (step.square, step.finding)
        )
        simplest = next(same, (rule, step))
        if sheet.write(step.square, step.finding):
            steps.append(simplest)
    return Chain(chain.difficulty, tuple(steps))
