"""Reading other people's files: how the cost grows with the size, and how soon input past a limit is refused."""

import io
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count
from pathlib import Path
from time import process_time

import numpy as np
from harness import Row, duration
from PIL import Image

from hintwise.levels import LevelError, load_all, new
from hintwise.levels.crossword import load_words
from hintwise.levels.crossword.formats import ipuz, puz_files
from hintwise.levels.crossword.level import CrosswordLevel, clues_by_direction
from hintwise.solvers.chance import Chance
from hintwise.solvers.crossword.grid import EntryGrid

MEMORY_CAP = 1024 * 2**20  # of address space, where the system has such a limit
MEGABYTE = 2**20


def _crossword(scale: int) -> CrosswordLevel:
    """A grid of short entries, with about `scale` times the squares of a 15x15."""
    side = round(15 * scale**0.5)
    key = tuple("".join("#" if (row + col) % 6 == 5 else "A" for col in range(side)) for row in range(side))
    clues = clues_by_direction(
        (entry, f"A clue of the usual length, {entry.index}") for entry in EntryGrid(key).entries
    )
    return CrosswordLevel(grid=tuple(row.replace("A", ".") for row in key), solution=key, clues=clues)


def _xd(scale: int) -> bytes:
    level = _crossword(scale)
    clues = [
        f"{entry.direction[0].upper()}{entry.number}. {level.clue(entry)} ~ {entry.pattern(level.solution)}"
        for entry in level.rules.entries
    ]
    return "\n".join(["Title: Benchmark\n\n", *level.solution, "\n", *clues]).encode()


def _across_text(scale: int) -> bytes:
    level = _crossword(scale)
    lines = ["<ACROSS PUZZLE>", "<GRID>", *(row.replace("#", ".") for row in level.solution)]
    for direction, clues in level.clues.items():
        lines += [f"<{direction.upper()}>", *clues.values()]
    return "\n".join(lines).encode()


def _jpz(scale: int) -> bytes:
    level = _crossword(scale)
    parts = ['<crossword><grid height="{}" width="{}">'.format(*level.size)]
    for y, row in enumerate(level.solution, 1):
        for x, sign in enumerate(row, 1):
            content = 'type="block"' if sign == "#" else f'solution="{sign}"'
            parts.append(f'<cell x="{x}" y="{y}" {content}/>')
    parts.append("</grid>")
    for entry in level.rules.entries:
        cells = "".join(f'<cells x="{col + 1}" y="{row + 1}"/>' for row, col in entry.squares)
        parts.append(f'<word id="{entry.index}">{cells}</word>')
    clues = "".join(f'<clue word="{entry.index}">{level.clue(entry)}</clue>' for entry in level.rules.entries)
    return _zipped("".join([*parts, f"<clues>{clues}</clues></crossword>"]).encode())


def _zipped(content: bytes) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("puzzle.xml", content)
    return stream.getvalue()


def _numbered_list(scale: int) -> bytes:
    chance = Chance(1)
    rows = ([number, *chance.shuffled(range(16))] for number in range(100 * scale))
    return "\n".join(" ".join(map(str, row)) for row in rows).encode()


def _hunspell(scale: int) -> bytes:
    return b"1\n" + b"".join(b"word%d/AB\n" % number for number in range(50_000 * scale))


@cache
def _maze(scale: int) -> str:
    """A maze of thin walls as rows, with about `scale` times the squares of a 100x100."""
    side = round(100 * scale**0.5)
    return "\n".join(new("maze", (side, side), seed=1).grid)


def _in_signs(signs: str) -> Callable[[int], bytes]:
    """Makes a text maze with these signs for wall, floor, start and goal."""
    return lambda scale: _maze(scale).translate(str.maketrans("#.SG", signs)).encode()


def _line_art(scale: int) -> bytes:
    lines = _maze(scale).replace(".", " ").splitlines()
    lines[::2] = ["+" + "+".join(line[1::2].replace("#", "-")) + "+" for line in lines[::2]]
    return "\n".join(lines).replace("#", "|").encode()


def _maze_picture(kind: str, scale: int) -> bytes:
    picture = Image.fromarray(np.array([[sign != "#" for sign in row] for row in _maze(scale).split()]))
    side = round(4.3 * picture.width)
    return _saved(picture.convert("L").resize((side, side), Image.Resampling.BOX), kind)


def _saved(picture: Image.Image, kind: str) -> bytes:
    stream = io.BytesIO()
    picture.save(stream, kind)
    return stream.getvalue()


# What is read, its file's name, and its content at some multiple of the usual size.
CASES: list[tuple[str, str, Callable[[int], bytes]]] = [
    ("100 numbered 15-puzzles", "list.txt", _numbered_list),
    ("15x15 .puz", "grid.puz", lambda scale: puz_files.write(_crossword(scale))),
    ("15x15 .ipuz", "grid.ipuz", lambda scale: ipuz.write(_crossword(scale))),
    ("15x15 zipped JPZ", "grid.jpz", _jpz),
    ("15x15 xd", "grid.xd", _xd),
    ("15x15 Across Lite text", "grid.txt", _across_text),
    ("50,000 hunspell words", "words.dic", _hunspell),
    ("a 100x100 text maze", "maze.txt", _in_signs("# AB")),
    ("the same in other signs", "maze.txt", _in_signs("X SE")),
    ("the same as 0 and 1", "maze.txt", _in_signs("1000")),
    ("the same as a Berkeley layout", "maze.lay", _in_signs("% P.")),
    ("the same as line art", "maze.txt", _line_art),
    ("the same as a resized PNG", "maze.png", partial(_maze_picture, "PNG")),
    ("the same as a JPEG", "maze.jpg", partial(_maze_picture, "JPEG")),
]

# The same, for content that is past a limit.
OVERSIZED: list[tuple[str, str, Callable[[], bytes]]] = [
    ("a zip that unpacks to 200 MB", "bomb.jpz", lambda: _zipped(b"<a>" + b" " * 200 * MEGABYTE)),
    ("XML nested 100,000 deep", "deep.jpz", lambda: b"<a>" * 100_000),
    ("XML of a million tags", "wide.jpz", lambda: b"<a>" + b"<b/>" * 10**6),
    ("60 MB of xd", "long.txt", lambda: _xd(1) + b"\nA1. a ~ A" * 6 * MEGABYTE),
    ("60 MB of Across Lite text", "long.txt", lambda: _across_text(1) + b"\nA clue" * 8 * MEGABYTE),
    ("60 MB of typed tiles", "long.txt", lambda: b"1 2 3 0\n" * 7 * MEGABYTE),
    ("60 MB of game ids", "long.txt", lambda: b"2x2:1,2,3,0\n" * 5 * MEGABYTE),
    ("12 million hunspell words", "long.dic", lambda: b"1\n" + b"a/AB\n" * 12 * 10**6),
    ("60 MB of text maze", "long.txt", lambda: b"#S.E#\n" + b"#...#\n" * 10 * MEGABYTE),
    ("60 MB of other signs", "long.txt", lambda: b"XS.EX\n" + b"X...X\n" * 10 * MEGABYTE),
    ("60 MB of 0 and 1", "long.txt", lambda: b"[" + b"[0,1,1,0]," * 6 * MEGABYTE),
    ("60 MB of Berkeley layout", "long.lay", lambda: b"%P. %\n" * 10 * MEGABYTE),
    ("60 MB of line art", "long.txt", lambda: b"+--+\n|  |\n" * 6 * MEGABYTE),
    ("a PNG of 20,000 pixels a side", "huge.png", lambda: _saved(Image.new("1", (20_000, 20_000)), "PNG")),
]


def rows() -> Iterator[Row]:
    """Every row of the table of files."""
    with tempfile.TemporaryDirectory() as folder:
        numbers = count()  # a word list is kept once it is read, so each reading gets a file of its own

        def saved(name: str, content: bytes) -> Path:
            path = Path(folder, f"{next(numbers)}-{name}")
            path.write_bytes(content)
            return path

        for task, name, make in CASES:
            contents = make(1), make(10)
            usual, large = (min(_seconds_to_read(saved(name, content)) for _ in range(3)) for content in contents)
            yield Row(
                f"Read {task}; ten times the size", f"{duration(usual)}; {duration(large)} ({large / usual:.0f}x)"
            )
        for task, name, make_oversized in OVERSIZED:
            path = saved(name, make_oversized())
            seconds, message = json.loads(subprocess.check_output([sys.executable, __file__, path]))
            path.unlink()
            assert "limit" in message, message
            yield Row(f"Refuse {task}, in 1 GB", duration(seconds))


def _seconds_to_read(path: Path) -> float:
    began = process_time()
    if path.suffix == ".dic":
        load_words(path)
    else:
        load_all(path)
    return process_time() - began


def _refuse(path: Path) -> None:
    """Print the seconds until a file is refused, and the message."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    began = process_time()
    try:
        _seconds_to_read(path)
    except LevelError as error:
        print(json.dumps([process_time() - began, str(error)]))


if __name__ == "__main__":
    _refuse(Path(sys.argv[1]))
