"""Larger parts that several screens share."""
