"""The cards that lie over a scene."""
