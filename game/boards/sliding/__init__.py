"""Sliding tiles on the screen."""
