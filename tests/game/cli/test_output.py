"""No command writes over a file that it read, or writes one format under another's name."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from samples import ALL, MAZE

from hintwise.game.cli.terminal import print_table
from hintwise.levels import LevelError, load, save

FILES = {
    "words.txt": "be\nby\nyo\neo\n",
    "fill.json": json.dumps({"puzzle": "crossword", "grid": ["B.", ".."], "words": "words.txt"}),
    "area.map": "type octile\nheight 1\nwidth 3\nmap\n...\n",
    "one.scen": "version 1\n0\tarea.map\t3\t1\t0\t0\t2\t0\t2\n",
    "mine.py": "import helper\ndef search(problem):\n    open('table.txt').close()\n    return [(0, 1), (0, 2)]\n",
    "helper.py": "SIZE = 3\n",
    "table.txt": "1 2 3\n",
}
OWN = ["one.scen", "--algorithm", "mine.py:search"]


@pytest.fixture(autouse=True)
def files(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)


@pytest.mark.parametrize(
    ("arguments", "read", "link"),
    [
        (["solve", "fill.json", "--out"], "words.txt", "out.txt"),
        (["convert", "fill.json", "--out"], "words.txt", "out.json"),
        (["convert", "one.scen", "--out"], "area.map", "out.json"),
        (["export", "one.scen", "--out"], "area.map", "out.png"),
        (["compare", "one.scen", "--algorithm", "bfs", "--plot"], "one.scen", "out.svg"),
        (["solve", *OWN, "--out"], "mine.py", "out.txt"),
        (["solve", *OWN, "--out"], "table.txt", "out.txt"),
        (["export", *OWN, "--search", "--out"], "helper.py", "out.png"),
    ],
)
def test_a_file_that_was_read_is_kept_under_any_name(run, arguments, read, link):
    os.link(read, link)
    result = run(*arguments, link)
    assert (result.status, Path(link).read_text()) == (2, FILES[read])
    assert "this command's input" in result.err


def test_a_file_on_standard_input_is_kept(tmp_path):
    path = tmp_path / "maze.json"
    path.write_text(json.dumps(MAZE))
    with path.open() as stream:
        call = [sys.executable, "-P", "-m", "hintwise.game", "solve", "-", "--out", path]
        done = subprocess.run(call, stdin=stream, capture_output=True, timeout=60)
    assert (done.returncode, json.loads(path.read_text())) == (2, MAZE)


def test_a_file_that_was_not_read_is_replaced(run):
    assert run("solve", "fill.json", "--out", "table.txt").out == Path("table.txt").read_text()
    assert run("convert", MAZE, "--out", "table.txt").status == 0


@pytest.mark.parametrize(
    ("arguments", "name", "advice"),
    [
        (["new", "crossword"], "a.pdf", "hintwise export"),
        (["new", "maze", "--count", "2"], "a.gif", "hintwise export"),
        (["new", "maze"], "a.ipuz", "cannot hold a maze level"),
        (["convert", MAZE], "a.PNG", "hintwise export"),
        (["convert", MAZE], "a.map", "does not write"),
        (["convert", MAZE], "a.jpg", "must end in .json"),
        (["solve", ALL["crossword"]], "a.puz", "hintwise convert"),
        (["solve", MAZE], "a.csv", "hintwise compare --csv"),
        (["solve", MAZE], "a.py", "must end in .txt"),
        (["export", ALL["crossword"]], "a.ipuz", "hintwise convert"),
    ],
)
def test_another_formats_name_is_refused_before_any_work(run, arguments, name, advice):
    result = run(*arguments, "--out", name)
    assert (result.status, result.out, Path(name).exists()) == (2, "", False)
    assert advice in result.err


def test_the_library_saves_over_what_it_loaded_but_not_as_a_picture(tmp_path):
    level = load(tmp_path / "fill.json")
    save(level.changed(title="Mine"), tmp_path / "fill.json")
    assert load(tmp_path / "fill.json").title == "Mine"
    with pytest.raises(LevelError, match="hintwise export"):
        save(level, tmp_path / "fill.png")


def test_a_table_lines_up_wide_letters_and_folds_what_does_not_fit(capsys):
    print_table(("Title", "Cost"), [("迷路", "7"), ("word " * 50, "1,200")], numeric=("Cost",))
    heading, rule, short, *folded = capsys.readouterr().out.splitlines()
    assert (heading, rule) == ("Title".ljust(196) + "Cost", "─" * 200)
    assert short == "迷路" + "7".rjust(196)
    assert " ".join(folded).split().count("word") == 50
    assert max(map(len, folded)) == 200
