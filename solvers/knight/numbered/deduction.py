"""The rules of deduction. Each gives every step that it allows on a sheet. A person can check one at a glance."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from hintwise.solvers.answers import Square
from hintwise.solvers.knight.chessboard import Path
from hintwise.solvers.knight.numbered.sheet import Sheet, Support


class Inference(NamedTuple):
    """One step: `square` has this number, or it is linked to this other square."""

    square: Square
    finding: int | Square
    grounds: Path  # the squares to look at
    support: Support


def only_square(sheet: Sheet) -> Iterator[Inference]:
    """A number has one free square a jump away, so the missing number beside it goes there."""
    for source, number, _ in _loose_ends(sheet):
        yield from _only_route(sheet, source, number)


def between(sheet: Sheet) -> Iterator[Inference]:
    """One free square is a jump from both 11 and 13, so it is 12."""
    for source, number, direction in _loose_ends(sheet):
        if target := sheet.square_of.get(sheet.counted(number, direction)):
            yield from _only_route(sheet, source, number, target, jumps=1)


def bridge(sheet: Sheet) -> Iterator[Inference]:
    """Of the free squares a jump from 11, one is two jumps from 14, so it is 12."""
    for source, number, direction in _loose_ends(sheet):
        target = sheet.square_of.get(sheet.counted(number, 2 * direction))
        if target and sheet.counted(number, direction) not in sheet.square_of:
            yield from _only_route(sheet, source, number, target, jumps=2)


def two_ways(sheet: Sheet) -> Iterator[Inference]:
    """The tour enters and leaves a square, so it uses both ways of one that has only two."""
    for square in sheet.jumps:
        if square not in sheet.why_full and len(ways := sheet.ways(square)) == 2:
            yield from _use_both(sheet, square, ways)


def follow_link(sheet: Sheet) -> Iterator[Inference]:
    """A square that is linked to 11 is 10 or 12. If one of those is taken, it is the other."""
    for square, links in sheet.links.items():
        if links and square in sheet.empty and (step := _number_beside(sheet, square, links)):
            why = _union(links[other] for other in step.grounds)
            yield step._replace(support=step.support | why)


def no_loop(sheet: Sheet) -> Iterator[Inference]:
    """The two ends of a line of links cannot be linked. That may leave one of them only two ways."""
    for square, links in sheet.links.items():
        if len(links) != 1 or square in sheet.why_full or len(ways := sheet.ways(square)) != 3:
            continue
        line, why = [square, *links], _union(links.values())
        while onward := [other for other in sheet.links[line[-1]] if other != line[-2]]:
            why |= sheet.links[line[-1]][onward[0]]
            line += onward
        if line[-1] in ways and 2 < len(line) < sheet.last:
            for step in _use_both(sheet, square, ways - {line[-1]}, ruled_out=line[-1]):
                yield step._replace(grounds=(*step.grounds, *line[1:]), support=step.support | why)


def only_number(sheet: Sheet) -> Iterator[Inference]:
    """Only one of the missing numbers can get to a square, by empty squares, from the numbers on either side of it."""
    support = _union(sheet.why_number.values())  # it looks at the whole board
    if sheet.steps_in(support):
        return
    places = {number: sheet.empty for number in range(1, sheet.last + 1) if number not in sheet.square_of}
    for source, number, direction in _loose_ends(sheet, even_if_full=True):
        reached = {source}
        while number in places:
            reached = sheet.empty & set().union(*(sheet.jumps[square] for square in reached))
            places[number] = places[number] & reached
            number = sheet.counted(number, direction)
    for square in sorted(sheet.empty):
        numbers = [number for number, squares in places.items() if square in squares]
        if len(numbers) == 1:
            yield Inference(square, numbers[0], (), support)


# By technique, in the order in which they are taught.
RULES: dict[str, Callable[[Sheet], Iterator[Inference]]] = {
    "only-square": only_square,
    "between": between,
    "two-ways": two_ways,
    "follow-link": follow_link,
    "bridge": bridge,
    "no-loop": no_loop,
    "only-number": only_number,
}


def _loose_ends(sheet: Sheet, *, even_if_full: bool = False) -> Iterator[tuple[Square, int, int]]:
    """Each numbered square with a missing number beside it: the square, that number, and 1 or -1 for the direction."""
    for square, known in sheet.number_on.items():
        if even_if_full or square not in sheet.why_full:
            for direction in (1, -1):
                number = sheet.counted(known, direction)
                if number and number not in sheet.square_of:
                    yield square, number, direction


def _only_route(
    sheet: Sheet, source: Square, number: int, target: Square | None = None, jumps: int = 0
) -> Iterator[Inference]:
    """The step, if just one free square is a jump from `source` and so many jumps from any `target`."""
    rivals, stops = sheet.jumps[source], set()
    if target and jumps == 1:
        rivals = rivals & sheet.jumps[target]
    fitting = rivals & sheet.ways(source) & sheet.empty
    if target and jumps == 2:
        stops = sheet.jumps[target]
        fitting = {square for square in fitting if sheet.jumps[square] & stops & sheet.empty}
    if len(fitting) != 1:
        return
    grounds = (source, target) if target else (source,)
    support = _union(sheet.why_number[square] for square in grounds)
    for rival in rivals - fitting:
        reasons = [] if rival in sheet.empty else [sheet.why_number[rival]]
        if rival in sheet.why_full and rival not in sheet.links[source]:
            reasons.append(sheet.why_full[rival])
        its_stops = sheet.jumps[rival] & stops
        if jumps == 2 and not its_stops & sheet.empty:
            reasons.append(_union(sheet.why_number[stop] for stop in its_stops))
        support |= min(reasons, key=sheet.steps_in)
    yield Inference(fitting.pop(), number, grounds, support)


def _use_both(sheet: Sheet, square: Square, ways: set[Square], ruled_out: Square | None = None) -> Iterator[Inference]:
    """The steps for a square with two ways: its number if they settle that, and else its links."""
    if sheet.is_end(square):
        return
    support = _union(sheet.why_no_way(square, other) for other in sheet.jumps[square] - ways - {ruled_out})
    if square not in sheet.empty:
        support |= sheet.why_number[square]
    elif not sheet.board.closed:  # the square must not be an end of the tour
        if 1 not in sheet.square_of or sheet.last not in sheet.square_of:
            return
        support |= sheet.why_number[sheet.square_of[1]] | sheet.why_number[sheet.square_of[sheet.last]]
    grounds = tuple(sorted(ways))
    if square in sheet.empty and (step := _number_beside(sheet, square, grounds)):
        yield Inference(square, step.finding, grounds, support | step.support)
    for other in grounds:
        if other not in sheet.links[square]:
            yield Inference(square, other, grounds, support)


def _number_beside(sheet: Sheet, square: Square, partners: Iterable[Square]) -> Inference | None:
    """An empty square's number, if being next to these squares in the tour leaves only one."""
    numbered = tuple(other for other in partners if other not in sheet.empty)
    besides = [{sheet.counted(sheet.number_on[other], step) for step in (-1, 1)} - {0} for other in numbered]
    fitting = set.intersection(*besides) if besides else set()
    missing = fitting.difference(sheet.square_of)
    if len(missing) != 1:
        return None
    taken = [sheet.square_of[number] for number in fitting - missing]
    return Inference(square, missing.pop(), numbered, _union(sheet.why_number[each] for each in (*numbered, *taken)))


def _union(supports: Iterable[Support]) -> Support:
    return reduce(or_, supports, 0)
