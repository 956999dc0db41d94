"""The home screen, and the lists that it leads to."""
