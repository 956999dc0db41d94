"""What can be done in every scene: the settings, files, the clipboard and help."""

from collections.abc import Hashable

from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.opening import open_source
from hintwise.game.requests import Action, Browse, Choose, Go, Notice, Request
from hintwise.game.storage.profile import Profile
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.window import copy_text, pasted_text
from hintwise.levels import to_json
from hintwise.levels.level import AnyLevel
from hintwise.levels.source import Source


class Menu:
    """The actions that no scene has to offer itself."""

    def __init__(
        self, profile: Profile, scene: Scene, game: OpenGame[Hashable, Hashable] | None, is_fullscreen: bool
    ) -> None:
        self._profile = profile
        self._scene = scene
        self._game = game
        self._is_fullscreen = is_fullscreen

    def request(self) -> Choose:
        """The menu itself: the scene's own entries, and beside them these."""
        own = self._scene.menu_actions()
        return Choose("Menu", [*own, *self._entries()], len(own))

    def actions(self) -> list[Action]:
        """What the keys do while the menu is closed."""
        return [Action("menu", self.request, ("F10",)), *self._entries()]

    def _entries(self) -> list[Action]:
        settings, change = self._profile.settings, self._profile.change_settings
        is_light, is_calm = settings.theme == "light", settings.reduce_motion
        return [
            Action("Help and keys", lambda: Go.HELP, ("F1",)),
            Action("Light theme", lambda: change(theme="dark" if is_light else "light"), on=is_light),
            Action("Sound", self._toggle_sound, ("M",), on=settings.sound),
            Action("Reduce motion", lambda: change(reduce_motion=not is_calm), on=is_calm),
            Action("Fullscreen", lambda: Go.FULLSCREEN, ("F11",), on=self._is_fullscreen),
            Action("Open a file", lambda: Browse("Open a file"), ("Ctrl+O",)),
            Action("Copy the position", self._copy, ("Ctrl+C",), enabled=self._game is not None),
            Action("Paste a position", _paste, ("Ctrl+V",)),
            Action("Quit", lambda: Go.QUIT, ("Ctrl+Q",)),
        ]

    def _toggle_sound(self) -> Notice:
        self._profile.change_settings(sound=not self._profile.settings.sound)
        return Notice("Sound is on." if self._profile.settings.sound else "Sound is off.")

    def _copy(self) -> Notice:
        game, level = self._game, self._scene.shown_level()
        if game is None or level is None:
            return Notice("There is no position to copy.")
        without_answers = game.secret.level_without if game.secret else None
        if without_answers is None:
            return _copy_level(level, Notice("The position is on the clipboard."))

        def copy_answers() -> Notice:
            game.reveal_answers()
            return _copy_level(level, Notice("The puzzle is on the clipboard, with its answers."))

        offer = Action("Copy them too, for no star", copy_answers)
        notice = Notice("The puzzle is on the clipboard, without its answers.", offer)
        return _copy_level(without_answers.changed(moves=level.moves), notice)


def _copy_level(level: AnyLevel, success: Notice) -> Notice:
    return success if copy_text(to_json(level)) else Notice("The clipboard is not available.")


def _paste() -> Request:
    text = pasted_text()
    if not text.strip():
        return Notice("There is no text on the clipboard.")
    return open_source(Source.of_text(text))
