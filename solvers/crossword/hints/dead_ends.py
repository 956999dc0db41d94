"""The ways out of a free fill that cannot be finished: moves to take back, or letters to erase."""

from collections import Counter
from collections.abc import Sequence

from hintwise.solvers.answers import Hint, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.crossword.conflicts import Conflict
from hintwise.solvers.crossword.filling import FillChecker
from hintwise.solvers.crossword.grid import EMPTY, Rows, Write, written
from hintwise.solvers.crossword.rules import CrosswordRules


def dead_end_hint(
    rules: CrosswordRules, checker: FillChecker, moves: Sequence[Write], conflict: Conflict, run: Run
) -> Hint[Write]:
    """The hint after `moves`, which led to `conflict`. Raises OutOfBudget."""
    positions = [rules.start]
    for move in moves:
        positions.append(rules.play(positions[-1], move))
    kept, is_fewest = _latest_fillable(checker, positions, moves, run)
    fill = checker.decide(positions[kept], run)
    if isinstance(fill, Conflict):
        headline = "This grid cannot be filled"
        return Hint("impossible", headline, fill.reason, optimal=None, squares=fill.squares, facts=(fill,))

    written_at = {(row, col): number for number, (row, col, _) in enumerate(moves)}
    blame = Counter(square for entry in conflict.entries for square in entry.squares)
    # Keep first the letters that have least to do with the conflict, and of those the oldest.
    letters = sorted(checker.letters(positions[-1]), key=lambda move: (blame[move[:2]], written_at[move[:2]]))
    erasures = _erasures(rules.start, checker, letters, fill, run)
    to_erase = [(row, col) for row, col, _ in erasures]
    undo = len(moves) - kept
    advice = f"Erase {plural(len(erasures), 'letter')}, or take back {plural(undo, 'move')}"
    ending = "." if is_fewest else "; fewer may do."
    return Hint(
        "dead_end",
        "Dead end",
        f"{conflict.reason} {advice}{ending}",
        erasures,
        optimal=None if is_fewest else False,
        undo=undo,
        squares=tuple(dict.fromkeys([*conflict.squares, *to_erase])),
        facts=(conflict,),
    )


def _latest_fillable(
    checker: FillChecker, positions: Sequence[Rows], moves: Sequence[Write], run: Run
) -> tuple[int, bool]:
    """The index of the latest position that has a fill, or else 0; and whether all later ones are proved dead.

    Over moves that only add letters, a dead end stays dead, so such a stretch gets a binary search.
    An erasure can bring a position back to life, so the stretches are taken one by one, the latest first.
    """
    undecided = set()

    def is_fillable(index: int) -> bool:
        answer = checker.probe(positions[index], run)
        if answer is None:
            undecided.add(index)
        return not (answer is None or isinstance(answer, Conflict))

    # Each stretch begins after a move that erased a letter or wrote over one.
    firsts = [0] + [n + 1 for n, (row, col, _) in enumerate(moves) if positions[n][row][col] != EMPTY]
    dead = len(moves)  # every position from here on is dead, or undecided
    for first in reversed(firsts):
        alive = -1  # none is found yet
        stride = 1
        while dead > max(first, alive + 1):
            # Mistakes are mostly recent: step back in growing strides, and halve once past the mistake.
            index = max(first, dead - stride) if alive < 0 else (alive + dead) // 2
            if is_fillable(index):
                alive = index
            else:
                dead = index
                stride *= 2
        if alive >= 0:
            break
    alive = max(alive, 0)
    return alive, all(index <= alive for index in undecided)


def _erasures(start: Rows, checker: FillChecker, letters: list[Write], fill: Rows, run: Run) -> tuple[Write, ...]:
    """Erasures that leave a fill. If time allows, every one of them is needed.

    The letters are put back on the empty grid in order, a group at a time. A group that fails is halved.
    """

    def in_the_way(rows: Rows) -> tuple[Write, ...]:
        return tuple((row, col, "") for row, col, letter in sorted(letters) if rows[row][col] != letter)

    fewest = in_the_way(fill)
    rows = start
    groups = [letters]
    while groups:
        group = groups.pop()
        answer = checker.probe(written(rows, group), run)
        if not (answer is None or isinstance(answer, Conflict)):
            rows = written(rows, group)
            fewest = min(in_the_way(answer), fewest, key=len)
        elif len(group) > 1 and run.seconds_left > 0:
            half = len(group) // 2
            groups += group[half:], group[:half]
    return fewest
