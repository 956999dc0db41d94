"""The parts of the knight's tour."""

from hintwise.game.boards.descriptor import Descriptor
from hintwise.game.boards.knight.board import KnightBoard
from hintwise.game.boards.knight.editor import KnightEditor
from hintwise.game.boards.knight.search_view import KnightSearchView
from hintwise.game.tasks.lab_jobs import SHARED_SEARCHES
from hintwise.levels.knight.level import KnightLevel
from hintwise.solvers.knight.textbook import WarnsdorffProblem, warnsdorff

_TEXTBOOK = (*SHARED_SEARCHES, warnsdorff, WarnsdorffProblem.choices)

KNIGHT = Descriptor(KnightLevel, KnightBoard, KnightEditor, KnightSearchView, textbook=_TEXTBOOK)
