"""The Lab's scene: its keys, and where each of its parts goes."""

from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from hintwise.game.boards.board import View
from hintwise.game.boards.registry import search_view_for
from hintwise.game.boards.screen.mode import Mode
from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.lab.lane import Lane
from hintwise.game.lab.race import MAX_LANES, Race
from hintwise.game.lab.screens import menus
from hintwise.game.lab.screens.charts import ComparisonCard
from hintwise.game.lab.screens.check_card import draw_check
from hintwise.game.lab.screens.lane_card import LaneCard, draw_lanes, draw_narration
from hintwise.game.lab.screens.my_code import MyCode, OwnChoice
from hintwise.game.lab.screens.see_why import SeeWhy
from hintwise.game.requests import Action, Choose, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_bottom, cut_left, cut_right, cut_top, inset
from hintwise.game.ui.panels.transport import Transport
from hintwise.game.ui.theme import SMALL
from hintwise.game.ui.widgets import button, card, tabs
from hintwise.solvers.answers import figure, plural
from hintwise.solvers.search.catalog import usual_name
from hintwise.solvers.search.diagnosis.orders import KINDS


class LabScene(Mode[Hashable, Hashable]):
    """One to four lanes on one clock; or the chosen one alone, beside its reasons or its check."""

    name = "Lab"

    def __init__(self, game: OpenGame[Hashable, Hashable], allowed: list[OwnChoice]) -> None:
        super().__init__(game)
        self._allowed = allowed
        self.race = Race(self.session.level, self.session.state.moves, game.worker, game.descriptor.textbook)
        self.why = SeeWhy()
        self._comparison = ComparisonCard()

    def enter(self) -> None:
        level, state, race = self.session.level, self.session.state, self.race
        if race.level is not level or race.moves != state.moves:
            self.race = race.moved_to(level, state.moves)
        view = View(state.position, state.moves, picture=True)
        self._cards = [LaneCard(self.race, index, search_view_for(level), view) for index in range(MAX_LANES)]
        self._my_code = MyCode(self.race, self._allowed)
        self.race.resume()

    def is_running(self) -> bool:
        return self.race.is_running or self.race.awaits_own_code

    def leave(self) -> None:
        self.race.suspend()

    def update(self, seconds: float) -> bool:
        super().update(seconds)
        return self.race.poll()

    def run_clock(self, seconds: float, has_focus: bool) -> bool:
        return self.race.update(seconds)

    def dropped(self, path: Path) -> Request | None:
        return self._my_code.offer(path) if path.suffix.lower() == ".py" else None

    def escape(self) -> Request | None:
        if self.race.runner.checked:
            self._toggle_check()
            return None
        return super().escape()

    def heading(self) -> tuple[str, str]:
        level, played = self.session.level, len(self.race.moves)
        start = f"after {plural(played, 'move')}" if played else "from the start"
        return self.game.title, "{}, {}×{}, {}".format(level.kind.title, *level.size, start)

    def help(self) -> tuple[str, str]:
        return "The Lab", (
            "Each lane is a real search from the position on the board, and one step is one node. g is the cost "
            "so far, h is the heuristic's estimate of the rest, and the frontier is what waits to be expanded. "
            "See why shows a lane's tree, frontier and source. My code gives a search or a heuristic of your own "
            "a lane, and runs it again whenever you save it."
        )

    def own_actions(self) -> Sequence[Action]:
        race, lane = self.race, self._lane
        limit, add, check, my_code = self._toolbar_actions()
        return [
            Action("pause" if race.is_running else "run", race.toggle, ("Space", "F5")),
            Action("race" if self.race.is_alone else "see why", partial(self._show, not self.race.is_alone), ("W",)),
            my_code,
            Action("algorithm", partial(menus.algorithms, race, race.chosen), ("A",)),
            *self._walk_actions(),
            Action("heuristic", partial(menus.heuristics, race, race.chosen), ("H",), enabled=bool(lane.heuristic)),
            check,
            add,
            Action("next lane", partial(race.choose, race.chosen + 1), ("Right",)),
            *self.playback_actions(),
            Action("previous lane", partial(race.choose, race.chosen - 1), ("Left",)),
            Action(
                "remove the lane", partial(race.set_lane, race.chosen, None), ("Delete",), enabled=len(race.lanes) > 1
            ),
            limit,
        ]

    def playback_actions(self) -> Sequence[Action]:
        race, has_arcs = self.race, self.race.arc_count > 0
        return [
            *self._transport().actions(),
            Action("To the start", partial(race.seek, 0), ("Home", "R")),
            Action("To the end", partial(race.seek, race.length), ("End",)),
            Action("Arc back", lambda: race.seek_arc(race.arcs - 1), ("PageUp",), enabled=has_arcs, repeats=True),
            Action("Next arc", lambda: race.seek_arc(race.arcs + 1), ("PageDown",), enabled=has_arcs, repeats=True),
        ]

    @property
    def _lane(self) -> Lane:
        return self.race.lanes[self.race.chosen]

    def _show(self, why: bool) -> None:
        self.race.shows_why = why
        self.race.runner.check(None)

    def _toggle_check(self) -> Choose | None:
        """A search of the user's is checked as the kind that it is named for, or else as the one that they choose."""
        runner, search = self.race.runner, self._lane.own_search
        if runner.checked or search is None:
            runner.check(None if runner.checked else self._lane)
        elif usual_name(search.name) in KINDS:
            self._check_as(usual_name(search.name))
        else:
            return Choose("Check it as", menus.kinds(self._check_as))
        return None

    def _check_as(self, kind: str) -> None:
        self._lane.kind, self._lane.diagnosis = kind, None
        self.race.runner.check(self._lane)

    def _walk_actions(self) -> Sequence[Action]:
        """Up and Down, for a diagnosis or for the lane's reasons."""
        lane = self._lane
        if self.race.runner.checked and lane.diagnosis:
            back, on = max(lane.step - 1, 0), min(lane.step + 1, lane.diagnosis.parting)
            return [
                Action("check back", partial(setattr, lane, "step", back), ("Up",), repeats=True),
                Action("check on", partial(setattr, lane, "step", on), ("Down",), repeats=True),
            ]
        return self.why.actions(self.race.frame(lane)) if self.race.shows_why else ()

    def _toolbar_actions(self) -> list[Action]:
        """The toolbar's buttons, from right to left."""
        race, count = self.race, len(self.race.lanes)
        limit = figure(race.limit.nodes) if race.limit.nodes else f"{race.limit.seconds:g} s"
        check = "Check search" if self._lane.own_search else "Check heuristic"
        return [
            Action(f"Limit {limit}", partial(menus.limits, race), ("K",)),
            Action("Add a lane", partial(menus.algorithms, race, count), ("N",), enabled=count < MAX_LANES),
            Action(check, self._toggle_check, ("T",), enabled=race.can_check(self._lane)),
            Action("My code", self._my_code.menu, ("C",)),
        ]

    def _transport(self) -> Transport:
        race = self.race
        return Transport(
            playing=race.is_running,
            at=race.steps,
            length=race.length,
            unit="step",
            speed=f"{figure(race.pace.rate)} a second",
            toggle=race.toggle,
            step=lambda direction: race.seek(race.steps + direction),
            seek=race.seek,
            change_speed=race.pace.change,
        )

    # Drawing

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        gap = canvas.gap
        toolbar, area = cut_top(area, 32, 8)
        transport, area = cut_bottom(area, 48 if canvas.is_tight else 56, gap)
        self._draw_toolbar(canvas, toolbar)
        if self.race.is_alone:
            self._draw_alone(canvas, area)
        else:
            self._draw_race(canvas, area)
        card(canvas, transport)
        self._transport().draw(canvas, transport)

    def _draw_toolbar(self, canvas: Canvas, rect: FRect) -> None:
        strip, rest = cut_left(rect, min(168, rect.width / 3), 8)
        views = [
            Action("Race", partial(self._show, False), on=not self.race.is_alone),
            Action("See why", partial(self._show, True), on=self.race.shows_why and not self.race.runner.checked),
        ]
        canvas.box(strip, canvas.theme.panel, 10)
        tabs(canvas, strip, views, "view", SMALL - 1)
        actions = self._toolbar_actions()
        width = min(124, rest.width / len(actions) - 6)
        for action in actions:
            place, rest = cut_right(rest, width, 6)
            button(canvas, inset(place, 0, 1), action, "plain", size=SMALL - 1)

    def _draw_race(self, canvas: Canvas, area: FRect) -> None:
        gap = canvas.gap
        rows = max(2, len(self.race.lanes))  # of results; the boards get what those do not need
        notes, lanes = cut_bottom(area, 96 + 10 * rows if canvas.is_tight else 104 + 14 * rows, gap)
        draw_lanes(canvas, lanes, self._cards[: len(self.race.lanes)])
        words, figures = cut_left(notes, notes.width * 0.44, gap)
        draw_narration(canvas, words, self._cards[self.race.chosen])
        self._comparison.draw(canvas, figures, self.race)

    def _draw_alone(self, canvas: Canvas, area: FRect) -> None:
        gap, chosen, tight = canvas.gap, self._cards[self.race.chosen], canvas.is_tight
        left, right = cut_left(area, area.width * (0.42 if tight else 0.31), gap)
        words, board = cut_bottom(left, 124 if tight else 168, gap)
        draw_lanes(canvas, board, [chosen])
        draw_narration(canvas, words, chosen)
        if self.race.runner.checked:
            draw_check(canvas, right, chosen, self._toggle_check)
        else:
            self.why.draw(canvas, right, chosen)
