"""The hints of a maze with items, worded from facts. In fog they speak only of squares that the agent has seen."""

from collections.abc import Callable
from functools import partial

from hintwise.solvers.answers import Hint, Square, listed, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.hints import facts, findings
from hintwise.solvers.maze.hints.facts import Aim, OutOfReach, squares_of
from hintwise.solvers.maze.hints.viewpoint import Viewpoint
from hintwise.solvers.maze.items import DOORS, Arrow, Key
from hintwise.solvers.maze.rules import MazeRules, Moves
from hintwise.solvers.maze.tuned.item_solver import ItemSolver


def hint(solver: ItemSolver, view: Viewpoint, plan: Moves, run: Run) -> Hint[Square]:
    """The next move, with its aim and the moves that would lose. A given plan is kept unless there is a cheaper."""
    if not plan and not solver.can_finish(view.position, run):
        return lost_game(solver, view, run)
    plan, remaining = _best_plan(solver, view, plan, run)
    found: list[object] = []
    sentences = []
    if aim := aim_in_sight(view, findings.next_aim(view.maze, view.position, plan)):
        found.append(aim)
        sentences.append(say_aim(view, aim))
    if view.seen is None:
        fatal = findings.fatal_moves(solver, view.position, run)
        found += [remaining, *fatal]
        sentences.append(view.say_remaining(remaining))
        if fatal:
            ways = [view.direction(each.onto) for each in fatal]
            sentences.append(f"Going {listed(ways, 'or')} would lose the game.")
    return view.hint(plan[:1], plan, sentences, found, optimal=remaining.least_cost is not None)


def _best_plan(solver: ItemSolver, view: Viewpoint, plan: Moves, run: Run) -> tuple[Moves, facts.Remaining]:
    route = None
    if not plan:
        route = solver.route(view.position, run)
    elif solver.has_few_gems(solver.graph.pack(view.position)):
        with run.attempt():
            route = solver.route(view.position, run)
    cost = view.maze.cost_of(view.maze.walk(plan, view.position)[1:])
    if route is not None and (route.cost < cost or not plan):
        plan, cost = route.moves, route.cost
    is_least = route is not None and cost <= route.lower_bound
    return plan, facts.Remaining(len(plan), cost if is_least else None)


def lost_game(solver: ItemSolver, view: Viewpoint, run: Run) -> Hint[Square]:
    """The hint for a position that is proved lost: which move lost it, and how many to undo."""
    mistake = findings.find_mistake(solver, view.moves, run)
    if mistake is None:
        return impossible(solver, view, run)
    if isinstance(mistake, facts.WrongDoor) and not view.has_seen([mistake.right_door]):
        mistake = facts.TakenTooSoon(mistake.number, mistake.square)
    undo = len(view.moves) - mistake.number + 1
    loss = _loss_in_sight(solver, view, run)
    found = (mistake, loss) if loss else (mistake,)
    headline, detail = f"Dead end: undo {undo:,}", f"{_say_mistake(view.maze, mistake)} {_say_loss(loss)}"
    return Hint("dead_end", headline, detail, optimal=True, undo=undo, squares=squares_of(found), facts=found)


def impossible(solver: ItemSolver, view: Viewpoint, run: Run) -> Hint[Square]:
    """The hint for a maze that could never be finished."""
    loss = _loss_in_sight(solver, view, run)
    detail = _say_loss(loss)
    items = set(view.maze.items.values())
    missing = sorted(door.colour for door in DOORS if door in items and door.key not in items)
    if missing and view.seen is None:
        detail += f" The maze has no {listed(missing, 'or')} key."
    found = (loss,) if loss else ()
    return Hint("impossible", "There is no way out", detail, squares=squares_of(found), facts=found)


def aim_in_sight(view: Viewpoint, aim: Aim) -> Aim | None:
    """The aim without what the fog hides: None if its square is unseen, and no purpose if that is unseen."""
    if not view.has_seen([aim.square]):
        return None
    if aim.purpose is not None and not view.has_seen([aim.purpose]):
        return Aim(aim.square, None)
    return aim


def _loss_in_sight(solver: ItemSolver, view: Viewpoint, run: Run) -> OutOfReach | None:
    loss = findings.out_of_reach(solver, view.position, run)
    return loss if loss and view.has_seen([*loss.gems, *loss.goals]) else None


def name(maze: MazeRules, article: str, square: Square) -> str:
    """What an aim's square is called: "a gem", or "the ring" if it has no item to take. A key always takes "the"."""
    item = maze.item(square)
    if not item.is_taken:
        return "the ring"
    return f"the {item.name}" if isinstance(item, Key) else f"{article} {item.name}"


def locate(view: Viewpoint, square: Square) -> str:
    """A square's name, with its place if others have that name: "the gem (2 up, 5 left)"."""
    maze, item = view.maze, view.maze.item(square)
    if not isinstance(item, Arrow):
        left = maze.items.keys() - view.position.gone
        seen_alike = sum(maze.items[each] is item and view.has_seen([each]) for each in left)
        if not item.is_taken or square not in left or seen_alike == 1:
            return name(maze, "the", square)
    down, right = square[0] - view.here[0], square[1] - view.here[1]
    offsets = ((-down, "up"), (down, "down"), (-right, "left"), (right, "right"))
    place = ", ".join(f"{count} {way}" for count, way in offsets if count > 0)
    return f"the {item.name} ({place or 'here'})"


def aim_clause(maze: MazeRules, aim: Aim, name_of: Callable[[Square], str]) -> str:
    """An aim in words: "fetch the red key, to open a red door"."""
    if aim.purpose is None:
        return f"head for {name_of(aim.square)}"
    item = maze.item(aim.square)
    link = "to open" if isinstance(item, Key) else "on the way to"
    return f"{item.verb} {name_of(aim.square)}, {link} {name_of(aim.purpose)}"


def say_aim(view: Viewpoint, aim: Aim) -> str:
    """An aim as a sentence. It gives places, since a command's hint has no marks."""
    return f"{aim_clause(view.maze, aim, partial(locate, view)).capitalize()}."


def _say_mistake(maze: MazeRules, mistake: facts.LosingMove) -> str:
    item = maze.item(mistake.square)
    match mistake:
        case facts.WrongDoor():
            return f"The {item.colour} key went on the wrong door."
        case facts.TakenTooSoon():
            return f"The {item.name} {item.too_soon}."
        case facts.OverIce():
            return f"Move {mistake.number:,}, on the ice, lost the game."
        case facts.OntoArrow():
            return f"The arrow at move {mistake.number:,} led the wrong way."
    return f"Move {mistake.number:,} lost the game."


def _say_loss(loss: OutOfReach | None) -> str:
    if loss is None:
        return "No walk from here finishes the maze."
    things = [plural(len(loss.gems), "gem")] if loss.gems else []
    if loss.goals:
        things.append("the ring" if len(loss.goals) == 1 else "the rings")
    return f"{listed(things).capitalize()} cannot be reached."
