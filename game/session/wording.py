"""How the window and the commands write times and verdicts."""

import re
from collections.abc import Sequence
from datetime import datetime

from hintwise.solvers.answers import Move, Solution, plural
from hintwise.solvers.search.problem import SLACK

_FLAG = r"--(?:start|goal|wall|puzzle|encoding)\b"
_CLAUSE_BREAK = r"(?:: |, and |, or )"
_CLAUSE_WITH_FLAG = re.compile(rf"{_CLAUSE_BREAK}(?:(?!{_CLAUSE_BREAK})[^;()])*?{_FLAG}[^;()]*")
_ASIDE_WITH_FLAG = re.compile(rf" \({_FLAG}[^()]*\)")


def duration(seconds: float) -> str:
    """The time that a search took."""
    if seconds >= 1:
        return f"{seconds:.2f} s"
    if seconds >= 0.1:
        return f"{1000 * seconds:.0f} ms"
    if seconds >= 0.001:
        return f"{1000 * seconds:.1f} ms"
    return f"{1000 * seconds:.2f} ms"


def clock(seconds: float) -> str:
    """The time that a game has taken."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def time_ago(then: datetime, now: datetime) -> str:
    """When a game was last played."""
    minutes = int((now - then).total_seconds() // 60)
    days = (now.date() - then.date()).days
    if minutes < 1:
        return "just now"
    if minutes < 60:
        return f"{minutes} min ago"
    if days == 0:
        return f"{plural(minutes // 60, 'hour')} ago"
    if days == 1:
        return "yesterday"
    return f"{days} days ago" if days < 30 else f"{then.day} {then:%b %Y}"


def without_flags(message: str) -> str:
    """A reader's error or assumption without its advice about flags, which are of no use in the window."""
    return _CLAUSE_WITH_FLAG.sub("", _ASIDE_WITH_FLAG.sub("", message))


def cheaper_cost(solution: Solution[Move], rivals: Sequence[Solution[Move]]) -> float | None:
    """The lowest cost among other answers from the same position, if it is below this one's."""
    lowest = min((rival.cost for rival in rivals if rival.cost is not None), default=None)
    if lowest is None or solution.cost is None or lowest >= solution.cost - SLACK:
        return None
    return lowest


def is_proved_by(solution: Solution[Move], rivals: Sequence[Solution[Move]]) -> bool:
    """Whether it costs no more than another answer that was proved cheapest."""
    return any(rival.optimal for rival in rivals) and cheaper_cost(solution, rivals) is None


def shortest(solution: Solution[Move], rivals: Sequence[Solution[Move]]) -> str:
    """Whether a solution is the shortest, claiming no more than it and its rivals have proved."""
    if solution.status != "solved":
        return ""
    if solution.optimal is None:
        return "all equal"
    if solution.optimal:
        return "proved"
    if cheaper_cost(solution, rivals) is not None:
        return "no"
    return "this time" if is_proved_by(solution, rivals) else "not proved"
