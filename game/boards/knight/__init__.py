"""The knight's tour on the screen."""
