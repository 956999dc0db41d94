"""The tuned solver: the best method that is ready for a board of this size."""

from collections.abc import Sequence
from functools import cached_property

from hintwise.solvers.answers import Solution, figure, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.preparation import Prerequisite
from hintwise.solvers.sliding.rules import Moves, Shape, Tiles
from hintwise.solvers.sliding.tuned import full_table, pattern_database, provers
from hintwise.solvers.sliding.tuned.beam import BEAM_KERNELS, shorter_solutions
from hintwise.solvers.sliding.tuned.network import has_network
from hintwise.solvers.sliding.tuned.row_by_row import row_by_row
from hintwise.solvers.sliding.tuned.symmetry import StandardView

# Plain Python takes on a position that is this near the goal, and this near its estimate. Both only
# shrink along a shortest solution, so once one hint is proved this way, so is every hint after it.
_PLAIN_DISTANCE, _PLAIN_SLACK = 24, 4
_FIRST_DISTANCE = 40  # replaces _PLAIN_DISTANCE for a caller who would otherwise wait for the kernels
_PROVING_SHARE = 0.85  # of the time, given pattern databases; the rest shortens the answer if no proof came
_NODES_WITHOUT_PATTERNS = 3_000_000  # a proof is unlikely without the databases, so it gets only a short try
_NARROW_GAP = 6  # moves between a solution and the lower bound, at which a proof is worth another try
MAX_PROVED = 400  # moves
_MAX_REMEMBERED = 2_000  # positions


class Solver:
    """Solves the solvable positions of one shape, and remembers what it has proved."""

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._key = StandardView(shape).key
        self._is_small = shape.size <= full_table.MAX_SQUARES
        self.has_patterns = shape.size <= pattern_database.MAX_SQUARES
        self.proved: dict[Tiles, Moves] = {}  # a shortest solution of each of these positions

    @cached_property
    def plain_prover(self) -> provers.Prover:
        """The prover that needs nothing compiled or built."""
        return provers.TableProver(self._shape) if self._is_small else provers.PlainProver(self._shape)

    def prerequisites(self, large: bool) -> Sequence[Prerequisite]:
        """The kernels and tables, in the order to build them."""
        if self._is_small:
            return ()
        if not self.has_patterns:
            return BEAM_KERNELS, provers.CONFLICT_SEARCH
        usual, *larger = pattern_database.databases(self._key)
        needed: list[Prerequisite] = [provers.PATTERN_SEARCH, usual, BEAM_KERNELS]
        return [*needed, *larger] if large else needed

    def best_prover(self, run: Run) -> provers.Prover:
        """The strongest prover that is ready, or that the budget allows building."""
        if not self.has_patterns:
            return provers.ConflictProver(self._shape) if run.has(provers.CONFLICT_SEARCH) else self.plain_prover
        if self._is_small or not run.has(provers.PATTERN_SEARCH):
            return self.plain_prover
        database = pattern_database.best_database(self._key, run)
        return provers.PatternProver(self._shape, database) if database else self.plain_prover

    def solve(self, tiles: Tiles, run: Run) -> Solution[int]:
        """A shortest solution if the budget allows the proof, and else the best found. Never "unknown"."""
        if tiles == self._shape.goal:
            return Solution("solved", (), 0, optimal=True)
        moves, prover = self.try_to_prove(tiles, run)
        if moves:
            return Solution("solved", moves, len(moves), optimal=True, algorithm=prover.name)

        moves, method = self._shorten_until_stopped(tiles, prover, run)
        lower_bound = int(run.lower_bound or 0)
        if len(moves) == lower_bound:
            self._remember(tiles, moves)
            return Solution("solved", moves, len(moves), optimal=True, algorithm=method)
        reason = not_proved(len(moves), lower_bound)
        return Solution("solved", moves, len(moves), lower_bound=lower_bound, reason=reason, algorithm=method)

    def try_to_prove(
        self, tiles: Tiles, run: Run, max_moves: int = MAX_PROVED, *, in_order: bool = False, may_give_up: bool = False
    ) -> tuple[Moves | None, provers.Prover]:
        """A shortest solution of up to `max_moves`, if one is found in time, and the prover that tried last.

        `in_order` asks for the first in the order of IDA*'s moves, which is the same whatever tables are built.
        `may_give_up` is for a caller with no use for a lower bound: no time is spent on a proof that is out of reach.
        """
        if moves := self.prove_plainly(tiles, run):
            return moves, self.plain_prover
        prover = self.best_prover(run)
        if prover is self.plain_prover:
            return None, prover
        if self.has_patterns:
            attempt = run.attempt(seconds=_PROVING_SHARE * run.seconds_left)
        else:
            attempt = run.attempt(seconds=run.seconds_left / 4, nodes=_NODES_WITHOUT_PATTERNS)
        with attempt:
            if self.has_patterns and not in_order and has_network(self._key):
                return self._prove(tiles, provers.BeamFirstProver(self._shape, prover), max_moves, run), prover
            if may_give_up and has_network(self._key) and run.has(BEAM_KERNELS):
                # It has half the nodes, as it saves a round.
                forecaster = provers.ForecastProver(self._shape, prover, _NODES_WITHOUT_PATTERNS // 2)
                return self._prove(tiles, forecaster, max_moves, run), prover
            return self._prove(tiles, prover, max_moves, run), prover
        return None, prover

    def prove_plainly(self, tiles: Tiles, run: Run) -> Moves | None:
        """A shortest solution, if the position is one that plain Python solves in a moment."""
        with run.off_the_clock():  # a small board's table is built on first use
            prover = self.plain_prover
        max_moves = prover.estimate(tiles) + _PLAIN_SLACK
        if not self._is_small:
            max_moves = min(max_moves, _PLAIN_DISTANCE)
        with run.attempt():
            if moves := self._prove(tiles, prover, max_moves, run):
                return moves
        kernels = provers.PATTERN_SEARCH if self.has_patterns else provers.CONFLICT_SEARCH
        if not self._is_small and run.budget.wait and run.can_put_off(kernels):
            with run.putting_off(kernels):
                return self._prove(tiles, prover, min(prover.estimate(tiles) + _PLAIN_SLACK, _FIRST_DISTANCE), run)
        return None

    def _shorten_until_stopped(self, tiles: Tiles, prover: provers.Prover, run: Run) -> tuple[Moves, str]:
        """The best solution found before the budget ends or the lower bound is met, and its method's name."""
        moves, method = row_by_row(self._shape, tiles), "row-by-row"
        with run.attempt():
            run.check()
            if not run.has(BEAM_KERNELS):
                return moves, method
            for shorter in shorter_solutions(self._shape, tiles, moves, run):
                moves, method = shorter, "beam"
                if len(moves) - (run.lower_bound or 0) <= _NARROW_GAP:
                    with run.attempt(seconds=run.seconds_left / 2):
                        if shortest := self._prove(tiles, prover, len(moves) - 2, run):
                            moves = shortest
                if len(moves) == run.lower_bound:
                    break
        return moves, method

    def _prove(self, tiles: Tiles, prover: provers.Prover, max_moves: int, run: Run) -> Moves | None:
        if moves := prover.shortest(tiles, min(max_moves, MAX_PROVED), run):
            self._remember(tiles, moves)
        return moves

    def _remember(self, tiles: Tiles, moves: Moves) -> None:
        """Keep a proof, which also holds for every position on the way."""
        if len(self.proved) > _MAX_REMEMBERED:
            self.proved.clear()
        if len(moves) > MAX_PROVED:
            return
        for number, tile in enumerate(moves):
            self.proved[tiles] = moves[number:]
            tiles = self._shape.slide(tiles, tile)


def not_proved(length: int, lower_bound: int) -> str:
    """The sentence for a solution that may not be the shortest."""
    return f"At most {plural(length, 'move')}, at least {figure(lower_bound)}: not proved shortest."
