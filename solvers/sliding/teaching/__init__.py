"""Teaching sliding tiles: the row-by-row method, and the hints that explain its steps."""
