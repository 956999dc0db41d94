"""The Lab's reasons: the tree, the frontier, the source, and a crossword's arcs."""

import linecache
import sys
from itertools import combinations, pairwise

import pytest
from samples import ALL, level

from hintwise.game.boards.crossword.search_view import words_left
from hintwise.game.boards.registry import descriptor_of
from hintwise.game.lab.search_tree import depths_to_show, later_choices, lay_out
from hintwise.game.tasks import jobs
from hintwise.levels import load
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.recording import tracing
from hintwise.solvers.search.recording.record import record_search

FILL = {"puzzle": "crossword", "grid": ["...", ".#.", "..."]}
WORDS = ["cat", "cow", "toe", "wee", "dog", "cab", "bee", "zzz", "tan", "own", "ant", "cot"]


def recorded(shown, algorithm, nodes=300):
    [record] = jobs.record(shown, Budget(), (), algorithm, None, Budget(nodes=nodes), descriptor_of(shown).textbook)
    return record


def open_why(play, shown, **options):
    game = play(shown, **options)
    game.app.navigator.switch("Lab")
    game.press("W")
    game.until(lambda: game.app.scene.race.is_ready)
    return game, game.app.scene.race


@pytest.mark.parametrize("name", ["sliding", "maze", "knight", "crossword"])
def test_every_algorithm_has_real_source_and_a_frontier_in_its_real_order(name):
    shown = level(**ALL[name])
    for algorithm in shown.rules.searches.algorithms():
        record = recorded(shown, algorithm.name)
        for step in range(2, len(record) + 1):
            passage, number, text = record.trace.lines[record.trace.walk(step)[-1]]
            assert text == linecache.getline(passage.file, number).rstrip()
            frame = record.frame(step)
            assert record.has_frontier or len(frame.path) >= record.depth[step - 1]
        for step in range(1, len(record)):
            frame = record.frame(step)
            waiting = frame.best(1) if record.has_frontier else later_choices(frame, 1)
            if record.parent[record.node[step]] >= 0 and algorithm.name != "bidirectional":
                assert waiting[0].index == record.node[step]


def test_the_trace_is_what_a_debugger_sees_and_says_where_it_stops(tmp_path, monkeypatch):
    path = tmp_path / "mine.py"
    path.write_text(
        "def search(problem):\n"
        "    for turn in range(4):\n"
        "        if turn % 2:\n"
        "            problem.successors(problem.start)\n"
        "        else:\n"
        "            problem.successors(problem.start)\n"
    )
    names, debugger = {}, sys.gettrace()
    exec(compile(path.read_text(), path, "exec"), names)
    monkeypatch.setattr(tracing, "MAX_FOLLOWED_STEPS", 2)
    source = [tracing.SourceLines.of_file(path)]
    trace = record_search(level(**ALL["maze"]).rules, (), names["search"], None, Budget(), source).trace
    walks = [[trace.lines[index].number for index in trace.walk(step)] for step in range(1, 5)]
    assert walks == [[2, 3, 6], [2, 3, 4], [6], [4]]
    assert [trace.is_followed(step) for step in range(1, 5)] == [True, True, False, False]
    assert sys.gettrace() is debugger


@pytest.mark.parametrize(
    ("name", "algorithm"),
    [("sliding/eight", "bfs"), ("knight/five", "backtracking"), ("maze/many-ways-round", "astar")],
)
def test_the_tree_fits_its_room_and_accounts_for_every_child(name, algorithm):
    record = recorded(load(name), algorithm)
    for step in range(1, len(record) + 1, 7):
        frame = record.frame(step)
        path = [frame.node.ancestry[depth] for depth in depths_to_show(frame, frame.node, 5)]
        places = lay_out(frame, path, 6, 8)
        assert set(path) <= set(places)
        assert all(place.row < 6 and 0 <= place.column < 8 for place in places.values())
        assert all(a.row != b.row or abs(a.column - b.column) >= 1 for a, b in combinations(places.values(), 2))
        for node, place in places.items():
            made = [
                child for child, parent in enumerate(record.parent) if parent == node and record.born[child] <= step
            ]
            assert sum(child in places or child in frame.node.ancestry for child in made) + place.hidden == len(made)


@pytest.mark.parametrize("size", [(800, 600), (1280, 800)])
def test_a_click_in_the_tree_or_the_frontier_goes_to_that_nodes_step(play, size):
    game, race = open_why(play, load("sliding/eight"), size=size)
    game.press(".", ".", ".")
    record = race.lanes[0].record
    game.click(("node", record.node[1]))
    assert race.steps == 2
    game.press("2")
    game.click(("waiting", 0))
    assert race.steps == 3
    marked = []
    for _ in range(3):
        game.press("Down")
        marked.append(game.app.scene.why.source.current.text.strip())
    assert marked[0] == "if problem.is_goal(node.state):"
    assert marked[1] == "if not reopen:"


def consistent_counts(shown, placed):
    """Arc consistency on sets of words, from its definition."""
    entries = shown.crossword.entries
    domains = [{placed[each.index]} if each.index in placed else {word.upper() for word in WORDS} for each in entries]

    def agree(first, word, second, other):
        letters = dict(zip(first.squares, word, strict=True))
        return all(letters.get(square, letter) == letter for square, letter in zip(second.squares, other, strict=True))

    for _ in range(len(WORDS) * len(entries)):
        for a, b in [(a, b) for a in entries for b in entries if a is not b]:
            kept = {word for word in domains[a.index] if any(agree(a, word, b, other) for other in domains[b.index])}
            domains[a.index] = kept - domains[b.index] if len(domains[b.index]) == 1 else kept
    return {each.index: len(domains[each.index]) for each in entries if each.index not in placed}


def test_the_words_left_are_those_of_arc_consistency_before_the_first_guess_and_after_each():
    shown = level(**FILL, words=WORDS)
    record = recorded(shown, "arc-consistency")
    assert len(record) == shown.solve(algorithm="arc-consistency").nodes
    assert record.revisions_in(1)
    for step in range(1, len(record) + 1):
        frame = record.frame(step)
        counts = {words.entry.index: words.now for words in words_left(shown, shown.rules.start, frame)}
        expected = consistent_counts(shown, dict(frame.path))
        assert counts == expected or (0 in counts.values() and 0 in expected.values())


def test_a_run_shows_each_arc_before_the_first_guess(play):
    shown = level(**FILL, words=WORDS)
    game, race = open_why(play, shown, size=(800, 600))
    game.press("A")
    game.choose("Arc consistency")
    game.until(lambda: race.is_ready)
    game.press("Space")
    totals = {}
    while race.steps < 2:
        game.frame(0.1)
        if race.steps == 1:
            totals[race.arcs] = sum(
                each.now for each in words_left(shown, shown.rules.start, race.frame(race.lanes[0]))
            )
    assert totals[0] == 4 * len(WORDS)
    assert all(before > after for before, after in pairwise(totals.values()))
    game.press("Home", ".", "PageUp")
    assert race.arcs == race.arc_count - 1 == len(totals) - 2
