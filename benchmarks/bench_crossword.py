"""The crossword filler beside blacksquare (PyPI) and Qxw (Debian), word lists, and the generator."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from harness import Row, duration, public_cases, timed

from hintwise.levels.crossword import load_words
from hintwise.levels.crossword.word_files import clue_bank
from hintwise.solvers.chance import Chance
from hintwise.solvers.crossword import Crossword, WordList
from hintwise.solvers.crossword.generator import SIZES, new_puzzle

PEER_SECONDS = 5.0  # for one grid


def rows() -> Iterator[Row]:
    yield from course_grids()
    yield from published_patterns()
    yield long_list()
    yield from new_puzzles()


def course_grids() -> Iterator[Row]:
    task = "Crossword: ten course grids, search in all"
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


def published_patterns() -> Iterator[Row]:
    task = "Crossword: six 15×15 patterns of 76 words or more"
    path = public_cases("crossword/patterns.json")
    if not path:
        yield Row(task, "the cases are missing")
        return
    words, levels = load_words("english"), json.loads(path.read_text())
    puzzles = [Crossword(level["grid"], words) for level in levels]
    solutions = [puzzle.solve() for puzzle in puzzles]
    ours = [solution.seconds for solution in solutions[:6]]
    peers = [
        compared("blacksquare", blacksquare_times(puzzles[:6], words), ours),
        compared("Qxw", qxw_times(puzzles[:6], words), ours),
    ]
    filled = sum(solution.status == "solved" for solution in solutions[:6])
    yield Row(task, f"median {duration(median(ours))}, in all {duration(sum(ours))}, {filled} filled", "; ".join(peers))
    for level, solution in zip(levels[6:], solutions[6:], strict=True):
        yield Row(f"Crossword: {level['title']}", f"{duration(solution.seconds)}; {solution.status}")


def compared(peer: str, times: list[float | None], ours: list[float]) -> str:
    """A peer's median and total, each with its ratio to ours. A grid that it did not fill counts as the time limit."""
    if not times:
        return f"{peer} is not installed"
    theirs = [PEER_SECONDS if time is None else time for time in times]
    bound = "over " if None in times else ""
    return (
        f"{peer} median {duration(median(theirs))} ({median(theirs) / median(ours):.1f}×), "
        f"in all {bound}{duration(sum(theirs))} ({sum(theirs) / sum(ours):.1f}×), "
        f"{len(times) - times.count(None)} filled within {duration(PEER_SECONDS)}"
    )


def blacksquare_times(puzzles: list[Crossword], words: WordList) -> list[float | None]:
    try:
        import blacksquare
    except ImportError:
        return []
    theirs = blacksquare.WordList({word: words.score(word) for word in words})

    def seconds(puzzle: Crossword) -> float | None:
        grid = blacksquare.Crossword(grid=[list(row.replace(".", " ")) for row in puzzle.start], symmetry=None)
        fill, spent = timed(lambda: grid.fill(theirs, timeout=PEER_SECONDS, show_progress=False))
        return None if fill is None else spent

    return list(map(seconds, puzzles))


def qxw_times(puzzles: list[Crossword], words: WordList) -> list[float | None]:
    """Qxw's times, less what it takes to start and read the word list."""
    qxw = shutil.which("qxw", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not qxw:
        return []
    with TemporaryDirectory() as folder:
        listing, deck = Path(folder, "words.txt"), Path(folder, "grid.qxd")
        listing.write_text("\n".join(words))

        def seconds(puzzle: Crossword, start_up: float = 0) -> float | None:
            lines = (" ".join(f"r{row}c{col}" for row, col in entry.squares) for entry in puzzle.entries)
            deck.write_text("\n".join(lines) + "\n")
            command, limit = [qxw, "-b", "-d", str(listing), str(deck)], PEER_SECONDS + start_up
            try:
                done, spent = timed(lambda: subprocess.run(command, capture_output=True, timeout=limit))
            except subprocess.TimeoutExpired:
                return None
            return None if done.returncode else spent - start_up

        start_up = seconds(Crossword(["..."])) or 0
        return [seconds(puzzle, start_up) for puzzle in puzzles]


def long_list() -> Row:
    chance = Chance(1)
    spellings = ("".join(chance.choice(ascii_lowercase) for _ in range(6 + n % 10)) for n in range(500_000))
    with TemporaryDirectory() as folder:
        path = Path(folder, "words.txt")
        path.write_text("".join(f"{word};{chance.below(100)}\n" for word in spellings))
        words, loading = timed(lambda: load_words(str(path)))
    _, indexing = timed(lambda: [words.matching("Q" + "." * rest) for rest in range(5, 15)])
    return Row(
        "Crossword: a file of 500,000 scored words", f"{duration(loading)} to load, {duration(indexing)} to index"
    )


def new_puzzles() -> Iterator[Row]:
    bank = clue_bank().clues
    for size in SIZES:
        made = [timed(lambda seed=seed, size=size: new_puzzle(size, seed, None, bank)) for seed in range(50)]
        different, slowest = len({puzzle.solution for puzzle, _ in made}), max(spent for _, spent in made)
        yield Row(
            f"Crossword: 50 new {size[0]}×{size[1]} puzzles", f"{different} different; slowest {duration(slowest)}"
        )


if __name__ == "__main__":
    for row in rows():
        print(*row, sep=" | ", flush=True)
