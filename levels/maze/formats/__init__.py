"""Readers of the mazes that other programs write as text."""
