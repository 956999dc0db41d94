"""The parts of the sliding puzzle."""

from functools import partial

from hintwise.game.boards.descriptor import Descriptor, Reopen
from hintwise.game.boards.sliding.board import SlidingBoard
from hintwise.game.boards.sliding.editor import SlidingEditor
from hintwise.game.boards.sliding.search_view import SlidingSearchView
from hintwise.game.requests import Action, Choose
from hintwise.levels.sliding.level import SlidingLevel
from hintwise.levels.source import Source
from hintwise.solvers.sliding.goals import DESCRIPTIONS


def _ask_for_goal(source: Source, was_read: bool, reopen: Reopen) -> Choose | None:
    names = source.choices.get("goal")
    if not (was_read and names):
        return None
    actions = []
    for name in names:
        detail = DESCRIPTIONS[name]
        if name == "usual" and name != names[0]:  # it comes first if it can be reached
            detail += ", which these tiles cannot reach"
        actions.append(Action(name.replace("-", " ").capitalize(), partial(reopen, goal=name), detail=detail))
    return Choose("Which goal are these tiles meant for?", actions)


SLIDING = Descriptor(SlidingLevel, SlidingBoard, SlidingEditor, SlidingSearchView, ask_about=_ask_for_goal)
