"""Which scene and dialog are in view, and the ways from one scene to another."""

from collections.abc import Hashable
from functools import partial

from hintwise.game import requests
from hintwise.game.boards.board import Secret
from hintwise.game.boards.registry import check_playable, descriptor_of
from hintwise.game.boards.screen.hint_card import Onward
from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.boards.screen.play_scene import PlayScene
from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.editor.scene import EditScene
from hintwise.game.home.dailies import DailiesScene
from hintwise.game.home.journey import MapScene
from hintwise.game.home.levels import LevelsScene
from hintwise.game.home.library import LibraryScene
from hintwise.game.home.onward import onward
from hintwise.game.home.scene import HomeScene
from hintwise.game.lab.screens.my_code import OwnChoice
from hintwise.game.lab.screens.scene import LabScene
from hintwise.game.lessons.scene import LessonScene
from hintwise.game.opening import open_file
from hintwise.game.requests import Action, Choose, Go, ModeName, Notice, Request
from hintwise.game.review.scene import ReviewScene
from hintwise.game.session.history import WHOLE_SOLUTION
from hintwise.game.session.wording import without_flags
from hintwise.game.storage.disk import Disk
from hintwise.game.storage.game_chain import GameChain
from hintwise.game.storage.migration import migrate_saves
from hintwise.game.storage.profile import Profile
from hintwise.game.storage.saves import Save, saved_games
from hintwise.game.tasks.background_builder import BackgroundBuilder
from hintwise.game.tasks.worker import Worker
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.dialogs.dialog import Dialog
from hintwise.game.ui.scene import Scene
from hintwise.levels import LevelError
from hintwise.levels.level import AnyLevel


class Navigator:
    """Makes each scene. It keeps the open game, and the list of levels or games that it was opened from."""

    def __init__(
        self, disk: Disk, profile: Profile, worker: Worker, builder: BackgroundBuilder, controls: Controls
    ) -> None:
        self._disk = disk
        self._profile = profile
        self._worker = worker
        self._builder = builder
        self._controls = controls
        migrate_saves(disk)
        self._home = HomeScene(disk, profile, controls)
        self._library = LibraryScene(disk, profile, controls)
        self._focus_under_dialog: Hashable = None
        self.game: OpenGame[Hashable, Hashable] | None = None
        self._modes: dict[ModeName, Scene] = {}  # kept, so that each is found as it was left
        self._own_code: list[OwnChoice] = []  # what the Lab was told to run, for the Labs of other levels to offer
        self._list: Scene | None = None
        self.dialog: Dialog | None = None
        self.scene: Scene = self._home
        self._before_lesson: Scene = self.scene
        self.scene.enter()

    def show_dialog(self, dialog: Dialog | None) -> None:
        """Lay a dialog over the scene, or take it away."""
        if self.dialog:
            self.dialog.leave()
        else:
            self._focus_under_dialog = self._controls.focus if self.scene.is_menu else None
        self.dialog = dialog
        self._controls.focus = None if dialog else self._focus_under_dialog
        if dialog:
            dialog.enter()

    def perform(self, request: requests.SceneRequest) -> Request | None:
        """Go to the scene that a request names, and return any request that follows from it."""
        match request:
            case requests.OpenLevel(level, save, mode, keep):
                return self.play(level, save, mode, keep=keep)
            case requests.OpenFile(path):
                self.show_dialog(None)
                return self.scene.dropped(path) or open_file(path)  # a board may want the file, as a picture
            case requests.Switch(mode):
                return self._ask_to_switch(mode)
            case requests.OpenLesson():
                self._open_lesson(request)
            case Go.FROM_LESSON:
                self.scene.leave()
                self._enter(self._before_lesson)
            case requests.ListLevels():
                self._show_list(LevelsScene(request, self._profile, self._controls))
            case requests.OpenMap(puzzle):
                self._show_list(MapScene(puzzle, self._profile, self._controls))
            case requests.OpenScene(make):
                self._show_list(make(self._disk, self._worker))
            case Go.DAILIES:
                self._show_list(DailiesScene(self._profile, self._controls))
            case Go.GAMES | Go.FINISHED | Go.OWN_LEVELS:
                self._library.tab = request
                self._show_list(self._library)
            case Go.BACK:
                if isinstance(self._list, MapScene) and self.game:
                    self._list.place = self.game.session.level.id
                self._show_list(self._list)
            case Go.HOME:
                self._show_list(None)
        return None

    def _show_list(self, scene: Scene | None) -> None:
        """Close the game, and show a list that the next game will lead back to. None shows the home screen."""
        self._list = scene
        self.close()
        self._enter(scene or self._home)

    def _open_lesson(self, request: requests.OpenLesson) -> None:
        """Show a lesson. A game that is open stays so."""
        if not isinstance(self.scene, LessonScene):
            self._before_lesson = self.scene
        self.scene.leave()
        if self.game:
            self.game.save()
        self._profile.record_opening(request.lesson.id)
        self._enter(LessonScene(request, self._profile, self._worker, self._builder))

    def play(
        self, level: AnyLevel, save: Save | None = None, mode: ModeName = "Play", *, keep: bool = False
    ) -> Notice | None:
        """Play a level, from where it was left if it brings no moves of its own. Raises LevelError.

        Returns what the player should be told, if anything.
        """
        if lost := descriptor_of(level).lost_file(level):
            question = lost.scene(save, self._controls, partial(draw_thumbnail, level=lost.stand_in))
            self.close()
            self._enter(question)
            return None
        check_playable(level)
        self.close()
        if keep and not level.title:
            level = level.changed(title="Pasted {}, {}×{}".format(level.kind.title.lower(), *level.size))
        notice = None
        if save is None and not level.moves and mode != "Edit":
            save = next(saved_games(self._disk, of=level), None)
            if save is None and (won := next(saved_games(self._disk, of=level, solved=True), None)):
                offer = Action("See that game", partial(requests.OpenLevel, won.level, won))
                notice = Notice("You have solved this before.", offer)
        if level.assumptions:
            notice = Notice(f"Note: {'; '.join(map(without_flags, level.assumptions))}.")
        if save:
            try:
                level = save.level.checked()
            except LevelError as error:
                notice = Notice(f"The saved game is left as it is, because {error}", is_failure=True)
                save = None
        chain = GameChain(self._disk, level, save)
        self.game = OpenGame(chain, self._profile, self._worker, self._builder, descriptor_of)
        if keep:
            self.game.keep()
        if mode != "Play" and self.game.secret and self.game.secret.level_without:
            self._profile.record_help(self.game.key, WHOLE_SOLUTION)
        self.game.opened_in = mode
        self._enter(self._mode(mode, self.game))
        return notice

    def switch(self, name: ModeName) -> None:
        """Look at the open game in another mode."""
        if self.game:
            self.game.opened_in = "Play"
            self.scene.leave()
            self._enter(self._mode(name, self.game))

    def _ask_to_switch(self, name: ModeName) -> Request | None:
        """Switch, but first ask if that would spoil the game: a stray E must not show a crossword's answers."""
        game = self.game
        secret = game.secret if game else None
        if game and name == "Lab" and game.has_stars_to_win and not game.session.is_finished:
            secret = Secret("shows the solution", "Open it, for no star today")
        if game is None or name == "Play" or secret is None:
            self.switch(name)
            return None

        def reveal() -> None:
            if game.secret:
                game.reveal_answers()
            self.switch(name)

        return Choose(f"{name} {secret.warning}", [Action("Keep playing", lambda: None), Action(secret.offer, reveal)])

    def follow_level(self) -> None:
        """Make a new play screen if the game has gone on to another level."""
        if _is_outdated(self.scene):
            self.switch("Play")

    def close(self) -> None:
        """Leave the scene, and close the open game."""
        self.scene.leave()
        if self.game:
            self.game.close()
        self.game = None
        self._modes = {}

    def window_title(self) -> str:
        """What the window is called."""
        if not self.game:
            return "Hintwise"
        words = self.game.title.replace("\0", " ").split()
        title = " ".join(words)[:80]
        return f"{title} (solved) - Hintwise" if self.game.session.is_finished else f"{title} - Hintwise"

    def _enter(self, scene: Scene) -> None:
        self.show_dialog(None)
        self._controls.focus = None
        self.scene = scene
        scene.enter()

    def _mode(self, name: ModeName, game: OpenGame[Hashable, Hashable]) -> Scene:
        if name not in self._modes or _is_outdated(self._modes[name]):
            game.update(0)  # so that it has a board for its level
            self._modes[name] = self._new_mode(name, game)
        if name == "Lab" and not game.session.is_finished:
            game.session.count_hints(*WHOLE_SOLUTION)
        return self._modes[name]

    def _new_mode(self, name: ModeName, game: OpenGame[Hashable, Hashable]) -> Scene:
        match name:
            case "Play":
                screen = game.descriptor.play_screen(game.session.level) or PlayScene
                return screen(game, self._onward)
            case "Review":
                return ReviewScene(game)
            case "Lab":
                return LabScene(game, self._own_code)
            case "Edit":
                return EditScene(game, self._disk)

    def _onward(self, level: AnyLevel) -> Onward:
        listed = self._list.request.levels if isinstance(self._list, LevelsScene) else ()
        return onward(self._profile, listed, level)


def _is_outdated(scene: Scene) -> bool:
    """Whether a scene is the play screen of a level that its game has left."""
    return isinstance(scene, PlayScene) and scene.board.level is not scene.session.level
