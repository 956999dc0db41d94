"""The menus behind the doors to the Lab and to making things."""

from functools import partial

from hintwise.game.boards.registry import DESCRIPTORS
from hintwise.game.requests import Action, Choose, Compute, ListLevels, OpenLevel
from hintwise.game.tasks.task import task_of
from hintwise.levels import new
from hintwise.levels.campaign import shelf


def lab_menu() -> Choose:
    """The Lab on a new level of any puzzle, so that it spoils none that has stars."""
    actions = []
    for descriptor in DESCRIPTORS:
        name, kind = descriptor.level_type.name(), descriptor.level_type.kind
        task = task_of(new, name, kind.usual_size, difficulty="easy")
        actions.append(Action(kind.title, partial(Compute, "Making a level", task, partial(OpenLevel, mode="Lab"))))
    show_shelf = partial(ListLevels, "The Lab's shelf", shelf(), "Lab")
    actions.append(Action("A level from the shelf…", show_shelf, detail="Maze generators, tolls and diagonals"))
    return Choose("Watch searches race on", actions)


def make_menu() -> Choose:
    """Each puzzle's editor on a blank level, and its other ways to make one."""
    actions = []
    for descriptor in DESCRIPTORS:
        if blank := descriptor.blank:
            detail = descriptor.editor().instruction if descriptor.editor else ""
            actions.append(Action(blank.kind.title, partial(OpenLevel, blank, mode="Edit"), detail=detail))
        actions += descriptor.makers
    return Choose("Make", actions)
