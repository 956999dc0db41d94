from itertools import combinations

import pygame
import pytest

from hintwise.game.boards.board import Motion, View
from hintwise.game.boards.knight.board import KnightBoard
from hintwise.game.boards.knight.cursor import nearest_ahead
from hintwise.game.boards.knight.editor import KnightEditor
from hintwise.game.boards.registry import search_view_for
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import ARROWS
from hintwise.game.ui.theme import DARK
from hintwise.levels.knight.level import KnightLevel
from hintwise.solvers.budget import Budget
from hintwise.solvers.knight.chessboard import JUMPS
from hintwise.solvers.search.recording.record import record_search


def test_a_tour_is_won_by_mouse_and_a_wrong_click_changes_nothing(play):
    level = KnightLevel(rows=3, cols=4)
    game = play(level)
    first, *rest = level.solve().moves
    game.click(game.board.grid.centre(first))
    game.click(game.board.grid.centre(rest[1]))
    assert game.moves == (first,)
    for square in rest:
        game.click(game.board.grid.centre(square))
    assert game.session.is_finished


def test_a_tour_is_won_by_keyboard(play):
    game = play(KnightLevel(rows=3, cols=3, holes=((1, 1),)))
    game.press("Up", "Right", "Enter", "Right", "Enter")
    assert game.moves == ((2, 1), (0, 2))
    game.press(*["Enter"] * 12)
    assert game.session.is_finished


def test_the_arrows_can_reach_every_legal_jump():
    for jumps in (chosen for size in range(1, 9) for chosen in combinations(JUMPS, size)):
        reached = [(0, 0)]
        for cursor in reached:
            reached += {nearest_ahead(jumps, cursor, step) for step in ARROWS.values()} - {None, *reached}
        assert set(reached[1:]) == set(jumps)


def test_the_aids_ask_for_the_verdicts_of_the_position(play):
    level = KnightLevel(rows=5, cols=5)
    game = play(level)

    def answer(view):
        job = game.board.question(view).task
        return job and list(job.job(level, Budget(), *job.args))[-1]

    assert answer(View(())) is None
    game.press("S")
    assert answer(View(())) == {square: sum(square) % 2 == 0 for square in level.board}
    path = ((0, 0), (1, 2), (2, 4))
    assert answer(View(path, path)) is None
    game.press("A")
    assert answer(View(path, path)) == level.rules.safe_moves(path)


def test_the_editor_sets_holes_start_and_kind(play):
    game = play(KnightLevel(rows=5, cols=5, start=(0, 0)))
    game.press("E")
    grid = game.app.scene._editor.grid
    game.drag([grid.centre((2, 2)), grid.centre((2, 3))])
    game.drag([grid.centre((0, 0)), grid.centre((1, 1))])
    game.press("Up", "Enter", "C")
    game.click(("card", 0))
    level = game.session.level
    assert (level.holes, level.start, level.closed) == (((2, 2), (2, 3), (4, 0)), (1, 1), True)


def test_the_editor_adopts_a_game_as_the_board_that_is_left():
    level = KnightLevel(rows=5, cols=5, moves=((0, 0), (1, 2), (2, 4)))
    assert KnightEditor().adopt(level).rules.count().count == level.rules.count(level.moves).count > 0


@pytest.mark.parametrize(("size", "side"), [((5, 6), 500), ((5, 6), 30), ((50, 50), 600), ((50, 50), 90)])
def test_a_picture_depends_on_the_moment_alone(size, side):
    level = KnightLevel(rows=size[0], cols=size[1], closed=True)
    board, area = KnightBoard(level), pygame.FRect(0, 0, side, side)

    def picture(draw, *what):
        surface = pygame.Surface((side, side))
        draw(Canvas(surface, DARK), area, *what)
        return pygame.image.tobytes(surface, "RGB")

    record = record_search(level.rules, (), "backtracking", None, Budget(nodes=300))
    first, later, again = (
        picture(search_view_for(board.level).draw, View(()), record.frame(steps)) for steps in (2, 300, 2)
    )
    assert first == again != later
    tour = level.solve().moves
    flying = picture(board.draw, View(tour[:9], motion=Motion(tour[:8], tour[8:9], False, 0.5), picture=True))
    assert flying == picture(board.draw, View(tour[:8], motion=Motion(tour[:9], tour[8:9], True, 0.5), picture=True))
    assert picture(board.draw, View(tour, won=3.0)) != picture(board.draw, View(tour))


def test_a_knight_with_no_jump_left_is_told_so(play):
    game = play(KnightLevel(rows=5, cols=5, start=(1, 2), moves=((0, 4), (2, 3), (0, 2), (2, 1))))
    assert "No jump" not in game.board.instruction(game.app.scene.view)
    game.click(game.board.grid.centre((0, 0)))
    assert game.board.instruction(game.app.scene.view) == "No jump is left. Undo, or ask for a hint."
