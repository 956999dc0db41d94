"""What H says: a jump that leaves a whole tour, or the move that lost it."""

from contextlib import suppress
from dataclasses import replace

from hintwise.solvers.answers import Hint, Square, plural
from hintwise.solvers.budget import OutOfBudget, Run
from hintwise.solvers.knight.chessboard import Chessboard, Path, attacks
from hintwise.solvers.knight.facts import Clash, ExhaustiveSearch, ExitCounts, Mistake
from hintwise.solvers.knight.finishing import finish, time_slices
from hintwise.solvers.knight.numbered_search import clashing_numbers
from hintwise.solvers.knight.obstacles.finder import find_obstacle
from hintwise.solvers.knight.obstacles.wording import Obstacle, worded


def move_hint(board: Chessboard, path: Path, plan: Path) -> Hint[Square]:
    """The hint that offers the first move of a plan."""
    square, more = plan[0], len(plan) - 1
    hint = Hint("move", headline(board, path, square), "", plan[:1], plan, None, squares=plan[:1])
    if not more:
        return replace(hint, detail=say_last_square(board))
    if not path:
        kind = "closed tour" if board.closed else "tour"
        return replace(hint, detail=f"A {kind} of all {len(plan):,} squares begins there.")
    proof = f"A full tour goes on from there, through {plural(more, 'more square')}."
    exits = board.choices(path)
    if len(exits) == 1:
        return replace(hint, detail=f"It is the only jump. {proof}")
    counts = ExitCounts(tuple(exits.items()))
    detail = f"{_compare_exits(board, counts, square)} {proof}"
    return replace(hint, detail=detail, squares=tuple(dict.fromkeys([square, *exits])), facts=(counts,))


def headline(board: Chessboard, path: Path, square: Square) -> str:
    """The few words that offer a move."""
    verb = "Jump to" if path else "Start on"
    return f"{verb} {board.name(square)}"


def say_last_square(board: Chessboard) -> str:
    """The reason for the move that ends a tour."""
    return "It is the last square, and a jump from the start." if board.closed else "It is the last square."


def _compare_exits(board: Chessboard, counts: ExitCounts, square: Square) -> str:
    exits = dict(counts.counts)
    own = exits.pop(square)
    rival = min(exits, key=lambda other: exits[other])
    if own < exits[rival]:
        return f"It has the fewest exits: {own}."
    if own == exits[rival]:
        return f"No jump has fewer exits: {own}."
    return f"Warnsdorff's rule would try {board.name(rival)}."


def explain_no_tour(board: Chessboard, path: Path, run: Run) -> Obstacle:
    """The reason for a path that is proved to have no tour."""
    due = len(path) + 1
    if path and due in board.square_of and not attacks(path[-1], board.square_of[due]):
        return worded(board, Clash((due,), (board.square_of[due],)))
    if obstacle := find_obstacle(board, path):
        return obstacle
    if board.numbers and (clashing := clashing_numbers(board, path, run)):
        return worded(board, Clash(tuple(clashing), tuple(clashing.values())))
    return worded(board, ExhaustiveSearch(len(board) - len(path), has_begun=bool(path)))


def dead_end_hint(board: Chessboard, path: Path, given: int, run: Run) -> Hint[Square]:
    """The hint for a path that is proved to have no tour. Its first `given` squares cannot be taken back."""
    alive, dead, rest = _bisect_path(board, path, given, run)
    obstacle = explain_no_tour(board, path[:dead], run)
    if dead == given:
        title = "No tour from this start" if given else "This board has no tour"
        if isinstance(obstacle.proof, Clash):
            title = "The numbers clash"
        proof = (obstacle.proof,)
        return Hint("impossible", title, obstacle.sentence, optimal=None, squares=obstacle.squares, facts=proof)
    undo = len(path) - dead + 1
    mistake = Mistake(path[dead - 1], dead, instead=rest[0] if alive == dead - 1 else None)
    where = f"{mistake.number} ({board.name(mistake.square)})"
    squares = (*obstacle.squares, mistake.square)
    if mistake.instead is None:
        title = f"Undo at least {plural(undo, 'move')}"
        detail = f"After square {where}, {obstacle.reason}. Earlier moves are not proved safe."
    else:
        title = f"Dead end: undo {plural(undo, 'move')}"
        instead = board.name(mistake.instead)
        detail = f"Square {where} lost the tour: {obstacle.reason}. Play {instead} instead."
        squares += (mistake.instead,)
    return Hint(
        "dead_end",
        title,
        detail,
        optimal=False if mistake.instead is None else None,
        undo=undo,
        squares=tuple(dict.fromkeys(squares)),
        facts=(obstacle.proof, mistake),
    )


def _bisect_path(board: Chessboard, path: Path, given: int, run: Run) -> tuple[int, int, Path]:
    """The lengths of the longest prefix that has a tour and the shortest that has none, and the first one's rest.

    A dead end stays one as the path grows, so this is a binary search. A prefix that is not decided
    in its share of time is skipped, since a longer one often settles it.
    """
    alive, dead = given - 1, len(path)
    rest: Path = ()
    with suppress(OutOfBudget):
        for seconds in time_slices(run):
            low = alive
            while dead - low > 1:
                middle = (low + dead) // 2
                with run.attempt(seconds=seconds):
                    run.check()
                    found = finish(board, path[:middle], run)
                    if found is None:
                        dead = middle
                    else:
                        alive, rest = middle, found
                if middle < dead:
                    low = middle
            if dead - alive == 1:
                break
    return alive, dead, rest
