"""The parts of the knight's tour."""

from hintwise.game.boards.descriptor import SHARED_SEARCHES, Descriptor
from hintwise.game.boards.knight.board import KnightBoard
from hintwise.game.boards.knight.editor import KnightEditor
from hintwise.game.boards.knight.jobs import make_page
from hintwise.game.boards.knight.numbered_board import NumberedBoard
from hintwise.game.boards.knight.search_view import KnightSearchView
from hintwise.game.ui.theme import rgb
from hintwise.levels.knight.level import KnightLevel
from hintwise.solvers.knight.textbook import WarnsdorffProblem, warnsdorff

_TEXTBOOK = (*SHARED_SEARCHES, warnsdorff, WarnsdorffProblem.choices)

KNIGHT = Descriptor(
    KnightLevel,
    lambda level: NumberedBoard(level) if level.numbers else KnightBoard(level),
    KnightEditor,
    KnightSearchView,
    textbook=_TEXTBOOK,
    make_page=make_page,
    blank=KnightLevel(title="My tour", rows=6, cols=6),
    light=rgb(0x48A078),
)
