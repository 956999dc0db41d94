"""An exported GIF shows the frames that were drawn."""

import io

import numpy as np
import pytest
from PIL import Image, ImageSequence
from samples import ALL, level

from hintwise.game.pictures import LevelPainter, encode_picture, picture
from hintwise.levels import new, to_json


def decoded(frames):
    with Image.open(io.BytesIO(encode_picture(frames, ".gif"))) as film:
        return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(film)]


@pytest.mark.parametrize("name", ALL)
def test_each_frame_is_close_to_what_was_drawn(name):
    chosen = level(**ALL[name])
    drawn = list(LevelPainter(chosen, 200, light=False).solution(chosen.solve().moves[:6], animated=True))
    for frame, (shown, _) in zip(drawn, decoded(drawn), strict=True):
        errors = np.abs(np.asarray(frame, int) - np.asarray(shown, int))
        assert errors.mean() < 1.5
        assert np.quantile(errors, 0.999) < 40


def test_a_frame_with_no_change_keeps_its_time_and_the_last_one_lingers():
    red, blue = Image.new("RGB", (9, 5), "red"), Image.new("RGB", (9, 5), "blue")
    shown = [(frame.getcolors(), duration) for frame, duration in decoded([red, red, blue])]
    assert shown == [(red.getcolors(), 400), (red.getcolors(), 400), (blue.getcolors(), 2000)]


def test_a_png_of_large_tiles_shows_the_goal_with_no_search_for_a_short_way(run):
    tiles = new("sliding", (7, 7), seed=1)
    assert run("export", to_json(tiles), "--out", "end.png", "--time-limit", "inf").status == 0
    goal = tiles.changed(tiles=tuple(map(tuple, np.reshape(tiles.shape.goal, (7, 7)).tolist())))
    with Image.open("end.png") as shown:
        assert shown.tobytes() == picture(goal).tobytes()
