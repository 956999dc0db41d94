"""H on a numbered tour, in the game."""

from hintwise.levels import load, new
from hintwise.levels.knight.level import KnightLevel
from hintwise.levels.lesson import find_lesson
from hintwise.solvers.knight.numbered.pencil import mark_of


def colour_at(game, point):
    return game.surface().get_at(game.pixel(point))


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


def test_a_hints_line_leaves_the_printed_number_clear(play):
    game = play(load("knight/join-the-dots"))
    x, y = game.board.grid.centre(game.session.level.board.square_of[2])
    plate = [(x + right, y + down) for right in range(-15, 16, 3) for down in range(-15, 16, 3)]
    before = [colour_at(game, point) for point in plate]
    game.press("H")
    game.until(lambda: game.session.hint)
    game.frame()
    assert [colour_at(game, point) for point in plate] == before


def test_a_won_tour_keeps_its_own_rule_in_the_title_bar(play):
    level = load("knight/join-the-dots")
    game = play(level)
    game.session.play(level.solve().moves)
    game.settle()
    assert game.board.instruction(game.app.scene.view) == "Visit every square, and each number in its turn"


def test_a_jump_out_of_reach_of_the_next_number_is_blamed_on_that_number():
    level = KnightLevel(rows=5, cols=5, start=(0, 0), numbers=((4, 0, 3), (1, 1, 5), (0, 3, 20), (0, 4, 23)))
    assert "no tour fits 3." in level.rules.hint([(1, 2)]).detail


def test_a_square_that_is_pencilled_for_later_loses_its_ring(play):
    game = play(find_lesson("knight", "only-square").level)
    x, y = game.board.grid.centre((3, 2))
    rim = x, y - 0.41 * game.board.grid.side
    ringed = colour_at(game, rim)
    for number, has_ring in (22, False), (2, True):
        game.session.play((), [mark_of((3, 2), number)])
        game.settle()
        assert (colour_at(game, rim) == ringed) == has_ring
