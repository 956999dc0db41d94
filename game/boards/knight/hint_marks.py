"""The marks of a knight's hint. Each of its facts has a shape of its own."""

from collections.abc import Iterable

from hintwise.game.boards.knight.painter import AMBER, TourPainter
from hintwise.solvers.answers import Deduction, Hint, Square
from hintwise.solvers.knight.chessboard import Chessboard, Path
from hintwise.solvers.knight.facts import Corner, ExitCounts, LastWayIn, Mistake, Proof, Trap, WaysHome
from hintwise.solvers.knight.obstacles.wording import worded


def draw_hint(painter: TourPainter, hint: Hint[Square], path: Path) -> None:
    """Draw the facts that a hint rests on, and outline the square to jump to."""
    looked_at = hint.squares if hint.status == "move" else ()
    if hint.move and not hint.facts_of(Deduction):
        looked_at = (hint.move,)
    for square in looked_at:
        painter.outline(square, AMBER)
    for fact in hint.facts:
        _draw_fact(painter, fact, path)
    painter.mark_errors(_lost_squares(painter.board, hint))


def draw_reasons(painter: TourPainter, step: Deduction, taken: Iterable[Square]) -> None:
    """The jumps that a deduction speaks of: solid if the tour makes them, and dotted if it only might."""
    board, square, grounds = painter.board, step.square, step.grounds
    if step.technique == "no-loop":
        grounds, loop = grounds[:2], (square, *grounds[2:])
        painter.line(loop, painter.canvas.theme.error)
        painter.dotted(loop[-1], square, painter.canvas.theme.error)
    if step.technique == "bridge":
        grounds, target = grounds[:1], grounds[1]
        for stop in (board.neighbours[square] & board.neighbours[target]).difference(taken):
            painter.dotted(square, stop, AMBER)
            painter.dotted(stop, target, AMBER)
    for ground in grounds:
        painter.line((square, ground), AMBER)


def _ruled_out(board: Chessboard, step: Deduction) -> set[Square]:
    """The other squares that a deduction had to consider."""
    match step.technique:
        case "only-square" | "bridge":
            return board.neighbours[step.grounds[0]] - {step.square, *step.grounds}
        case "between":
            return board.neighbours[step.grounds[0]] & board.neighbours[step.grounds[1]] - {step.square}
        case "two-ways" | "no-loop":
            return board.neighbours[step.square] - set(step.grounds[:2])
    return set()


def _draw_fact(painter: TourPainter, fact: object, path: Path) -> None:
    theme = painter.canvas.theme
    match fact:
        case Deduction():
            if fact.number:
                painter.plate(fact.square, fact.number[2], theme.highlight, 0.62, theme.ink)
            for square in _ruled_out(painter.board, fact):
                painter.badge(square, good=False)
        case LastWayIn(square, other_way):
            painter.ways(square, [other_way], AMBER)
        case Corner(square, ways):
            painter.ways(square, [way for way in ways if way not in path[-1:]], AMBER)
        case WaysHome(home, ways):
            painter.ways(home, ways, theme.done)
        case ExitCounts(counts) if path or painter.is_numbered:
            for square, exits in counts:
                painter.exits(square, exits)
        case Trap(square):
            painter.badge(square, good=False)
            if path:
                painter.dotted(path[-1], square, theme.error)
        case Mistake(square, _, instead):
            painter.mark_errors([square])
            if instead:
                painter.outline(instead, theme.done)
                painter.badge(instead, good=True)


def _lost_squares(board: Chessboard, hint: Hint[Square]) -> list[Square]:
    """The squares that a wrong move spoils, but for the right move: a cross there would mislead."""
    proofs = [fact for fact in hint.facts if isinstance(fact, Proof)]
    lost = [square for proof in proofs for square in worded(board, proof).squares]
    right = {hint.move, *(mistake.instead for mistake in hint.facts_of(Mistake))}
    return [square for square in lost if square not in right]
