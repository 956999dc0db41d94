"""One step of a search in words: what it did, and why."""

from collections.abc import Hashable, Sequence

from hintwise.game.session.wording import cheaper_cost, is_proved_by
from hintwise.solvers.answers import Solution, figure, plural, say_solved
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.own_code import OwnCode, OwnParts
from hintwise.solvers.search.recording.record import Frame


def narrate(algorithm: Algorithm | OwnCode, frame: Frame, name: str, rivals: Sequence[Solution[Hashable]] = ()) -> str:
    """A sentence or two on the latest step, whose node is called `name`. `rivals` are the finished lanes' answers."""
    record, node = frame.record, frame.node
    if frame.is_last:
        return _outcome(record.solution, rivals)
    if node is None:
        return "Nothing is searched yet. Space runs the search, and the full stop takes one step."
    if record.is_cut and frame.steps == len(record):
        nodes = plural(record.solution.nodes, "node")
        return f"The record was cut here, to save memory. The search went on to {nodes}: {record.solution.reason}"
    sums = f"g {figure(node.cost)}"
    if node.estimate or frame.bound is not None:
        sums += f" + h {figure(node.estimate)} = {figure(node.cost + node.estimate)}"
    if isinstance(algorithm, OwnParts):
        struck = sum(arc.before - arc.after for arc in record.revisions_in(frame.steps))
        pruned = f" Your inference struck out {plural(struck, 'word')}." if struck else ""
        return f"Tried {name}.{pruned}" if frame.steps > 1 else "Began at the start."
    if isinstance(algorithm, OwnCode):
        found = plural(frame.opened, "neighbour") if frame.opened else "no neighbour"
        return f"Your code expanded {name}, at {sums}. That showed a new or cheaper way to {found}."
    gained = plural(frame.opened, "neighbour") if frame.opened else "nothing"
    if record.has_frontier:
        side = " from the goal's side" if frame.backward else ""
        why = frame.note or f"It has {algorithm.rule}."
        return f"Expanded {name}{side}, at {sums}. {why} The frontier gained {gained}."
    if record.depth[frame.steps - 1] == 0 and not frame.note:
        if revised := len(record.revisions.get(frame.steps, ())):
            return f"Before any guess, arc consistency strikes out words along {plural(revised, 'arc')}."
        if record.revisions:
            return "Before any guess, arc consistency revises every arc, and finds no word to strike out."
        began = "Began at the start" if frame.steps == 1 else "Began again"
        bound = "" if frame.bound is None else f", with a bound of {figure(frame.bound)} on g + h"
        return f"{began}{bound}."
    within = "" if frame.bound is None else f" of {figure(frame.bound)}: {sums}"
    tried = f"Backed up {plural(frame.withdrawn, 'step')}, and tried" if frame.withdrawn else "Tried"
    why = frame.note or f"It has {algorithm.rule}{within}."
    return f"{tried} {name}. {why}"


def _outcome(solution: Solution[Hashable], rivals: Sequence[Solution[Hashable]]) -> str:
    """How a search ended. What it could not prove of its answer, another lane may have settled."""
    if solution.status != "solved" or solution.optimal is not False:
        return solution.reason
    solved = say_solved(len(solution.moves), solution.cost)
    if (cheaper := cheaper_cost(solution, rivals)) is not None:
        return f"{solved}, but another lane found a way that costs {figure(cheaper)}."
    if is_proved_by(solution, rivals):
        return f"{solved}. No way is better, but it took another lane to prove that."
    return solution.reason
