"""The crossword editor."""
