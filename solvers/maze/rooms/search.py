"""New rooms, by local search: change a square, solve the room, and keep it if it has fewer faults.

As in simulated annealing, a slightly worse room is kept too, less often as the search goes on. The search counts
positions and never looks at the clock, so the seed alone decides the result.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise, product

from hintwise.solvers.answers import Square
from hintwise.solvers.chance import Chance
from hintwise.solvers.maze.items import GEM, ITEMS, Arrow, Door
from hintwise.solvers.maze.layout import FIRST_DIAGONAL
from hintwise.solvers.maze.rooms.ideas import Idea
from hintwise.solvers.maze.rooms.room import CERTAIN, Room, gap
from hintwise.solvers.maze.rules import MazeRules

Grid = tuple[str, ...]

TARGETS = {"easy": 10, "medium": 20, "hard": 30}  # of `Room.difficulty`

_EXTRAS = ("*", "*", "*", "rR", "yY", "bB", "R", "Y", ">", "v", "<", "^")  # what one change may add
_ONE_ARROW = str.maketrans("v<^", ">>>")
_MAX_MOVES = 45
_NODES_PER_POINT, _NODES_PER_ROOM = 8_000, 40  # an attempt's budget, by its target; what setting up a room counts as
_ATTEMPTS, _MAX_ATTEMPTS = 4, 30  # to find a room that gives nothing away; to find any
_TOLERANCE = 30  # how much worse a room may be and still be kept, at first
# What each fault weighs. The small ones together stay under a giveaway, and the giveaways under an idle item.
_MOVE, _PLAIN_STEP, _WALL, _ITEM, _POINT_OFF_TARGET, _OPEN_SIDE, _EYESORE = 1, 2, 2, 8, 10, 20, 60
_GIVEAWAY, _IDLE_ITEM, _NO_IDEA = 1_000, 20_000, 1_000_000


class RoomSearch:
    """A search for a room with one idea. With ice it is a rink with rocks, and without, streets between pillars."""

    def __init__(self, size: tuple[int, int], chance: Chance, target: int, kinds: Collection[str], idea: Idea) -> None:
        self._size, self._chance, self._idea = size, chance, idea
        self._target = min(target, idea.hardest)
        self._allowed_luck = CERTAIN // 2 ** min(target // 4, 8)  # 25% when easy, 3% when medium, 0.8% when hard
        self._extras = [signs for signs in _EXTRAS if ITEMS[signs[0]].technique in kinds]
        self._max_items = len(idea.signs) + target // 10
        self._ground = "~" if "~" in idea.signs else "."
        self._spots = self._doorways = squares = list(product(range(size[0]), range(size[1])))
        if self._ground == ".":
            self._max_items += 1  # on floor, all the difficulty comes from items
            self._spots = [(row, col) for row, col in squares if row % 2 == col % 2 == 0]
            self._doorways = [(row, col) for row, col in squares if row % 2 != col % 2]
        self._nodes = 0

    def run(self) -> Grid:
        """A room in which every item matters, as near the target difficulty as was found. Raises ValueError."""
        found = []
        for attempt in range(1, _MAX_ATTEMPTS + 1):
            found.append(self._attempt())
            faults, grid = min(found)
            if faults < (_GIVEAWAY if attempt < _ATTEMPTS else _IDLE_ITEM):
                return grid
        raise ValueError("size: no room with this idea was found: try a larger one")

    def _attempt(self) -> tuple[float, Grid]:
        self._nodes, budget = 0, _NODES_PER_POINT * max(self._target, TARGETS["easy"])
        faults, grid = best = math.inf, self._first_grid()
        while self._nodes < budget:
            changed = self._changed(grid) if faults < math.inf else self._first_grid()
            bar = faults + self._chance.below(_TOLERANCE * (budget - self._nodes) // budget + 1)
            total: float = 0
            for fault in self._faults(changed):
                total += fault
                if total > bar or total == math.inf:
                    break
            else:
                faults, grid = total, changed
                best = min(best, (faults, grid))
        return best

    def _first_grid(self) -> Grid:
        grid: Grid = ("#" * self._size[1],) * self._size[0]
        for square in self._spots + self._doorways:
            grid = painted(grid, square, self._ground)
        walls = len(self._doorways) // (8 if self._ground == "~" else 2)
        return self._with(grid, "#" * walls + self._idea.signs + "S")

    def _with(self, grid: Grid, signs: str) -> Grid:
        """The grid with each of these signs on a random square that suits it."""
        for sign in signs:
            grid = painted(grid, self._chance.choice(self._spots if sign in "SG*ryb" else self._doorways), sign)
        return grid

    def _changed(self, grid: Grid) -> Grid:
        """The grid with one thing added, taken away or moved."""
        things = [(row, col) for row, col in self._spots + self._doorways if grid[row][col] != self._ground]
        if self._chance.below(3) == 0:  # or in a large room the walls would get nearly every turn
            things = [(row, col) for row, col in things if grid[row][col] != "#"]
        row, col = self._chance.choice(things)
        sign, without = grid[row][col], painted(grid, (row, col), self._ground)
        roll = self._chance.below(10)
        if roll < 4:
            return self._with(grid, self._chance.choice(self._extras) if roll < 2 and self._extras else "#")
        if roll < 6 and sign not in "SG":
            return without
        return self._with(without, self._chance.choice("><^v") if sign in "><^v" else sign)

    def _room(self, grid: Grid) -> Room:
        room = Room(MazeRules(grid))
        self._nodes += _NODES_PER_ROOM + len(room.positions)
        return room

    def _faults(self, grid: Grid) -> Iterator[float]:
        """The weight of each fault. The quick tests come first, as most rooms are turned down before the last."""
        text = "".join(grid).translate(_ONE_ARROW)
        items = sum(sign in ITEMS for sign in text.replace("~", ""))
        if Counter("S" + self._idea.signs) - Counter(text) or items > self._max_items:
            yield math.inf
        room = self._room(grid)
        if not room.finishes or len(room.way) > _MAX_MOVES:
            yield math.inf
        yield _ITEM * items
        if not self._idea.is_in(room):
            yield _NO_IDEA  # until it comes upon the idea, the search just wanders
            return
        squares = [room.positions[number].square for number in room.way]
        yield _MOVE * len(squares) + _PLAIN_STEP * sum(gap(*move) == 1 for move in pairwise(squares))
        yield _WALL * text.count("#") + sum(_eyesores(room.maze))
        yield _POINT_OFF_TARGET * abs(room.difficulty() - self._target)
        if self._target >= TARGETS["easy"]:
            yield _GIVEAWAY if room.is_obvious() else 0
            yield _GIVEAWAY * (room.luck() // self._allowed_luck).bit_length()
        reached = {position.square for position in room.positions}
        for square, item in room.maze.items.items():
            # Floor still stops a slide. A gem may be there just for that, and the other items must do more.
            without = painted(grid, square, self._ground if item is GEM else ".")
            if not item.is_slippery and (square not in reached or self._room(without).par == room.par):
                yield _IDLE_ITEM


def _eyesores(maze: MazeRules) -> Iterator[int]:
    """Faults for squares that are walled off, a door that is not set in a wall, and an arrow that cannot be left."""
    layout = maze.layout
    yield _EYESORE * (sum(layout.cost_at) - len(list(layout.flood(layout.cell(maze.start_square)))))
    for square, item in maze.items.items():
        if isinstance(item, Door):
            right, down, left, up = (layout.is_open(square, direction) for direction in range(FIRST_DIAGONAL))
            yield _OPEN_SIDE * min(left + right, up + down)
        if isinstance(item, Arrow) and not maze.slide(square, item.direction):
            yield _EYESORE


def painted(grid: Grid, square: Square, sign: str) -> Grid:
    """A grid with another sign on one square."""
    row, col = square
    return (*grid[:row], grid[row][:col] + sign + grid[row][col + 1 :], *grid[row + 1 :])
