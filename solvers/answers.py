"""What the solvers answer: a solution, a hint, a count."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from hintwise.solvers import notebook

Move = TypeVar("Move")
Fact = TypeVar("Fact")
Square = tuple[int, int]  # row and column, from 0 at the top left
Mark = tuple[int, int, str, str]  # a note on a square: its row and column, a kind, and a text; "" removes it
Style = Literal["fewest", "teach"]  # of a hint: the best move, or a step of the method that people use


@dataclass(frozen=True)
class Solution(Generic[Move]):
    """The outcome of one search. "impossible" is a proof; out of budget is "unknown"."""

    status: Literal["solved", "impossible", "unknown"]
    moves: tuple[Move, ...] = ()
    cost: float | None = None
    optimal: bool | None = False  # True only when proved; None where all solutions are equal
    lower_bound: float | None = None
    reason: str = ""
    squares: tuple[Square, ...] = ()  # the squares that the reason mentions
    algorithm: str = ""
    heuristic: str = ""
    nodes: int = 0
    largest_frontier: int | None = None  # None if it was not measured, as it cannot be in someone else's search
    seconds: float = 0.0
    generated: int = 0  # the successors that it made, with repeats; 0 if it grows no search tree

    def _repr_html_(self) -> str:
        return solutions_table([self]) + notebook.listing("Moves", self.moves)


@dataclass(frozen=True)
class Deduction:
    """One step of reasoning by a named rule. It finds either a square's number, or a link between two squares."""

    technique: str
    reason: str
    square: Square  # the one that it is about
    grounds: tuple[Square, ...]  # the others that the reason speaks of
    number: tuple[int, int, int] | None = None  # row, column, number
    link: tuple[Square, Square] | None = None


@dataclass(frozen=True)
class Hint(Generic[Move]):
    """What to do next, and why."""

    status: Literal["move", "finished", "dead_end", "impossible", "unknown"]
    headline: str  # a few words: "Slide 7 down"
    detail: str  # why, in a sentence or two: "23 moves left, the fewest possible."
    moves: tuple[Move, ...] = ()  # what taking the hint plays: one move, a whole step, or the letters of a word
    plan: tuple[Move, ...] = ()  # a whole way to finish, beginning with `moves`; empty if none is known
    optimal: bool | None = False  # of the plan; at a dead end, False if `undo` is not proved the fewest
    undo: int = 0  # at a dead end, the fewest latest moves to take back
    squares: tuple[Square, ...] = ()  # the squares that the reason mentions
    nudges: tuple[Hint[Move], ...] = ()  # gentler hints, which the game shows first
    technique: str = ""  # of a teaching hint: the name of its lesson, such as "place-tile"
    places: tuple[tuple[int, int, int], ...] = ()  # a sliding step's aim: each tile, with its row and column
    facts: tuple[object, ...] = ()  # the puzzle's own dataclasses, which the words are made from and boards draw
    entry: str = ""  # if a crossword was asked about one entry: the one that this is about, such as "20 Across"
    another_clue: str | None = None  # for the answer of the entry that was asked about
    deductions: tuple[Deduction, ...] = ()  # the steps, in order, that lead to the move
    marks: tuple[Mark, ...] = ()  # of a nudge: what taking it writes on the board

    @property
    def move(self) -> Move | None:
        """The next move, if the hint is one."""
        return self.moves[0] if self.status == "move" and self.moves else None

    @property
    def step(self) -> tuple[Move, ...]:
        """The moves that reach the hint's aim. The first is `move`."""
        return self.moves if self.status == "move" else ()

    def facts_of(self, kind: type[Fact]) -> list[Fact]:
        """The facts of one class."""
        return [fact for fact in self.facts if isinstance(fact, kind)]

    @property
    def remaining(self) -> int | None:
        """How many moves the plan takes to finish."""
        if self.plan or self.status == "finished":
            return len(self.plan)
        return None

    @property
    def reason(self) -> str:
        """The whole hint as text for a player."""
        return f"{self.headline}. {self.detail}".strip()

    def _repr_html_(self) -> str:
        return notebook.listing(self.headline, [self.detail]) + notebook.listing("Plan", self.plan)


@dataclass(frozen=True)
class Count:
    """The number of solutions: exact if `complete`, and otherwise a lower bound."""

    count: int
    complete: bool
    reason: str = ""
    seconds: float = 0.0


@dataclass(frozen=True)
class Evaluation:
    """What is proved about a position. None stands for "not known"."""

    alive: bool | None  # it can still be finished
    distance: float | None = None  # the least cost of finishing


@dataclass(frozen=True)
class MethodVerdict:
    """How a move looks to someone who plays by the method that the teaching hints use."""

    technique: str  # the one that the position called for
    aim: str  # what it was for, to follow "the aim was to": "bring 5 home"
    serves_aim: bool
    step: tuple[object, ...] = ()  # the method's moves from here, if a hint half-way along them might name others


def solutions_table(solutions: Iterable[Solution[Move]]) -> str:
    """Solutions as a notebook shows them, a row for each."""
    headings = ("Algorithm", "Heuristic", "Result", "Cost", "Nodes", "Seconds", "Reason")
    rows = []
    for each in solutions:
        cost = "" if each.cost is None else figure(each.cost)
        spent = figure(each.nodes), f"{each.seconds:.4f}"
        rows.append((each.algorithm, each.heuristic, each.status, cost, *spent, each.reason))
    return notebook.table(headings, rows)


def say_solved(moves: int, cost: float | None) -> str:
    """How a solution's reason begins. It gives the cost too, where that is not the number of moves."""
    solved = f"Solved in {plural(moves, 'move')}"
    return solved if cost is None or cost == moves else f"{solved} at a cost of {figure(cost)}"


def plural(number: float, noun: str, plural_noun: str = "") -> str:
    """A number with its noun, for reasons: "1 move", "1,200 moves"."""
    if number != 1:
        noun = plural_noun or f"{noun}s"
    return f"{figure(number)} {noun}"


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """One or more names in a sentence: "a1, b3 and c2"."""
    *others, last = names
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def figure(number: float) -> str:
    """A number as people write it: whole if it is whole, or else to two places."""
    is_whole = math.isfinite(number) and abs(number - round(number)) < 1e-6
    return f"{round(number):,}" if is_whole else f"{number:,.2f}"
