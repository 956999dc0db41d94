"""The crossword filler beside blacksquare (PyPI) and Qxw (Debian), word lists, and the generator."""

import gc
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean, median
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from time import sleep
from typing import NamedTuple

from harness import Result, Row, duration, public_cases, timed

from hintwise.levels import load, new
from hintwise.levels.crossword import load_words
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.crossword.other_clues import another_clue
from hintwise.levels.crossword.word_lists.word_files import clue_bank
from hintwise.solvers import Budget
from hintwise.solvers.chance import Chance
from hintwise.solvers.crossword import Crossword, WordList
from hintwise.solvers.crossword.generator.lattices import SIZES
from hintwise.solvers.crossword.generator.setter import new_lattice
from hintwise.solvers.crossword.grid import EntryGrid, Rows, written

PEER_SECONDS = 5.0  # for one grid
OBSCURE_BELOW = 30  # a score in the English list


def rows() -> Iterator[Row]:
    yield from course_grids()
    yield from published_patterns()
    yield from random_patterns()
    yield from long_list()
    yield from new_puzzles()
    yield from newspaper_puzzles()
    yield from criss_crosses()
    yield from other_clues()
    yield from editors_list()


def course_grids() -> Iterator[Row]:
    task = "Ten course grids, search in all"
    folder = public_cases("crossword/course")
    if not folder:
        yield Row(task, "the cases are missing")
        return
    words = WordList((folder / "words.txt").read_text().split())
    grids = (folder / "grids.txt").read_text().strip("\n").split("\n\n")
    solutions = [Crossword(grid.split("\n"), words, repeats=True).solve() for grid in grids]
    statuses = [solution.status for solution in solutions]
    outcome = f"{statuses.count('solved')} filled, {statuses.count('impossible')} proved impossible"
    yield Row(task, f"{duration(sum(solution.seconds for solution in solutions))}; {outcome}")


class Fill(NamedTuple):
    seconds: float
    words: Sequence[str] = ()  # none if the peer does not tell them


Peer = Callable[[list[Crossword], WordList], Iterator[Fill | None]]  # it yields nothing if it is not installed


def published_patterns() -> Iterator[Row]:
    task = "Six 15×15 patterns of 76 words or more"
    path = public_cases("crossword/patterns.json")
    if not path:
        yield Row(task, "the cases are missing")
        return
    words, levels = load_words("english"), json.loads(path.read_text())
    puzzles = [Crossword(level["grid"], words) for level in levels]
    yield from side_by_side(task, puzzles[:6], {"blacksquare": blacksquare_fills, "Qxw": qxw_fills})
    for level, puzzle in zip(levels[6:], puzzles[6:], strict=True):
        solution = puzzle.solve()
        yield Row(f"{level['title']}", f"{duration(solution.seconds)}; {solution.status}")


def random_patterns() -> Iterator[Row]:
    """None of the filler's settings was chosen on these."""
    puzzles = [Crossword(newspaper_pattern(Chance(seed)), load_words("english")) for seed in range(30)]
    yield from side_by_side("30 random 15×15 patterns of 76 words or more", puzzles, {"blacksquare": blacksquare_fills})


def newspaper_pattern(chance: Chance) -> Rows:
    """Symmetric blocks, added while every square stays in two entries of three letters or more."""
    while True:
        rows, words = ("." * 15,) * 15, 0
        for square in chance.shuffled(range(225)) * 3:
            row, col = divmod(square, 15)
            cut = written(rows, [(row, col, "#"), (14 - row, 14 - col, "#")])
            lines = [*cut, *map("".join, zip(*cut, strict=True))]
            runs = [run for line in lines for run in line.split("#") if run]
            if min(map(len, runs)) >= 3 and len(runs) > words:
                rows, words = cut, len(runs)
            if words >= 76:
                return rows


def side_by_side(task: str, puzzles: list[Crossword], peers: dict[str, Peer]) -> Iterator[Row]:
    """Each side indexes the word list once, off the clock. All that it does for one grid is on the clock.

    They take turns at each grid, so that a slow spell of the machine falls on all.
    """
    words = puzzles[0].words
    puzzles[0].solve(budget=Budget(nodes=1))
    turns = {name: peer(puzzles, words) for name, peer in peers.items()}
    ours, theirs = [], {name: [] for name in peers}
    for puzzle in puzzles:
        ours.append(our_fill(puzzle))
        for name, turn in turns.items():
            theirs[name] += islice(turn, 1)
    times, filled = [fill.seconds for fill in ours], sum(bool(fill.words) for fill in ours)
    figures = f"median {duration(median(times))}, in all {duration(sum(times))}, {filled} filled"
    yield Row(task, figures, "; ".join(compared(name, fills, times) for name, fills in theirs.items()))
    peer = f"blacksquare {quality(theirs['blacksquare'], words)}" if any(theirs["blacksquare"]) else ""
    yield Row("The words of those fills", quality(ours, words), peer)


def our_fill(puzzle: Crossword) -> Fill:
    solution, seconds = quickest(lambda: puzzle.solve(budget=Budget(seconds=PEER_SECONDS)))
    position = puzzle.after(solution.moves)
    return Fill(seconds, [entry.pattern(position) for entry in puzzle.entries] if puzzle.is_finished(position) else ())


def quickest(function: Callable[[], Result]) -> tuple[Result, float]:
    """The quickest of three runs, as a fill is short enough for one hiccup to double it. None is not tried again."""
    first = timed(function)
    return first if first[0] is None else min(first, timed(function), timed(function), key=lambda run: run[1])


def quality(fills: Sequence[Fill | None], words: WordList) -> str:
    made = [fill.words for fill in fills if fill and fill.words]
    scores = [words.score(word) for fill in made for word in fill]
    obscure = sum(score < OBSCURE_BELOW for score in scores) / len(scores)
    repeating = sum(len(set(fill)) < len(fill) for fill in made)
    return f"mean score {mean(scores):.0f}, {obscure:.0%} under {OBSCURE_BELOW}; a word twice in {repeating} of them"


def compared(peer: str, fills: list[Fill | None], ours: list[float]) -> str:
    """A peer's median and total, each with its ratio to ours. A grid that it did not fill counts as the time limit."""
    if not fills:
        return f"{peer} is not installed"
    theirs = [fill.seconds if fill else PEER_SECONDS for fill in fills]
    bound = "over " if None in fills else ""
    return (
        f"{peer} median {duration(median(theirs))} ({median(theirs) / median(ours):.1f}×), "
        f"in all {bound}{duration(sum(theirs))} ({sum(theirs) / sum(ours):.1f}×), "
        f"{len(fills) - fills.count(None)} filled within {duration(PEER_SECONDS)}"
    )


def blacksquare_fills(puzzles: list[Crossword], words: WordList) -> Iterator[Fill | None]:
    try:
        import blacksquare
    except ImportError:
        return
    theirs = blacksquare.WordList({word: words.score(word) for word in words})

    def fill(puzzle: Crossword) -> Fill | None:
        grid = blacksquare.Crossword(grid=[list(row.replace(".", " ")) for row in puzzle.start], symmetry=None)
        filled, spent = quickest(lambda: grid.fill(theirs, timeout=PEER_SECONDS, show_progress=False))
        return None if filled is None else Fill(spent, [word.value for word in filled.iterwords()])

    yield from map(fill, puzzles)


def qxw_fills(puzzles: list[Crossword], words: WordList) -> Iterator[Fill | None]:
    """Qxw's times, less what it takes to start and read the word list."""
    qxw = shutil.which("qxw", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not qxw:
        return
    with TemporaryDirectory() as folder:
        listing, deck = Path(folder, "words.txt"), Path(folder, "grid.qxd")
        listing.write_text("\n".join(words))

        def fill(puzzle: Crossword, start_up: float = 0) -> Fill | None:
            lines = (" ".join(f"r{row}c{col}" for row, col in entry.squares) for entry in puzzle.entries)
            deck.write_text("\n".join(lines) + "\n")
            command, limit = [qxw, "-b", "-d", str(listing), str(deck)], PEER_SECONDS + start_up
            try:
                done, spent = quickest(lambda: subprocess.run(command, capture_output=True, timeout=limit))
            except subprocess.TimeoutExpired:
                return None
            return None if done.returncode else Fill(spent - start_up)

        start_up = fill(Crossword(["..."])) or Fill(0)
        yield from (fill(puzzle, start_up.seconds) for puzzle in puzzles)


def long_list() -> Iterator[Row]:
    """The English list, made up to 500,000 with random letters."""
    chance, english = Chance(1), load_words("english")
    scores = {word.lower(): round(english.score(word)) for word in english}
    while len(scores) < 500_000:
        scores["".join(chance.choice(ascii_lowercase) for _ in range(6 + len(scores) % 10))] = chance.below(100)
    with TemporaryDirectory() as folder:
        path = Path(folder, "words.txt")
        path.write_text("".join(f"{word};{score}\n" for word, score in scores.items()))
        words, loading = timed(lambda: load_words(str(path)))
        _, indexing = timed(lambda: [words.matching("Q" + "." * rest) for rest in range(2, 15)])
        figures = f"{duration(loading)} to load, {duration(indexing)} to index"
        yield Row("A file of 500,000 scored words", figures)
        yield typing(path)


def typing(path: Path) -> Row:
    """Type ten letters a second, with every frame drawn whole, while the worker lists and judges words."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    import pygame
    from driver import FRAME, Driver, key_events

    level = load("crossword/daily-paper")
    rules = level.rules
    filled = rules.after(rules.solve().moves)
    keys = [key for entry in rules.entries[:30] for key in (*entry.pattern(filled), "Tab")]
    level = level.changed(id="", par=None, words=str(path)).checked()
    times = []
    with Driver(path.parent / "data", level) as game:
        game.settle()
        gc.freeze()
        for key in keys:
            for events in key_events(key), *[[]] * 5:
                times.append(timed(partial(game.post, *events, pygame.Event(pygame.WINDOWEXPOSED)))[1])
                sleep(max(0, FRAME - times[-1]))
        assert len(game.moves) > len(keys) / 2
    late = sum(each > FRAME for each in times)
    return Row(
        "Frames while typing in a 15×15 free fill with that list (1280×800, no display)",
        f"median {duration(median(times))}, worst {duration(max(times))}; {late} of {len(times)} dropped",
    )


def new_puzzles() -> Iterator[Row]:
    bank = clue_bank().everyday
    for size in SIZES:
        made = [timed(lambda seed=seed, size=size: new_lattice(size, seed, "medium", bank)) for seed in range(50)]
        different, slowest = len({puzzle.solution for puzzle, _ in made}), max(spent for _, spent in made)
        yield Row(f"50 new {size[0]}×{size[1]} puzzles", f"{different} different; slowest {duration(slowest)}")


def newspaper_puzzles() -> Iterator[Row]:
    for side in (5, 11, 15):
        made = [timed(partial(new, "crossword", (side, side), seed=seed, style="newspaper")) for seed in range(100)]
        times = [spent for _, spent in made]
        grids = [[entry.pattern(level.solution) for entry in level.crossword.entries] for level, _ in made]
        twenties = [grids[first : first + 20] for first in range(0, len(grids), 20)]
        counts = [Counter(answer for grid in twenty for answer in grid if len(answer) >= 5) for twenty in twenties]
        yield Row(
            f"100 new {side}×{side} newspaper puzzles",
            f"{len({level.solution for level, _ in made})} different; median {duration(median(times))}, "
            f"slowest {duration(max(times))}; a long answer at most {max(max(c.values()) for c in counts)} times in 20",
        )


def criss_crosses() -> Iterator[Row]:
    common = [word for word in clue_bank().everyday if 4 <= len(word) <= 11]
    english = load_words("english")
    common += [word for length in range(8, 12) for word in english.matching("." * length)[:600]]
    for count, turns in ((10, 8), (30, 8), (200, 1)):
        lists = [Chance(seed).shuffled(sorted(set(common)))[:count] for seed in range(turns)]
        grids, times = zip(*(timed(partial(_our_layout, words)) for words in lists), strict=True)
        task, ours = f"A criss-cross of {count} words, the whole command", duration(median(times))
        try:
            peers, peer_times = zip(*(timed(partial(_peer_layout, words)) for words in lists), strict=True)
        except (OSError, subprocess.CalledProcessError):
            yield Row(task, ours, "crossword-layout-generator is missing")
            continue
        crossings, area = (sum(map(figure, grids)) / sum(map(figure, peers)) for figure in (_crossings, _area))
        ours += f"; {crossings:.2f}× the crossings in {area:.2f}× the area"
        fewest = min(len(EntryGrid(grid).entries) for grid in peers)
        yield Row(task, ours, f"crossword-layout-generator {duration(median(peer_times))}, {fewest} words or more")


def _our_layout(words: list[str]) -> Rows:
    with TemporaryDirectory() as folder:
        path = Path(folder, "words.txt")
        path.write_text("\n".join(words))
        flags = ["--style", "criss-cross", "--words", str(path), "--seed", "1"]
        done = subprocess.run([sys.executable, "-m", "hintwise.game", "new", "crossword", *flags], capture_output=True)
    return tuple(json.loads(done.stdout)["solution"])


def _peer_layout(words: list[str]) -> Rows:
    """Node must find the package: install it with npm, and set NODE_PATH."""
    script = """const words = process.argv.slice(1).map(answer => ({answer, clue: ""}));
        console.log(JSON.stringify(require("crossword-layout-generator").generateLayout(words).table));"""
    done = subprocess.run(["node", "-e", script, *words], capture_output=True, check=True)
    return tuple("".join(row).replace("-", "#") for row in json.loads(done.stdout.splitlines()[-1]))


def _crossings(grid: Rows) -> int:
    return sum(len(entries) == 2 for entries in EntryGrid(grid).through.values())


def _area(grid: Rows) -> int:
    return len(grid) * len(grid[0])


def other_clues() -> Iterator[Row]:
    task = "Another clue for the entries of five published puzzles"
    folder = public_cases("crossword/puz")
    if not folder:
        yield Row(task, "the cases are missing")
        return
    names = ("washpost", "av110622", "cs080904", "wsj110624", "nyt_partlyfilled")
    found = [
        timed(partial(another_clue, entry.pattern(level.solution), level.clue(entry)))
        for level in (load(folder / f"{name}.puz") for name in names)
        for entry in level.crossword.entries
    ]
    times = [spent for _, spent in found]
    share = sum(clue is not None for clue, _ in found) / len(found)
    yield Row(task, f"{share:.0%} of {len(found)}; median {duration(median(times))}, the first {duration(times[0])}")


def editors_list() -> Iterator[Row]:
    """Each Tab comes while the worker is still marking the last entry's words."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from driver import Driver

    level = CrosswordLevel(grid=newspaper_pattern(Chance(0)))
    with TemporaryDirectory() as folder, Driver(Path(folder), level) as game:
        game.app.navigator.switch("Edit")
        game.settle()
        scene = game.app.scene

        def follow() -> None:
            game.press("Tab")
            game.until(lambda: scene._editor.question(scene.draft).answer)

        times = [timed(follow)[1] for _ in level.crossword.entries]
    figures = f"median {duration(median(times))}, worst {duration(max(times))}"
    yield Row("From Tab to the editor's list of words, for each entry of an empty 15×15", figures)
