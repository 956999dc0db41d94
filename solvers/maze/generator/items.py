"""New mazes with items, by generate and test.

Items are added one at a time to a maze with loops, each where it makes the cheapest way dearer and leaves the maze
solvable. An item matters if par changes when it alone is taken away, and any that no longer does is dropped. The
searches never look at the clock, so the seed alone decides the result.
"""

import math
from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np

from hintwise.solvers.chance import Chance
from hintwise.solvers.maze.generator import proposals
from hintwise.solvers.maze.generator.draft import Draft
from hintwise.solvers.maze.generator.plain import generate
from hintwise.solvers.maze.items import Arrow, Door, Gem, Ice, Item, Key
from hintwise.solvers.maze.layout import FLOOR, GOAL, Bytes, Layout, rows_of

KINDS: dict[str, type[Item]] = {kind.technique: kind for kind in (Gem, Key, Ice, Arrow)}
MIN_SIDE = 5
MAX_SQUARES = 3_000

_LOOPS = (0.5, 0.8)  # the least and the most. Items need both a choice of ways and dead ends to hide in.
_TRIES = 12  # places tried for one item
_MAX_ATTEMPTS = 300
_ROOM_FOR_RECIPE = 96  # open squares; a smaller maze gets fewer items
_SQUARES_FOR_CHOICE = 1_500  # the attempts stop at this many squares in all, once some maze will do


class Recipe(NamedTuple):
    """The numbers of items, and the two targets, of one difficulty."""

    gems: int
    colours: int  # each has a key, and a door that needs it
    decoys: int  # more doors of those colours, which bar short cuts and tempt a player to waste the key
    rinks: int  # fields of ice
    arrows: int
    choices: int  # each item goes to the best of this many places that work
    detour: float  # par, as a multiple of the plain way from the start to the goal
    regret: float  # what a player who always takes the nearest item pays, as a multiple of par


_RECIPES = {
    "easy": Recipe(gems=2, colours=1, decoys=0, rinks=1, arrows=1, choices=1, detour=1.1, regret=1.0),
    "medium": Recipe(gems=4, colours=2, decoys=1, rinks=1, arrows=2, choices=1, detour=1.4, regret=1.05),
    "hard": Recipe(gems=6, colours=3, decoys=3, rinks=2, arrows=3, choices=2, detour=1.7, regret=1.2),
}


def generate_with_items(
    rows: int,
    cols: int,
    seed: int,
    kinds: Collection[str],
    *,
    generator: str,
    thin: bool,
    loops: float,
    terrain: float,
    difficulty: str | None,
) -> tuple[str, ...]:
    """The grid of a solvable maze with these kinds of item. Raises ValueError."""
    if min(rows, cols) < MIN_SIDE or rows * cols > MAX_SQUARES:
        raise ValueError(
            f"size: items need from {MIN_SIDE}x{MIN_SIDE} up to {MAX_SQUARES:,} squares, not {rows}x{cols}"
        )
    if generator == "caves" and ("keys" in kinds or "arrows" in kinds):
        raise ValueError("generator: caves have no corridors for doors or arrows, so they take only gems and ice")
    if 0 <= loops <= 1:
        loops = min(max(loops, _LOOPS[0]), _LOOPS[1])
    recipe, chance = _RECIPES[difficulty or "medium"], Chance(seed)
    regret = recipe.regret if "gems" in kinds or "keys" in kinds else 1.0
    best, best_score = None, 0.0
    for attempt in range(1, _MAX_ATTEMPTS + 1):
        bare = generate(rows, cols, chance.below(10**9), generator=generator, thin=thin, loops=loops, terrain=terrain)
        draft = _with_items(Draft(_with_goal_in_dead_end(bare.after, thin), thin), kinds, recipe, chance)
        if _is_acceptable(draft, kinds):
            score = min(1, draft.detour / recipe.detour) * min(1, draft.regret / regret) ** 2
            if score > best_score:
                best, best_score = draft, score
        if best_score == 1 or (best is not None and attempt * rows * cols >= _SQUARES_FOR_CHOICE):
            break
    if best is None:
        raise ValueError(f"size: no {rows}x{cols} maze was found in which all these items matter: try a larger one")
    return rows_of(best.maze.layout.characters)


Proposal = Callable[[Draft, Chance], Draft | None]  # a draft with one more item, or None if that place will not do


def _is_acceptable(draft: Draft, kinds: Collection[str]) -> bool:
    """Whether every kind of item is in use, every door has a key, and the plain way to the goal will not do."""
    items = set(draft.maze.items.values())
    has_keys = all(item.key in items for item in items if isinstance(item, Door))
    return has_keys and all(draft.uses(KINDS[kind]) for kind in kinds) and draft.detour > 1


def _with_items(draft: Draft, kinds: Collection[str], recipe: Recipe, chance: Chance) -> Draft:
    """The draft with as many of the recipe's items as can be made to matter. It gives up if a kind has none."""
    steps: list[tuple[str, Proposal, int]] = [
        ("ice", proposals.with_rink, recipe.rinks),
        ("gems", proposals.with_gem, recipe.gems),
        ("keys", proposals.with_key_and_door, recipe.colours),
        ("arrows", proposals.with_arrow, recipe.arrows),
        ("keys", proposals.with_decoy, recipe.decoys),
    ]
    room = min(1, int(np.count_nonzero(draft.maze.layout.costs)) / _ROOM_FOR_RECIPE)
    for kind, propose, count in steps:
        if kind in kinds:
            for _ in range(math.ceil(count * room)):
                draft = _with_one_more(draft, propose, recipe.choices, chance)
            if not draft.uses(KINDS[kind]):
                return draft
    return _pruned(draft)


def _with_one_more(draft: Draft, propose: Proposal, choices: int, chance: Chance) -> Draft:
    """The hardest of a few proposals that work, or the draft itself if none does."""
    working = []
    for _ in range(_TRIES):
        proposal = propose(draft, chance)
        if proposal is not None and proposal.par > draft.par:
            working.append(proposal)
        if len(working) == choices:
            break
    return max(working, key=lambda each: (each.regret, each.par), default=draft)


def _pruned(draft: Draft) -> Draft:
    """The draft without the items that do not matter. Dropping one can make another useless, so it repeats."""
    while True:
        before = draft
        for piece in before.pieces():
            simpler = draft.without(piece)
            if simpler.par == draft.par:
                draft = simpler
        if draft is before:
            return draft


def _with_goal_in_dead_end(characters: Bytes, thin: bool) -> Bytes:
    """The grid with its goal in the dead end that is farthest from the start, where one door can guard it."""
    layout = Layout(characters, thin=thin)
    dead_ends = set(layout.dead_ends()) - set(layout.starts)
    nearest_first = [layout.square(cell) for cell, _ in layout.flood(layout.cell(layout.starts[0]))]
    hidden = [square for square in nearest_first[len(nearest_first) // 2 :] if square in dead_ends]
    if hidden:
        layout.signs[layout.goals[0]] = FLOOR
        layout.signs[hidden[-1]] = GOAL
    return characters
