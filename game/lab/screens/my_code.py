"""The "My code" menu: the only way by which the window comes to run a file."""

import os
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hintwise.game.lab import starters
from hintwise.game.lab.lane import Lane
from hintwise.game.lab.own_files import functions_in
from hintwise.game.lab.race import MAX_LANES, Race
from hintwise.game.requests import Action, Ask, Browse, Choose, Notice, Request
from hintwise.game.storage.own_levels import typed_path
from hintwise.game.ui.window import copy_text
from hintwise.solvers.search.own_code import OwnCode

_MAX_RECENT = 4


class OwnChoice(NamedTuple):
    """A function that the user has told the window to run. It is not stored, so the next window asks again."""

    code: OwnCode
    is_heuristic: bool

    @property
    def role(self) -> str:
        """What it is run as."""
        return "as the heuristic of A*" if self.is_heuristic else "as a search"


class MyCode:
    """Writes a starter file or opens one, and gives it a lane."""

    def __init__(self, race: Race, allowed: list[OwnChoice]) -> None:
        self._race = race
        self._allowed = allowed  # the latest first, and shared with the Labs of other levels
        self._astar = race.astar

    def menu(self) -> Choose:
        """The starter files, opening a file, and the functions that were run lately."""
        has_astar = self._astar is not None
        actions = [
            Action(
                "New search",
                partial(self._ask_where, starters.SEARCH),
                detail="Writes a breadth-first search for you to change, and gives it a lane.",
            ),
            Action(
                "New heuristic",
                partial(self._ask_where, starters.HEURISTIC),
                enabled=has_astar,
                detail="Writes an estimate for you to improve, and gives it to A*."
                if has_astar
                else "This puzzle has no A* to give one to.",
            ),
            Action(
                "Open a file",
                lambda: Browse("Open your code", (".py",), self._folder),
                detail="Or drop it on the Lab. You then choose the function to run.",
            ),
        ]
        for choice in self._allowed[:_MAX_RECENT]:
            if has_astar or not choice.is_heuristic:
                label = f"{choice.code}, {choice.role}"
                actions.append(Action(label, partial(self._run, choice), detail=str(choice.code.path.parent)))
        return Choose("My code", actions)

    def offer(self, path: Path) -> Request:
        """Ask which function of a picked or dropped file to run. A stray Enter runs none."""
        try:
            functions = functions_in(path.absolute())
        except ValueError as error:
            return Notice(str(error))
        choices = [OwnChoice(function.code, is_heuristic=False) for function in functions]
        if self._astar:
            choices += [OwnChoice(each.code, is_heuristic=True) for each in functions if each.parameter != "problem"]
        actions = [Action(f"Run {each.code.name}() {each.role}", partial(self._run, each)) for each in choices]
        refuse = Action("Run nothing", lambda: None, detail="Code can do all that you can. Run only what you trust.")
        return Choose(f"Run {path.name}, now and whenever it is saved?", [refuse, *actions])

    @property
    def _folder(self) -> Path:
        """Where the user's code was last found, or else the current folder, if that can be written in."""
        if self._allowed:
            return self._allowed[0].code.path.parent
        return Path.cwd() if os.access(os.curdir, os.W_OK) else Path.home()

    def _ask_where(self, starter: starters.Starter) -> Ask:
        folder = self._folder

        def write(typed: str) -> Notice:
            path = typed_path(folder, typed)
            return self._run(OwnChoice(starter.write(path), is_heuristic=starter is starters.HEURISTIC))

        return Ask("Write the new file as", write, str(starter.free_path(folder)))

    def _run(self, choice: OwnChoice) -> Notice:
        """Give a function a lane: the one that it has, or a new one, or in a full race the chosen one."""
        race, code = self._race, choice.code
        self._allowed[:] = [choice, *(other for other in self._allowed if other != choice)]
        lane = Lane(self._astar, code) if choice.is_heuristic and self._astar else Lane(code)
        places = [index for index, other in enumerate(race.lanes) if other.code == code]
        if len(race.lanes) < MAX_LANES:
            places.append(len(race.lanes))
        race.set_lane(places[0] if places else race.chosen, lane)
        copy = Action("Copy its path", partial(_copy_path, code.path))
        return Notice(f"Open {code.path.name} in your editor. Each save runs it again.", copy)


def _copy_path(path: Path) -> Notice:
    return Notice(f"{path} is on the clipboard." if copy_text(str(path)) else f"It is {path}")
