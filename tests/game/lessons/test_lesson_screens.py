"""Lessons, played through the window's events."""

import pytest
from driver import Driver
from samples import all_lessons

from hintwise.game.home.journey import open_stop
from hintwise.game.lessons.exercise import Standing, assess
from hintwise.game.lessons.tutor import DRILLS_TO_LEARN
from hintwise.game.requests import OpenLesson
from hintwise.game.session.history import listed_marks
from hintwise.levels.campaign import journey
from hintwise.levels.lesson import find_lesson, lessons_of
from hintwise.solvers.budget import Budget

every_lesson = pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.id)


def rest(game):
    """Wait until nothing moves, and the tutor has had its say."""
    tutor = game.app.scene.tutor
    game.frame()
    for _ in range(2):  # a new drill is then assessed
        game.until(lambda: not tutor.is_waiting and not tutor.session.auto.is_moving, seconds=0.4)
        game.frame()
    return tutor


def slide(game, moves):
    scene = game.app.scene
    for move in moves:
        square = scene.tutor.session.state.position.index(move)
        game.click(scene.board.grid.centre(divmod(square, scene.board.grid.cols)))
    return rest(game)


def solve_alone(game):
    tutor = rest(game)
    return slide(game, tutor.session.level.rules.hint(tutor.session.state.moves, style="teach").step)


def test_a_newcomer_plays_the_first_lesson_and_one_press_leads_on(tmp_path):
    lesson = all_lessons()[0]
    with Driver(tmp_path, style=None, size=(800, 600)) as game:
        game.press("Enter")
        for step in lesson.steps:
            assert game.app.scene.tutor.step == step
            slide(game, step.moves)
        for drills in range(1, DRILLS_TO_LEARN + 1):
            game.wait(2)
            assert solve_alone(game).standing is Standing.REACHED
            assert game.app.profile.drills_solved(lesson.id) == drills
        game.press("Enter")
        assert game.session.level.id == journey("sliding").stops[1]
    with Driver(tmp_path, style=None) as game:
        game.app.perform(OpenLesson(lesson))
        game.frame()
        tutor = slide(game, lesson.moves)
        assert (tutor.standing, tutor.is_praising) == (Standing.REACHED, False)


def test_a_lesson_can_be_skipped(play):
    game = play()
    game.app.perform(open_stop(all_lessons()[0]))
    game.frame()
    game.click(("card", 2))
    assert game.session.level.id == journey("sliding").stops[1]


def test_h_leads_through_every_guided_try(play):
    game = play(size=(800, 600))
    for lesson in all_lessons():
        game.app.perform(OpenLesson(lesson))
        for step in lesson.steps:
            assert rest(game).step == step
            game.press("?")
        assert rest(game).standing is Standing.REACHED, lesson.id


def test_a_drill_gives_no_deduction_away_unasked(play):
    game = play()
    game.app.perform(OpenLesson(find_lesson("knight", "follow-link"), drill=True))
    assert (rest(game).aim, rest(game).hint) == (None, None)
    game.press("H")
    marks = rest(game).hint.marks
    game.press("H")
    assert listed_marks(rest(game).session.state.marks) == marks != ()


def test_a_player_who_strays_is_told_and_h_still_leads_to_the_aim(play):
    game = play(size=(800, 600))
    game.app.perform(OpenLesson(find_lesson("sliding", "last-two-of-row")))
    rest(game)
    assert slide(game, [8, 1]).standing is Standing.STRAYED
    for _ in range(20):
        if not rest(game).is_open:
            break
        game.press("H")
    assert game.app.scene.tutor.session.state.position[:3] == (1, 2, 3)


def test_a_drill_that_had_help_is_not_counted(play):
    game, lesson = play(size=(800, 600)), all_lessons()[0]
    game.app.perform(OpenLesson(lesson, drill=True))
    rest(game)
    game.press("H")
    assert solve_alone(game).standing is Standing.REACHED
    assert game.app.profile.drills_solved(lesson.id) == 0


def test_a_wrong_jump_is_told_why_and_the_other_jump_is_then_not_counted(play):
    game, lesson = play(), find_lesson("knight", "between")
    game.app.perform(OpenLesson(lesson, drill=True))
    session, centre = rest(game).session, game.app.scene.board.grid.centre
    safe = session.level.rules.safe_moves(session.state.moves)
    wrong, right = min(safe, key=safe.get), max(safe, key=safe.get)
    game.click(centre(wrong))
    assert f"({session.level.board.name(wrong)}) lost the tour" in rest(game).why_lost
    game.press("Ctrl+Z")
    rest(game)
    game.click(centre(right))
    assert (rest(game).standing, game.app.profile.drills_solved(lesson.id)) == (Standing.REACHED, 0)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_drills_word_can_be_typed_slowly(play, monkeypatch, seed):
    lesson = find_lesson("crossword", "deciding-crossing")
    monkeypatch.setattr("secrets.randbits", lambda _: seed)
    game = play()
    game.app.perform(OpenLesson(lesson, drill=True))
    session = rest(game).session
    rules, moves = session.level.rules, session.state.moves
    filled = rules.after(moves + rules.hint(moves, style="teach").step)
    for row, col in game.app.scene.board.cursor.entry.squares:
        game.type(filled[row][col])
        rest(game)
    assert game.app.profile.drills_solved(lesson.id) == 1


def test_letters_typed_past_the_end_of_a_crossword_exercise_do_nothing(play):
    game = play(size=(800, 600))
    game.app.perform(OpenLesson(lessons_of("crossword")[0]))
    rest(game)
    game.type("sky")
    assert rest(game).standing is Standing.REACHED
    game.type("rm")
    assert (rest(game).standing, game.app.profile.settings.sound) == (Standing.REACHED, False)


@every_lesson
def test_after_any_first_move_hints_complete_a_try_or_it_begins_again(lesson):
    level, hint = lesson.level, lesson.level.hint(style="teach")
    others = list(level.rules.legal_moves(level.rules.after(level.moves)))[:4]
    for moves in [(hint.move,), *((move,) for move in others)]:
        for _ in range(20):
            (assessment,) = assess(level, Budget(), moves)
            if assessment.next_hint:
                moves += assessment.next_hint.step
            else:
                break
        allowed = [Standing.REACHED] if moves[0] == hint.move else [Standing.REACHED, Standing.LOST]
        assert assessment.standing in allowed
