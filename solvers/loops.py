"""Loops over arrays that are written once, and run either as plain Python or as kernels."""

from collections.abc import Callable
from functools import cache

import numpy as np


@cache
def runnable(loop: Callable[..., None], *, compiled: bool) -> Callable[..., None]:
    """The loop in one of its two forms. Plain Python gets memoryviews, which it reads more quickly than arrays."""
    if not compiled:
        return lambda *arguments: loop(*(each.data if isinstance(each, np.ndarray) else each for each in arguments))
    from hintwise.solvers.kernel import kernel  # imports Numba, which is slow

    return kernel(loop)
