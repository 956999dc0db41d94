"""The classic ways to make a perfect maze: one with exactly one path between any two cells.

Each takes the size in cells and a source of random choices, and yields pairs of neighbouring cells in the order that
it joins them. Jamis Buck's "Mazes for Programmers" describes them all.
"""

from collections.abc import Iterator

from hintwise.solvers.chance import Chance

Pairs = Iterator[tuple[int, int]]


def prim(rows: int, cols: int, chance: Chance) -> Pairs:
    """Grow from one cell, by joining a random cell of the border to the maze. Many short dead ends."""
    first = chance.below(rows * cols)
    inside, reached = _only(rows, cols, first), _only(rows, cols, first)
    cell, border = first, []
    for _ in range(rows * cols - 1):
        for neighbour in _neighbours(cell, rows, cols):
            if not reached[neighbour]:
                reached[neighbour] = True
                border.append(neighbour)
        cell = _swap_pop(border, chance.below(len(border)))
        inside[cell] = True
        yield chance.choice([neighbour for neighbour in _neighbours(cell, rows, cols) if inside[neighbour]]), cell


def kruskal(rows: int, cols: int, chance: Chance) -> Pairs:
    """Go through the walls in random order, and open each that separates two regions that are not yet joined."""
    leader = list(range(rows * cols))  # a union-find forest of the regions

    def region(cell: int) -> int:
        while leader[cell] != cell:
            leader[cell] = leader[leader[cell]]
            cell = leader[cell]
        return cell

    for wall in chance.shuffled(range(2 * rows * cols)):
        cell, is_below = divmod(wall, 2)
        neighbour = cell + cols if is_below else cell + 1
        is_inner_wall = neighbour < rows * cols if is_below else neighbour % cols != 0
        if is_inner_wall and region(cell) != region(neighbour):
            leader[region(cell)] = region(neighbour)
            yield cell, neighbour


def wilson(rows: int, cols: int, chance: Chance) -> Pairs:
    """Walk at random from outside until the maze is hit, and keep the walk without its loops. Unbiased."""
    inside = _only(rows, cols, chance.below(rows * cols))
    left_by = [0] * (rows * cols)  # only the last exit from a cell counts, which erases the loops
    for first in range(rows * cols):
        cell = first
        while not inside[cell]:
            left_by[cell] = chance.choice(_neighbours(cell, rows, cols))
            cell = left_by[cell]
        cell = first
        while not inside[cell]:
            inside[cell] = True
            yield cell, left_by[cell]
            cell = left_by[cell]


def aldous_broder(rows: int, cols: int, chance: Chance) -> Pairs:
    """Walk at random, and open the way into each cell on its first visit. Unbiased, and slow to finish."""
    cell = chance.below(rows * cols)
    inside = _only(rows, cols, cell)
    cells_left = rows * cols - 1
    while cells_left > 0:
        neighbour = chance.choice(_neighbours(cell, rows, cols))
        if not inside[neighbour]:
            inside[neighbour] = True
            cells_left -= 1
            yield cell, neighbour
        cell = neighbour


def eller(rows: int, cols: int, chance: Chance) -> Pairs:
    """Work a row at a time: join some neighbours, then let every region down into the next row."""
    regions = [[col] for col in range(cols)]  # for each column, the columns that it is joined to
    for row in range(rows):
        first, is_last = row * cols, row == rows - 1
        for col in range(cols - 1):
            if regions[col] is not regions[col + 1] and (is_last or _coin_flip(chance)):
                smaller, larger = sorted(regions[col : col + 2], key=len)
                larger += smaller
                for member in smaller:
                    regions[member] = larger
                yield first + col, first + col + 1
        if is_last:
            return
        below = [[col] for col in range(cols)]
        distinct_regions = [region for col, region in enumerate(regions) if region[0] == col]
        for region in distinct_regions:
            going_down = [col for col in region if chance.below(3) == 0]
            if not going_down:
                going_down = [chance.choice(region)]
            for col in going_down:
                below[col] = going_down
                yield first + col, first + col + cols
        regions = below


def hunt_and_kill(rows: int, cols: int, chance: Chance) -> Pairs:
    """Wander until stuck, then hunt in reading order for a cell beside the maze, and wander on from there."""
    inside = _only(rows, cols, 0)

    def wander(cell: int) -> Pairs:
        while unvisited := [neighbour for neighbour in _neighbours(cell, rows, cols) if not inside[neighbour]]:
            neighbour = chance.choice(unvisited)
            inside[neighbour] = True
            yield cell, neighbour
            cell = neighbour

    yield from wander(0)
    for cell in range(rows * cols):
        if not inside[cell]:
            inside[cell] = True
            yield chance.choice([neighbour for neighbour in _neighbours(cell, rows, cols) if inside[neighbour]]), cell
            yield from wander(cell)


def growing_tree(rows: int, cols: int, chance: Chance) -> Pairs:
    """Grow mostly from the newest cell, like the backtracker, and now and then from any, like Prim."""
    active = [chance.below(rows * cols)]
    inside = _only(rows, cols, active[0])
    while active:
        place = chance.below(len(active)) if chance.below(4) == 0 else len(active) - 1
        cell = active[place]
        if unvisited := [neighbour for neighbour in _neighbours(cell, rows, cols) if not inside[neighbour]]:
            active.append(chance.choice(unvisited))
            inside[active[-1]] = True
            yield cell, active[-1]
        else:
            _swap_pop(active, place)


def sidewinder(rows: int, cols: int, chance: Chance) -> Pairs:
    """Cut each row into runs, and open each run upwards once. The top row is one corridor."""
    for row in range(rows):
        run_start = row * cols
        for cell in range(row * cols, (row + 1) * cols):
            ends_row = (cell + 1) % cols == 0
            if not ends_row and (row == 0 or _coin_flip(chance)):
                yield cell, cell + 1
            elif row > 0:
                door = run_start + chance.below(cell + 1 - run_start)
                yield door, door - cols
                run_start = cell + 1


def binary_tree(rows: int, cols: int, chance: Chance) -> Pairs:
    """Open each cell either upwards or to the right. Every path slants towards the top right."""
    for cell in range(rows * cols):
        choices = []
        if cell >= cols:
            choices.append(cell - cols)
        if (cell + 1) % cols != 0:
            choices.append(cell + 1)
        if choices:
            yield cell, chance.choice(choices)


def recursive_division(rows: int, cols: int, chance: Chance) -> Pairs:
    """Split an open room by a wall with one door, and then each half. It yields the pairs that it separates."""
    rooms = [(0, 0, rows, cols)]
    while rooms:
        top, left, height, width = rooms.pop()
        if height == 1 or width == 1:
            continue
        if height > width or (height == width and _coin_flip(chance)):
            cut = 1 + chance.below(height - 1)
            wall = [((top + cut - 1) * cols + col, (top + cut) * cols + col) for col in range(left, left + width)]
            rooms += (top + cut, left, height - cut, width), (top, left, cut, width)
        else:
            cut = 1 + chance.below(width - 1)
            wall = [(row * cols + left + cut - 1, row * cols + left + cut) for row in range(top, top + height)]
            rooms += (top, left + cut, height, width - cut), (top, left, height, cut)
        del wall[chance.below(len(wall))]  # the door
        yield from wall


def _neighbours(cell: int, rows: int, cols: int) -> list[int]:
    row, col = divmod(cell, cols)
    neighbours = []
    if col + 1 < cols:
        neighbours.append(cell + 1)
    if row + 1 < rows:
        neighbours.append(cell + cols)
    if col > 0:
        neighbours.append(cell - 1)
    if row > 0:
        neighbours.append(cell - cols)
    return neighbours


def _coin_flip(chance: Chance) -> bool:
    return chance.below(2) == 1


def _only(rows: int, cols: int, first: int) -> bytearray:
    """A set of cells that holds only `first`, as a flag for each cell."""
    flags = bytearray(rows * cols)
    flags[first] = True
    return flags


def _swap_pop(items: list[int], place: int) -> int:
    """Take an item out in constant time, by moving the last into its place."""
    items[place], items[-1] = items[-1], items[place]
    return items.pop()
