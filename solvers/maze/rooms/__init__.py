"""Rooms: small mazes that turn on one idea. `search.py` makes them, and the other modules judge them."""
