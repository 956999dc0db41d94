"""The installed game in a real X window, played by xdotool. Needs Debian's xvfb and xdotool, which `.ci/run` installs.

The test sees what a person would: the window's title and pixels, the files that it saves, and its processes.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pygame
import pytest
from PIL import ImageGrab
from samples import ALL, HOPELESS, WRONG, level

from hintwise.game.boards.registry import descriptor_of
from hintwise.game.lab import starters
from hintwise.game.ui.theme import DARK, lit_by
from hintwise.levels import load
from hintwise.solvers.cache import cache_folder

pytestmark = pytest.mark.skipif(
    not (os.environ.get("CI") or (shutil.which("Xvfb") and shutil.which("xdotool"))), reason="needs Xvfb and xdotool"
)
SIZE = 1280, 800
PUZZLES = ["sliding", "maze", "knight", "crossword"]


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def wait_for(condition, what):
    deadline = time.monotonic() + 90  # only so that a failure ends
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return result


class RealGame:
    def __init__(self, display, home, keys, program):
        self.display, self.data = display, home / "data"
        self.environment = os.environ | {"DISPLAY": display, "HINTWISE_HOME": str(home), "SDL_VIDEODRIVER": "x11"}
        command = [sys.executable, *program, "play", json.dumps(keys)]
        self.process = subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE, start_new_session=True)
        self.window = wait_for(lambda: self.xdotool("search", "--onlyvisible", "--pid", self.process.pid), "the window")
        # Like a person, press nothing until the level is on the screen and the window has taken the focus.
        wait_for(lambda: self.title() not in ("", "Hintwise"), "the first frame")
        self.xdotool("windowfocus", "--sync", self.window)
        time.sleep(0.3)

    def xdotool(self, *words):
        done = subprocess.run(["xdotool", *map(str, words)], env=self.environment, capture_output=True, text=True)
        return done.stdout.strip()

    def press(self, *keys):
        self.xdotool("key", "--delay", 30, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 30, text)

    def click(self, point):
        self.xdotool("mousemove", "--window", self.window, *map(round, point), "click", 1)

    def title(self):
        return self.xdotool("getwindowname", self.window)

    def is_solved(self):
        return "(solved)" in self.title()

    def saved(self):
        with suppress(OSError, ValueError):
            return load(max(self.data.glob("saves/*.json"), key=lambda path: path.stat().st_mtime))

    def pixels(self):
        return ImageGrab.grab(xdisplay=self.display).tobytes()

    def processes(self):
        """The state of each living process of the game. One that has work to do is "R", however busy the machine."""
        found = {}
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                fields = path.read_text().rpartition(")")[2].split()
                if int(fields[3]) == self.process.pid and fields[0] != "Z":
                    found[int(path.parent.name)] = fields[0]
        return found

    def is_solving(self):
        """Whether a helper process has work to do at any of several looks."""
        for _ in range(10):
            if any(state == "R" for pid, state in self.processes().items() if pid != self.process.pid):
                return True
            time.sleep(0.02)
        return False

    def close(self):
        """Press the window's close button, as a window manager would report it."""
        from Xlib.display import Display
        from Xlib.protocol.event import ClientMessage

        server = Display(self.display)
        window = server.create_resource_object("window", int(self.window))
        protocols, delete = map(server.intern_atom, ("WM_PROTOCOLS", "WM_DELETE_WINDOW"))
        window.send_event(ClientMessage(window=window, client_type=protocols, data=(32, [delete, 0, 0, 0, 0])))
        server.sync()
        server.close()
        assert self.process.wait(30) == 0


@pytest.fixture
def start(display, tmp_path):
    home, games = tmp_path / "home", []
    home.mkdir()
    cache_folder().mkdir(exist_ok=True)
    (home / "cache").symlink_to(cache_folder())

    def start(keys, program=("-m", "hintwise.game")):
        games.append(RealGame(display, home, keys, program))
        return games[-1]

    yield start
    for game in games:
        game.process.kill()
        assert b"Traceback" not in game.process.communicate()[1]


def play_by_hand(game, name, moves, twin):
    """Make these moves as a person would. `twin` is the same screen in this process, and tells where squares are."""
    position = twin.session.state.position
    for move in moves:
        if name == "sliding":
            game.click(twin.board.grid.centre(divmod(position.index(move), 3)))
        elif name == "maze":
            step = move[0] - position[0], move[1] - position[1]
            game.press({(0, 1): "Right", (0, -1): "a", (1, 0): "s", (-1, 0): "Up"}[step])
        elif name == "knight":
            game.click(twin.board.grid.centre(move))
        position = twin.session.level.rules.play(position, move)


@pytest.mark.parametrize("name", PUZZLES)
def test_each_puzzle_is_won_by_hand(start, play, name):
    game = start(ALL[name])
    if name == "crossword":
        game.type("cat")
        game.press("Tab")
        game.type("wee")
        for square, letter in (((1, 0), "o"), ((1, 2), "o")):
            game.click(play(level(**ALL[name])).board.camera.grid.centre(square))
            game.type(letter)
    else:
        play_by_hand(game, name, level(**ALL[name]).solve().moves, play(level(**ALL[name])))
    wait_for(game.is_solved, "the win")


@pytest.mark.parametrize("name", PUZZLES)
def test_after_wrong_moves_h_alone_wins_and_so_does_auto_solve(start, play, name):
    game, wrong = start(ALL[name]), level(**ALL[name], moves=WRONG[name])
    for key in ("h", "space"):
        if name == "crossword":
            twin = play(level(**ALL[name]))
            for row, col, letter in wrong.moves:
                game.click(twin.board.camera.grid.centre((row, col)))
                game.type(letter.lower())
            game.press("shift+Escape")
        else:
            play_by_hand(game, name, wrong.moves, play(level(**ALL[name])))
        wait_for(lambda: (saved := game.saved()) and saved.moves == wrong.moves, "the wrong moves")
        game.press(key)
        if key == "space":
            game.press(*["plus"] * 3)  # or the test would wait for each caption to be read
        wait_for(lambda key=key: game.is_solved() or (key == "h" and game.press("h")), "the win")
        game.press("r")
        wait_for(lambda: not game.is_solved(), "the restart")


def test_house_is_typed_and_hints_still_come(start):
    game = start(ALL["clued"])
    game.type("house")
    saved = wait_for(lambda: (saved := game.saved()) and len(saved.moves) == 5 and saved, "five letters")
    assert ("".join(letter for _, _, letter in saved.moves), saved.game.hints) == ("HOUSE", 0)
    wait_for(lambda: game.is_solved() or game.press("ctrl+h", "question"), "hints to finish it")


def test_typing_on_through_the_last_letter_keeps_the_win(start):
    done = [move for move in level(**ALL["clued"]).solve().moves if move[0] != 0]
    game = start(ALL["clued"] | {"moves": done})
    game.press(*"housern", "Return")
    wait_for(game.is_solved, "the win")
    game.press("ctrl+z")  # this would take back a restart, and a dialog would keep it from the game
    wait_for(lambda: (saved := game.saved()) and saved.game.redo, "the undo")
    assert (game.saved().moves[-1], game.is_solved()) == ((0, 3, "S"), False)


def test_a_crossword_with_a_rebus_is_solved_by_keys_across_a_restart(start):
    puzzle = ALL["clued"] | {"rebus": [[0, 0, "HOTH"]]}
    game = start(puzzle)
    game.press("Insert", *"hoth", "Return", "ctrl+p", *"ouse", "ctrl+b")
    before = wait_for(lambda: (saved := game.saved()) and saved.game.paused and saved, "the pause")
    assert {(0, 0, "rebus", "HOTH"), (0, 4, "pencil", "E")} <= set(before.game.marks)
    game.close()
    game = start(puzzle)
    game.press("Return", *"their", "Tab", "a", "Tab", "x", "Tab", "a", "shift+F7", "Tab", "s")
    wait_for(game.is_solved, "the win")


def test_an_edited_level_and_a_free_fill_are_there_after_they_are_solved_and_the_game_restarts(start, play):
    row = {"puzzle": "crossword", "title": "Row", "grid": ["..."], "words": ["cat"]}
    twin = play(level(**row))
    twin.press("F3")
    game = start(row)
    game.type("cat")
    wait_for(game.is_solved, "the fill")
    game.press("F3")
    game.click(twin.place("Letters"))
    game.press(*"owl", "Return", *"hooter", "Return")
    game.click(twin.place(("card", 0)))
    wait_for(lambda: not game.is_solved(), "the edited level")
    game.type("owl")
    wait_for(game.is_solved, "the win")
    game.close()
    game = start(ALL["sliding"])
    game.press("Escape", "f")
    for card in ([], ["Right"]):
        game.press(*card, "Return")
        wait_for(lambda: game.title() == "Row (solved) - Hintwise", "a finished game")
        game.click(twin.place("back"))
        wait_for(lambda: game.title() == "Hintwise", "the list")
    kept = {"".join(letter for *_, letter in each.moves): each for each in map(load, game.data.glob("saves/*.json"))}
    assert sorted(kept) == ["CAT", "OWL"]
    assert (kept["OWL"].solution, kept["OWL"].clues["across"]) == (("OWL",), {"1": "hooter"})


def test_rio_is_typed_after_a_hint_is_put_away(start):
    game = start(ALL["clued"] | {"moves": [[2, col, letter] for col, letter in enumerate("THEIR")]})
    game.type("?")
    wait_for(lambda: (saved := game.saved()) and saved.game.hints, "the hint")
    game.press("Escape")
    game.type("rio")
    saved = wait_for(lambda: (saved := game.saved()) and saved.game.undo[2:] and saved, "three letters")
    assert "".join(letter for _, _, letter in saved.moves) == "THEIRRIO"


# The game with no time limit on a hint, so that a solver which stops was stopped. The worker runs this file too.
TIRELESS = """
from unittest.mock import patch
from hintwise.game.cli import main
patch("hintwise.game.session.hints._THINKING_SECONDS", (0.25, 2.0, 10**6)).start()
if __name__ == "__main__":
    main()
"""


@pytest.mark.parametrize("ending", ["close", "kill"])
def test_the_window_lives_while_a_solver_runs_and_leaves_no_process(start, ending, tmp_path):
    (tmp_path / "tireless.py").write_text(TIRELESS)
    game = start(HOPELESS, [tmp_path / "tireless.py"])
    game.type("s")
    game.press("shift+Escape")
    for interrupt in (["Escape"], ["Right", "t", "shift+Escape"]) if ending == "close" else ():
        wait_for(lambda: not game.is_solving(), "the background work to end")
        game.press("h")
        for _ in range(3):  # the wait is counted, a second at a time
            before = game.pixels()
            wait_for(lambda before=before: game.pixels() != before, "a new picture")
            wait_for(game.is_solving, "the solver to go on")
        game.press(*interrupt)
        wait_for(lambda: not game.is_solving(), "the solver to stop")
    game.press("h")
    wait_for(game.is_solving, "the solver")
    game.close() if ending == "close" else game.process.kill()
    wait_for(lambda: not game.processes(), "every process to end")


@pytest.mark.parametrize("name", PUZZLES)
def test_a_level_is_built_saved_reopened_and_raced(start, play, name):
    game, twin = start(ALL[name]), play(level(**ALL[name]))
    twin.press("F3")
    game.press("F3")
    for control in [("rows", "+"), ("columns", "+")] + ["Blocks"] * (name == "crossword"):
        game.click(twin.place(control))
        twin.click(control)
    for point in [(400, 400), (300, 300)] + [(400, 400), (200, 300)] * (name == "sliding"):  # two swaps keep the parity
        game.click(point)
    game.press("ctrl+s")
    game.type("Mine")
    game.press("Return")
    built = load(wait_for(lambda: next(game.data.glob("levels/mine.json"), None), "the file"))
    assert built.size == twin.app.scene.draft.size
    assert built.changed(title="") != twin.app.scene.draft, "the clicks on the board changed nothing"

    for _ in ("to Play", "to the home screen"):
        game.click(twin.place("back"))
    wait_for(lambda: game.title() == "Hintwise", "the home screen")
    game.press("g", "3")
    game.press("Return")
    wait_for(lambda: game.title().startswith("Mine"), "the level")
    game.press("F2", *["plus"] * 10, "space")

    # The race is over when the lanes look as the twin's do at the end of theirs.
    twin.app.navigator.play(built)
    twin.press("F2")
    twin.settle()
    twin.press("End")
    assert [len(lane.record) > 0 for lane in twin.app.scene.race.lanes] == [True, True]
    game.xdotool("mousemove", "--window", game.window, 5, 5)
    twin.hover((5, 5))
    left, top = (int(line[2:]) for line in game.xdotool("getwindowgeometry", "--shell", game.window).split()[1:3])
    ending = pygame.image.tobytes(twin.surface().subsurface((0, 72, SIZE[0], 400)), "RGB")
    lanes = left, top + 72, left + SIZE[0], top + 472
    wait_for(lambda: ImageGrab.grab(lanes, xdisplay=game.display).tobytes() == ending, "the end of the race")


# X's numbers for keys, by their place: each is named for its sign on a US keyboard.
KEYCODES = {"A": 38, "S": 39, "D": 40, "Z": 52, "W": 25, "C": 54, "V": 55, "M": 58, "H": 43}


@pytest.fixture
def layout(display):
    yield lambda name: subprocess.run(["setxkbmap", "-display", display, name], check=True)
    subprocess.run(["setxkbmap", "-display", display, "us"], check=True)


@pytest.mark.parametrize(("name", "undo", "hint"), [("ru", "Z", "{H}"), ("fr", "W", "shift+{M}")])
def test_moves_go_by_place_and_shortcuts_work_on_other_layouts(layout, start, name, undo, hint):
    layout(name)
    game = start({"puzzle": "maze", "grid": ["S..", "...", "..G"]})
    game.press(*(KEYCODES[place] for place in "DSAWS"), f"ctrl+{KEYCODES[undo]}")
    walked = (0, 1), (1, 1), (1, 0), (0, 0)
    wait_for(lambda: (saved := game.saved()) and saved.moves == walked, "a walk round four squares")
    wait_for(lambda: game.is_solved() or game.press(hint.format(**KEYCODES)), "hints to finish it")


def test_on_a_russian_layout_a_shortcut_types_nothing(layout, start):
    layout("ru")
    game = start({"puzzle": "crossword", "grid": ["..."], "words": ["дом"]})
    game.press(f"ctrl+{KEYCODES['Z']}", f"ctrl+{KEYCODES['C']}", KEYCODES["V"])
    saved = wait_for(lambda: (saved := game.saved()) and saved.moves and saved, "a letter")
    assert saved.moves == ((0, 0, "\N{CYRILLIC CAPITAL LETTER EM}"),)


def test_a_save_of_my_code_shows_in_the_lab(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game, file = start(ALL["maze"]), tmp_path / "my_bfs.py"
    game.press("l", "c", "Return", "Return", "Return")
    wait_for(file.exists, "the starter file")
    theme = lit_by(descriptor_of(level(**ALL["maze"])).light, DARK)
    starter, red = starters.search("bfs", is_finished=True).text, bytes(theme.tint(theme.error, 0.2)) * 50
    file.write_text(starter.replace("return moves", "return None"))
    wait_for(lambda: red in game.pixels(), "the error")
    file.write_text(starter)
    wait_for(lambda: red not in game.pixels(), "the mended search")
    game.close()
    wait_for(lambda: not game.processes(), "the end of every process")
