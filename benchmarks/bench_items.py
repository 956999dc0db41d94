"""Mazes with items: Berkeley's layouts, how soon H answers, and how hard the new mazes are."""

import json
import math
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from time import process_time

import psutil
from harness import Row, duration, public_cases, timed

from hintwise.levels import load, new
from hintwise.levels.campaign import campaign
from hintwise.solvers import Budget, Maze
from hintwise.solvers.chance import Chance
from hintwise.solvers.maze.rooms.room import CERTAIN, Room

PROVED = (
    *("tinyCorners", "mediumCorners", "bigCorners"),
    *("testSearch", "tinySearch", "smallSearch", "greedySearch", "trickySearch"),
)
TOURED = ("mediumSearch", "bigSearch")
TOUR_SECONDS = 2
GAMES = 10  # of random play, on each built-in maze
HINTS_IN_GAME = 6
MOVES_BETWEEN_HINTS = 25  # at most
SEEDS = 100
ROOMS = 20
REGRET = 1.2


def rows() -> Iterator[Row]:
    folder = public_cases("maze/berkeley")
    if folder is None:
        yield Row("Berkeley's layouts", "not run: set HINTWISE_CASES")
    else:
        yield from berkeley(folder)
    yield from many_gems()
    yield from hints()
    for difficulty in ("easy", "medium", "hard"):
        yield new_mazes(difficulty)
    for difficulty in ("easy", "medium", "hard"):
        yield new_rooms(difficulty)


def berkeley(folder: Path) -> Iterator[Row]:
    solutions = [load(folder / f"{name}.lay").solve() for name in PROVED]
    proved, seconds = sum(each.optimal for each in solutions), sum(each.seconds for each in solutions)
    yield Row(f"Berkeley's {len(PROVED)} layouts with up to 17 dots", f"{proved} proved, in {duration(seconds)} in all")
    for name in TOURED:
        level = load(folder / f"{name}.lay")
        tour = level.solve(budget=Budget(seconds=TOUR_SECONDS))
        gap = f"{tour.cost / tour.lower_bound - 1:.1%} over its bound of {tour.lower_bound}"
        yield Row(f"{name}, {len(level.rules.gems)} dots, in {TOUR_SECONDS} s", f"A tour of {tour.cost}, {gap}")


def many_gems() -> Iterator[Row]:
    Maze(scattered(20, 20, seed=0)).solve()  # loads the kernels
    path = public_cases("maze/gem-tours.json")
    for case in json.loads(path.read_text()) if path else ():
        grid = case["level"]["grid"]
        tour, spent = measured(lambda grid=grid: Maze(grid).solve(budget=Budget(seconds=1)))
        task = f"{''.join(grid).count('*')} gems, in 1 s"
        yield Row(task, f"A tour of {tour.cost}, at least {tour.lower_bound}; {spent}", f"LKH {case['lkh']}")
    tours, spent = measured(lambda: [Maze(scattered(31, 50, seed)).solve() for seed in range(3)])
    yield Row("3 fields with 50 gems", f"{sum(tour.optimal for tour in tours)} proved; {spent}")
    grid = scattered(300, 18, seed=0)
    hint, spent = measured(lambda: Maze(grid).hint())
    yield Row("The first hint, 300x300 with 18 gems", f"{'Proved' if hint.optimal else 'Not proved'}; {spent}")


def scattered(side: int, gems: int, seed: int) -> list[str]:
    """A field of pillars, with its start and gems in the rows between them."""
    chance = Chance(seed)
    grid = [[chance.choice(".##" if row % 2 and col else ".") for col in range(side)] for row in range(side)]
    free = [(row, col) for row in range(0, side, 2) for col in range(side)]
    for sign in "S" + "*" * gems:
        row, col = free.pop(chance.below(len(free)))
        grid[row][col] = sign
    return ["".join(row) for row in grid]


def measured(work) -> tuple:
    """What `work` returns, with its CPU time, and the most memory that the process held meanwhile."""
    with ThreadPoolExecutor(1) as pool:
        began, most = process_time(), 0
        job = pool.submit(work)
        while wait([job], timeout=0.02).not_done or not most:
            most = max(most, psutil.Process().memory_info().rss)
    return job.result(), f"{duration(process_time() - began)} of CPU, {most / 1e6:.0f} MB"


def hints() -> Iterator[Row]:
    """Each game is on a new copy of its level, so the first hint finds nothing worked out."""
    levels = campaign("maze")
    with_items = [level for level in levels if getattr(level.rules, "has_items", False)]
    for level in levels:
        level.rules.hint()  # loads the kernels
    for style in ("fewest", "teach"):
        for name, group in (("all {} built-in mazes", levels), ("the {} with items", with_items)):
            answers = [each for level in group for seed in range(GAMES) for each in random_game(level, seed, style)]
            times = sorted(seconds for _, seconds in answers)
            proved = sum(hint.optimal is True for hint, _ in answers)
            dead = sum(hint.status == "dead_end" for hint, _ in answers)
            yield Row(
                f"H ({style}) after random play, on {name.format(len(group))}",
                f"{proved:,} of {len(answers):,} proved, {dead:,} of them dead ends; "
                f"median {duration(statistics.median(times))}, "
                f"99th percentile {duration(times[math.ceil(0.99 * len(times)) - 1])}, most {duration(times[-1])}",
            )


def random_game(level, seed: int, style: str) -> list:
    """Hints with their times, at a few moments of a game whose player seldom turns straight back."""
    maze, chance = level.build(), Chance(seed)
    moves, before, position, answers = [], None, maze.start, []
    for _ in range(HINTS_IN_GAME):
        for _ in range(chance.below(MOVES_BETWEEN_HINTS + 1)):
            ways = [(move, maze.play(position, move)) for move in maze.legal_moves(position)]
            ways = [(move, after) for move, after in ways if not maze.is_finished(after)]
            if ways:
                move, after = chance.choice([way for way in ways if way[1] != before] or ways)
                moves.append(move)
                before, position = position, after
        answers.append(timed(lambda: maze.hint(moves, style=style)))
    return answers


def new_mazes(difficulty: str) -> Row:
    made = [
        timed(lambda seed=seed: new("maze", seed=seed, difficulty=difficulty, items="all")) for seed in range(SEEDS)
    ]
    ratios = [nearest_first(level.rules) / level.solve().cost for level, _ in made]
    lost, dear = ratios.count(math.inf), sum(REGRET <= ratio < math.inf for ratio in ratios)
    return Row(
        f"Always walking to the nearest item, in {SEEDS} new {difficulty} mazes",
        f"Loses {lost}, and pays at least {REGRET - 1:.0%} over par in {dear} more; "
        f"median {duration(statistics.median(seconds for _, seconds in made))} to make one",
    )


def new_rooms(difficulty: str) -> Row:
    options = {"difficulty": difficulty, "style": "room"}
    made = [timed(lambda seed=seed: new("maze", seed=seed, **options)) for seed in range(ROOMS)]
    rooms, times = [Room(level.rules) for level, _ in made], [seconds for _, seconds in made]
    return Row(
        f"{ROOMS} new {difficulty} rooms",
        f"Median {duration(statistics.median(times))}, most {duration(max(times))}; "
        f"heading straight earns par in {sum(map(Room.is_obvious, rooms))}, "
        f"and random play finishes {statistics.mean(map(Room.luck, rooms)) / CERTAIN:.1%}",
    )


def nearest_first(maze) -> float:
    """What a player pays who always takes the nearest gem, key or door, or the goal. It uses only the rules."""
    position, total = maze.start, 0
    while not maze.is_finished(position):
        costs, waiting = {position: 0}, {position}
        while waiting:
            here = min(waiting, key=lambda each: (costs[each], each.square))
            waiting.remove(here)
            if here.gone != position.gone or maze.is_finished(here):
                break
            for move in maze.legal_moves(here):
                after, cost = maze.play(here, move), costs[here] + maze.price(here, move)
                if cost < costs.get(after, math.inf):
                    costs[after] = cost
                    waiting.add(after)
        else:
            return math.inf
        position, total = here, total + costs[here]
    return total
