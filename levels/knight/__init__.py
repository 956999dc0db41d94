"""Levels of the knight's tour."""
