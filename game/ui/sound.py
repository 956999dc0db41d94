"""A few soft sounds, synthesized when first needed. With no sound device there is silence."""

from functools import cache
from typing import Literal

import numpy as np
import pygame

Sound = Literal["move", "hint", "refuse", "win", "gem", "key", "door", "slide", "step", "knock", "leap", "land"]

_RATE = 44100
_PEAK = 3000  # of a note, out of 32,767
_ATTACK_SECONDS = 0.004  # a short rise avoids a click
_HISS = 0  # in place of a pitch
_HISS_SMOOTHING = 24  # samples that are averaged, which takes the edge off a hiss
# Each note's start in seconds, its pitch in hertz, and the seconds in which it fades.
_NOTES: dict[Sound, tuple[tuple[float, float, float], ...]] = {
    "move": ((0, 392, 0.02),),
    "hint": ((0, 659, 0.06), (0.07, 880, 0.09)),
    "refuse": ((0, _HISS, 0.015), (0, 147, 0.04), (0.09, 123, 0.04)),
    "win": ((0, 523, 0.15), (0.11, 659, 0.15), (0.22, 784, 0.15), (0.33, 1047, 0.3)),
    "gem": ((0, 1319, 0.04), (0.06, 1976, 0.1)),
    "key": ((0, 1568, 0.02), (0.04, 1175, 0.02), (0.08, 1760, 0.06)),
    "door": ((0, 784, 0.01), (0.06, 196, 0.06), (0.15, 294, 0.12)),
    "slide": ((0, _HISS, 0.1), (0.05, 1175, 0.02), (0.11, 1319, 0.03)),
    "step": ((0, 294, 0.012), (0.07, 349, 0.012)),
    "knock": ((0, _HISS, 0.02), (0.08, 440, 0.014), (0.08, 1130, 0.006)),
    "leap": ((0, _HISS, 0.05), (0.2, 247, 0.025), (0.2, 660, 0.008)),
    "land": ((0, 247, 0.025), (0, 660, 0.008)),
}


def play_sound(name: Sound) -> None:
    """Play a sound if that is possible."""
    if _has_device() and pygame.mixer.get_init():
        _synthesized(name).play()


@cache
def _has_device() -> bool:
    try:
        pygame.mixer.init(_RATE, size=-16, channels=1, buffer=512, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    return True


@cache
def _synthesized(name: Sound) -> "pygame.mixer.Sound":
    notes = _NOTES[name]
    time = np.arange(int(_RATE * max(start + 6 * fade for start, _, fade in notes))) / _RATE
    wave = np.zeros_like(time)
    noise = np.random.default_rng(0).uniform(-1, 1, len(time))
    hiss = np.convolve(noise, np.hanning(_HISS_SMOOTHING) / 6, "same")
    for start, pitch, fade in notes:
        since = np.maximum(time - start, 0)
        envelope = np.minimum(since / _ATTACK_SECONDS, 1) * np.exp(-since / fade)
        wave += envelope * (hiss if pitch == _HISS else np.sin(2 * np.pi * pitch * since))
    return pygame.mixer.Sound(buffer=(wave * _PEAK).astype(np.int16).tobytes())
