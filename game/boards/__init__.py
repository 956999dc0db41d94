"""One board for each puzzle."""
