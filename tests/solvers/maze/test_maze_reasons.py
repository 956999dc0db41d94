"""Every fact of a hint, in both styles, is checked against a maze that is searched the slow way."""

import math
import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from maze_reference import Reference, levels

from hintwise.game.session import coach
from hintwise.levels import new
from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.answers import figure
from hintwise.solvers.budget import Budget
from hintwise.solvers.maze import Maze
from hintwise.solvers.maze.hints import forks
from hintwise.solvers.maze.hints.facts import DeadEnd, Detour, Fork, Loop, Passage, Remaining, Unexplored, Way

STYLES = ("fewest", "teach")


def wander(reference, seed):
    chance, walk = random.Random(seed), [reference.maze.start]
    for _ in range(chance.randrange(12)):
        if choices := sorted(set(reference.steps[walk[-1]]) - reference.maze.goals):
            walk.append(chance.choice(choices))
    return walk


def costs_avoiding(reference, here, onto, price=None):
    """The cost from here to each square, by way of `onto` and never through here again."""
    costs = {onto: price or reference.steps[here][onto]}
    changed = True
    while changed:
        changed = False
        for square in list(costs):
            for other, step in reference.steps[square].items():
                cost = costs[square] + (price or step)
                if other != here and cost < costs.get(other, math.inf) - 1e-9:
                    costs[other], changed = cost, True
    return costs


def in_sight(reference, walk):
    seen = set(walk)
    for _ in range(3):
        seen |= {onto for square in seen for onto in reference.steps[square]}
    for start in walk:
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            square = start
            for _ in range(8):
                if (onto := (square[0] + down, square[1] + right)) in reference.steps[square]:
                    seen.add(square := onto)
    return seen


def check_way(reference, here, way, seen, hint):
    costs = costs_avoiding(reference, here, way.onto)
    to_goal = min(costs.get(goal, math.inf) for goal in reference.maze.goals)
    if isinstance(way, DeadEnd):
        assert to_goal == math.inf
        assert set(way.squares) <= set(hint.squares) & costs.keys()
        if way.depth is None:
            assert len(costs) > len(way.squares)
        else:
            assert set(way.squares) == costs.keys()
            assert way.depth == max(costs_avoiding(reference, here, way.onto, price=1).values())
        assert isinstance(way, Loop) == (len(set(way.squares) & reference.steps[here].keys()) > 1)
        assert ("loops back" if isinstance(way, Loop) else "is a dead end") in hint.detail
    elif isinstance(way, Detour):
        assert seen is None
        least = reference.steps[here][way.onto] + reference.distance[way.onto]
        assert way.extra == pytest.approx(least - reference.distance[here], abs=1e-6)
        assert to_goal < math.inf
        assert way.must_turn_back == (to_goal > least + 1e-6)
        words = f"{figure(way.extra)} more" if way.extra else "just as good"
        assert words in hint.detail or "or worse" in hint.detail
    else:
        assert isinstance(way, Unexplored)
        assert to_goal < math.inf or not costs.keys() <= seen


@pytest.mark.parametrize("max_explored", [forks.MAX_EXPLORED, 2])
@settings(max_examples=120)
@given(level=levels(largest=9), seed=st.integers(0, 999), fog=st.booleans())
def test_every_fact_is_true_and_in_fog_has_been_seen(max_explored, level, seed, fog):
    reference = Reference(level)
    walk = wander(reference, seed)
    here, seen = walk[-1], in_sight(reference, walk) if fog else None
    for style in STYLES:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(forks, "MAX_EXPLORED", max_explored)
            hint = Maze(**level, fog=fog).hint(walk[1:], style=style)
        if fog:
            assert {*hint.squares, *hint.step} <= seen
            assert not hint.facts_of(Remaining)
        if hint.status != "move":
            assert reference.least == math.inf
            continue
        assert reference.cost(hint.plan, here) == pytest.approx(reference.distance[here])
        for way in hint.facts_of(Way):
            check_way(reference, here, way, seen, hint)
        for remaining in hint.facts_of(Remaining):
            assert remaining == Remaining(len(hint.plan), pytest.approx(reference.distance[here]))
        for step in hint.facts_of(Passage):
            assert step == Passage(hint.step, hint.step[-1] in reference.maze.goals)
        if style == "teach":
            others = reference.steps[here].keys() - {hint.move, *walk[-2:]}
            assert {way.onto for way in hint.facts_of(Way)} == others
            assert all(nudge.facts == (Fork(tuple(sorted({hint.move, *others}))),) for nudge in hint.nudges)
            assert all(len(reference.steps[square]) == 2 for square in hint.step[:-1])
            if hint.facts_of(Passage):
                assert len(reference.steps[hint.step[-1]]) > 2 or hint.step[-1] in reference.maze.goals
            else:
                assert hint.plan[len(hint.step)] not in seen
            assert len(hint.detail) <= 210


def reviewed(level, moves):
    *_, review = coach.review(level, Budget(), tuple(moves))
    return review


@settings(max_examples=200)
@given(keys=levels(largest=6), seed=st.integers(0, 999), style=st.sampled_from(STYLES))
def test_every_figure_in_a_hints_sentence_is_the_one_that_review_gives(keys, seed, style):
    level, reference = MazeLevel(**keys), Reference(keys)
    walk = wander(reference, seed)
    here, moves = walk[-1], walk[1:]
    hint = level.rules.hint(moves, style=style)
    if hint.status != "move":
        return
    grades = {onto: reviewed(level, [*moves, onto]).grades[-1] for onto in reference.steps[here]}
    wastes = {level.rules.describe(here, onto).partition(",")[0]: grade.waste for onto, grade in grades.items()}
    if moves:
        last_step = level.rules.describe(walk[-2], here).partition(",")[0]
        wastes["Straight on"] = wastes.get(last_step)
    to_finish = reviewed(level, [*moves, *hint.plan])
    assert {grade.kind for grade in to_finish.grades[len(moves) :]} == {"best"}
    cost_left = to_finish.evaluations[len(moves)].distance

    for sentence in re.split(r"(?<=\.) ", hint.detail):
        if found := re.match(r"(?:Going )?(.+) is just as good", sentence):
            assert all(wastes[way] == 0 for way in re.split(", | or ", found[1]))
        elif found := re.match(r"(\d+) other ways would cost (\S+) more", sentence):
            dearer = [grades[way.onto].waste for way in hint.facts_of(Detour) if grades[way.onto].waste]
            assert found.groups() == (str(len(dearer)), figure(min(dearer)))
        elif found := re.match(r"(?:Going )?(.+) would cost (\S+) more", sentence):
            assert found[2] == figure(wastes[found[1]])
        elif found := re.match(r"(\d+) steps? remains?, (?:at a cost of (\S+):)?", sentence):
            assert int(found[1]) == len(hint.plan)
            assert (found[2] or found[1]) == figure(cost_left)
        elif found := re.match(r"The (?:ring|next fork) is (\d+) steps? away", sentence):
            assert int(found[1]) == len(hint.step)
        elif found := re.search(r"dead end (\d+) squares? deep", sentence):
            [way] = [way for way in hint.facts_of(DeadEnd) if type(way) is DeadEnd]
            assert grades[way.onto].kind == "wasted"
            assert int(found[1]) == max(costs_avoiding(reference, here, way.onto, price=1).values())
        else:
            assert not re.search(r"\d", sentence)


@given(levels())
def test_teaching_hints_cost_the_least_and_the_method_finds_no_fault_with_them(level):
    reference = Reference(level)
    maze, moves = reference.maze, []
    while (hint := maze.hint(moves, style="teach")).status == "move":
        start = maze.after(moves)
        assert maze.teacher.judge(start, hint.move).serves_aim
        moves += hint.step
        assert maze.teacher.reaches_aim(start, hint, moves[-1])
    if reference.least < math.inf:
        assert reference.cost(moves) == pytest.approx(reference.least)


@pytest.mark.parametrize(
    ("grid", "technique", "reason"),
    [
        (["S..G"], "corridor", "Go right. There is no other way forward. The ring is 3 steps away."),
        (["..S.G"], "dead-end", "Go right. Going left is a dead end 2 squares deep. The ring is 2 steps away."),
        (
            ["..SG", ".#.#", "...#"],
            "loop",
            "Go right. Going down or left is a dead end: it only loops back here. The ring is 1 step away.",
        ),
        (["S9G", "..."], "cheaper-way", "Go down. Going right would cost 6 more. The next fork is 2 steps away."),
        (
            ["S.G", ".#.", ".#.", "..."],
            "cheaper-way",
            "Go right. Going down would cost 2 more, even if you turn back. The ring is 2 steps away.",
        ),
    ],
)
def test_each_technique_has_its_words(grid, technique, reason):
    hint = Maze(grid).hint(style="teach")
    assert (hint.technique, hint.reason) == (technique, reason)


def test_review_names_the_technique_that_a_wrong_turn_missed():
    maze = Maze([".S.G", "#.#.", "#..."])
    verdicts = [maze.teacher.judge(maze.start, onto) for onto in ((0, 0), (1, 1))]
    assert [(each.technique, each.serves_aim) for each in verdicts] == [("dead-end", False), ("cheaper-way", False)]


@pytest.mark.parametrize("style", STYLES)
def test_in_fog_the_words_do_not_depend_on_what_is_hidden(style):
    rows = ["." * 12 + "S" + "." * 12 + "G", "." + "#" * 24 + "."]
    hints = [Maze([*rows, last], fog=True).hint(style=style) for last in ("#" * 26, "." * 26)]
    assert hints[0].reason == hints[1].reason
    assert not any(character.isdigit() for character in hints[0].reason)


def test_a_way_that_is_too_long_to_search_in_time_gets_no_verdict(monkeypatch):
    monkeypatch.setattr(forks, "MAX_EXPLORED", 2)
    maze = new("maze", (9, 9), seed=1).rules
    moves, kinds = maze.solve().moves, Counter()
    for played in range(len(moves)):
        kinds.update(map(type, maze.hint(moves[:played], style="teach", budget=Budget(nodes=0)).facts_of(Way)))
    assert kinds[Unexplored]
    assert not kinds[Detour]
