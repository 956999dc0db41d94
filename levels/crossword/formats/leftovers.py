"""What a level has that a foreign format has no place for.

Both .puz and .ipuz let a program add a section of its own, which others skip. Whatever would not read
back the same goes there. The letters played never do, because another program may change them.
"""

from collections.abc import Callable
from functools import partial

import msgspec

from hintwise.levels.crossword.level import CHECKED, PENCIL, REBUS, REVEALED, CrosswordLevel, capitals
from hintwise.levels.errors import LevelError
from hintwise.levels.level import Game
from hintwise.solvers.answers import Square

_KEYS = tuple(key for key in CrosswordLevel.__struct_fields__ if key not in ("format", "moves", "game"))


def leftovers(level: CrosswordLevel, read_back: CrosswordLevel) -> dict[str, object]:
    """The keys of `level` that differ in `read_back`, which is the same level written to a file and read again."""
    lost = {key: getattr(level, key) for key in _KEYS if getattr(level, key) != getattr(read_back, key)}
    game, kept = _game(level), _game(read_back)
    kept_marks = set(kept.marks)
    rest = Game(
        seconds=0 if kept.seconds else game.seconds,
        hints=game.hints,
        marks=tuple(mark for mark in game.marks if mark not in kept_marks),
        aids=game.aids,
        paused=game.paused,
    )
    if rest != Game():
        lost["game"] = rest
    return {key: msgspec.to_builtins(value) for key, value in lost.items()}


def restored(level: CrosswordLevel, keys: object) -> CrosswordLevel:
    """The level with its leftovers put back. Raises LevelError."""
    if not isinstance(keys, dict) or not keys.keys() <= {*_KEYS, "game"}:
        raise LevelError("the section that Hintwise added is damaged, or from a newer version")
    try:
        whole = msgspec.convert(msgspec.to_builtins(level) | keys, CrosswordLevel)
    except msgspec.ValidationError:
        raise LevelError("the section that Hintwise added is damaged") from None
    in_file, rest = _game(level), _game(whole)
    typed = {(row, col): text for row, col, kind, text in in_file.marks if kind == REBUS}
    # A typed rebus is judged again, as the leftovers may hold a further answer.
    moves = [(row, col, whole.sign_for((row, col), typed.get((row, col), sign))) for row, col, sign in level.moves]
    marks = {mark[:3]: mark for mark in (*rest.marks, *in_file.marks)}
    marks |= {mark[:3]: mark for mark in rest.marks if mark[2] != REBUS}
    game = msgspec.structs.replace(rest, seconds=in_file.seconds or rest.seconds, marks=tuple(marks.values()))
    return whole.changed(
        moves=tuple(move for move in moves if whole.crossword.is_open(move[:2])),
        game=None if game == Game() else game,
    )


def losses(level: CrosswordLevel, read_back: CrosswordLevel) -> list[str]:
    """What a file does not hold of a level, as phrases that follow "the format has no place for"."""
    phrases = []
    if unseen := [name for name, part in _PARTS.items() if part(level) != part(read_back)]:
        phrases.append(f"{', '.join(unseen)}: only Hintwise will read that back")
    game = _game(level)
    if game.undo or game.redo or list(level.moves) != sorted(level.moves):
        phrases.append("the order of the moves and the undo steps: use .json to keep them")
    return phrases


def _game(level: CrosswordLevel) -> Game:
    return level.game or Game()


def _marked(kind: str, level: CrosswordLevel) -> set[Square]:
    """The squares with this kind of mark. The pencil's counts only while its letter stands."""
    position = level.crossword.after(level.moves)
    marks = [mark for mark in _game(level).marks if mark[2] == kind and level.crossword.is_open(mark[:2])]
    return {(row, col) for row, col, _, text in marks if kind != PENCIL or position[row][col] == text}


_PARTS: dict[str, Callable[[CrosswordLevel], object]] = {
    "given letters": lambda level: level.crossword.start,
    "this answer key": lambda level: level.crossword.solution,
    "locked answers": lambda level: level.locked,
    "a square's further answers": lambda level: {(row, col, capitals(text)) for row, col, text in level.alternatives},
    "the grid's shape": lambda level: set(level.outside),
    "the word list": lambda level: (level.words, level.more_words, level.repeats),
    "pencil marks": partial(_marked, PENCIL),
    "check marks": partial(_marked, CHECKED),
    "reveal marks": partial(_marked, REVEALED),
    "the clock": lambda level: int(_game(level).seconds),
    "the count of hints": lambda level: _game(level).hints,
}
