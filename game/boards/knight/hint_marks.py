"""The marks of a knight's hint. Each of its facts has a shape of its own."""

from hintwise.game.boards.knight.painter import TourPainter
from hintwise.solvers.answers import Hint, Square
from hintwise.solvers.knight.chessboard import Chessboard, Path
from hintwise.solvers.knight.facts import Corner, ExitCounts, LastWayIn, Mistake, Proof, Stranding, Trap, WaysHome
from hintwise.solvers.knight.obstacles.wording import worded


def draw_hint(painter: TourPainter, hint: Hint[Square], path: Path) -> None:
    """Draw the facts that a hint rests on, and over them the jump to make."""
    theme = painter.canvas.theme
    if hint.move and path:
        painter.arrow(path[-1], hint.move, theme.hint)
    for fact in hint.facts:
        _draw_fact(painter, fact, path)
    painter.mark_errors(_lost_squares(painter.board, hint))
    if hint.move:
        painter.outline(hint.move, theme.hint)
    elif hint.status == "move":
        for square in hint.squares:
            painter.outline(square, theme.hint)


def _draw_fact(painter: TourPainter, fact: object, path: Path) -> None:
    theme = painter.canvas.theme
    match fact:
        case LastWayIn(square, other_way):
            painter.ways(square, [other_way], theme.hint)
        case Corner(square, ways):
            painter.ways(square, [way for way in ways if way not in path[-1:]], theme.hint)
        case WaysHome(home, ways):
            painter.ways(home, ways, theme.done)
        case ExitCounts(counts) if path or painter.is_numbered:
            for square, exits in counts:
                painter.ring(square, theme.text, exits)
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
    lost = [square for stranding in hint.facts_of(Stranding) for square in stranding.stranded]
    for fact in hint.facts:
        if isinstance(fact, Proof):
            lost += worded(board, fact).squares
    right = {hint.move, *(mistake.instead for mistake in hint.facts_of(Mistake))}
    return [square for square in lost if square not in right]
