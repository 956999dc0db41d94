"""The lessons' files: each shows what the hint would say, and can be drilled."""

import json
from pathlib import Path

import pytest
from samples import all_lessons

from hintwise.levels import LevelError, new
from hintwise.levels.campaign import journey
from hintwise.levels.lesson import LessonStep, find_lesson, lessons_of, read_lessons, techniques_used

every_lesson = pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.id)

SMALL_LEVELS = {
    "sliding": [((4, 4), {}), ((3, 5), {"goal": "spiral"}), ((2, 3), {})],
    "maze": [
        ((8, 8), {}),
        ((8, 8), {"loops": 1.0, "terrain": 0.5}),
        ((8, 8), {"fog": True}),
        ((8, 8), {"items": "all"}),
    ],
    "knight": [((5, 5), {}), ((6, 6), {"closed": True}), ((6, 6), {"style": "numbered"})],
    "crossword": [((5, 5), {"style": "free"})],
}


def written(**changes):
    lesson = {
        "technique": "slide",
        "title": "Slide",
        "summary": "Slide a tile into the blank.",
        "level": {"puzzle": "sliding", "tiles": [[1, 2], [0, 3]]},
        "steps": [{"say": "Look at 3.", "squares": [[1, 1]]}, {"say": "Slide it.", "moves": [3]}],
        "try": "Now you.",
        "drill": {"size": [2, 2]},
    }
    return json.dumps([lesson | changes])


def test_a_lesson_is_read_with_its_level_and_its_moves():
    (lesson,) = read_lessons(written(), Path())
    assert lesson.id == "lesson/sliding/slide"
    assert lesson.moves == (3,)


def test_a_step_with_nothing_to_do_joins_one_that_is_played():
    steps = [{"say": "Look.", "squares": [[1, 1]]}, {"say": "Slide 3.", "moves": [3]}, {"say": "That is all."}]
    (lesson,) = read_lessons(written(steps=steps), Path())
    assert lesson.steps == (LessonStep("Look. Slide 3. That is all.", (3,), ((1, 1),)),)


@every_lesson
def test_the_player_acts_within_one_sentence(lesson):
    assert ". " not in lesson.steps[0].say


@pytest.mark.parametrize("puzzle", SMALL_LEVELS)
def test_the_journey_takes_the_lessons_in_their_order_and_leaves_out_the_empty_ones(puzzle):
    on_the_map = [id for id in journey(puzzle).stops if id.startswith("lesson/")]
    assert on_the_map == [lesson.id for lesson in lessons_of(puzzle) if lesson.id in on_the_map]
    assert {"lesson/maze/corridor", "lesson/knight/only-exit"}.isdisjoint(on_the_map)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"steps": [{"say": "Slide 2.", "moves": [2]}]}, "slide: move 1, 2, "),
        ({"steps": [{"caption": "Slide 3."}]}, "caption"),
        ({"level": {"puzzle": "sliding"}}, 'slide: the key "tiles" is missing'),
    ],
)
def test_a_faulty_lesson_is_refused_with_the_cause(changes, message):
    with pytest.raises(LevelError, match=message):
        read_lessons(written(**changes), Path())


@every_lesson
def test_the_steps_are_legal_and_reach_the_aim_of_a_hint_with_that_technique(lesson):
    rules, hint = lesson.level.rules, lesson.level.hint(style="teach")
    assert hint.technique == lesson.technique
    start = rules.after(lesson.level.moves)
    end = rules.after(lesson.moves, start)
    assert not rules.teacher.reaches_aim(start, hint, start)
    assert rules.teacher.completes_technique(start, hint, end)


@every_lesson
def test_a_drill_is_a_fresh_position_that_calls_for_the_technique_and_no_later_one(lesson):
    levels = [lesson.practice(seed) for seed in range(3)]
    assert {level.hint(style="teach").technique for level in levels} == {lesson.technique}
    assert levels.count(levels[0]) < len(levels)
    order = [each.technique for each in lessons_of(lesson.level.puzzle)]
    later = set(order[order.index(lesson.technique) + 1 :])
    for level in levels:
        rules, first = level.rules, level.hint(style="teach")
        for moves, technique in techniques_used(level):
            if rules.teacher.completes_technique(rules.after(level.moves), first, rules.after(moves)):
                break
            deductions = rules.hint(moves, style="teach").deductions
            assert later.isdisjoint([technique, *(each.technique for each in deductions)])
            assert len(deductions) <= 1.5 * len(lesson.level.hint(style="teach").deductions)


def test_no_rule_of_the_knight_names_a_number_that_a_drill_might_print():
    assert [lesson.id for lesson in lessons_of("knight") if any(map(str.isdigit, lesson.summary))] == []


def test_a_trapped_tile_is_drilled_upright_as_it_was_shown():
    lesson = find_lesson("sliding", "trapped-tile")
    for seed in range(20):
        following = [technique for _, technique in techniques_used(lesson.practice(seed))]
        assert following[:2] == ["trapped-tile", "last-two-of-row"]


@pytest.mark.parametrize("puzzle", SMALL_LEVELS)
def test_every_technique_has_one_lesson(puzzle):
    levels = [new(puzzle, size, seed=seed, **options) for size, options in SMALL_LEVELS[puzzle] for seed in range(3)]
    used = {technique for level in levels for _, technique in techniques_used(level) if technique}
    taught = [lesson.technique for lesson in lessons_of(puzzle)]
    assert len(taught) == len(set(taught))
    assert used <= set(taught)
