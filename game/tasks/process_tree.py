"""A process tree: a process and all that it starts. They are measured together, and they end together.

On Linux and macOS the tree is a process group, with any descendants that have left it. A shell stands by to end it if
we are killed, because a process in a long C call could not notice that itself. On Windows it is a job object, which the
system ends when our handle to it closes.
"""

from __future__ import annotations

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

_PR_SET_CHILD_SUBREAPER = 36  # from Linux's prctl.h


def start_process_group() -> None:
    """Make this process the leader of a new process group."""
    if sys.platform != "win32":
        os.setpgid(0, 0)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # a terminal may stop a background group that prints
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # orphans stay its descendants


def descendants(root: int) -> list[psutil.Process]:
    """The processes that this one has started, and those that they have."""
    import psutil  # here, so that commands which start no process begin sooner

    try:
        return list(psutil.Process(root).children(recursive=True))
    except psutil.Error:
        return []


def holds_more_than(root: int, limit: int) -> bool:
    """Whether a process tree holds more than this many bytes of memory."""
    import psutil

    resident = {}
    with suppress(psutil.Error):
        for process in (psutil.Process(root), *descendants(root)):
            with suppress(psutil.Error):
                resident[process] = process.memory_info().rss
    if sum(resident.values()) > limit and len(resident) > 1:
        # That counted a shared page once for each process. Sharing it out is slow, and macOS allows it only to root.
        for process in resident:
            with suppress(psutil.Error, OSError):  # a system that cannot tell leaves the higher figure
                memory = process.memory_full_info()
                resident[process] = getattr(memory, "pss", memory.uss)
    return sum(resident.values()) > limit


def kill_tree(root: int) -> None:
    """Kill a process tree, the root last."""
    import psutil

    for process in descendants(root):
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(root, signal.SIGKILL)


if sys.platform == "win32":
    from ctypes import wintypes

    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _SET_QUOTA_AND_TERMINATE = 0x0101  # the rights that putting a process in a job needs

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set_limits", ctypes.c_size_t * 2),
            ("process_limit", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("memory_limits", ctypes.c_size_t * 4),
        )

    _kernel32 = ctypes.WinDLL("kernel32")
    _kernel32.CreateJobObjectW.restype = _kernel32.OpenProcess.restype = wintypes.HANDLE

    class Watchdog:
        """Ends a process tree when this process ends, however that happens."""

        def __init__(self, root: int) -> None:
            self._job = wintypes.HANDLE(_kernel32.CreateJobObjectW(None, None))
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            size = ctypes.sizeof(limits)
            _kernel32.SetInformationJobObject(self._job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size)
            process = wintypes.HANDLE(_kernel32.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, root))
            _kernel32.AssignProcessToJobObject(self._job, process)
            _kernel32.CloseHandle(process)

        def close(self) -> None:
            """Stop watching, once the tree has been killed."""
            _kernel32.CloseHandle(self._job)

else:

    class Watchdog:
        """Ends a process tree when this process ends, however that happens."""

        def __init__(self, root: int) -> None:
            # Nothing is written to the pipe, so `read` returns only when the system closes our end.
            command = ["/bin/sh", "-c", 'read line; exec "$@"', "sh", sys.executable, "-P", __file__, str(root)]
            nowhere = subprocess.DEVNULL
            self._shell = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, start_new_session=True
            )

        def close(self) -> None:
            """Stop watching, once the tree has been killed."""
            self._shell.kill()
            self._shell.communicate()


if __name__ == "__main__":
    kill_tree(int(sys.argv[1]))
