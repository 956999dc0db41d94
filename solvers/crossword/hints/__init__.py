"""A crossword's hints: the next word, help with one entry, and the ways out of a dead end."""
