"""The worker process."""

import os
import time

import faulty_jobs
import pytest
from samples import SLIDING, level

from hintwise.game.requests import Compute
from hintwise.game.tasks import jobs, worker
from hintwise.game.tasks.task import Task, task_of
from hintwise.levels import new


@pytest.fixture
def failures():
    return []


@pytest.fixture
def working(failures):
    subject = worker.Worker(failures.append)
    yield subject
    subject.close()


def finish(subject, condition=None):
    deadline = time.monotonic() + 60
    while not (condition() if condition else subject.is_idle):
        assert time.monotonic() < deadline
        subject.poll()
        time.sleep(0.005)


def making(puzzle):
    return task_of(new, puzzle, (5, 5))


def test_a_new_question_drops_the_answer_to_the_old_one(working):
    answers = []
    working.submit("channel", making("knight"), answers.append)
    working.poll()
    working.submit("channel", making("maze"), answers.append)
    finish(working)
    assert [level.name() for level in answers] == ["maze"]


def test_an_urgent_job_goes_first_and_the_interrupted_one_still_answers(working):
    answers = []
    working.submit("slow", making("knight"), answers.append)
    working.poll()
    working.submit("urgent", making("maze"), answers.append, urgent=True)
    finish(working)
    assert [level.name() for level in answers] == ["maze", "knight"]


def test_a_refusal_and_a_death_are_reported_and_work_goes_on(working):
    heard = []
    working.submit("bad", making("chess"), heard.append, heard.append)
    finish(working)
    working.submit("killed", Task(jobs.solve, new("sliding", (9, 9), seed=1), (30,)), heard.append, heard.append)
    working.poll()
    os.kill(working._process._process.pid, 9)
    finish(working)
    working.submit("good", making("maze"), heard.append)
    finish(working)
    assert 'no puzzle "chess"' in heard[0].message
    assert "process ended" in heard[1].message
    assert heard[2].name() == "maze"


@pytest.mark.parametrize(
    ("job", "args", "cause"),
    [
        (lambda level, budget: iter([1]), (), "pickle"),
        (faulty_jobs.echo, (faulty_jobs.Unreadable(),), "ZeroDivisionError"),
        (faulty_jobs.unpicklable_answer, (), "pickle"),
        (faulty_jobs.unreadable_answer, (), "ZeroDivisionError"),
        (faulty_jobs.exits, (), "SystemExit"),
    ],
    ids=["job not pickled", "job not unpickled", "answer not pickled", "answer not unpickled", "exit"],
)
def test_a_failure_is_reported_with_no_one_listening_and_the_next_task_runs(working, failures, job, args, cause):
    puzzle, answers = level(**SLIDING), []
    working.submit("bad", Task(job, puzzle, *args), answers.append)
    working.submit("good", Task(faulty_jobs.echo, puzzle, 7), answers.append)
    finish(working)
    assert answers == [(puzzle, 7)]
    assert [cause in failure.traceback for failure in failures] == [True]


def test_the_player_is_shown_a_failure_and_the_log_has_its_traceback(play):
    game = play()
    game.app.perform(Compute("Failing", Task(faulty_jobs.divides_by_zero, None), print))
    game.until(lambda: not game.app.dialog)
    game.app.disk.flush()
    assert "ZeroDivisionError" in game.app.notice
    assert "in divides_by_zero" in (game.app.disk.folder / "errors.log").read_text(encoding="utf-8")


def test_a_task_for_spare_time_gives_way_to_every_other(working):
    answers = []
    working.submit_for_spare_time("spare", making("knight"), answers.append)
    working.poll()
    working.submit("first", making("maze"), answers.append)
    working.submit("second", making("sliding"), answers.append)
    finish(working)
    assert [level.name() for level in answers] == ["maze", "sliding", "knight"]
