"""The editor's jobs for the worker: filling a draft, and finding it a pattern of blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from math import inf

from hintwise.game.boards.crossword.editor import drafts
from hintwise.game.tasks import jobs
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.crossword.word_lists.word_files import clue_bank, load_words
from hintwise.levels.errors import LevelError
from hintwise.solvers.answers import Solution, Square
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.crossword import filling
from hintwise.solvers.crossword.conflicts import Conflict
from hintwise.solvers.crossword.generator import newspaper
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Rows, Write
from hintwise.solvers.crossword.network import Network
from hintwise.solvers.crossword.polishing import GOOD_SCORE

FILL_SECONDS, PATTERN_SECONDS = 10, 20
TRIES_FOR_BANK, TRIES_FOR_GOOD = 12, 40  # the first patterns must fill from the clue bank, the next with no poor word
LARGEST_OPEN_SIDE = 9  # a larger grid with no blocks has only just been begun
QUICK_NODES = 20_000  # for a fill from the clue bank alone, and to see that a pattern has a fill


def free_fill(draft: CrosswordLevel, letters: Rows, avoided: Sequence[str] = ()) -> CrosswordLevel:
    """The task of filling in around some letters, from the draft's words."""
    rejected = (*draft.rejected, *avoided)
    return draft.changed(grid=letters, rejected=rejected, solution=None, clues=None, rebus=(), alternatives=())


def verdict(draft: CrosswordLevel, budget: Budget, limits: tuple[float, ...]) -> Iterator[Solution[Write]]:
    """Whether the setter's letters leave a fill, whatever clues there are so far."""
    if min(draft.size) > LARGEST_OPEN_SIDE and not (draft.solution or draft.bars or BLOCK in "".join(draft.grid)):
        return iter([Solution("unknown", reason="There are no blocks yet. Type your own entries, then Add blocks.")])
    return jobs.solve(draft if draft.solution else free_fill(draft, drafts.own_letters(draft)), budget, limits)


def ways_to_finish(draft: CrosswordLevel, squares: set[Square]) -> list[CrosswordLevel]:
    """Tasks that fill the gaps among some squares: the first keeps the fill so far, and each later one less of it."""
    letters, through = drafts.letters_of(draft), draft.crossword.grid.through
    near = {(row, col) for row, col in squares if letters[row][col] == EMPTY}
    nearer = {square for gap in near for entry in through[gap] for square in entry.squares}
    starts = [drafts.erased(letters, each & squares & set(draft.autofilled)) for each in (near, nearer, squares)]
    return [free_fill(draft, start) for start in dict.fromkeys(starts)]


def autofill(
    draft: CrosswordLevel, budget: Budget, tasks: Sequence[CrosswordLevel], squares: set[Square]
) -> Iterator[Rows]:
    """A fill of these squares, for the first task that has one. Raises LevelError."""
    run = Run(replace(budget, seconds=FILL_SECONDS))
    for task in tasks:
        for network, nodes in _networks(task, squares, run):
            reason = "No fill was found in time. More blocks would make it easier."
            with run.attempt(seconds=run.seconds_left / 2, nodes=nodes):
                answer = filling.best_fill(network, run)
                if not isinstance(answer, Conflict):
                    yield answer
                    return
                reason = answer.reason
    raise LevelError(reason if task.rejected == draft.rejected else "No other fill was found.")


def _networks(task: CrosswordLevel, squares: set[Square], run: Run) -> Iterator[tuple[Network, float]]:
    """What to try, with the nodes to spend: words that have clues, any words, and then the region by itself."""
    rules = task.crossword
    if banked := _with_bank_words(task):
        yield filling.network_of(banked.crossword, rules.start, run), QUICK_NODES
    whole = filling.network_of(rules, rules.start, run)
    yield whole, inf
    gaps = {(row, col) for row, col in rules.grid.through if rules.start[row][col] == EMPTY}
    inside = [entry for entry in whole.entries if gaps.intersection(entry.squares) <= squares]
    if len(inside) < len(whole.entries):
        yield Network(inside, rules.start, whole.bucket, rules.repeats), inf


def _with_bank_words(task: CrosswordLevel) -> CrosswordLevel | None:
    """The task with only the words that have clues, unless the setter chose other lists."""
    if task.words != "english" or task.more_words:
        return None
    return task.changed(words={word: load_words("english").score(word) for word in clue_bank().clues})


def add_blocks(draft: CrosswordLevel, budget: Budget, seed: int) -> Iterator[Rows]:
    """The setter's letters in a newspaper's pattern that is known to have a fill. Raises LevelError."""
    run, chance = Run(replace(budget, seconds=PATTERN_SECONDS)), Chance(seed)
    with run.attempt():
        for ease in count():
            run.check()
            if rows := newspaper.pattern_around(drafts.own_letters(draft), chance, ease):
                task = free_fill(drafts.redrawn(draft, rows), rows)
                if ease < TRIES_FOR_BANK and (banked := _with_bank_words(task)):
                    task = banked
                elif ease < TRIES_FOR_GOOD and task.min_score is None:
                    task = task.changed(min_score=GOOD_SCORE)
                with run.attempt(nodes=QUICK_NODES):
                    if not isinstance(filling.fill(task.crossword, rows, run), Conflict):
                        yield rows
                        return
    raise LevelError("No pattern with a fill was found. Move an entry, or place some blocks yourself.")
