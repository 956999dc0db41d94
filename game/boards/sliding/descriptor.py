"""The parts of the sliding puzzle."""

from hintwise.game.boards.descriptor import Descriptor
from hintwise.game.boards.sliding.board import SlidingBoard
from hintwise.game.boards.sliding.editor import SlidingEditor
from hintwise.game.boards.sliding.search_view import SlidingSearchView
from hintwise.game.ui.theme import rgb
from hintwise.levels.sliding.level import SlidingLevel

SLIDING = Descriptor(
    SlidingLevel,
    SlidingBoard,
    SlidingEditor,
    SlidingSearchView,
    blank=SlidingLevel(title="My tiles", tiles=((1, 2, 3), (4, 5, 6), (7, 0, 8))),
    light=rgb(0xD08A48),
)
