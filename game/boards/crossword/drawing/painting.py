"""A game's position on the sheet: its letters, and the marks of hints, checks, faults and a win."""

from collections.abc import Collection, Iterable, Mapping

from hintwise.game.boards.crossword.drawing.clues import linked
from hintwise.game.boards.crossword.drawing.sheet import HINT_SHARE, PEN, WASH, Sheet
from hintwise.game.boards.crossword.writing.cursor import Cursor
from hintwise.game.boards.crossword.writing.marks import CrosswordView, SquareMarks
from hintwise.game.ui.motion import swell
from hintwise.game.ui.theme import WIN_SECONDS, Colour, mix
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import EMPTY, Entry
from hintwise.solvers.crossword.hints.facts import CrossingCheck

_SHADES = 8  # of an animation, so that each is drawn once and cached
_MAX_ANIMATED = 500
_CROSSING_SHARE = 0.2  # of the hint's colour, on an entry that crosses the hinted one


def paint_game(
    sheet: Sheet,
    level: CrosswordLevel,
    view: CrosswordView,
    cursor: Cursor | None = None,
    faults: Collection[Entry] = (),
) -> None:
    """Draw the grid as the game stands."""
    hint = view.hint
    sheet.paper()
    if cursor and cursor.entry:
        sheet.wash((square for entry in linked(level, cursor.entry) for square in entry.squares), WASH.search)
    is_trouble = hint is not None and hint.status in ("dead_end", "impossible")
    offered = {(row, col): letter for row, col, letter in hint.moves} if hint else {}
    marked = (hint.squares or tuple(offered)) if hint else ()
    checks = hint.facts_of(CrossingCheck) if hint else []
    for check in checks:
        # The crossing entry only confirms a letter, so it is marked more lightly than the entry to fill.
        crossing = set(check.other.squares) - {check.square}
        marked = tuple(square for square in marked if square not in crossing)
        sheet.wash(crossing, WASH.hint, _CROSSING_SHARE)
    wash = mix(WASH.error, WASH.paper, 0.4) if is_trouble else WASH.hint
    if cursor:
        sheet.cursor(cursor, marked, wash)
    else:
        sheet.wash(marked, wash, HINT_SHARE)
    if view.won is not None and view.won < WIN_SECONDS and not view.calm:
        _paint_wave(sheet, view.won)

    noted = SquareMarks(level, view)
    ghosts = {square: letter for square, letter in offered.items() if letter}
    if level.solution:
        ghosts = {square: level.rebus_texts.get(square, letter) for square, letter in ghosts.items()}
    _paint_letters(sheet, view, noted, ghosts)
    sheet.strike(square for square, letter in offered.items() if not letter)
    for check in checks:
        sheet.underline(check.other, PEN.hint)
        sheet.ring(check.square, PEN.hint)
    for entry in faults:
        sheet.underline(entry, PEN.error)
    sheet.strike(noted.wrong - ghosts.keys())  # there the hint's letter stands in place of the wrong one
    sheet.tick(noted.right - noted.revealed)
    sheet.dot(noted.changed_since_check - noted.revealed)
    sheet.flag(noted.revealed, PEN.hint)
    sheet.outline(marked, sheet.canvas.theme.error if is_trouble else sheet.canvas.theme.hint)
    if view.marks_last_move:
        sheet.outline([move[:2] for move in view.moves[-1:]], PEN.player)
    if view.refusal:
        sheet.outline(view.refusal.squares, sheet.canvas.theme.error)


def _paint_wave(sheet: Sheet, seconds: float) -> None:
    """A band of green that sweeps from corner to corner."""
    rows, cols = sheet.viewport.rows, sheet.viewport.cols
    diagonals = len(rows) + len(cols)
    for diagonal in range(diagonals):
        delay = 1.4 * diagonal / diagonals
        shade = round(swell(seconds, delay, length=0.6) * _SHADES)
        if shade:
            band = [(row, cols.start + diagonal - place) for place, row in enumerate(rows)]
            sheet.wash(band, WASH.done, 0.9 * shade / _SHADES)


def _paint_letters(sheet: Sheet, view: CrosswordView, noted: SquareMarks, ghosts: Mapping[Square, str]) -> None:
    """Write each square once, in the first style that applies: a hint's ghost, pencil, a rebus, fresh ink, or ink."""
    ink, done = sheet.canvas.theme.ink, set(ghosts)

    def write(squares: Iterable[Square], colour: Colour, *, bold: bool = True, scale: float = 1) -> None:
        texts = {(row, col): noted.rebus.get((row, col), view.position[row][col]) for row, col in set(squares) - done}
        sheet.write({square: text for square, text in texts.items() if text != EMPTY}, colour, bold=bold, scale=scale)
        done.update(texts)

    sheet.write(ghosts, mix(PEN.hint, PEN.ink, 0.25), bold=False)
    if view.won is None:
        write(noted.pencilled, PEN.quiet, bold=False)
    write(noted.rebus, ink)
    if view.motion and not view.calm and len(view.motion.moves) <= _MAX_ANIMATED:
        progress = round(view.motion.progress * _SHADES) / _SHADES
        write((move[:2] for move in view.motion.moves), mix(PEN.player, ink, progress), scale=0.7 + 0.3 * progress)
    sheet.letters(view.position, skip=done)
