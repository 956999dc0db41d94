"""The hint for a numbered tour: any wrong pencil marks, and then the deductions that lead to the next jump."""

from collections.abc import Iterator
from dataclasses import replace

from hintwise.solvers.answers import Deduction, Hint, MethodVerdict, Square, listed
from hintwise.solvers.budget import Run
from hintwise.solvers.knight.chessboard import Chessboard, Link, Numbered, Path
from hintwise.solvers.knight.facts import WrongMark
from hintwise.solvers.knight.finishing import finish
from hintwise.solvers.knight.hints import dead_end_hint, headline
from hintwise.solvers.knight.numbered.chains import DIFFICULTIES, LOOKAHEAD, Chain, easiest_chain, restated, write
from hintwise.solvers.knight.numbered.deduction import Inference
from hintwise.solvers.knight.numbered.pencil import Pencil, link_mark, number_mark
from hintwise.solvers.knight.numbered.sheet import Sheet
from hintwise.solvers.knight.numbered_search import find_tours
from hintwise.solvers.knight.rules import KnightRules
from hintwise.solvers.teacher import Teacher


class NumberedTeacher(Teacher[Path, Square]):
    """Each step before the jump is a nudge, whose `marks` pencil it in."""

    rules: KnightRules

    def __init__(self, rules: KnightRules, pencil: Pencil) -> None:
        super().__init__(rules)
        self._pencil = pencil

    def hint(self, position: Path, moves: Path, plan: Path, run: Run) -> Hint[Square]:
        board = self.rules.board
        rest = plan if plan else finish(board, position, run)
        if rest is None:
            return dead_end_hint(board, position, len(self.rules.start), run)
        checked = _CheckedPencil(board, position, position + rest, run)
        corrections = tuple(checked.take(self._pencil))
        plan, number = checked.tour[len(position) :], len(position) + 1
        hint = Hint("move", headline(board, position, plan[0]), "", plan[:1], plan, None, squares=plan[:1])
        chain = checked.chain()
        if chain is None:
            detail = "No rule settles this jump. Looking ahead shows that a tour goes on from there."
            return replace(hint, detail=detail, technique=LOOKAHEAD, nudges=corrections)
        if not chain.steps:
            detail = f"{number} is printed there." if number in board.square_of else f"Your pencilled {number} fits."
            return replace(hint, detail=detail, technique=chain.technique, nudges=corrections)
        deductions = tuple(_deductions(Sheet(checked.board, position, checked.links), chain))
        *before, last = deductions
        return replace(
            hint,
            detail=last.reason,
            squares=(plan[0], *last.grounds),
            nudges=(*corrections, *(_nudge(board, deduction) for deduction in before)),
            technique=chain.technique,
            facts=(last,),
            deductions=deductions,
        )

    def judge(self, position: Path, move: Square) -> MethodVerdict | None:
        board, number = self.rules.board, len(position) + 1
        run = Run()
        with run.attempt(nodes=len(board)):
            rest = finish(board, position, run)
            if rest and (found := easiest_chain(board, position)):
                return MethodVerdict(found[1].technique, f"work out where {number} goes", move == rest[0])
        return None


class _CheckedPencil:
    """The pencil marks that some tour fits all together, and that tour. `board` has their numbers among its own."""

    def __init__(self, board: Chessboard, path: Path, tour: Path, run: Run) -> None:
        self.board = self._printed = board
        self.links: tuple[Link, ...] = ()
        self.tour = tour
        self._path = path
        self._run = run

    def take(self, pencil: Pencil) -> Iterator[Hint[Square]]:
        """Keep each mark that fits, and give a nudge that rubs out each other one."""
        name = self.board.name
        for square, number in pencil.numbers.items():
            if square in self._path or square in self._printed.number_on:  # the mark is hidden
                continue
            more = ((number, square),)
            is_in_range = 1 <= number <= len(self.tour)
            if not (is_in_range and self._keeps(more, (), is_in_tour=self.tour[number - 1] == square)):
                is_alone = not is_in_range or self._is_wrong_alone(more, ())
                yield _correction(WrongMark((square,), number), f"{number} on {name(square)}", is_alone=is_alone)
        for link in pencil.links:
            one, other = map(self.tour.index, link)
            if not self._keeps((), (link,), is_in_tour=abs(one - other) == 1):
                words = f"the link from {name(link[0])} to {name(link[1])}"
                yield _correction(WrongMark(link), words, is_alone=self._is_wrong_alone((), (link,)))

    def chain(self) -> Chain | None:
        """The chain to the next square. It is never harder than the one for a player who has pencilled nothing."""
        found = [easiest_chain(self.board, self._path, self.links)]
        has_marks = self.links or self.board != self._printed
        if has_marks and (bare := easiest_chain(self._printed, self._path)):
            found.append((bare[0], restated(bare[1], Sheet(self.board, self._path, self.links))))
        ranked = sorted(filter(None, found), key=lambda each: (list(DIFFICULTIES).index(each[0]), len(each[1].steps)))
        return ranked[0][1] if ranked else None

    def _keeps(self, numbers: tuple[Numbered, ...], links: tuple[Link, ...], *, is_in_tour: bool) -> bool:
        board = replace(self.board, numbers=self.board.numbers + numbers)
        tours = [self.tour] if is_in_tour else find_tours(board, self._path, self._run, self.links + links)
        if tours:
            self.board, self.links, self.tour = board, self.links + links, tours[0]
        return bool(tours)

    def _is_wrong_alone(self, numbers: tuple[Numbered, ...], links: tuple[Link, ...]) -> bool:
        board = replace(self._printed, numbers=self._printed.numbers + numbers)
        return not find_tours(board, self._path, self._run, links)


def _correction(wrong: WrongMark, words: str, *, is_alone: bool) -> Hint[Square]:
    mark = link_mark(*wrong.squares, on=False) if wrong.number is None else number_mark(wrong.squares[0], None)
    detail = "No tour from here fits that mark" + ("." if is_alone else " together with your others.")
    return Hint("move", f"Rub out {words}", detail, optimal=None, squares=wrong.squares, facts=(wrong,), marks=(mark,))


def _nudge(board: Chessboard, deduction: Deduction) -> Hint[Square]:
    if deduction.number:
        row, col, number = deduction.number
        title, mark = f"{number} goes on {board.name((row, col))}", number_mark((row, col), number)
    else:
        assert deduction.link
        title, mark = f"Link {board.names(deduction.link)}", link_mark(*deduction.link)
    return Hint(
        "move",
        title,
        deduction.reason,
        optimal=None,
        squares=(deduction.square, *deduction.grounds),
        technique=deduction.technique,
        facts=(deduction,),
        marks=(mark,),
    )


def _deductions(sheet: Sheet, chain: Chain) -> Iterator[Deduction]:
    """The chain's steps, each worded for the sheet as the steps before it leave it."""
    for rule, step in chain.steps:
        deduction = Deduction(rule, _say(sheet, rule, step), step.square, step.grounds)
        write(sheet, step)
        if isinstance(step.finding, int):
            yield replace(deduction, number=(*step.square, step.finding))
        else:
            yield replace(deduction, link=(step.square, step.finding))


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
            ways = listed(labels[:2])
            return f"A link from {square} to {labels[-1]} would close a loop, so its two ways are {ways}.{so}"
        case "follow-link" if len(labels) == 2:
            return f"{square} is linked to {listed(labels)}.{so}"
        case "follow-link":
            return f"{square} is linked to {labels[0]}, whose only missing neighbour is {finding}."
    return f"Only {finding} can reach {square}. No other missing number has a route there by empty squares."
