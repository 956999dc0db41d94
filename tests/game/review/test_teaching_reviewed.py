"""Review finds no fault with a game that follows the teaching hints."""

import pytest

from hintwise.game.session import coach
from hintwise.levels import new
from hintwise.solvers.budget import Budget


@pytest.mark.parametrize(
    ("puzzle", "size", "options"),
    [
        ("maze", (9, 9), {"loops": 1.0, "terrain": 0.3, "diagonal": True}),
        ("maze", (9, 9), {"loops": 0.3, "fog": True}),
        ("knight", (5, 6), {"closed": True}),
        ("knight", (6, 6), {"difficulty": "hard"}),
        ("crossword", (5, 5), {"style": "free"}),
    ],
)
def test_every_taught_move_is_graded_best(puzzle, size, options):
    for seed in range(2):
        level, moves = new(puzzle, size, seed=seed, **options), ()
        while step := level.rules.hint(moves, style="teach").step:
            moves += step
        assert level.rules.is_finished(level.rules.after(moves))
        *_, review = coach.review(level, Budget(), moves)
        assert {grade.kind for grade in review.grades} == {"best"}
