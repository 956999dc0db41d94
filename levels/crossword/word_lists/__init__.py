"""Word lists in files. `word_files` loads one, with the help of a reader for lines or for a hunspell dictionary."""
