"""Asking the player about something that a file leaves open."""

from collections.abc import Callable
from functools import partial

from hintwise.game.requests import Action, Choose, Request
from hintwise.levels.errors import Doubt


def ask(doubt: Doubt, then: Callable[[str], Request | None]) -> Choose:
    """A menu of a doubt's choices. `then` is given the value of the one that is chosen."""
    actions = [Action(label, partial(then, value), detail=detail) for value, label, detail in doubt.choices]
    return Choose(doubt.question, actions)
