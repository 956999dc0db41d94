"""A free fill's word list: choosing one, and showing the words that fit."""
