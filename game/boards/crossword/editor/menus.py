"""The crossword editor's menus: a new grid, the word lists, and the title and export."""

import re
from functools import partial
from pathlib import Path

from hintwise.game.boards.crossword import jobs
from hintwise.game.boards.crossword.editor import drafts, fills
from hintwise.game.boards.crossword.words import word_choice
from hintwise.game.boards.print_options import PrintOptions
from hintwise.game.boards.screen.printing import ask_export, ask_where
from hintwise.game.requests import Action, Ask, Choose, Compute, Refuse, Replace, Request
from hintwise.game.tasks.task import Task
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.registry import random_seed
from hintwise.solvers.answers import plural
from hintwise.solvers.crossword.grid import EMPTY, LARGEST_SIDE

_SIZES = ("5×5", "7×7", "9×9", "11×11", "13×13", "15×15", "21×21")
_PATTERN_SIDES = range(3, 26)
_DETAILS = {"title": "Title", "credit": "Author", "copyright": "Copyright"}


def new_grid(draft: CrosswordLevel) -> Request:
    """Blank grids, and then ready patterns."""

    def start(has_pattern: bool, size: str) -> Request:
        sides = [int(side) for side in re.findall(r"\d+", size[:40])]
        if len(sides) not in (1, 2) or not all(2 <= side <= LARGEST_SIDE for side in sides):
            raise ValueError(f"Give the rows and columns, each from 2 to {LARGEST_SIDE}, such as 15x16.")
        blank = drafts.redrawn(draft.changed(clues=None, circles=()), (EMPTY * sides[-1],) * sides[0], bars=())
        return add_blocks(blank) if has_pattern else Replace(blank)

    actions = []
    for name, has_pattern in (("Blank", False), ("Pattern", True)):
        actions += [Action(f"{name} {size}", partial(start, has_pattern, size)) for size in _SIZES]
        actions.append(Action(f"{name} of another size…", partial(Ask, "Rows × columns", partial(start, has_pattern))))
    return Choose("New grid", actions)


def add_blocks(draft: CrosswordLevel) -> Request:
    """Make a pattern around the setter's entries."""
    if not all(side in _PATTERN_SIDES for side in draft.size):
        return Refuse(f"A pattern has from {_PATTERN_SIDES[0]} to {_PATTERN_SIDES[-1]} squares a side.")
    task = Task(fills.add_blocks, draft, random_seed())
    return Compute("Placing blocks…", task, lambda rows: Replace(drafts.redrawn(draft, rows)))


def word_lists(draft: CrosswordLevel) -> Request:
    """A switch for each list, and the ways to leave words out."""

    def switch(name: str) -> Request:
        others = [each for each in draft.word_lists if each != name]
        return _with_lists(draft, others if name in draft.word_lists else [name, *others], draft.encoding)

    def set_score(text: str) -> Request:
        if not re.fullmatch(r"(-?\d{1,9}(\.\d+)?)?", text.strip()):
            raise ValueError("Give a number, such as 50, or nothing for all the words.")
        return Replace(draft.changed(min_score=float(text) if text.strip() else None))

    def allow(word: str) -> Request:
        return Replace(draft.changed(rejected=tuple(each for each in draft.rejected if each != word)))

    names = dict.fromkeys(("english", *draft.word_lists))
    least = "" if draft.min_score is None else f"{draft.min_score:g}"
    rejected = Choose("Allow a word again", [Action(word, partial(allow, word)) for word in draft.rejected])
    actions = [
        *(Action(Path(name).name, partial(switch, name), on=name in draft.word_lists) for name in names),
        Action("Add a list…", lambda: word_choice.BROWSE),
        Action(f"Least score: {least or 'none'}…", lambda: Ask("Leave out the words under", set_score, least)),
        Action(f"{plural(len(draft.rejected), 'rejected word')}…", lambda: rejected, enabled=bool(draft.rejected)),
    ]
    return Choose("Word lists", actions)


def add_list(draft: CrosswordLevel, path: Path) -> Request:
    """Add a file's words to the draft's."""
    names = list(dict.fromkeys((*draft.word_lists, str(path.absolute()))))
    return word_choice.with_code_page(path, lambda encoding: _with_lists(draft, names, encoding or draft.encoding))


def _with_lists(draft: CrosswordLevel, names: list[str], encoding: str | None) -> Request:
    if not isinstance(draft.words, str):  # the level holds words of its own, which stay
        return Replace(draft.changed(more_words=tuple(names), encoding=encoding).checked())
    if not names:
        return Refuse("Add another list first.")
    return Replace(draft.changed(words=names[0], more_words=tuple(names[1:]), encoding=encoding).checked())


def export(draft: CrosswordLevel) -> Request:
    """The title, author and copyright, and the files to write. The heading says what is not finished."""

    def ask_for(key: str) -> Request:
        return Ask(_DETAILS[key], lambda text: Replace(draft.changed(**{key: text}).checked()), getattr(draft, key))

    print_on = partial(ask_where, draft, jobs.make_page)
    is_full = draft.solution is not None
    actions = [
        *(Action(f"{name}: {getattr(draft, key) or '…'}", partial(ask_for, key)) for key, name in _DETAILS.items()),
        *(Action(f"Export {kind}", partial(ask_export, draft, kind), enabled=is_full) for kind in (".puz", ".ipuz")),
        Action("Export PDF, A4", partial(print_on, PrintOptions("a4", answers=is_full))),
        Action("Export PDF, Letter", partial(print_on, PrintOptions("letter", answers=is_full))),
    ]
    unclued = sum(drafts.needs_clue(draft, entry) for entry in draft.crossword.entries)
    heading = f"{plural(unclued, 'clue')} still to write" if unclued else "Ready to export"
    return Choose(heading if is_full else "The grid is not full yet", actions)
