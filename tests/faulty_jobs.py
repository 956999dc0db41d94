"""Jobs for the tests, most of which go wrong. They are here so that the worker's process can import them."""

import operator
import sys
import threading

from hintwise.solvers.knight.finishing import EXACT_KERNELS


class Unreadable:
    """Can be pickled, but not unpickled."""

    def __reduce__(self):
        return operator.truediv, (1, 0)


def echo(level, budget, value):
    yield level, value


def unpicklable_answer(level, budget):
    yield threading.Lock()


def unreadable_answer(level, budget):
    yield Unreadable()


def exits(level, budget):
    yield sys.exit()


def divides_by_zero(level, budget):
    yield 1 / 0


def raises_value_error(level, budget):
    yield min([])


def ready_once_built(level, budget, build):
    yield build


def has_knight_kernels(level, budget):
    yield EXACT_KERNELS.is_loaded
