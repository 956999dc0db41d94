"""The textbook ways to fill a crossword, in plain Python."""
