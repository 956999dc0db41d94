"""The play screen of a clued crossword: the clock, the answer key, and hints about one entry."""
