"""The commented files that "My code" writes for a student to begin from."""

import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from hintwise.solvers.search.diagnosis.orders import KINDS, TITLES
from hintwise.solvers.search.own_code import OwnCode


@dataclass(frozen=True)
class Starter:
    """A file's text, and the name of the function in it."""

    name: str
    text: str

    def free_path(self, folder: Path) -> Path:
        """A name for it that nothing in the folder has."""
        paths = (folder / f"my_{self.name}{number if number > 1 else ''}.py" for number in count(1))
        return next(path for path in paths if not path.exists())

    def write(self, path: Path) -> OwnCode:
        """Write it as a new file. Raises ValueError."""
        if path.suffix.lower() != ".py":
            raise ValueError("The name must end in .py")
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(self.text)
        except FileExistsError:
            raise ValueError(f"{path.name} exists already, and is left as it is. Choose another name.") from None
        except OSError as error:
            raise ValueError(f"It cannot be written there: {(error.strerror or '').lower()}.") from error
        return OwnCode(path, self.name)


_SEARCH = """\
# {title} search, for any of the puzzles.
# Each save runs it again. T in the Lab checks it.
#
# problem.start: the first state
# problem.is_goal(state): whether it is solved
# problem.successors(state): each (move, state, cost)
# problem.estimate(state): a guess at the cost left

{imports}


def {kind}(problem):
    frontier = {first}
    closed = set()
    while frontier:
        # 1. Take out {takes}.
        {take}
        # 2. At a goal, return the moves.
        if problem.is_goal(state):
            return moves
        # 3. Skip a state that is closed, or else close it.
        if state in closed:
            continue
        closed.add(state)
        # 4. Add each successor to the frontier.
        for move, child, cost in problem.successors(state):
            {add}
    return None
"""
_QUEUE = {
    "imports": "from collections import deque",
    "first": "deque([(problem.start, [])])  # state, moves",
    "add": "frontier.append((child, moves + [move]))",
}
_HEAP = {
    "imports": "from heapq import heappop, heappush\nfrom itertools import count\n\nties = count()  # breaks ties",
    "first": "[(0, 0, 0, problem.start, [])]\n    # Each is a priority, a tie, g, a state, moves.",
    "take": "_, _, g, state, moves = heappop(frontier)",
}
_PUSH = "heappush(frontier, ({}, next(ties), g + cost, child, moves + [move]))"
_FILLINGS = {
    "bfs": _QUEUE | {"take": "state, moves = frontier.popleft()"},
    "dfs": _QUEUE | {"take": "state, moves = frontier.pop()"},
    "dijkstra": _HEAP | {"add": _PUSH.format("g + cost")},
    "astar": _HEAP | {"add": _PUSH.format("g + cost + problem.estimate(child)")},
    "greedy": _HEAP | {"add": _PUSH.format("problem.estimate(child)")},
}
_LOOP_CODE = re.compile(r"^ {8} *[^# ].*\n", re.MULTILINE)


def search(kind: str, *, is_finished: bool) -> Starter:
    """A search of one of the KINDS. As a skeleton, its loop has only the comments."""
    text = _SEARCH.format(kind=kind, title=TITLES[kind], takes=f"the state with {KINDS[kind].takes}", **_FILLINGS[kind])
    if not is_finished:
        gap = '        raise NotImplementedError("write steps 1 to 4")\n'
        text = _LOOP_CODE.sub("", text).replace("    return None", f"{gap}    return None")
    return Starter(kind, text)


PARTS = Starter(
    "csp",
    """\
# The three parts of backtracking. Improve any of them.
#
# assignment: a dict from entries to their words
# csp.variables, csp.domains[entry], csp.neighbors(entry)
# csp.overlap(a, b): the place in each where they cross
# csp.prune(entry, word): undone when the search backs up


def choose(csp, assignment):
    # Try the entry with the fewest words left.
    return next(entry for entry in csp.variables if entry not in assignment)


def order(csp, assignment, entry):
    return csp.domains[entry]


def infer(csp, assignment, entry):
    # Try pruning the neighbours. False means a dead end.
    return True
""",
)

HEURISTIC = Starter(
    "heuristic",
    """\
# Your own heuristic for A*: a guess at the cost left.
# Save this file, and the Lab runs it again.
#
# A position is, for
# sliding tiles: the tiles row by row, with 0 for the blank
# a maze: (row, col), or with items, position.square
# the knight: the squares visited, each a (row, col)
#
# The problem has rows and cols, and for tiles, goal;
# a maze: goals, gems(position), distance(a, b)
# the knight: jumps(square)
#
# A* finds the cheapest way if the guess is never too high.
# Press T in the Lab to have that checked.


def heuristic(position, problem):
    # 0 is never too high, but it is no help either.
    # Try counting the tiles that are out of place.
    return 0
""",
)
