"""Standard output for answers, and standard error for everything else. Control characters are never printed."""

from __future__ import annotations

import errno
import os
import re
import shutil
import sys
import textwrap
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from importlib import metadata
from itertools import zip_longest
from typing import TYPE_CHECKING, NoReturn, TypeVar

Item = TypeVar("Item")

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

BAD_INPUT = 2
CLOSED_PIPE = 141
EXIT_STATUS = {"solved": 0, "move": 0, "finished": 0, "impossible": 1, "dead_end": 1, "unknown": 3}

_GAP = "   "  # between a table's columns
# Control characters, which a terminal obeys, and those that reorder the text around them.
_UNSAFE = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    """`text` with nothing in it that could break a line or control a terminal."""
    return " ".join(_UNSAFE.sub(" ", text).split())


def print_text(text: str = "") -> None:
    """Print lines for people."""
    line = _UNSAFE.sub(" ", text) + "\n"
    _write_stdout(line.encode(sys.stdout.encoding, "backslashreplace"))


def print_paragraph(text: str) -> None:
    """Print sentences, broken into lines."""
    print_text(textwrap.fill(one_line(text), 100))


def print_version() -> None:
    """What `--version` prints."""
    print_text(f"hintwise {metadata.version('hintwise')}")


def print_json(text: str) -> None:
    """Print JSON, in UTF-8 whatever the terminal's encoding."""
    escaped = _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    _write_stdout(escaped.rstrip("\n").encode() + b"\n")


def _write_stdout(data: bytes) -> None:
    """Write to standard output, and end quietly if the reader has gone."""
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError as error:
        exit_for_lost_output(error)


def exit_for_lost_output(error: OSError) -> NoReturn:
    """End the program after a write to standard output has failed."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
    if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second for a closed pipe
        sys.exit(CLOSED_PIPE)
    print_error(f"standard output cannot be written: {(error.strerror or '').lower()}")
    sys.exit(BAD_INPUT)


def print_error(message: str) -> None:
    """Print one line on standard error: what went wrong, or what was assumed."""
    print(f"hintwise: {one_line(message)}", file=sys.stderr)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, numeric: Sequence[str] = ()) -> None:
    """Print a table, with the `numeric` columns to the right. Rich's own tables take a millisecond for each row."""
    from rich.cells import cell_len

    table = [list(map(one_line, row)) for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else 200
    gaps, rule = len(_GAP) * (len(widths) - 1), "─" if "utf" in sys.stdout.encoding.lower() else "-"
    while sum(widths) + gaps > room and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    for row in table:
        for line in zip_longest(*map(textwrap.wrap, row, widths), fillvalue=""):
            spaces = (" " * (width - cell_len(text)) for text, width in zip(line, widths, strict=True))
            cells = zip(headings, line, spaces, strict=True)
            print_text(_GAP.join(pad + text if name in numeric else text + pad for name, text, pad in cells).rstrip())
        if row is table[0]:
            print_text(rule * (sum(widths) + gaps))


class ProgressBars:
    """Bars on standard error, if that is a terminal. It is a budget's `progress`, and counts through long lists."""

    def __init__(self) -> None:
        self._tasks: dict[str, TaskID] = {}
        self._counted_at = time.monotonic()

    def __call__(self, task: str, fraction: float) -> None:
        """Show a kernel or table being built. With no terminal, it gets a line."""
        label = f"{task} (once only)"
        if not sys.stderr.isatty() and label not in self._tasks:
            print(f"{label}...", file=sys.stderr)
        self._show(label, fraction)

    def track(self, items: Sequence[Item]) -> Iterator[Item]:
        """The items, with a bar for the share that is done. Close the bars before printing an answer."""
        for done, item in enumerate(items):
            self.count(done / len(items))
            yield item

    def count(self, fraction: float) -> None:
        """Show how much of a pack is done, at most five times a second."""
        if time.monotonic() > self._counted_at + 0.2 and sys.stderr.isatty():
            self._counted_at = time.monotonic()
            self._show("Levels", fraction)

    def close(self) -> None:
        """Take the bars off the screen."""
        if self._tasks and not self._bars.disable:
            self._bars.stop()

    @cached_property
    def _bars(self) -> Progress:
        """Made for the first bar, as most commands show none, and Rich is slow to import."""
        from rich.console import Console
        from rich.progress import Progress

        is_hidden = not sys.stderr.isatty()
        return Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, disable=is_hidden)

    def _show(self, label: str, fraction: float) -> None:
        if label not in self._tasks:
            self._tasks[label] = self._bars.add_task(label, total=1)
        self._bars.update(self._tasks[label], completed=fraction, visible=fraction < 1)
        if any(task.visible for task in self._bars.tasks):
            self._bars.start()
        else:
            self.close()


def progress_bars() -> closing[ProgressBars]:
    """Progress bars for the length of a `with` block."""
    return closing(ProgressBars())
