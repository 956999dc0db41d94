"""The parts of the crossword."""

from hintwise.game.boards.crossword import jobs
from hintwise.game.boards.crossword.board import CrosswordBoard
from hintwise.game.boards.crossword.criss_cross_scene import TITLE, CrissCrossScene
from hintwise.game.boards.crossword.drawing.captions import hint_label
from hintwise.game.boards.crossword.editor.tools import CrosswordEditor
from hintwise.game.boards.crossword.play.scene import CluedPlayScene
from hintwise.game.boards.crossword.search_view import CrosswordSearchView
from hintwise.game.boards.crossword.words.lost_words import lost_word_list
from hintwise.game.boards.crossword.words.word_choice import offer_free_fill
from hintwise.game.boards.descriptor import SHARED_SEARCHES, Descriptor
from hintwise.game.requests import Action, OpenScene
from hintwise.game.ui.theme import rgb
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.solvers.crossword.textbook import backtracking, min_conflicts

CROSSWORD = Descriptor(
    CrosswordLevel,
    CrosswordBoard,
    CrosswordEditor,
    CrosswordSearchView,
    blank=CrosswordLevel(title="My crossword", grid=("." * 15,) * 15),
    light=rgb(0xA09078),
    play_screen=lambda level: CluedPlayScene if level.crossword.clued else None,
    hint_label=hint_label,
    textbook=(
        *SHARED_SEARCHES,
        backtracking.FillProblem.successors,
        backtracking.first_unassigned,
        backtracking.minimum_remaining_values,
        backtracking.best_score_first,
        backtracking.least_constraining_value,
        backtracking.no_inference,
        backtracking.forward_checking,
        backtracking.arc_consistency,
        min_conflicts.min_conflicts,
    ),
    on_unread=offer_free_fill,
    lost_file=lost_word_list,
    makers=(Action(TITLE, lambda: OpenScene(CrissCrossScene), detail="Type them, paste them, or drop a spreadsheet"),),
    make_page=jobs.make_page,
)
