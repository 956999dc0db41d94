"""The types of level and the outside formats that Hintwise knows, and new levels of each type."""

import secrets
from pathlib import Path

import msgspec

from hintwise.levels.crossword import text_grids
from hintwise.levels.crossword.formats import across_text, guardian, ipuz, jpz, puz_files, refused, xd, xword_info
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError, as_bad_input, suggestion
from hintwise.levels.format import AnyFormat
from hintwise.levels.knight import number_grid
from hintwise.levels.knight.level import KnightLevel
from hintwise.levels.level import DIFFICULTIES, AnyLevel, Kind, Size
from hintwise.levels.maze.formats import line_art, moving_ai, pyamaze, sign_grid
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.pictures import reader as picture
from hintwise.levels.sliding.formats import game_id
from hintwise.levels.sliding.formats import plain_text as sliding_text
from hintwise.levels.sliding.level import SlidingLevel

LEVEL_TYPES: dict[str, type[AnyLevel]] = {
    level.name(): level for level in (SlidingLevel, MazeLevel, KnightLevel, CrosswordLevel)
}
_DATA = Path(__file__).parent
CAMPAIGNS: dict[str, Path | None] = {name: _DATA / "packs" / f"{name}.json" for name in LEVEL_TYPES}
LESSONS: dict[str, Path | None] = {name: _DATA / "lessons" / f"{name}.json" for name in LEVEL_TYPES}

# The first format that claims a file reads it. So those with a signature come first, and a text crossword, which
# a text maze would pass for, comes last.
FORMATS: list[AnyFormat] = [
    jpz.FORMAT,
    ipuz.FORMAT,
    xword_info.FORMAT,
    guardian.FORMAT,
    refused.EXOLVE,
    refused.CROSSFIRE,
    across_text.FORMAT,
    xd.FORMAT,
    picture.FORMAT,
    number_grid.FORMAT,
    line_art.FORMAT,
    moving_ai.MAP_FORMAT,
    moving_ai.SCENARIO_FORMAT,
    pyamaze.FORMAT,
    game_id.FORMAT,
    sign_grid.FORMAT,
    sliding_text.FORMAT,
    puz_files.FORMAT,
    text_grids.FORMAT,
]


def register(level_type: type[AnyLevel], campaign: Path | None = None, lessons: Path | None = None) -> None:
    """Make a type of level known to the readers and the commands, with its files of levels and of lessons."""
    name = level_type.name()
    LEVEL_TYPES[name] = level_type
    CAMPAIGNS[name] = campaign
    LESSONS[name] = lessons


def register_format(format: AnyFormat) -> None:
    """Add an outside format. It is asked first, as the built-in text formats claim much that looks like a grid."""
    FORMATS.insert(0, format)


def format_of_suffix(suffix: str) -> AnyFormat | None:
    """The format that an extension such as ".puz" stands for."""
    return next((format for format in FORMATS if suffix in format.suffixes), None)


def level_type(puzzle: str) -> type[AnyLevel]:
    """The type of level with this name. Raises LevelError."""
    name = puzzle.strip().lower()
    if name not in LEVEL_TYPES:
        raise LevelError(f'there is no puzzle "{puzzle[:40]}": {suggestion(name, LEVEL_TYPES)}')
    return LEVEL_TYPES[name]


def new(
    puzzle: str, size: Size | None = None, *, seed: int | None = None, difficulty: str | None = None, **options: object
) -> AnyLevel:
    """A random level that can be solved. The same seed gives the same level. Raises LevelError."""
    chosen = level_type(puzzle)
    rows, cols = size if size else chosen.kind.usual_size_for(options)
    _check_size(chosen.kind, rows, cols, options)
    if difficulty is not None and difficulty not in DIFFICULTIES:
        raise LevelError(f'there is no difficulty "{difficulty}": {suggestion(difficulty, DIFFICULTIES)}')
    options = _with_defaults(chosen.kind, options)
    if seed is None:
        seed = random_seed()
    with as_bad_input():
        return chosen.generate((rows, cols), seed, difficulty, **options)


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of new level, as `hintwise new` would be asked for it."""

    size: Size | None = None
    difficulty: str | None = None
    options: dict[str, bool | int | float | str] = {}
    about: str = ""  # "Hard room"

    def make(self, puzzle: str, seed: int) -> AnyLevel:
        """One such level."""
        return new(puzzle, self.size, seed=seed, difficulty=self.difficulty, **self.options)


def random_seed() -> int:
    """A seed for when none is given, short enough to read out."""
    return secrets.randbelow(1_000_000)


def _check_size(kind: Kind, rows: int, cols: int, options: dict[str, object]) -> None:
    (min_rows, min_cols), (max_rows, max_cols) = kind.smallest, max(kind.largest, kind.usual_size_for(options))
    if not (min_rows <= rows <= max_rows and min_cols <= cols <= max_cols):
        limits = f"{min_rows}x{min_cols} to {max_rows}x{max_cols}"
        raise LevelError(f"size: {rows}x{cols} is outside this puzzle's range of {limits}")


def _with_defaults(kind: Kind, given: dict[str, object]) -> dict[str, object]:
    """A value for each of a puzzle's options. Raises LevelError for an unknown option or choice."""
    defaults = {option.name: option.default for option in kind.options}
    for name in given:
        if name not in defaults:
            raise LevelError(f'there is no option "{name}": {suggestion(name, defaults)}')
    for option in kind.options:
        value = given.get(option.name)
        if isinstance(value, str) and option.choices and not option.is_list and value not in option.choices:
            raise LevelError(f'there is no {option.name} "{value}": {suggestion(value, map(str, option.choices))}')
    return {**defaults, **given}
