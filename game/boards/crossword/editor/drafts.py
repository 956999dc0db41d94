"""A level as the editor sees it: letters in a grid, with clues and marks that follow its changes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypeVar

from hintwise.levels.crossword.level import CrosswordLevel, clues_by_direction, first_letter
from hintwise.levels.crossword.word_lists.word_files import clue_bank
from hintwise.levels.level import Size
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Bar, Entry, EntryGrid, Rows, Write, written

Symmetry = Literal["half turn", "mirror", "none"]
Decoration = TypeVar("Decoration", Square, Bar)  # a circle or a bar

_BANK_NOTE = "Some clues are model-written."


def letters_of(draft: CrosswordLevel) -> Rows:
    """What the editor shows: the answers if there are any, or else the given letters."""
    return draft.crossword.solution or draft.crossword.start


def redrawn(draft: CrosswordLevel, letters: Rows, bars: Iterable[Bar] | None = None) -> CrosswordLevel:
    """The draft with other letters, blocks or bars.

    The letters of a full grid are its answer key, and those of any other are given to the player.
    An entry keeps its clue for as long as it keeps its squares, with a note of the answer that it was for.
    """
    rules, rows, cols = draft.crossword, len(letters), len(letters[0])

    def sign_at(row: int, col: int) -> str:
        return letters[row][col] if row < rows and col < cols else ""

    if bars is None:
        bars = draft.bars
    kept_bars = tuple(sorted(bar for bar in bars if sign_at(*bar[:2])))
    old_clues = {entry.squares: draft.clue(entry) for entry in rules.entries}
    entries = EntryGrid(letters, kept_bars).entries
    is_full = not any(EMPTY in row for row in letters)
    still_given = [
        (row, col, sign)
        for row, signs in enumerate(rules.start if rules.solution else ())
        for col, sign in enumerate(signs)
        if sign == sign_at(row, col)
    ]
    answers = {entry.squares: clued_answer(draft, entry) for entry in rules.entries if draft.clue(entry)}
    changed = [entry for entry in entries if answers.get(entry.squares, "") not in ("", entry.pattern(letters))]
    unchanged = [each for each in draft.alternatives if sign_at(*each[:2]) == letters_of(draft)[each[0]][each[1]]]
    return draft.changed(
        grid=written(without_letters(letters), still_given) if is_full else letters,
        solution=letters if is_full else None,
        alternatives=tuple(unchanged) if is_full else (),
        clues=clues_by_direction((entry, old_clues.get(entry.squares, "")) for entry in entries),
        clued_for=tuple((*entry.squares[0], entry.direction, answers[entry.squares]) for entry in changed),
        autofilled=tuple((row, col) for row, col in draft.autofilled if sign_at(row, col) not in ("", BLOCK, EMPTY)),
        bars=kept_bars,
        circles=tuple(square for square in draft.circles if sign_at(*square) not in ("", BLOCK)),
        outside=tuple(square for square in draft.outside if sign_at(*square) == BLOCK),
        rebus=tuple(rebus for rebus in draft.rebus if sign_at(*rebus[:2]) == first_letter(rebus[2])),
    )


def with_writes(draft: CrosswordLevel, writes: Sequence[Write]) -> CrosswordLevel:
    """The draft with the setter's letters or blocks on some squares. A filled word that they spoil is taken out."""
    before = {entry.squares: entry.pattern(letters_of(draft)) for entry in draft.crossword.entries}
    letters = written(letters_of(draft), writes)
    filled = set(draft.autofilled) - {(row, col) for row, col, _ in writes}
    spoilt: set[Square] = set()
    for entry in EntryGrid(letters, draft.bars).entries:
        old, new = before.get(entry.squares, ""), entry.pattern(letters)
        if old != new and EMPTY not in old + new:
            spoilt.update(entry.squares)
    return redrawn(draft.changed(autofilled=tuple(sorted(filled))), erased(letters, spoilt & filled))


def with_fill(draft: CrosswordLevel, fill: Rows, squares: set[Square]) -> CrosswordLevel:
    """The draft with a fill's letters on those of `squares` that are not the setter's."""
    own = own_letters(draft)
    writes = [(row, col, fill[row][col]) for row, col in squares if own[row][col] == EMPTY]
    filled = {*draft.autofilled, *((row, col) for row, col, _ in writes)}
    return redrawn(draft, written(letters_of(draft), writes)).changed(autofilled=tuple(sorted(filled)))


def with_rejected(draft: CrosswordLevel, word: str) -> CrosswordLevel:
    """The draft without a word, now and in every later fill."""
    letters = letters_of(draft)
    for entry in draft.crossword.entries:
        if entry.pattern(letters) == word:
            letters = erased(letters, changeable_squares(draft, entry))
    return redrawn(draft, letters).changed(rejected=tuple(sorted({*draft.rejected, word})))


def own_letters(draft: CrosswordLevel) -> Rows:
    """The blocks, and the letters that the setter wrote."""
    return erased(letters_of(draft), draft.autofilled)


def changeable_squares(draft: CrosswordLevel, entry: Entry) -> list[Square]:
    """The squares of a full entry that another word could change, with the setter's other words left whole."""
    own, through = own_letters(draft), draft.crossword.grid.through
    if EMPTY in entry.pattern(own):
        return [square for square in entry.squares if square in draft.autofilled]
    return [at for at in entry.squares if all(other == entry or EMPTY in other.pattern(own) for other in through[at])]


def erased(letters: Rows, squares: Iterable[Square]) -> Rows:
    """The letters without those on some squares."""
    return written(letters, [(row, col, "") for row, col in squares])


def clued_answer(draft: CrosswordLevel, entry: Entry) -> str:
    """The answer that an entry's clue was written for, or "" if there was none yet."""
    for row, col, direction, answer in draft.clued_for:
        if (row, col) == entry.squares[0] and direction == entry.direction:
            return answer
    word = entry.pattern(letters_of(draft))
    return "" if EMPTY in word else word


def is_outdated(draft: CrosswordLevel, entry: Entry) -> bool:
    """Whether an entry's answer has changed since it got its clue."""
    return clued_answer(draft, entry) not in ("", entry.pattern(letters_of(draft)))


def needs_clue(draft: CrosswordLevel, entry: Entry) -> bool:
    """Whether an entry's clue is missing or outdated."""
    return not draft.clue(entry) or is_outdated(draft, entry)


def without_letters(letters: Rows) -> Rows:
    """The blocks alone."""
    return tuple("".join(BLOCK if sign == BLOCK else EMPTY for sign in row) for row in letters)


def with_clues(draft: CrosswordLevel, new: Mapping[Entry, str]) -> CrosswordLevel:
    """The draft with some clues written for the answers as they stand. An empty one takes the clue away."""
    clues = {entry: new.get(entry, draft.clue(entry)).strip() for entry in draft.crossword.entries}
    starts = {(*entry.squares[0], entry.direction) for entry in new}
    clued_for = tuple(each for each in draft.clued_for if each[:3] not in starts)
    return draft.changed(clues=clues_by_direction(clues.items()), clued_for=clued_for)


def with_bank_clues(draft: CrosswordLevel) -> CrosswordLevel:
    """The draft with the bank's clue for each word that has none, or the bank's for an older word. Notes credit it."""
    bank, new = clue_bank(), {}
    for entry in draft.crossword.entries:
        is_setters = draft.clue(entry) not in ("", *bank.clues.get(clued_answer(draft, entry), ()))
        if needs_clue(draft, entry) and not is_setters:
            new[entry] = bank.clues.get(entry.pattern(letters_of(draft)), ("",))[0]
    is_credited = "model-written" in draft.notes or not any(new.values())
    return with_clues(draft, new).changed(notes=draft.notes if is_credited else f"{draft.notes} {_BANK_NOTE}".strip())


def symmetric_squares(square: Square, size: Size, symmetry: Symmetry) -> set[Square]:
    """A square, and the one that the symmetry pairs it with."""
    (row, col), (rows, cols) = square, size
    partners = {"half turn": (rows - 1 - row, cols - 1 - col), "mirror": (row, cols - 1 - col), "none": square}
    return {square, partners[symmetry]}


def symmetric_bars(bar: Bar, size: Size, symmetry: Symmetry) -> set[Bar]:
    """A bar, and the one that the symmetry pairs it with."""
    row, col, side = bar
    # A bar lies between squares, so its places make a grid that is one shorter.
    places = (size[0], size[1] - 1) if side == "right" else (size[0] - 1, size[1])
    if not (0 <= row < places[0] and 0 <= col < places[1]):
        return set()
    return {(*square, side) for square in symmetric_squares((row, col), places, symmetry)}


def toggled(present: Iterable[Decoration], these: set[Decoration]) -> tuple[Decoration, ...]:
    """`present` with `these` added, or taken away if they are all there."""
    present = set(present)
    return tuple(sorted(present - these if these <= present else present | these))
