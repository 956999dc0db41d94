"""The `hintwise` command, as a script or a person at a terminal meets it."""

import csv
import io
import json
import os
import signal
import subprocess
import sys

import pytest
from PIL import Image
from samples import ALL, CROSSWORD, HOPELESS, KNIGHT, MAZE, SLIDING

from hintwise.game.cli import main

COMMAND = [sys.executable, "-m", "hintwise.game"]
UNSOLVABLE = {"puzzle": "sliding", "tiles": [[2, 1], [3, 0]]}


def lines_of(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_solve_prints_the_board_the_moves_and_what_it_spent(run):
    result = run("solve", "1 2 3 4 0 6 7 5 8", "--algorithm", "astar")
    assert result.status == 0
    assert "5 up, 8 left" in result.out
    assert "2 moves, proved shortest, astar, 3 nodes" in result.out
    assert run("solve", "1 2 3 4 0 6 7 5 8", "--steps").out.count("1 2 3") == 3


def test_json_has_the_released_keys_and_a_pack_exits_with_its_highest_status(run):
    result = run("solve", "-", "--json", stdin=json.dumps([SLIDING, UNSOLVABLE]))
    solved, impossible = lines_of(result)
    assert " ".join(solved) == "title status moves cost optimal lower_bound reason algorithm nodes seconds"
    assert (solved["cost"], impossible["status"], result.status) == (6, "impossible", 1)
    assert " ".join(lines_of(run("hint", SLIDING, "--json"))[0]) == "status move remaining optimal undo reason"
    assert run("solve", SLIDING, "--algorithm", "bfs", "--node-limit", "2").status == 3


def test_a_dead_end_says_how_many_moves_to_undo(run):
    result = run("hint", CROSSWORD | {"moves": [[0, 0, "C"], [0, 1, "X"], [0, 2, "T"]]}, "--json")
    assert (result.status, lines_of(result)[0]["undo"]) == (1, 2)


def test_solve_prompts_for_a_level(run):
    result = run("solve", "--json", stdin="sliding\n2x3\n1 2 3 4 0 5\n")
    assert lines_of(result)[0]["moves"] == [5]
    assert run("solve", stdin="maze\n5x5\n\n").status == 0
    assert run("solve", stdin="sliding\n").status == 2
    assert "from 2 to 50" in run("solve", stdin="sliding\n99\n").err


@pytest.mark.parametrize(
    ("answers", "cost"),
    [
        ("sliding\n3\n1 2 3\n4 0 6\n7 5 8\n", 2),
        ("maze\n3\nS.#\n#..\n..G\n", 4),
        ("maze\n\nS..|..G\n", 3),
        ("knight\n3x4\na1\n", 11),
        ("crossword\n3\nS..|.#.|..G\n", 6),
    ],
)
def test_the_prompt_takes_rows_on_one_line_or_on_several(run, answers, cost):
    assert len(lines_of(run("solve", "--json", stdin=answers))[0]["moves"]) == cost


def test_closed_standard_input_is_empty(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["hintwise", "solve", "-"])
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(SystemExit, match="2"):
        main()
    sys.stdin.close()
    assert "standard input: is empty" in capsys.readouterr().err


def test_help_gives_flags_no_type(run):
    assert "bool" not in run("solve", "--help").out


def test_out_saves_the_result_and_never_over_the_level(run, tmp_path):
    (tmp_path / "level.json").write_text(json.dumps(SLIDING))
    run("solve", "level.json", "--out", "answer.json")
    assert json.loads((tmp_path / "answer.json").read_text())["cost"] == 6
    assert run("solve", "level.json", "--out", "answer.txt").out == (tmp_path / "answer.txt").read_text()
    assert run("solve", "level.json", "--out", "level.json").status == 2
    assert run("convert", "level.json", "--out", "./level.json").status == 2
    assert json.loads((tmp_path / "level.json").read_text()) == SLIDING


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "missing.json"], "no such file or built-in level"),
        (["solve", "knight/chesboard"], 'did you mean "knight/chessboard"'),
        (["solve", SLIDING, "--algorithm", "warnsdorff"], "no algorithm 'warnsdorff'"),
        (["solve", SLIDING, "--algorithm", "bfs", "--heuristic", "manhattan"], "bfs takes no heuristic"),
        (["solve", SLIDING, "--repeats"], "--repeats does not apply to sliding"),
        (["solve", CROSSWORD, "--words", "missing.txt"], "missing.txt"),
        (["solve", SLIDING, "--out", "no/folder.json"], "there is no folder"),
        (["solve", ""], "name is empty"),
        (["solve", CROSSWORD, "--words", ""], "--words is empty"),
        (["new"], "choose from sliding, maze"),
        (["new", "maze", "--size", "big"], "is not ROWSxCOLS"),
        (["new", "sliding", "--size", "1x9"], "outside this puzzle's range"),
        (["new", "knight", "--difficulty", "hrad"], 'did you mean "hard"'),
        (["convert", MAZE, "--out", "maze.puz"], "cannot hold a maze level"),
        (["export", MAZE, "--out", "maze.jpg"], "must end in .gif or .png"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, message):
    result = run(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


@pytest.mark.parametrize("puzzle", ["sliding", "maze", "knight", "crossword"])
def test_a_seed_gives_one_level_and_convert_keeps_it(run, puzzle):
    made = run("new", puzzle, "--size", "5x5", "--seed", "7").out
    assert made == run("new", puzzle, "--size", "5x5", "--seed", "7").out == run("convert", "-", stdin=made).out
    assert any(made != run("new", puzzle, "--size", "5x5", "--seed", seed).out for seed in "123456")


def test_levels_lists_ids_that_open(run):
    first = lines_of(run("levels", "--json"))[0]
    assert json.loads(run("convert", first["id"]).out)["title"] == first["title"]
    assert first["id"] in run("levels").out


def test_count_says_whether_it_is_complete(run):
    counted = lines_of(run("count", {"puzzle": "knight", "rows": 3, "cols": 4}, "--json"))[0]
    assert (counted["count"], counted["complete"]) == (16, True)


def test_a_title_stays_text_in_the_terminal_and_in_csv(run):
    titled = KNIGHT | {"title": "=1+1 [bold]\x1b[31m\x9b"}
    for command in ("solve", "compare", "convert"):
        out = run(command, titled).out
        assert "[bold]" in out
        assert not {"\x1b", "\x9b"} & set(out)
    rows = list(csv.DictReader(io.StringIO(run("compare", titled, "--csv").out)))
    assert len(rows) > 3
    assert all(row["title"].startswith("'=1+1") for row in rows)


def test_compare_draws_a_chart(run, tmp_path):
    result = run("compare", MAZE, "--algorithm", "astar", "--algorithm", "bfs", "--plot", "chart.png", "--json")
    assert [line["algorithm"] for line in lines_of(result)] == ["astar", "bfs"]
    assert len(Image.open(tmp_path / "chart.png").getcolors(1 << 20)) > 20


@pytest.mark.parametrize("flags", [[], ["--search"]])
@pytest.mark.parametrize("name", ALL)
def test_export_makes_a_film_that_moves(run, name, flags, tmp_path):
    assert run("export", ALL[name], "--out", "film.gif", "--pixels", "200", *flags).status == 0
    with Image.open(tmp_path / "film.gif") as film:
        assert film.height == 200
        assert film.n_frames > 1


def test_with_no_display_play_points_to_solve():
    if sys.platform != "linux":
        pytest.skip("other systems always have a display")
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(COMMAND, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "hintwise solve" in done.stderr


@pytest.mark.parametrize("ending", ["closed pipe", "Ctrl+C"])
def test_a_closed_pipe_and_ctrl_c_end_quietly(ending):
    if ending == "Ctrl+C" and os.name == "nt":
        pytest.skip("Windows cannot send Ctrl+C to one process alone")
    arguments = ["solve", json.dumps([CROSSWORD, HOPELESS, HOPELESS]), "--algorithm", "mrv", "--time-limit", "1"]
    # A child inherits an ignored signal, as from a shell's `&`, but not a handled one.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        process = subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    finally:
        signal.signal(signal.SIGINT, handler)
    with process:
        process.stdout.readline()
        process.stdout.close() if ending == "closed pipe" else process.send_signal(signal.SIGINT)
        assert process.stderr.read().strip() == b""
    assert process.returncode == (141 if ending == "closed pipe" else 130)


@pytest.mark.parametrize("error", [EOFError, ZeroDivisionError, OSError])
def test_an_internal_failure_never_exits_as_impossible(run, monkeypatch, error):
    def fail(*_, **__):
        raise error("a fault")

    monkeypatch.setattr("hintwise.solvers.puzzle.Puzzle.solve", fail)
    result = run("solve", SLIDING)
    assert result.status == 70 and f"{error.__name__}: a fault" in result.err


def test_help_into_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_table_holds_no_escape_codes_even_in_a_terminal(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    printed = run("levels").out
    assert "first-slide" in printed and "\x1b" not in printed


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pipes among its files")
def test_no_level_leads_to_a_pipe_but_the_user_may_name_one(run, tmp_path):
    os.mkfifo(tmp_path / "Pipe.map")
    (tmp_path / "walk.scen").write_text("version 1\n0\tpipe.map\t2\t2\t0\t0\t1\t1\t2\n")
    refused = run("solve", CROSSWORD | {"words": "Pipe.map"})
    assert refused.status == 2 and "Pipe.map: is not an ordinary file" in refused.err
    assert "must be in the same folder" in run("solve", "walk.scen").err
    arguments = ["solve", json.dumps(CROSSWORD), "--repeats", "--words", "/dev/stdin"]
    piped = subprocess.run([*COMMAND, *arguments], input=b"pop", capture_output=True)
    assert b"P O P" in piped.stdout


def test_a_code_page_is_assumed_once_for_a_pack_and_the_flag_changes_it(run, tmp_path):
    pack = json.dumps([SLIDING | {"title": "Уровень"}] * 2, ensure_ascii=False)
    (tmp_path / "pack.json").write_bytes(pack.encode("cp1251"))
    assert run("convert", "pack.json").err.count("pack.json is not Unicode, so cp1251 was assumed") == 1
    named = run("convert", "pack.json", "--encoding", "cp1251")
    assert (json.loads(named.out)[0]["title"], named.err) == ("Уровень", "")


def test_a_word_list_keeps_its_code_page_in_a_converted_level(run, tmp_path):
    (tmp_path / "words.txt").write_bytes("żółw\n".encode("cp1250"))
    grid = {"puzzle": "crossword", "grid": ["...."]}
    assert "words.txt is not Unicode" in run("convert", grid, "--words", "words.txt").err
    run("convert", grid, "--words", "words.txt", "--encoding", "cp1250", "--out", "level.json")
    solved = run("solve", "level.json", "--json")
    assert "".join(letter for _, _, letter in lines_of(solved)[0]["moves"]) == "ŻÓŁW"
    assert "assumed" not in solved.err


@pytest.mark.parametrize("command", ["play", "solve", "hint", "compare", "count", "convert", "prepare"])
@pytest.mark.parametrize("name", ["klingon", "hex", ""])
def test_an_unknown_encoding_is_refused(run, command, name):
    result = run(command, "sliding/eight", "--encoding", name)
    assert result.status == 2
    assert f'there is no encoding "{name}"' in result.err


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--version"], {"typer", "numpy", "hintwise.solvers"}),
        (["hint", "knight/chessboard"], {"numba", "pygame", "rich", "PIL", "matplotlib", "psutil"}),
    ],
)
def test_a_command_loads_only_what_it_needs(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "hintwise.game", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "hintwise.game.cli" in imported and not imported & unwanted
