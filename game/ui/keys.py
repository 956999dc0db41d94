"""Key presses by the names that the help page shows: "H", "Ctrl+Z", "Shift+Tab", "?", "Left"."""

import sys

import pygame
from pygame.event import Event

ARROWS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}  # as a step in rows and columns
VERTICAL_STEPS = {"Up": -1, "Down": 1}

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
    pygame.K_INSERT: "Insert",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
} | {pygame.K_F1 + number: f"F{number + 1}" for number in range(12)}

# SDL does not say what a key types with Shift, so here are the game's symbols that need it, by place and plain sign.
_SHIFTED = {
    (pygame.KSCAN_SLASH, "/"): "?",  # English
    (pygame.KSCAN_M, ","): "?",  # French
    (pygame.KSCAN_COMMA, ";"): ".",
    (pygame.KSCAN_MINUS, "ß"): "?",  # German
    (pygame.KSCAN_MINUS, "'"): "?",  # Italian, Spanish
    (pygame.KSCAN_MINUS, "+"): "?",  # Nordic
}
_US_SYMBOLS = {
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
} | {pygame.KSCAN_1 + offset: digit for offset, digit in enumerate("1234567890")}
_GAME_SYMBOLS = ",.-+=?"


def key_of(event: Event) -> str:
    """The name of the key that this event presses, or "" for any other event. Cmd counts as Ctrl."""
    if event.type != pygame.KEYDOWN or _belongs_to_desktop(event):
        return ""
    control = is_shortcut(event)
    typed: str = event.unicode if event.unicode.isprintable() else ""
    letter = _latin_letter(event)
    if event.key in _NAMED:
        name = _NAMED[event.key]
    elif typed and not typed.isalpha() and not control:
        return typed  # a digit or a symbol is its own name, whatever Shift had to do with it
    elif letter and not control:
        return letter  # a capital is the same key
    else:
        name = letter or typed.upper()
    if not name:
        return ""
    if event.mod & pygame.KMOD_SHIFT:
        name = f"Shift+{name}"
    return f"Ctrl+{name}" if control else name


def movement_key(event: Event) -> str:
    """Like `key_of`, without Shift, and with letters named by their place: W A S D are Z Q S D on a French keyboard."""
    key = key_of(event).removeprefix("Shift+")
    if len(key) != 1 or event.scancode == pygame.KSCAN_UNKNOWN:
        return key
    if letter := _us_letter(event):
        return letter
    return "" if key.isalpha() else key


def is_shortcut(event: Event) -> bool:
    """Whether a key is pressed with Ctrl or Cmd. On Windows, Ctrl with Alt is AltGr, which types a character."""
    return bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not event.mod & pygame.KMOD_ALT


def guess_text(event: Event) -> str:
    """What a key press would have typed, had text input been on."""
    if event.key == pygame.K_SPACE:
        return " "
    sign = pygame.key.name(event.key, use_compat=False).removeprefix("Keypad ")
    if len(sign) != 1:
        return ""
    has_shift = bool(event.mod & pygame.KMOD_SHIFT)
    if has_shift and (event.scancode, sign) in _SHIFTED:
        return _SHIFTED[event.scancode, sign]
    is_capital = has_shift != bool(event.mod & pygame.KMOD_CAPS)
    return sign.upper() if is_capital else sign.lower()


def command_sign(event: Event) -> str:
    """The sign on a key, while no text is wanted. If the game has no use for that, its sign on a US keyboard."""
    text = guess_text(event)
    if text and (text in _GAME_SYMBOLS or (text.isascii() and text.isalnum())):
        return text
    return _US_SYMBOLS.get(event.scancode, text)


def _belongs_to_desktop(event: Event) -> bool:
    """Whether the desktop acts on this key: Cmd+H on a Mac, and elsewhere any key with the Windows key."""
    if not event.mod & pygame.KMOD_GUI:
        return False
    return sys.platform != "darwin" or _latin_letter(event) == "H"


def _latin_letter(event: Event) -> str:
    """The capital letter on a key, or "". In a layout without Latin letters it is the one on a US keyboard."""
    if pygame.K_a <= event.key <= pygame.K_z:
        return chr(event.key).upper()
    return _us_letter(event)


def _us_letter(event: Event) -> str:
    """The letter that a US keyboard has in this key's place, or ""."""
    if pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        return chr(ord("A") + event.scancode - pygame.KSCAN_A)
    return ""


def is_click(event: Event) -> bool:
    """Whether this event presses the main mouse button."""
    return event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT


def is_drag(event: Event) -> bool:
    """Whether this event moves the pointer with the main button held."""
    return event.type == pygame.MOUSEMOTION and bool(event.buttons[0])


def is_release(event: Event) -> bool:
    """Whether this event lets go of the main mouse button."""
    return event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
