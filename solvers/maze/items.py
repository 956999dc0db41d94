"""The items of a maze. Each kind is one class, which holds its rule and the words for it.

The rules, the solvers, the hints and the editor read them from here. To add a kind, write its class, list it in
`ITEMS`, and draw it in `game/boards/maze/drawing/item_sprites.py`.
"""

from collections.abc import Collection, Sequence


class Item:
    """What lies on a square. This base class is bare floor, and a subclass says how it differs."""

    is_taken = False  # it is gone once a move has ended on it
    is_slippery = False  # a move goes on over it
    can_block = False  # `blocks` may keep the agent off it. Such an item must also be one that is taken.
    refusal = ""  # why it forbids a move
    verb, doing = "fetch", "Taking"
    too_soon = "had to wait"  # why taking it lost the game
    technique = ""  # the lesson that teaches it
    advice = "", ""  # that lesson's headline, and its rule of thumb

    def __init__(self, sign: str, name: str, colour: str = "") -> None:
        self.sign = sign
        self.name = name
        self.colour = colour  # an item that can be taken has one

    def blocks(self, taken: Sequence["Item"]) -> bool:
        """Whether the agent cannot enter. `taken` lists the items that are gone, apart from gems."""
        return False

    def lets_leave(self, direction: int) -> bool:
        """Whether the agent may step off it in this direction."""
        return True

    def is_risky(self, brakes: Collection["Item"]) -> bool:
        """Whether a step onto it can lose the game. `brakes` are the items in the maze that can stop a slide.

        The proof of a dead end relies on this, so it must be true if taking this item can make another one block.
        """
        return False


class Gem(Item):
    """Every gem must be collected."""

    is_taken = True
    technique = "gems"
    advice = "Collect the marked gem", "Choose an order for the gems first: the nearest is not always next."


class Key(Item):
    """A key opens one door of its colour."""

    is_taken = True
    too_soon = "had to wait: without it, a door stops a slide"
    technique = "keys"
    advice = "Use the keys", "A key opens one door, so count the doors of its colour first."

    def is_risky(self, brakes: Collection[Item]) -> bool:
        return any(isinstance(item, Door) and item.key is self for item in brakes)


class Door(Item):
    """A door uses up a key of its colour, and then stays open."""

    is_taken = can_block = True
    verb, doing = "open", "Opening"
    too_soon = "had to stay shut just then"
    technique, advice = Key.technique, Key.advice

    def __init__(self, key: Key) -> None:
        super().__init__(key.sign.upper(), f"{key.colour} door", key.colour)
        self.key = key
        self.refusal = f"this door needs a {key.name}"

    def spare_keys(self, taken: Sequence[Item]) -> int:
        """How many of its keys are in hand."""
        return taken.count(self.key) - taken.count(self)

    def blocks(self, taken: Sequence[Item]) -> bool:
        return self.spare_keys(taken) == 0

    def is_risky(self, brakes: Collection[Item]) -> bool:
        return True


class Ice(Item):
    """The agent slides over ice, until it leaves the ice or something stops it."""

    is_slippery = True
    technique = "ice"
    advice = "Cross the ice", "You cannot turn on ice, so look for what will stop each slide."

    def is_risky(self, brakes: Collection[Item]) -> bool:
        return True


class Arrow(Item):
    """An arrow can be left only the way that it points."""

    technique = "arrows"
    advice = "Mind the arrows", "An arrow lets you through one way only, so follow each with your eye first."

    def __init__(self, sign: str, direction: int, direction_name: str) -> None:
        super().__init__(sign, "arrow")
        self.direction = direction
        self.refusal = f"the arrow lets you go only {direction_name}"

    def lets_leave(self, direction: int) -> bool:
        return direction == self.direction

    def is_risky(self, brakes: Collection[Item]) -> bool:
        return True


NO_ITEM = Item(".", "floor")
GEM = Gem("*", "gem", "pink")
KEYS = Key("r", "red key", "red"), Key("y", "yellow key", "yellow"), Key("b", "blue key", "blue")
DOORS = tuple(Door(key) for key in KEYS)
ICE = Ice("~", "ice")
ARROWS = Arrow(">", 0, "right"), Arrow("v", 1, "down"), Arrow("<", 2, "left"), Arrow("^", 3, "up")
_KEYS_AND_DOORS = [item for door in DOORS for item in (door.key, door)]
ITEMS = {item.sign: item for item in (GEM, *_KEYS_AND_DOORS, ICE, *ARROWS)}  # in the order of the editor's tray
