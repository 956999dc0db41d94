"""Lessons: a technique is tried with a guide, and then drilled."""
