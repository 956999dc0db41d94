"""Naming the mistake in someone's search, by watching it on small graphs.

`graphs` makes them, `trial` runs the search on one, `orders` says how each kind of search would have gone,
`faults` compares the two, and `diagnose` finds the smallest graph that shows a fault.
A false accusation is worse than a miss, so whatever some right search might do passes.
"""
