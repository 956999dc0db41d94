"""Marking a class's games, summing up a pack, plots, and what a notebook shows."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import ALL, KNIGHT, MAZE, SLIDING, WRONG, level

from hintwise.game.review.marking import mark_game
from hintwise.game.storage.saves import encode_save
from hintwise.levels.level import Game
from hintwise.solvers import Budget, Maze
from hintwise.solvers.rules import move_prices
from hintwise.solvers.search.comparison import branching_factor


def lines_of(result):
    return [json.loads(line) for line in result.out.splitlines()]


# review


@given(st.lists(st.integers(0, 3), max_size=10))
def test_the_first_mistake_is_the_first_move_off_every_cheapest_way(turns):
    rules, moves = level(**MAZE).rules, []
    for turn in turns:
        if not rules.is_finished(rules.after(moves)):
            options = list(rules.legal_moves(rules.after(moves)))
            moves.append(options[turn % len(options)])
    totals = [
        sum(move_prices(rules, rules.start, moves[:played])) + rules.solve(moves[:played], algorithm="dijkstra").cost
        for played in range(len(moves) + 1)
    ]
    marking = mark_game(rules, moves, Budget(), "fewest")
    assert marking.best == totals[0]
    assert marking.first_mistake == next((played for played, total in enumerate(totals) if total > totals[0]), None)


def test_review_tells_the_four_statuses_apart(run):
    pack = [MAZE | {"moves": level(**MAZE).solve().moves}, MAZE, KNIGHT | {"moves": WRONG["knight"]}]
    result = run("review", [*pack, SLIDING | {"moves": [7, 3, 4]}], "--json")
    finished, unfinished, dead_end, illegal = lines_of(result)
    assert result.status == 0
    assert (finished["status"], finished["cost"], finished["first_mistake"]) == ("finished", finished["best"], None)
    assert (unfinished["status"], unfinished["cost"]) == ("unfinished", 0)
    assert (illegal["status"], illegal["cost"], illegal["first_mistake"]) == ("illegal", 1, 2)
    rules, moves = level(**KNIGHT).rules, list(map(tuple, WRONG["knight"]))
    fatal = next(played for played in range(4) if rules.count(moves[:played]).count == 0)
    assert (dead_end["status"], dead_end["first_mistake"]) == ("dead_end", fatal)


def test_following_the_method_is_no_mistake_in_the_teaching_style():
    rules, moves = level(puzzle="sliding", tiles=[[8, 1, 3], [4, 0, 2], [7, 6, 5]]).rules, []
    while step := rules.hint(moves, style="teach").step:
        moves += step
    assert mark_game(rules, moves, Budget(), "fewest").first_mistake is not None
    assert mark_game(rules, moves, Budget(), "teach").first_mistake is None


def test_review_marks_a_folder_past_its_bad_files_and_keeps_text_as_text(run):
    Path("=class/bo").mkdir(parents=True)
    Path("=class/a-broken.json").write_text("{")
    Path("=class/.hidden.json").write_text("{")
    Path("=class/notes.txt").write_text("for the teacher")
    Path("=class/al.json").write_text(json.dumps(MAZE | {"title": '\t@SUM(1),"x"'}))
    Path("=class/bo/save.json").write_bytes(encode_save(level(**SLIDING, moves=[7]).changed(game=Game(65, 2))))
    Path("empty").mkdir()
    result = run("review", "=class", "missing.json", "empty", "--csv")
    first, second = csv.DictReader(io.StringIO(result.out))
    assert (Path(first["file"]), first["title"]) == (Path("'=class/al.json"), """'@SUM(1),"x\"""")
    assert (second["cost"], second["hints"], second["seconds"]) == ("1", "2", "65")
    assert result.status == 2
    for line, name in zip(result.err.splitlines(), ["notes.txt", "a-broken", "missing", "empty"], strict=True):
        assert name in line
    assert "1:05" in run("review", "=class/bo").out


# Packs and their summaries


@pytest.mark.parametrize("count", [1, 3])
def test_a_pack_holds_the_levels_of_the_seeds_that_follow(run, count):
    flags = "new", "maze", "--size", "4x4", "--seed"
    run(*flags, "7", "--count", str(count), "--out", "pack.json")
    singles = [json.loads(run(*flags, str(7 + number)).out) for number in range(count)]
    assert json.loads(Path("pack.json").read_text("utf-8")) == singles


@given(st.floats(0.5, 8), st.integers(1, 30))
def test_the_branching_factor_gives_back_the_size_of_the_tree(factor, depth):
    generated = sum(factor**power for power in range(1, depth + 1))
    assert branching_factor(generated, depth) == pytest.approx(factor, rel=1e-4)


def test_every_successor_counts_as_generated():
    # S has one neighbour, and the square after it has two.
    for name in ("bfs", "dijkstra", "astar", "idastar"):
        assert Maze(["S.G"]).solve(algorithm=name).generated == 3
    assert Maze(["S.G"]).solve(algorithm="iterative-deepening").generated == 1 + 3


def test_a_summary_holds_the_means_of_the_solved_levels(run):
    pack = [{"puzzle": "maze", "grid": [row]} for row in ("S.G", "S...G", "S#G")]
    [row] = lines_of(run("compare", pack, "--algorithm", "astar", "--algorithm", "A*", "--summary", "--json"))
    assert [row[key] for key in ("levels", "solved", "mean_cost", "mean_nodes", "mean_generated")] == [3, 2, 3, 4, 5]
    assert sum(row["branching_factor"] ** power for power in (1, 2, 3)) == pytest.approx(5)


def test_the_table_says_why_a_result_is_unknown(run):
    out = run("compare", MAZE, "--algorithm", "jump-point").out
    assert "unknown (1)" in out
    assert f"(1) {level(**MAZE).solve(algorithm='jump-point').reason}" in " ".join(out.split())


# Plots and notebooks


def test_a_plot_has_labelled_axes_and_its_title_stays_text(run):
    titled = MAZE | {"title": r"$\nonsense$ 迷路"}
    flags = "--algorithm", "astar", "--algorithm", "jump-point", "--plot"
    assert run("compare", titled, *flags, "one.svg").status == 0
    assert all(text in Path("one.svg").read_text("utf-8") for text in ("Nodes expanded", "Search", "nonsense"))
    assert run("compare", [MAZE, MAZE], "--summary", *flags, "all.PDF").status == 0
    assert Path("all.PDF").read_bytes().startswith(b"%PDF")


def test_only_a_plot_loads_matplotlib():
    call = [sys.executable, "-X", "importtime", "-m", "hintwise.game", "compare", json.dumps(MAZE), "--summary"]
    imports = subprocess.run(call, capture_output=True, text=True, check=True).stderr
    assert "typer" in imports
    assert "matplotlib" not in imports


def shown(value):
    return ElementTree.fromstring(f"<div>{value._repr_html_()}</div>")


@pytest.mark.parametrize("name", ALL)
def test_a_notebook_shows_a_level_as_its_squares(name):
    titled = level(**ALL[name], title="<b>&")
    page = shown(titled)
    assert page.find("p").text == "<b>&"
    assert len(page.findall(".//{*}rect")) == titled.size[0] * titled.size[1]


def test_showing_a_comparison_does_not_use_it_up():
    comparison = level(**MAZE).rules.compare(algorithms=["bfs", "astar"])
    first = next(comparison)
    assert [row[0].text for row in shown(comparison).findall(".//tbody/tr")] == ["bfs", "astar"]
    assert [each.algorithm for each in comparison] == ["astar"]
    assert str(first.moves[-1]) in shown(first).find("p").text
