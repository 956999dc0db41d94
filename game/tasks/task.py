"""A job with its arguments, ready for the worker; the failure that it may end in; and a board's question."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Concatenate, Generic, ParamSpec, Self, TypeVar

from hintwise.levels.level import AnyLevel
from hintwise.solvers.budget import Budget, OutOfBudget

Answer = TypeVar("Answer", covariant=True)
Reply = TypeVar("Reply")  # an answer that is kept
JobLevel = TypeVar("JobLevel", bound=AnyLevel | None)
Arguments = ParamSpec("Arguments")


@dataclass(init=False)
class Task(Generic[Answer]):
    """The call `job(level, budget, *args, **kwargs)`, to be made in the worker. It yields ever better answers.

    A job is a function at the top of a module that does not import pygame. Its budget has no limits, but carries
    the means to cancel, so derive others from it with `dataclasses.replace`. A job that cannot do what was asked
    raises LevelError with a message for the player.
    """

    job: Callable[..., Iterator[Answer]]
    level: AnyLevel | None
    args: tuple[object, ...]
    kwargs: dict[str, object]

    def __init__(
        self,
        job: Callable[Concatenate[JobLevel, Budget, Arguments], Iterator[Answer]],
        level: JobLevel,
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        self.job = job
        self.level = level
        self.args = args
        self.kwargs = kwargs


@dataclass(frozen=True)
class Failure:
    """Why a task failed."""

    message: str  # for the player
    traceback: str = ""  # for the log

    @classmethod
    def of(cls, error: BaseException) -> Failure:
        """The failure that an exception stands for."""
        details = "".join(traceback.format_exception(error))
        if isinstance(error, ValueError | OutOfBudget) and str(error):
            return cls(str(error), details)
        return cls(f"The solver failed: {error!r}", details)


def task_of(
    function: Callable[Arguments, Answer], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Task[Answer]:
    """The task of calling a plain function, which needs no budget and has one answer."""
    return Task(_call, None, partial(function, *args, **kwargs))


def _call(_: None, budget: Budget, function: Callable[[], Answer]) -> Iterator[Answer]:
    yield function()


class Question(Generic[Reply]):
    """The task that a board wants done in the background, if any, and the latest answer to it."""

    def __init__(self) -> None:
        self.task: Task[Reply] | None = None
        self.answer: Reply | None = None

    def ask(self, task: Task[Reply] | None) -> Self:
        """Set the task. A different one drops the answer to the old."""
        if task != self.task:
            self.task = task
            self.answer = None
        return self

    def receive(self, answer: Reply) -> None:
        """Keep an answer from the worker."""
        self.answer = answer
