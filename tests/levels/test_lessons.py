"""The lessons' files: each shows what the hint would say, and can be drilled."""

import json
from pathlib import Path

import pytest

from hintwise.levels import LevelError, new
from hintwise.levels.lesson import all_lessons, lessons_of, read_lessons, techniques_used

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
    assert [step.moves for step in lesson.steps] == [(), (3,)]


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
    end = rules.after([move for step in lesson.steps for move in step.moves], start)
    assert not rules.teacher.reaches_aim(start, hint, start)
    assert rules.teacher.completes_technique(start, hint, end)


@every_lesson
def test_a_drill_is_a_fresh_position_that_calls_for_the_technique(lesson):
    levels = [lesson.practice(seed) for seed in range(3)]
    assert {level.hint(style="teach").technique for level in levels} == {lesson.technique}
    assert levels.count(levels[0]) < len(levels)


@pytest.mark.parametrize("puzzle", SMALL_LEVELS)
def test_every_technique_has_one_lesson(puzzle):
    levels = [new(puzzle, size, seed=seed, **options) for size, options in SMALL_LEVELS[puzzle] for seed in range(3)]
    used = {technique for level in levels for _, technique in techniques_used(level) if technique}
    taught = [lesson.technique for lesson in lessons_of(puzzle)]
    assert len(taught) == len(set(taught))
    assert used <= set(taught)
