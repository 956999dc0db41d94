"""Every fact of a hint, in both styles, is checked against the definition of a tour."""

import re
from itertools import product

import pytest
from hypothesis import given, settings
from knight_reference import assert_tour, can_finish, games, is_jump, wander

from hintwise.solvers.chance import Chance
from hintwise.solvers.knight import Knight, facts
from hintwise.solvers.knight.obstacles.finder import find_obstacle

RULES = ["only-exit", "last-way-in", "corners-first", "fewest-exits", "way-home", "lookahead"]
WAY_HOME = ((4, 4), (2, 3), (3, 5), (4, 3), (3, 1), (1, 0), (0, 2), (1, 4), (3, 3), (4, 5), (2, 4), (0, 5), (1, 3))


class Position:
    """A path, and what can be counted on it."""

    def __init__(self, puzzle, path):
        self.puzzle, self.board, self.path = puzzle, puzzle.board, path
        self.free = set(self.board) - set(path)
        self.home = set(path[:1]) if self.board.closed else set()
        self.choices = self.onward(path[-1]) if path else self.free
        self.exits = {square: len(self.onward(square)) for square in self.choices}

    def onward(self, square):
        return {other for other in self.free if is_jump(square, other)}

    def ways(self, square):
        return {other for other in {*self.free, *self.home, *self.path[-1:]} if is_jump(square, other)}

    def later_ways(self, square):
        return {other for other in self.free | self.home if is_jump(square, other)}

    def room(self, square):
        return 2 * (square in self.free) + (square in self.home) + (square in self.path[-1:])

    def is_corner(self, square):
        return square[0] in (0, self.board.rows - 1) and square[1] in (0, self.board.cols - 1)

    def is_safe(self, square):
        return can_finish(self.puzzle, (*self.path, square))

    def picks(self):
        """The squares that each rule picks."""

        def fewest(squares):
            return {one for one in squares if all(self.exits[one] <= self.exits[other] for other in squares)}

        corners = set(filter(self.is_corner, self.choices))
        narrow = {square for square in self.choices - corners if len(self.later_ways(square)) == 1}
        ways_home = {square for home in self.home for square in self.onward(home)}
        return [
            self.choices if self.path and len(self.choices) == 1 else set(),
            narrow if self.path else set(),
            corners,
            fewest(self.choices),
            fewest(self.choices - ways_home) if fewest(self.choices) <= ways_home else set(),
            self.choices,
        ]


def check_proof(at, proof):
    path, board = at.path, at.board
    match proof:
        case facts.NoJump(square):
            assert (square, at.choices) == (path[-1], set())
        case facts.NotClosed(last, home):
            assert (last, home, at.free, is_jump(last, home)) == (path[-1], path[0], set(), False)
        case facts.NoWayHome(home):
            assert (at.home, at.onward(home)) == ({home}, set())
        case facts.Colours(light, dark, start):
            colours = [(board.rows - 1 - row + col) % 2 for row, col in board]
            assert (light, dark) == (colours.count(1), colours.count(0))
            assert light != dark
            if start:
                assert (start, (board.rows - 1 - start[0] + start[1]) % 2) == (path[0], light < dark)
            else:
                assert board.closed or abs(light - dark) > 1
        case facts.Unreachable(squares):
            assert all(square in at.free and not at.ways(square) for square in squares)
        case facts.Theorem(name, start):
            assert not board.holes
            assert name == "rectangle" or 4 in (board.rows, board.cols)
            assert start is None or start == path[0]
        case facts.TooManyEnds(squares, spare_ends):
            assert len(squares) > spare_ends == (0 if board.closed else 1 if path else 2)
            assert all(square in at.free and len(at.ways(square)) == 1 for square in squares)
        case facts.WrongColourEnd(square):
            assert len(at.ways(square)) == 1
            assert (sum(square) + sum(path[-1]) + len(at.free)) % 2
        case facts.Bottleneck(squares, hub, room):
            assert len(squares) > room == at.room(hub)
            assert all(hub in at.ways(square) and len(at.ways(square)) <= 2 for square in squares)
        case facts.Disconnected(squares):
            assert set() < set(squares) < at.free
            assert all(at.onward(square) <= set(squares) for square in squares)
        case facts.HallViolation(squares, need, offer):
            given = [min(at.room(other), sum(is_jump(other, square) for square in squares)) for other in board]
            assert sum(given) == offer < need <= sum(map(at.room, squares))
        case _:
            assert proof == facts.ExhaustiveSearch(len(at.free), bool(path))


def check_advice(at, fact, move):
    match fact:
        case facts.LastWayIn(square, other_way):
            assert (square, at.later_ways(square)) == (move, {other_way})
        case facts.Corner(square, ways):
            assert (square, at.is_corner(square), set(ways)) == (move, True, at.ways(square))
        case facts.ExitCounts(counts):
            assert dict(counts) == at.exits
        case facts.WaysHome(home, squares):
            assert (at.home, set(squares)) == ({home}, at.onward(home))
        case _:
            assert isinstance(fact, facts.Trap)
            assert fact.square in at.choices
            assert not at.is_safe(fact.square)


def check_hint(puzzle, moves, style):
    """Check a hint, and give its technique."""
    hint, at = puzzle.hint(moves, style=style), Position(puzzle, puzzle.after(moves))
    if hint.status == "finished":
        return ""
    assert hint.facts or (hint.status == "move" and (len(at.choices) == 1 or not at.path))
    assert "only jump" not in hint.detail or at.choices == {hint.move}
    named = {puzzle.board.named(name) for name in re.findall(r"\b[a-z]\d+\b", hint.reason)}
    assert named <= {*hint.squares, *at.path[-1:]}
    proved_on = puzzle.start
    for mistake in hint.facts_of(facts.Mistake):
        proved_on = at.path[: mistake.number]
        assert proved_on[-1] == mistake.square
        assert can_finish(puzzle, (*proved_on[:-1], mistake.instead))
        assert f"Square {mistake.number} ({puzzle.board.name(mistake.square)})" in hint.detail
    for trap in hint.facts_of(facts.Trap):
        proved_on = (*at.path, trap.square)
    for fact in hint.facts:
        if isinstance(fact, facts.Proof):
            assert not can_finish(puzzle, proved_on)
            check_proof(Position(puzzle, proved_on), fact)
        elif not isinstance(fact, facts.Mistake):
            check_advice(at, fact, hint.move)
    if hint.status == "move":
        assert_tour(puzzle, at.path + hint.plan)
    if hint.status == "move" and style == "teach":
        safe = {rule: set(filter(at.is_safe, picks)) for rule, picks in zip(RULES, at.picks(), strict=True)}
        assert hint.technique == next(rule for rule in RULES if safe[rule])
        assert hint.move in safe[hint.technique]
        for square in at.choices:
            is_right = square in safe[hint.technique]
            assert puzzle.teacher.judge(at.path, square).serves_aim == is_right
            assert puzzle.teacher.reaches_aim(at.path, hint, (*at.path, square)) == is_right
    return hint.technique


@pytest.mark.parametrize("style", ["fewest", "teach"])
@settings(max_examples=200)
@given(game=games())
def test_every_fact_is_true_and_every_square_named_is_marked(style, game):
    check_hint(*game, style)


def test_the_first_safe_rule_is_taught_all_through_a_closed_tour():
    used = set()
    for start in ((2, 0), (2, 5), (0, 0), (1, 1)):
        puzzle, moves = Knight(5, 6, start=start, closed=True), ()
        while step := puzzle.hint(moves, style="teach").step:
            if len(moves) >= 10:  # brute force is slow before that
                used.add(check_hint(puzzle, moves, "teach"))
            moves += step
        assert_tour(puzzle, puzzle.after(moves))
    used.add(check_hint(Knight(5, 6, closed=True), WAY_HOME, "teach"))
    assert used == set(RULES)


def test_the_rarer_proofs_are_true_on_larger_boards():
    chance, found = Chance(1), set()
    two_rings = Knight(3, 8, holes=[(1, 1), (1, 6), *product(range(3), (3, 4))])
    for puzzle in (Knight(4, 12), Knight(6, 6), Knight(6, 6, closed=True), Knight(3, 12), two_rings):
        for length in list(range(1, 30)) * 4:
            path = wander(puzzle, length, chance)
            if obstacle := find_obstacle(puzzle.board, path):
                check_proof(Position(puzzle, path), obstacle.proof)
                found.add(type(obstacle.proof))
    assert found >= {facts.Disconnected, facts.HallViolation, facts.Bottleneck, facts.WrongColourEnd, facts.NoWayHome}
