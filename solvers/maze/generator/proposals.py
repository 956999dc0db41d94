"""Where the generator tries each kind of item. Each gives a draft with one more, or None if it finds no place."""

from itertools import pairwise

from hintwise.solvers.answers import Square
from hintwise.solvers.chance import Chance
from hintwise.solvers.maze.generator.draft import Draft
from hintwise.solvers.maze.items import ARROWS, DOORS, GEM, ICE, NO_ITEM, Ice
from hintwise.solvers.maze.layout import FLOOR, WALL, direction_between

_SHARE_CLEARED = 0.7  # of the walls in a rink
_SHARE_ANYWHERE = 0.25  # of the gems and keys; the others lie in dead ends


def with_gem(draft: Draft, chance: Chance) -> Draft | None:
    """A gem off the cheapest way."""
    square = _square_off_the_way(draft, chance)
    return draft.changed({square: GEM}) if square else None


def with_key_and_door(draft: Draft, chance: Chance) -> Draft | None:
    """A door of a new colour that the cheapest way cannot avoid, with its key off that way."""
    unused = [door for door in DOORS if door.key not in draft.maze.items.values()]
    doors = [square for square, _ in _passages(draft) if square in draft.bottlenecks]
    key = _square_off_the_way(draft, chance)
    if not (unused and doors and key):
        return None
    return draft.changed({key: unused[0].key, chance.choice(doors): unused[0]})


def with_decoy(draft: Draft, chance: Chance) -> Draft | None:
    """A door across the cheapest way, of a colour whose key is needed elsewhere."""
    colours = [door for door in DOORS if door in draft.maze.items.values()]
    squares = [square for square, _ in _passages(draft) if square not in draft.bottlenecks]
    if not (colours and squares):
        return None
    return draft.changed({chance.choice(squares): chance.choice(colours)})


def with_arrow(draft: Draft, chance: Chance) -> Draft | None:
    """An arrow that points back along the cheapest way."""
    passages = [(square, before) for square, before in _passages(draft) if square not in draft.bottlenecks]
    if not passages:
        return None
    square, before = chance.choice(passages)
    return draft.changed({square: ARROWS[direction_between(square, before)]})


def with_rink(draft: Draft, chance: Chance) -> Draft | None:
    """A field of ice across the cheapest way, with most of the walls in it taken out."""
    layout = draft.maze.layout
    scale = 2 if layout.thin else 1
    row, col = chance.choice(draft.walk)
    height, width = (min((side + 1) // 2, 3 + chance.below(3)) for side in (layout.rows, layout.cols))
    top = min(max(0, row - height // 2), layout.rows - height)
    left = min(max(0, col - width // 2), layout.cols - width)
    characters = layout.characters.copy()
    inside = characters[
        scale * top + scale - 1 : scale * (top + height), scale * left + scale - 1 : scale * (left + width)
    ]
    for wall in zip(*(inside == WALL).nonzero(), strict=True):
        if chance.fraction() < _SHARE_CLEARED:
            inside[wall] = FLOOR
    if layout.thin:
        is_wall = inside == WALL
        is_joined = is_wall[:-2:2, 1::2] | is_wall[2::2, 1::2] | is_wall[1::2, :-2:2] | is_wall[1::2, 2::2]
        inside[1::2, 1::2] = FLOOR
        inside[1::2, 1::2][is_joined] = WALL  # a post stands only where a wall meets it
    squares = inside[::scale, ::scale]
    squares[squares == FLOOR] = ord(ICE.sign)
    rink = Draft(characters, layout.thin)
    return rink if rink.uses(Ice) else None


def _square_off_the_way(draft: Draft, chance: Chance) -> Square | None:
    """A square off the cheapest way: mostly a dead end, if one is free."""
    layout, walked = draft.maze.layout, set(draft.walk)
    squares = [square for square in layout.dead_ends() if draft.is_floor(square) and square not in walked]
    if not squares or chance.fraction() < _SHARE_ANYWHERE:
        anywhere = map(layout.square, range(layout.costs.size))
        squares = [square for square in anywhere if draft.is_floor(square) and square not in walked]
    return chance.choice(squares) if squares else None


def _passages(draft: Draft) -> list[tuple[Square, Square]]:
    """Each bare square of the cheapest way that has two exits and no item beside it, with the square before it."""
    maze = draft.maze
    passages = []
    for before, square in pairwise(draft.walk):
        beside = maze.layout.neighbours(square)
        if draft.is_floor(square) and len(beside) == 2 and all(maze.item(each) in (GEM, NO_ITEM) for each in beside):
            passages.append((square, before))
    return passages
