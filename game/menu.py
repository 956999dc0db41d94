"""What can be done in every scene: the settings, files, the clipboard and help."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial

from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.opening import open_source
from hintwise.game.requests import Action, Browse, Choose, Go, Notice, Request
from hintwise.game.storage.profile import Profile
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.window import copy_text, pasted_text
from hintwise.levels import to_json
from hintwise.levels.level import AnyLevel
from hintwise.levels.source import Source

_MENU = Action("Menu", lambda: Go.MENU, ("F10",))
_HELP = Action("Help and keys", lambda: Go.HELP, ("F1",))
_QUIT = Action("Quit", lambda: Go.QUIT, ("Ctrl+Q",))


@dataclass(frozen=True)
class Menu:
    """The scene's own entries, and those that no scene has to offer itself."""

    profile: Profile
    scene: Scene
    game: OpenGame[Hashable, Hashable] | None
    is_fullscreen: bool

    def request(self) -> Choose:
        """The menu itself: the few entries that a player wants most, and a way into each group of the rest."""
        back = Action("Back", self.request)
        ways = [Action(f"{name}…", partial(Choose, name, [*group, back])) for name, group in self._groups().items()]
        return Choose("Menu", [*self.scene.menu_actions(), *ways, _HELP, _QUIT])

    def actions(self) -> list[Action]:
        """What the keys do while the menu is closed."""
        return [_MENU, _HELP, _QUIT, *self._tools(), *self._settings()]

    def help(self) -> Choose:
        """The help page: the rules, the scene's own few keys, and a button for each group of the others."""
        scene = self.scene
        groups = {"Game": [*scene.menu_actions(), _MENU, _QUIT], **self._groups(), "Playback": scene.playback_actions()}
        buttons, grouped = [], set[str]()
        for name, group in groups.items():
            if with_keys := [action for action in scene.with_working_keys(group) if action.keys]:
                buttons.append(Action(f"{name} keys…", partial(Choose, name, with_keys)))
                grouped |= {action.keys[0] for action in with_keys}
        own = [Action(f"{key}: {label}", lambda: None, enabled=False) for key, label in scene.keys()]
        own += [each for each in scene.with_working_keys(scene.actions()) if each.keys and each.keys[0] not in grouped]
        if not scene.takes("Tab"):
            own.append(Action("Tab: go to the buttons", lambda: None, enabled=False))
        entries = [replace(each, label=each.label[:1].upper() + each.label[1:]) for each in own]
        title, text = scene.help()
        return Choose(title, entries, text, [*buttons, Action("Close", lambda: None, ("F1",))], focus="Close")

    def _groups(self) -> dict[str, list[Action]]:
        groups = self.scene.menu_groups()
        groups.setdefault("Tools", []).extend(self._tools())
        groups.setdefault("Settings", []).extend(self._settings())
        return {name: group for name, group in groups.items() if group}

    def _tools(self) -> list[Action]:
        return [
            Action("Open a file", lambda: Browse("Open a file"), ("Ctrl+O",)),
            Action("Copy the position", self._copy, ("Ctrl+C",), enabled=self.game is not None),
            Action("Paste a position", _paste, ("Ctrl+V",)),
        ]

    def _settings(self) -> list[Action]:
        settings, change = self.profile.settings, self.profile.change_settings
        is_light, is_calm = settings.theme == "light", settings.reduce_motion
        return [
            Action("Sound", self._toggle_sound, ("M",), on=settings.sound),
            Action("Light theme", lambda: change(theme="dark" if is_light else "light"), on=is_light),
            Action("Reduce motion", lambda: change(reduce_motion=not is_calm), on=is_calm),
            Action("Fullscreen", lambda: Go.FULLSCREEN, ("F11",), on=self.is_fullscreen),
        ]

    def _toggle_sound(self) -> Notice:
        self.profile.change_settings(sound=not self.profile.settings.sound)
        return Notice("Sound is on." if self.profile.settings.sound else "Sound is off.")

    def _copy(self) -> Notice:
        game, level = self.game, self.scene.shown_level()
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
