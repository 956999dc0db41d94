"""Random patterns of blocks: the same when turned upside down, connected, and with no entry under three letters.

A mini has blocks only in its corners, and every letter is in two words. In a lattice every other row and
column holds words, so about half the letters are, and a small stock of words can fill a large grid.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from math import prod

from hintwise.solvers.answers import Square
from hintwise.solvers.chance import Chance
from hintwise.solvers.crossword.generator.newspaper import SHORTEST_ENTRY, Size, is_in_one_piece
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Entry, EntryGrid, Rows, written

SIZES = ((5, 5), (7, 7), (9, 9), (11, 11), (13, 13), (15, 15))
SMALLEST, LARGEST = (4, 4), (15, 15)
LARGEST_MINI = 6
MAX_PATTERNS = 300
# Fewer blocks and longer words are harder. Each difficulty has a third of the minis, sorted by their blocks.
FIRST_MINI = {"easy": 2 / 3, "medium": 1 / 3, "hard": 0}
LONGEST_ENTRY = {"easy": 7, "medium": 9, "hard": 15}
WORDS_PER_ENTRY = 12  # for each entry, the stock must have this many words of its length
ODDS_AT_A_CROSSING = 20  # two words agree on a letter about one time in 14; the rest is a margin
MIN_FILLS = 1000  # that a lattice is expected to have; with fewer, two seeds would soon give one puzzle
MAX_CUT_SHARE = 0.13  # of a lattice's squares may become blocks that cut entries
# The blocks of a corner, as how many each row has, counting from that corner.
CORNERS = ((), (1,), (2,), (1, 1), (2, 1), (2, 2), (3, 2, 1))


def patterns(size: Size, chance: Chance, difficulty: str, stock: Mapping[int, int]) -> Iterator[Rows]:
    """Patterns to try. Later ones tend to be easier to fill."""
    small = minis(size) if max(size) <= LARGEST_MINI else []
    for tries in range(MAX_PATTERNS):
        if small:
            share = FIRST_MINI[difficulty] + chance.fraction() / 3 + tries / 20
            yield small[min(int(share * len(small)), len(small) - 1)]
        # A narrow lattice cannot always be cut to short words and stay in one piece, so the limit rises.
        elif pattern := lattice(size, LONGEST_ENTRY[difficulty] + tries // 20, stock, chance):
            yield pattern


def minis(size: Size) -> list[Rows]:
    """Every mini of a size, those with the fewest blocks first."""
    found = set()
    for left, right in product(CORNERS, repeat=2):
        blocks = [(row, col) for row, width in enumerate(left) for col in range(width)]
        blocks += [(row, size[1] - 1 - col) for row, width in enumerate(right) for col in range(width)]
        rows = _with_blocks((EMPTY * size[1],) * size[0], blocks)
        grid = EntryGrid(rows)
        if blocks and len(grid.entries) == sum(size) and _is_fair(rows, grid):
            found.add(rows)
    return sorted(found, key=lambda rows: (_count_blocks(rows), rows))


def lattice(size: Size, longest: int, stock: Mapping[int, int], chance: Chance) -> Rows | None:
    """A lattice, cut with blocks until `stock` (how many words have each length) can fill it. None if stuck."""
    word_rows, word_cols = (_word_lines(side, chance) for side in size)
    rows = tuple(
        "".join(EMPTY if row in word_rows or col in word_cols else BLOCK for col in range(size[1]))
        for row in range(size[0])
    )
    grid = EntryGrid(rows)
    max_blocks = _count_blocks(rows) + size[0] * size[1] * MAX_CUT_SHARE
    for _ in range(4 * sum(size)):
        to_cut = _entries_to_cut(grid, longest, stock)
        if not to_cut and chance.below(3) > 0:  # or else cut once more, for variety
            return rows if _is_fair(rows, grid) else None
        entry = chance.choice(to_cut if to_cut else grid.entries)
        cut_rows = _with_blocks(rows, [chance.choice(entry.squares)])
        if _count_blocks(cut_rows) <= max_blocks:
            cut_grid = EntryGrid(cut_rows)
            if _is_fair(cut_rows, cut_grid):
                rows, grid = cut_rows, cut_grid
    return None


def _entries_to_cut(grid: EntryGrid, longest: int, stock: Mapping[int, int]) -> list[Entry]:
    """The entries to choose from for the next cut; none if the stock is likely to fill the grid."""
    needed = Counter(len(entry.squares) for entry in grid.entries)
    lengths = {n for n in needed if n > longest or needed[n] * WORDS_PER_ENTRY > stock.get(n, 0)}
    if not lengths:
        crossings = sum(len(entries) == 2 for entries in grid.through.values())
        choices = prod(stock[length] ** times for length, times in needed.items())
        if choices < MIN_FILLS * ODDS_AT_A_CROSSING**crossings:
            lengths = set(sorted(needed)[-2:])  # the two longest
    return [entry for entry in grid.entries if len(entry.squares) in lengths]


def _count_blocks(rows: Rows) -> int:
    return "".join(rows).count(BLOCK)


def _word_lines(side: int, chance: Chance) -> set[int]:
    """The rows, or columns, that hold words: every other one, counting from both edges."""
    if side % 2 == 0:
        # Two lines are skipped across the middle, as two side by side would make two-letter words.
        first = side // 2 % 2
    elif side > 9 and chance.below(5) == 0:
        first = 1
    else:
        first = 0
    half = range(first, (side + 1) // 2, 2)
    return {*half, *(side - 1 - line for line in half)}


def _with_blocks(rows: Rows, blocks: list[Square]) -> Rows:
    """The rows with some more blocks, and their partners across the centre."""
    partners = [(len(rows) - 1 - row, len(rows[0]) - 1 - col) for row, col in blocks]
    return written(rows, [(row, col, BLOCK) for row, col in blocks + partners])


def _is_fair(rows: Rows, grid: EntryGrid) -> bool:
    """Whether the grid is in one piece, and each entry is long enough and crossed often enough."""
    for entry in grid.entries:
        crossed = sum(len(grid.through[square]) == 2 for square in entry.squares)
        if len(entry.squares) < SHORTEST_ENTRY or crossed < max(2, (len(entry.squares) - 1) // 2):
            return False
    return bool(grid.entries) and is_in_one_piece(rows)
