"""Writing in a crossword: the cursor, typing, and the notes on squares."""
