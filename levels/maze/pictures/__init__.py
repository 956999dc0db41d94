"""Finding a maze in a picture. The `reader` takes its `pixels`, `frame` and `lattice`, and checks for `doubts`."""
