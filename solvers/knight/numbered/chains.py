"""The chain of deductions that leads to a number, and the difficulties that chains are sorted into."""

from collections.abc import Iterable
from typing import NamedTuple

from hintwise.solvers.knight.chessboard import Chessboard, Link, Path
from hintwise.solvers.knight.numbered.deduction import RULES, Inference
from hintwise.solvers.knight.numbered.sheet import Sheet

NEXT_NUMBER, LOOKAHEAD = "next-number", "lookahead"
TECHNIQUES = (NEXT_NUMBER, *RULES, LOOKAHEAD)  # from the simplest


class Difficulty(NamedTuple):
    """What a jump may ask of a player who has pencilled nothing."""

    rules: tuple[str, ...]
    max_steps: int


DIFFICULTIES = {
    "easy": Difficulty(tuple(RULES)[:4], 2),
    "medium": Difficulty(tuple(RULES)[:5], 4),
    "hard": Difficulty(tuple(RULES), 10),
    "very hard": Difficulty(tuple(RULES), 40),
}


class Chain(NamedTuple):
    """Steps, each with its rule's name, that follow from the sheet and the steps before. The last gives the number."""

    steps: tuple[tuple[str, Inference], ...]

    @property
    def technique(self) -> str:
        """The hardest of its rules."""
        return max((rule for rule, _ in self.steps), key=TECHNIQUES.index, default=NEXT_NUMBER)

    def relies_on(self, number: int) -> bool:
        """Whether the steps use this one of the numbers that the sheet began with."""
        return bool(self.steps and self.steps[-1][1].support >> number & 1)


def find_chain(board: Chessboard, path: Path, difficulty: Difficulty, links: Iterable[Link] = ()) -> Chain | None:
    """A short chain to the path's next square, or None if none is found within the difficulty.

    This is Knuth's generalisation of Dijkstra's algorithm. A fact costs the number of steps that it rests on, and the
    cheapest facts are written first. Each keeps its cheapest proof, though two dearer ones might share more steps.
    """
    wanted = len(path) + 1
    sheet = Sheet(board, path, links)
    if wanted in sheet.square_of:
        return Chain(())
    made: dict[int, tuple[str, Inference]] = {}  # by its bit in a support
    for length in range(1, difficulty.max_steps + 1):
        found = []
        for rule in difficulty.rules:
            for step in RULES[rule](sheet):
                if step.finding == wanted and sheet.steps_in(step.support) < length:
                    before = [earlier for bit, earlier in made.items() if bit & step.support]
                    return Chain((*before, (rule, step)))
                found.append((rule, step))
        if not found:
            break
        for rule, step in found:
            bit = 1 << sheet.last + 1 + len(made)
            if sheet.steps_in(step.support) < length and write(sheet, step, step.support | bit):
                made[bit] = rule, step
    return None


def easiest_chain(board: Chessboard, path: Path, links: Iterable[Link] = ()) -> tuple[str, Chain] | None:
    """The first difficulty that has a chain to the path's next square, and that chain."""
    for name, difficulty in DIFFICULTIES.items():
        if (chain := find_chain(board, path, difficulty, links)) is not None:
            return name, restated(chain, Sheet(board, path, links))
    return None


def restated(chain: Chain, sheet: Sheet) -> Chain:
    """The chain for the sheet that the player sees: without what stands there, and each step by its simplest rule."""
    steps = []
    for rule, step in chain.steps:
        allowed = ((name, other) for name in RULES for other in RULES[name](sheet))
        simplest = next((each for each in allowed if each[1].claim == step.claim), (rule, step))
        if write(sheet, step):
            steps.append(simplest)
    return Chain(tuple(steps))


def write(sheet: Sheet, step: Inference, why: int = 0) -> bool:
    """Write a step's finding on the sheet. False if it stood there already."""
    if isinstance(step.finding, int):
        if step.square not in sheet.empty:
            return False
        sheet.write_number(step.finding, step.square, why)
    else:
        if step.finding in sheet.links[step.square]:
            return False
        sheet.write_link(step.square, step.finding, why)
    return True
