"""A proof that no tour is left, in words."""

from typing import NamedTuple

from hintwise.solvers.answers import listed, plural
from hintwise.solvers.knight import facts
from hintwise.solvers.knight.chessboard import Chessboard, Path

_MAX_NAMED = 4  # more squares than this are counted instead


class Obstacle(NamedTuple):
    """Why there is no tour: a proof, its words, and the squares that they speak of."""

    proof: facts.Proof
    reason: str  # a sentence without its capital and full stop, as it may begin with a square's name
    squares: Path

    @property
    def sentence(self) -> str:
        """The reason, standing alone."""
        first, _, rest = self.reason.partition(" ")
        if first.isalpha():  # the name of a square keeps its small letter
            first = first.capitalize()
        return f"{first} {rest}."


def worded(board: Chessboard, proof: facts.Proof) -> Obstacle:
    """A proof with its words."""
    return Obstacle(proof, *_say(board, proof))


def group_name(board: Chessboard, squares: Path) -> str:
    """Words for one square or many: "a1 and 5 more squares"."""
    if len(squares) <= 2:
        return board.names(squares)
    return f"{board.name(squares[0])} and {plural(len(squares) - 1, 'more square')}"


def _say(board: Chessboard, proof: facts.Proof) -> tuple[str, Path]:
    name = board.name
    match proof:
        case facts.NoJump(square):
            return f"the knight has no jump from {name(square)}", (square,)
        case facts.NotClosed(last, home):
            return f"{name(last)} is not a jump from the start, {name(home)}", (last, home)
        case facts.NoWayHome(home):
            return f"every way back to {name(home)} is used up", (home,)
        case facts.Colours(start=start):
            return _say_colours(board, proof), (start,) if start else ()
        case facts.Unreachable(squares):
            return f"no jump can reach {name(squares[0])}", squares
        case facts.Theorem(start=start):
            return _say_theorem(board, proof), (start,) if start else ()
        case facts.TooManyEnds(squares, spare_ends=0):
            return f"{name(squares[0])} has a way in but no way out", squares
        case facts.TooManyEnds(squares, spare_ends):
            limit = "only one can be last" if spare_ends == 1 else "a tour has only two ends"
            return f"{board.names(squares)} each have one way in and none out, and {limit}", squares
        case facts.WrongColourEnd(square):
            return f"{name(square)} has no way out, and is the wrong colour to be last", (square,)
        case facts.Bottleneck(squares, neighbour, capacity):
            who = board.names(squares) if len(squares) <= _MAX_NAMED else plural(len(squares), "square")
            limit = "one" if capacity == 1 else "two"
            return f"{who} each rely on {name(neighbour)}, which can serve only {limit}", (*squares, neighbour)
        case facts.Disconnected(squares):
            return f"no jump links {group_name(board, squares)} to the other squares left", squares
        case facts.HallViolation(squares, need, offer):
            who = board.names(squares) if len(squares) <= _MAX_NAMED else group_name(board, squares)
            return f"{who} need {need:,} jumps, and their neighbours can give only {offer:,}", squares
        case facts.Clash(numbers, squares):
            together = " together" if len(numbers) > 1 else ""
            return f"no tour fits {listed([str(number) for number in numbers])}{together}", squares
        case facts.ExhaustiveSearch(unvisited, has_begun):
            left = plural(unvisited, "square") + (" left" if has_begun else "")
            return f"a complete search finds no way to link the {left}", ()


def _say_colours(board: Chessboard, colours: facts.Colours) -> str:
    counts = f"jumps alternate colours, and with {colours.light:,} light squares and {colours.dark:,} dark"
    if colours.start:
        return f"{counts} a tour must start on {'light' if colours.light > colours.dark else 'dark'}"
    return f"{counts} no closed tour fits" if board.closed else f"{counts} no tour fits"


def _say_theorem(board: Chessboard, theorem: facts.Theorem) -> str:
    if theorem.name == "rectangle":
        kind = "closed tour (Schwenk's theorem)" if board.closed else "tour from any square"
        return f"a board of {board.rows}×{board.cols} has no {kind}"
    if theorem.start:
        return "on a board 4 wide a tour must start on an outer line"
    return (
        "on a board 4 wide a loop must alternate outer and inner lines as well as colours,"
        " so it misses half the squares (Schwenk)"
    )
