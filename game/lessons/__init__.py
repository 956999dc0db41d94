"""Lessons: a technique is shown, tried and drilled."""
