"""What differs between Linux, Windows and macOS, and between keyboards."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pygame.sysfont
import pytest
from samples import CLUED, MAZE, SLIDING, level

from hintwise.game.ui import text, window
from hintwise.game.ui.keys import command_sign, key_of, movement_key

ROOT = Path(__file__).parents[3]


def pressed(sign, place, mod=0):
    """The press of the key that has this sign, where a US keyboard has `place`. Text input is off."""
    pygame.display.init()
    key = ord(sign) if len(sign) == 1 else getattr(pygame, f"K_{sign}")
    event = pygame.Event(pygame.KEYDOWN, key=key, scancode=getattr(pygame, f"KSCAN_{place}"), mod=mod)
    event.unicode = command_sign(event)
    return event


@pytest.mark.parametrize(
    ("sign", "place", "mod", "name"),
    [
        ("/", "SLASH", pygame.KMOD_LSHIFT, "?"),
        ("ß", "MINUS", pygame.KMOD_LSHIFT, "?"),
        (";", "COMMA", pygame.KMOD_LSHIFT, "."),
        ("ю", "PERIOD", 0, "."),
        ("ě", "2", 0, "2"),
        ("KP6", "KP6", 0, "6"),
        ("я", "Z", pygame.KMOD_LCTRL, "Ctrl+Z"),
        ("z", "Y", pygame.KMOD_LCTRL, "Ctrl+Z"),
        ("r", "R", pygame.KMOD_LCTRL | pygame.KMOD_LALT, "R"),
    ],
)
def test_a_key_has_one_name_on_every_layout(sign, place, mod, name):
    assert key_of(pressed(sign, place, mod)) == name


def test_movement_keys_go_by_place():
    assert movement_key(pressed("z", "W", pygame.KMOD_LSHIFT)) == "W"
    assert movement_key(pressed(",", "W")) == "W"  # Dvorak
    assert movement_key(pressed("s", "SEMICOLON")) == ""
    assert movement_key(pressed("z", "W", pygame.KMOD_LCTRL)) == "Ctrl+Z"


@pytest.mark.parametrize(("system", "names"), [("darwin", ["Ctrl+R", ""]), ("win32", ["", ""])])
def test_the_desktops_own_shortcuts_do_nothing_in_the_game(monkeypatch, system, names):
    events = [pressed(letter, letter.upper(), pygame.KMOD_LGUI) for letter in "rh"]
    monkeypatch.setattr(sys, "platform", system)
    assert [key_of(event) for event in events] == names


def test_text_input_is_on_only_while_text_is_wanted(play, monkeypatch):
    changes = []
    game = play(level(**SLIDING))
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: changes.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: changes.append("off"))
    game.press("F3")
    assert changes == []
    game.press("Ctrl+S")
    assert changes == ["on"]
    game.press("Esc")
    assert changes == ["on", "off"]
    game.app.navigator.play(level(**CLUED))
    game.frame()
    assert changes == ["on", "off", "on"]


def test_letters_typed_before_a_text_field_appears_are_kept(play, tmp_path):
    game = play(level(**MAZE))
    game.press("F3")
    with game.in_one_frame():
        game.press("Ctrl+S", "Ctrl+A")
        game.post(pressed("m", "M"), pressed("e", "E"))
    game.press("Enter")
    game.until(lambda: list(tmp_path.glob("data/levels/*")))
    assert [path.name for path in tmp_path.glob("data/levels/*")] == ["me.json"]


def test_a_typed_folder_is_opened(play, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "small.txt").write_text("1 2\n0 3")
    game = play()
    game.press("Ctrl+O")
    game.click("Type a path")
    game.press("Ctrl+A")
    game.post(pygame.Event(pygame.TEXTINPUT, text=f'"{tmp_path / "mine"}"'))
    game.press("Enter", "Enter")
    assert game.session.level.size == (2, 2)


@pytest.mark.parametrize("area", [(0, 0, 1280, 672), (0, 25, 1440, 805), (62, 0, 962, 768), (0, 0, 3840, 2100)])
def test_a_new_window_lies_within_the_usable_area(monkeypatch, area):
    monkeypatch.setattr(window, "usable_area", lambda: pygame.Rect(area))
    place = window.opening_place((1280, 800))
    with_title_bar = place.union(place.move(0, -32))
    assert pygame.Rect(area).contains(with_title_bar)
    assert place.width == 1280 or place.width > 0.95 * area[2]


@pytest.mark.parametrize("name", ["Hiragino Sans GB", "AppleSDGothicNeo", "Arial Unicode", "Apple Symbols"])
def test_fallback_fonts_have_the_names_that_pygame_gives_them_on_macos(name):
    found = {}
    pygame.sysfont._parse_font_entry_darwin(name, f"/System/Library/Fonts/{name}.ttc", found)
    assert found.keys() & text._FALLBACKS


def test_run_py_installs_again_when_a_hard_linked_file_is_replaced(tmp_path, monkeypatch):
    shutil.copy(ROOT / "run.py", tmp_path)
    for name in ("pyproject.toml", "game/app.py", ".venv/bin/pip", ".venv/Scripts/pip", "build/other.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("old")
    source, link, installs = tmp_path / "game/app.py", tmp_path / "build/app.py", []
    os.utime(source, (0, 0))

    def pip(*_, **__):
        link.unlink(missing_ok=True)
        link.hardlink_to(source)
        installs.append(link.read_text())

    monkeypatch.setattr(subprocess, "call", pip)
    install = runpy.run_path(str(tmp_path / "run.py"))["install"]
    install("")
    install("")
    source.unlink()  # as git does
    source.write_text("new")
    install("")
    assert installs == ["old", "new"]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for .venv's Python is a shell script")
@pytest.mark.parametrize("launcher", [["run.py"], ["-m", "hintwise.game"]])
def test_a_students_queue_py_in_the_current_folder_is_not_taken_for_pythons(tmp_path, launcher):
    shutil.copy(ROOT / "run.py", tmp_path)
    for name in ("pyproject.toml", ".venv/bin/python", "build/other.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"')
    (tmp_path / ".venv/bin/python").chmod(0o755)
    (tmp_path / ".venv/installed.txt").write_text(runpy.run_path(str(tmp_path / "run.py"))["checkout_state"]())
    for name in ("queue", "random", "signal", "logging"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the student code ran')")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    command = [sys.executable, *launcher, "solve", "1 2 0 3"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
