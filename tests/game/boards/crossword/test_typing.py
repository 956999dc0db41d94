"""What a player types into a crossword never turns into a command, and a command says what it did."""

import random
import string

import pygame
import pytest
from driver import key_events
from samples import ALL, CLUED, CROSSWORD, SLIDING, THOROUGH, level

from hintwise.game.requests import Notice
from hintwise.levels import load

EVERY_KEY = string.ascii_lowercase + "nn hh,.-+"


def all_but_the_last_word(name):
    """A crossword that is won by typing its first entry, and that entry's word."""
    solution = level(**ALL[name]).solve().moves
    word = "".join(letter for row, _, letter in sorted(solution) if row == 0)
    return level(**ALL[name], moves=[move for move in solution if move[0] != 0]), word


def facts(game):
    state = game.session.state
    scene, profile = game.app.scene, game.app.profile
    return state.moves, state.hints, game.session.is_waiting, type(scene), game.app.dialog, profile.settings


@pytest.mark.parametrize("reduce_motion", [False, True])
@pytest.mark.parametrize("name", ["clued", "crossword"])
def test_typing_on_through_the_win_does_nothing(play, name, reduce_motion):
    puzzle, word = all_but_the_last_word(name)
    game = play(puzzle)
    game.app.profile.change_settings(reduce_motion=reduce_motion)
    game.type(word)
    assert game.session.is_finished
    won = facts(game)
    game.type(EVERY_KEY)
    game.press("Enter", "Tab", "Enter")
    assert facts(game) == won
    game.wait(1.5)
    game.press("Enter")
    assert game.app.dialog, "after a pause, Enter is meant"


def test_esc_puts_away_the_hint_and_then_leaves_the_game(play):
    game = play(level(**CLUED))
    game.press("?")
    game.until(lambda: game.session.hint)
    game.post(key_events("Esc")[0])
    game.press("Esc")  # the key is still down, so this is its repeat
    assert (game.session.hint, game.board.cursor.active) == (None, True)
    game.type("rio")
    assert "".join(letter for _, _, letter in game.moves) == "RIO"
    game.press("Esc")
    assert game.app.navigator.game is None


@pytest.mark.parametrize("key", ["Shift+Esc", "F9"], ids=["no cursor", "notes open"])
def test_no_plain_key_is_a_command_in_a_clued_crossword(play, key):
    game = play(level(**CLUED, notes="A note", moves=[[0, 0, "H"]]))
    game.press(key)
    before = facts(game)
    game.type(EVERY_KEY)
    assert facts(game) == before


def test_punctuation_typed_in_a_word_is_no_command(play):
    game = play(level(**CROSSWORD))
    game.type("c.a,t")
    game.settle()
    assert (game.session.state.position[0], game.session.state.hints) == ("CAT", 0)


@pytest.mark.parametrize("seed", range(20 if THOROUGH else 1))
def test_letters_esc_and_hints_at_random_change_only_their_own_squares(play, seed):
    chance, puzzle = random.Random(seed), level(**CLUED)
    game, changes = play(puzzle, size=(480, 360)), set()
    for _ in range(250):
        escape = chance.choice(["Esc", "Shift+Esc"])
        key = chance.choice([chance.choice(string.ascii_uppercase), chance.choice("RNHEVLT"), escape, "?", "?"])
        session, cursor = game.session, game.board.cursor
        before, allowed = session.state.position, set()
        if key == "?" and session.hint:
            allowed = set(session.hint.squares)
        elif key not in (escape, "?") and cursor.active:
            allowed = {cursor.square}
        game.press(key)
        if game.app.navigator.game is None:
            assert key == "Esc"
            game.app.navigator.play(puzzle)
            game.frame()
            if session.is_finished:
                continue
        game.until(lambda: not game.session.is_waiting)
        after = game.session.state.position
        changed = {(row, col) for row in range(3) for col in range(5) if before[row][col] != after[row][col]}
        assert changed <= allowed, key
        assert (game.app.scene.name, game.app.dialog) == ("Play", None)
        if changed:
            changes.add("hint" if key == "?" else "letter")
    assert changes == {"hint", "letter"}


def test_a_restart_says_so_and_offers_undo_until_the_next_move(play):
    game = play(level(**SLIDING, moves=[7, 4]))
    game.press("R")
    assert "Restarted" in game.app.notice
    game.click("offer")
    assert (game.moves, game.app.notice) == ((7, 4), "")
    for key in ("Left", "Esc"):
        game.press("R", key)
        game.frame()
        assert not game.app.controls.find("offer")


def test_copying_an_unfinished_crossword_leaves_its_answers_out_and_says_so(play):
    game = play(level(**CLUED, rebus=[[0, 0, "HOT"]], moves=[[0, 1, "O"]]))
    game.press("Ctrl+C")
    copied = load(pygame.scrap.get_text())
    assert (copied.solution, copied.rebus, copied.moves) == (None, (), game.moves)
    assert "without its answers" in game.app.notice
    game.click("offer")
    assert (load(pygame.scrap.get_text()).solution, game.session.state.hints) == (tuple(CLUED["solution"]), 1)


def test_every_failure_stays_until_it_can_be_read(play):
    game = play(level(**SLIDING))
    game.app.perform(Notice("The first failure.", is_failure=True))
    game.app.disk.tell("The second failure.")
    game.press("Right")
    refusal = game.app.scene.view.refusal.reason
    game.wait(2)
    assert game.app.notice.splitlines() == [refusal, "The first failure."]
    game.wait(2)
    assert "The second failure." in game.app.notice
