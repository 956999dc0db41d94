"""Undo and redo, against a plain list of whole states."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import MAZE, SLIDING, level

from hintwise.game.session import history as module
from hintwise.game.session.history import History
from hintwise.levels import LevelError, load, to_json
from hintwise.solvers.rules import move_prices

LEVELS = [level(**SLIDING), level(**MAZE)]
deeds = st.tuples(
    st.sampled_from(["play", "play", "seek", "start", "undo", "undo", "redo", "reopen"]), st.integers(0, 99)
)


@settings(max_examples=150)
@given(st.lists(deeds, min_size=10, max_size=40))
def test_every_change_is_undone_and_redone_even_through_a_save(script):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "_CHECKPOINT_EVERY", 3)
        history, states, at, seeking = History(LEVELS[0]), [(LEVELS[0], ())], 0, False
        for deed, number in script:
            if deed == "play":
                moves = ()
                for _ in range(1 + number % 3):
                    legal = list(
                        history.state.level.rules.legal_moves(
                            history.state.level.rules.after(history.state.moves + moves)
                        )
                    )
                    moves += (legal[number % len(legal)],)
                state = history.state.level, history.state.moves + moves
                history.play(moves)
            elif deed == "seek":
                state = history.state.level, history.state.line[: number % (len(history.state.line) + 1)]
                history.seek(len(state[1]), continues=seeking)
                at -= seeking
            elif deed == "start":
                state = LEVELS[number % 2], ()
                history.start(state[0])
            elif deed == "reopen":
                history = History(load(to_json(history.saved())))
            else:
                getattr(history, deed)()
                at = max(0, at - 1) if deed == "undo" else min(at + 1, len(states) - 1)
            if deed in ("play", "seek", "start"):
                at += 1
                states[at:] = [state]
            seeking = deed == "seek"
            assert (history.state.level, history.state.moves) == states[at]
            assert history.state.cost == sum(
                move_prices(history.state.level.rules, history.state.level.rules.start, history.state.moves)
            )
            assert history.state.position == history.state.level.rules.after(history.state.moves)


def test_moves_that_came_with_the_level_are_undone_one_at_a_time():
    history = History(level(**SLIDING, moves=[5, 8]))
    history.undo()
    assert history.state.moves == (5,)
    history.redo()
    assert history.state.moves == (5, 8)


def test_undoing_a_restart_brings_back_the_clock_and_the_hints():
    history = History(level(**SLIDING, moves=[5], game={"seconds": 12, "hints": 2}))
    history.start(history.state.level)
    assert (history.state.moves, history.state.seconds, history.state.hints) == ((), 0, 0)
    history.undo()
    assert (history.state.moves, history.state.seconds, history.state.hints) == ((5,), 12, 2)


@pytest.mark.parametrize("change", [{"keep": 0, "moves": [3]}, {"keep": 0, "moves": [[1]]}, {"keep": 0, "level": {}}])
def test_an_unsound_saved_history_is_refused_and_changes_nothing(change):
    history = History(level(**SLIDING, moves=[5], game={"undo": [change]}))
    with pytest.raises(LevelError):
        history.undo()
    assert history.state.moves == (5,)
