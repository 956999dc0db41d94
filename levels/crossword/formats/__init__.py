"""Published crosswords: a reader for each format, the writers of .puz and .ipuz, and what they share."""
