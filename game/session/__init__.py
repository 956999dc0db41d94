"""One game with no screen: its history, its hints, auto-solve, and the verdicts on its moves."""
