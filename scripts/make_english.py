"""Derive the built-in English word list from SCOWL (Debian's `scowl` package).

SCOWL sorts words into files by dialect, kind and size, where a smaller size means a commoner
word. A word scores what its size earns, scaled down by its kind and dialect.
The clue bank's answers are added, and coarse words score least.
"""

import argparse
import codecs
import json
import re
import shutil
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
WORDS = HERE.parent / "levels" / "words"

SIZE_SCORES = {10: 100, 20: 90, 35: 75, 40: 65, 50: 55, 55: 45, 60: 40, 70: 25, 80: 5}
LOWEST_SCORE = min(SIZE_SCORES.values())
BANK_SCORE, COARSE_SCORE = 50, 1
# Each name maps to its share of the score, in percent, and the largest size taken.
DIALECTS = {"english": (100, 80), "american": (100, 80), "variant_1": (60, 70), "british": (50, 50)}
KINDS = {"words": (100, 80), "upper": (70, 80), "proper-names": (60, 70), "abbreviations": (40, 60)}


def read_block_list(path: Path) -> Callable[[str], bool]:
    """Return a test for the words that the block list at `path` rules out."""
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    patterns = codecs.decode(" ".join(lines), "rot13").replace("*", ".*").split()
    blocked = re.compile(f"(?:{'|'.join(p for p in patterns if not p.startswith('!'))})S?")
    rescued = re.compile(f"(?:{'|'.join(p[1:] for p in patterns if p.startswith('!'))})S?")
    return lambda word: bool(blocked.fullmatch(word)) and not rescued.fullmatch(word)


def read_words(path: Path) -> Iterator[str]:
    """Yield the words that fit a grid, in capitals and without accents. Possessives do not fit."""
    for line in path.read_text(encoding="utf-8").splitlines():
        word = "".join(c for c in unicodedata.normalize("NFD", line) if not unicodedata.combining(c)).upper()
        if re.fullmatch("[A-Z]{2,21}", word):
            yield word


def score_words(scowl: Path) -> dict[str, int]:
    """Give each word the best score of any file that holds it."""
    scores: dict[str, int] = {}
    for dialect, (dialect_share, dialect_limit) in DIALECTS.items():
        for kind, (kind_share, kind_limit) in KINDS.items():
            for size, size_score in SIZE_SCORES.items():
                path = scowl / f"{dialect}-{kind}.{size}"
                if size <= min(dialect_limit, kind_limit) and path.exists():
                    score = max(LOWEST_SCORE, size_score * dialect_share * kind_share // 10_000)
                    for word in read_words(path):
                        scores[word] = max(score, scores.get(word, 0))
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"), help="SCOWL's lists")
    parser.add_argument("--licence", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    parser.add_argument("--out", type=Path, default=WORDS, help="the folder to write to")
    args = parser.parse_args()

    scores = score_words(args.scowl)
    if not scores:
        parser.error(f"no SCOWL lists in {args.scowl}: install Debian's scowl, or pass --scowl")
    is_blocked = read_block_list(HERE / "blocked_words.txt")
    bank = json.loads((WORDS / "clues.json").read_bytes())
    answers = bank["everyday"] | bank["others"]
    scores |= {word: max(BANK_SCORE, scores.get(word, 0)) for word in answers}
    is_coarse = read_block_list(HERE / "coarse_words.txt")
    scores |= {word: COARSE_SCORE for word in scores if is_coarse(word)}
    words = {word: score for word, score in sorted(scores.items()) if not is_blocked(word)}

    text = json.dumps({"title": "English", "words": words}, indent=0)
    (args.out / "english.json").write_text(text + "\n", encoding="utf-8", newline="\n")
    shutil.copyfile(args.licence, args.out / "english.LICENSE.txt")
    print(f"Wrote {len(words):,} words and left out {len(scores) - len(words):,}.")


if __name__ == "__main__":
    main()
