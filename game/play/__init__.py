"""Play: the screen on which a puzzle is played by hand."""
