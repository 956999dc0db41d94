"""A free fill's teaching hint: the entry with the fewest words left, and the crossing that decides it."""

from dataclasses import replace

from hintwise.solvers.answers import Hint, MethodVerdict, Square, listed, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.crossword import filling
from hintwise.solvers.crossword.conflicts import Conflict
from hintwise.solvers.crossword.filling import FillChecker
from hintwise.solvers.crossword.grid import EMPTY, Entry, Rows, Write, capital, shown, written
from hintwise.solvers.crossword.hints.dead_ends import dead_end_hint
from hintwise.solvers.crossword.hints.facts import Answer, CrossingCheck, WordsLeft
from hintwise.solvers.crossword.hints.word_hints import fewest_words, word_hint, words_left
from hintwise.solvers.crossword.planning import plan_for
from hintwise.solvers.crossword.rules import CrosswordRules
from hintwise.solvers.teacher import Teacher

_MAX_LETTERS_NAMED = 4


class FillTeacher(Teacher[Rows, Write]):
    """Teaches how to fill a grid from a word list."""

    rules: CrosswordRules

    def __init__(self, rules: CrosswordRules, checker: FillChecker) -> None:
        super().__init__(rules)
        self._checker = checker

    def hint(self, rows: Rows, moves: tuple[Write, ...], plan: tuple[Write, ...], run: Run) -> Hint[Write]:
        keeps_letters = all(rows[row][col] == EMPTY for row, col, _ in plan)
        fill = self.rules.after(plan, rows) if plan and keeps_letters else filling.fill(self.rules, rows, run)
        if isinstance(fill, Conflict):
            return dead_end_hint(self.rules, self._checker, moves, fill, run)
        return _teach(self.rules, rows, fill)

    def judge(self, rows: Rows, move: Write) -> MethodVerdict | None:
        """The verdict on a letter that takes an entry's last word. Others get none: the method is about whole words."""
        row, col, letter = move
        after = written(rows, [(row, col, capital(letter))])
        for entry in self.rules.grid.through.get((row, col), ()):
            if words_left(self.rules, entry, rows).count and not words_left(self.rules, entry, after).count:
                return MethodVerdict("deciding-crossing", f"leave {entry.name} a word", serves_aim=False)
        return None

    def reaches_aim(self, start: Rows, hint: Hint[Write], rows: Rows) -> bool:
        """Any word will do that keeps the grid fillable, in any entry that has as few."""
        [fewest] = hint.facts_of(WordsLeft)
        unfinished = [entry for entry in self.rules.entries if EMPTY in entry.pattern(start)]
        as_few = [entry for entry in unfinished if words_left(self.rules, entry, start).count == fewest.count]
        return any(EMPTY not in entry.pattern(rows) for entry in as_few) and self.rules.evaluate(rows).alive is True


def _teach(rules: CrosswordRules, rows: Rows, fill: Rows) -> Hint[Write]:
    """The teaching hint for an unfinished position, whose letters are all in `fill`."""
    fewest = fewest_words(rules, rows)
    assert fewest is not None  # each unfinished entry has its word in the fill
    entry, word = fewest.entry, fewest.entry.pattern(fill)
    facts: tuple[object, ...] = (fewest,)
    technique, squares = "fewest-words", entry.squares
    aim = f"{plural(fewest.count, 'word fits', 'words fit')} {shown(fewest.pattern)}, and no entry has fewer."
    how = aim
    if check := _deciding_crossing(rules, rows, fewest):
        facts += (check,)
        technique, squares = "deciding-crossing", tuple(dict.fromkeys(squares + check.other.squares))
        how += f" {_say_check(check)}"
        aim += f" See which of them {check.other.name} can cross."
    else:
        aim += " Fill it before it runs out."
    nudge: Hint[Write] = Hint(
        "move", f"Look at {entry.name}", aim, optimal=None, squares=squares, technique=technique, facts=facts
    )
    offer = word_hint(rules, rows, entry, word)
    return replace(
        nudge,
        headline=offer.headline,
        detail=f"{how} {word} keeps the grid fillable.",
        moves=offer.moves,
        plan=offer.moves + plan_for(rules, written(rows, offer.moves), fill),
        nudges=(nudge,),
        facts=(*facts, Answer(entry, word, is_guess=False)),
    )


def _deciding_crossing(rules: CrosswordRules, rows: Rows, fewest: WordsLeft) -> CrossingCheck | None:
    """The crossing that rules out most of an entry's words, if any rules out one."""
    checks = []
    for square, letter in zip(fewest.entry.squares, fewest.pattern, strict=True):
        for other in rules.grid.through[square]:
            if letter == EMPTY and other != fewest.entry:
                own, theirs = (_words_by_letter(rules, rows, each, square) for each in (fewest.entry, other))
                shared = sorted(own.keys() & theirs.keys())
                checks.append(CrossingCheck(other, square, "".join(shared), sum(own[each] for each in shared)))
    return min((check for check in checks if check.kept < fewest.count), key=lambda check: check.kept, default=None)


def _words_by_letter(rules: CrosswordRules, rows: Rows, entry: Entry, square: Square) -> dict[str, int]:
    """Each letter that the entry's words put on a square, with how many of them do."""
    bucket = rules.words._bucket(len(entry.squares))
    matches = bucket.matching(entry.pattern(rows))
    having = bucket.having[entry.squares.index(square)]
    return {letter: (matches & words).bit_count() for letter, words in having.items() if matches & words}


def _say_check(check: CrossingCheck) -> str:
    sentence = f"{check.other.name} can cross only {check.kept:,} of them"
    if len(check.letters) <= _MAX_LETTERS_NAMED:
        sentence += f", with {listed(check.letters, 'or')} where they meet"
    return f"{sentence}."
