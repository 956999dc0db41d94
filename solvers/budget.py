"""The limits of a search, and the counters that enforce them."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter

from hintwise.solvers.answers import plural
from hintwise.solvers.preparation import PLAIN_NODES, Kernels, Prerequisite, Progress, silent
from hintwise.solvers.steps import Observer

DEFAULT_SECONDS = 10.0


@dataclass(frozen=True, kw_only=True)
class Budget:
    """How much a search may spend. None means no limit."""

    seconds: float | None = DEFAULT_SECONDS
    nodes: int | None = None
    cancelled: Callable[[], bool] | None = None  # called now and then; True stops the search
    wait: bool = True  # False: use only the kernels and tables that are ready, and build none
    progress: Progress = silent  # called while a kernel or table is built


class OutOfBudget(Exception):
    """Raised to stop a search. The message is a sentence for the player."""


class _Clock:
    """The time that budgets are counted in. It stands still while a debugger waits for the user."""

    def __init__(self) -> None:
        self._lost = 0.0
        self._stopped_at: float | None = None

    def now(self) -> float:
        """The time in seconds."""
        return perf_counter() - self._lost if self._stopped_at is None else self._stopped_at

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Stop the clock for a block."""
        self._stopped_at = now = self.now()
        try:
            yield
        finally:
            self._lost = perf_counter() - now
            self._stopped_at = None


CLOCK = _Clock()


class Run:
    """One run of a search: the nodes and time that it has used, and its limits."""

    def __init__(self, budget: Budget | None = None, observer: Observer | None = None) -> None:
        self.budget = budget or Budget()
        self.observer = observer
        self.nodes = 0
        self.generated = 0  # the successors of those nodes
        self.largest_frontier = 0
        self.lower_bound: float | None = None  # the best one proved, kept for when the budget ends
        self.check_every = 16  # nodes between looks at the clock
        self._node_limit = math.inf if self.budget.nodes is None else self.budget.nodes
        self._time_limit = math.inf if self.budget.seconds is None else self.budget.seconds
        self._began = CLOCK.now()

    @property
    def seconds(self) -> float:
        """The time spent searching, without that spent on kernels and tables."""
        return CLOCK.now() - self._began

    @property
    def seconds_left(self) -> float:
        """The time until the search must stop."""
        return self._time_limit - self.seconds

    def check(self) -> None:
        """Raise OutOfBudget if the search may not go on."""
        if self.budget.cancelled and self.budget.cancelled():
            raise OutOfBudget("The search was stopped.")
        if self.nodes >= self._node_limit:
            raise OutOfBudget(f"The search stopped at its limit of {plural(self.nodes, 'node')}.")
        if self.seconds_left <= 0:
            raise OutOfBudget(f"The search ran out of time after {plural(self.nodes, 'node')}.")

    def visit(self, frontier: int = 0) -> None:
        """Count one node before it is expanded, and note the frontier's size. Raises OutOfBudget."""
        if self.nodes % self.check_every == 0 or self.nodes >= self._node_limit:
            self.check()
        self.nodes += 1
        if frontier > self.largest_frontier:
            self.largest_frontier = frontier

    def allowance(self, wanted: int) -> int:
        """How many of the wanted nodes a kernel may search. The caller adds those that it uses to `nodes`.

        A kernel cannot be interrupted, so it works in slices of a few milliseconds.
        """
        self.check()
        return int(min(wanted, self._node_limit - self.nodes))

    def cap(self, nodes: int) -> None:
        """Set a node limit if the budget has none: for searches that keep every node in memory."""
        if self.budget.nodes is None:
            self._node_limit = min(self._node_limit, self.nodes + nodes)

    @contextmanager
    def attempt(self, *, seconds: float = math.inf, nodes: float = math.inf) -> Iterator[None]:
        """Run a block on a part of the budget, and end it without an error if that part runs out."""
        limits = self._time_limit, self._node_limit
        self._time_limit = min(self._time_limit, self.seconds + seconds)
        self._node_limit = min(self._node_limit, self.nodes + nodes)
        try:
            yield
        except OutOfBudget:
            pass
        finally:
            self._time_limit, self._node_limit = limits

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        """Run a block without counting its time."""
        paused = CLOCK.now()
        try:
            yield
        finally:
            self._began += CLOCK.now() - paused

    def can_put_off(self, kernels: Kernels) -> bool:
        """Whether a plain solver should try first, in the hope that the kernels need not be loaded at all."""
        has_node_limit = self.budget.nodes is not None  # the try would use up nodes that a proof may need
        return not kernels.is_loaded and kernels.plain_nodes < PLAIN_NODES and not has_node_limit

    @contextmanager
    def putting_off(self, kernels: Kernels) -> Iterator[None]:
        """Run a plain solver for a moment. If it gives up, its time is not counted, so no proof is lost to it."""
        nodes, began = self.nodes, CLOCK.now()
        with self.attempt(nodes=PLAIN_NODES - kernels.plain_nodes):
            try:
                yield
            except OutOfBudget:
                self._began += CLOCK.now() - began
            finally:
                kernels.plain_nodes += self.nodes - nodes

    def has(self, prerequisite: Prerequisite) -> bool:
        """Whether a kernel or table is ready. It is built first if the budget allows waiting."""
        with self.off_the_clock():
            if prerequisite.load():
                return True
            return self.budget.wait and prerequisite.build(self.budget.progress)
