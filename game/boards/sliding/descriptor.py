"""The parts of the sliding puzzle."""

from hintwise.game.boards.descriptor import Descriptor
from hintwise.game.boards.sliding.board import SlidingBoard
from hintwise.game.boards.sliding.editor import SlidingEditor
from hintwise.game.boards.sliding.search_view import SlidingSearchView
from hintwise.game.ui.theme import rgb
from hintwise.levels.sliding.level import SlidingLevel

_BLANK = SlidingLevel(title="My tiles", tiles=((1, 2, 3), (4, 5, 6), (7, 0, 8)))

SLIDING = Descriptor(
    SlidingLevel, SlidingBoard, SlidingEditor, SlidingSearchView, _BLANK, light=rgb(0xD08A48), shows_route=False
)
