"""Finding squares that need more jumps than their neighbours have room for (Hall's condition)."""

from collections import defaultdict
from collections.abc import Sequence

_END = -1  # stands for the tour's ends, each of which lets any one square do without a jump


def short_of_jumps(room: Sequence[int], steps: Sequence[int], colour: int, ends: int) -> list[int]:
    """Cells of one colour that cannot all get their jumps, or none if every one can.

    Each cell needs exactly `room` jumps, and the tour has `ends` loose ends on this colour. Jumps are handed
    out as in a matching. A search for one more that fails has reached just the cells that compete.
    """
    served: defaultdict[int, list[int]] = defaultdict(list)  # for each neighbour, the cells that it jumps to

    def claim(source: int) -> list[int]:
        came_from = {source: (source, _END)}  # a cell, from the one that wants a neighbour of its
        queue = [source]
        for cell in queue:
            for neighbour in [cell + step for step in steps if room[cell + step]] + [_END] * bool(ends):
                if cell in served[neighbour]:
                    continue
                if len(served[neighbour]) < (ends if neighbour == _END else room[neighbour]):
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

    claims = (claim(cell) for cell in range(colour, len(room), 2) for _ in range(room[cell]))
    return next(filter(None, claims), [])
