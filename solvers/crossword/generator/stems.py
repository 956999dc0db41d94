"""The stems of English words, for telling that two words are related. Words are in small letters."""

import re
from collections.abc import Container

SHORTEST_STEM = 3

_SUFFIXES = ("s", "es", "ed", "ing", "er", "ers", "est", "ly", "y", "ness", "ful", "less", "ion", "or", "al", "en")
_PREFIXES = ("a", "at", "go", "in", "no", "on", "re", "un", "up")
_PARTICLES = ("at", "by", "in", "it", "me", "of", "on", "to", "up")
_IRREGULAR_FAMILIES = """
    are was were been, arise arose, ate eat, began begin begun, bend bent, bit bite, blew blow blown, bleed bled,
    bore born borne bear, break broke, breed bred, came come, deal dealt, did does done, die dying, dig dug,
    draw drew drawn, drink drank drunk, drive drove, fall fell, feed fed, feel felt, flee fled, fly flew flown,
    foot feet, get got, give gave, goes gone went going, goose geese, grow grew grown, had has have, hang hung,
    hear heard, hide hid, hold held, keep kept, know knew known, lay laid lain, lead led, leave left, lend lent,
    lie lying, light lit, lose lost loss, make made, man men, mean meant, meet met, mouse mice, pay paid, ride rode,
    ring rang rung, rise rose, run ran, say said, see saw seen, sell sold sale, send sent, shoot shot,
    sing sang sung song, sink sank sunk, sit sat, sleep slept, slide slid, speak spoke, speed sped, spend spent,
    spin spun, stand stood, steal stole, swear swore sworn, swim swam swum, take took, tear tore torn, tell told,
    tie tying, tooth teeth, wake woke, wear wore worn, win won, woman women, write wrote
"""
_FAMILY_NAMES = {word: family.split()[0] for family in _IRREGULAR_FAMILIES.split(",") for word in family.split()}


def stems(word: str) -> set[str]:
    """A word, and all that it may have been before an ending was added. Some of those are not words."""
    found = {word}
    for suffix in _SUFFIXES:
        if word.endswith(suffix):
            rest = word.removesuffix(suffix)
            found.add(rest)
            if suffix[0] in "aeiouy":
                found.add(rest + "e")
            if rest.endswith("i"):
                found.add(rest[:-1] + "y")
            if re.search(r"(.)\1$", rest):
                found.add(rest[:-1])
    return {stem for stem in found if len(stem) >= SHORTEST_STEM or stem == word}


def roots(answer: str, words: Container[str]) -> frozenset[str]:
    """The stems of an answer and of any two `words` that make it up. Related answers have a root in common."""
    parts = {answer}
    for cut in range(1, len(answer)):
        start, end = answer[:cut], answer[cut:]
        if (start in words or start in _PREFIXES) and (end in words or end in _PARTICLES):
            parts |= {part for part in (start, end) if len(part) >= SHORTEST_STEM}
    return frozenset(_FAMILY_NAMES.get(stem, stem) for part in parts for stem in stems(part))
