"""How a game's score is put into words: in the top bar, and after a win."""

from datetime import date
from typing import NamedTuple

from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.session import coach
from hintwise.game.session.streak import current_streak
from hintwise.game.session.wording import clock
from hintwise.levels.campaign import day_of_daily
from hintwise.solvers.answers import Move, figure, plural
from hintwise.solvers.puzzle import Position


class Tally(NamedTuple):
    """The one number that is scored, as in ("9", "steps", "in 24 or fewer")."""

    number: str
    unit: str
    target: str  # for three stars; "" if there is none


def tally(game: OpenGame[Position, Move]) -> Tally:
    """The score so far."""
    state = game.session.state
    if not game.board.has_par:
        return Tally(clock(state.seconds), "", "")
    max_ratio, _ = coach.STAR_LIMITS[3]
    target = "" if game.par is None else f"in {int(max_ratio * game.par):,} or fewer"
    return Tally(figure(state.cost), "moves" if state.cost == len(state.moves) else "cost", target)


def win_sentence(game: OpenGame[Position, Move]) -> str:
    """How a won game went, and what the next star takes."""
    result, today = game.result, date.today()
    assert result is not None
    hints = plural(result.hints, "hint") if result.hints else "no hints"
    sentence = f"{plural(len(game.session.state.moves), 'move')} in {clock(result.seconds)}, with {hints}."
    if result.is_fewest:
        sentence += " The fewest moves possible! ◆"
    if day_of_daily(game.session.level.id) == today:
        sentence += f" Streak: {plural(current_streak(game.profile.daily_days(), today), 'day')}."
    return f"{sentence} {coach.next_star(result.stars, result.cost, game.par, game.method_cost)}".strip()
