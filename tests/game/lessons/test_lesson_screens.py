"""Lessons, played through the window's events."""

import pytest
from driver import Driver

from hintwise.game.lessons.exercise import Standing, assess
from hintwise.game.lessons.tutor import DRILLS_TO_LEARN, Phase
from hintwise.game.requests import OpenLesson
from hintwise.levels.lesson import all_lessons, find_lesson, lessons_of
from hintwise.solvers.budget import Budget

MAIN_BUTTON = "card", 0


def rest(game):
    """Wait until nothing moves, and the tutor has had its say."""
    tutor = game.app.scene.tutor
    game.frame()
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


def test_a_newcomer_takes_the_first_lesson_and_it_stays_learned(tmp_path):
    lesson = all_lessons()[0]
    with Driver(tmp_path, style=None, size=(800, 600)) as game:
        game.press("Enter")
        game.press(*["Enter"] * (len(lesson.steps) - 1))
        assert rest(game).attempt == lesson.moves_before(len(lesson.steps))
        game.press("Left")
        assert rest(game).attempt == lesson.moves_before(len(lesson.steps) - 1)
        game.click(MAIN_BUTTON)
        game.click(MAIN_BUTTON)
        assert (rest(game).phase, rest(game).attempt) == (Phase.TRY, ())
        for drills in range(DRILLS_TO_LEARN + 1):
            assert solve_alone(game).standing is Standing.REACHED
            assert game.app.profile.drills_solved(lesson.id) == drills
            game.press("Enter")
        assert game.app.scene.tutor.lesson is all_lessons()[1]
        game.press("Esc")
        assert game.app.controls.find("Lessons") and not game.app.controls.find("Start the lesson")
    with Driver(tmp_path, style=None) as game:
        game.click("Lessons")
        game.press("Enter")
        assert game.app.scene.tutor.lesson is all_lessons()[1]


def test_the_list_reaches_every_puzzle_by_keyboard(play):
    game = play()
    game.click("Lessons")
    game.press("PageDown", "Down", "Enter")
    assert game.app.scene.tutor.lesson is lessons_of("maze")[1]
    game.press("Esc", "Enter")
    assert game.app.scene.tutor.lesson is lessons_of("maze")[1]


def test_a_player_who_strays_is_told_and_h_still_leads_to_the_aim(play):
    game = play(size=(800, 600))
    game.app.perform(OpenLesson(find_lesson("sliding", "last-two-of-row")))
    game.press("F3")
    rest(game)
    assert slide(game, [8, 1]).standing is Standing.STRAYED
    for _ in range(20):
        if rest(game).is_open:
            game.press("H")
    assert rest(game).session.state.position[:3] == (1, 2, 3)


def test_a_drill_that_had_help_is_not_counted(play):
    game, lesson = play(size=(800, 600)), all_lessons()[0]
    game.app.perform(OpenLesson(lesson, drill=True))
    rest(game)
    game.press("H")
    assert solve_alone(game).standing is Standing.REACHED
    assert game.app.profile.drills_solved(lesson.id) == 0


def test_letters_typed_past_the_end_of_a_crossword_exercise_do_nothing(play):
    game = play(size=(800, 600))
    game.app.perform(OpenLesson(lessons_of("crossword")[0]))
    game.press("F3")
    for _ in range(2):
        rest(game)
        game.press("?")
    assert rest(game).standing is Standing.REACHED
    game.type("rm")
    assert (rest(game).standing, game.app.profile.settings.sound) == (Standing.REACHED, False)


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.id)
def test_after_any_first_move_hints_complete_a_try_or_it_begins_again(lesson):
    level, hint = lesson.level, lesson.level.hint(style="teach")
    others = list(level.rules.legal_moves(level.rules.after(level.moves)))[:4]
    for moves in [(hint.move,), *((move,) for move in others)]:
        for _ in range(20):
            (assessment,) = assess(level, Budget(), hint, moves)
            if assessment.next_hint:
                moves += assessment.next_hint.step
            else:
                break
        allowed = [Standing.REACHED] if moves[0] == hint.move else [Standing.REACHED, Standing.LOST]
        assert assessment.standing in allowed
