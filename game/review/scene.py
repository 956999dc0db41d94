"""The coach's review: a grade for every move, a graph of the game, and the better move where there was one."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from pygame import FRect

from hintwise.game.boards.board import Motion, View
from hintwise.game.boards.registry import board_for
from hintwise.game.boards.screen.mode import Mode, side_panel
from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.boards.screen.steps import step_labels
from hintwise.game.requests import Action, OpenLesson, Request, Switch
from hintwise.game.session import coach
from hintwise.game.session.coach import GRADE_NAMES, MISTAKES, Grade
from hintwise.game.session.hints import find_hints
from hintwise.game.session.history import Help
from hintwise.game.tasks.task import Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Hotspot
from hintwise.game.ui.layout import Point, clamp, cut_bottom, cut_left, cut_top, inset
from hintwise.game.ui.motion import ease_out
from hintwise.game.ui.panels.strip import Message, cut_strip, draw_message
from hintwise.game.ui.theme import BUTTON_HEIGHT, SMALL, TINY, Colour, Theme
from hintwise.game.ui.widgets import ScrollList, button, card
from hintwise.levels.lesson import find_lesson
from hintwise.solvers.answers import Hint, Move, plural
from hintwise.solvers.puzzle import Position

_SIGNS = {"best": "✓", "method": "≈", "wasted": "△", "astray": "△", "fatal": "✗", "too late": "–", "unjudged": "?"}
_MOVE_SECONDS = 0.35


class ReviewScene(Mode[Position, Move]):
    """The moves so far, with their grades. It does not change the game until "Try from here"."""

    name = "Review"

    def __init__(self, game: OpenGame[Position, Move]) -> None:
        super().__init__(game)
        self._reviewed: object = None  # the level and the moves that the grades are for

    def enter(self) -> None:
        game = self.session.level, self.session.state.moves
        if game != self._reviewed:
            self._reviewed = game
            self._start_afresh()
        else:  # back from a drill, or another mode: the same move is still in view
            self._go_to(self._chosen)
            if self._has_chosen:
                self._find_better()
        self._review()

    def _start_afresh(self) -> None:
        self._moves = self.session.state.moves
        self._board = board_for(self.session.level)
        self._list = ScrollList("grade", 30)
        self._evaluations = [coach.UNKNOWN] * (len(self._moves) + 1)
        self._grades = [Grade("unjudged")] * len(self._moves)
        self._tally: Counter[str] = Counter(unjudged=len(self._moves))
        self._mistakes: list[int] = []  # by their index
        self._drills: list[Action] = []  # the way to practise the technique that cost most, if there is one
        self._hinted: set[int] = set()  # the moves whose better move has been counted as a hint
        self._has_chosen = False  # until the player does, the review turns to the first mistake
        self._go_to(max(0, len(self._moves) - 1))

    def leave(self) -> None:
        for channel in ("review", "better"):
            self.game.worker.cancel(channel)

    def update(self, seconds: float) -> bool:
        if self._builds != self.game.builder.builds:  # a better solver is ready
            self._review()
        is_moving = self._shown_for < _MOVE_SECONDS
        self._shown_for += seconds
        return super().update(seconds) or is_moving

    def heading(self) -> tuple[str, str]:
        if self.game.worker.is_busy("review"):
            return f"Review: {self.game.title}", "The coach is judging the moves…"
        counts = [f"{self._tally[kind]:,} {GRADE_NAMES.get(kind, kind)}" for kind in _SIGNS if self._tally[kind]]
        summary = f"{plural(len(self._moves), 'move')}: {', '.join(counts)}" if counts else ""
        return f"Review: {self.game.title}", summary

    def help(self) -> tuple[str, str]:
        return "Review", (
            "The coach compares what the solver can prove before and after each move. A best move loses nothing, "
            "a wasteful one adds to the cost (+2), and a fatal one leaves no way to finish. A move that serves "
            "the aim of the method that Teach me uses (≈) is no mistake, even where a shorter way exists. Where "
            "nothing was proved in time, any other move is astray, or with no method not judged. "
            "Seeing a better move counts as a hint, for the next try if this game is won."
        )

    def own_actions(self) -> Sequence[Action]:
        earlier = Action("earlier", lambda: self._choose(self._chosen - 1), ("Left", "Up", ","), repeats=True)
        later = Action("later", lambda: self._choose(self._chosen + 1), ("Right", "Down", "."), repeats=True)
        return [*self._buttons(), earlier, later, *self._drills]

    def _buttons(self) -> list[Action]:
        is_mistake = self._chosen in self._mistakes
        return [
            Action("Next mistake", self._next_mistake, ("Space",), enabled=bool(self._mistakes)),
            Action("Try from here", self._try_again, ("Enter",), enabled=bool(self._moves)),
            Action("Better move", self._toggle_better, ("H",), on=self._shows_better, enabled=is_mistake),
        ]

    def _review(self) -> None:
        self._builds: int = self.game.builder.builds
        task = Task(coach.review, self.session.level, self._moves, self._evaluations)
        self.game.worker.submit("review", task, self._on_review)

    def _on_review(self, review: coach.Review) -> None:
        self._evaluations, self._grades = review
        self._tally = Counter(grade.kind for grade in self._grades)
        self._mistakes = [index for index, grade in enumerate(self._grades) if grade.kind in MISTAKES]
        technique = coach.costliest_technique(self._grades)
        self._drills = []
        if technique and (lesson := find_lesson(self.session.level.puzzle, technique)):
            self._drills = [Action(f"Practise: {lesson.title}", partial(OpenLesson, lesson, drill=True), ("Ctrl+L",))]
        if not self._has_chosen and self._mistakes and self._mistakes[0] != self._chosen:
            self._go_to(self._mistakes[0])
        if self.session.is_finished:
            self._find_better()

    def _choose(self, index: int) -> None:
        self._has_chosen = True
        index = clamp(index, 0, len(self._moves) - 1)
        if index != self._chosen:
            self._go_to(index)
        self._find_better()

    def _go_to(self, index: int) -> None:
        self._chosen = index
        self._before, self._after = self._moves[:index], self._moves[: index + 1]
        self._better: Hint[Move] | None = None
        self._has_asked = self._shows_better = False
        self._shown_for = 0.0  # seconds
        self.game.worker.cancel("better")

    def _find_better(self) -> None:
        if self.game.has_stars_to_win and not self._shows_better:  # it costs a hint, so the player must ask
            return
        if self._chosen in self._mistakes and not self._has_asked:
            self._has_asked = True
            is_astray = self._grades[self._chosen].kind == "astray"
            style = "teach" if is_astray else self.session.hints.style
            task = Task(find_hints, self.session.level, self._before, (), style)
            self.game.worker.submit("better", task, self._on_hint, urgent=True)
            if self.game.worker.is_busy("review"):
                self._review()  # from where it was interrupted

    def _on_hint(self, hint: Hint[Move]) -> None:
        if hint.status == "move" and hint.move != self._moves[self._chosen]:
            self._better = hint
            if self._chosen in self._hinted:
                return
            self._hinted.add(self._chosen)
            if not self.session.is_finished:
                self.session.count_hints()
            elif self._shows_better:
                self.game.profile.record_help(self.game.key, Help(hints=1))

    def _toggle_better(self) -> None:
        self._shows_better = not self._shows_better
        self._choose(self._chosen)

    def _next_mistake(self) -> None:
        later = (index for index in self._mistakes if index > self._chosen)
        self._choose(next(later, self._mistakes[0]))

    def _try_again(self) -> Request:
        self.session.go_back_to(self._chosen)
        return Switch("Play")

    @property
    def view(self) -> View[Position, Move]:
        """The chosen move being played, or else the position before it, with the better move marked."""
        before, move = self.session.position_at(self._chosen), self._after[self._chosen :]
        if self._shows_better:
            fatal_move = move[0] if self._grades[self._chosen].kind == "fatal" else None
            return View(before, self._before, hint=self._better, fatal_move=fatal_move, picture=True)
        motion = None
        if move and self._shown_for < _MOVE_SECONDS and not self.game.profile.settings.reduce_motion:
            motion = Motion(before, move, backward=False, progress=ease_out(self._shown_for / _MOVE_SECONDS))
        after = self.session.position_at(len(self._after))
        return View(after, self._after, motion, marks_last_move=True, picture=True)

    # Drawing

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        strip, middle = cut_strip(canvas, area)
        panel, stage = side_panel(canvas, middle)
        with canvas.clipped(stage):
            self._board.draw(canvas, stage, self.view)
        card(canvas, panel)
        graph, moves = cut_top(inset(panel, 8), 88 if canvas.is_tight else 128, 8)
        for action in self._drills:
            place, moves = cut_bottom(moves, BUTTON_HEIGHT, 8)
            button(canvas, place, action, name="drill")
        self._draw_graph(canvas, inset(graph, 12, 4))
        self._draw_moves(canvas, moves)
        draw_message(canvas, strip, self._verdict(canvas.theme))

    def _verdict(self, theme: Theme) -> Message:
        """The words do not say who played the move, as that may have been auto-solve."""
        if not self._moves:
            return Message("No moves yet", "Play some, and the coach will grade them.")
        grade = self._grades[self._chosen]
        played = step_labels(self.session, self._chosen, 1)[self._chosen]
        detail = f"“{played}”. {grade.sentence}"
        if self._better:
            detail += f" {self._advice(self._better)}"
        return Message(f"Move {self._chosen + 1}: {grade.label}", detail, self._buttons(), _colour(theme, grade.kind))

    def _advice(self, hint: Hint[Move]) -> str:
        """What to have played. The method's move is not called better, since it may be no shorter."""
        if hint.places:  # its headline is the aim, which the verdict has told already
            move = self.session.level.rules.describe(self.session.position_at(self._chosen), hint.moves[0])
            return f"The method plays “{move}”."
        return f"Better: {hint.headline}."

    def _draw_moves(self, canvas: Canvas, area: FRect) -> None:
        count = len(self._moves)
        rows = self._list.rows(canvas, area, count, follow=self._chosen)
        labels = step_labels(self.session, rows[0][0], len(rows)) if rows else {}
        for index, rect in rows:
            grade = self._grades[index]
            self._list.row(canvas, rect, index, count, partial(self._choose, index), index == self._chosen)
            words, colour = _SIGNS[grade.kind], _colour(canvas.theme, grade.kind)
            if grade.kind in MISTAKES or grade.waste:
                words = f"{grade.label.removeprefix('by the ')} {words}"
            taken = canvas.text(words, (rect.right - 8, rect.centery), SMALL - 1, colour, align="right")
            number, words_place = cut_left(rect, 16 + canvas.measure(f"{count}", TINY), 12)
            canvas.text(str(index + 1), number.midright, TINY, canvas.theme.quiet, align="right")
            width = words_place.width - taken - 16
            canvas.text(labels[index], words_place.midleft, SMALL, canvas.theme.text, width=width)

    def _draw_graph(self, canvas: Canvas, rect: FRect) -> None:
        theme, count = canvas.theme, len(self._moves)
        head, plot = cut_top(rect, 20, 10)
        plot = cut_bottom(plot, 4)[1]
        step = max(1, count // int(max(plot.width, 1)))  # a point for each column at most
        sampled = [(index, self._evaluations[index]) for index in (*range(0, count, step), count)]
        top = max((evaluation.distance or 0 for _, evaluation in sampled), default=0) or 1
        canvas.text("Distance to the goal", head.midleft, SMALL, theme.quiet, bold=True)

        def place(index: int, distance: float | None) -> Point:
            across = index / max(count, 1)
            up = min(1, (distance or 0) / top)
            return plot.left + plot.width * across, plot.bottom - plot.height * up

        def drag(point: Point) -> None:
            self._choose(round((point[0] - plot.left) / max(plot.width, 1) * count) - 1)

        canvas.controls.add(Hotspot("graph", rect, drag=drag, focusable=False))
        canvas.line([plot.bottomleft, plot.bottomright], theme.line, 1)
        for (start, before), (end, after) in pairwise(sampled):
            left, right = place(start, before.distance), place(end, after.distance)
            if after.alive is False:
                canvas.box(FRect(left[0], plot.top, right[0] - left[0], plot.height), theme.tint(theme.error, 0.2))
            elif before.distance is not None and after.distance is not None:
                canvas.curve([left, right], theme.player)
        if count:
            x = place(self._chosen + 1, 0)[0]
            canvas.line([(x, plot.top - 4), (x, plot.bottom + 4)], theme.quiet, 1)
        for index in range(0, count, step):
            if (kind := self._grades[index].kind) in MISTAKES:
                # After a fatal move there is no distance, so its sign stands at the one before.
                evaluation = self._evaluations[index if kind == "fatal" else index + 1]
                x, y = place(index + 1, evaluation.distance)
                canvas.text(_SIGNS[kind], (x, y - 7), TINY, _colour(theme, kind), bold=True, align="center")


def _colour(theme: Theme, kind: str) -> Colour:
    if kind == "fatal":
        return theme.error
    if kind in MISTAKES:
        return theme.search
    return {"best": theme.done, "method": theme.player}.get(kind, theme.quiet)
