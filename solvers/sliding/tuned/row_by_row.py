"""A quick solution for any board, as people find one: finish an outer line, and never touch it again.

Rows and columns are peeled off until a core is left that the full table solves. Each move depends
only on the position, and not on the moves before it. So the solution from the next position is the
rest of this one, and hints reach the goal even if each is worked out afresh.

The blank slides other tiles wherever it goes, so it takes the route that does them most good, even if that is longer.

A line's last two tiles cannot be placed one at a time. They are gathered in the 3x2 block at its end,
and turned into place there. The block's squares are numbered as a 3x2 board, so their homes are 0 and 1.
"""

from collections import deque
from collections.abc import Container, Sequence
from functools import cache, lru_cache, partial
from heapq import heappop, heappush

from hintwise.solvers.sliding.rules import BLANK, LONGEST_SIDE, Moves, Shape, Tiles, WorkingBoard, neighbours
from hintwise.solvers.sliding.tuned.full_table import MAX_SQUARES, FullTable

Lines = list[list[int]]  # the squares still in play, as parallel lines with the next to be finished first

_MOVE_PRICE = 40
_LINE_WEIGHTS, _OTHER_WEIGHT = (60, 30), 10  # of a tile's distance from home, if that is in the next lines or not
_MAX_SEARCHED = 120  # squares. With more in play, the blank heads straight for a tile until it is near.
_NEAR = 3  # steps


def row_by_row(shape: Shape, tiles: Tiles) -> Moves:
    """Solve a solvable position, in far from the fewest moves."""
    board = _LineSolver(shape, tiles)
    lines = [list(row) for row in shape.as_rows(range(shape.size))]
    while len(lines) * len(lines[0]) > MAX_SQUARES:
        lines = _next_line_first(lines, shape.home[BLANK])
        board.finish_line(lines)
        lines = lines[1:]
    board.finish_core(lines)
    return tuple(board.moves)


def _next_line_first(lines: Lines, blank_home: int) -> Lines:
    """The same squares with the next line first: a shorter side, at the end far from the blank's home."""
    if len(lines) < len(lines[0]):
        lines = [list(line) for line in zip(*lines, strict=True)]
    first_half = lines[: len(lines) // 2]
    if any(blank_home in line for line in first_half):
        return lines[::-1]
    return lines


class _LineSolver(WorkingBoard):
    """A board that is being solved a line at a time."""

    def __init__(self, shape: Shape, tiles: Tiles) -> None:
        super().__init__(shape, tiles)
        self.free = [True] * shape.size  # where the blank may go
        self.row_col = [shape.row_col(square) for square in range(shape.size)]
        self.area = shape.size  # the number of squares in play
        self.weights = [_OTHER_WEIGHT] * shape.size  # by a tile's home

    def finish_line(self, lines: Lines) -> None:
        """Bring home the tiles of the first line: one at a time, and the last two together."""
        self.area = len(lines) * len(lines[0])
        for line, weight in zip(lines, _LINE_WEIGHTS, strict=False):
            for home in line:
                self.weights[home] = weight
        for home in lines[0][:-2]:
            tile = self.shape.goal[home]
            while self.square_of[tile] != home:
                self.move_blank(self._nudge(tile, home))
            self.free[home] = False
        block = [square for line in lines[:3] for square in line[-2:]]
        homes = block[:2]
        while any(self.tiles[home] != self.shape.goal[home] for home in homes):
            self.move_blank(self._steps_for_pair(block))
        for home in homes:
            self.free[home] = False

    def finish_core(self, lines: Lines) -> None:
        """Solve what is left as a small puzzle of its own."""
        squares = [square for line in lines for square in line]
        tiles = sorted(self.shape.goal[square] for square in squares)  # the small puzzle numbers them from 0
        goal = tuple(tiles.index(self.shape.goal[square]) for square in squares)
        start = tuple(tiles.index(self.tiles[square]) for square in squares)
        table = FullTable(Shape(len(lines), len(lines[0]), goal))
        self.moves += [tiles[number] for number in table.shortest(start)]

    def _steps_for_pair(self, block: Sequence[int]) -> list[int]:
        """The blank's next squares, on the way to placing a line's last two tiles."""
        first, second = (self.shape.goal[home] for home in block[:2])
        squares = [self.square_of[tile] for tile in (first, second, BLANK)]
        if all(square in block for square in squares):
            state = tuple(map(block.index, squares))
            return [block[_block_steps()[state]]]
        corner, below_corner = block[1], block[3]
        if self.square_of[first] != corner:
            path = self._nudge(first, corner)
            return path[:1] if self.square_of[first] in block else path  # any step may gather all three in the block
        self.free[corner] = False
        if self.square_of[second] in block:
            path = self._route(block, self.square_of[second])
        else:
            path = self._nudge(second, below_corner)
        self.free[corner] = True
        return path

    def _nudge(self, tile: int, target: int) -> list[int]:
        """The blank's path that slides `tile` one square nearer to `target`."""
        square = self.square_of[tile]
        in_front = self._nearer(square, target)
        (row, col), (target_row, target_col) = self.row_col[square], self.row_col[target]
        slant = abs(row - target_row) - abs(col - target_col)
        if abs(slant) > 1 and len(in_front) > 1:  # a zigzag is quicker than a straight line, so keep to the diagonal
            in_front = [step for step in in_front if (self.row_col[step][0] != row) == (slant > 0)]
        return [*self._route(in_front, square), square]

    def _nearer(self, square: int, target: int) -> list[int]:
        """The free neighbours of a square that are nearer to `target`, in reading order."""
        cols = self.shape.cols
        down = target // cols - square // cols
        across = target % cols - square % cols
        steps = (down < 0, -cols), (across < 0, -1), (across > 0, 1), (down > 0, cols)
        return [square + step for is_nearer, step in steps if is_nearer and self.free[square + step]]

    def _route(self, targets: Container[int], tile_square: int) -> list[int]:
        """A cheap path for the blank to one of `targets`, which lie around a tile that must stay where it is."""
        if self.area > _MAX_SEARCHED:
            # The search keeps near the tile. If the blank could leave, the next hint could lead it straight back.
            allowed: Container[int] = _squares_near(self.shape.rows, self.shape.cols, tile_square)
        else:
            allowed = range(self.shape.size)
        path = [self.square_of[BLANK]]
        while path[-1] not in allowed:
            path.append(min(self._nearer(path[-1], tile_square), key=partial(self._price, path[-1])))

        # Dijkstra's search. Ties go by the paths' squares, so from one step further on it finds the same way.
        frontier, expanded = [(0, path)], {tile_square}
        while True:
            cost, path = heappop(frontier)
            square = path[-1]
            if square in targets:
                return path[1:]
            if square not in expanded:
                expanded.add(square)
                for step in self.shape.neighbours[square]:
                    if step not in expanded and step in allowed and self.free[step]:
                        heappush(frontier, (cost + self._price(square, step), [*path, step]))

    def _price(self, blank: int, square: int) -> int:
        """The price of sliding the tile on `square` into the blank: next to nothing if a far tile goes homewards."""
        home = self.shape.home[self.tiles[square]]
        row, col = self.row_col[square]
        new_row, new_col = self.row_col[blank]
        home_row, home_col = self.row_col[home]
        # What the slide adds to the square of the tile's distance from home.
        change = 1 + 2 * ((new_row - row) * (row - home_row) + (new_col - col) * (col - home_col))
        price = _MOVE_PRICE + self.weights[home] * change
        return price if price > 0 else 1


@lru_cache(maxsize=LONGEST_SIDE**2)
def _squares_near(rows: int, cols: int, centre: int) -> frozenset[int]:
    """The squares that are 1 to `_NEAR` steps from `centre`."""
    squares = {centre}
    for _ in range(_NEAR):
        squares |= {step for square in squares for step in neighbours(rows, cols)[square]}
    return frozenset(squares - {centre})


@cache
def _block_steps() -> dict[tuple[int, ...], int]:
    """The blank's best step in the block, given the squares of the two tiles and the blank.

    It is a breadth-first search backwards from the states in which both tiles are home.
    """
    steps: dict[tuple[int, ...], int] = {(0, 1, blank): blank for blank in range(2, 6)}
    frontier = deque(steps)
    while frontier:
        *squares, blank = frontier.popleft()
        for step in neighbours(3, 2)[blank]:
            moved = [blank if square == step else square for square in squares]
            state = (*moved, step)
            if state not in steps:
                steps[state] = blank
                frontier.append(state)
    return steps
