"""The crossword level: a free fill, or a clued puzzle with all that published ones have."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

import msgspec

from hintwise.levels.crossword.criss_cross import CrissCross, criss_cross
from hintwise.levels.crossword.other_clues import another_clue
from hintwise.levels.crossword.word_lists.clued_words import list_text
from hintwise.levels.crossword.word_lists.word_files import (
    WordFile,
    clue_bank,
    is_built_in,
    joined,
    load_words,
    narrowed,
)
from hintwise.levels.errors import LevelError, errors_at, suggestion
from hintwise.levels.json_text import lower_keys, with_string_rows
from hintwise.levels.level import Kind, Level, Mark, Option, Size
from hintwise.levels.limits import check_length
from hintwise.levels.source import ReadOptions, Source, is_special_file
from hintwise.solvers.answers import Hint, Square
from hintwise.solvers.budget import Budget
from hintwise.solvers.crossword import Crossword, WordList
from hintwise.solvers.crossword.alphabets import is_turkish
from hintwise.solvers.crossword.generator import lattices, newspaper, setter
from hintwise.solvers.crossword.grid import (
    BLOCK,
    EMPTY,
    LARGEST_SIDE,
    WRONG_REBUS,
    Bar,
    Direction,
    Entry,
    Rows,
    Write,
    capital,
)
from hintwise.solvers.crossword.hints.entry_hints import Clues, entry_hint

DIRECTIONS = ("across", "down")
PENCIL, REBUS, CHECKED, REVEALED = "pencil", "rebus", "checked", "revealed"  # the kinds of mark on a square
MAX_REBUS_LENGTH = 32
MAX_NOTES_LENGTH = 100_000


class LockedAnswers(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The scrambled answers of a .puz file. They are kept, so that a copy can still be unlocked elsewhere."""

    letters: str  # row by row
    checksum: Annotated[int, msgspec.Meta(ge=0, lt=2**16)]  # of the true answers


class CrosswordLevel(Level[Rows, Write], tag="crossword", kw_only=True, frozen=True):
    """A grid to fill: from its clues, or else with any words of a list."""

    kind: ClassVar[Kind] = Kind(
        title="Crossword",
        tagline="Solve one, or fill your own",
        sizes=lattices.SIZES,
        usual_size=(7, 7),
        smallest=lattices.SMALLEST,
        largest=lattices.LARGEST,
        largest_in_window=(LARGEST_SIDE, LARGEST_SIDE),
        options=(
            Option(
                "style",
                "A newspaper's grid, a lattice with clues, or a grid to fill freely; or a criss-cross of --words. "
                "auto is a newspaper's grid, wherever the size allows one.",
                "auto",
                ("auto", "newspaper", "clued", "free", "criss-cross"),
                words={"auto": "to suit the size", "clued": "lattice, with clues", "free": "fill it with any words"},
                first_in_dialog="newspaper",
                not_in_dialog="criss-cross",
            ),
            Option("words", "A file of words and clues: CSV, .xlsx, or lines such as cat: It purrs.", ""),
            Option("encoding", "The code page of that file, if it is not Unicode.", ""),
            Option("ignore_accents", "Put plain letters in a criss-cross. Ñ stays.", False, not_in_dialog=True),
        ),
        style_sizes={"criss-cross": (LARGEST_SIDE, LARGEST_SIDE)},
        smallest_first_size=(newspaper.SMALLEST_SIDE, newspaper.SMALLEST_SIDE),
        how_to_type="rows of # . and letters with | between them",
        max_squares_in_pack=2_000_000,
    )

    grid: tuple[str, ...]
    words: str | tuple[str, ...] | dict[str, float] = "english"  # a built-in list, a path, or the words
    more_words: tuple[str, ...] = ()  # further lists, by name or path; of two scores the later counts
    min_score: float | None = None
    rejected: tuple[str, ...] = ()  # words that no fill or hint may use
    encoding: str | None = None  # the code page of a file of words that is not Unicode
    repeats: bool = False
    clues: dict[str, dict[str, str]] | None = None  # by direction, then by number
    solution: tuple[str, ...] | None = None
    locked: LockedAnswers | None = None
    rebus: tuple[tuple[int, int, str], ...] = ()  # squares that stand for several letters
    alternatives: tuple[tuple[int, int, str], ...] = ()  # further letters, or rebuses, that are right in a square
    circles: tuple[Square, ...] = ()
    bars: tuple[Bar, ...] = ()
    outside: tuple[Square, ...] = ()  # blocks that are not drawn, which gives the grid a shape
    notes: str = ""
    copyright: str = ""
    autofilled: tuple[Square, ...] = ()  # where the editor's fill wrote, and not the setter
    clued_for: tuple[tuple[int, int, Direction, str], ...] = ()  # an entry's start, and the old answer of its clue
    moves: tuple[Write, ...] = ()

    def build(self) -> Crossword:
        with errors_at("encoding"):
            ReadOptions(encoding=self.encoding)
        for path in filter(is_special_file, self._word_paths):
            raise ValueError(f"words: {path[-200:]}: is not an ordinary file")
        rules = Crossword(
            self.grid,
            self._allowed_words,  # called only when the rules need the list
            repeats=self.repeats,
            solution=self.solution or None,
            clued=bool(self._clue_texts),
            bars=self.bars,
            alternatives=[(row, col, first_letter(text)) for row, col, text in self.alternatives],
        )
        self._check_clues(rules)
        _check_squares("circles", self.circles, rules, blocks=False)
        _check_squares("outside", self.outside, rules, blocks=True)
        _check_squares("autofilled", self.autofilled, rules, blocks=False)
        self._check_rebus(rules)
        return rules

    def checked(self) -> Self:
        super().checked()
        check_length("notes", self.notes, MAX_NOTES_LENGTH)
        check_length("copyright", self.copyright)
        for (direction, number), clue in self._clue_texts.items():
            check_length(f"clues: {number} {direction.title()}", clue)
        if self._word_paths:
            with errors_at("words"):
                _ = self.crossword.words  # the rules keep the list, even if its file is later removed
        return self

    @property
    def crossword(self) -> Crossword:
        """The rules, with their precise type."""
        assert isinstance(self.rules, Crossword)
        return self.rules

    @property
    def word_lists(self) -> tuple[str, ...]:
        """The names or paths of its word lists. Words that the level itself holds are not among them."""
        return (self.words, *self.more_words) if isinstance(self.words, str) else self.more_words

    @property
    def lost_word_file(self) -> str | None:
        """The path of a word list that is no longer there, if there is one."""
        return next(filterfalse(os.path.isfile, self._word_paths), None)

    @cached_property
    def has_dotted_i(self) -> bool:
        """Whether the answers are Turkish, so that a typed i is İ."""
        if not self.crossword.clued:
            return self.lost_word_file is None and self._all_words.has_dotted_i
        letters = "".join(self.crossword.solution or self.crossword.start)
        return "İ" in letters and is_turkish(letters)

    @property
    def assumptions(self) -> tuple[str, ...]:
        if self._word_paths and isinstance(words := self._all_words, WordFile):
            return *super().assumptions, *words.assumptions
        return super().assumptions

    @property
    def size(self) -> Size:
        first_row = self.grid[0] if self.grid else ""
        return len(self.grid), len(unicodedata.normalize("NFC", first_row))

    def clue(self, entry: Entry) -> str:
        """An entry's clue, or "" if it has none."""
        return self._clue_texts.get((entry.direction, str(entry.number)), "")

    @cached_property
    def rebus_texts(self) -> dict[Square, str]:
        """The letters of each rebus square."""
        return {(row, col): text.upper() for row, col, text in self.rebus}

    def sign_for(self, square: Square, text: str) -> str:
        """The one sign that stands in a position for letters typed into a square. It is right only if they are."""
        letter = first_letter(text)
        answers = self.answers_at(square)
        begins_right = letter in map(first_letter, answers)
        is_right = text == letter or _letters_of(text) in map(_letters_of, answers)
        return WRONG_REBUS if begins_right and not is_right else letter

    def answers_at(self, square: Square) -> list[str]:
        """All that is right in a square, with the answer key's own first: ["STAR", "B"]. Nothing if there is no key."""
        key = self.crossword.solution
        if key is None:
            return []
        answer = self.rebus_texts.get(square, key[square[0]][square[1]])
        return [answer, *self._alternative_texts.get(square, ())]

    def marks_of_help(self, moves: Sequence[Write]) -> Sequence[Mark]:
        return [(row, col, REVEALED, letter) for row, col, letter in moves] if self.solution else ()

    def _hint_about(self, name: str, usual: Callable[[], Hint[Write]]) -> Hint[Write]:
        rules = self.crossword
        try:
            entry = rules.grid.entry_named(name)
        except ValueError as error:
            raise LevelError(f"entry: {error}") from None
        clues = Clues(self.clue, another_clue, self.rebus_texts)
        return entry_hint(rules, rules.after(self.moves), entry, clues, usual())

    def located(self, folder: Path) -> Self:
        def absolute(name: str) -> str:
            # A level that was written on Windows may separate its folders with backslashes.
            return name if is_built_in(name) else str((folder / name.strip().replace("\\", "/")).absolute())

        return self.with_lists_renamed(absolute) if self._word_paths else self

    def with_lists_renamed(self, rename: Callable[[str], str]) -> Self:
        """This level with other names or paths for its word lists."""
        words = rename(self.words) if isinstance(self.words, str) else self.words
        return self.changed(words=words, more_words=tuple(map(rename, self.more_words)))

    def words_keys(self, names: Sequence[str], options: ReadOptions) -> dict[str, object]:
        if not any(map(is_special_file, names)):
            return {"words": names[0], "more_words": tuple(names[1:])}
        # A pipe can be read only once, so the level holds the words themselves.
        words = joined(*(load_words(name, options) for name in names))
        return {"words": {word: words.score(word) for word in words}, "more_words": ()}

    def with_encoding(self, encoding: str) -> Self:
        return self.changed(encoding=encoding) if self._word_paths else self

    @classmethod
    def generate(cls, size: Size, seed: int, difficulty: str | None, *, style: str = "auto", **options: Any) -> Self:
        if style == "criss-cross":
            return cls._from_file_of_words(size, seed, **options)
        if any(options.values()):
            raise ValueError("--words, --encoding and --ignore-accents go with --style criss-cross")
        name = "{}×{}".format(*size)
        bank = clue_bank()
        if style == "newspaper" or (style == "auto" and newspaper.has_room(size)):
            made = setter.new_newspaper(size, seed, difficulty or "medium", bank.clues)
        else:
            made = setter.new_lattice(size, seed, difficulty or "medium", bank.everyday)
        if style == "free":
            return cls(title=f"Free fill {name}, no. {seed}", grid=made.grid)
        return cls(
            title=f"Crossword {name}, no. {seed}",
            credit=bank.credit,
            grid=made.grid,
            solution=made.solution,
            clues=clues_by_direction(made.clues.items()),
        )

    def another(self, seed: int, idea: str = "") -> Self:
        """Its clues are as hard as this one's, as far as those come from the bank."""
        if not self.clues:
            return self._generated(seed, style="free")
        hard = {clues[-1] for clues in clue_bank().clues.values() if len(clues) > 1}
        texts = self._clue_texts.values()
        in_ten = 10 * sum(text in hard for text in texts) / max(1, len(texts))
        difficulty = min(setter.HARD_CLUES_IN_TEN, key=lambda name: abs(setter.HARD_CLUES_IN_TEN[name] - in_ten))
        return self._generated(seed, difficulty)

    @classmethod
    def of_criss_cross(cls, made: CrissCross, name: str) -> Self:
        """A criss-cross as a level. `name` is its title if the list of words had none."""
        squares = [(row, col, sign) for row, signs in enumerate(made.solution) for col, sign in enumerate(signs)]
        level = cls(
            title=made.title or name or "Criss-cross",
            grid=tuple(re.sub(f"[^{BLOCK}]", EMPTY, row) for row in made.solution),
            solution=made.solution,
            clues=clues_by_direction(made.clues.items()),
            outside=tuple((row, col) for row, col, sign in squares if sign == BLOCK),
        )
        return level.checked()

    @classmethod
    def _from_file_of_words(cls, size: Size, seed: int, words: str, encoding: str, ignore_accents: bool) -> Self:
        if not words:
            raise ValueError("a criss-cross needs --words FILE")
        with errors_at(str(words)[-200:]):
            text, doubts = list_text(Source.of_file(Path(words), ReadOptions(encoding or None)))
            made = criss_cross(text, size, seed, Budget(seconds=None), ignore_accents=ignore_accents)
            return cls.of_criss_cross(made, Path(words).stem).assuming(*doubts, *made.notes)

    @classmethod
    def normalize_keys(cls, keys: dict[str, object]) -> dict[str, object]:
        words = keys.get("words")
        inner = lower_keys(words).get("words") if isinstance(words, dict) else None
        if isinstance(inner, list | dict):  # {"title": ..., "words": ...}
            keys = keys | {"words": inner}
        return with_string_rows(keys, "grid", "solution")

    @property
    def _word_paths(self) -> list[str]:
        """The word lists that are files."""
        return list(filterfalse(is_built_in, self.word_lists))

    def _allowed_words(self) -> WordList:
        return narrowed(self._all_words, self.rejected, self.min_score)

    @cached_property
    def _all_words(self) -> WordList:
        held = [] if isinstance(self.words, str) else [WordList(self.words)]
        return joined(*held, *(load_words(name, ReadOptions(encoding=self.encoding)) for name in self.word_lists))

    @cached_property
    def _alternative_texts(self) -> dict[Square, list[str]]:
        texts: dict[Square, list[str]] = {}
        for row, col, text in self.alternatives:
            texts.setdefault((row, col), []).append(capitals(text))
        return texts

    @cached_property
    def _clue_texts(self) -> dict[tuple[str, str], str]:
        """Each clue, by its direction and number."""
        return {
            (direction.strip().lower(), str(number).strip()): clue
            for direction, clues in (self.clues or {}).items()
            for number, clue in clues.items()
        }

    def _check_clues(self, rules: Crossword) -> None:
        for direction in self.clues or ():
            if direction.strip().lower() not in DIRECTIONS:
                raise ValueError(f'clues: there is no "{direction[:40]}": {suggestion(direction, DIRECTIONS)}')
        known = {(entry.direction, str(entry.number)) for entry in rules.entries}
        for direction, number in self._clue_texts:
            if (direction, number) not in known:
                raise ValueError(f"clues: the grid has no entry {number[:20]} {direction.title()}")

    def _check_rebus(self, rules: Crossword) -> None:
        _check_squares("rebus", [(row, col) for row, col, _ in self.rebus], rules, blocks=False)
        for key, texts in (("rebus", self.rebus), ("alternatives", self.alternatives)):
            for row, col, text in texts:
                if not (0 < len(text) <= MAX_REBUS_LENGTH and text.isprintable()):
                    raise ValueError(f"{key}: {[row, col]} must hold 1 to {MAX_REBUS_LENGTH} letters")
        for row, col, text in self.rebus:
            if rules.solution and rules.solution[row][col] != first_letter(text):
                raise ValueError(f"rebus: the solution must hold the first letter of {text} at {[row, col]}")


def first_letter(rebus: str) -> str:
    """The letter that stands for a whole rebus in the grid."""
    letters = filter(str.isalnum, rebus)
    return capital(next(letters, rebus[:1]))


def capitals(text: str) -> str:
    """A letter or a rebus as a square holds it."""
    return "".join(map(capital, text))


def _letters_of(rebus: str) -> list[str]:
    return list(filter(str.isalnum, rebus))


def clues_by_direction(clues: Iterable[tuple[Entry, str]]) -> dict[str, dict[str, str]] | None:
    """The value of the key "clues", or None if every clue is empty."""
    found: dict[str, dict[str, str]] = {direction: {} for direction in DIRECTIONS}
    for entry, clue in sorted(clues, key=lambda pair: pair[0].index):
        if clue:
            found[entry.direction][str(entry.number)] = clue
    return found if any(found.values()) else None


def _check_squares(key: str, squares: Iterable[Square], rules: Crossword, *, blocks: bool) -> None:
    """Refuse squares that are off the grid, or are not all blocks or all white, as `blocks` says."""
    rows, cols = rules.grid.size
    for row, col in squares:
        if not (0 <= row < rows and 0 <= col < cols):
            raise ValueError(f"{key}: {[row, col]} is off the grid")
        is_block = rules.start[row][col] == BLOCK
        if is_block != blocks:
            raise ValueError(f"{key}: {[row, col]} is {'a block' if is_block else 'not a block'}")
