"""A level as the editor sees it: letters in a grid, with clues and marks that follow its changes."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from hintwise.levels.crossword.level import CrosswordLevel, clues_by_direction, first_letter
from hintwise.levels.crossword.word_lists.word_files import clue_bank
from hintwise.levels.level import Size
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Bar, Entry, EntryGrid, Rows, Write, written

Symmetry = Literal["half turn", "mirror", "none"]
Decoration = TypeVar("Decoration", Square, Bar)  # a circle or a bar


def letters_of(draft: CrosswordLevel) -> Rows:
    """What the editor shows: the answers if there are any, or else the given letters."""
    return draft.crossword.solution or draft.crossword.start


def redrawn(draft: CrosswordLevel, letters: Rows, bars: Iterable[Bar] | None = None) -> CrosswordLevel:
    """The draft with other letters, blocks or bars.

    The letters of a full grid are its answer key, and those of any other are given to the player.
    An entry keeps its clue for as long as it keeps its squares.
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
    unchanged = [each for each in draft.alternatives if sign_at(*each[:2]) == letters_of(draft)[each[0]][each[1]]]
    return draft.changed(
        grid=written(without_letters(letters), still_given) if is_full else letters,
        solution=letters if is_full else None,
        alternatives=tuple(unchanged) if is_full else (),
        clues=clues_by_direction((entry, old_clues.get(entry.squares, "")) for entry in entries),
        bars=kept_bars,
        circles=tuple(square for square in draft.circles if sign_at(*square) not in ("", BLOCK)),
        outside=tuple(square for square in draft.outside if sign_at(*square) == BLOCK),
        rebus=tuple(rebus for rebus in draft.rebus if sign_at(*rebus[:2]) == first_letter(rebus[2])),
    )


def with_writes(draft: CrosswordLevel, writes: Iterable[Write]) -> CrosswordLevel:
    """The draft with letters or blocks written on some squares."""
    return redrawn(draft, written(letters_of(draft), writes))


def resized(draft: CrosswordLevel, size: Size) -> CrosswordLevel:
    """The draft cut or extended at its right and bottom edges."""
    rows, cols = size
    letters = [row[:cols].ljust(cols, EMPTY) for row in letters_of(draft)[:rows]]
    letters += [EMPTY * cols] * (rows - len(letters))
    return redrawn(draft, tuple(letters))


def without_letters(letters: Rows) -> Rows:
    """The blocks alone."""
    return tuple("".join(BLOCK if sign == BLOCK else EMPTY for sign in row) for row in letters)


def with_clue(draft: CrosswordLevel, entry: Entry, clue: str) -> CrosswordLevel:
    """The draft with one clue written, or taken away if it is empty."""
    clues = {other: draft.clue(other) for other in draft.crossword.entries} | {entry: clue.strip()}
    return draft.changed(clues=clues_by_direction(clues.items()))


def with_bank_clues(draft: CrosswordLevel) -> CrosswordLevel:
    """The draft with the clue bank's clue for each word that has none, and with the bank's credit."""
    bank, letters = clue_bank(), letters_of(draft)
    offers = {entry: bank.clues.get(entry.pattern(letters), ("",)) for entry in draft.crossword.entries}
    clues = clues_by_direction((entry, draft.clue(entry) or offer[0]) for entry, offer in offers.items())
    if clues == draft.clues:
        return draft
    credit = draft.credit if bank.credit in draft.credit else f"{draft.credit} {bank.credit}".strip()
    return draft.changed(clues=clues, credit=credit)


def symmetric_squares(square: Square, size: Size, symmetry: Symmetry) -> set[Square]:
    """A square, and the one that the symmetry pairs it with."""
    (row, col), (rows, cols) = square, size
    if symmetry == "half turn":
        return {square, (rows - 1 - row, cols - 1 - col)}
    if symmetry == "mirror":
        return {square, (row, cols - 1 - col)}
    return {square}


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
