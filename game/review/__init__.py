"""Review: a grade for each move of a game, on the screen and for the command."""
