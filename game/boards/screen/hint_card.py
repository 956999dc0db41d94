"""The hint card. It shows a hint and its reason, what the solver is doing, or the score of a win."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Generic, NamedTuple

from pygame import FRect

from hintwise.game.boards.board import AnyBoard, View
from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.requests import Action, Choose, OpenLesson, OpenLevel, Switch
from hintwise.game.session import coach
from hintwise.game.session.auto_solve import AutoState
from hintwise.game.session.hints import aim_of
from hintwise.game.session.streak import current_streak
from hintwise.game.session.wording import clock
from hintwise.game.storage.profile import Result
from hintwise.game.tasks.task import Task
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.layout import columns, cut_bottom, cut_top, inset
from hintwise.game.ui.motion import swell
from hintwise.game.ui.theme import BODY, HEADING, SMALL, TINY, Colour, Theme
from hintwise.game.ui.widgets import Style, button, card, meter, pressable, stars, tabs
from hintwise.levels.campaign import day_of_daily
from hintwise.levels.lesson import AnyLesson, find_lesson, lessons_of
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Hint, Move, figure, plural
from hintwise.solvers.answers import Style as HintStyle
from hintwise.solvers.puzzle import Position

_STYLE_NAMES: dict[HintStyle, str] = {"teach": "Teach me", "fewest": "Fewest moves"}
_INVITATIONS: dict[HintStyle, str] = {
    "teach": "A hint names your next aim, then shows how.",
    "fewest": "A hint shows one move from here, and says why.",
}
_MAX_HEADLINE_LINES = 3
_CAPTION_LINES = 5  # kept free while captions follow one another, so that the buttons stay still
_TALL = 10_000  # a height that leaves room for all of the card's parts


@dataclass(frozen=True)
class Content:
    """What the card says, and its buttons."""

    headline: str
    detail: str
    buttons: Sequence[Action]
    colour: Colour | None = None  # of the headline and the outline
    first_style: Style = "raised"


class _Parts(NamedTuple):
    """Where each part of the card lies, from the top. One that is not shown has no height."""

    styles: FRect
    headline: FRect
    text: FRect
    lesson: FRect
    building: FRect
    buttons: FRect


class HintCard(Generic[Position, Move]):
    """Gives H its action and label, and draws what the solver says. It also answers "On track?"."""

    offers_styles = True  # for a puzzle that has lessons

    def __init__(self, game: OpenGame[Position, Move], next_level: Callable[[AnyLevel], AnyLevel | None]) -> None:
        self.game = game
        self.session = game.session
        self.board: AnyBoard = game.board
        self._next_level = next_level
        self._remark: coach.Remark | None = None
        self._remarked_on = game.session.state.latest

    @property
    def is_open(self) -> bool:
        """Whether it shows an answer that Esc would put away."""
        return bool(self.session.hint or self.session.hints.step_under_way or self._remark)

    @property
    def is_busy(self) -> bool:
        """Whether there is a solver to stop, or an answer to put away."""
        session = self.session
        return session.is_waiting or session.hints.is_thinking or session.auto.is_moving or self.is_open

    @property
    def hint_at_hand(self) -> Hint[Move] | None:
        """The hint on show, unless the player has turned to another part of the level than it is about."""
        return self.session.hint

    def question(self) -> Task[Hint[Move]] | None:
        """What H asks the solver, or None for a hint about the whole level."""
        return None

    def press_hint(self) -> None:
        """What H does."""
        if self.session.hint is not self.hint_at_hand:
            self.session.auto.stop()
        self.session.press_hint(self.question())

    def think_ahead(self, seconds: float) -> None:
        """Let time pass, and have the next hint worked out if H would ask for one."""
        session = self.session
        if self.hint_at_hand or session.is_finished or session.is_waiting or session.auto.is_moving:
            session.hints.ahead.stop()
        else:
            session.hints.think_ahead(seconds, self.question())

    def toggle_auto(self) -> Choose | None:
        """Start or pause auto-solve."""
        self.session.auto.toggle()
        return None

    def close(self) -> None:
        """Stop the solver, and put its answer away."""
        self.session.auto.stop()
        self._drop_remark()

    def update(self) -> None:
        """Drop a remark on a position that the player has left."""
        session = self.session
        has_moved = self._remarked_on is not session.state.latest
        if self._remark and (has_moved or session.is_waiting or session.hint):
            self._drop_remark()

    def hint_action(self) -> Action:
        """H, with a label that says what it does now."""
        hint, label = self.hint_at_hand, "Hint"
        if hint and (following := self.session.hints.following):
            usual = "Show me how" if hint.technique else "Tell me more"
            label = self.game.descriptor.hint_label(following) or usual
        elif self.session.hints.step_under_way and not self._is_captioning:
            label = "Show me how"
        elif hint and hint.moves:
            label = "Play it" if hint.status == "move" else "Fix it"
        elif hint and hint.undo:
            label = f"Undo {hint.undo}"
        enabled = not (hint and hint.status == "impossible")
        return Action(label, self.press_hint, ("H", "?", "Ctrl+H"), enabled=enabled)

    def next_action(self) -> Action:
        """Where to go after a win."""
        if following := self._next_level(self.session.level):
            return Action("Next level", partial(OpenLevel, following), ("Enter",))
        return Action("New puzzle", self.game.ask_for_new, ("Enter",))

    def track_action(self) -> Action:
        """Ask whether all is well, without being told a move."""
        return Action("On track?", self._ask_track, ("T", "F6"), enabled=not self.session.is_finished)

    def teaching_actions(self) -> list[Action]:
        """The keys that change the style of hints, and open the lesson that a hint names."""
        if not self._has_styles:
            return []
        other = next(style for style in _STYLE_NAMES if style != self.session.hints.style)
        actions = [Action(_STYLE_NAMES[other], partial(self._choose_style, other), ("Ctrl+T",))]
        if lesson := self._lesson():
            actions.insert(0, Action("Lesson", partial(OpenLesson, lesson), ("Ctrl+L",)))
        return actions

    def height(self, canvas: Canvas, room: FRect) -> float:
        """The height that the card needs, within `room`."""
        content = self._content(canvas.theme)
        pad, size, _ = _measures(canvas)
        lines = len(canvas.wrap(content.detail, room.width - 2 * pad, size))
        fewest_lines = _CAPTION_LINES if self._is_captioning else 2
        text = max(fewest_lines, lines) * size * LINE_SPACING
        return min(room.height, text + _TALL - self._parts(canvas, FRect(0, 0, room.width, _TALL), content).text.height)

    def draw(self, canvas: Canvas, rect: FRect, view: View[Position, Move]) -> None:
        """Draw the card."""
        theme, content = canvas.theme, self._content(canvas.theme)
        _, size, _ = _measures(canvas)
        parts = self._parts(canvas, rect, content)
        card(canvas, rect, content.colour)
        if parts.styles.height:
            self._draw_styles(canvas, parts.styles)
        head = parts.headline
        large = _headline_size(canvas, content.headline, head.width)
        canvas.paragraph(content.headline, head, large, content.colour or theme.text, bold=True)
        if self.game.result:
            grown = 1 + 0.4 * swell(view.won or 0, 0.2, 0.7)
            stars(canvas, (head.right - 1.6 * large * grown, head.centery), self.game.result.stars, large * grown)
        if progress := self.game.builder.progress:
            strip = parts.building
            canvas.text(progress.label, (strip.left, strip.top + 10), TINY, theme.quiet, width=strip.width)
            meter(canvas, cut_bottom(strip, 4)[0], progress.fraction, theme.player)
        text_size = _size_that_fits(canvas, content.detail, parts.text, size)
        canvas.paragraph(content.detail, parts.text, text_size, theme.text if content.colour else theme.quiet)
        if lesson := self._lesson():
            _draw_lesson_link(canvas, parts.lesson, lesson, size)
        for number, place in enumerate(columns(parts.buttons, len(content.buttons), 8)):
            style = "raised" if number else content.first_style
            button(canvas, place, content.buttons[number], style, name=("card", number), size=size - 1)

    def _parts(self, canvas: Canvas, rect: FRect, content: Content) -> _Parts:
        pad, _, row = _measures(canvas)
        styles, rest = cut_top(inset(rect, pad), 32, pad / 2 + 2) if self._has_styles else cut_top(inset(rect, pad), 0)
        large = _headline_size(canvas, content.headline, rest.width)
        lines = len(canvas.wrap(content.headline, rest.width, large, bold=True))
        headline, rest = cut_top(rest, min(lines, _MAX_HEADLINE_LINES) * large * LINE_SPACING, 2)
        buttons, rest = cut_bottom(rest, row, pad / 2)
        building, rest = cut_bottom(rest, 24 if self.game.builder.progress else 0)
        lesson, text = cut_bottom(rest, 26, 2) if self._lesson() else cut_bottom(rest, 0)
        return _Parts(styles, headline, text, lesson, building, buttons)

    def _draw_styles(self, canvas: Canvas, rect: FRect) -> None:
        choices = [
            Action(name, partial(self._choose_style, style), on=style == self.session.hints.style)
            for style, name in _STYLE_NAMES.items()
        ]
        canvas.box(rect, canvas.theme.line, 12, outline=1)
        tabs(canvas, rect, choices, "style", SMALL - 1)

    @property
    def _has_styles(self) -> bool:
        """Whether there is a hint to give, and a method to teach."""
        return self.offers_styles and bool(lessons_of(self.session.level.puzzle)) and not self.session.is_finished

    @property
    def _is_captioning(self) -> bool:
        """Whether teaching steps are playing by themselves."""
        return self.session.hints.step_under_way is not None and self.session.auto.state is not AutoState.OFF

    def _choose_style(self, style: HintStyle) -> None:
        self.session.choose_style(style)
        self.game.profile.change_settings(hint_style=style)

    def _lesson(self) -> AnyLesson | None:
        """The lesson on the technique that the card speaks of."""
        step = self.session.hints.step_under_way
        hint = step.hint if step else self.session.hint
        return find_lesson(self.session.level.puzzle, hint.technique) if hint else None

    def _content(self, theme: Theme) -> Content:
        session = self.session
        auto, stop = Action("Auto-solve", self.toggle_auto), Action("Stop", self.close)
        if self.game.result:
            return self._score(self.game.result, theme)
        pause = Action("Pause", session.auto.toggle)
        if session.auto.state is AutoState.REWINDING:
            moves = plural(session.auto.moves_to_rewind, "move")
            return Content("Rewinding", f"This was a dead end: {moves} to take back.", [pause])
        if step := session.hints.step_under_way:
            return self._step(step.hint, auto, pause, theme)
        if session.auto.state is AutoState.PLAYING:
            moves = plural(session.state.moves_ahead, "move")
            return Content("Auto-solving", f"{moves} to go. Make a move of your own to take over.", [pause])
        if session.auto.state is AutoState.AWAITING_PLAN and session.hint and session.hint.plan:
            found = f"{plural(len(session.hint.plan), 'move')} will do. Looking for a shorter way."
            return Content("Thinking…", found, [Action("Start now", session.auto.toggle), stop])
        if session.is_waiting:
            return Content("Thinking…", "You can keep playing: a move stops the search.", [stop])
        if session.hint:
            return self.advice(session.hint, theme)
        if self._remark:
            is_solvable, headline, detail = self._remark
            colour = theme.quiet
            if is_solvable is not None:
                colour = theme.done if is_solvable else theme.error
            return Content(headline, detail, [self.hint_action(), auto], colour)
        return self.invitation(theme)

    def invitation(self, theme: Theme) -> Content:
        """What the card says while it has no answer to show."""
        detail = _INVITATIONS[self.session.hints.style if self._has_styles else "fewest"]
        return Content("Stuck?", detail, [self.hint_action(), self.track_action()], first_style="hint")

    def _step(self, hint: Hint[Move], auto: Action, pause: Action, theme: Theme) -> Content:
        """The caption of a step that plays by itself, or the aim that the player is working at."""
        if self._is_captioning:
            return Content(hint.headline, hint.detail, [pause], theme.hint)
        aim = aim_of(hint) or hint
        detail = "Keep going: the aim stays marked until you reach it."
        return Content(aim.headline, detail, [self.hint_action(), auto], theme.hint, "hint")

    def advice(self, hint: Hint[Move], theme: Theme) -> Content:
        """What the card says of the hint on show."""
        auto = Action("Auto-solve", self.toggle_auto)
        if hint.status == "move":
            buttons = [self.hint_action(), self.beside_hint(hint, auto)]
            return Content(hint.headline, hint.detail, buttons, theme.hint, "hint")
        if hint.status == "dead_end":
            return Content(hint.headline, hint.detail, [self.hint_action(), auto], theme.error, "hint")
        if hint.status == "impossible":
            return Content(hint.headline, hint.detail, [Action("New puzzle", self.game.ask_for_new)], theme.error)
        return Content(hint.headline, hint.detail, [Action("Try again", self.press_hint)], theme.quiet)

    def beside_hint(self, hint: Hint[Move], usual: Action) -> Action:
        """The second button under a hint that names a move."""
        can_skip_nudges = self.session.hints.following and hint.moves
        return Action("Play it", self.session.take_hint) if can_skip_nudges else usual

    def summary(self, result: Result, hints: str) -> str:
        """How a won game went. `hints` is their number in words."""
        moves, par = len(self.session.state.moves), self.game.par
        cost = "" if result.cost == moves else f" costing {figure(result.cost)}"
        facts = f"{plural(moves, 'move')}{cost} in {clock(result.seconds)}, with {hints}."
        if result.is_fewest:
            return f"{facts} The fewest moves possible! ◆"
        if par is not None:
            facts += f" Par, the solver's own result, is {figure(par)}."
        if self.game.method_cost:
            facts += f" The method takes {figure(self.game.method_cost)}."
        return facts

    def _score(self, result: Result, theme: Theme) -> Content:
        hints = plural(result.hints, "hint") if result.hints else "no hints"
        facts = self.summary(result, hints) + self._records(result)
        # After many hints the method's length is not worked out, so the cost that is allowed is not known.
        known_par = self.game.par if result.hints <= coach.STAR_LIMITS[2][1] else None
        if next_star := coach.next_star(result.stars, result.cost, known_par, self.game.method_cost):
            facts += f"\n{next_star}"
        review = Action("Review", partial(Switch, "Review"))
        return Content("Solved!", facts, [self.next_action(), review], theme.done, "primary")

    def _records(self, result: Result) -> str:
        """What a win means beside the player's earlier ones: their best time, and their streak."""
        level_id, today = self.session.level.id, date.today()
        records = ""
        best_time = self.game.profile.best_time(level_id)
        if best_time == result.seconds and not result.hints:
            records += " Your best time."
        elif best_time is not None:
            records += f" Your best time is {clock(best_time)}."
        if day_of_daily(level_id) == today:
            records += f" Streak: {plural(current_streak(self.game.profile.daily_days(), today), 'day')}."
        return records

    def _ask_track(self) -> None:
        session = self.session
        session.auto.stop()
        self._remark = coach.Remark(None, "Checking…", "")
        self._remarked_on = session.state.latest
        task = Task(coach.on_track, session.level, session.state.moves)
        self.game.worker.submit("track", task, lambda remark: setattr(self, "_remark", remark), urgent=True)

    def _drop_remark(self) -> None:
        self.game.worker.cancel("track")
        self._remark = None


def _draw_lesson_link(canvas: Canvas, rect: FRect, lesson: AnyLesson, size: float) -> None:
    label = f"Lesson: {lesson.title} →"
    pressable(canvas, rect.inflate(12, 0), "lesson", partial(OpenLesson, lesson), None, 8)
    size = canvas.fitting(label, size - 1, rect.width, bold=True)
    canvas.text(label, rect.midleft, size, canvas.theme.player, bold=True, width=rect.width)


def _headline_size(canvas: Canvas, headline: str, width: float) -> float:
    """A headline shrinks a little to stay on one line, and then wraps."""
    largest = HEADING - 4 if canvas.is_tight else HEADING
    return max(largest - 3, canvas.fitting(headline, largest, width, bold=True))


def _size_that_fits(canvas: Canvas, text: str, rect: FRect, size: float) -> float:
    while size > TINY - 1 and len(canvas.wrap(text, rect.width, size)) * size * LINE_SPACING > rect.height + 0.1:
        size -= 1
    return size


def _measures(canvas: Canvas) -> tuple[float, float, float]:
    """The padding, the size of the text and the height of the buttons."""
    return (12, SMALL - 1, 32) if canvas.is_tight else (20, BODY - 1, 40)
