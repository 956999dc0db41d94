"""The lessons are enough: a pupil who knows only their patterns, and shares no code with the method, solves boards."""

from itertools import pairwise

from hintwise.levels import new
from hintwise.levels.lesson import find_lesson


def pattern(technique, *steps):
    """The blank's moves, as (down, right), in some steps of a lesson."""
    lesson = find_lesson("sliding", technique)
    rules, tiles, shown = lesson.level.rules, lesson.level.rules.start, []
    for number, step in enumerate(lesson.steps):
        for move in step.moves:
            (row, col), (next_row, next_col) = (rules.shape.row_col(tiles.index(tile)) for tile in (0, move))
            if number in steps:
                shown.append((next_row - row, next_col - col))
            tiles = rules.play(tiles, move)
    return shown


class Pupil:
    """Plays a 4x4 board. `on_its_side` swaps rows with columns, for the last two rows."""

    def __init__(self, tiles):
        self.at = {tile: divmod(square, 4) for square, tile in enumerate(tiles)}
        self.finished = set()
        self.moves = []
        self.hook, self.big_lap = pattern("last-two-of-row", 3), pattern("trapped-tile", 1)
        self.small_lap = pattern("final-turn", 1)

    def solve(self):
        for first in 1, 5:
            for tile in first, first + 1:
                self.circle_and_slide(tile, home(tile))
                self.finished.add(tile)
            self.pair(first + 2, first + 3, on_its_side=False)
        for top in 9, 10:
            self.pair(top, top + 4, on_its_side=True)
        self.circle((3, 3))
        for _ in range(2):
            if self.at[11] != home(11):
                self.play(self.small_lap)

    def pair(self, first, second, on_its_side):
        down, right = (0, 1) if on_its_side else (1, 0)
        below_first, below_second = ((row + down, col + right) for row, col in (home(first), home(second)))
        if (self.at[first], self.at[second]) != (home(first), home(second)):
            self.circle_and_slide(first, home(second))
            if (self.at[0], self.at[second]) == (home(first), below_first):
                self.blank_to(below_first)  # the only move that leaves the rest alone
            if self.at[second] == home(first):
                self.circle(below_first, first, second)
                self.play(self.big_lap, on_its_side)
                self.circle_and_slide(first, home(second))
            self.circle_and_slide(second, below_second, first)
            self.circle(home(first), first, second)
            self.play(self.hook, on_its_side)
        self.finished |= {first, second}

    def circle_and_slide(self, tile, target, *parked):
        while (here := self.at[tile]) != target:
            kept = {self.at[each] for each in (*self.finished, *parked)}
            in_front = [each for each in beside(here) if apart(each, target) < apart(here, target) and each not in kept]
            self.circle(in_front[0], tile, *parked)
            self.blank_to(here)

    def circle(self, target, *untouched):
        seen = {self.at[tile] for tile in (0, *self.finished, *untouched)}
        paths = [[self.at[0]]]
        while (path := paths.pop(0))[-1] != target:
            paths += [[*path, square] for square in beside(path[-1]) if square not in seen]
            seen.update(beside(path[-1]))
        self.play((row - last_row, col - last_col) for (last_row, last_col), (row, col) in pairwise(path))

    def play(self, directions, on_its_side=False):
        for direction in directions:
            down, right = direction[::-1] if on_its_side else direction
            self.blank_to((self.at[0][0] + down, self.at[0][1] + right))

    def blank_to(self, square):
        tile = next(tile for tile in self.at if self.at[tile] == square)
        self.at[tile], self.at[0] = self.at[0], square
        self.moves.append(tile)


def home(tile):
    return divmod(tile - 1, 4)


def apart(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def beside(square):
    return [(row, col) for row in range(4) for col in range(4) if apart((row, col), square) == 1]


def test_a_pupil_who_knows_only_the_lessons_solves_a_hundred_boards():
    for seed in range(100):
        puzzle = new("sliding", (4, 4), seed=seed).rules
        pupil = Pupil(puzzle.start)
        pupil.solve()
        assert puzzle.is_finished(puzzle.after(pupil.moves)), seed
