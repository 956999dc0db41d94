"""A maze with items, as the game and the library see it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cached_property

from hintwise.solvers.answers import Count, Evaluation, Hint, MethodVerdict, Solution, Square, figure
from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.maze.hints import findings
from hintwise.solvers.maze.hints.item_facts import CostLeft
from hintwise.solvers.maze.hints.items import Adviser, say_aim
from hintwise.solvers.maze.item_counting import count_cheapest_walks
from hintwise.solvers.maze.item_problem import HEURISTICS, ItemProblem
from hintwise.solvers.maze.item_rules import ItemPosition, ItemRules
from hintwise.solvers.maze.textbook.algorithms import BACKTRACKING
from hintwise.solvers.maze.tuned.item_solver import ItemSolver, Route
from hintwise.solvers.search import catalog
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.problem import MAX_NODES_IN_MEMORY, Heuristic
from hintwise.solvers.search.searches import Searches
from hintwise.solvers.teacher import Teacher

_SHARE_FOR_PROOF = 0.8  # of the time; the rest is kept for a route that is not proved cheapest
_NODES_TO_JUDGE = 5_000  # a review judges every move of a game


class ItemMaze(ItemRules):
    """The rules of a maze with items, and its solvers. `Maze(grid)` gives one if the grid has any."""

    @property
    def searches(self) -> ItemSearches:
        return ItemSearches(self)

    @property
    def teacher(self) -> ItemTeacher:
        return ItemTeacher(self)

    @cached_property
    def solver(self) -> ItemSolver:
        """The tuned solver, with all that it has worked out."""
        return ItemSolver(self)

    def evaluate(self, position: ItemPosition, budget: Budget | None = None) -> Evaluation:
        solver, run = self.solver, Run(budget)
        state = solver.graph.pack(position)
        alive = distance = None
        with run.attempt(nodes=MAX_NODES_IN_MEMORY):
            alive = solver.prover.can_finish(state, run)
            if alive and solver.has_few_gems(state):
                distance = solver.cheapest(state, run).cost
        return Evaluation(alive, distance)

    def _auto(self, position: ItemPosition, run: Run) -> Solution[Square]:
        solver = self.solver
        state = solver.graph.pack(position)
        if not solver.prover.can_finish(state, run):
            proof = Adviser(self, position).impossible(findings.out_of_reach(solver, position, run))
            return Solution("impossible", reason=proof.detail, squares=proof.squares, algorithm="place-search")
        route, name = self.route(position, run), "place-search"
        if not solver.has_few_gems(state):
            name = "local-search"
            with suppress(OutOfBudget):
                for better in solver.improved(state, route, run):
                    route = better
        bound = route.lower_bound or run.lower_bound
        return Solution("solved", route.moves, route.cost, route.is_cheapest, bound, algorithm=name)

    def _hint(
        self, position: ItemPosition, moves: tuple[Square, ...], plan: tuple[Square, ...], run: Run
    ) -> Hint[Square]:
        if not plan and not self.solver.can_finish(position, run):
            return self.lost(position, moves, run)
        route = None
        if not plan:
            route = self.route(position, run)
        elif self.solver.has_few_gems(self.solver.graph.pack(position)):
            with run.attempt():
                route = self.route(position, run)
        cost = self.cost_of(self.walk(plan, position)[1:])
        if route is not None and (route.cost < cost or not plan):
            plan, cost = route.moves, route.cost
        left = CostLeft(cost, is_least=route is not None and cost <= route.lower_bound)
        aim, fatal = findings.next_aim(self, position, plan), findings.fatal_moves(self.solver, position, run)
        return self.adviser(position, moves).one_move(plan, left, aim, fatal)

    def _count(self, position: ItemPosition, run: Run) -> Count:
        if not self.solver.can_finish(position, run):
            return Count(0, complete=True, reason="The maze cannot be finished.")
        count, cost = count_cheapest_walks(self.searches.problem_with(position, "spanning-tree", run), run)
        return Count(count, complete=True, reason=f"Only the cheapest ways are counted: each costs {figure(cost)}.")

    def lost(self, position: ItemPosition, moves: tuple[Square, ...], run: Run) -> Hint[Square]:
        """The hint for a position that is proved dead."""
        mistake = findings.find_mistake(self.solver, moves, run)
        adviser, lost = self.adviser(position, moves), findings.out_of_reach(self.solver, position, run)
        if mistake is None:
            return adviser.impossible(lost)
        return adviser.dead_end(mistake, len(moves) - mistake.number + 1, lost)

    def adviser(self, position: ItemPosition, moves: Sequence[Square]) -> Adviser:
        return Adviser(self, position, self.seen_from(self.walk(moves)) if self.fog else None)

    def route(self, position: ItemPosition, run: Run) -> Route:
        """From a living position: the cheapest route if that can be proved, or else a quick one."""
        solver = self.solver
        state = solver.graph.pack(position)
        if solver.has_few_gems(state):
            with run.attempt(seconds=_SHARE_FOR_PROOF * run.seconds_left, nodes=MAX_NODES_IN_MEMORY):
                return solver.cheapest(state, run)
        return solver.quick(state, run)


class ItemSearches(Searches[ItemPosition, Square]):
    """The searches of this kind of maze."""

    rules: ItemMaze
    heuristics = HEURISTICS

    def algorithms(self) -> Sequence[Algorithm]:
        return (
            catalog.DIJKSTRA,
            catalog.ASTAR.using(*HEURISTICS),
            catalog.GREEDY.using(*HEURISTICS),
            catalog.BFS,
            BACKTRACKING,
            catalog.WEIGHTED_ASTAR.using(*HEURISTICS),
            catalog.IDASTAR.using(*HEURISTICS),
            catalog.ITERATIVE_DEEPENING,
        )

    def mark(self, state: ItemPosition, move: Hashable) -> int:
        return self.rules.layout.cell(state.square)

    def problem(self, position: ItemPosition) -> ItemProblem:
        _, heuristic = self.choose("astar")
        return self.problem_with(position, heuristic, Run(Budget(seconds=None)))

    def problem_with(self, position: ItemPosition, heuristic: Heuristic, run: Run) -> ItemProblem:
        return ItemProblem(
            self.rules, position, self.rules.solver.distances(self.rules.layout.cell(position.square), run), heuristic
        )

    def named_estimate(self, name: str, run: Run) -> Callable[[ItemPosition], float]:
        return self.problem_with(self.rules.start, name, run).estimate

    def search(self, position: ItemPosition, run: Run, algorithm: Algorithm, heuristic: Heuristic) -> Solution[Square]:
        return algorithm.search(self.problem_with(position, heuristic, run), run)

    def numbered_marks(self) -> int:
        return self.rules.layout.costs.size


class ItemTeacher(Teacher[ItemPosition, Square]):
    """Teaches the way one item at a time."""

    rules: ItemMaze

    def hint(
        self, position: ItemPosition, moves: tuple[Square, ...], plan: tuple[Square, ...], run: Run
    ) -> Hint[Square]:
        if not self.rules.solver.can_finish(position, run):
            return self.rules.lost(position, moves, run)
        route = self.rules.route(position, run)
        aim = findings.next_aim(self.rules, position, route.moves)
        stage = findings.first_stage(self.rules.solver, position, route.moves, aim, run)
        trap = findings.nearest_trap(self.rules.solver, position, run)
        return self.rules.adviser(position, moves).one_stage(route.moves, route.is_cheapest, aim, stage, trap)

    def judge(self, position: ItemPosition, move: Square) -> MethodVerdict | None:
        budget = Budget(nodes=_NODES_TO_JUDGE)
        before = self.rules.evaluate(position, budget)
        if self.rules.fog or not before.distance:
            return None
        after = self.rules.evaluate(self.rules.play(position, move), budget)
        if after.alive is not False and after.distance is None:
            return None
        plan = self.rules.route(position, Run(budget)).moves
        aim = findings.next_aim(self.rules, position, plan)
        technique = findings.first_stage(self.rules.solver, position, plan, aim, Run(budget)).technique
        is_cheapest = after.distance == before.distance - self.rules.price(position, move)
        return MethodVerdict(technique, say_aim(self.rules, aim), is_cheapest)

    def reaches_aim(self, start: ItemPosition, hint: Hint[Square], position: ItemPosition) -> bool:
        end = self.rules.after(hint.step, start)
        has_arrived = position.square == end.square and position.gone >= end.gone
        return self.rules.is_finished(position) or (has_arrived and self._is_proved_alive(position))

    def completes_technique(self, start: ItemPosition, hint: Hint[Square], position: ItemPosition) -> bool:
        """A lesson on gems takes them all, and one on keys goes on until a door is open."""
        if hint.technique == "gems":
            return not self.rules.gems_left(position) and self._is_proved_alive(position)
        if hint.technique == "keys" and not self.rules.is_finished(position):
            opened = (position.gone - start.gone).intersection(self.rules.doors)
            return bool(opened) and self._is_proved_alive(position)
        return self.reaches_aim(start, hint, position)

    def _is_proved_alive(self, position: ItemPosition) -> bool:
        with suppress(OutOfBudget):
            return self.rules.solver.can_finish(position, Run())
        return False
