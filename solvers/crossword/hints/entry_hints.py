"""Help with one entry, by stages: a wrong letter in it, the easiest crossing, another clue, a letter, the word."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from msgspec import Struct

from hintwise.solvers.answers import Hint, Square, plural
from hintwise.solvers.crossword.grid import EMPTY, Entry, Rows, Write, spelling, written
from hintwise.solvers.crossword.hints import word_hints
from hintwise.solvers.crossword.hints.facts import AnotherClue, EasiestCrossing, EntryIsRight, Letter, WrongInEntry
from hintwise.solvers.crossword.planning import plan_for
from hintwise.solvers.crossword.rules import CrosswordRules


class Clues(Struct, frozen=True):
    """What a level knows of its entries, and its rules do not."""

    of: Callable[[Entry], str]  # the setter's clue, or ""
    another: Callable[[str, str], str | None]  # for an answer and the setter's clue
    rebus: Mapping[Square, str]


def entry_hint(rules: CrosswordRules, rows: Rows, entry: Entry, clues: Clues, usual: Hint[Write]) -> Hint[Write]:
    """The hint about one entry. `usual` is the hint about the whole grid, whose plan says how the grid ends."""
    if usual.status == "move" or (usual.status == "unknown" and rules.clued):
        target = written(rows, usual.plan) if usual.plan else _with_best_word(rules, rows, entry)
        if entry.pattern(target) != entry.pattern(rows):
            return _staged(rules, rows, entry, clues, target, has_plan=bool(usual.plan))
        if EMPTY in entry.pattern(rows):
            detail = f"There is no answer key, and no word in the list fits {entry.name}."
            return Hint("unknown", "No word to offer", detail, optimal=None, squares=entry.squares, entry=entry.name)
        usual = _moving_on(rules, rows, entry, clues, usual)
    return replace(usual, another_clue=_another_clue(rules, entry, clues))


def _staged(
    rules: CrosswordRules, rows: Rows, entry: Entry, clues: Clues, target: Rows, *, has_plan: bool
) -> Hint[Write]:
    """The word that `target` has in the entry, with the gentler stages as its nudges."""
    rebus = clues.rebus if rules.solution else {}
    word = word_hints.word_hint(rules, rows, entry, entry.pattern(target), rebus)
    plan = word.moves + plan_for(rules, written(rows, word.moves), target) if has_plan else ()
    another = _another_clue(rules, entry, clues)
    nudges = []
    if wrong := [square for square in rules.wrong_squares(rows) if square in entry.squares]:
        row, col = wrong[0]
        nudges.append(word_hints.mistake_hint(entry, WrongInEntry((row, col), rows[row][col], len(wrong) - 1)))
    if crossing := _easiest_crossing(rules, rows, entry):
        nudges.append(_crossing_hint(entry, crossing, clues))
    if another:
        headline, facts = f"Another clue for {entry.name}", (AnotherClue(entry, another),)
        nudges.append(Hint("move", headline, another, optimal=None, squares=entry.squares, facts=facts))
    if len(word.moves) > 1:
        row, col, letter = word.moves[0]
        nudges.append(word_hints.letter_hint(entry, Letter((row, col), letter, not rules.solution), rebus))
    stages = tuple(replace(nudge, entry=entry.name) for nudge in nudges) if rules.clued else ()
    return replace(word, plan=plan, nudges=stages, entry=entry.name, another_clue=another)


def _moving_on(rules: CrosswordRules, rows: Rows, done: Entry, clues: Clues, usual: Hint[Write]) -> Hint[Write]:
    """An entry needs nothing more, so say that, and help with the one that the usual hint is about."""
    entry = next((entry for entry in rules.entries if entry.squares == usual.squares), None)
    if entry is None or not rules.clued:
        return usual
    target = written(rows, usual.plan or usual.moves)
    hint = _staged(rules, rows, entry, clues, target, has_plan=bool(usual.plan))
    facts: tuple[object, ...] = ()
    if rules.solution:
        facts = (EntryIsRight(done),)
        headline, detail = f"{done.name} is right", f"It agrees with the answer key. Try {entry.name} next."
    else:
        headline, detail = f"{done.name} is full", f"There is no answer key to check it by. Try {entry.name} next."
    first: Hint[Write] = Hint("move", headline, detail, optimal=None, squares=entry.squares, facts=facts)
    return replace(hint, nudges=(replace(first, entry=entry.name), *hint.nudges))


def _with_best_word(rules: CrosswordRules, rows: Rows, entry: Entry) -> Rows:
    """The rows with the list's best word in an entry, if one fits. Only a puzzle with no key settles for that."""
    words = rules.words.matching(entry.pattern(rows))
    return written(rows, spelling(rows, [(entry, word) for word in words[:1]]))


def _another_clue(rules: CrosswordRules, entry: Entry, clues: Clues) -> str | None:
    if not rules.solution:
        return None
    return clues.another(word_hints.spelt_out(entry, entry.pattern(rules.solution), clues.rebus), clues.of(entry))


def _easiest_crossing(rules: CrosswordRules, rows: Rows, entry: Entry) -> EasiestCrossing | None:
    """Of the crossings that would give the entry a letter, the one with the fewest left to find."""
    wrong = set(rules.wrong_squares(rows))
    crossings = [
        EasiestCrossing(other, square, other.pattern(rows).count(EMPTY), len(wrong.intersection(other.squares)))
        for square, letter in zip(entry.squares, entry.pattern(rows), strict=True)
        for other in rules.grid.through[square]
        if other != entry and (letter == EMPTY or square in wrong)
    ]

    def difficulty(crossing: EasiestCrossing) -> tuple[float, ...]:
        """Among equals, more letters in place help, and so does an everyday answer."""
        answer = crossing.other.pattern(rules.solution or rows)
        score = rules.words.score(answer) if answer in rules.words else 0
        return crossing.empty + crossing.wrong, -len(answer), -score

    return min(crossings, key=difficulty, default=None)


def _crossing_hint(entry: Entry, fact: EasiestCrossing, clues: Clues) -> Hint[Write]:
    other = fact.other
    work = []
    if fact.empty:
        work.append(f"{plural(fact.empty, 'square')} to fill")
    if fact.wrong:
        work.append(f"{plural(fact.wrong, 'letter')} to correct")
    detail = f"It gives {entry.name} a letter, and has {' and '.join(work)}. No other such crossing has fewer."
    if clue := clues.of(other):
        detail = f"Its clue: {clue}\n{detail}"
    return Hint("move", f"Try {other.name}", detail, optimal=None, squares=other.squares, facts=(fact,))
