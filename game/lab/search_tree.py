"""The part of a search tree that fits on a screen, laid out in rows and columns, and the nodes that wait in it."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from hintwise.solvers.search.recording.record import Frame, Node

_LOOK_BACK = 200  # nodes of a path that are searched for forks


@dataclass(frozen=True)
class TreePlace:
    """Where a node is drawn."""

    row: int  # from the top of the part that is shown
    column: float
    hidden: int  # how many of its children there is no room for


def children(frame: Frame, node: int) -> list[int]:
    """The nodes that have been made from this one so far, oldest first."""
    record = frame.record
    taken = int(record.taken[node])
    if taken > frame.steps:
        return []
    # A search with a frontier makes them all in the step that takes their parent.
    last_step = taken if record.has_frontier else frame.steps
    first, end = np.searchsorted(record.born, np.array([taken, last_step + 1], np.int32))
    made = np.flatnonzero(np.asarray(record.parent)[first:end] == node) + first
    return list(made.tolist())


def later_choices(frame: Frame, count: int) -> list[Node]:
    """For a depth-first search: the untried children of its path that it went on to try, in that order."""
    if frame.node is None:
        return []
    parents = np.asarray(frame.record.parent)
    on_path = np.zeros(len(parents) + 1, bool)  # the extra place is for a root's parent, -1
    on_path[frame.node.ancestry] = True
    later = np.flatnonzero(on_path[parents[frame.steps :]])[:count] + frame.steps
    return [Node(frame.record, index) for index in later.tolist()]


def depths_to_show(frame: Frame, node: Node, count: int) -> list[int]:
    """The depths of the nodes to show of a node's path: the last two, then the forks, then the rest, latest first.

    So a maze's corridor takes up no room that a fork could use.
    """
    ancestry = node.ancestry
    depths = range(len(ancestry))[-_LOOK_BACK:]
    first = ancestry[depths[0]]
    end = np.searchsorted(frame.record.born, np.int32(frame.steps), side="right")
    parents = np.asarray(frame.record.parent)[first:end]
    child_counts = np.bincount(parents[parents >= first] - first, minlength=node.index - first + 1)

    def importance(depth: int) -> tuple[bool, bool, int]:
        return depth >= len(ancestry) - 2, bool(child_counts[ancestry[depth] - first] > 1), depth

    return sorted(sorted(depths, key=importance)[-count:])


def lay_out(frame: Frame, path: list[int], rows: int, columns: int) -> dict[int, TreePlace]:
    """The tree under the first node of `path`, with the nodes nearest to its last given room first.

    The path may skip nodes. Each leaf has a column, and a parent stands over the middle of its children.
    """
    row_of = {node: row for row, node in enumerate(path)}
    shown: dict[int, list[int]] = {}
    hidden: dict[int, int] = {}
    below_on_path = dict(pairwise(path))
    ancestors = set(Node(frame.record, path[-1]).ancestry)
    spare_columns = columns - 1
    queue = deque(reversed(path))
    while queue:
        node = queue.popleft()
        every = children(frame, node)
        room = spare_columns + 1 if row_of[node] + 1 < rows else 0
        kept = sorted(every, key=lambda child: (child in ancestors, child), reverse=True)[:room]
        shown[node] = [below_on_path[node] if child in ancestors else child for child in sorted(kept)]
        hidden[node] = len(every) - len(shown[node])
        spare_columns -= max(0, len(shown[node]) - 1)
        for child in shown[node]:
            if child not in row_of:
                row_of[child] = row_of[node] + 1
                queue.append(child)

    places: dict[int, TreePlace] = {}

    def place(node: int, left: int) -> int:
        """Place a subtree from this column on, and give the next free one. It is never deeper than `rows`."""
        right = left
        for child in shown[node]:
            right = place(child, right)
        below = [places[child].column for child in shown[node]] or [left]
        places[node] = TreePlace(row_of[node], (below[0] + below[-1]) / 2, hidden[node])
        return max(right, left + 1)

    place(path[0], 0)
    return places
