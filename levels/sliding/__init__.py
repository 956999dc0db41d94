"""Sliding-tile levels."""
