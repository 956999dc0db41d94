import math

from hintwise.levels.campaign import campaign
from hintwise.solvers.chance import Chance

GAMES = 6


def luck_needed(puzzle):
    """The bits of luck that a guesser needs: log2(legal moves / safe moves), summed over a won game."""
    chance, bits = Chance(0), 0
    for _ in range(GAMES):
        moves = []
        while verdicts := puzzle.safe_moves(moves):
            safe = sorted(move for move in verdicts if verdicts[move])
            bits += math.log2(len(verdicts) / len(safe))
            moves.append(chance.choice(safe))
    return bits / GAMES


def test_each_level_needs_more_luck_than_the_one_before():
    luck = [luck_needed(level.rules) for level in campaign("knight")]
    assert len(luck) >= 15
    assert luck == sorted(luck)
