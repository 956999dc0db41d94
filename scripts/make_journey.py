"""Add the generated levels of the sliding, knight and crossword journeys to their packs.

    python scripts/make_journey.py [PUZZLE ...]

Each row below is a place on the journey. Many candidates are made for it and measured, and one is chosen. A level that
is already in its pack is never changed, since saves and stars depend on it. make_rooms.py finds the mazes.
"""

import json
import math
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from unittest.mock import patch
from zlib import crc32

from hintwise.levels import new
from hintwise.levels.campaign import campaign
from hintwise.levels.json_text import format_json
from hintwise.levels.knight.level import KnightLevel
from hintwise.levels.lesson import techniques_used
from hintwise.levels.level import AnyLevel, Size
from hintwise.levels.registry import CAMPAIGNS
from hintwise.levels.schema import encode_level
from hintwise.solvers.chance import Chance
from hintwise.solvers.crossword.grid import EntryGrid
from hintwise.solvers.knight.generator import MAX_LUCK
from hintwise.solvers.knight.numbered import chains
from hintwise.solvers.knight.numbered.deduction import RULES
from hintwise.solvers.knight.numbered.rating import luck, order_of_removal, rate, thinned_by_rules

CANDIDATES = 24

# For each technique: the size, the moves of the shortest solution, a title and a tip.
TILES = {
    "place-tile": [
        ((3, 3), 5, "Homecoming", "Begin with the top row, and leave it alone once it is done"),
        ((3, 3), 7, "Round the back", "To move a tile twice, take the blank around it"),
        ((3, 3), 9, "Everyone home", "One tile at a time, from the top left"),
    ],
    "last-two-rows": [
        ((2, 3), 9, "Side by side", "Finish the left column, and three tiles are left"),
        ((2, 3), 14, "Change places", "A column's two tiles go home together"),
        ((2, 4), 16, "Double decker", "One column at a time, from the left"),
        ((2, 4), 19, "Shunting yard", "Bring a pair together before you take it home"),
        ((2, 5), 25, "The long train", "Three pairs, and then the final turn"),
    ],
    "last-two-of-row": [
        ((3, 3), 11, "The hook", "2 and 3 go home together"),
        ((3, 3), 13, "Park and ride", "Park 2 in the corner, and bring 3 below it"),
        ((3, 3), 16, "Top shelf", "Once the top row is done, two rows are left"),
        ((3, 3), 19, "Two by two", "A hook for the row, and a hook for the column"),
        ((3, 4), 24, "Wide load", "Here it is 3 and 4 that go home together"),
    ],
    "trapped-tile": [
        ((3, 3), 17, "Shut in", "A tile behind its partner must be let out first"),
        ((3, 3), 20, "Wrong way round", "Sometimes a tile must leave, to come back in the right order"),
        ((3, 3), 23, "Jailbreak", "Use a block of six squares to free a tile"),
        ((4, 3), 27, "Four storeys", "Two rows to hook, before the last two"),
    ],
}
LARGER_TILES = [
    ((4, 4), 26, "Room to move", "The same method, with one more row and column"),
    ((4, 4), 30, "Row by row", "Finish the top row, and a dozen is left"),
]

# For each rule: the size, the most steps in a chain of deductions, a title and a tip.
TOURS = {
    "only-square": [
        ((5, 5), 1, "Join the dots", "Land on each printed number in its turn"),
        ((5, 6), 2, "Stepping stones", "Where can the missing number go?"),
        ((5, 6), 2, "Mind the gap", "Look for a number with one free square in reach"),
        ((5, 6), 2, "Back to front", "Count down from a printed number, as well as up"),
        ((5, 6), 2, "Breadcrumbs", "Every square that you visit leaves fewer to choose from"),
        ((6, 6), 2, "Signposts", "A number at the edge has few squares in reach"),
        ((6, 6), 2, "The paddock", "Settle the next gap before you jump into it"),
        ((6, 7), 2, "The long trail", "One sure square often gives the next"),
    ],
    "between": [
        ((5, 5), 1, "Go-between", "Which square is a jump from both numbers?"),
        ((5, 6), 2, "Halfway house", "Two numbers share at most two squares"),
        ((5, 6), 2, "Common ground", "If both shared squares are free, see which is needed later"),
        ((5, 6), 2, "The missing link", "Fill the gaps of one number first"),
        ((6, 6), 2, "Meet in the middle", "Work from both ends of a gap"),
        ((6, 6), 3, "Sandwich", "A later gap may claim one of your squares"),
        ((6, 6), 3, "Relay", "Pencil in what you are sure of"),
        ((6, 7), 3, "The matchmaker", "Each gap that you fill narrows another"),
    ],
    "two-ways": [
        ((5, 5), 2, "Cornered", "A corner has two ways, and the tour uses both"),
        ((5, 6), 2, "In and out", "Link each corner to its two neighbours"),
        ((5, 6), 3, "Narrow pass", "As squares fill up, others are left with two ways"),
        ((6, 6), 3, "Four corners", "A link beside a number tells you the next"),
        ((6, 6), 3, "Daisy chain", "One link can lead to another"),
        ((6, 6), 4, "Along the wall", "Count the ways of the squares at the edge"),
        ((6, 7), 4, "Pull the thread", "Follow the links as far as they go"),
        ((7, 7), 4, "Cat's cradle", "Draw the links first, and number them later"),
    ],
    "bridge": [
        ((5, 6), 3, "Footbridge", "Two numbers are missing: try each way across"),
        ((6, 6), 3, "Hop, skip, jump", "Do all the routes begin alike?"),
        ((6, 6), 4, "The ford", "A route needs both of its squares to be free"),
        ((6, 6), 4, "Drawbridge", "Try a gap from its far end too"),
        ((6, 7), 4, "Three arches", "Links rule some routes out"),
        ((7, 7), 4, "Causeway", "Take the shortest gaps first"),
        ((7, 7), 4, "Viaduct", "One bridge can close the way for another"),
        ((7, 8), 4, "The aqueduct", "Gaps, links and bridges, all at once"),
    ],
    "only-number": [
        ((6, 6), 5, "Odd square out", "Which number can reach that lonely square?"),
        ((6, 6), 6, "Outpost", "Far squares leave few numbers to choose from"),
        ((6, 7), 6, "Loose ends", "Never link the two ends of one line"),
        ((7, 7), 6, "Light and dark", "Odd numbers all stand on one colour"),
        ((7, 7), 8, "Far and few", "Count the jumps from each end of a gap"),
        ((7, 8), 8, "Thin air", "When the numbers say nothing, ask the squares"),
        ((8, 8), 8, "The tournament", "A whole chessboard: begin in the corners"),
        ((8, 8), 10, "Grandmaster", "Every rule that you know, and a pencil"),
    ],
}

# The size, how hard the clues are, a title and a tip.
CROSSWORDS = [
    ((5, 5), "easy", "Coffee Break", "Begin with any clue that you are sure of"),
    ((5, 5), "medium", "Bus Stop", "If a clue is hard, try the ones that cross it"),
    ((7, 7), "easy", "Elevenses", "Short answers give letters to the long ones"),
    ((8, 8), "easy", "Lunch Hour", "Work outwards from one corner"),
    ((9, 9), "medium", "Window Seat", "A plural clue has a plural answer"),
    ((10, 10), "medium", "Teatime", "Pencil in a guess, and test it on the crossings"),
    ((11, 11), "medium", "Evening Edition", "Go once through the clues, and then come back"),
    ((13, 13), "medium", "Rainy Day", "A long answer opens up a new corner"),
    ((15, 15), "easy", "Front Page", "A full-size grid, with gentle clues"),
    ((15, 15), "hard", "Sunday Best", "A full-size grid, with the hardest clues"),
]


def named(level: AnyLevel, title: str, about: str) -> AnyLevel:
    """The level with its id, its words and its par."""
    name = re.sub("[^a-z]+", "-", title.lower().replace("'", "").removeprefix("the "))
    return level.changed(id=f"{level.puzzle}/{name}", title=title, about=about, par=level.solve().cost)


def tiles() -> Iterator[AnyLevel]:
    """Positions that need their technique and the fewest later ones, and on which the method wastes least."""
    order = list(TILES)
    for technique, places in TILES.items():
        later = set(order[order.index(technique) + 1 :])
        for size, distance, title, about in places:
            fitting = []
            for seed in range(5 * CANDIDATES):
                level = new("sliding", size, seed=seed, distance=distance)
                used = {name for _, name in techniques_used(level)}
                if technique in used:
                    fitting.append((len(used & later), level.rules.teacher.method_cost(), seed, level))
            yield named(min(fitting)[-1], title, about)
    for size, distance, title, about in LARGER_TILES:
        levels = [new("sliding", size, seed=seed, distance=distance) for seed in range(CANDIDATES)]
        yield named(min(levels, key=lambda level: level.rules.teacher.method_cost()), title, about)


def deductions(level: KnightLevel) -> int:
    """The steps in the easiest chains for all the jumps of a numbered tour."""
    tour = (level.start, *level.solve().moves)
    return sum(len(chains.easiest_chain(level.board, tour[:played]).steps) for played in range(1, len(tour)))


def tour_needing(rule: str, size: Size, steps: int, seed: int) -> KnightLevel | None:
    """A numbered tour whose hardest rule is this one, or None if the seed gives another."""
    level = new("knight", size, seed=seed, difficulty="easy", style="numbered")
    tour = (level.start, *level.solve().moves)
    board = level.changed(numbers=tuple((*square, number) for number, square in enumerate(tour[1:], 2))).rules.board
    hardest = "follow-link" if rule == "two-ways" else rule  # a link is of no use until it is followed
    rules = tuple(RULES)[: list(RULES).index(hardest) + 1]
    order = Chance(seed).shuffled(order_of_removal(board)) if seed % 2 else order_of_removal(board)
    with patch.dict(chains.DIFFICULTIES, wanted=(rules, steps)):
        board = thinned_by_rules(board, tour, "wanted", order)
    for played in reversed(range(1, len(tour))):  # print a number again if H would take a harder rule to it
        if chains.easiest_chain(board, tour[:played]).technique not in (chains.NEXT_NUMBER, *rules):
            board = replace(board, numbers=tuple(sorted((*board.numbers, (played + 1, tour[played])))))
    rating = rate(board, tour[:1])
    fits = rule in rating.techniques and rating.techniques[-1] in rules and rating.longest_chain <= steps
    return level.with_numbers_of(board) if fits else None


def is_dull(level: KnightLevel) -> bool:
    """Whether the fewest exits win a tour, or its second half has less than a quarter of its numbers."""
    tour = (level.start, *level.solve().moves)
    late = [number for number in level.board.square_of if number > len(tour) / 2]
    return luck(level.board, tour) > MAX_LUCK or len(late) < len(level.numbers) / 4


def tours() -> Iterator[AnyLevel]:
    """For each place, the second easiest of four tours whose steps of deduction lie between its neighbours'.

    Only the first of a chapter may be dull.
    """
    known = {level.title: level for level in campaign("knight")}
    for rule, places in TOURS.items():
        last = 0
        for place, (size, steps, title, about) in enumerate(places):
            later = [known[title] for _, _, title, _ in places[place:] if title in known]
            most = min(map(deductions, later), default=math.inf)
            seeds = count(crc32(title.encode()))
            made = [known[title]] if title in known else (tour_needing(rule, size, steps, seed) for seed in seeds)
            measured = ((deductions(level), level) for level in made if level and not (place and is_dull(level)))
            found = sorted(islice((pair for pair in measured if last <= pair[0] <= most), 4), key=lambda pair: pair[0])
            last, level = found[len(found) // 3]
            print(f"{title}: {len(level.numbers)} numbers, {last} steps", flush=True)
            yield named(level, title, about)


def crosswords() -> Iterator[AnyLevel]:
    """The grids with the smallest share of answers that have three letters, or that an earlier one had."""
    seen: set[str] = set()

    def answers(level: AnyLevel) -> list[str]:
        return [entry.pattern(level.solution) for entry in EntryGrid(level.solution).entries]

    def dullness(level: AnyLevel) -> float:
        return sum((len(answer) == 3) + 2 * (answer in seen) for answer in answers(level)) / len(answers(level))

    for place, (size, difficulty, title, about) in enumerate(CROSSWORDS):
        seeds = range(100 * place, 100 * place + CANDIDATES // 2)
        levels = [new("crossword", size, seed=seed, difficulty=difficulty, style="newspaper") for seed in seeds]
        level = min(levels, key=dullness)
        seen.update(answers(level))
        yield named(level, title, about)


def main() -> None:
    """Add what is missing to the packs that are named, or to all three."""
    makers = {"sliding": tiles, "knight": tours, "crossword": crosswords}
    for puzzle in sys.argv[1:] or makers:
        path = CAMPAIGNS[puzzle]
        pack = json.loads(path.read_text("utf-8"))
        ids = {level["id"] for level in pack["levels"]}
        for level in makers[puzzle]():
            if level.id not in ids:
                pack["levels"].append({key: value for key, value in encode_level(level).items() if key != "format"})
                path.write_text(format_json(pack) + "\n", "utf-8")


if __name__ == "__main__":
    main()
