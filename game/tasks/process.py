"""The worker's process, and the messages that go to and from it.

It is a process, not a thread: a plain Python search or Numba's compiler would hold the interpreter's lock, and the
window would stutter. It ends when the window's process does, however that ends, and so does all that it has started.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any, NamedTuple

from msgspec import Struct

from hintwise.game.tasks.process_tree import Watchdog, kill_tree, start_process_group
from hintwise.game.tasks.reads import watch_reads
from hintwise.game.tasks.task import Failure, Task
from hintwise.levels.level import AnyLevel
from hintwise.solvers.budget import Budget

_CANCEL = b"cancel"
_SAME_LEVEL = "the same level"


class BuildProgress(NamedTuple):
    """The kernel or table that a task is building, and how far it has come."""

    label: str
    fraction: float


class FileRead(Struct, frozen=True):
    """The process has opened a file to read it."""

    path: str


class Answered(Struct, frozen=True):
    """The task yielded an answer."""

    answer: Any  # of the type that its Task names; a pipe carries no types


class Ended(Struct, frozen=True):
    """The task is over, and the process is free for another."""

    failure: Failure | None = None


class Lost(Struct, frozen=True):
    """The process is of no more use: it died, or sent what cannot be read."""

    failure: Failure


Message = BuildProgress | FileRead | Answered | Ended | Lost


class WorkerProcess:
    """The window's end of the process. Two threads talk to it, so that a full pipe never stalls a frame."""

    def __init__(self, *, reports_reads: bool = False) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, reports_reads), daemon=True)
        self._process.start()
        far_end.close()
        assert self._process.pid is not None
        self.pid = self._process.pid  # the system's number for the process
        self._watchdog = Watchdog(self.pid)
        self.inbox: SimpleQueue[Message] = SimpleQueue()
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._level: AnyLevel | None = None  # the process keeps it, with all that its rules have worked out
        threading.Thread(target=self._send, daemon=True).start()
        threading.Thread(target=self._receive, daemon=True).start()

    def start(self, task: Task[object]) -> None:
        """Have a task run. However it goes, `Ended` or `Lost` will come to the inbox."""
        is_kept = task.level is not None and task.level is self._level
        try:
            call = pickle.dumps((task.job, _SAME_LEVEL if is_kept else task.level, task.args, task.kwargs))
        except Exception as error:
            self.inbox.put(Ended(Failure.of(error)))
            return
        if task.level is not None:
            self._level = task.level
        self._outbox.put(call)

    def cancel(self) -> None:
        """Ask the running task to stop."""
        self._outbox.put(_CANCEL)

    def kill(self) -> None:
        """End the process and its descendants, without waiting. `Lost` will come to the inbox."""
        kill_tree(self.pid)
        self._process.kill()  # it may not have started its process group yet

    def close(self) -> None:
        """End the process and its descendants, and wait for that."""
        self._outbox.put(None)
        self.kill()
        self._watchdog.close()
        self._process.join()

    def _send(self) -> None:
        with suppress(OSError):
            while call := self._outbox.get():
                self._pipe.send_bytes(call)

    def _receive(self) -> None:
        failure = Failure("The solver's process ended, perhaps for lack of memory.")
        try:
            # Watch the process too: on Windows, one that dies as it starts leaves the pipe open.
            while self._pipe in wait([self._pipe, self._process.sentinel]):
                self.inbox.put(self._pipe.recv())
        except (EOFError, OSError):
            pass
        except Exception as error:
            failure = Failure.of(error)
        self.inbox.put(Lost(failure))


# The rest runs in the worker's process.


def _serve(pipe: Connection, reports_reads: bool) -> None:
    """Run each task that arrives."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's to answer
    start_process_group()
    if sys.platform != "win32":
        os.nice(2)
        # A child that kept the pipe could answer in our place, or hide that we have ended.
        os.set_inheritable(pipe.fileno(), False)
        os.register_at_fork(after_in_child=pipe.close)
    sending = threading.RLock()  # any thread may open a file

    def send(message: Message) -> None:
        if not pipe.closed:
            with sending:
                pipe.send(message)

    if reports_reads:
        watch_reads(lambda path: send(FileRead(path)))
    calls: SimpleQueue[tuple[bytes, threading.Event]] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, calls), daemon=True).start()
    kept_level = None
    with suppress(OSError):
        while not pipe.closed:
            call, cancelled = calls.get()
            try:
                job, level, args, kwargs = pickle.loads(call)
            except Exception as error:
                send(Lost(Failure.of(error)))  # the two ends may now disagree about the kept level
                continue
            if level == _SAME_LEVEL:
                level = kept_level
            elif level is not None:
                kept_level = level
            send(_run(Task(job, level, *args, **kwargs), send, cancelled))


def _listen(pipe: Connection, calls: SimpleQueue[tuple[bytes, threading.Event]]) -> None:
    """Read the pipe while a task runs, so that the task can be cancelled."""
    cancelled = threading.Event()
    try:
        while True:
            call = pipe.recv_bytes()
            if call == _CANCEL:
                cancelled.set()
            else:
                cancelled = threading.Event()
                calls.put((call, cancelled))
    finally:
        try:
            kill_tree(os.getpid())  # the window has gone, and a kernel in mid-run would not notice
        finally:
            os._exit(0)


def _run(task: Task[object], send: Callable[[Message], None], cancelled: threading.Event) -> Ended:
    """Send a task's answers, and return how it ended."""

    def send_progress(label: str, fraction: float) -> None:
        send(BuildProgress(label, fraction))

    budget = Budget(seconds=None, cancelled=cancelled.is_set, wait=False, progress=send_progress)
    try:
        for answer in task.job(task.level, budget, *task.args, **task.kwargs):
            if cancelled.is_set():
                break
            send(Answered(answer))
    except (Exception, SystemExit) as error:  # a bug in a solver must not take the player's game with it
        return Ended(Failure.of(error))
    return Ended()
