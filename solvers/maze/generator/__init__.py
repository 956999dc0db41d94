"""New mazes: `plain.py` makes the walls, and `items.py` adds items to them."""
