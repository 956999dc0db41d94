"""The jobs that run the user's own code. They take over their process, so give them only to a `Sandbox`."""

import _thread
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from types import FrameType
from typing import Any

from hintwise.game.tasks.console import console
from hintwise.game.tasks.jobs import within
from hintwise.game.tasks.task import Failure
from hintwise.levels.level import AnyLevel
from hintwise.solvers import Knight, Maze, Sliding
from hintwise.solvers.answers import Solution
from hintwise.solvers.budget import CLOCK, Budget, Run
from hintwise.solvers.search.checking import HeuristicCheck, check_heuristic, fault_of
from hintwise.solvers.search.diagnosis.diagnose import Diagnosis, diagnose
from hintwise.solvers.search.own_code import CodeFailed, OutOfTime, OwnCode, OwnParts, checked_heuristic, imports_undone
from hintwise.solvers.search.problem import Heuristic
from hintwise.solvers.search.recording.record import Record, record_search
from hintwise.solvers.search.recording.tracing import SourceLines

Choice = OwnCode | str  # an algorithm or a heuristic: the user's own, or a built-in one's name
Moves = tuple[Hashable, ...]

_OVERRUN_SECONDS = 0.25  # past the time limit, for a search to notice that itself


def warm_up(level: AnyLevel, budget: Budget) -> Iterator[bool]:
    """Have a new process load what a search of this level needs, before there is a search to wait for."""
    level.rules.problem()
    yield True


def solve(
    level: AnyLevel, budget: Budget, moves: Moves, algorithm: Choice, heuristic: Choice | None, limit: Budget
) -> Iterator[Solution[Hashable]]:
    """The search's answer. If the code fails, the task does, with a message that says where."""
    with _supervised(limit, budget, algorithm, heuristic):
        solution = level.rules.solve(
            moves, algorithm=_loaded(algorithm), heuristic=_heuristic(heuristic), budget=within(limit, budget)
        )
    yield named(solution, algorithm, heuristic)


def record(
    level: AnyLevel,
    budget: Budget,
    moves: Moves,
    algorithm: Choice,
    heuristic: Choice | None,
    limit: Budget,
    source: Sequence[SourceLines] = (),
) -> Iterator[Record]:
    """The search step by step, with the lines of `source` that ran. The steps before a failure are kept."""
    try:
        with _supervised(limit, budget, algorithm, heuristic):
            steps = record_search(
                level.rules, moves, _loaded(algorithm), _heuristic(heuristic), within(limit, budget), source
            )
    except CodeFailed as error:
        steps = Record(Solution("unknown", reason=str(error)))
    steps.solution = named(steps.solution, algorithm, heuristic)
    yield steps


def check(
    level: AnyLevel, budget: Budget, moves: Moves, heuristic: Choice, limit: Budget
) -> Iterator[HeuristicCheck[Hashable]]:
    """Whether a heuristic is admissible and consistent."""
    with _supervised(limit, budget, heuristic):
        verdict = check_heuristic(level.rules, moves, _loaded(heuristic), within(limit, budget))
    yield verdict


def diagnosis(level: None, budget: Budget, search: OwnCode, kind: str, limit: Budget) -> Iterator[Diagnosis]:
    """The search's mistake as one of that kind, if it has one."""
    puzzles = Maze(["S..", "##G"]), Maze(["S.*", "##G"]), Sliding([[0, 1], [3, 2]]), Knight(3, 4)
    with _supervised(limit, budget, search):
        found = diagnose(search.load, kind, limit, puzzles)
    yield found


def inference(
    level: AnyLevel, budget: Budget, moves: Moves, rest: Moves, search: OwnParts, limit: Budget
) -> Iterator[str]:
    """How the search's inference rules out the solution that `rest` completes, or else an empty text."""
    rules, position = level.rules, level.rules.after(moves)
    with _supervised(limit, budget, search):
        fault = rules.searches.inference_fault(position, rules.after(rest, position), search.load(), Run(limit))
    yield fault or ""


def as_diagnosis(outcome: Diagnosis | Failure) -> Diagnosis:
    """The outcome of `diagnosis`, where a failure is the fault."""
    return Diagnosis(fault_of(outcome.message), outcome.message) if isinstance(outcome, Failure) else outcome


def as_verdict(outcome: HeuristicCheck[Hashable] | Failure) -> HeuristicCheck[Hashable]:
    """The outcome of `check`, where a failure decides nothing."""
    if isinstance(outcome, Failure):
        return HeuristicCheck(None, None, outcome.message, fault=fault_of(outcome.message))
    return outcome


def named(solution: Solution[Hashable], algorithm: Choice, heuristic: Choice | None) -> Solution[Hashable]:
    """The solution with the user's functions called FILE.py:NAME, so that none is mistaken for a built-in one."""
    if isinstance(algorithm, OwnCode) or not solution.algorithm:
        solution = replace(solution, algorithm=str(algorithm))
    if isinstance(heuristic, OwnCode):
        solution = replace(solution, heuristic=str(heuristic))
    return solution


def _loaded(choice: Choice) -> str | Callable[..., Any]:
    return choice.load() if isinstance(choice, OwnCode) else choice


def _heuristic(choice: Choice | None) -> Heuristic:
    return checked_heuristic(choice.load()) if isinstance(choice, OwnCode) else choice


@contextmanager
def _supervised(limit: Budget, budget: Budget, *choices: Choice | None) -> Iterator[None]:
    """Give the code its console, and interrupt it if it is still running after the time limit.

    Its helper modules are then forgotten, so that the next run meets nothing of this one's.
    """
    parts = [part for choice in choices if isinstance(choice, OwnParts) for _, part in choice.parts]
    paths = {str(code.path): code.path for code in (*choices, *parts) if isinstance(code, OwnCode)}
    deadline = float("inf") if limit.seconds is None else CLOCK.now() + limit.seconds + _OVERRUN_SECONDS
    is_over, main = threading.Event(), threading.get_ident()

    def watch() -> None:
        while not is_over.wait(_OVERRUN_SECONDS / 4):
            if CLOCK.now() <= deadline:
                continue
            if sys.platform == "win32":
                _thread.interrupt_main()
            else:
                signal.pthread_kill(main, signal.SIGINT)  # this also wakes a `get` on an empty queue.Queue

    def interrupt(_: int, running: FrameType | None) -> None:
        for frame, line in traceback.walk_stack(running):
            if path := paths.get(frame.f_code.co_filename):
                raise OutOfTime(f"{path.name}, line {line}: the code ran out of time here.")

    signal.signal(signal.SIGINT, interrupt)
    threading.Thread(target=watch, daemon=True).start()
    try:
        with console(budget.progress), imports_undone():
            yield
    finally:
        is_over.set()
