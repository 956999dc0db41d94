"""Finding squares that need more jumps than their neighbours have room for (Hall's condition)."""

from collections import defaultdict
from collections.abc import Sequence

_END = -1  # stands for the tour's ends, each of which lets any one square do without a jump


def hall_violator(capacity: Sequence[int], steps: Sequence[int], colour: int, ends: int) -> list[int]:
    """Cells of one colour that cannot all get their jumps. The list is empty if all can.

    Each cell needs exactly `capacity` jumps, and the tour has `ends` loose ends on this colour. Jumps are handed out
    by augmenting paths, as in a matching. When the search for one fails, the cells that it reached are the answer.
    """
    served: defaultdict[int, list[int]] = defaultdict(list)  # for each neighbour, the cells that it jumps to

    def augment(source: int) -> list[int]:
        """Give `source` one more jump. If that fails, return the cells that compete with it."""
        came_from = {source: (source, _END)}  # for each cell, the one that wants its neighbour, and that neighbour
        queue = [source]
        for cell in queue:
            neighbours = [cell + step for step in steps if capacity[cell + step]]
            if ends:
                neighbours.append(_END)
            for neighbour in neighbours:
                if cell in served[neighbour]:
                    continue
                limit = ends if neighbour == _END else capacity[neighbour]
                if len(served[neighbour]) < limit:
                    served[neighbour].append(cell)
                    while cell != source:
                        rival, neighbour = came_from[cell]
                        served[neighbour][served[neighbour].index(cell)] = rival
                        cell = rival
                    return []
                for rival in served[neighbour]:
                    if rival not in came_from:
                        came_from[rival] = cell, neighbour
                        queue.append(rival)
        return queue

    for cell in range(colour, len(capacity), 2):
        for _ in range(capacity[cell]):
            if rivals := augment(cell):
                return rivals
    return []
