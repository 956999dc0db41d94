"""Draw the pictures in docs/images again: screenshots of the real game, and an animation from `hintwise export`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from hintwise.game.requests import OpenMap
from hintwise.levels import load, new

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs" / "images"
FRAMES_A_SECOND = 20
ANIMATION_SIZE = 800, 500


def main() -> None:
    """Play to each scene with the tests' driver, and save it."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    sys.path.append(str(ROOT / "tests"))
    from driver import Driver

    with tempfile.TemporaryDirectory() as folder, Driver(Path(folder), style="teach") as game:
        for draw in (animation, tiles, tour, crossword, journey, lab):
            draw(game)
    export = ["export", "maze/many-ways-round", "--search", "--algorithm", "astar", "--pixels", "360"]
    subprocess.run([sys.executable, "-m", "hintwise.game", *export, "--out", IMAGES / "search.gif"], check=True)


def animation(game) -> None:
    """H, and then auto-solve, in a room."""
    frames = []

    def film(seconds: float) -> None:
        for _ in range(round(seconds * FRAMES_A_SECOND)):
            game.frame(1 / FRAMES_A_SECOND)
            small = pygame.transform.smoothscale(game.surface(), ANIMATION_SIZE)
            frames.append(Image.frombytes("RGB", ANIMATION_SIZE, pygame.image.tobytes(small, "RGB")))

    room = new("maze", seed=4, style="room", difficulty="medium", idea="brake")  # so as to spoil no built-in one
    game.app.navigator.play(room)
    game.settle()
    film(0.8)
    for key, seconds in (("H", 2), ("H", 2), ("H", 1.2), ("Space", 0)):
        game.press(key)
        game.settle()
        film(seconds)
    while not game.session.is_finished:
        film(0.5)
    film(1.5)
    durations = 1000 // FRAMES_A_SECOND
    palette = Image.fromarray(np.vstack(frames[::10])).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "play.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def hinted(game, name: str, presses: int) -> None:
    """Save the screen after some presses of the hint's key."""
    for _ in range(presses):
        game.press("?")
        game.settle()
    game.wait(1)
    game.screenshot(IMAGES / name)


def tiles(game) -> None:
    game.app.navigator.play(load("sliding/fifteen"))
    hinted(game, "tiles.png", presses=2)


def tour(game) -> None:
    level = new("knight", (6, 6), seed=5, style="numbered", difficulty="medium")
    game.app.navigator.play(level)
    game.session.play(level.solve().moves[:5])
    hinted(game, "tour.png", presses=1)


def crossword(game) -> None:
    level = new("crossword", (13, 13), seed=1, difficulty="easy")
    game.app.navigator.play(level)
    game.frame()
    for entry in level.rules.entries[:9]:
        game.type(entry.pattern(level.solution).lower())
        game.press("Tab")
    game.wait(70)
    hinted(game, "crossword.png", presses=2)


def journey(game) -> None:
    game.app.perform(OpenMap("maze"))
    game.settle()
    game.screenshot(IMAGES / "journey.png")


def lab(game) -> None:
    game.app.navigator.play(load("maze/many-ways-round").changed(id=""))
    game.press("L", "N", "Down", "Down", "Enter")
    game.settle()
    game.app.scene.race.seek(110)
    game.screenshot(IMAGES / "lab.png")


if __name__ == "__main__":
    main()
