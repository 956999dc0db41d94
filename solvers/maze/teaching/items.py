"""Teaching a maze with items, one item at a time."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hintwise.solvers.answers import Hint, MethodVerdict, Square, figure, plural
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.maze.hints import findings
from hintwise.solvers.maze.hints.facts import Aim, BarringArrow, squares_of
from hintwise.solvers.maze.hints.items import aim_clause, aim_in_sight, locate, lost_game, name, say_aim
from hintwise.solvers.maze.hints.viewpoint import Viewpoint
from hintwise.solvers.maze.items import ITEMS, Arrow, Door, Gem, Key
from hintwise.solvers.maze.rules import ItemPosition, MazeRules, Moves
from hintwise.solvers.maze.tuned.item_solver import ItemSolver
from hintwise.solvers.rules import move_prices
from hintwise.solvers.teacher import Teacher

_NODES_TO_JUDGE = 5_000  # a review judges every move of a game

# Each technique's headline, and its rule of thumb.
_ADVICE = {item.technique: item.advice for item in ITEMS.values()} | {
    "corridor": ("Walk to the ring", "Nothing else is needed now."),
    "cheaper-way": ("Find the way to the ring", "Nothing else is needed now, so take the cheapest way."),
    "fog": ("Explore", "The way leads into the fog."),
}


class Stretch(NamedTuple):
    """The first moves of a plan, which one technique covers."""

    technique: str
    moves: Moves
    end: Square
    arrow: BarringArrow | None = None


class ItemTeacher(Teacher[ItemPosition, Square]):
    """A hint's nudge names the next item to head for, and the hint shows the way there."""

    rules: MazeRules

    def __init__(self, solver: ItemSolver) -> None:
        super().__init__(solver.maze)
        self._solver = solver

    def hint(self, position: ItemPosition, moves: Moves, _: Moves, run: Run) -> Hint[Square]:
        view = Viewpoint.after(self.rules, moves, position)
        if not self._solver.can_finish(position, run):
            return lost_game(self._solver, view, run)
        route = self._solver.route(position, run)
        whole_aim = findings.next_aim(self.rules, position, route.moves)
        stretch = self._first_stretch(position, route.moves, whole_aim, run)
        step, aim = view.as_far_as_seen(stretch.moves), aim_in_sight(view, whole_aim)
        facts: list[object] = [aim] if aim else []
        sentences = [say_aim(view, aim)] if aim else []
        if step == stretch.moves and view.has_seen([stretch.end]):
            technique = stretch.technique
            cost = sum(move_prices(view.maze, view.position, step))
            at_cost = "" if cost == len(step) else f", at a cost of {figure(cost)}"
            sentences.append(f"This part takes {plural(len(step), 'move')}{at_cost}.")
        else:
            technique = "fog"
            sentences.append("Follow the solver's way as far as you can see.")
        if stretch.arrow:
            facts.append(stretch.arrow)
            sentences.append(f"{locate(view, stretch.arrow.square).capitalize()} bars a cheaper way.")
        if view.seen is None and (trap := findings.nearest_trap(self._solver, position, run)):
            facts.append(trap)
            doing = self.rules.item(trap.square).doing
            sentences.append(f"{doing} {locate(view, trap.square)} next would lose the game.")
        hint = view.hint(step, route.moves, sentences, facts, optimal=route.is_cheapest)
        return replace(hint, nudges=(_nudge(view, technique, aim),), technique=technique)

    def judge(self, position: ItemPosition, move: Square) -> MethodVerdict | None:
        maze, budget = self.rules, Budget(nodes=_NODES_TO_JUDGE)
        before = maze.evaluate(position, budget)
        if maze.fog or not before.distance:
            return None
        after = maze.evaluate(maze.play(position, move), budget)
        if after.alive is not False and after.distance is None:
            return None
        plan = self._solver.route(position, Run(budget)).moves
        aim = findings.next_aim(maze, position, plan)
        technique = self._first_stretch(position, plan, aim, Run(budget)).technique
        is_cheapest = after.distance == before.distance - maze.price(position, move)
        return MethodVerdict(technique, aim_clause(maze, aim, partial(name, maze, "a")), is_cheapest)

    def reaches_aim(self, start: ItemPosition, hint: Hint[Square], position: ItemPosition) -> bool:
        end = self.rules.after(hint.step, start)
        has_arrived = position.square == end.square and position.gone >= end.gone
        return self.rules.is_finished(position) or (has_arrived and self._can_finish(position))

    def completes_technique(self, start: ItemPosition, hint: Hint[Square], position: ItemPosition) -> bool:
        """A lesson on gems takes them all, and one on keys goes on until a door is open."""
        if hint.technique == Gem.technique:
            return not self.rules.gems_left(position) and self._can_finish(position)
        if hint.technique == Key.technique and not self.rules.is_finished(position):
            has_opened = any(isinstance(self.rules.item(square), Door) for square in position.gone - start.gone)
            return has_opened and self._can_finish(position)
        return self.reaches_aim(start, hint, position)

    def _can_finish(self, position: ItemPosition) -> bool:
        run = Run()
        with run.attempt():
            return self._solver.can_finish(position, run)
        return False

    def _first_stretch(self, position: ItemPosition, plan: Moves, aim: Aim, run: Run) -> Stretch:
        """What a hint covers. A way to the ring that must go around an arrow counts as the technique of arrows."""
        maze = self.rules
        stretch = _up_to_first_item(maze, position, plan, aim)
        if maze.fog or stretch.end != aim.square or not any(isinstance(item, Arrow) for item in maze.items.values()):
            return stretch
        with run.attempt():
            if arrow := findings.barring_arrow(self._solver, position, stretch.moves, run):
                technique = Arrow.technique if stretch.technique in ("corridor", "cheaper-way") else stretch.technique
                return stretch._replace(technique=technique, arrow=arrow)
        return stretch


def _up_to_first_item(maze: MazeRules, position: ItemPosition, plan: Moves, aim: Aim) -> Stretch:
    """The plan as far as its aim, or to the far side of the first ice or arrow on the way."""
    first_square = position.square
    for count, move in enumerate(plan, 1):
        before, position = position, maze.play(position, move)
        end = maze.item(position.square)
        if position.square == aim.square and position.gone != before.gone:
            return Stretch(end.technique, plan[:count], position.square)
        for crossed in (maze.item(move), maze.item(before.square)):
            if crossed.technique not in ("", end.technique) and not crossed.is_taken:
                return Stretch(crossed.technique, plan[:count], position.square)
    has_fork = any(maze.layout.is_fork(square) for square in (first_square, *plan[:-1]))
    return Stretch("cheaper-way" if has_fork else "corridor", plan, position.square)


def _nudge(view: Viewpoint, technique: str, aim: Aim | None) -> Hint[Square]:
    """The aim and the rule of thumb, with no move given away."""
    maze = view.maze
    headline, detail = _ADVICE[technique]
    marked = partial(name, maze, "the marked")
    if technique == Gem.technique:
        if view.seen is None and len(maze.gems_left(view.position)) == 1:
            detail = "It is the last one."
    elif aim and technique == Key.technique:
        item = maze.item(aim.square)
        headline = f"{item.verb.capitalize()} the {item.name}"
        if aim.purpose:
            detail = f"It {'opens' if isinstance(item, Key) else 'is on the way to'} {marked(aim.purpose)}. {detail}"
    elif aim and technique not in ("corridor", "cheaper-way"):  # their headline names the aim
        detail = f"The aim is to {aim_clause(maze, aim, marked)}. {detail}"
    facts = (aim,) if aim else ()
    return Hint("move", headline, detail, squares=squares_of(facts), technique=technique, facts=facts)
