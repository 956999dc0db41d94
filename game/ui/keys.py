"""Key presses by the names that the footer shows: "H", "Ctrl+Z", "Shift+Tab", "?", "Left"."""

import pygame
from pygame.event import Event

ARROWS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}  # as a step in rows and columns

_NAMED = {
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_SPACE: "Space",
    pygame.K_TAB: "Tab",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Delete",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
} | {pygame.K_F1 + number: f"F{number + 1}" for number in range(12)}


def key_of(event: Event) -> str:
    """The name of the key that this event presses, or "" for any other event. Cmd counts as Ctrl."""
    if event.type != pygame.KEYDOWN:
        return ""
    # AltGr arrives as Ctrl with Alt on Windows, and types a character.
    control = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_RALT
    shift = event.mod & pygame.KMOD_SHIFT
    typed: str = event.unicode
    if event.key in _NAMED:
        name = _NAMED[event.key]
    elif typed.isprintable() and typed and not typed.isalpha() and not control:
        return typed
    elif pygame.K_a <= event.key <= pygame.K_z:
        name, shift = chr(event.key).upper(), shift and control
    elif pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:  # a layout without Latin letters
        name, shift = chr(ord("A") + event.scancode - pygame.KSCAN_A), shift and control
    else:
        name = typed.upper() if typed.isprintable() else ""
    return name and "Ctrl+" * bool(control) + "Shift+" * bool(shift) + name


def is_click(event: Event) -> bool:
    """Whether this event presses the main mouse button."""
    return event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
