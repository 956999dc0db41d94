"""The sentences that explain a position to a player."""

from collections.abc import Sequence
from itertools import pairwise

from hintwise.solvers.answers import Square, figure, listed, plural
from hintwise.solvers.sliding.facts import MovesLeft, NextTilesHome, OtherMove, WrongParity
from hintwise.solvers.sliding.rules import BLANK, Moves, Shape, Tiles


def fixing_swap(shape: Shape, tiles: Tiles) -> tuple[int, int]:
    """Two squares to swap in an unsolvable position. Any two tiles would do, so take the most helpful."""
    squares = [square for square, tile in enumerate(tiles) if tile != BLANK]
    homeward_swaps = []
    for square in squares:
        home = shape.home[tiles[square]]
        if home != square and tiles[home] != BLANK:
            homeward_swaps.append((square, home))

    def steps_saved(source: int, target: int) -> int:
        home = shape.home[tiles[source]]
        return shape.distance(source, home) - shape.distance(target, home)

    def gain(swap: tuple[int, int]) -> int:
        one, other = swap
        return steps_saved(one, other) + steps_saved(other, one)

    return max([*homeward_swaps, *pairwise(squares)], key=gain)


def wrong_parity(shape: Shape, tiles: Tiles) -> WrongParity:
    """The facts of the parity argument, for an unsolvable position."""
    low, high = sorted(tiles[square] for square in fixing_swap(shape, tiles))
    return WrongParity(shape.swaps_needed(tiles) % 2 == 0, (low, high))


def why_impossible(parity: WrongParity) -> str:
    """The parity argument, in this position's own numbers."""
    sorting, blank = ("even", "odd") if parity.are_swaps_even else ("odd", "even")
    return (
        f"Every move is one swap. Sorting needs an {sorting} number of swaps, but the blank needs an "
        f"{blank} number to get home. Swap {named(parity.fix)} to fix it."
    )


def why_shortest(left: MovesLeft, others: Sequence[OtherMove]) -> str:
    """The reason for a move that is proved best, with the other moves that were judged."""
    text = f"{plural(left.at_most, 'move')} left, the fewest possible."
    if worse := [other.tile for other in others if not other.is_as_good]:
        text += f" Sliding {named(worse, 'or')} would cost 2 more."
    if equal := [other.tile for other in others if other.is_as_good]:
        text += f" Sliding {named(equal, 'or')} is just as good."
    return text


def not_proved(length: int, lower_bound: int) -> str:
    """The sentence for a solution that may not be the shortest."""
    return f"At most {plural(length, 'move')}, at least {figure(lower_bound)}: not proved shortest."


def next_tiles_home(shape: Shape, tiles: Tiles, plan: Moves) -> NextTilesHome:
    """The misplaced tile that the plan brings home first, and the next one if it arrives on the following move."""
    last_move = {tile: number for number, tile in enumerate(plan) if tiles[shape.home[tile]] != tile}
    in_order = sorted(last_move, key=last_move.__getitem__)
    return NextTilesHome(tuple(sorted(tile for tile in in_order[:2] if last_move[tile] <= last_move[in_order[0]] + 1)))


def why_planned(shape: Shape, tiles: Tiles, aim: NextTilesHome, left: MovesLeft) -> str:
    """The aim of an unproved plan. A tile is brought "into" a row only if it is not in that row already."""
    home_rows = {shape.home[tile] // shape.cols for tile in aim.tiles}
    rows_now = {tiles.index(tile) // shape.cols for tile in aim.tiles}
    where = "home"
    if len(home_rows) == 1 and home_rows.isdisjoint(rows_now):
        (row,) = home_rows
        where = {0: "into the top row", shape.rows - 1: "into the bottom row"}.get(row, f"into row {row + 1}")
    return f"Bringing {named(aim.tiles)} {where}. {not_proved(left.at_most, left.at_least)}"


def squares_of(shape: Shape, tiles: Tiles, mentioned: Sequence[int]) -> tuple[Square, ...]:
    """Where the tiles that a reason mentions stand."""
    return tuple(shape.row_col(tiles.index(tile)) for tile in mentioned)


def named(tiles: Sequence[int], conjunction: str = "and") -> str:
    """Tiles as a list in a sentence: "1, 2 or 3"."""
    return listed([str(tile) for tile in tiles], conjunction)
