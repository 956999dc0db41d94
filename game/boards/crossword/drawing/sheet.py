"""The printed grid, and the things that can be drawn on it. Play, the Lab and the editor all use it."""

from collections.abc import Collection, Iterable, Mapping

from pygame import FRect

from hintwise.game.boards.crossword.drawing.camera import RIM, Viewport
from hintwise.game.boards.crossword.writing.cursor import Cursor
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import Place, Point, clamp
from hintwise.game.ui.text import rendered
from hintwise.game.ui.theme import DARK, LIGHT, Colour, mix, rgb
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Entry, Rows

# Paper is pale in both themes, so what is written on it takes the deep colours, and a wash the bright ones.
PEN, WASH = LIGHT, DARK
HINT_SHARE = 0.5
_PAPER, _INK = rgb(0xFAF5E8), rgb(0x24211F)

_LETTER_SHARE = 0.56  # of a square's side
_SMALLEST_NUMBERED, _SMALLEST_LETTERED = 18, 6  # sides, in pixels
_ROOMY_SIDE = 40  # on a smaller square, the number and the letter move apart


class Sheet:
    """One level's grid in one place on a canvas. Draw the paper, then washes, then letters and marks."""

    def __init__(self, canvas: Canvas, viewport: Viewport, level: CrosswordLevel) -> None:
        self.canvas = canvas
        self.viewport = viewport
        self.side = viewport.grid.side
        self._level = level
        self._rules = level.crossword
        self._circles = set(level.circles)
        self._gap = max(1, round(self.side * canvas.scale / 48)) / canvas.scale
        self._is_numbered = self.side * canvas.scale >= _SMALLEST_NUMBERED

    def paper(self) -> None:
        """The empty grid: blocks, numbers, circles and bars."""
        level, viewport = self._level, self.viewport
        key = "crossword", level.grid, level.circles, level.bars, level.outside, *viewport[1:]
        bounds = viewport.bounds.inflate(2 * RIM, 2 * RIM)
        self.canvas.layer(key, bounds, lambda on: Sheet(on, viewport, level)._print())
        self._scroll_bars()

    def wash(self, squares: Iterable[Square], colour: Colour, share: float = 0.3) -> None:
        """Tint the paper of some squares."""
        fill = mix(_PAPER, colour, share)
        for square in self._shown(squares):
            if self._rules.start[square[0]][square[1]] != BLOCK:
                self._square(square, fill)

    def cursor(self, cursor: Cursor, hinted: Collection[Square] = (), hint_colour: Colour = WASH.hint) -> None:
        """The cursor and its entry, fainter while it is inactive. It is a ring where it would hide a hint."""
        self.wash(cursor.entry.squares if cursor.entry else (), WASH.player, 0.3 if cursor.active else 0.14)
        self.wash(hinted, hint_colour, HINT_SHARE)
        row, col = cursor.square
        rect = self._face(cursor.shown_at)
        if not self.viewport.shows(cursor.square):
            return
        self.canvas.controls.caret = rect
        is_ring = not cursor.active or cursor.square in hinted or self._rules.start[row][col] == BLOCK
        thickness = max(1.5, self.side / 24) * (1.5 if cursor.active else 1)
        self.canvas.box(rect, mix(WASH.player, _PAPER, 0 if is_ring else 0.2), outline=thickness if is_ring else 0)
        self._draw_printing(cursor.square)
        if is_ring:
            return
        reach = max(3, self.side * 0.1)
        x, y = rect.center
        if cursor.direction == "across":
            x = rect.right - self._gap
            arrow = [(x - reach, y - reach), (x, y), (x - reach, y + reach)]
        else:
            y = rect.bottom - self._gap
            arrow = [(x - reach, y - reach), (x, y), (x + reach, y - reach)]
        self.canvas.polygon(arrow, _INK)

    def letters(self, rows: Rows, skip: Collection[Square] = ()) -> None:
        """All the letters in ink, in one call to pygame, as there may be thousands."""
        canvas, viewport = self.canvas, self.viewport
        side, size = self.side * canvas.scale, round(self.side * _LETTER_SHARE * canvas.scale)
        left, top = canvas.pixels(FRect(self._letter_place((0, 0)), (0, 0))).topleft
        glyphs = {}
        for letter in set("".join(rows)) - {BLOCK, EMPTY}:
            shown = letter if side >= _SMALLEST_LETTERED else "•"
            glyph, middle = rendered(shown, size, _INK, True)
            glyphs[letter] = glyph, round(left - glyph.get_width() / 2), round(top - middle)
        blits = []
        for row in viewport.rows:
            for col in viewport.cols:
                if rows[row][col] in glyphs and (row, col) not in skip:
                    glyph, x, y = glyphs[rows[row][col]]
                    blits.append((glyph, (x + col * side, y + row * side)))
        canvas.surface.fblits(blits)

    def write(self, texts: Mapping[Square, str], colour: Colour, *, bold: bool = True, scale: float = 1) -> None:
        """Letters in another colour, or the several letters of a rebus."""
        for square in self._shown(texts):
            text, size = texts[square], self.side * _LETTER_SHARE * scale
            if len(text) > 1:
                size *= min(1, 0.82 * self.side / max(1, self.canvas.measure(text, size, bold=bold)))
            self.canvas.text(text, self._letter_place(square), size, colour, bold=bold, align="center")

    def strike(self, squares: Iterable[Square]) -> None:
        """Cross letters out."""
        for square in self._shown(squares):
            rect = self._face(square).inflate(-self.side * 0.3, -self.side * 0.3)
            self.canvas.line([rect.bottomleft, rect.topright], PEN.error, max(1.5, self.side / 22))

    def tick(self, squares: Iterable[Square]) -> None:
        """A small tick in the top right corner."""
        for square in self._shown(squares):
            x, y = self._face(square).topright
            unit = self.side * 0.06
            stroke = [(x - 4 * unit, y + 2.5 * unit), (x - 3 * unit, y + 3.5 * unit), (x - unit, y + 1.3 * unit)]
            self.canvas.line(stroke, PEN.done, max(1, self.side / 26))

    def dot(self, squares: Iterable[Square]) -> None:
        """A small dot in the top right corner."""
        for square in self._shown(squares):
            x, y = self._face(square).topright
            self.canvas.disc((x - 0.15 * self.side, y + 0.15 * self.side), max(1.5, 0.06 * self.side), PEN.quiet)

    def flag(self, squares: Iterable[Square], colour: Colour) -> None:
        """A folded top right corner."""
        for square in self._shown(squares):
            x, y = self._face(square).topright
            reach = self.side * 0.26
            self.canvas.polygon([(x - reach, y), (x, y), (x, y + reach)], colour)

    def underline(self, entry: Entry, colour: Colour) -> None:
        """A dashed line along an entry, as a spelling checker draws."""
        thickness = max(1.5, self.side / 20)
        for square in self._shown(entry.squares):
            rect = self._face(square).inflate(-self.side * 0.16, -self.side * 0.16)
            if entry.direction == "across":
                rect.update(rect.left, rect.bottom - thickness / 2, rect.width, thickness)
            else:
                rect.update(rect.right - thickness / 2, rect.top, thickness, rect.height)
            self.canvas.box(rect, colour, thickness / 2)

    def ring(self, square: Square, colour: Colour) -> None:
        """A bold ring in a square."""
        if self.viewport.shows(square):
            face = self._face(square)
            self.canvas.disc(face.center, face.width * 0.42, colour, outline=max(1.5, self.side / 16))

    def outline(self, squares: Iterable[Square], colour: Colour) -> None:
        """An outline around each straight run of these squares."""
        every = frozenset(self._shown(squares))
        bare = set(every)  # those with no outline yet
        for row, col in sorted(every):
            for down, across in ((0, 1), (1, 0)):
                if (row - down, col - across) in every:
                    continue  # the run began earlier
                run = [(row, col)]
                while (ahead := (run[-1][0] + down, run[-1][1] + across)) in every:
                    run.append(ahead)
                if len(run) > 1 and bare.intersection(run):
                    self._outline_run(run[0], run[-1], colour)
                    bare.difference_update(run)
        for square in bare:
            self._outline_run(square, square, colour)

    def _outline_run(self, first: Square, last: Square, colour: Colour) -> None:
        thickness = clamp(self.side / 12, 2, 4)
        rect = self._face(first).union(self._face(last)).inflate(thickness, thickness)
        self.canvas.box(rect, colour, thickness, outline=thickness)

    def _print(self) -> None:
        outside = set(self._level.outside)
        squares = [(row, col) for row in self.viewport.rows for col in self.viewport.cols if (row, col) not in outside]
        rim = min(self._gap, RIM / 4)
        printed = [self._face(square) for square in squares]
        if not outside:
            printed = [printed[0].union(printed[-1])]
        for rect in printed:
            self.canvas.box(rect.inflate(2 * RIM, 2 * RIM), _PAPER, 2)
        for rect in printed:
            self.canvas.box(rect.inflate(4 * rim, 4 * rim), _INK)
        given = mix(_PAPER, _INK, 0.14)
        for row, col in squares:
            if (sign := self._rules.start[row][col]) != BLOCK:
                self._square((row, col), _PAPER if sign == EMPTY else given)

    def _square(self, square: Square, fill: Colour) -> None:
        self.canvas.box(self._face(square), fill)
        self._draw_printing(square)

    def _draw_printing(self, square: Square) -> None:
        """What is printed on a square: its number, circle and bars."""
        canvas, bars = self.canvas, self._rules.grid.bars
        number = self._rules.grid.numbers.get(square) if self._is_numbered else None
        if not (number or bars or self._circles):
            return
        rect, pencil = self._face(square), mix(_PAPER, _INK, 0.5)
        if square in self._circles:
            canvas.disc(rect.center, rect.width / 2, pencil, outline=max(1, self.side / 40))
        if bars:
            self._bars(square, rect)
        if number:
            size = max(7, min(self.side * 0.27, 8 + self.side * 0.09))
            margin = self.side * (0.05 if self.side < _ROOMY_SIDE else 0.08)
            place = rect.left + margin, rect.top + size * 0.4 + margin
            canvas.text(str(number), place, size, _INK)

    def _bars(self, square: Square, rect: FRect) -> None:
        """Each square draws its own half of a bar, so that a wash cannot cover it."""
        row, col = square
        half = max(1, self.canvas.snap(self.side * 0.06))
        for bar, part in (
            ((row, col, "right"), (rect.right - half, rect.top, half, rect.height)),
            ((row, col - 1, "right"), (rect.left, rect.top, half, rect.height)),
            ((row, col, "below"), (rect.left, rect.bottom - half, rect.width, half)),
            ((row - 1, col, "below"), (rect.left, rect.top, rect.width, half)),
        ):
            if bar in self._rules.grid.bars:
                self.canvas.box(FRect(part), _INK)

    def _scroll_bars(self) -> None:
        """Show which part of a zoomed grid this is."""
        grid, rows, cols = self.viewport
        bounds, colour = self.viewport.bounds, self.canvas.theme.quiet
        if len(rows) < grid.rows:
            unit = bounds.height / grid.rows
            self.canvas.box(FRect(bounds.right + RIM, bounds.top + rows[0] * unit, 3, len(rows) * unit), colour, 1)
        if len(cols) < grid.cols:
            unit = bounds.width / grid.cols
            self.canvas.box(FRect(bounds.left + cols[0] * unit, bounds.bottom + RIM, len(cols) * unit, 3), colour, 1)

    def _face(self, square: Place) -> FRect:
        """A square without the line that separates it from the next."""
        rect = self.viewport.grid.rect(square)
        return FRect(rect.left, rect.top, rect.width - self._gap, rect.height - self._gap)

    def _letter_place(self, square: Square) -> Point:
        x, y = self._face(square).center
        if self._is_numbered:
            y += self.side * (0.09 if self.side < _ROOMY_SIDE else 0.04)
        return x, y

    def _shown(self, squares: Iterable[Square]) -> Iterable[Square]:
        return filter(self.viewport.shows, squares)
