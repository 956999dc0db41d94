"""The manual is true: its examples run, its links lead somewhere, and the names that it calls stable are there."""

import dataclasses
import doctest
import inspect
import json
import re
import runpy
import shlex
import sys
from pathlib import Path

import jsonschema
import pytest
import typer

from hintwise import levels, solvers
from hintwise.game import cli, pictures
from hintwise.game.cli.commands import commands
from hintwise.levels.registry import LEVEL_TYPES

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
json_schema = runpy.run_path(DOCS.parent / "scripts" / "make_schema.py")["json_schema"]
PAGES = sorted([*ROOT.glob("README.md"), *DOCS.glob("*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
WORD = re.compile(r"\w+")


def read(page):
    return page.read_text("utf-8")


def blocks(page, language):
    return [code for name, code in FENCE.findall(read(page)) if name == language]


def write_if_a_file(code):
    """An example that begins with a file's name in a comment is that file."""
    if name := re.match(r"# (\w+\.py)\n", code):
        Path(name[1]).write_text(code, "utf-8")


def prose(page):
    return FENCE.sub("", read(page))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


# Examples


@each_page
def test_python_examples_print_what_they_show(page):
    names = {}
    for code in blocks(page, "python"):
        if ">>>" not in code:
            exec(code, names)
            continue
        example = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
        assert not doctest.DocTestRunner(verbose=False).run(example, clear_globs=False).failed
        names = example.globs


@each_page
def test_commands_end_with_the_status_that_they_show(page, monkeypatch):
    for code in blocks(page, "python"):
        write_if_a_file(code)
    for line in "".join(blocks(page, "sh")).splitlines():
        words = shlex.split(line, comments=True) if line.startswith("hintwise ") else []
        if len(words) < 2 or words[1] == "play" or "--large" in words:
            continue
        monkeypatch.setattr(sys, "argv", words)
        with pytest.raises(SystemExit) as ending:
            cli.main()
        shown = re.search(r"#.*exit(?:s with| status)? (\d+)", line)
        assert (ending.value.code or 0) == (int(shown[1]) if shown else 0), line


@each_page
def test_commands_print_what_they_show(page, run):
    for language, code in FENCE.findall(read(page)):
        write_if_a_file(code)
        if language == "console":
            for example in re.split(r"^\$ hintwise ", code, flags=re.MULTILINE)[1:]:
                line, _, shown = example.partition("\n")
                # Only the words count, and not how a table is ruled.
                assert WORD.findall(run(*shlex.split(line)).out) == WORD.findall(shown), line


@each_page
def test_json_examples_parse_and_their_levels_load(page):
    for code in blocks(page, "json"):
        is_one_a_line = all(line.startswith("{") for line in code.splitlines())
        for text in code.splitlines() if is_one_a_line else [code]:
            json.loads(text)
            if '"puzzle"' in text:
                levels.load_all(text)


@each_page
def test_relative_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings], link


# Nothing is left out


def test_the_schema_is_current():
    assert read(DOCS / "level.schema.json") == json.dumps(json_schema(), indent=2) + "\n", "run scripts/make_schema.py"


def test_every_built_in_level_satisfies_the_schema():
    schema = json.loads(read(DOCS / "level.schema.json"))
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for level in levels.built_in():
        validator.validate(json.loads(levels.to_json(level)))
    assert not validator.is_valid({"puzzle": "knight", "rows": 5, "cols": 5, "colsed": True})


def missing(names, page):
    """The names that begin no piece of code on this page of the manual."""
    text = prose(DOCS / page)
    return [name for name in names if not re.search(rf"`{re.escape(name)}[` (]", text)]


def test_every_key_is_described():
    keys = {key for part in json_schema()["$defs"].values() for key in part["properties"]}
    assert not missing(keys, "formats.md")


def test_every_command_and_flag_is_described():
    def names(command):
        yield from (parameter.opts[0] for parameter in command.params if parameter.opts[0].startswith("--"))
        for name, inner in getattr(command, "commands", {}).items():
            yield from (name, *names(inner))

    assert not missing(names(typer.main.get_command(commands())), "commands.md")


def test_every_algorithm_and_heuristic_is_described():
    for puzzle in LEVEL_TYPES:
        rules = next(level for level in levels.built_in() if level.name() == puzzle).rules
        assert not missing(
            [*(algorithm.name for algorithm in rules.searches.algorithms()), *rules.searches.heuristics],
            "algorithms.md",
        )


# The stable surface. Programs depend on all of this: add to it, and change none of it.

MODULES = {
    solvers: "Budget Count Crossword Hint IllegalMove ItemPosition Knight Maze Problem Sliding Solution WordList",
    levels: "CrosswordLevel KnightLevel Level LevelError MazeLevel SlidingLevel "
    "built_in load load_all new save to_json",
    pictures: "picture",
}
FUNCTIONS = {
    solvers.Sliding: "Sliding(tiles, goal=None)",
    solvers.Maze: 'Maze(grid, *, start=None, goal=None, diagonal=False, walls="tiles", fog=False)',
    solvers.Knight: "Knight(rows, cols, *, start=None, holes=(), closed=False, numbers=())",
    solvers.Crossword: (
        "Crossword(grid, words=(), *, repeats=False, solution=None, clued=False, bars=(), alternatives=())"
    ),
    solvers.WordList: "WordList(words)",
    solvers.Budget: "Budget(*, seconds=10.0, nodes=None, cancelled=None)",
    solvers.Knight.tours: "tours(moves=())",
    levels.load: "load(name, **options)",
    levels.load_all: "load_all(name, **options)",
    levels.built_in: "built_in()",
    levels.new: "new(puzzle, size=None, *, seed=None, difficulty=None, **options)",
    levels.save: "save(levels, path)",
    levels.to_json: "to_json(levels)",
    pictures.picture: "picture(level, moves=(), *, pixels=480, light=False)",
}
ON_A_PUZZLE = (
    "legal_moves(position)",
    "play(position, move)",
    "after(moves, position=None)",
    "is_finished(position)",
    "describe(position, move)",
    "text(position)",
    "problem(moves=())",
    'solve(moves=(), *, algorithm="auto", heuristic=None, budget=None)',
    'hint(moves=(), *, budget=None, plan=(), style="fewest")',
    "count(moves=(), *, budget=None)",
    "compare(moves=(), *, algorithms=(), heuristics=(), budget=None)",
)
ON_A_PROBLEM = ("is_goal(state)", "successors(state)", "estimate(state)")
ON_SOME_PROBLEMS = ("gems(state)", "distance(a, b)", "jumps(square)")
ON_A_LEVEL = (
    'solve(*, algorithm="auto", heuristic=None, budget=None)',
    'hint(*, budget=None, style="fewest", entry=None)',
    "changed(**keys)",
)
FIELDS = {
    solvers.Solution: "status moves cost optimal lower_bound reason squares algorithm heuristic nodes "
    "largest_frontier seconds generated",
    solvers.Hint: "status headline detail reason move moves plan remaining optimal undo squares nudges "
    "technique step places facts entry another_clue deductions marks",
    solvers.Count: "count complete reason seconds",
}
KEYS_OF_ALL = "format id title about credit par moves game"
KEYS = {
    "sliding": "tiles goal",
    "maze": "grid walls diagonal fog start goal",
    "knight": "rows cols start holes closed numbers",
    "crossword": (
        "more_words min_score rejected autofilled clued_for "
        "grid words encoding repeats clues solution locked rebus alternatives circles bars outside notes copyright"
    ),
}
INTERNAL_PARAMETERS = ("self", "observer", "wait", "progress")


def written(function):
    """A signature as the manual writes it."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name not in INTERNAL_PARAMETERS
    ]
    return function.__name__ + str(inspect.Signature(parameters)).replace("'", '"')


def test_the_stable_names_and_signatures_stand():
    for module, names in MODULES.items():
        assert sorted(module.__all__) == names.split()
    for function, signature in FUNCTIONS.items():
        assert written(function) == signature
    assert issubclass(solvers.IllegalMove, ValueError) and issubclass(levels.LevelError, ValueError)


def test_the_stable_fields_stand():
    for answer, names in FIELDS.items():
        properties = [name for name, member in vars(answer).items() if isinstance(member, property)]
        assert {*(field.name for field in dataclasses.fields(answer)), *properties} == set(names.split())


@pytest.mark.parametrize("puzzle", KEYS)
def test_each_puzzle_and_level_has_the_stable_members(puzzle):
    level = next(level for level in levels.built_in() if level.puzzle == puzzle)
    assert set(level.__struct_fields__) == {*KEYS_OF_ALL.split(), *KEYS[puzzle].split()}
    assert len(level.size) == 2 and level.rules.after(()) == level.rules.start
    for owner, signatures in ((level.rules, ON_A_PUZZLE), (level.rules.problem(), ON_A_PROBLEM), (level, ON_A_LEVEL)):
        for signature in signatures:
            assert written(getattr(owner, signature.partition("(")[0])) == signature


def test_the_manual_lists_the_stable_surface_and_no_more():
    signatures = set(re.findall(r"`(\w+\([^`]*\))`", prose(DOCS / "library.md")))
    assert signatures == {*FUNCTIONS.values(), *ON_A_PUZZLE, *ON_A_PROBLEM, *ON_SOME_PROBLEMS, *ON_A_LEVEL}
    assert not missing(" ".join([*MODULES.values(), *FIELDS.values(), "start rules size"]).split(), "library.md")
