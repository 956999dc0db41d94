"""Drawing a crossword: its grid, what is written and marked on it, and the clues around it."""
