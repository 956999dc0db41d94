"""Rooms: their state space, their ideas and measures, and the search that makes them."""

import json
import math
import random

import pytest
from hypothesis import given
from item_reference import Reference, references

from hintwise.levels import LevelError, new
from hintwise.solvers import Maze
from hintwise.solvers.maze.rooms.ideas import IDEAS, ideas_in
from hintwise.solvers.maze.rooms.room import CERTAIN, Room
from hintwise.solvers.maze.rooms.search import painted

DOORSTOP = "#~~~#~~~### S~~~~~~#### #~~~~#~*### ##~~~~~~R.G #~~~~~##### #~~r~~~~### #~~~~~~~###"


def room_of(rows):
    return Room(Maze(rows.split()))


def par_of(grid):
    reference = Reference(grid)
    return reference.distance[reference.start]


@given(references())
def test_a_room_has_the_true_cost_left_in_every_position(reference):
    room = Room(reference.maze)
    assert room.cost_left == [reference.distance[position] for position in room.positions]
    assert room.par == reference.distance[reference.start]


@pytest.mark.parametrize(
    ("idea", "with_it", "without_it"),
    [
        ("brake", "S~~R ##~# ##G#", "Sr~~RG"),
        ("key-waits", DOORSTOP, "Sr~R*G"),
        ("foothold", "S~*~~ ##~#~ ##G#*", "S~*~* ####~ ####G"),
        ("gem-waits", "~~~~~~~~~ ~S~~~~~~~ ~~~~~*~~~ ~~~~~~#~~ ~#~~~~~G# ~~~~~~~~~ ~~~~*~~~~", "*~S~*"),
        ("current", "S~v~ ##~# ##G#", "S~~v ###~ ###G"),
        ("one-way", "*.S>*", "S*.>*"),
        ("wrong-door", ".RSrRG", "#.SrRG"),
        ("last-gem", "*..S*...G", "S*..*.G"),
        ("wrong-arrow", ".<S.G", ".>S.G"),
        ("back-away", "~~S#G ~###~ ~~~~~", "S~~ ##~ ##G"),
    ],
)
def test_an_idea_is_named_only_where_it_is_needed(idea, with_it, without_it):
    assert idea in ideas_in(room_of(with_it))
    assert idea not in ideas_in(room_of(without_it))


def test_luck_is_how_often_random_moves_finish():
    room, reference, chance = room_of(DOORSTOP), Reference(DOORSTOP.split()), random.Random(1)

    def finishes():
        position = reference.start
        for _ in range(5 * (len(room.way) - 1)):
            position = chance.choice(list(reference.moves[position].values()))[0]
            if reference.is_finished(position):
                return True
        return False

    assert room.luck() / CERTAIN == pytest.approx(sum(finishes() for _ in range(2000)) / 2000, abs=0.015)


def test_heading_straight_earns_par_only_where_the_nearest_is_next():
    assert room_of("S*..*.G").is_obvious()
    assert not room_of("*..S*...G").is_obvious()


@pytest.mark.parametrize("idea", IDEAS)
def test_a_new_room_has_the_idea_asked_for_and_every_item_matters(idea):
    level = new("maze", (5, 7), seed=1, difficulty="easy", style="room", idea=idea)
    par = par_of(level.grid)
    assert par < math.inf
    assert idea in ideas_in(Room(level.maze))
    assert level.about == IDEAS[idea].about
    ground = "~" if "~" in IDEAS[idea].signs else "."
    for square, item in level.maze.items.items():
        if item.sign != "~":
            assert par_of(painted(level.grid, square, ground if item.sign == "*" else ".")) != par


@pytest.mark.parametrize(("items", "signs"), [("gems", "*"), ("keys", "rybRYB"), ("ice", "~"), ("arrows", "<>^v")])
def test_a_room_has_only_the_items_asked_for(items, signs):
    level = new("maze", (5, 7), seed=2, difficulty="easy", style="room", items=items)
    assert set() < {item.sign for item in level.maze.items.values()} <= set(signs)


def test_a_harder_room_measures_harder_and_is_not_won_without_thought():
    easy, hard = (Room(new("maze", seed=4, difficulty=name, style="room").maze) for name in ("easy", "hard"))
    assert hard.difficulty() > 2 * easy.difficulty()
    assert not hard.is_obvious()
    assert hard.luck() < CERTAIN / 100


def test_a_seed_gives_the_same_room_on_every_machine(run):
    level = json.loads(run("new", "maze", "--style", "room", "--difficulty", "easy", "--seed", "7").out)
    assert " ".join(level["grid"]) == "#~~#~#~~# ~~~*~~~#* ~~~~~~#~~ ~S~#~~~~~ #~~~~~~~~ ~*#~~~~~~ ~~~~~##G~"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": (4, 9)}, "a room is 5x5 to 12x12"),
        ({"size": (12, 13)}, "a room is 5x5 to 12x12"),
        ({"idea": "break"}, 'there is no idea "break"'),
        ({"idea": "brake", "items": "gems"}, 'no idea "brake" for these items'),
        ({"idea": "brake", "style": "maze"}, "goes only with the style"),
        ({"diagonal": True}, "diagonal: does not go with"),
        ({"terrain": 0.2}, "a room takes no generator, loops or terrain"),
    ],
)
def test_a_room_that_cannot_be_made_is_refused_with_the_cause(options, message):
    with pytest.raises(LevelError, match=message):
        new("maze", **{"style": "room", **options})
