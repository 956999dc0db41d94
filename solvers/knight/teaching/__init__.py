"""Teaching the knight's tour: the rules of thumb, and the hints that name them."""
