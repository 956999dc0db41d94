"""H on a numbered tour, in the game."""

from hintwise.levels import new
from hintwise.solvers.knight.numbered.pencil import mark_of


def test_h_erases_a_wrong_mark_then_pencils_each_step_and_then_jumps(play):
    level = new("knight", (6, 6), seed=0, difficulty="medium", style="numbered")
    tour = level.solve().moves
    moves = next(tour[:played] for played in range(len(tour)) if len(level.rules.hint(tour[:played]).nudges) > 1)
    expected = level.rules.hint(moves)
    empty = next(square for square in reversed(tour) if square not in level.board.number_on)
    game = play(level.changed(moves=moves))
    game.session.play((), [mark_of(empty, 2)])
    game.press("H")
    game.until(lambda: game.session.hint)
    assert game.session.hint.headline.startswith("Erase 2")
    game.press("H")
    assert not game.session.state.marks
    game.press(*["H"] * len(expected.nudges))
    marks = {mark[:3]: mark[3] for nudge in expected.nudges for mark in nudge.marks}
    assert (game.session.state.marks, game.moves) == (marks, moves)
    assert game.session.saved().hint().deductions == expected.deductions[-1:]
    game.press("H")
    assert (game.moves, game.session.state.hints) == ((*moves, expected.move), 1)
    game.session.undo()
    game.session.undo()
    assert (len(game.session.state.marks), game.moves) == (len(marks) - 1, moves)
