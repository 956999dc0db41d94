"""The knight's tour: visit every square of a board once.

square      a row and a column; also a move, which is the square jumped to
path        the squares visited so far, in order; the position
cell        a square's number in the solvers' flat arrays
exits       the unvisited squares that a square attacks; their count is its Warnsdorff number
home        the first square of a closed tour, which the last one must attack
link        two squares that are next to each other in the tour, in either order
rest        the squares that finish a tour after a path
"""

from hintwise.solvers.knight.puzzle import Knight

__all__ = ["Knight"]
