"""What every level has, and what a type of level tells the game and the commands about itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Self

import msgspec

from hintwise.levels.errors import Doubt, LevelError, as_bad_input
from hintwise.levels.limits import check_length
from hintwise.levels.source import ReadOptions
from hintwise.levels.squares import parse_square
from hintwise.solvers import notebook
from hintwise.solvers.answers import Hint, Move, Solution, Style
from hintwise.solvers.budget import Budget
from hintwise.solvers.puzzle import Position, Puzzle
from hintwise.solvers.search.problem import Heuristic, SearchFunction

FORMAT = 1
DIFFICULTIES = ("easy", "medium", "hard")

Size = tuple[int, int]  # rows, columns
Whole = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=1e12)]
Mark = tuple[Whole, Whole, str, Annotated[str, msgspec.Meta(max_length=64)]]  # on a square: row, column, kind, text


@dataclass(frozen=True)
class Option:
    """One of a puzzle's own settings for new levels: a flag of `hintwise new`, and a row of the Custom dialog."""

    name: str  # a keyword of `generate`
    help: str
    default: bool | int | float | str
    choices: tuple[bool | int | float | str, ...] = ()  # what the dialog offers; a str must be one of them
    label: str = ""  # of its row in the dialog, if that is not its name
    words: Mapping[object, str] = field(default_factory=dict)  # for the choices that do not speak for themselves
    for_style: str | None = None  # the only style that has this row
    is_list: bool = False  # a str of names with commas between them, which `generate` checks itself
    first_in_dialog: str | None = None  # the choice that the dialog opens on, if it is not the default
    not_in_dialog: bool | str | None = None  # a choice that needs a file, and so only the command offers


@dataclass(frozen=True)
class Kind:
    """A puzzle's title, sizes and options, as the menus and the commands show them."""

    title: str  # "Sliding tiles"
    tagline: str  # "Put the tiles in order"
    sizes: tuple[Size, ...]  # what the Custom dialog offers
    usual_size: Size
    smallest: Size
    largest: Size  # that `hintwise new` makes
    largest_in_window: Size
    options: tuple[Option, ...] = ()
    smallest_first_size: Size | None = None  # that the Custom dialog opens on, if its first choices need more room
    largest_first_size: Size | None = None  # the same, if they need less
    how_to_type: str = "rows with | between them"  # for the prompt of `hintwise solve`
    max_squares_in_pack: int | None = None  # for a puzzle whose rules are slow to build
    style_sizes: Mapping[object, Size] = field(default_factory=dict)  # the styles with a usual size of their own

    def usual_size_for(self, options: Mapping[str, object]) -> Size:
        """The size of a new level with these options, if none is given."""
        return self.style_sizes.get(options.get("style"), self.usual_size)


class Change(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One undo or redo: keep the first `keep` moves, then play `moves`, on `level` if one is given."""

    keep: Whole
    moves: tuple[Any, ...] = ()
    level: dict[str, Any] | None = None
    counters: tuple[Amount, Whole] | None = None  # the seconds and hints to go back to, across a restart
    marks: tuple[Mark, ...] = ()  # to write, where an empty text removes one; across a restart, all that there are
    shown: Amount = 0  # to go back to, with the counters


class Game(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a save keeps besides the moves."""

    seconds: Amount = 0
    hints: Whole = 0
    undo: tuple[Change, ...] = ()
    redo: tuple[Change, ...] = ()
    previous: str = ""  # the id of the saved game that undo leads to, once `undo` is used up
    next: str = ""  # the same for redo
    marks: tuple[Mark, ...] = ()  # what the board notes on squares, such as that a letter is in pencil
    aids: tuple[str, ...] = ()  # the board's switches that are on
    paused: bool = False
    shown: Amount = 0  # the cost of the moves that were played for the player; 1e9 once the whole solution was shown


class Level(
    msgspec.Struct,
    Generic[Position, Move],
    tag_field="puzzle",
    kw_only=True,
    frozen=True,
    dict=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
):
    """A puzzle as a file holds it. A subclass adds its keys, and its tag is the value of "puzzle"."""

    kind: ClassVar[Kind]

    format: int = FORMAT
    id: str = ""  # of a built-in or daily level: the name that progress is kept under
    title: str = ""
    about: str = ""  # one line on what is new or notable in it
    credit: str = ""
    par: Amount | None = None  # the cost of the solver's solution
    moves: tuple[Move, ...] = ()
    game: Game | None = None

    # What a subclass defines

    def build(self) -> Puzzle[Position, Move]:
        """Check the keys and make the rules. Raises ValueError, with a message that begins with the key."""
        raise NotImplementedError

    @property
    def size(self) -> Size:
        """Rows and columns."""
        raise NotImplementedError

    @classmethod
    def generate(cls, size: Size, seed: int, difficulty: str | None, **options: Any) -> Self:
        """A solvable random level. `size` is within the kind's limits. Raises ValueError."""
        raise NotImplementedError

    def another(self, seed: int, idea: str = "") -> Self:
        """A new level of this size, as like this one as can be told, perhaps with its chapter's idea."""
        return self._generated(seed)

    def _generated(self, seed: int, difficulty: str | None = None, **options: object) -> Self:
        """A new level of the nearest size that can be made."""
        kind = self.kind
        rows, cols = map(max, kind.smallest, map(min, kind.largest, self.size))
        defaults = {option.name: option.default for option in kind.options}
        return self.generate((rows, cols), seed, difficulty, **(defaults | options))

    @classmethod
    def typed(cls, size: Size, text: str) -> Self | None:
        """The level of this size that someone typed at the prompt. None leaves the text to the readers."""
        return None

    @classmethod
    def normalize_keys(cls, keys: dict[str, object]) -> dict[str, object]:
        """A JSON level's keys, with other ways to write a value turned into the usual one. Raises LevelError."""
        return keys

    def located(self, folder: Path) -> Self:
        """This level with its paths made absolute. They were relative to `folder`."""
        return self

    def with_encoding(self, encoding: str) -> Self:
        """This level, set to read the files that it names in this code page if they are not Unicode."""
        return self

    def words_keys(self, names: Sequence[str], options: ReadOptions) -> dict[str, object]:
        """The keys to change, in a level that has `words`, when the user names word lists. Raises LevelError."""
        return {"words": names[-1]}

    def with_start(self, text: str) -> Self:
        """This level with the start that the user typed. Raises LevelError."""
        return self._with_square("start", text)

    def with_goal(self, text: str) -> Self:
        """This level with the goal that the user typed. Raises LevelError."""
        return self._with_square("goal", text)

    def marks_of_help(self, moves: Sequence[Move]) -> Sequence[Mark]:
        """The marks that stay on the board when a hint or auto-solve plays these moves."""
        return ()

    def _hint_about(self, name: str, usual: Callable[[], Hint[Move]]) -> Hint[Move]:
        """The hint about the entry of this name. `usual` gives the one about the whole level. Raises LevelError."""
        raise LevelError(f"entry: does not apply to {self.puzzle} levels")

    def _with_square(self, key: str, text: str) -> Self:
        if key not in self.__struct_fields__:
            raise LevelError(f"does not apply to {self.puzzle} levels")
        return self.changed(**{key: parse_square(text)})

    # What every level inherits

    @classmethod
    def name(cls) -> str:
        """The value of "puzzle"."""
        return str(cls.__struct_config__.tag)

    @property
    def puzzle(self) -> str:
        """Which puzzle this is: "sliding", "maze"."""
        return self.name()

    @cached_property
    def rules(self) -> Puzzle[Position, Move]:
        """The puzzle that this level describes. Raises LevelError."""
        with as_bad_input():
            return self.build()

    @property
    def guesses(self) -> tuple[str | Doubt, ...]:
        """What its reader guessed. A Doubt is a guess that the window asks about. They are no key, and not saved."""
        return tuple(self.__dict__.get("assumed", ()))

    @property
    def assumptions(self) -> tuple[str, ...]:
        """A sentence for each guess."""
        return tuple(map(str, self.guesses))

    def assuming(self, *guesses: str | Doubt) -> Self:
        """This level with more guesses."""
        return self._noting("assumed", (*self.guesses, *guesses)) if guesses else self

    def _noting(self, name: str, value: object) -> Self:
        """A copy with a value that is no key."""
        copy = self.changed()
        copy.__dict__[name] = value
        return copy

    def checked(self) -> Self:
        """This level, once its keys and its moves are known to be valid. Raises LevelError."""
        for key in ("id", "title", "about", "credit"):
            check_length(key, getattr(self, key))
        with as_bad_input():
            self.rules.after(self.moves)
        return self

    def changed(self, **keys: object) -> Self:
        """A copy with other values for some keys."""
        copy = msgspec.structs.replace(self, **keys)
        has_same_rules = keys.keys() <= set(Level.__struct_fields__)  # the keys of every level leave the rules alone
        if has_same_rules and "rules" in self.__dict__:
            copy.__dict__["rules"] = self.rules
        if "assumed" in self.__dict__:
            copy.__dict__["assumed"] = self.__dict__["assumed"]
        return copy

    def solve(
        self,
        *,
        algorithm: str | SearchFunction[Position, Move] = "auto",
        heuristic: Heuristic = None,
        budget: Budget | None = None,
    ) -> Solution[Move]:
        """Find a way to finish from the position after the level's moves."""
        return self.rules.solve(self.moves, algorithm=algorithm, heuristic=heuristic, budget=budget)

    def hint(self, *, budget: Budget | None = None, style: Style = "fewest", entry: str | None = None) -> Hint[Move]:
        """What H would say in the position after the level's moves, perhaps about one `entry`: "20 across"."""
        rules = self.rules.with_marks(self.game.marks if self.game else ())
        usual = partial(rules.hint, self.moves, budget=budget, style=style)
        return usual() if entry is None else self._hint_about(entry, usual)

    def _repr_html_(self) -> str:
        """What a notebook shows: the board after the level's moves."""
        return notebook.board(self.title or self.kind.title, self._labels())

    def _labels(self) -> Sequence[Sequence[str]]:
        """That board as rows of labels."""
        return notebook.labels(self.rules.text(self.rules.after(self.moves)))


AnyLevel = Level[Any, Any]  # of whichever puzzle: for code that only passes its positions and moves along
