"""The solvers behind `auto` and H. The entry points are `solver.py` and, for mazes with items, `item_solver.py`."""
