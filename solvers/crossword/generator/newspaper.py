"""Patterns of blocks for a newspaper grid, found by local search.

A pattern begins with a pair of long entries. Blocks are then added, removed and moved at random, and a change is kept
unless it costs more than an allowance, which shrinks to nothing (threshold accepting: Dueck and Scheuer, 1990).
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, product
from math import inf
from operator import mul
from typing import NamedTuple

from hintwise.solvers.answers import Square
from hintwise.solvers.chance import Chance
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, EntryGrid, Rows, written

Size = tuple[int, int]

SMALLEST_SIDE, LARGEST_SIDE = 5, 15
SHORTEST_ENTRY, LONGEST_ENTRY = 3, 11
MAX_PATTERNS, PATTERNS_PER_EASE = 200, 2
MAX_BLOCKS, MAX_ENTRIES = 44, 80
LONG_LENGTHS = (9, 9, 10, 10, 10, 11)  # to choose the first pair from
STRICT_BELOW = 8  # from this `ease` on, a pattern may lack long entries or have a bottleneck, as narrow ones must
SQUARES_PER_BLOCK, SPARE_BLOCKS = 6, 4  # these limit the blocks, before any ease
STEPS_PER_SQUARE = 30
FIRST_ALLOWANCE = 150

# Costs. A square is as hard to fill as the product of its two entries' hardnesses, which go by their lengths.
HARDNESS = {3: 1, 4: 1, 5: 2, 6: 4, 7: 5, 8: 6, 9: 7, 10: 7, 11: 8}
TOO_LONG = 20
BLOCK_COSTS = range(14, 26)  # to choose from, for variety
ENTRY_COSTS = {3: 6, 8: 10, 9: 25, 10: 30, 11: 60}  # by length: short answers are dull, and long ones are scarce
WALL_COST = 30  # for each block past the third in a line
CLUMP_COST = 40  # for each 2×2 of blocks


class GridLine(NamedTuple):
    """What a row or a column holds."""

    lengths: tuple[int, ...]  # of its entries
    hardness: tuple[int, ...]  # of each square's entry, and 0 for a block
    cost: int
    is_legal: bool


def has_room(size: Size) -> bool:
    """Whether there are patterns of this size. With a side of 5, no block could cut a long middle line."""
    longest = LONGEST_ENTRY if min(size) == SMALLEST_SIDE else LARGEST_SIDE
    return min(size) >= SMALLEST_SIDE and max(size) <= longest


def patterns(size: Size, chance: Chance) -> Iterator[Rows]:
    """Patterns to try. Later ones are easier to fill. Raises ValueError."""
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in size):
        raise ValueError(f"size: a newspaper crossword has from {SMALLEST_SIDE} to {LARGEST_SIDE} squares a side")
    if not has_room(size):
        raise ValueError(f"size: a newspaper crossword with a side of 5 has at most {LONGEST_ENTRY} on the other")
    for tries in range(MAX_PATTERNS):
        ease = tries // PATTERNS_PER_EASE
        rows, fixed = _with_long_entries(size, chance) if ease < STRICT_BELOW else (_white_grid(size), set())
        if pattern := _new_pattern(rows, fixed, chance, ease):
            yield pattern


def pattern_around(letters: Rows, chance: Chance, ease: int) -> Rows | None:
    """A setter's letters and blocks with more blocks, which end each long word. None if it came out badly."""
    rows = tuple(re.sub(f"[^{BLOCK}]", EMPTY, row) for row in letters)
    height, width = len(rows), len(rows[0])
    ends = [(row, col) for row, signs in enumerate(letters) for col in _ends_of_words(signs)]
    ends += [(row, col) for col, signs in enumerate(_columns(letters)) for row in _ends_of_words(signs)]
    for end in ends:
        rows = _toggled(rows, _to_the_edge(rows, end))
    kept = [(row, col, sign) for row, signs in enumerate(letters) for col, sign in enumerate(signs) if sign != EMPTY]
    if any(rows[row][col] == BLOCK != sign for row, col, sign in kept):
        raise ValueError("Symmetry would put a block on a letter. Centre a middle entry, and pair others by length.")
    fixed = {*ends, *((row, col) for row, col, _ in kept)}
    fixed |= {(height - 1 - row, width - 1 - col) for row, col in fixed}
    room = max(1, height * width / LARGEST_SIDE**2) + ease / 200  # an awkward theme needs more blocks than is usual
    pattern = _new_pattern(rows, fixed, chance, ease, room)
    return written(pattern, kept) if pattern else None


def _ends_of_words(signs: str) -> list[int]:
    """The empty squares just before and after each run of four or more letters."""
    places = [place for word in re.finditer("[^#.]{4,}", signs) for place in (word.start() - 1, word.end())]
    return [place for place in places if 0 <= place < len(signs) and signs[place] == EMPTY]


def _new_pattern(rows: Rows, fixed: set[Square], chance: Chance, ease: int, room: float = 1) -> Rows | None:
    """A symmetric pattern in one piece, or None if it came out badly. More `ease` allows more blocks.

    `room` multiplies the most blocks and entries that there may be.
    """
    size = len(rows), len(rows[0])
    free = [(row, col) for row in range(size[0]) for col in range(size[1]) if (row, col) not in fixed]
    is_free = set(free)
    block_cost = chance.choice(BLOCK_COSTS) - ease
    max_blocks = min(MAX_BLOCKS * room, size[0] * size[1] // SQUARES_PER_BLOCK + SPARE_BLOCKS + ease)
    cost = _cost(rows, block_cost)
    blocks: list[Square] = []
    steps = STEPS_PER_SQUARE * size[0] * size[1]
    for steps_left in range(steps if free else 0, 0, -1):
        squares = _random_change(rows, free, blocks, chance)
        if not all(square in is_free for square in squares):
            continue
        changed = _toggled(rows, squares)
        if _is_legal(changed, max_blocks, MAX_ENTRIES * room):
            changed_cost = _cost(changed, block_cost)
            if changed_cost <= cost + FIRST_ALLOWANCE * steps_left // steps and is_in_one_piece(changed):
                rows, cost = changed, changed_cost
                blocks = [(row, col) for row, col in free if rows[row][col] == BLOCK]
    long_entries = [entry for entry in EntryGrid(rows).entries if len(entry.squares) > LONGEST_ENTRY]
    if not all(fixed.issuperset(entry.squares) for entry in long_entries) or not _is_legal(rows, inf, inf):
        return None
    return None if ease < STRICT_BELOW and _has_bottleneck(rows) else rows


def _random_change(rows: Rows, free: list[Square], blocks: list[Square], chance: Chance) -> list[Square]:
    """Squares to turn over, so as to add a block, or to remove, move or nudge a block or its whole wall."""
    kind = chance.below(5) if blocks else 0
    if kind == 0:
        return _to_the_edge(rows, chance.choice(free))
    row, col = chance.choice(blocks)
    down, right = chance.choice(((0, 0), (0, 1), (1, 0)))
    nearby = {(row + step * down, col + step * right) for step in range(-2, 3)}
    wall = [square for square in blocks if square in nearby]
    if kind == 1:
        return wall
    if kind == 2:
        return wall + _to_the_edge(rows, chance.choice(free))
    down, right = chance.below(3) - 1, chance.below(3) - 1
    return wall + [(row + down, col + right) for row, col in wall]


def _to_the_edge(rows: Rows, square: Square) -> list[Square]:
    """A square, with the white ones between it and an edge that is too near to leave room for an entry."""

    def span(at: int, side: int) -> range:
        return range(0 if at < SHORTEST_ENTRY else at, side if at >= side - SHORTEST_ENTRY else at + 1)

    squares = product(span(square[0], len(rows)), span(square[1], len(rows[0])))
    return [(row, col) for row, col in squares if rows[row][col] != BLOCK]


def _white_grid(size: Size) -> Rows:
    return (EMPTY * size[1],) * size[0]


def _with_long_entries(size: Size, chance: Chance) -> tuple[Rows, set[Square]]:
    """A grid with a pair of long across entries if there is room, and the squares that must stay as they are."""
    height, width = size
    rows = _white_grid(size)
    lengths = [length for length in LONG_LENGTHS if width - length in (0, 1) or width - length > SHORTEST_ENTRY]
    if height < 9 or not lengths:
        return rows, set()
    row, length = chance.choice((2, 3) if height > 11 else (2,)), chance.choice(lengths)
    if length < width:
        # A block too near the top needs blocks above it, or the entry there would be too short.
        first_row = 0 if row < SHORTEST_ENTRY else row
        rows = _toggled(rows, [(above, length) for above in range(first_row, row + 1)])
    squares = {(row, col) for col in range(min(length + 1, width))}
    return rows, squares | {(height - 1 - row, width - 1 - col) for row, col in squares}


def _toggled(rows: Rows, squares: Iterable[Square]) -> Rows:
    """The rows with some squares turned from white to block or back, and their partners across the centre too."""
    changed = list(rows)
    for square in squares:
        sign = EMPTY if changed[square[0]][square[1]] == BLOCK else BLOCK
        for row, col in square, (len(rows) - 1 - square[0], len(rows[0]) - 1 - square[1]):
            changed[row] = changed[row][:col] + sign + changed[row][col + 1 :]
    return tuple(changed)


@lru_cache(maxsize=2**13)
def _line(signs: str) -> GridLine:
    runs = signs.split(BLOCK)
    lengths = tuple(len(run) for run in runs if run)
    hardness = []
    for run in runs:
        hardness += [HARDNESS.get(len(run), TOO_LONG)] * len(run) + [0]
    cost = sum(ENTRY_COSTS.get(length, 0) for length in lengths)
    cost += WALL_COST * sum(max(0, len(wall) - 3) for wall in signs.split(EMPTY))
    return GridLine(lengths, tuple(hardness[:-1]), cost, min(lengths, default=0) >= SHORTEST_ENTRY)


def _columns(rows: Rows) -> Rows:
    return tuple(map("".join, zip(*rows, strict=True)))


def _is_legal(rows: Rows, max_blocks: float, max_entries: float) -> bool:
    if not all(_line(row).is_legal for row in rows) or "".join(rows).count(BLOCK) > max_blocks:
        return False
    lines = [_line(signs) for signs in rows + _columns(rows)]
    entries = sum(len(line.lengths) for line in lines)
    return all(line.is_legal for line in lines) and entries <= max_entries


def _cost(rows: Rows, block_cost: int) -> int:
    """How hard a pattern is to fill, and how ugly it is."""
    across, down = [_line(row) for row in rows], [_line(column) for column in _columns(rows)]
    across_hardness = chain.from_iterable(line.hardness for line in across)
    down_hardness = chain.from_iterable(zip(*(line.hardness for line in down), strict=True))
    blocks = _bits(rows, BLOCK)
    pairs = blocks & blocks >> 1
    clumps = pairs & pairs >> len(rows[0]) + 1
    return (
        sum(map(mul, across_hardness, down_hardness))
        + block_cost * blocks.bit_count()
        + sum(line.cost for line in across + down)
        + CLUMP_COST * clumps.bit_count()
    )


def is_in_one_piece(rows: Rows) -> bool:
    """Whether every white square can be reached from every other."""
    return _is_connected(_bits(rows, EMPTY), len(rows[0]) + 1)


def _has_bottleneck(rows: Rows) -> bool:
    """Whether some part of the grid hangs on by a single square."""
    white = _bits(rows, EMPTY)
    return not all(_is_connected(white & ~(1 << bit), len(rows[0]) + 1) for bit in range(white.bit_length()))


def _bits(rows: Rows, sign: str) -> int:
    """A bit for each square that holds a sign, row after row, with a spare bit between rows."""
    digits = "0".join(rows).replace(sign, "1")
    return int(digits.replace(BLOCK, "0").replace(EMPTY, "0"), 2)


def _is_connected(squares: int, stride: int) -> bool:
    """A flood fill, from the lowest bit. Squares that are `stride` bits apart are above one another."""
    reached, grown = 0, squares & -squares
    while grown != reached:
        reached = grown
        grown = squares & (reached | reached << 1 | reached >> 1 | reached << stride | reached >> stride)
    return reached == squares
