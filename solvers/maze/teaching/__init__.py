"""Teach me: hints that cover one technique at a time, and the judging of moves for Review and lessons."""
