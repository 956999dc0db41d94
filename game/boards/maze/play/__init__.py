"""The parts of a maze in play: the agent, its routes, the marks of hints, and the race."""
