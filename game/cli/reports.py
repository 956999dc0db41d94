"""Answers as JSON, as text and as CSV."""

import csv
import io
import json
import math
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from hintwise.game.cli.terminal import one_line, print_json, print_text
from hintwise.game.session.wording import duration
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Count, Deduction, Hint, Move, Solution, Style, figure, plural

_WIDTH = 100
_NO_BREAK_SPACE = "\xa0"
_FORMULA_SIGNS = ("=", "+", "-", "@")


def record(level: AnyLevel, answer: Solution[Move] | Count, keys: Sequence[str]) -> dict[str, object]:
    """The level's title, and some of the answer's attributes."""
    return {"title": level.title} | {key: getattr(answer, key) for key in keys}


def solution_json(level: AnyLevel, solution: Solution[Move], *extra: str) -> str:
    """A solution as one line of JSON."""
    keys = ("status", "moves", "cost", "optimal", "lower_bound", "reason", "algorithm", "nodes", "seconds", *extra)
    return json_line(record(level, solution, keys))


def hint_json(hint: Hint[Move], style: Style, *, is_about_entry: bool = False) -> str:
    """A hint as one line of JSON."""
    teaching = ("technique", "step", "places") if style == "teach" else ()
    entry = ("entry", "another_clue") if is_about_entry else ()
    keys = ("status", "move", "remaining", "optimal", "undo", "reason", *teaching, *entry)
    answer = {key: getattr(hint, key) for key in keys}
    if style == "teach":
        answer["deductions"] = [_deduction_json(deduction) for deduction in hint.deductions]
    return json_line(answer)


def _deduction_json(deduction: Deduction) -> dict[str, object]:
    finding = {"number": deduction.number} if deduction.number else {"link": deduction.link}
    return {"technique": deduction.technique, "reason": deduction.reason, **finding}


def hint_text(hint: Hint[Move], *, by_stages: bool = False) -> str:
    """A hint as a paragraph, or with a paragraph for each of its nudges before that. Steps to pencil always show."""
    stages = [*(nudge for nudge in hint.nudges if by_stages or nudge.marks), hint]
    return "\n".join(textwrap.fill(one_line(stage.reason), _WIDTH) for stage in stages)


def count_json(level: AnyLevel, count: Count) -> str:
    """A count as one line of JSON."""
    return json_line(record(level, count, ("count", "complete", "reason", "seconds")))


def heading(level: AnyLevel) -> str:
    """The level's title, puzzle and size."""
    about = "{}, {}x{}".format(level.kind.title, *level.size)
    return f"{one_line(level.title)} ({about})" if level.title else about


def solution_text(level: AnyLevel, solution: Solution[Move], *, steps: bool) -> Iterator[str]:
    """The board, the moves and what the search spent, a paragraph at a time."""
    puzzle = level.rules
    position = puzzle.after(level.moves)
    yield f"{heading(level)}\n\n{puzzle.text(position)}\n"
    if steps:
        described = zip(solution.moves, puzzle.describe_all(position, solution.moves), strict=True)
        for number, (move, words) in enumerate(described, 1):
            position = puzzle.play(position, move)
            yield f"{number}. {words}\n{puzzle.text(position)}\n"
    elif solution.moves:
        yield _wrap_steps(puzzle.describe_all(position, solution.moves)) + "\n"
        yield puzzle.text(puzzle.after(solution.moves, position)) + "\n"
    yield textwrap.fill(one_line(solution.reason), _WIDTH)
    yield _summary(solution)


def _summary(solution: Solution[Move]) -> str:
    """One line on what the search found, proved and spent."""
    facts: list[str] = [solution.status]
    if solution.status == "solved":
        facts = [plural(len(solution.moves), "move")]
        if solution.cost is not None and solution.cost != len(solution.moves):
            facts.append(f"cost {figure(solution.cost)}")
    if solution.optimal:
        facts.append("proved shortest")
    elif solution.lower_bound and solution.optimal is False and solution.status != "impossible":
        facts.append(f"at least {figure(solution.lower_bound)} needed")
    return ", ".join([*facts, solution.algorithm, plural(solution.nodes, "node"), duration(solution.seconds)])


def cell(number: float | None) -> str:
    """A number in a table, or nothing if there is none."""
    return "" if number is None else figure(number)


def print_records(keys: Sequence[str], records: Iterable[Mapping[str, object]], *, as_json: bool = False) -> None:
    """Print a table for programs: as CSV with these columns, or as a line of JSON for each record."""
    if as_json:
        for each in records:
            print_json(json_line(each))
        return
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(keys)
    writer.writerows([_csv_cell(each.get(key)) for key in keys] for each in records)
    print_text(text.getvalue().rstrip("\n"))


def json_line(values: Mapping[str, object]) -> str:
    """An object as one line of JSON."""
    return json.dumps(_rounded(values))


def _csv_cell(value: object) -> object:
    if not isinstance(value, str):
        return _rounded(value)
    text = one_line(value)
    # A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text


def _wrap_steps(steps: Iterable[str]) -> str:
    """Lines of steps with commas between them, never broken inside a step."""
    text = ", ".join(step.replace(" ", _NO_BREAK_SPACE) for step in steps)
    return textwrap.fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False).replace(_NO_BREAK_SPACE, " ")


def _rounded(value: object) -> object:
    """A value with each float in it as a whole number if it is one, and else to eight places."""
    if isinstance(value, Mapping):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    if not isinstance(value, float):
        return value
    if not math.isfinite(value):
        return None  # JSON has no infinity
    return int(value) if value.is_integer() else round(value, 8)
