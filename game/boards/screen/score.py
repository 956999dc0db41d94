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
    """The score so far and the best that is still in reach, as in ("9", "moves", "in 24 or less", 3)."""

    number: str
    unit: str
    target: str  # for those stars; "" while it is not known
    stars: int


def tally(game: OpenGame[Position, Move]) -> Tally:
    """What the top bar shows."""
    state = game.session.state
    if game.board.has_par:
        number, unit = figure(state.cost), _unit(game)
    else:
        number, unit = str(game.help.hints), "hint" if game.help.hints == 1 else "hints"
        if game.board.wants_text:
            unit += f" · {clock(state.seconds)}"
    if game.is_watched:
        return Tally(number, unit, "solution seen", 0)
    if game.board.has_par and game.target is None:
        return Tally(number, unit, "", 3)
    stars = coach.stars(state.cost, game.target or state.cost, game.help.hints)
    if stars == 1:
        return Tally(number, unit, "for finishing", 1)
    max_ratio, max_hints = coach.STAR_LIMITS[stars]
    target = _hint_limit(max_hints) if game.target is None else f"in {figure(max_ratio * game.target)} or less"
    return Tally(number, unit, target, stars)


def rule(game: OpenGame[Position, Move], stars: int) -> str:
    """What two or three stars take, as in: For ★★★: 24 or less, with no hints."""
    max_ratio, max_hints = coach.STAR_LIMITS[stars]
    cost = "" if game.target is None else f"{figure(max_ratio * game.target)} or less, with "
    return f"For {'★' * stars}: {cost}{_hint_limit(max_hints)}."


def win_sentence(game: OpenGame[Position, Move]) -> str:
    """How a won game went, and what the next star takes."""
    result, level, today = game.result, game.session.level, date.today()
    assert result is not None
    if not result.stars:
        return "The solver showed the way, so no star. Try this one again tomorrow."
    if not game.board.has_par:
        score = f"Done in {clock(result.seconds)}"
    elif _unit(game) == "cost":
        score = f"A cost of {figure(result.cost)}"
    else:
        score = f"{figure(result.cost)} {_unit(game)}"
    parts = [f"{score}, with {plural(result.hints, 'hint') if result.hints else 'no hints'}."]
    if result.is_fewest:
        parts.append("The fewest possible! ◆")
    if result.stars < 3:
        parts.append(rule(game, result.stars + 1))
    if result.hints:
        parts.append("Today's hints stay counted.")
    if day_of_daily(level.id) == today:
        parts.append(f"Streak: {plural(current_streak(game.profile.daily_days(), today), 'day')}.")
    return " ".join(parts)


def _unit(game: OpenGame[Position, Move]) -> str:
    """What the cost so far counts, such as "moves" or "square"; or "cost" if it is no count."""
    state, unit = game.session.state, game.board.unit
    if unit is None or (unit == "move" and state.cost != len(state.moves)):
        return "cost"
    return unit if state.cost == 1 else f"{unit}s"


def _hint_limit(max_hints: int) -> str:
    return f"{max_hints} hints at most" if max_hints else "no hints"
