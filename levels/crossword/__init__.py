"""Crossword levels, word lists, and other people's crossword files."""

from hintwise.levels.crossword.word_lists.word_files import load_words

__all__ = ["load_words"]
