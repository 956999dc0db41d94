"""The chapters, the week of dailies, and new levels like old ones."""

import math
import os
import subprocess
import sys
from datetime import date, timedelta

import pytest

from hintwise.levels import load, to_json
from hintwise.levels.campaign import another_like, campaign, daily, journey, place_of, shelf, stop_with_id
from hintwise.levels.lesson import techniques_used
from hintwise.solvers.chance import Chance
from hintwise.solvers.knight.numbered.chains import easiest_chain
from hintwise.solvers.knight.numbered.rating import rate
from hintwise.solvers.maze.rooms.ideas import IDEAS
from hintwise.solvers.maze.rooms.room import Room

PUZZLES = ["sliding", "maze", "knight", "crossword"]
MONDAY = date(2027, 1, 4)
GAMES = 6


def chapters(puzzle, wanted=lambda chapter: True):
    """Run a test on the levels and the idea of each chapter."""
    cases = [
        pytest.param([load(id) for id in chapter.levels], chapter.idea, id=chapter.title)
        for chapter in filter(wanted, journey(puzzle).chapters)
    ]
    return pytest.mark.parametrize(("levels", "idea"), cases)


def rises(numbers):
    return numbers == sorted(numbers) and numbers[-1] > numbers[0]


def rating(level):
    return rate(level.board, (level.start,))


def deductions(level):
    tour = (level.start, *level.solve().moves)
    return sum(len(easiest_chain(level.board, tour[:played]).steps) for played in range(1, len(tour)))


def luck_needed(puzzle):
    """The bits of luck that a guesser needs: log2(legal moves / safe moves), summed over a won game."""
    chance, bits = Chance(0), 0
    for _ in range(GAMES):
        moves = []
        while verdicts := puzzle.safe_moves(moves):
            safe = sorted(move for move in verdicts if verdicts[move])
            bits += math.log2(len(verdicts) / len(safe))
            moves.append(chance.choice(safe))
    return bits / GAMES


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_each_level_is_once_on_the_journey_or_on_the_shelf(puzzle):
    way = journey(puzzle)
    assert [stop_with_id(puzzle, id).id for id in way.stops] == list(dict.fromkeys(way.stops))
    shelved = [level.id for level in shelf() if level.puzzle == puzzle]
    assert sorted(way.levels + shelved) == sorted(level.id for level in campaign(puzzle))
    assert all(chapter.stops[-1] in chapter.levels for chapter in way.chapters)
    assert bool(shelved) == (puzzle == "maze")


def test_a_level_knows_its_place():
    assert place_of(load("maze/spiral")) == "Ice · room 4 of 10"
    assert place_of(load("maze/toll-roads")) == ""


@chapters("maze", lambda chapter: chapter.idea)
def test_each_room_has_its_chapters_idea_and_the_difficulty_rises(levels, idea):
    rooms = {level.id: Room(level.maze) for level in levels}
    assert [name for name, room in rooms.items() if not IDEAS[idea].is_in(room)] == []
    difficulties = [room.difficulty() for room in rooms.values()]
    assert rises(difficulties)
    assert difficulties[-1] >= 2 * difficulties[0]


@chapters("sliding")
def test_tiles_need_their_chapters_technique_and_ever_more_moves(levels, idea):
    assert rises([level.par for level in levels])
    if idea:
        assert all(idea in {name for _, name in techniques_used(level)} for level in levels)


@chapters("knight", lambda chapter: chapter.idea)
def test_a_numbered_tour_needs_its_chapters_rule_and_none_harder_and_ever_more_steps(levels, idea):
    hardest = {idea, "follow-link"} if idea == "two-ways" else {idea}
    for each in map(rating, levels):
        assert each.tours == "one" and idea in each.techniques and each.techniques[-1] in hardest
    assert rises([deductions(level) for level in levels])


@chapters("knight", lambda chapter: chapter.idea)
def test_after_a_chapters_first_tour_the_fewest_exits_fail_and_numbers_last_into_the_second_half(levels, idea):
    for level in levels[1:]:
        late = [number for number in level.board.square_of if number > len(level.board) / 2]
        assert rating(level).luck <= 0.05 and len(late) >= len(level.numbers) / 4, level.id


@chapters("knight", lambda chapter: not chapter.idea)
def test_each_plain_tour_needs_more_luck_than_the_one_before(levels, idea):
    assert rises([luck_needed(level.rules) for level in levels])


@chapters("crossword", lambda chapter: load(chapter.levels[0]).clues)
def test_clued_crosswords_have_ever_more_letters(levels, idea):
    assert rises([level.par for level in levels])


def test_the_week_rises():
    days = [MONDAY + timedelta(days) for days in (0, 3, 6)]
    assert rises([Room(daily("maze", day).maze).difficulty() for day in days])
    assert [rating(daily("knight", day)).difficulty for day in days] == ["easy", "medium", "hard"]
    assert [daily("crossword", day).size for day in days] == [(5, 5), (9, 9), (15, 15)]
    assert [daily("sliding", day).size for day in days] == [(3, 3), (3, 4), (4, 4)]


def test_a_daily_is_the_same_with_no_numba_and_another_order_of_sets():
    program = (
        "import sys; sys.modules['numba'] = None\n"
        "import datetime; from hintwise.levels import campaign, to_json\n"
        f"print(ascii(to_json([campaign.daily(puzzle, {MONDAY + timedelta(3)!r}) for puzzle in {PUZZLES}])))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == ascii(to_json([daily(puzzle, MONDAY + timedelta(3)) for puzzle in PUZZLES]))


def test_another_room_has_the_size_and_the_idea_and_so_has_the_next():
    first = load("maze/come-again")
    second = another_like(first, 1)
    for level in second, another_like(second, 2):
        assert (level.size, level.id) == (first.size, "")
        assert IDEAS["foothold"].is_in(Room(level.maze))
        assert abs(Room(level.maze).difficulty() - Room(first.maze).difficulty()) <= 4


def test_other_tiles_have_the_goal_the_distance_and_the_technique():
    ring, trapped = load("sliding/ring-road"), load("sliding/shut-in")
    assert (another_like(ring, 1).goal, another_like(ring, 1).solve().cost) == (ring.goal, ring.par)
    for seed in range(0, 100, 20):
        assert "trapped-tile" in {name for _, name in techniques_used(another_like(trapped, seed))}


def test_another_tour_is_of_the_same_kind():
    numbered, closed = load("knight/ford"), load("knight/round-trip")
    assert rating(another_like(numbered, 1)).difficulty == rating(numbered).difficulty
    assert (another_like(closed, 1).closed, another_like(closed, 1).numbers) == (True, ())


def test_another_crossword_has_clues_only_if_this_one_has():
    assert another_like(load("crossword/staircase"), 1).clues
    assert not another_like(load("crossword/word-heap"), 1).clues
