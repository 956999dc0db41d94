"""How fast something plays by itself: auto-solve, or a search in the Lab."""

from collections.abc import Sequence


class Pace:
    """A choice of speeds, and the clock that turns time into whole steps."""

    def __init__(self, rates: Sequence[float], usual: float) -> None:
        self.rate = usual  # steps a second
        self._rates = rates
        self._usual = usual
        self._is_chosen = False  # by the player
        self._part_step = 0.0

    def change(self, notches: int) -> None:
        """Go faster or slower, as the player asks."""
        index = self._rates.index(self.rate) + notches
        if 0 <= index < len(self._rates):
            self.rate = self._rates[index]
        self._is_chosen = True

    def fit(self, steps: int, seconds: float) -> None:
        """Unless the player has chosen a speed, take one that shows these steps in about this time."""
        if not self._is_chosen:
            needed = max(self._usual, steps / seconds)
            self.rate = min((rate for rate in self._rates if rate >= needed), default=self._rates[-1])

    def steps_in(self, seconds: float) -> int:
        """How many steps to take in this much more time."""
        steps, self._part_step = divmod(self._part_step + seconds * self.rate, 1)
        return int(steps)
