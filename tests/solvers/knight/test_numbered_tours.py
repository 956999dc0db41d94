"""Numbered tours: the rules and solvers against brute force, the deductions against their rules, and new puzzles."""

from dataclasses import replace
from functools import cache
from itertools import count, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from knight_reference import brute_force, games, is_jump, wander

from hintwise.levels import LevelError, new
from hintwise.solvers import IllegalMove
from hintwise.solvers.chance import Chance
from hintwise.solvers.knight import Knight
from hintwise.solvers.knight.facts import Clash
from hintwise.solvers.knight.numbered.pencil import mark_of
from hintwise.solvers.knight.numbered.rating import rate, thinned


def with_numbers(plain, numbers):
    board, start = plain.board, plain.start[0] if plain.start else None
    listed = [(*square, number) for number, square in numbers]
    return Knight(board.rows, board.cols, holes=board.holes, closed=board.closed, start=start, numbers=listed)


@st.composite
def numbered_games(draw):
    """A small board with numbers, mostly from one of its tours; some moves; and every tour that fits."""
    plain, _ = draw(games().filter(lambda game: len(game[0].board) > 1))
    chance = Chance(draw(st.integers(0, 10**9)))
    tours = list(brute_force(plain, plain.start))
    strays = [*plain.start, *chance.shuffled(set(plain.board) - set(plain.start))]
    model = chance.choice(tours) if tours else strays
    numbers = {}
    for number in chance.shuffled(range(2, len(model) + 1))[: 1 + chance.below(4)]:
        square = (model if chance.below(5) else strays)[number - 1]
        if square not in numbers.values():
            numbers[number] = square
    puzzle = with_numbers(plain, numbers.items())
    moves = wander(puzzle, chance.choice([0, 1, 3, 18]), chance)
    return puzzle, moves, [tour for tour in tours if all(tour[n - 1] == square for n, square in numbers.items())]


@cache
def puzzle_and_tour(side, difficulty, seed, **options):
    puzzle = new("knight", (side, side), seed=seed, difficulty=difficulty, style="numbered", **options).rules
    [tour] = puzzle.tours()
    return puzzle, tour


@given(numbered_games())
def test_a_jump_is_legal_only_in_its_turn(game):
    puzzle, moves, _ = game
    path, numbers = puzzle.after(moves), dict(puzzle.board.numbers)
    due = numbers.get(len(path) + 1)
    for square in puzzle.board:
        is_free = square not in path and (not path or is_jump(path[-1], square))
        is_legal = is_free and (square == due if due else square not in numbers.values())
        assert (square in puzzle.legal_moves(path)) == is_legal
        if not is_legal:
            with pytest.raises(IllegalMove):
                puzzle.play(path, square)


@given(numbered_games())
def test_the_solvers_agree_with_brute_force(game):
    puzzle, moves, tours = game
    path = puzzle.after(moves)
    left = [tour for tour in tours if tour[: len(path)] == path]
    assert sorted(puzzle.tours(moves)) == sorted(left)
    assert puzzle.count(moves).count == len(left)
    assert puzzle.evaluate(path).alive == bool(left)
    safe = {square: any(tour[len(path)] == square for tour in left) for square in puzzle.legal_moves(path)}
    assert puzzle.safe_moves(moves) == safe
    assert rate(puzzle.board, puzzle.start).tours == ("none", "one", "several")[min(len(tours), 2)]
    for algorithm in ("auto", "backtracking", "warnsdorff-backtracking", "astar"):
        solution = puzzle.solve(moves, algorithm=algorithm)
        assert path + solution.moves in left if left else solution.status == "impossible"


@given(numbered_games())
def test_a_hint_keeps_a_tour_or_gives_the_exact_undo_count(game):
    puzzle, moves, tours = game
    path, hint = puzzle.after(moves), puzzle.hint(moves)
    if not tours:
        assert hint.status == "impossible"
        for blamed in hint.facts_of(Clash):
            plain = with_numbers(puzzle, ())
            pairs = list(zip(blamed.numbers, blamed.squares, strict=True))
            assert not any(
                all(tour[n - 1] == square for n, square in pairs) for tour in brute_force(plain, plain.start)
            )
        return
    undo = next(n for n in count() if any(tour[: len(path) - n] == path[: len(path) - n] for tour in tours))
    assert hint.undo == undo
    if hint.status == "move":
        assert path + hint.plan in tours
        assert_each_follows(puzzle, path, hint)


class Paper:
    """The rules of deduction as their lessons state them, on what a player can see."""

    def __init__(self, puzzle, path):
        self.board, self.last = puzzle.board, len(puzzle.board)
        self.at = dict(puzzle.board.numbers) | dict(enumerate(path, 1))
        self.drawn = set()

    def beside(self, number, step):
        return (number + step - 1) % self.last + 1 if self.board.closed else number + step

    def links(self, square):
        in_a_row = {frozenset((here, self.at.get(self.beside(n, 1)))) for n, here in self.at.items()}
        return {other for other in self.board.jumps(square) if {square, other} in self.drawn | in_a_row}

    def ways(self, square):
        def is_open(other):
            is_end = not self.board.closed and other in (self.at.get(1), self.at.get(self.last))
            return len(self.links(other)) < 2 - is_end and not {square, other} <= set(self.at.values())

        return self.links(square) | set(filter(is_open, self.board.jumps(square)))

    def walks(self, squares, jumps):
        for _ in range(jumps):
            squares = {to for square in squares for to in self.board.jumps(square)} - set(self.at.values())
        return squares

    def numbers_next_to(self, partners):
        fitting = set(range(1, self.last + 1)) - set(self.at)
        for number, square in self.at.items():
            if square in partners:
                fitting &= {self.beside(number, 1), self.beside(number, -1)}
        return fitting

    def can_reach(self, number, square):
        for step in (1, -1):
            gaps = [jumps for jumps in range(1, self.last) if self.beside(number, step * jumps) in self.at]
            if gaps and square not in self.walks({self.at[self.beside(number, step * gaps[0])]}, gaps[0]):
                return False
        return True

    def allows(self, step):
        square, rule, number = step.square, step.technique, step.number[2] if step.number else None
        if rule == "only-number":
            return [n for n in range(1, self.last + 1) if n not in self.at and self.can_reach(n, square)] == [number]
        if rule == "follow-link":
            return self.numbers_next_to(self.links(square)) == {number}
        if rule in ("two-ways", "no-loop"):
            ways, line = self.ways(square), {square}
            while rule == "no-loop" and (more := set().union(*map(self.links, line)) - line):
                line |= more
            ways -= line - self.links(square)
            ends = {self.at.get(1), self.at.get(self.last)}
            may_end = not self.board.closed and (square in ends or (None in ends and square not in self.at.values()))
            is_found = self.numbers_next_to(ways) == {number} if number else step.link[1] in ways
            return len(ways) == 2 and not may_end and is_found
        jumps = ("only-square", "between", "bridge").index(rule)
        for direction in (1, -1):
            source, target = (self.at.get(self.beside(number, direction * far)) for far in (-1, jumps))
            if source and (target or not jumps):
                free = self.ways(source) - set(self.at.values())
                if (free & self.walks({target}, jumps) if jumps else free) == {square}:
                    return True
        return False

    def write(self, step):
        if step.number:
            self.at[step.number[2]] = step.number[:2]
        else:
            self.drawn.add(frozenset(step.link))


def assert_each_follows(puzzle, path, hint):
    paper, tour = Paper(puzzle, path), path + hint.plan
    for step in hint.deductions:
        assert paper.allows(step), step
        assert tour[step.number[2] - 1] == step.square if step.number else set(step.link) in links_of(puzzle, tour)
        paper.write(step)
    assert hint.technique == "lookahead" or paper.at[len(path) + 1] == hint.move


def links_of(puzzle, tour):
    return [set(pair) for pair in pairwise(tour + tour[: puzzle.board.closed])]


NEW_PUZZLES = [
    (5, "easy", {}),
    (6, "medium", {}),
    (6, "hard", {"closed": True}),
    (7, "medium", {"holes": 4, "start": "a1"}),
    (8, "hard", {}),
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("side", "difficulty", "options"), NEW_PUZZLES)
def test_a_new_puzzle_is_reasoned_out_by_short_chains(side, difficulty, options, seed):
    puzzle, tour = puzzle_and_tour(side, difficulty, seed, **options)
    rating = rate(puzzle.board, puzzle.start)
    assert (rating.tours, rating.difficulty) == ("one", difficulty)
    assert rating.luck <= 0.05
    lengths = []
    for played in range(1, len(tour)):
        hint = puzzle.hint(tour[1:played], style="teach")
        assert (hint.move, hint.technique in rating.techniques) == (tour[played], True)
        assert_each_follows(puzzle, tour[:played], hint)
        lengths.append(len(hint.deductions))
    assert max(lengths) == rating.longest_chain <= {"easy": 2, "medium": 4, "hard": 10}[difficulty]
    assert "lookahead" not in rating.techniques


def test_a_new_puzzle_needs_each_of_its_numbers():
    puzzle, _ = puzzle_and_tour(6, "medium", 0)
    for spared in puzzle.board.numbers:
        fewer = replace(puzzle.board, numbers=tuple(each for each in puzzle.board.numbers if each != spared))
        assert rate(fewer, puzzle.start).difficulty not in ("easy", "medium")


@pytest.mark.parametrize("size", [(4, 6), (8, 11)])
def test_a_new_puzzle_of_another_size_is_refused(size):
    with pytest.raises(LevelError, match="5x5 to 10x10"):
        new("knight", size, style="numbered")


def test_thinning_leaves_one_tour_and_no_number_to_spare():
    puzzle, tour = puzzle_and_tour(5, "easy", 0)
    numbers = thinned(puzzle.board, puzzle.start).numbers
    assert list(with_numbers(puzzle, numbers).tours()) == [tour]
    for spared in numbers:
        assert with_numbers(puzzle, set(numbers) - {spared}).count().count > 1


@pytest.mark.parametrize("seed", range(3))
def test_hints_leave_out_what_is_pencilled(seed):
    puzzle, tour = puzzle_and_tour(6, "medium", seed)
    marks = []
    for played in range(1, len(tour)):
        hint = puzzle.with_marks(marks).hint(tour[1:played])
        assert len(hint.deductions) <= 4
        for nudge in hint.nudges:
            assert nudge.marks[0] not in marks
            marks += nudge.marks
        assert len(puzzle.with_marks(marks).hint(tour[1:played]).deductions) <= 1
    assert marks


def test_wrong_marks_are_pointed_out_first_and_not_built_on():
    puzzle, tour = puzzle_and_tour(6, "medium", 0)
    empty = next(square for square in tour[2:] if square not in puzzle.board.number_on)
    stray = next(other for other in puzzle.board.jumps(empty) if {empty, other} not in links_of(puzzle, tour))
    marks = [mark_of(empty, 2), mark_of(empty, stray), (0, 0, "number", "x"), (99, 0, "link 1,2", "on")]
    hint = puzzle.with_marks(marks).hint()
    erasers = {(mark_of(empty, 2, erase=True),), (mark_of(stray, empty, erase=True),)}
    assert {nudge.marks for nudge in hint.nudges[:2]} == erasers
    assert hint.deductions == puzzle.hint().deductions


def test_marks_that_fit_another_tour_are_kept():
    puzzle = Knight(5, 5, start=(0, 0), numbers=[(2, 2, 25)])
    for second in ((1, 2), (2, 1)):
        hint = puzzle.with_marks([mark_of((0, 0), second)]).hint()
        assert (hint.move, hint.nudges) == (second, ())


def test_an_impossible_puzzle_names_the_numbers_that_clash():
    puzzle = Knight(6, 6, start=(0, 0), numbers=[(0, 1, 10), (5, 4, 12), (3, 3, 21)])
    assert puzzle.hint().facts_of(Clash)[0].numbers == (10, 12)
    assert puzzle.solve().reason == "No tour fits 10 and 12 together."
    corner_cut_off = Knight(6, 6, start=(5, 5), numbers=[(1, 2, 10), (2, 1, 20), (3, 3, 25)])
    assert corner_cut_off.solve().reason == "No tour fits 10 and 20 together."


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ([(1, 2, 7), (3, 3, 7)], "7 stands twice, on c4 and on d2"),
        ([(2, 2, 7)], "7 is on a hole, c3"),
        ([(1, 2, 25)], "25 on c4 .* is not from 2 to 24"),
        ([(1, 2, 1)], "1 on c4 .* is not from 2 to 24"),
        ([(1, 5, 7)], r"7: \[1, 5\] is off the board"),
        ([(0, 0, 7)], "7 is on a5 .* has 1 already"),
    ],
)
def test_a_bad_number_is_named(numbers, message):
    with pytest.raises(ValueError, match=message):
        Knight(5, 5, start=(0, 0), holes=[(2, 2)], numbers=numbers)
