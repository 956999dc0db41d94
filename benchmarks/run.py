"""Run every benchmark beside its peers, and print the table that docs/benchmarks.md holds.

Name some to run only those: `python run.py bench knight maze`.
"""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

SECTIONS = {
    "sliding": "Sliding tiles",
    "knight": "Knight's tour",
    "crossword": "Crossword",
    "maze": "Maze",
    "items": "Mazes with items",
    "textbook": "The textbook searches",
    "own_code": "Your own search",
    "files": "Reading files",
    "game": "The window and the Lab",
    "waiting": "What a user waits for",
    "commands": "Exports and packs",
}


def print_section(name: str) -> None:
    """One benchmark's table."""
    print(f"### {SECTIONS[name]}\n\n| Task | Hintwise | Peers |\n|---|---|---|", flush=True)
    for row in import_module(f"bench_{name}").rows():
        print(f"| {' | '.join(row)} |", flush=True)
    print()


if __name__ == "__main__":
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    sys.path.insert(0, str(Path(__file__).parent))
    names = sys.argv[1:] or list(SECTIONS)
    if unknown := set(names) - set(SECTIONS):
        sys.exit(f"no benchmark {', '.join(unknown)}: choose from {', '.join(SECTIONS)}")
    if len(names) == 1:
        print_section(names[0])
    else:  # each in a process of its own, so that none inherits another's memory
        sys.exit(max([subprocess.call([sys.executable, Path(__file__), name]) for name in names]))
