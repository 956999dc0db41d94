"""Shares a pack's levels among the processor's cores, once the work has proved slow enough to repay that."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from time import perf_counter

from hintwise.game.cli.terminal import Item, ProgressBars
from hintwise.game.tasks.task import Answer
from hintwise.solvers.budget import Budget
from hintwise.solvers.preparation import PLAIN_NODES, Kernels, silent

_MAX_CORES = 4  # a search on each may take gigabytes
_START_SECONDS = 0.7  # about what a process needs to load Python, Numba and the tables
_SEND_SECONDS = 0.002  # a quicker item is not worth sending


class _TimeToShare(BaseException):
    """Ends the work in this process, even in the middle of a search."""


@cache
def cores() -> int:
    """How many searches to run at once, so that each has a core. Two threads of one core would slow each other."""
    import psutil

    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else _MAX_CORES
    return min(psutil.cpu_count(logical=False) or 1, allowed, _MAX_CORES)


def share_out(
    work: Callable[[Budget, Item], Answer], items: Sequence[Item], budget: Budget, bars: ProgressBars
) -> Iterator[Answer]:
    """`work(budget, item)` for each item, in order. What the pool fails at is done here, and raises its error here."""
    began, done = perf_counter(), 0

    def check_pace() -> bool:
        spent, left = perf_counter() - began, len(items) - done
        pace = spent / (done + 1)
        repays = spent > _START_SECONDS and pace > _SEND_SECONDS and pace * left > 3 * _START_SECONDS
        if repays and left > 1 and cores() > 1:
            raise _TimeToShare
        return False

    with suppress(_TimeToShare):
        for item in bars.track(items):
            yield work(replace(budget, cancelled=check_pace), item)
            done += 1
            check_pace()  # not before the first item: --out must learn which files the work reads
        return
    import multiprocessing  # here, so that a short command begins sooner

    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # the processes inherit this: Ctrl+C is ours to answer
    with suppress(Exception), multiprocessing.get_context("spawn").Pool(cores(), _begin) as pool:
        signal.signal(signal.SIGINT, on_interrupt)
        processes = multiprocessing.active_children()
        answers = pool.imap(partial(work, replace(budget, progress=silent)), items[done:])
        while done < len(items) and all(each.is_alive() for each in processes):  # a pool waits for the dead for ever
            bars.count(done / len(items))
            with suppress(multiprocessing.TimeoutError):
                yield answers.next(timeout=0.1)
                done += 1
    signal.signal(signal.SIGINT, on_interrupt)
    yield from (work(budget, item) for item in bars.track(items[done:]))


def _begin() -> None:
    """Make one of the pool's processes ready."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand it down
    threading.Thread(target=_end_with_parent, daemon=True).start()
    Kernels.plain_nodes = PLAIN_NODES  # the command has used them up, and an answer must not depend on who finds it


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(0)
