"""The tuned filler's search: arc consistency on letters, over sparse bitsets of words.

Each square keeps the letters that it may hold, and each entry the words. When a square loses letters, its
entries lose the words that had them; a letter that no word of an entry has any more leaves the square. The
bitsets drop their empty blocks as they go, so deep nodes cost little (after Compact-Table: Demeulenaere and
others, 2016).

A choice takes the entry with the fewest words for its conflict weight (Boussemart and others, 2004), and
fixes one letter of its best word. Choosing a letter rather than a word lets one failure refute every word
with that letter. The search starts again after a growing number of failures, so it stays complete.

Layout. Words are numbered by length and then best first, in blocks of 64.
    having[row + place, letter]   the words of a block with that letter there; row = ROW + block * LENGTH
    codes[64 * ROW + word * LENGTH + place]   the letter itself
    blocks[i], bits[i]   a stack of blocks that are not empty; an entry's words are SIZE of them from START
An entry's first change after a choice copies its blocks to the top of the stack, and backing up pops them.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.extending import intrinsic

from hintwise.solvers.kernel import inlined, kernel

FIRST, LENGTH, ROW, START, SIZE, COUNT, QUEUED = range(7)  # columns of `entries`
DEPTH, TOP, WORD_TRAIL, LETTER_TRAIL, WAITING, FAILURES, PATIENCE, FOUND, ROOM = range(9)  # `meters`
PAUSED, FILLED, EXHAUSTED, CRAMPED = range(4)  # why `advance` returned

NONE, ONE = np.uint64(0), np.uint64(1)
FEW_WORDS = 48  # up to here it is quicker to read the words than to ask the bitsets about each letter


class Search(NamedTuple):
    """All that a search knows, so that it can pause. A slot is one place of one entry."""

    having: Any
    codes: Any
    merits: Any  # of each word: larger for a better score
    entries: Any  # FIRST is the entry's first slot
    square_of: Any  # for each slot
    slots_of: Any  # for each square: its two slots, or -1 for the second
    entry_of: Any  # for each slot
    lost: Any  # for each slot: letters gone from the square that the entry's words may still have
    letters: Any  # for each square
    weights: Any  # for each square: 1, and more for each failure there
    blocks: Any
    bits: Any
    queue: Any  # the entries with letters lost
    word_trail: Any  # an entry, and its earlier START, SIZE and COUNT
    letter_trail: Any  # a square, and its earlier letters
    choices: Any  # for each depth: square, letter, and TOP, WORD_TRAIL and LETTER_TRAIL before it
    tally: Any  # scratch for weighing letters
    found: Any  # scratch: the letters seen at each place
    meters: Any


@intrinsic  # type: ignore[untyped-decorator]
def _ones(context: Any, value: Any) -> Any:
    """How many bits are set."""
    from numba import int64

    return int64(value), lambda _, builder, __, arguments: builder.ctpop(arguments[0])


@intrinsic  # type: ignore[untyped-decorator]
def _lowest(context: Any, value: Any) -> Any:
    """The place of the lowest bit that is set."""
    from numba import uint64
    from numba.core.cgutils import true_bit

    return uint64(value), lambda _, builder, __, arguments: builder.cttz(arguments[0], true_bit)


@kernel
def advance(s: Search, allowance: int, counting: bool) -> tuple[int, int]:
    """Search for up to `allowance` nodes. Returns why it stopped, and the nodes spent."""
    meters = s.meters
    for spent in range(allowance):
        if meters[TOP] + meters[ROOM] > len(s.bits):
            return CRAMPED, spent
        if _propagate(s):
            square, slot = _tightest(s)
            if square >= 0:
                _choose(s, square, _best_letter(s, square, slot))
                continue
            meters[FOUND] += 1
            if not counting:
                return FILLED, spent + 1
        if meters[DEPTH] == 0:
            return EXHAUSTED, spent + 1
        meters[FAILURES] += 1
        if not counting and meters[FAILURES] >= meters[PATIENCE] and meters[DEPTH] > 1:
            meters[FAILURES] = 0
            meters[PATIENCE] += meters[PATIENCE] * s.tally[3, 0]
            _back_to(s, 0)
        else:
            depth = meters[DEPTH] - 1
            _back_to(s, depth)
            square = s.choices[depth, 0]
            _narrow(s, square, s.letters[square] & ~(ONE << np.uint64(s.choices[depth, 1])), -1)
    return PAUSED, allowance


@inlined
def _choose(s: Search, square: int, letter: int) -> None:
    meters, depth = s.meters, s.meters[DEPTH]
    s.choices[depth, 0], s.choices[depth, 1] = square, letter
    s.choices[depth, 2], s.choices[depth, 3] = meters[TOP], meters[WORD_TRAIL]
    s.choices[depth, 4] = meters[LETTER_TRAIL]
    meters[DEPTH] += 1
    _narrow(s, square, ONE << np.uint64(letter), -1)


@kernel
def _back_to(s: Search, depth: int) -> None:
    """Undo the choice made at `depth`, and all after it."""
    meters = s.meters
    for mark in range(meters[WORD_TRAIL] - 1, s.choices[depth, 3] - 1, -1):
        for column in range(3):
            s.entries[s.word_trail[mark, 0], START + column] = s.word_trail[mark, 1 + column]
    for mark in range(meters[LETTER_TRAIL] - 1, s.choices[depth, 4] - 1, -1):
        s.letters[s.letter_trail[mark, 0]] = s.letter_trail[mark, 1]
    meters[DEPTH], meters[TOP] = depth, s.choices[depth, 2]
    meters[WORD_TRAIL], meters[LETTER_TRAIL] = s.choices[depth, 3], s.choices[depth, 4]


@inlined
def _narrow(s: Search, square: int, kept: Any, source: int) -> None:
    """Leave a square only `kept`, and queue its entries but for that of the slot `source`."""
    mark = s.meters[LETTER_TRAIL]
    s.letter_trail[mark, 0], s.letter_trail[mark, 1] = square, s.letters[square]
    s.meters[LETTER_TRAIL] = mark + 1
    for side in range(2):
        slot = s.slots_of[square, side]
        if slot >= 0 and slot != source:
            s.lost[slot] |= s.letters[square] & ~kept
            entry = s.entry_of[slot]
            if not s.entries[entry, QUEUED]:
                s.entries[entry, QUEUED] = 1
                s.queue[s.meters[WAITING]] = entry
                s.meters[WAITING] += 1
    s.letters[square] = kept


@kernel
def _propagate(s: Search) -> bool:
    """Revise queued entries, the narrowest first, until none is queued. False if one has no word left."""
    entries, queue, meters = s.entries, s.queue, s.meters
    alive = True
    while meters[WAITING]:
        turn = 0
        if alive:
            for other in range(1, meters[WAITING]):
                if entries[queue[other], COUNT] < entries[queue[turn], COUNT]:
                    turn = other
        entry = queue[turn]
        meters[WAITING] -= 1
        queue[turn] = queue[meters[WAITING]]
        first, last = entries[entry, FIRST], entries[entry, FIRST] + entries[entry, LENGTH]
        if alive:
            before = entries[entry, COUNT]
            alive = _strike_words(s, entry) and not _is_repeat(s, entry)
            if not alive:
                for slot in range(first, last):
                    if s.lost[slot]:
                        s.weights[s.square_of[slot]] += 1
            elif entries[entry, COUNT] < before or entries[entry, QUEUED] == 2:
                _strike_letters(s, entry)
        entries[entry, QUEUED] = 0
        for slot in range(first, last):
            s.lost[slot] = NONE
    return alive


@inlined
def _strike_words(s: Search, entry: int) -> bool:
    """Take from an entry the words with a lost letter. False if none is left."""
    entries, meters, blocks, bits, having = s.entries, s.meters, s.blocks, s.bits, s.having
    first, length, start, size = (
        entries[entry, FIRST],
        entries[entry, LENGTH],
        entries[entry, START],
        entries[entry, SIZE],
    )
    is_shared = meters[DEPTH] > 0 and start < s.choices[meters[DEPTH] - 1, 2]
    source, target = start, meters[TOP] if is_shared else start
    count = entries[entry, COUNT]
    for place in range(length):
        lost = s.lost[first + place]
        if not lost:
            continue
        kept = s.letters[s.square_of[first + place]]
        # Gather whichever are fewer: the words to keep, or the words to lose.
        asked, flip = (kept, NONE) if _ones(kept) <= _ones(lost) else (lost, ~NONE)
        base, end, count = entries[entry, ROW] + place, np.uint64(target), 0
        for i in range(np.uint64(source), np.uint64(source + size)):
            block = blocks[i]
            row, rest, words = np.uint64(base + block * length), asked, NONE
            while rest:
                words |= having[row, _lowest(rest)]
                rest &= rest - ONE
            words = (words ^ flip) & bits[i]
            blocks[end], bits[end] = block, words
            end += np.uint64(words != NONE)
            count += _ones(words)
        source, size = target, np.int64(end) - target
    if 0 < count < entries[entry, COUNT]:
        if is_shared:
            mark = meters[WORD_TRAIL]
            s.word_trail[mark, 0] = entry
            for column in range(3):
                s.word_trail[mark, 1 + column] = entries[entry, START + column]
            meters[WORD_TRAIL], meters[TOP] = mark + 1, target + size
        entries[entry, START], entries[entry, SIZE], entries[entry, COUNT] = target, size, count
    return count > 0


@inlined
def _is_repeat(s: Search, entry: int) -> bool:
    """Whether an entry is down to one word, and another entry to the same."""
    entries, repeated = s.entries, False
    if entries[entry, COUNT] == 1 and s.tally[3, 1]:
        mine = entries[entry, START]
        for other in range(len(entries)):
            if entries[other, COUNT] == 1 and other != entry:
                theirs = entries[other, START]
                repeated |= s.bits[theirs] == s.bits[mine] and s.blocks[theirs] == s.blocks[mine]
    return repeated


@inlined
def _strike_letters(s: Search, entry: int) -> None:
    """Take from an entry's squares the letters that none of its words has there."""
    entries, blocks, bits, found = s.entries, s.blocks, s.bits, s.found
    first, length, base = entries[entry, FIRST], entries[entry, LENGTH], entries[entry, ROW]
    start, end = np.uint64(entries[entry, START]), np.uint64(entries[entry, START] + entries[entry, SIZE])
    few = entries[entry, COUNT] <= FEW_WORDS
    if few:
        for place in range(length):
            found[place] = NONE
        for i in range(start, end):
            rest = bits[i]
            while rest:
                at = np.uint64(64 * base + (64 * blocks[i] + np.int64(_lowest(rest))) * length)
                for spot in range(np.uint64(length)):
                    found[spot] |= ONE << s.codes[at + spot]
                rest &= rest - ONE
    for place in range(length):
        square = s.square_of[first + place]
        missing = s.letters[square]
        if few:
            missing &= ~found[place]
        elif missing & (missing - ONE):
            i = start
            while missing and i < end:
                row, rest, words = np.uint64(base + place + blocks[i] * length), missing, bits[i]
                while rest:
                    letter = _lowest(rest)
                    missing ^= np.uint64(s.having[row, letter] & words != NONE) << letter
                    rest &= rest - ONE
                i += ONE
        else:
            missing = NONE
        if missing:
            _narrow(s, square, s.letters[square] & ~missing, first + place)


@kernel
def _tightest(s: Search) -> tuple[int, int]:
    """The square to decide next and its slot in the chosen entry, or -1 if every entry is settled."""
    entries = s.entries
    chosen, least = -1, np.inf
    for entry in range(len(entries)):
        if entries[entry, COUNT] > 1:
            weight = 0.0
            for slot in range(entries[entry, FIRST], entries[entry, FIRST] + entries[entry, LENGTH]):
                square = s.square_of[slot]
                if s.letters[square] & (s.letters[square] - ONE):
                    weight += s.weights[square]
            if entries[entry, COUNT] < least * weight:
                chosen, least = entry, entries[entry, COUNT] / weight
    if chosen < 0:
        return -1, -1
    best, least = -1, np.inf
    mode = s.tally[3, 2]
    for slot in range(entries[chosen, FIRST], entries[chosen, FIRST] + entries[chosen, LENGTH]):
        square = s.square_of[slot]
        if s.letters[square] & (s.letters[square] - ONE):
            across = s.slots_of[square, 0] + s.slots_of[square, 1] - slot
            c = entries[s.entry_of[across], COUNT] if across >= 0 else 1e9
            n = _ones(s.letters[square])
            w = s.weights[square]
            if mode == 0:
                v = c / w
            elif mode == 1:
                v = n / w
            elif mode == 2:
                v = c / n
            elif mode == 3:
                v = c / n / w
            elif mode == 4:
                v = 1 / w
            elif mode == 5:
                v = c
            else:
                v = n
            if v < least:
                best, least = slot, v
    return s.square_of[best], best


@kernel
def _best_letter(s: Search, square: int, slot: int) -> int:
    """Of the letters that the chosen entry's best words put on a square, the one that leaves most merit."""
    tally = s.tally
    for side in range(3):
        for letter in range(s.having.shape[1]):
            tally[side, letter] = 0.0
    for side in range(2):
        here = slot if side == 0 else s.slots_of[square, 0] + s.slots_of[square, 1] - slot
        if here < 0:
            continue
        entry = s.entry_of[here]
        length, start = s.entries[entry, LENGTH], s.entries[entry, START]
        base = 64 * s.entries[entry, ROW] + here - s.entries[entry, FIRST]
        for i in range(start, start + s.entries[entry, SIZE]):
            rest = s.bits[i]
            while rest:
                word = 64 * s.blocks[i] + np.int64(_lowest(rest))
                code = s.codes[np.uint64(base + word * length)]
                tally[side, code] += s.merits[np.uint64(word)]
                if side == 0 and tally[2, code] == 0:
                    tally[2, code] = s.merits[word]
                rest &= rest - ONE
    best, most, top = 0, 0.0, 0.0
    rest = s.letters[square]
    while rest:
        letter = np.int64(_lowest(rest))
        value = tally[0, letter] * (tally[1, letter] if s.slots_of[square, 1] >= 0 else 1.0)
        t = tally[2, letter] * tally[3, 3]
        if t > top or (t == top and value > most):
            best, most, top = letter, value, t
        rest &= rest - ONE
    return best
