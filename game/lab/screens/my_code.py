"""The "My code" menu: the only way by which the window comes to run a file."""

import os
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hintwise.game.lab import starters
from hintwise.game.lab.lane import Lane
from hintwise.game.lab.own_files import Function, functions_in
from hintwise.game.lab.race import MAX_LANES, Race
from hintwise.game.lab.screens import menus
from hintwise.game.requests import Action, Ask, Browse, Choose, Notice, Request
from hintwise.game.storage.own_levels import typed_path
from hintwise.game.ui.window import copy_text
from hintwise.solvers.search.own_code import ROLES, OwnCode, OwnParts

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
        self._astar = next((each for each in race.level.rules.searches.algorithms() if each.name == "astar"), None)

    def menu(self) -> Choose:
        """The starter files, opening a file, and the functions that were run lately."""
        actions = [
            Action("New search", self._searches, detail="Writes a skeleton for you to fill in, and gives it a lane."),
            self._second_starter(),
            Action(
                "Open a file",
                lambda: Browse("Open your code", (".py",), self._folder),
                detail="Or drop it on the Lab. You then choose the function to run.",
            ),
        ]
        for choice in self._allowed[:_MAX_RECENT]:
            if self._astar or not choice.is_heuristic:
                label = f"{choice.code}, {choice.role}"
                actions.append(Action(label, partial(self._run, choice), detail=str(choice.code.path.parent)))
        return Choose("My code", actions)

    def offer(self, path: Path) -> Request:
        """Ask which function of a picked or dropped file to run. A stray Enter runs none."""
        try:
            functions = functions_in(path.absolute())
        except ValueError as error:
            return Notice(str(error))
        choices = [OwnChoice(each.code, is_heuristic=False) for each in functions if each.parameter != "csp"]
        if self._astar:
            choices += [OwnChoice(each.code, is_heuristic=True) for each in functions if each.parameter != "problem"]
        actions = [Action(f"Run {each.code.name}() {each.role}", partial(self._run, each)) for each in choices]
        if self._race.level.rules.searches.has_parts and (parts := _parts_in(functions)):
            actions.insert(0, Action("Run it as parts of backtracking", partial(self._run, OwnChoice(parts, False))))
        refuse = Action("Run nothing", lambda: None, detail="Code can do all that you can. Run only what you trust.")
        return Choose(f"Run {path.name}, now and whenever it is saved?", [refuse, *actions])

    @property
    def _folder(self) -> Path:
        """Where the user's code was last found, or else the current folder, if that can be written in."""
        if self._allowed:
            return self._allowed[0].code.path.parent
        return Path.cwd() if os.access(os.curdir, os.W_OK) else Path.home()

    def _second_starter(self) -> Action:
        if self._race.level.rules.searches.has_parts:
            return Action("New CSP parts", partial(self._ask_where, starters.PARTS), detail="Choose, order and infer.")
        write, detail = partial(self._ask_where, starters.HEURISTIC), "Writes an estimate for you to improve, for A*."
        return Action("New heuristic", write, enabled=self._astar is not None, detail=detail)

    def _searches(self, *, is_finished: bool = False) -> Choose:
        actions = menus.kinds(lambda kind: self._ask_where(starters.search(kind, is_finished=is_finished)))
        if is_finished:
            return Choose("A finished search", actions)
        return Choose("A skeleton", [*actions, Action("A finished search", partial(self._searches, is_finished=True))])

    def _ask_where(self, starter: starters.Starter) -> Ask:
        folder = self._folder

        def write(typed: str) -> Notice:
            code = starter.write(typed_path(folder, typed))
            parts = _parts_in(functions_in(code.path))
            return self._run(OwnChoice(parts or code, is_heuristic=starter is starters.HEURISTIC))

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


def _parts_in(functions: list[Function]) -> OwnParts | None:
    """Backtracking with those of a file's functions that are named for one of its parts."""
    parts = tuple((each.code.name, each.code) for each in functions if each.code.name in ROLES)
    path = functions[0].code.path
    return OwnParts(path, "backtracking", f"Backtracking, {path.name}", parts) if parts else None


def _copy_path(path: Path) -> Notice:
    return Notice(f"{path} is on the clipboard." if copy_text(str(path)) else f"It is {path}")
