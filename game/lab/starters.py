"""The commented files that "My code" writes for a student to begin from."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path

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


SEARCH = Starter(
    "search",
    """\
# Your own search, for any of the puzzles.
# Save this file, and the Lab runs it again.
#
# problem.start: the first state
# problem.is_goal(state): whether it is solved
# problem.successors(state): each (move, state, cost)
# problem.estimate(state): a guess at the cost left
#
# Each call of successors is one step in the Lab.
# Return the list of moves, or None if there is no way.

from collections import deque


def search(problem):
    # Breadth-first: the oldest state comes out first.
    # Try pop() for popleft(). Then try A*, with heapq.
    frontier = deque([(problem.start, [])])
    reached = {problem.start}
    while frontier:
        state, moves = frontier.popleft()
        if problem.is_goal(state):
            return moves
        for move, child, cost in problem.successors(state):
            if child not in reached:
                reached.add(child)
                frontier.append((child, moves + [move]))
    return None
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
# A* finds the cheapest way if the guess is never too high.
# Press T in the Lab to have that checked.


def heuristic(position):
    # 0 is never too high, but it is no help either.
    # Try counting the tiles that are out of place.
    return 0
""",
)
