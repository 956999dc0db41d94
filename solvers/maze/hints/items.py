"""The hints of a maze with items, worded from facts. In fog they speak only of squares that the agent has seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from hintwise.solvers.answers import Hint, Square, listed, plural
from hintwise.solvers.maze.hints.findings import Stretch
from hintwise.solvers.maze.hints.item_facts import (
    Aim,
    BarringArrow,
    CostLeft,
    FatalItem,
    FatalMove,
    LosingMove,
    OntoArrow,
    OutOfReach,
    OverIce,
    TakenTooSoon,
    WrongDoor,
)
from hintwise.solvers.maze.item_rules import ItemPosition, ItemRules
from hintwise.solvers.maze.layout import ARROWS, DOORS, GEM, ICE, KEYS, NAMES, Mask, direction_between

# Each technique's nudge: its headline, and the rule to remember.
_TECHNIQUES = {
    "gems": ("Collect the marked gem", "Choose an order for the gems first: the nearest is not always next."),
    "keys": ("Use the keys", "A key opens one door, so count the doors of its colour first."),
    "ice": ("Cross the ice", "You cannot turn on ice, so look for what will stop each slide."),
    "arrows": ("Mind the arrows", "An arrow lets you through one way only, so follow each with your eye first."),
    "corridor": ("Walk to the ring", "Nothing else is needed now."),
    "cheaper-way": ("Find the way to the ring", "Nothing else is needed now, so take the cheapest way."),
    "fog": ("Explore", "The way leads into the fog."),
}


@dataclass(frozen=True)
class Adviser:
    """Words the hints for one position. `seen` is None with no fog."""

    maze: ItemRules
    position: ItemPosition
    seen: Mask | None = None

    def one_move(self, plan: tuple[Square, ...], left: CostLeft, aim: Aim, fatal: Sequence[FatalMove]) -> Hint[Square]:
        """The hint for the next move of a plan."""
        aims = self._in_sight(aim)
        facts: list[object] = [*aims]
        sentences = self._say_aims(aims)
        if self.seen is None:
            facts += [left, *fatal]
            sentences += [_say_cost(plan, left), *self._say_fatal(fatal)]
        detail = " ".join(sentences) or "The solver chose this way."
        return Hint(
            "move",
            self._headline(plan[0]),
            detail,
            plan[:1],
            plan,
            left.is_least,
            squares=_squares_of(facts),
            facts=tuple(facts),
        )

    def one_stage(
        self, plan: tuple[Square, ...], is_cheapest: bool, aim: Aim, stage: Stretch, trap: FatalItem | None
    ) -> Hint[Square]:
        """The teaching hint: its nudge names the aim, and it names the way there."""
        step = self._as_far_as_seen(stage.moves)
        aims = self._in_sight(aim)
        facts: list[object] = [*aims]
        if step == stage.moves and self._has_seen([stage.end]):
            technique, how = stage.technique, f"This part takes {plural(len(step), 'move')}."
        else:
            technique, how = "fog", "Follow the solver's way as far as you can see."
        nudge = self._nudge(technique, aims)
        sentences = [*self._say_aims(aims), how]
        if stage.arrow:
            facts.append(stage.arrow)
            sentences.append(f"{_capital(self._locate(stage.arrow.square))} bars a cheaper way.")
        if trap is not None and self.seen is None:
            facts.append(trap)
            sentences.append(self._say_trap(trap))
        return Hint(
            "move",
            self._headline(plan[0]),
            " ".join(sentences),
            step,
            plan,
            is_cheapest,
            squares=_squares_of(facts),
            nudges=(nudge,),
            technique=technique,
            facts=tuple(facts),
        )

    def dead_end(self, mistake: LosingMove, undo: int, lost: OutOfReach | None) -> Hint[Square]:
        """The hint for a game that `mistake` lost."""
        if isinstance(mistake, WrongDoor) and not self._has_seen([mistake.right_door]):
            mistake = TakenTooSoon(mistake.number, mistake.square)
        facts = (mistake, *self._losses_in_sight(lost))
        detail = f"{self._say_mistake(mistake)} {self._say_loss(lost)}"
        return Hint(
            "dead_end",
            f"Dead end: undo {undo:,}",
            detail,
            optimal=True,
            undo=undo,
            squares=_squares_of(facts),
            facts=facts,
        )

    def impossible(self, lost: OutOfReach | None) -> Hint[Square]:
        """The hint for a maze that could never be finished."""
        facts = self._losses_in_sight(lost)
        detail = " ".join([self._say_loss(lost), *self._say_missing_keys()])
        return Hint("impossible", "There is no way out", detail, squares=_squares_of(facts), facts=facts)

    def _nudge(self, technique: str, aims: Sequence[Aim]) -> Hint[Square]:
        """The aim and the rule to remember, with no move given away."""
        title, rule = _TECHNIQUES[technique]
        if technique == "gems" and self.seen is None and len(self.maze.gems_left(self.position)) == 1:
            rule = "It is the last one."
        sentences = [f"The aim is to {say_aim(self.maze, aim, 'the marked')}." for aim in aims]
        if technique == "keys":
            [aim] = aims
            verb = "Open" if self.maze.sign(aim.square) in DOORS else "Fetch"
            title = f"{verb} the {self.maze.name_of(aim.square)}"
            sentences = [self._say_purpose(aim.square, aim.purpose)] if aim.purpose else []
        elif technique in ("gems", "corridor", "cheaper-way"):
            sentences = []  # the title names the aim
        detail = " ".join([*sentences, rule])
        return Hint("move", title, detail, squares=_squares_of(aims), technique=technique, facts=tuple(aims))

    # What the fog allows

    def _has_seen(self, squares: Sequence[Square]) -> bool:
        return self.seen is None or all(self.seen[square] for square in squares)

    def _in_sight(self, aim: Aim) -> list[Aim]:
        """As much of an aim as was seen, in a list of at most one."""
        if not self._has_seen([aim.square]):
            return []
        if aim.purpose is not None and not self._has_seen([aim.purpose]):
            return [Aim(aim.square, None)]
        return [aim]

    def _losses_in_sight(self, lost: OutOfReach | None) -> tuple[OutOfReach, ...]:
        return (lost,) if lost is not None and self._has_seen([*lost.gems, *lost.goals]) else ()

    def _as_far_as_seen(self, moves: tuple[Square, ...]) -> tuple[Square, ...]:
        """The moves that keep to seen squares. The first is always among them, though it may slide out of sight."""
        positions = accumulate(moves, self.maze.play, initial=self.position)
        for count, (position, move) in enumerate(zip(positions, moves, strict=False)):
            if count and not self._has_seen(self.maze.entered(position, move)):
                return moves[:count]
        return moves

    # Words

    def _direction(self, onto: Square) -> str:
        return NAMES[direction_between(self.position.square, onto)]

    def _headline(self, move: Square) -> str:
        verb = "Slide" if self.maze.sign(move) == ICE else "Go"
        return f"{verb} {self._direction(move)}"

    def _say_aims(self, aims: Sequence[Aim]) -> list[str]:
        return [f"{_capital(_aim_clause(self.maze, aim, self._locate))}." for aim in aims]

    def _say_purpose(self, square: Square, purpose: Square) -> str:
        verb = "is on the way to" if self.maze.sign(square) in DOORS else "opens"
        return f"It {verb} {_name(self.maze, purpose, 'the marked')}."

    def _locate(self, square: Square) -> str:
        """A square's name, with its place if others have that name, since a command's hint has no marks."""
        name, sign = _name(self.maze, square, "the"), self.maze.sign(square)
        if sign in ARROWS:
            return f"the arrow ({self._offset(square)})"
        if sign not in GEM + KEYS + DOORS or square in self.position.gone:
            return name
        alike = [each for each in self.maze.items if self.maze.sign(each) == sign and each not in self.position.gone]
        if sum(self._has_seen([each]) for each in alike) == 1:
            return name
        return f"{name} ({self._offset(square)})"

    def _offset(self, square: Square) -> str:
        """Where a square is, seen from the agent: "2 up, 5 left"."""
        down, right = square[0] - self.position.square[0], square[1] - self.position.square[1]
        offsets = ((-down, "up"), (down, "down"), (-right, "left"), (right, "right"))
        place = ", ".join(f"{count} {way}" for count, way in offsets if count > 0)
        return place if place else "here"

    def _say_fatal(self, fatal: Sequence[FatalMove]) -> list[str]:
        ways = [self._direction(each.onto) for each in fatal]
        return [f"Going {listed(ways, 'or')} would lose the game."] if ways else []

    def _say_trap(self, trap: FatalItem) -> str:
        verb = "Opening" if self.maze.sign(trap.square) in DOORS else "Taking"
        return f"{verb} {self._locate(trap.square)} next would lose the game."

    def _say_mistake(self, mistake: LosingMove) -> str:
        square = mistake.square
        match mistake:
            case WrongDoor():
                return f"The {self.maze.colour(square)} key went on the wrong door."
            case TakenTooSoon() if self.maze.sign(square) in DOORS:
                return f"The {self.maze.name_of(square)} had to stay shut just then."
            case TakenTooSoon():
                return f"The {self.maze.name_of(square)} had to wait: without it, a door stops a slide."
            case OverIce():
                return f"Move {mistake.number:,}, on the ice, lost the game."
            case OntoArrow():
                return f"The arrow at move {mistake.number:,} led the wrong way."
        return f"Move {mistake.number:,} lost the game."

    def _say_missing_keys(self) -> list[str]:
        """The colours that have a door and no key anywhere. In fog, that would tell of squares not yet seen."""
        missing = set(map(self.maze.colour, self.maze.doors)) - set(map(self.maze.colour, self.maze.keys))
        if not missing or self.seen is not None:
            return []
        return [f"The maze has no {listed(sorted(missing), 'or')} key."]

    def _say_loss(self, lost: OutOfReach | None) -> str:
        if lost is None or not self._losses_in_sight(lost):
            return "No walk from here finishes the maze."
        things = [plural(len(lost.gems), "gem")] if lost.gems else []
        if lost.goals:
            things.append("the ring" if len(lost.goals) == 1 else "the rings")
        return f"{_capital(listed(things))} cannot be reached."


def say_aim(maze: ItemRules, aim: Aim, article: str = "a") -> str:
    """An aim as a clause: "fetch the red key, to open a red door". The article goes before a gem or a door."""
    return _aim_clause(maze, aim, lambda square: _name(maze, square, article))


def _name(maze: ItemRules, square: Square, article: str) -> str:
    if maze.sign(square) in KEYS:
        return f"the {maze.name_of(square)}"
    if maze.sign(square) in GEM + DOORS:
        return f"{article} {maze.name_of(square)}"
    return "the ring"


def _aim_clause(maze: ItemRules, aim: Aim, name: Callable[[Square], str]) -> str:
    if aim.purpose is None:
        return f"head for {name(aim.square)}"
    if maze.sign(aim.square) in KEYS:
        return f"fetch {name(aim.square)}, to open {name(aim.purpose)}"
    return f"open {name(aim.square)}, on the way to {name(aim.purpose)}"


def _say_cost(plan: Sequence[Square], left: CostLeft) -> str:
    moves = plural(len(plan), "move remains", "moves remain")
    if not left.is_least:
        return f"{moves} on this route; a better one may exist."
    if left.cost == len(plan):
        return f"{moves}, by the cheapest way."
    return f"{moves}, at a cost of {left.cost:,}: the least possible."


def _squares_of(facts: Sequence[object]) -> tuple[Square, ...]:
    """The squares that the words for these facts mention."""
    squares: list[Square | None] = []
    for fact in facts:
        match fact:
            case Aim():
                squares += [fact.square, fact.purpose]
            case FatalItem() | LosingMove() | BarringArrow():
                squares.append(fact.square)
            case OutOfReach():
                squares += [*fact.gems, *fact.goals]
    return tuple(dict.fromkeys(square for square in squares if square is not None))


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]
