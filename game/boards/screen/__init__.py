"""The open game on its board, and the parts that its screens are made of. A puzzle may build its own from them."""
