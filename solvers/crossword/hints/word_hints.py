"""Which word to offer next, and what to say about it."""

from collections.abc import Mapping
from dataclasses import replace

from hintwise.solvers.answers import Hint, Square, plural
from hintwise.solvers.crossword.grid import EMPTY, WRONG_REBUS, Entry, Rows, Write, shown, spelling, written
from hintwise.solvers.crossword.hints.facts import Answer, Letter, WordsLeft, WrongInEntry, WrongLetter
from hintwise.solvers.crossword.planning import in_order, plan_for
from hintwise.solvers.crossword.rules import CrosswordRules

LONGEST_HEADLINE = 26

_NO_REBUS: Mapping[Square, str] = {}


def fewest_words(rules: CrosswordRules, rows: Rows) -> WordsLeft | None:
    """The unfinished entry that the fewest words fit, leaving aside those that none does."""
    unfinished = [words_left(rules, entry, rows) for entry in rules.entries if EMPTY in entry.pattern(rows)]
    return min((left for left in unfinished if left.count), key=lambda left: left.count, default=None)


def plan_hint(rules: CrosswordRules, rows: Rows, plan: tuple[Write, ...]) -> Hint[Write]:
    """The hint that offers the first word of a plan."""
    target = written(rows, plan)
    row, col, letter = plan[0]
    entries = rules.grid.through.get((row, col))
    if not entries:
        fact = Letter((row, col), letter, is_guess=False)
        detail = f"The answer key has {fact.letter} on this square, which is in no entry."
        return Hint("move", f"Write {letter}", detail, plan[:1], plan, None, squares=(fact.square,), facts=(fact,))
    for entry in in_order(rules, entries, rows, target):
        word = entry.pattern(target)
        moves = spelling(rows, [(entry, word)])
        if plan[: len(moves)] == moves:
            return replace(word_hint(rules, rows, entry, word), plan=plan)
    return plan_hint(rules, rows, plan_for(rules, rows, target))  # the plan was not in whole words


def word_hint(
    rules: CrosswordRules, rows: Rows, entry: Entry, word: str, rebus: Mapping[Square, str] = _NO_REBUS
) -> Hint[Write]:
    """The hint that offers a word for an entry. In a free fill the word must be known to leave a fill."""
    moves = spelling(rows, [(entry, word)])
    word = spelt_out(entry, word, rebus)
    is_guess = rules.clued and not rules.solution
    headline = f"{entry.name}: {word}?" if is_guess else f"{entry.name}: {word}"
    is_long = len(headline) > LONGEST_HEADLINE
    if is_long:
        headline = f"Fill in {entry.name}"
    answer = Answer(entry, word, is_guess)
    hint = Hint("move", headline, "", moves, optimal=None, squares=entry.squares)
    if not rules.clued:
        left = words_left(rules, entry, rows)
        words = f"only {plural(left.count, 'word')}" if left.count < 10 else plural(left.count, "word")
        detail = f"{entry.name} has {words} left. {word} keeps the grid fillable."
        return replace(hint, detail=detail, facts=(left, answer))

    wrong = [move for move in moves if rows[move[0]][move[1]] != EMPTY]
    row, col, letter = wrong[0] if wrong else moves[0]
    if wrong:
        nudges = [mistake_hint(entry, WrongLetter((row, col), rows[row][col], len(rules.wrong_squares(rows)) - 1))]
    else:
        nudges = [_where_to_look_hint(words_left(rules, entry, rows))]
    if len(moves) > 1:
        nudges.append(letter_hint(entry, Letter((row, col), letter, is_guess), rebus))
    if is_guess:
        detail = f"There is no answer key. {word} is a guess from the word list, which cannot read the clue."
    else:
        detail = f"From the answer key: it is {word}." if is_long else "That is the word in the answer key."
    return replace(hint, detail=detail, nudges=tuple(nudges), facts=(answer,))


def words_left(rules: CrosswordRules, entry: Entry, rows: Rows) -> WordsLeft:
    """How many words of the list match an entry's letters."""
    pattern = entry.pattern(rows)
    return WordsLeft(entry, pattern, rules.words._bucket(len(pattern)).matching(pattern).bit_count())


def spelt_out(entry: Entry, word: str, rebus: Mapping[Square, str]) -> str:
    """An entry's word, with all the letters of each rebus square."""
    return "".join(rebus.get(square, letter) for square, letter in zip(entry.squares, word, strict=True))


def place_in(entry: Entry, square: Square) -> str:
    """A square in a sentence: "square 2 of 14 Down"."""
    return f"square {entry.squares.index(square) + 1} of {entry.name}"


def letter_hint(entry: Entry, fact: Letter, rebus: Mapping[Square, str]) -> Hint[Write]:
    """The hint that gives one square away."""
    letter, place = fact.letter, place_in(entry, fact.square)
    if fact.is_guess:
        words = f"Perhaps {letter}", f"There is no answer key. The word list suggests {letter} for {place}."
    elif fact.square in rebus:
        words = "Several letters in one square", f"From the answer key: {place} holds {rebus[fact.square]}."
    else:
        words = f"The letter is {letter}", f"From the answer key: {place} is {letter}."
    return Hint("move", *words, ((*fact.square, letter),), optimal=None, squares=(fact.square,), facts=(fact,))


def mistake_hint(entry: Entry, wrong: WrongLetter) -> Hint[Write]:
    """The hint that points at a wrong letter, and does not say the right one."""
    letter = "those letters" if wrong.letter == WRONG_REBUS else wrong.letter
    detail = f"From the answer key: {place_in(entry, wrong.square)} is not {letter}."
    if wrong.others:
        where = " in it" if isinstance(wrong, WrongInEntry) else ""
        detail += f" Also wrong: {plural(wrong.others, 'other letter')}{where}."
    return Hint("move", "A letter is wrong", detail, optimal=None, squares=(wrong.square,), facts=(wrong,))


def _where_to_look_hint(left: WordsLeft) -> Hint[Write]:
    entry, pattern, words = left.entry, left.pattern, plural(left.count, "word")
    if not pattern.strip(EMPTY):
        detail = f"It has no letter yet. The word list has {words} of {len(pattern)} letters."
    elif left.count:
        detail = f"Its letters so far are {shown(pattern)}, which fits {words} in the word list."
    else:
        detail = f"Its letters so far are {shown(pattern)}. No word in the list fits, so think of a name or a phrase."
    return Hint("move", f"Look at {entry.name}", detail, optimal=None, squares=entry.squares, facts=(left,))
