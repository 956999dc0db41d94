"""The editor: set up any position, and play or save it."""
