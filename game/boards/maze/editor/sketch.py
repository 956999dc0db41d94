"""A maze level in a form that is easy to change."""

import numpy as np

from hintwise.levels.level import Size
from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.items import GEM, ICE, ITEMS
from hintwise.solvers.maze.layout import FLOOR, GOAL, START, WALL, Bytes, rows_of, squares_in


class Sketch:
    """A level's grid as a writable array. The start and the goals are kept as squares, with no S or G in it."""

    def __init__(self, level: MazeLevel) -> None:
        self._level = level
        self.thin = level.maze.layout.thin
        self.characters = level.maze.layout.characters.copy()
        self.characters[(self.characters == START) | (self.characters == GOAL)] = FLOOR
        self.start = level.maze.start_square
        self.goals = set(level.maze.goals)

    @property
    def squares(self) -> Bytes:
        """The characters of the squares. Writing to them changes the sketch."""
        return squares_in(self.characters, self.thin)

    def paint(self, square: Square, character: int) -> None:
        """Make a square wall, floor, terrain or an item. The start and the goals stay as they are."""
        if square != self.start and square not in self.goals:
            self.squares[square] = character

    def is_free(self, square: Square) -> bool:
        """Whether the start or a goal may move to a square."""
        is_ground = self.squares[square] != WALL and chr(self.squares[square]) not in ITEMS
        return bool(is_ground) and square != self.start and square not in self.goals

    def is_inner_wall(self, place: Square) -> bool:
        """Whether a character lies between two squares."""
        height, width = self.characters.shape
        return sum(place) % 2 == 1 and 0 < place[0] < height - 1 and 0 < place[1] < width - 1

    def clear(self) -> None:
        """Leave an empty floor."""
        self.characters = _empty(self.squares.shape, self.thin)

    def resize(self, size: Size) -> None:
        """Keep the top left part, and bring the start and the goals inside."""
        old = self.characters
        self.characters = _empty(size, self.thin)
        outer_wall = 1 if self.thin else 0
        height, width = np.minimum(old.shape, self.characters.shape) - outer_wall
        self.characters[:height, :width] = old[:height, :width]

        def inside(square: Square) -> Square:
            return min(square[0], size[0] - 1), min(square[1], size[1] - 1)

        self.start = inside(self.start)
        self.goals = set(map(inside, self.goals))

    def switch_walls(self) -> None:
        """Go from thin walls to tiles or back, keeping the passages. Each wall needs a tile of its own."""
        ends, old = [self.start, *self.goals], self.characters
        if self.thin and _has_inner_walls(old):
            old[::2, ::2] = old[[0, -1]] = old[:, [0, -1]] = WALL  # or these would become ways around
            _freeze_gaps(old)
            ends = [(2 * row + 1, 2 * col + 1) for row, col in ends]
        elif self.thin:
            self.characters = self.squares.copy()
        elif _is_lattice(old) and all(row % 2 and col % 2 for row, col in ends):
            ends = [(row // 2, col // 2) for row, col in ends]
        else:
            self.characters = _empty(old.shape, thin=True)
            self.characters[1::2, 1::2] = old
        self.thin = not self.thin
        self.start, self.goals = ends[0], set(ends[1:])

    def level(self) -> MazeLevel:
        """The sketch as a level. The start and goals are written as S and G, unless that would erase terrain."""
        squares = self.squares
        if not self.goals and ord(GEM.sign) not in squares:  # the last gem went, and a maze needs some aim
            last = squares.shape[0] - 1, squares.shape[1] - 1
            self.goals = {(0, 0) if self.start == last else last}
        for end in (self.start, *self.goals):
            if squares[end] == WALL:
                squares[end] = FLOOR
        # A level can name one start and one goal by key, which keeps the terrain under them.
        on_terrain = [goal for goal in self.goals if squares[goal] != FLOOR]
        goal = on_terrain[0] if on_terrain and len(self.goals) == 1 else None
        for square in self.goals - {goal}:
            squares[square] = GOAL
        start = self.start if squares[self.start] != FLOOR else None
        if start is None:
            squares[self.start] = START
        walls = "thin" if self.thin else "tiles"
        return self._level.changed(grid=rows_of(self.characters), walls=walls, start=start, goal=goal, moves=())


def _empty(size: tuple[int, ...], thin: bool) -> Bytes:
    if not thin:
        return np.full(size, FLOOR, np.uint8)
    characters = np.full((2 * size[0] + 1, 2 * size[1] + 1), WALL, np.uint8)
    characters[1:-1, 1::2] = characters[1::2, 1:-1] = FLOOR
    return characters


def _freeze_gaps(characters: Bytes) -> None:
    """Put ice in each gap between two squares of ice, so that a slide goes as far on tiles as it did."""
    for lines in (characters[1::2], characters.T[1::2]):
        gaps, is_ice = lines[:, 2:-1:2], lines[:, 1::2] == ord(ICE.sign)
        gaps[is_ice[:, :-1] & is_ice[:, 1:] & (gaps == FLOOR)] = ord(ICE.sign)


def _has_inner_walls(characters: Bytes) -> bool:
    """Whether a grid of thin walls has one between any two squares."""
    vertical, horizontal = characters[1:-1:2, 2:-1:2], characters[2:-1:2, 1:-1:2]
    return WALL in vertical or WALL in horizontal


def _is_lattice(tiles: Bytes) -> bool:
    """Whether tiles are laid out as thin walls are written: posts at even places, and no terrain between."""
    between = np.concatenate((tiles[::2].ravel(), tiles[:, ::2].ravel()))
    is_odd = all(length % 2 for length in tiles.shape)
    return bool(is_odd and (tiles[::2, ::2] == WALL).all() and np.isin(between, (WALL, FLOOR)).all())
