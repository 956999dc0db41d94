"""Print candidates for the maze's journey, each with its measures and a cheapest way.

    python scripts/make_rooms.py [--seeds 3] [--first-seed 0] [IDEA ...]

The rooms in levels/packs/maze.json were chosen from such lists, less any rock that changed nothing. The first room of
each chapter with no ice was drawn by hand.
"""

import argparse
import re
from collections.abc import Iterator
from itertools import pairwise

from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.chance import Chance
from hintwise.solvers.maze.rooms.ideas import IDEAS, ideas_in
from hintwise.solvers.maze.rooms.room import CERTAIN, Room
from hintwise.solvers.maze.rooms.search import Grid, RoomSearch, painted
from hintwise.solvers.maze.rules import MazeRules

# The steps of a chapter: a size, and the difficulty to aim at.
ON_FLOOR = [((5, 5), 4), ((5, 5), 7), ((5, 7), 10), ((5, 7), 13), ((7, 7), 16), ((5, 9), 18), ((7, 9), 20)]
ON_ICE = [((5, 5), 4), ((5, 5), 8), ((5, 6), 11), ((6, 6), 14), ((6, 7), 18), ((7, 7), 22), ((7, 8), 26), ((7, 9), 32)]
# Each chapter's idea, the kinds of item that it may use, and its steps.
CHAPTERS = {
    "last-gem": ("gems", ON_FLOOR),
    "wrong-door": ("gems keys", ON_FLOOR),
    "back-away": ("ice", ON_ICE),
    "one-way": ("gems keys arrows", ON_FLOOR),
    "foothold": ("gems ice", ON_ICE),
    "gem-waits": ("gems ice", ON_ICE),
    "brake": ("gems keys ice", ON_ICE),
    "current": ("gems ice arrows", ON_ICE),
}


class StarSearch(RoomSearch):
    """With only gems nothing can be lost, so taking the nearest first has to waste enough to cost a star.

    Dead ends would do that, but they leave no choice and are dull to walk, so each step onto an old square is a fault.
    """

    def _faults(self, grid: Grid) -> Iterator[float]:
        yield from super()._faults(grid)
        room = Room(MazeRules(grid))
        yield 12 * (len(room.way) - len({room.positions[number].square for number in room.way}))
        costs = room.costs_from(0, lambda before, _: bool(before.gone))
        cost, nearest = min((cost, number) for number, cost in enumerate(costs) if room.positions[number].gone)
        yield 20 * max(0, 115 - 100 * (cost + room.cost_left[nearest]) // room.par)


def way_in_letters(room: Room) -> str:
    """A cheapest way as U, D, L and R, with the sign of each item that it takes in brackets."""
    letters = ""
    for before, after in pairwise(room.positions[number] for number in room.way):
        if before.square[0] == after.square[0]:
            letters += "R" if after.square > before.square else "L"
        else:
            letters += "D" if after.square > before.square else "U"
        if after.gone != before.gone:
            letters += f"({room.maze.item(after.square).sign})"
    return letters


def show(name: str, grid: Grid) -> None:
    """Print a room under a line of its measures."""
    room = Room(MazeRules(grid))
    measures = f"difficulty {room.difficulty()}, luck {room.luck() / CERTAIN:.0%}{', obvious' * room.is_obvious()}"
    print(f"{name}: {measures}; {' '.join(ideas_in(room))}; {way_in_letters(room)}", *grid, sep="\n", flush=True)


def show_marshes(seeds: range) -> None:
    """Print the fields of mud with no dry way across, in which the cheapest way winds far from the straight one."""
    for seed in seeds:
        chance = Chance(seed)
        grid = tuple("".join(chance.choice(".....3599") for _ in range(7)) for _ in range(5))
        level = MazeLevel(grid=painted(painted(grid, (2, 0), "S"), (2, 6), "G"))
        way = level.solve()
        dry_way = level.changed(grid=tuple(re.sub("[359]", "#", row) for row in level.grid)).solve()
        if len(way.moves) >= 12 and dry_way.status != "solved":
            print(f"mud {seed}: par {way.cost}", *level.grid, sep="\n", flush=True)


def main() -> None:
    """Print the candidates of the chapters that are named, or of all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ideas", nargs="*", default=["mud", *CHAPTERS])
    parser.add_argument("--seeds", type=int, default=3, help="candidates for each step")
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    for idea in arguments.ideas:
        if idea == "mud":
            show_marshes(range(arguments.first_seed, arguments.first_seed + 1000 * arguments.seeds))
            continue
        kinds, steps = CHAPTERS[idea]
        for step, (size, target) in enumerate(steps):
            for number in range(arguments.seeds):
                seed = arguments.first_seed + step * arguments.seeds + number
                search = StarSearch if kinds == "gems" else RoomSearch
                show(f"{idea} {seed}", search(size, Chance(seed), target, kinds.split(), IDEAS[idea]).run())


if __name__ == "__main__":
    main()
