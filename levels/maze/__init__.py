"""Maze levels, and the files that other programs keep mazes in."""
