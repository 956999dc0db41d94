"""Sliding tiles as a problem for the textbook searches."""

from array import array
from collections.abc import Callable, Iterator, Sequence

from hintwise.solvers.search.problem import Problem
from hintwise.solvers.sliding.rules import BLANK, Shape, Tiles

MAX_BYTES = 400 * 2**20
_BYTES_PER_STATE = 400  # its entries in a search's heap, sets and dictionaries, and in the Lab's record
_SWAP_WITH_BLANK = [bytes.maketrans(bytes([BLANK, tile]), bytes([tile, BLANK])) for tile in range(256)]


class TileProblem(Problem[bytes, int]):
    """States are positions packed into bytes, since a search may keep a million of them."""

    equal_prices = True

    def __init__(
        self, shape: Shape, start: Tiles, estimate: Callable[[Sequence[int]], float], *, admissible: bool = True
    ) -> None:
        self._neighbours = shape.neighbours
        self._typecode = _typecode(shape)
        self._goal = array(self._typecode, shape.goal).tobytes()
        self._estimate = estimate
        self.start = array(self._typecode, start).tobytes()
        self.admissible = admissible
        self.max_nodes = node_limit(shape, len(self.start))

    def is_goal(self, state: bytes) -> bool:
        return state == self._goal

    def successors(self, state: bytes) -> Iterator[tuple[int, bytes, float]]:
        tiles = state if self._typecode == "B" else array(self._typecode, state)
        blank = tiles.index(BLANK)
        for square in self._neighbours[blank]:
            tile = tiles[square]
            if self._typecode == "B":
                yield tile, state.translate(_SWAP_WITH_BLANK[tile]), 1  # far quicker than copying an array
            else:
                child = array(self._typecode, state)
                child[blank], child[square] = tile, BLANK
                yield tile, child.tobytes(), 1

    def estimate(self, state: bytes) -> float:
        return self._estimate(state if self._typecode == "B" else array(self._typecode, state))

    def goal_states(self) -> list[bytes]:
        return [self._goal]

    def predecessors(self, state: bytes) -> Iterator[tuple[int, bytes, float]]:
        return self.successors(state)  # sliding the same tile again takes a move back


def node_limit(shape: Shape, state_bytes: int) -> int:
    """How many nodes a search that keeps every state can expand within `MAX_BYTES`."""
    # An expansion adds at most three states, and about two on a board that is mostly edge.
    states_per_node = 2 if shape.size <= 16 else 3
    return MAX_BYTES // (states_per_node * (_BYTES_PER_STATE + state_bytes))


def unpacked(shape: Shape, state: bytes) -> Tiles:
    """The position that a state stands for."""
    return tuple(array(_typecode(shape), state))


def _typecode(shape: Shape) -> str:
    """How `array` stores a tile: in one byte or in two."""
    return "B" if shape.size <= 256 else "H"
