"""Teaching hints: a step of the method, in words. The aim comes first, and then the pattern that reaches it."""

from collections.abc import Iterable
from dataclasses import replace

from hintwise.solvers.answers import Hint, MethodVerdict, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.sliding import facts
from hintwise.solvers.sliding.hints import named
from hintwise.solvers.sliding.rules import BLANK, Moves, Shape, SlidingRules, Tiles
from hintwise.solvers.sliding.teaching import method
from hintwise.solvers.sliding.teaching.work_area import work_area
from hintwise.solvers.teacher import Teacher

_SIDES = {"up": "above", "down": "below", "left": "to the left of", "right": "to the right of"}


class SlidingTeacher(Teacher[Tiles, int]):
    """Teaches the row-by-row method."""

    rules: SlidingRules

    def hint(self, tiles: Tiles, moves: Moves, plan: Moves, run: Run) -> Hint[int] | None:
        shape = self.rules.shape
        if not shape.is_solvable(tiles):
            return None
        step, free = method.next_step(shape, tiles), work_area(shape, tiles).free
        finished = facts.FinishedTiles(frozenset(tile for square, tile in enumerate(tiles) if square not in free))
        aim: Hint[int] = Hint(
            "move",
            _headline(shape, step),
            _why(shape, tiles, step.aim),
            technique=_technique(shape, step.aim),
            places=tuple((tile, *shape.row_col(square)) for tile, square in step.targets.items()),
            facts=(step.aim, finished),
        )
        how = replace(aim, moves=step.moves, facts=aim.facts + step.how, nudges=(aim,))
        return replace(how, detail=_how(shape, tiles, step.aim, how))

    def judge(self, tiles: Tiles, move: int) -> MethodVerdict | None:
        shape = self.rules.shape
        if tiles == shape.goal or not shape.is_solvable(tiles):
            return None
        step = method.next_step(shape, tiles)
        headline = _headline(shape, step)
        serves_aim = move == step.moves[0] or method.is_progress(shape, tiles, move)
        return MethodVerdict(_technique(shape, step.aim), headline[0].lower() + headline[1:], serves_aim, step.moves)

    def reaches_aim(self, start: Tiles, hint: Hint[int], tiles: Tiles) -> bool:
        """Whether the hint's tiles are in their places, or better still home, with the finished ones as they were."""
        shape = self.rules.shape
        if not all(_are_home(shape, tiles, finished.tiles) for finished in hint.facts_of(facts.FinishedTiles)):
            return False
        if any(_are_home(shape, tiles, [pair.first, pair.second]) for pair in hint.facts_of(facts.PairAim)):
            return True
        return all(tiles[row * shape.cols + col] == tile for tile, row, col in hint.places)

    def completes_technique(self, start: Tiles, hint: Hint[int], tiles: Tiles) -> bool:
        """Whether the aim is reached. A lesson on a pair goes on until both tiles are home."""
        pairs = hint.facts_of(facts.PairAim)
        is_placed = all(_are_home(self.rules.shape, tiles, [pair.first, pair.second]) for pair in pairs)
        return is_placed and self.reaches_aim(start, hint, tiles)

    def method_cost(self) -> int | None:
        shape, start = self.rules.shape, self.rules.start
        if not shape.is_solvable(start):
            return None
        return sum(len(step.moves) for step in method.steps(shape, start))


def _are_home(shape: Shape, tiles: Tiles, some_tiles: Iterable[int]) -> bool:
    return all(tiles[shape.home[tile]] == tile for tile in some_tiles)


def _technique(shape: Shape, aim: facts.Aim) -> str:
    if isinstance(aim, facts.BringHome):
        return "place-tile"
    if isinstance(aim, facts.FinalTurn):
        return "final-turn"
    if isinstance(aim, facts.FreeSecond):
        return "trapped-tile"
    return "last-two-of-row" if _is_in_a_row(shape, aim) else "last-two-rows"


def _is_in_a_row(shape: Shape, pair: facts.PairAim) -> bool:
    return abs(shape.home[pair.first] - shape.home[pair.second]) == 1


def _headline(shape: Shape, step: method.MethodStep) -> str:
    """The aim, as an order."""
    match step.aim:
        case facts.BringHome(tile):
            return f"Bring {tile} home"
        case facts.FinalTurn():
            return "Turn the last three home"
        case facts.ParkFirst(first, second):
            return f"Park {first} on {second}'s home"
        case facts.BringSecond(first, second):
            side = _SIDES[shape.direction(step.targets[first], step.targets[second])]
            return f"Bring {second} {side.removeprefix('to the ')} {first}"
        case facts.FreeSecond(first, second):
            return f"Free {second}"
        case pair:
            return f"Turn {pair.first} and {pair.second} in"


def _why(shape: Shape, tiles: Tiles, aim: facts.Aim) -> str:
    """Why the method has this aim now."""
    match aim:
        case facts.BringHome(tile):
            row, _ = shape.row_col(shape.home[tile])
            return f"Finish one row at a time, tile by tile. The next in row {row + 1} is {tile}."
        case facts.FinalTurn(last):
            return f"Only {named(last)} are left. They go around their four squares, and keep their order."
        case facts.ParkFirst(first, second) if _is_in_a_row(shape, aim):
            return f"The last two of a row go in together, so {first} waits for {second} at the end of the row."
        case facts.ParkFirst(first, second):
            return f"The last two rows go in by columns. The next pair is {first} and {second}, so {first} waits."
        case facts.BringSecond(first, second):
            return f"Leave {first} parked. Once {second} has joined it, both can turn in."
        case facts.FreeSecond(first, second) if tiles[shape.home[second]] == first:
            return (
                f"{second} is trapped: it cannot get out and around while {first} stays parked. Take it further away."
            )
        case facts.FreeSecond(first, second):
            return f"Sliding {first} onto {second}'s home now would trap {second}. Take {second} further away first."
        case pair if tiles[shape.home[pair.first]] == pair.first:
            return f"{pair.first} is home, and {pair.second} is one slide behind it."
        case pair:
            line = "row" if _is_in_a_row(shape, pair) else "column"
            return f"{pair.first} is parked, and {pair.second} has joined it. Turning them in finishes the {line}."


def _how(shape: Shape, tiles: Tiles, aim: facts.Aim, hint: Hint[int]) -> str:
    """The pattern that reaches the aim, by its name and in this position's own tiles."""
    (blank,) = hint.facts_of(facts.BlankRoute)
    routes = hint.facts_of(facts.TileRoute)
    if isinstance(aim, facts.FinalTurn):
        moves = plural(len(hint.moves), "move")
        return f"The small lap: take the blank {_sense(hint)} around the last four squares, for {moves}."
    if isinstance(aim, facts.FreeSecond):
        return _big_lap(shape, tiles, aim, hint)
    if isinstance(aim, facts.BringHome | facts.ParkFirst | facts.BringSecond):
        return _circle_and_slide(shape, blank, routes[0])
    slides = ", then ".join(f"{route.tile} {shape.direction(*route.squares)}" for route in routes)
    if len(blank.squares) == 1:
        return f"The hook: the blank is in place, so slide {slides}."
    return f"The hook: take the blank to {aim.first}'s home, and move neither tile on the way. Slide {slides}."


def _circle_and_slide(shape: Shape, blank: facts.BlankRoute, route: facts.TileRoute) -> str:
    tile, direction = route.tile, shape.direction(*route.squares[:2])
    if len(blank.squares) == 1:
        text = f"Circle and slide: the blank is in front of {tile}, so slide {tile} {direction}."
    else:
        side = _SIDES[direction].removeprefix("to the ")
        text = f"Circle and slide: take the blank around to the square {side} {tile}, and slide {tile} {direction}."
    if squares_left := len(route.squares) - 2:
        text += f" Do the same for {plural(squares_left, 'more square')}."
    return text


def _big_lap(shape: Shape, tiles: Tiles, aim: facts.FreeSecond, hint: Hint[int]) -> str:
    (lap,) = hint.facts_of(facts.Lap)
    around = f"{_sense(hint)} around the block of six squares"
    trapped_on = tiles.index(aim.second)
    if trapped_on == shape.home[aim.first]:
        if tiles[lap.ring[0]] == BLANK:
            return f"The big lap: take the blank once {around}."
        side = _SIDES[shape.direction(trapped_on, lap.ring[0])]
        return f"The big lap: bring the blank {side} {aim.second}, then take it once {around}."
    until = f"until {aim.second} slides away"
    if tiles[lap.ring[0]] == BLANK:
        return f"The big lap: take the blank {around}, {until}."
    return f"The big lap: without moving {aim.second}, bring the blank in and go {around}, {until}."


def _sense(hint: Hint[int]) -> str:
    (lap,) = hint.facts_of(facts.Lap)
    return "clockwise" if lap.is_clockwise else "anticlockwise"
