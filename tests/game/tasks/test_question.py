"""A board's question keeps an answer only for the task that it belongs to."""

from hintwise.game.boards.knight.jobs import safe_moves
from hintwise.game.tasks.task import Question, Task
from hintwise.levels.knight.level import KnightLevel

LEVEL = KnightLevel(rows=5, cols=5)


def test_an_answer_lasts_until_the_task_changes():
    question = Question().ask(Task(safe_moves, LEVEL, ()))
    question.receive({(0, 0): True})
    assert question.ask(Task(safe_moves, LEVEL, ())).answer == {(0, 0): True}
    assert question.ask(Task(safe_moves, LEVEL, ((0, 0),))).answer is None
