"""Teaching a maze with no items, one fork at a time."""

from dataclasses import replace

from hintwise.solvers.answers import Hint, MethodVerdict, Square, plural
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.maze.distance_field import TOLERANCE
from hintwise.solvers.maze.hints.facts import DeadEnd, Detour, Fork, Loop, Passage, Unexplored, Way
from hintwise.solvers.maze.hints.forks import ForkJudge
from hintwise.solvers.maze.hints.plain import no_way_out, other_ways, say_ways
from hintwise.solvers.maze.hints.viewpoint import Viewpoint
from hintwise.solvers.maze.rules import MazeRules, Moves
from hintwise.solvers.maze.sight import seen_from
from hintwise.solvers.maze.tuned.solver import PathSolver
from hintwise.solvers.teacher import Teacher

_CHEAPEST_AIM = "take the cheapest way to a ring"

# The technique that gives each verdict, the hardest first; and each technique's headline and rule of thumb.
_TECHNIQUES: dict[type[Way], str] = {Unexplored: "fog", Detour: "cheaper-way", Loop: "loop", DeadEnd: "dead-end"}
_ADVICE = {
    "fog": ("Use what you have seen", "Rule out each way that you have seen to its end. Any other may be the one."),
    "cheaper-way": ("Compare the ways", "More than one way reaches a ring. Add up each, and take the cheapest."),
    "loop": ("Look for a loop", "Follow each way with your eye. One that only comes back here gets you nowhere."),
    "dead-end": ("Rule out the dead ends", "Follow each way with your eye first. Take the one that does not close."),
}


class ForkTeacher(Teacher[Square, Square]):
    """A hint follows a cheapest way to the next fork or the fog, and gives a verdict on each other way."""

    rules: MazeRules

    def __init__(self, maze: MazeRules, solver: PathSolver) -> None:
        super().__init__(maze)
        self._solver = solver

    def hint(self, position: Square, moves: Moves, plan: Moves, run: Run) -> Hint[Square]:
        view = Viewpoint.after(self.rules, moves, position)
        if not self._solver.can_finish(position, run):
            return no_way_out(self._solver, view, run)
        plan = self._solver.path(position, run)[1:]
        others = other_ways(self._solver, view, plan[0], run)
        passage = self._passage(plan)
        step = view.as_far_as_seen(passage.squares)
        facts: list[object] = [*others]
        sentences = say_ways(view, plan[0], others)
        if step == passage.squares:
            facts.append(passage)
            end = "The ring" if passage.ends_at_goal else "The next fork"
            sentences.append(f"{end} is {plural(len(step), 'step')} away.")
        else:
            sentences.append("Follow this passage as far as you can see.")
        kinds = {type(way) for way in others}
        technique = next((name for kind, name in _TECHNIQUES.items() if kind in kinds), "corridor")
        nudges: tuple[Hint[Square], ...] = ()
        if others:
            fork = Fork(tuple(sorted([plan[0], *(way.onto for way in others)])))
            nudges = (Hint("move", *_ADVICE[technique], technique=technique, facts=(fork,)),)
        return replace(view.hint(step, plan, sentences, facts, optimal=True), nudges=nudges, technique=technique)

    def judge(self, position: Square, move: Square) -> MethodVerdict | None:
        maze, run = self.rules, Run()
        before = self._solver.evaluate(position, run).distance
        if before is None:
            return None
        if maze.price(position, move) + self._solver.distance(move, run) <= before + TOLERANCE:
            technique = "cheaper-way" if maze.layout.is_fork(position) else "corridor"
            return MethodVerdict(technique, _CHEAPEST_AIM, serves_aim=True)
        seen = seen_from(maze.layout, [position]) if maze.fog else None
        no_nodes = Run(Budget(nodes=0))  # a review judges every move of a game, so it cannot search the whole maze
        way = ForkJudge(maze.layout, self._solver.field(run), position, seen, no_nodes).judge(move)
        if isinstance(way, Unexplored):
            return None
        aim = _CHEAPEST_AIM if isinstance(way, Detour) else "keep out of a way that leads to no ring"
        return MethodVerdict(_TECHNIQUES[type(way)], aim, serves_aim=False)

    def reaches_aim(self, start: Square, hint: Hint[Square], position: Square) -> bool:
        as_good = [self._solver.path(way.onto, Run()) for way in hint.facts_of(Detour) if not way.extra]
        return position in {hint.step[-1], *(self._passage(plan).squares[-1] for plan in as_good)}

    def _passage(self, plan: Moves) -> Passage:
        """A plan as far as its first fork."""
        for steps, square in enumerate(plan[:-1], 1):
            if self.rules.layout.is_fork(square):
                return Passage(plan[:steps], ends_at_goal=False)
        return Passage(plan, ends_at_goal=True)
