"""The coach's review: a grade for every move, a graph of the game, and the better move where there was one."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from pygame import FRect

from hintwise.game.boards.board import View
from hintwise.game.boards.registry import board_for
from hintwise.game.boards.screen.mode import Mode, side_panel
from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.boards.screen.steps import draw_step, step_labels
from hintwise.game.requests import Action, OpenLesson, Request, Switch
from hintwise.game.session import coach
from hintwise.game.session.coach import MISTAKES, Grade
from hintwise.game.session.hints import advise
from hintwise.game.tasks.task import Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Hotspot
from hintwise.game.ui.layout import Point, clamp, columns, cut_bottom, cut_right, cut_top, inset
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.theme import BODY, HEADING, RADIUS, SMALL, TINY, Colour, Theme
from hintwise.game.ui.widgets import ScrollList, button, card, pressable
from hintwise.levels.lesson import AnyLesson, find_lesson
from hintwise.solvers.answers import Evaluation, Hint, Move, figure
from hintwise.solvers.puzzle import Position

_SIGNS = {"best": "✓", "method": "✓", "wasted": "△", "astray": "△", "fatal": "✗", "too late": "–", "unjudged": "?"}
_ALWAYS_COUNTED = ("best", "wasted")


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
        self._drill: AnyLesson | None = None  # of the technique that cost most
        self._hinted: set[int] = set()  # the moves whose better move has been counted as a hint
        self._has_chosen = False  # until the player does, the review turns to a fatal move
        self._go_to(max(0, len(self._moves) - 1))

    def leave(self) -> None:
        for channel in ("review", "better"):
            self.game.worker.cancel(channel)

    def update(self, seconds: float) -> bool:
        if self._builds != self.game.builder.builds:  # a better solver is ready
            self._review()
        return super().update(seconds)

    def heading(self) -> tuple[str, str]:
        working = self.game.worker.is_busy("review")
        return (self.game.title, "The coach is judging your moves…" if working else "Choose a move to look at it")

    def help(self) -> tuple[str, str]:
        return "Review", (
            "The coach compares what the solver can prove before and after each move. A best move loses nothing, "
            "a wasted one makes the way longer, and a fatal one leaves no way to finish. A move that serves "
            "the aim of the method that Teach me uses is no mistake, even where a shorter way exists. Where nothing "
            "was proved in time, any other move is astray, or with no method not judged. "
            "Seeing a better move in an unfinished game counts as a hint."
        )

    def own_actions(self) -> Sequence[Action]:
        mistakes = any(self._tally[kind] for kind in MISTAKES)
        actions = [
            Action("Next mistake", self._next_mistake, ("Space",), enabled=mistakes),
            Action("Try from here", self._try_again, ("Enter",), enabled=bool(self._moves)),
            Action("earlier", lambda: self._choose(self._chosen - 1), ("Left", "Up", ","), repeats=True),
            Action("later", lambda: self._choose(self._chosen + 1), ("Right", "Down", "."), repeats=True),
        ]
        if self._drill:
            actions.append(Action("Practise", partial(OpenLesson, self._drill, drill=True), ("Ctrl+L",)))
        return actions

    def _review(self) -> None:
        self._builds: int = self.game.builder.builds
        task = Task(coach.review, self.session.level, self._moves, self._evaluations)
        self.game.worker.submit("review", task, self._on_review)

    def _on_review(self, review: coach.Review) -> None:
        self._evaluations, self._grades = review
        self._tally = Counter(grade.kind for grade in self._grades)
        technique = coach.costliest_technique(self._grades)
        self._drill = find_lesson(self.session.level.puzzle, technique) if technique else None
        if self._tally["fatal"] and not self._has_chosen:
            self._go_to([grade.kind for grade in self._grades].index("fatal"))
        if self.session.is_finished:  # there is nothing left to give away
            self._find_better()

    def _choose(self, index: int) -> None:
        self._has_chosen = True
        index = clamp(index, 0, len(self._moves) - 1)
        if index != self._chosen:
            self._go_to(index)
        self._find_better()

    def _go_to(self, index: int) -> None:
        self._chosen = index
        self._before = self._moves[:index]
        self._better: Hint[Move] | None = None
        self._has_asked = False
        self.game.worker.cancel("better")

    def _find_better(self) -> None:
        if self._moves and self._grades[self._chosen].kind in MISTAKES and not self._has_asked:
            self._has_asked = True
            is_astray = self._grades[self._chosen].kind == "astray"
            style = "teach" if is_astray else self.session.hints.style
            task = Task(advise, self.session.level, self._before, (), style)
            self.game.worker.submit("better", task, self._on_hint, urgent=True)
            if self.game.worker.is_busy("review"):
                self._review()  # from where it was interrupted

    def _on_hint(self, hint: Hint[Move]) -> None:
        if hint.status == "move" and hint.move != self._moves[self._chosen]:
            self._better = hint
            if not self.session.is_finished and self._chosen not in self._hinted:
                self.session.count_hints()
                self._hinted.add(self._chosen)

    def _next_mistake(self) -> None:
        mistakes = [index for index, grade in enumerate(self._grades) if grade.kind in MISTAKES]
        self._choose(next((index for index in mistakes if index > self._chosen), mistakes[0]))

    def _try_again(self) -> Request:
        self.session.go_back_to(self._chosen)
        return Switch("Play")

    def _fatal_move(self) -> Move | None:
        """The chosen move, if it lost the game."""
        is_fatal = bool(self._moves) and self._grades[self._chosen].kind == "fatal"
        return self._moves[self._chosen] if is_fatal else None

    # Drawing

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        gap, tight = canvas.gap, canvas.is_tight
        panel, main = side_panel(canvas, area)
        graph, stage = cut_bottom(main, 104 if tight else 136, gap)
        tally, panel = cut_top(panel, 56 if tight else 80, gap)
        verdict, moves = cut_top(panel, 200 if tight else 232, gap)
        if self._drill:
            link, moves = cut_top(moves, 48 if tight else 56, gap)
            _draw_drill_link(canvas, link, self._drill)
        for rect in (stage, graph, moves):
            card(canvas, rect)
        position = self.session.position_at(self._chosen)
        with canvas.clipped(stage):
            view = View(position, self._before, hint=self._better, fatal_move=self._fatal_move(), picture=True)
            self._board.draw(canvas, inset(stage, 1.5 * gap), view)
        kinds = [kind for kind in _SIGNS if self._tally[kind] or kind in _ALWAYS_COUNTED]
        chrome.counters(
            canvas, tally, [(kind, figure(self._tally[kind]), _colour(canvas.theme, kind)) for kind in kinds]
        )
        self._draw_verdict(canvas, verdict)
        self._draw_moves(canvas, inset(moves, 8))
        self._draw_graph(canvas, inset(graph, 20, 12))

    def _draw_verdict(self, canvas: Canvas, rect: FRect) -> None:
        theme, tight = canvas.theme, canvas.is_tight
        head, rest = cut_top(inset(rect, 12 if tight else 20), 22, 6)
        buttons, rest = cut_bottom(rest, 32 if tight else 40, 6)
        size = SMALL - 1 if tight else BODY - 1
        headline, words, colour = "No moves yet", "Play some, and the coach will grade them.", theme.quiet
        if self._moves:
            grade = self._grades[self._chosen]
            played = step_labels(self.session, self._chosen, 1)[self._chosen]
            headline, colour = f"Move {self._chosen + 1}: {grade.label}", _colour(theme, grade.kind)
            words = f"You played “{played}”. {grade.sentence}"
        card(canvas, rect, colour)
        canvas.text(headline, head.midleft, HEADING - 4 if tight else HEADING - 2, colour, bold=True, width=head.width)
        taken = canvas.paragraph(words, rest, size, theme.text)
        if self._better:
            canvas.paragraph(self._advice(self._better), cut_top(rest, taken, 2)[1], size, theme.hint, bold=True)
        for place, action in zip(columns(buttons, 2, 8), self.own_actions(), strict=False):
            button(canvas, place, action, size=size - 1)

    def _advice(self, hint: Hint[Move]) -> str:
        """What to have played. The method's move is not called better, since it may be no shorter."""
        if hint.places:  # its headline is the aim, which the verdict has told already
            move = self.session.level.rules.describe(self.session.position_at(self._chosen), hint.moves[0])
            return f"The method plays “{move}”."
        return f"Better: {hint.headline}"

    def _draw_moves(self, canvas: Canvas, area: FRect) -> None:
        count = len(self._moves)
        rows = self._list.rows(canvas, area, count, follow=self._chosen)
        labels = step_labels(self.session, rows[0][0], len(rows)) if rows else {}
        for index, rect in rows:
            grade = self._grades[index]
            self._list.row(canvas, rect, index, count, partial(self._choose, index), index == self._chosen)
            words, colour = f"{grade.label} {_SIGNS[grade.kind]}", _colour(canvas.theme, grade.kind)
            taken = canvas.text(words, (rect.right - 8, rect.centery), SMALL - 1, colour, align="right")
            draw_step(canvas, cut_right(rect, taken + 8)[1], index, count, labels[index], canvas.theme.text)

    def _legend(self, evaluations: Sequence[Evaluation]) -> str:
        """A key to those marks that the graph has."""
        parts = [f"{_SIGNS[kind]} {kind}" for kind in MISTAKES if self._tally[kind]]
        if any(each.distance is None and each.alive is not False for each in evaluations):
            parts.append("gap: not proved")
        if any(each.alive is False for each in evaluations):
            parts.append("red band: dead end")
        return "    ".join(parts)

    def _draw_graph(self, canvas: Canvas, rect: FRect) -> None:
        theme, count = canvas.theme, len(self._moves)
        head, plot = cut_top(rect, 20, 10)
        plot = cut_bottom(plot, 4)[1]
        step = max(1, count // int(max(plot.width, 1)))  # a point for each column at most
        sampled = [(index, self._evaluations[index]) for index in (*range(0, count, step), count)]
        top = max((evaluation.distance or 0 for _, evaluation in sampled), default=0) or 1
        canvas.text("Distance to the goal", head.midleft, SMALL, theme.quiet, bold=True)
        legend = self._legend([evaluation for _, evaluation in sampled])
        if canvas.measure(legend, TINY) < head.width - 150:
            canvas.text(legend, head.midright, TINY, theme.quiet, align="right")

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


def _draw_drill_link(canvas: Canvas, rect: FRect, lesson: AnyLesson) -> None:
    theme = canvas.theme
    card(canvas, rect)
    pressable(canvas, rect, "drill", partial(OpenLesson, lesson, drill=True), None, RADIUS)
    words = inset(rect, 12 if canvas.is_tight else 20, 0)
    canvas.text("What cost you most", (words.left, words.centery - 10), TINY, theme.quiet)
    label = f"Practise: {lesson.title} →"
    size = canvas.fitting(label, SMALL, words.width, bold=True)
    canvas.text(label, (words.left, words.centery + 9), size, theme.player, bold=True, width=words.width)


def _colour(theme: Theme, kind: str) -> Colour:
    if kind == "fatal":
        return theme.error
    if kind in MISTAKES:
        return theme.search
    return {"best": theme.done, "method": theme.player}.get(kind, theme.quiet)
