"""The crossword on the screen: its board, its search view and its editor."""
