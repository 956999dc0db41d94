"""New crosswords: a random pattern of blocks, filled from a bank of answers that have clues.

Only the plain filler is used, and only nodes are counted, so a seed gives the same puzzle on every machine.
"""
