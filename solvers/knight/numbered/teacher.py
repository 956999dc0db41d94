"""The hint for a numbered tour: any wrong pencil marks, and then the deductions that lead to the next jump."""

from dataclasses import replace

from hintwise.solvers.answers import Deduction, Hint, MethodVerdict, Square, listed
from hintwise.solvers.budget import Run
from hintwise.solvers.knight.chessboard import Claim, Path
from hintwise.solvers.knight.finishing import finish
from hintwise.solvers.knight.hints import dead_end_hint, headline
from hintwise.solvers.knight.numbered.chains import LOOKAHEAD, easiest_chain
from hintwise.solvers.knight.numbered.deduction import Inference
from hintwise.solvers.knight.numbered.pencil import mark_of
from hintwise.solvers.knight.numbered.sheet import Sheet
from hintwise.solvers.knight.numbered_search import find_tours
from hintwise.solvers.knight.rules import KnightRules
from hintwise.solvers.teacher import Teacher


class NumberedTeacher(Teacher[Path, Square]):
    """Each step before the jump is a nudge, whose `marks` pencil it in."""

    rules: KnightRules

    def hint(self, position: Path, moves: Path, plan: Path, run: Run) -> Hint[Square]:
        board, number = self.rules.board, len(position) + 1
        rest = plan if plan else finish(board, position, run)
        if rest is None:
            return dead_end_hint(board, position, len(self.rules.start), run)
        # 1. Keep each pencil mark that some tour fits, together with those that were kept before it.
        tour, nudges = position + rest, []
        pencil: list[Claim] = []
        for square, finding in self.rules.pencil:
            if isinstance(finding, int) and (square in position or square in board.number_on):
                continue  # the square's own number hides it
            claims = [*pencil, (square, finding)]
            if tours := [tour] if _fits(tour, square, finding) else find_tours(board, position, run, claims):
                tour, pencil = tours[0], claims
            else:
                nudges.append(self._correction(position, square, finding, run))
        plan = tour[len(position) :]
        hint = Hint("move", headline(board, position, plan[0]), "", plan[:1], plan, None, nudges=tuple(nudges))
        # 2. Reason from those.
        chain = easiest_chain(board, position, pencil)
        if chain is None:
            detail = "No rule settles this jump. Looking ahead shows that a tour goes on from there."
            return replace(hint, detail=detail, squares=plan[:1], technique=LOOKAHEAD)
        if not chain.steps:
            detail = f"{number} is printed there." if number in board.square_of else f"Your pencilled {number} fits."
            return replace(hint, detail=detail, squares=plan[:1], technique=chain.technique)
        sheet = Sheet(board, position, pencil)
        steps = [_take_step(sheet, rule, step) for rule, step in chain.steps]
        *before, last = steps
        deductions = tuple(deduction for step in steps for deduction in step.facts_of(Deduction))
        hint = replace(hint, detail=last.detail, squares=last.squares, facts=last.facts, deductions=deductions)
        return replace(hint, nudges=(*nudges, *before), technique=chain.technique)

    def judge(self, position: Path, move: Square) -> MethodVerdict | None:
        board, run = self.rules.board, Run()
        with run.attempt(nodes=len(board)):
            rest = finish(board, position, run)
            if rest and (chain := easiest_chain(board, position)):
                return MethodVerdict(chain.technique, f"work out where {len(position) + 1} goes", move == rest[0])
        return None

    def _correction(self, path: Path, square: Square, finding: int | Square, run: Run) -> Hint[Square]:
        """The nudge that erases a wrong mark."""
        board = self.rules.board
        if isinstance(finding, int):
            title, squares = f"Erase {finding} from {board.name(square)}", [square]
        else:
            title, squares = f"Erase the link between {board.names((square, finding))}", [square, finding]
        fits_alone = find_tours(board, path, run, [(square, finding)])
        detail = "No tour from here fits that mark" + (" together with your others." if fits_alone else ".")
        marks = (mark_of(square, finding, erase=True),)
        return Hint("move", title, detail, optimal=None, squares=tuple(squares), marks=marks)


def _fits(tour: Path, square: Square, finding: int | Square) -> bool:
    if isinstance(finding, int):
        return tour[finding - 1] == square
    return abs(tour.index(square) - tour.index(finding)) == 1


def _take_step(sheet: Sheet, rule: str, step: Inference) -> Hint[Square]:
    """Word a step as a nudge, for the sheet as it stands, and then write it there."""
    square, finding, grounds, _ = step
    deduction = Deduction(rule, _say(sheet, rule, step), square, grounds)
    if isinstance(finding, int):
        title, deduction = f"{finding} goes on {sheet.label(square)}", replace(deduction, number=(*square, finding))
    else:
        title, deduction = f"Link {sheet.board.names((square, finding))}", replace(deduction, link=(square, finding))
    sheet.write(square, finding)
    nudge: Hint[Square] = Hint("move", title, deduction.reason, optimal=None, squares=(square, *grounds))
    return replace(nudge, technique=rule, facts=(deduction,), marks=(mark_of(square, finding),))


def _say(sheet: Sheet, rule: str, step: Inference) -> str:
    square, finding = sheet.label(step.square), step.finding
    labels = [sheet.label(ground) for ground in step.grounds]
    so = f" That makes it {finding}." if isinstance(finding, int) else ""
    match rule:
        case "only-square":
            return f"Only {square} is free and a jump from {labels[0]}.{so}"
        case "between":
            return f"Only {square} is free and a jump from both {listed(labels)}.{so}"
        case "bridge":
            return f"Every route of three jumps from {labels[0]} to {labels[1]} by free squares begins at {square}.{so}"
        case "two-ways":
            left = "" if len(sheet.jumps[step.square]) == 2 else " left"
            return f"{square} has only two ways{left}, {listed(labels)}, so the tour uses both.{so}"
        case "no-loop":
            return f"A link from {square} to {labels[-1]} would close a loop, so it uses {listed(labels[:2])}.{so}"
        case "follow-link" if len(labels) == 2:
            return f"{square} is linked to {listed(labels)}.{so}"
        case "follow-link":
            return f"{square} is linked to {labels[0]}, whose only missing neighbour is {finding}."
    return f"Only {finding} can reach {square}. No other missing number has a route there by empty squares."
