"""The method that people use, a step at a time. It knows four patterns of moves.

circle and slide    take the blank around a tile to the square in front of it, slide the tile, and repeat
the hook            a line's last two tiles, parked at its end, go home in two slides
the big lap         the blank goes around a block of six squares, which frees a trapped tile
the small lap       the blank goes around the last four squares

A step depends on the position alone, and yet steps cannot go in circles, wherever a player breaks one off.
Every move keeps to the work area, and shortens the blank's way to its next square or the tile's way to its
target. Only the big lap undoes anything, so each of its positions is recognised, and the lap is carried on.
"""

from collections import deque
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from hintwise.solvers.sliding import facts
from hintwise.solvers.sliding.rules import BLANK, Moves, Shape, Tiles, WorkingBoard
from hintwise.solvers.sliding.teaching.work_area import Block, WorkArea, work_area

How = tuple[facts.BlankRoute | facts.TileRoute | facts.Lap, ...]


class MethodStep(Struct, frozen=True):
    """One aim, and the moves that reach it."""

    aim: facts.Aim
    targets: dict[int, int]  # the square on which each tile of the aim ends
    how: How
    moves: Moves
    end: Tiles


def next_step(shape: Shape, tiles: Tiles) -> MethodStep:
    """The step for a position that is solvable and not solved."""
    area = work_area(shape, tiles)
    if area.is_last_block:
        return _final_turn(shape, tiles, area)
    if len(area.next_homes) == 1:
        return _place_tile(shape, tiles, area)
    # Some people park the other tile of the pair. If they have set that up, it is two slides from done.
    block = area.block.mirrored()
    if not _is_ready_to_turn(shape, tiles, block):
        block = area.block
    return _step_for_pair(shape, tiles, area, block)


def steps(shape: Shape, tiles: Tiles) -> Iterator[MethodStep]:
    """All the steps from a solvable position to the goal."""
    while tiles != shape.goal:
        step = next_step(shape, tiles)
        yield step
        tiles = step.end


def is_progress(shape: Shape, tiles: Tiles, move: int) -> bool:
    """Whether a move spares the finished tiles, and leaves the method fewer moves to place those that are due.

    A pair may go in either way round, as people's habits differ.
    """
    area, after = work_area(shape, tiles), shape.slide(tiles, move)
    if tiles.index(move) not in area.free:
        return False
    if area.is_last_block:
        return len(_final_turn(shape, after, area).moves) < len(_final_turn(shape, tiles, area).moves)
    if len(area.next_homes) == 1:
        return len(_place_tile(shape, after, area).moves) < len(_place_tile(shape, tiles, area).moves)
    blocks = area.block, area.block.mirrored()
    return any(_pair_cost(shape, after, area, block) < _pair_cost(shape, tiles, area, block) for block in blocks)


def _place_tile(shape: Shape, tiles: Tiles, area: WorkArea) -> MethodStep:
    home = area.next_homes[0]
    tile = shape.goal[home]
    hand = _Hand(shape, tiles, area.free)
    how = hand.circle_and_slide(tile, home)
    return hand.as_step(facts.BringHome(tile), [tile], how)


def _step_for_pair(shape: Shape, tiles: Tiles, area: WorkArea, block: Block) -> MethodStep:
    """The next step for a line's last two tiles: park the first, bring the second beside it, and turn both in."""
    first, second = pair = shape.goal[block.first_home], shape.goal[block.second_home]
    hand = _Hand(shape, tiles, area.free)
    if _is_ready_to_turn(shape, tiles, block):
        return hand.as_step(facts.TurnIn(*pair), pair, _hook(hand, block, first, second))
    if _is_trapped(shape, tiles, block):
        return hand.as_step(facts.FreeSecond(*pair), pair, _big_lap(hand, block, first, second))
    if tiles[block.second_home] != first:
        return hand.as_step(facts.ParkFirst(*pair), [first], hand.circle_and_slide(first, block.second_home))
    hand.free -= {block.second_home}
    return hand.as_step(facts.BringSecond(*pair), pair, hand.circle_and_slide(second, block.second_near))


def _pair_cost(shape: Shape, tiles: Tiles, area: WorkArea, block: Block) -> int:
    """How many moves the method takes to bring a line's last two tiles home."""
    cost = 0
    while any(tiles[home] != shape.goal[home] for home in area.next_homes):
        step = _step_for_pair(shape, tiles, area, block)
        cost += len(step.moves)
        tiles = step.end
    return cost


def _is_ready_to_turn(shape: Shape, tiles: Tiles, block: Block) -> bool:
    """Whether the pair is set up for the hook, or half-way through it."""
    first, second = shape.goal[block.first_home], shape.goal[block.second_home]
    on_homes = tiles[block.first_home], tiles[block.second_home]
    return tiles[block.second_near] == second and (on_homes[1] == first or on_homes == (first, BLANK))


def _is_trapped(shape: Shape, tiles: Tiles, block: Block) -> bool:
    """Whether the second tile is shut in behind the parked first, or would be if the first were slid there now."""
    first, second = shape.goal[block.first_home], shape.goal[block.second_home]
    on_homes = tiles[block.first_home], tiles[block.second_home]
    if on_homes == (second, first):
        return True
    return tiles[block.first_near] == second and (on_homes[0] == first or on_homes == (BLANK, first))


def _hook(hand: "_Hand", block: Block, first: int, second: int) -> How:
    away = [tile for tile in (first, second) if hand.square_of[tile] != hand.shape.home[tile]]
    routes = [facts.TileRoute(tile, (hand.square_of[tile], hand.shape.home[tile])) for tile in away]
    hand.move_blank_to([hand.shape.home[away[0]]], around=[first, second])
    approach = facts.BlankRoute(tuple(hand.trail))
    hand.move_blank([hand.square_of[tile] for tile in away])
    return approach, *routes


def _big_lap(hand: "_Hand", block: Block, first: int, second: int) -> How:
    ring = [block.first_near, block.first_home, block.second_home, block.second_near, block.second_far, block.first_far]
    if hand.square_of[second] == block.first_home:
        hand.move_blank_to([block.first_near], around=[first, second])
    else:
        hand.move_blank_to(ring, around=[first, second])
    ring = _starting_at(ring, hand.square_of[BLANK])
    while hand.square_of[second] != block.first_far:
        hand.move_blank_along(ring)
    return facts.BlankRoute(tuple(hand.trail)), _lap(hand.shape, ring)


def _final_turn(shape: Shape, tiles: Tiles, area: WorkArea) -> MethodStep:
    """Take the blank around the last block, whichever way solves it sooner."""
    one_side, other_side = area.lines
    ring = one_side + other_side[::-1]
    last_tiles = tuple(sorted(tiles[square] for square in ring if tiles[square] != BLANK))

    def turn(ring: list[int]) -> MethodStep:
        hand = _Hand(shape, tiles, area.free)
        while any(hand.tiles[square] != shape.goal[square] for square in ring):
            hand.move_blank_along(ring)
        lap = _lap(shape, _starting_at(ring, tiles.index(BLANK)))
        return hand.as_step(facts.FinalTurn(last_tiles), last_tiles, (facts.BlankRoute(tuple(hand.trail)), lap))

    return min(turn(ring), turn(ring[::-1]), key=lambda step: len(step.moves))


def _starting_at(ring: list[int], square: int) -> list[int]:
    start = ring.index(square)
    return ring[start:] + ring[:start]


def _lap(shape: Shape, ring: list[int]) -> facts.Lap:
    top_left = min(ring)
    is_clockwise = _starting_at(ring, top_left)[1] == top_left + 1
    return facts.Lap(tuple(ring), is_clockwise)


class _Hand(WorkingBoard):
    """A player's hand: it slides the tiles of a copy of the board, and remembers what it did."""

    def __init__(self, shape: Shape, tiles: Tiles, free: frozenset[int]) -> None:
        super().__init__(shape, tiles)
        self.free = free  # where the blank may go

    def as_step(self, aim: facts.Aim, aimed_tiles: Sequence[int], how: How) -> MethodStep:
        """The moves so far, as a step."""
        targets = {tile: self.square_of[tile] for tile in aimed_tiles}
        return MethodStep(aim, targets, how, tuple(self.moves), tuple(self.tiles))

    def circle_and_slide(self, tile: int, target: int) -> How:
        """Walk a tile to `target`. Of two squares in front of it, the blank takes the one that it reaches first."""
        shape, way = self.shape, [self.square_of[tile]]
        while way[-1] != target:
            here = way[-1]
            distance = shape.distance(here, target)
            in_front = [square for square in shape.neighbours[here] if shape.distance(square, target) < distance]
            self.move_blank_to(in_front, around=[tile])
            self.move_blank([here])
            way.append(self.square_of[tile])
        before_first_slide = self.moves.index(tile) if self.moves else 0
        return facts.BlankRoute(tuple(self.trail[: before_first_slide + 1])), facts.TileRoute(tile, tuple(way))

    def move_blank_to(self, targets: Collection[int], around: Collection[int]) -> None:
        """Take the blank to the nearest of `targets` by breadth-first search, and leave the tiles `around` alone."""
        start = self.square_of[BLANK]
        path_to: dict[int, list[int]] = {start: []}
        frontier = deque([start])
        while (square := frontier.popleft()) not in targets:
            for beside in self.shape.neighbours[square]:
                if beside in self.free and beside not in path_to and self.tiles[beside] not in around:
                    path_to[beside] = [*path_to[square], beside]
                    frontier.append(beside)
        self.move_blank(path_to[square])

    def move_blank_along(self, ring: list[int]) -> None:
        """Move the blank on to the next square of a ring."""
        self.move_blank(_starting_at(ring, self.square_of[BLANK])[1:2])
