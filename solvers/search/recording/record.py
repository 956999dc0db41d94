"""A search as it really ran, kept so that any moment of it can be looked at.

The record is the search tree in flat arrays. Each node knows the step that made it and the step that
took it off the frontier, so the picture after n steps is a few array comparisons, and nothing is replayed.
States are not kept: a node has only its mark (`Searches.mark`), which is its move unless the puzzle says otherwise.
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Hashable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.answers import Move, Solution
from hintwise.solvers.budget import Budget, OutOfBudget
from hintwise.solvers.search.problem import SearchFunction, State
from hintwise.solvers.search.recording.tracing import SourceLines, Trace, Tracer
from hintwise.solvers.search.searches import Searches, Solvable
from hintwise.solvers.steps import Revision, Step

MAX_STEPS = 1_000_000
MAX_NODES = 3_000_000
NO_MARK = -1  # the index of a root's mark, where that is None
NEVER = 2**31 - 1  # the step of something that did not happen

Indexes = NDArray[np.int32]
NodeMark = Any  # what is kept of a node: only the puzzle that makes it and the board that draws it know its type


class Record:
    """The steps of one search, and its answer."""

    def __init__(self, solution: Solution[Any]) -> None:
        self.solution = solution  # timed without the recording
        self.marks: Sequence[NodeMark] = ()  # every distinct mark; frames refer to them by index
        self.roots: dict[int, NodeMark] = {}  # the state of each node that has no parent
        self.notes: list[str] = [""]
        # For each node. `born` and `ended` are the steps that put it on the frontier and took it off.
        self.parent, self.mark, self.born, self.ended = (array("i") for _ in range(4))
        self.cost, self.estimate, self.priority = (array("f") for _ in range(3))
        # For each step:
        self.node, self.frontier, self.depth, self.note = (array("i") for _ in range(4))
        self.bound, self.backward = array("f"), array("b")
        self.revisions: dict[int, Indexes] = {}  # for each step that has any, from 1: a row for each `Revision`
        self.trace = Trace()
        self.hides_frontier = False  # the search is someone else's, so its order is known only by what it took

    def __len__(self) -> int:
        return len(self.node)

    @property
    def is_cut(self) -> bool:
        """Whether the search went on after the record was full."""
        return len(self) < self.solution.nodes

    @property
    def has_frontier(self) -> bool:
        """Whether the search keeps an open list, and not a single path."""
        return bool(self.depth) and self.depth[0] < 0

    @cached_property
    def visited(self) -> Indexes:
        """For each step, the index of its node's mark."""
        return np.take(np.asarray(self.mark, np.int32), self.node)

    @cached_property
    def taken(self) -> Indexes:
        """For each node, the step that took it, or NEVER."""
        taken = np.full(len(self.parent), NEVER, np.int32)
        taken[np.asarray(self.node)] = np.arange(1, len(self) + 1)
        return taken

    def revisions_in(self, step: int) -> list[Revision]:
        """The arcs that a step revised, in order."""
        return list(map(Revision._make, self.revisions[step].tolist())) if step in self.revisions else []

    def frame(self, steps: int) -> Frame:
        """The search after this many steps, or after its last."""
        return Frame(self, max(0, min(steps, len(self))))


@dataclass(frozen=True)
class Node:
    """One node of a record."""

    record: Record
    index: int

    @property
    def cost(self) -> float:
        """g."""
        return self.record.cost[self.index]

    @property
    def estimate(self) -> float:
        """h."""
        return self.record.estimate[self.index]

    @property
    def priority(self) -> float:
        """What the algorithm ranks it by: f."""
        return self.record.priority[self.index]

    @property
    def mark(self) -> NodeMark:
        """Its own mark."""
        index = self.record.mark[self.index]
        return None if index == NO_MARK else self.record.marks[index]

    @property
    def root(self) -> NodeMark:
        """The state that its path begins at: the start, or a goal in a backward search."""
        return self.record.roots[self.ancestry[0]]

    @cached_property
    def path_indexes(self) -> Indexes:
        """The indexes of the marks from the root to here."""
        indexes = np.take(np.asarray(self.record.mark, np.int32), self.ancestry)
        return np.compress(indexes != NO_MARK, indexes)

    @cached_property
    def path(self) -> list[NodeMark]:
        """The marks from the root to here."""
        return [self.record.marks[index] for index in self.path_indexes.tolist()]

    @cached_property
    def ancestry(self) -> list[int]:
        """The indexes of the nodes from the root to here."""
        nodes, node, parent = [], self.index, self.record.parent
        while node >= 0:
            nodes.append(node)
            node = parent[node]
        return nodes[::-1]


@dataclass(frozen=True)
class Frame:
    """A search at one moment. It depends on these fields alone."""

    record: Record
    steps: int
    arcs: int | None = None  # how many of the latest step's revisions are done, if not all

    @property
    def is_last(self) -> bool:
        """Whether the search is over, so that `record.solution` may be shown."""
        return self.steps == self.record.solution.nodes

    @cached_property
    def node(self) -> Node | None:
        """The node of the latest step."""
        return Node(self.record, self.record.node[self.steps - 1]) if self.steps else None

    @property
    def path(self) -> list[NodeMark]:
        """The marks that lead to the latest node."""
        return self.node.path if self.node else []

    @property
    def visited(self) -> Indexes:
        """For each step so far, the index of its mark in `record.marks`, or NO_MARK."""
        return self.record.visited[: self.steps]

    @property
    def frontier(self) -> Indexes:
        """For each node on the frontier, the index of its mark."""
        return np.asarray(self.record.mark)[self._waiting]

    @property
    def frontier_size(self) -> int:
        """The size of the open list, or the length of the path."""
        return self.record.frontier[self.steps - 1] if self.steps else 0

    @property
    def opened(self) -> int:
        """How many states the latest step put on the frontier."""
        made = self._nodes_after(self.steps) - self._nodes_after(self.steps - 1)
        if self.node and self.record.born[self.node.index] == self.steps:
            return made - 1  # the step's own node is new too
        return made

    @property
    def withdrawn(self) -> int:
        """How many moves a search of one path took back before its latest step."""
        depth = self.record.depth
        if self.steps < 2 or self.record.has_frontier:
            return 0
        return depth[self.steps - 2] - max(depth[self.steps - 1] - 1, 0)

    @property
    def bound(self) -> float | None:
        """IDA*'s bound."""
        bound = self.record.bound[self.steps - 1] if self.steps else math.nan
        return None if math.isnan(bound) else bound

    @property
    def backward(self) -> bool:
        """Whether the latest step belongs to a search from the goal."""
        return bool(self.steps and self.record.backward[self.steps - 1])

    @property
    def note(self) -> str:
        """The algorithm's own explanation of the latest step, if it gave one."""
        return self.record.notes[self.record.note[self.steps - 1]] if self.steps else ""

    @cached_property
    def revisions(self) -> list[Revision]:
        """The arcs that the latest step has revised so far."""
        return self.record.revisions_in(self.steps)[: self.arcs]

    def best(self, count: int) -> list[Node]:
        """The top of the open list, in the order in which it would be taken."""
        waiting = self._waiting
        if self.record.hides_frontier:
            first = np.argsort(self.record.taken[waiting], kind="stable")[:count]
            return [Node(self.record, index) for index in waiting[first].tolist()]
        priority = np.asarray(self.record.priority)[waiting]
        if len(waiting) > count:
            near = priority <= np.partition(priority, count)[count]
            waiting, priority = waiting[near], priority[near]
        order = np.lexsort((waiting, np.asarray(self.record.estimate)[waiting], priority))
        return [Node(self.record, index) for index in waiting[order[:count]].tolist()]

    def latest(self, mark_index: int) -> Node | None:
        """The newest node so far whose mark has this index."""
        marks = np.asarray(self.record.mark)[: self._nodes_after(self.steps)]
        found = np.flatnonzero(marks == mark_index)
        return Node(self.record, int(found[-1])) if len(found) else None

    @cached_property
    def _waiting(self) -> NDArray[np.intp]:
        ended = np.asarray(self.record.ended)[: self._nodes_after(self.steps)]
        return np.flatnonzero(ended > self.steps)

    def _nodes_after(self, steps: int) -> int:
        return int(np.searchsorted(self.record.born, np.int32(steps), side="right"))


class _Recorder:
    """Fills a record, until it has all that it needs or can hold."""

    def __init__(self, record: Record, searches: Searches[Any, Any], tracer: Tracer | None) -> None:
        self._record = record
        self._tracer = tracer
        self._mark = searches.mark
        self._marks: list[Hashable] = []
        is_numbered = searches.numbered_marks() > 0
        record.marks = range(searches.numbered_marks()) if is_numbered else self._marks
        self._index: Callable[..., Any] = searches.mark if is_numbered else self._index_in_table  # of a node's mark
        self._is_rerun = record.solution.nodes > 0  # the answer is known, so the search is wanted only for its steps
        self._steps = min(record.solution.nodes, MAX_STEPS) if self._is_rerun else MAX_STEPS
        self._is_full = False
        self._now = 0  # the number of the latest step
        self._index_of: dict[Hashable, int] = {None: NO_MARK}
        self._forward: dict[Hashable, int] = {}  # the newest node of each state
        self._backward: dict[Hashable, int] = {}
        self._path: list[int] = []

    def observe(self, step: Step) -> None:
        """Add a step to the record."""
        if self._is_full:
            return
        state, cost, estimate, frontier, opened, depth, move, bound, backward, note, revisions = step
        record = self._record
        newest = self._backward if backward else self._forward
        now = self._now = self._now + 1
        if depth is not None:
            del self._path[depth:]
            parent = self._path[-1] if self._path else -1
            node = self._add(parent, state, self._index(state, move), cost, estimate, cost + estimate)
            self._path.append(node)
        else:
            node = newest.get(state, -1)
            if node < 0 or record.ended[node] != NEVER:
                node = self._add_off_frontier(step, node)
        record.ended[node] = now
        for child, move, cost, estimate, priority in opened:
            added = self._add(node, child, self._index(child, move), cost, estimate, priority)
            replaced = newest.setdefault(child, added)
            if replaced != added:
                newest[child] = added
                record.ended[replaced] = min(record.ended[replaced], now)
        if note not in record.notes:
            record.notes.append(note)
        record.note.append(record.notes.index(note))
        record.depth.append(-1 if depth is None else depth)
        record.bound.append(math.nan if bound is None else bound)
        record.backward.append(backward)
        record.node.append(node)
        record.frontier.append(frontier)
        if revisions:
            record.revisions[now] = np.array(revisions, np.int32)
        if self._tracer:
            self._tracer.end_step()
        self._is_full = now >= self._steps or len(record.parent) >= MAX_NODES
        if self._is_full and self._is_rerun and (record.is_cut or record.solution.status == "unknown"):
            raise OutOfBudget("The record is full.")

    def _add_off_frontier(self, step: Step, earlier: int) -> int:
        """A node for a state that was not waiting: a root, or a twin of its earlier node if it is expanded again."""
        if earlier >= 0 and self._record.hides_frontier:
            parent, mark = self._record.parent[earlier], self._record.mark[earlier]
        else:
            parent, mark = -1, self._index(step.state, None)
        return self._add(parent, step.state, mark, step.cost, step.estimate, step.cost + step.estimate)

    def _add(self, parent: int, state: Hashable, mark: int, cost: float, estimate: float, priority: float) -> int:
        record, node = self._record, len(self._record.parent)
        if parent < 0:
            record.roots[node] = state
        record.parent.append(parent)
        record.mark.append(mark)
        record.born.append(self._now)
        record.ended.append(NEVER)
        record.cost.append(cost)
        record.estimate.append(estimate)
        record.priority.append(priority)
        return node

    def _index_in_table(self, state: Hashable, move: Hashable) -> int:
        mark = self._mark(state, move)
        index = self._index_of.setdefault(mark, len(self._marks))
        if index == len(self._marks):
            self._marks.append(mark)
        return index


def record_search(
    puzzle: Solvable[State, Move],
    moves: Sequence[Move],
    algorithm: str | SearchFunction[State, Move],
    heuristic: str | Callable[..., float] | None,
    budget: Budget,
    source: Sequence[SourceLines] = (),
) -> Record:
    """Run a search, and keep its steps, with the lines of `source` that each one ran.

    A built-in one runs twice: for its answer and time, and then for its steps. The user's own code may print, or
    use chance, so it runs once, and its time includes the recording.
    """
    record = Record(Solution("unknown"))
    record.hides_frontier = callable(algorithm)
    record.trace = Trace(source)
    tracer = Tracer(record.trace, wrappers=1 if callable(algorithm) else 0) if source else None

    def recorded(budget: Budget) -> Solution[Move]:
        observe = _Recorder(record, puzzle.searches, tracer).observe
        with tracer.following() if tracer else nullcontext():
            return puzzle.solve(moves, algorithm=algorithm, heuristic=heuristic, budget=budget, observer=observe)

    if not isinstance(algorithm, str) or callable(heuristic):
        record.solution = recorded(budget)
        return record
    record.solution = puzzle.solve(moves, algorithm=algorithm, heuristic=heuristic, budget=budget)
    if record.solution.nodes:
        recorded(replace(budget, seconds=None))
    return record
