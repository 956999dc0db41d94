"""Mazes: rules, generators, solvers and hints."""

from hintwise.solvers.maze.puzzle import Maze

__all__ = ["Maze"]
