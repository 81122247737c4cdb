"""A table's state is a flat set of JSON records. This says which form checks each one."""

from collections.abc import Iterator, Sequence

from pyrules.core import (
    Form,
    Game,
    InputError,
    Named,
    flag,
    number,
    part,
    person,
    rows,
    several,
    text,
)
from pyrules.core.dice import SECURE
from pyrules.core.forms.fields import Lines
from pyrules.core.forms.typed import typed
from pyrules.core.words import an

Record = dict[str, object]

GAME = "game"
TRACKER = "tracker"
CLOCKS = "clocks"
CAST = "cast/"
FAVOURITES = "favourites/"
MOST_CHARACTERS = 1000
MOST_ENTRIES = 10**9


def new_id() -> str:
    return SECURE.randbytes(6).hex()


class Head(Named):
    id: str = text("Id", hidden=True)
    game: str = text("Game", hidden=True)
    hidden: Sequence[str] = several("Hidden", person("Who"), 0, 100_000, default=(), hidden=True)
    name_only: Sequence[str] = several(
        "Shown by name only", person("Who"), 0, 100_000, default=(), hidden=True
    )


class GameFile(Form):
    """The text of a made game. A table that has this record plays it, whatever its head names."""

    text: str = typed(str)


class History(Form):
    """How long the log is, and which entries the GM's undo and redo would take. 0 is none."""

    count: int = number("Entries", 0, MOST_ENTRIES, default=0)
    undo: int = number("Undo", 0, MOST_ENTRIES, default=0)
    redo: int = number("Redo", 0, MOST_ENTRIES, default=0)


class Clock(Named):
    """Progress toward a goal. The GM sets it by hand, or rolls add their successes to it."""

    value: int = number("Filled", 0, 1000, default=0)
    most: int = number("Goal", 1, 1000, default=6)
    secret: bool = flag("Hidden from the players", default=False)

    def check(self) -> None:
        if self.value > self.most:
            raise InputError("value", f"{self.value} is past the goal of {self.most}.")


class Clocks(Form):
    clocks: Sequence[Clock] = rows("Clocks", "Clock", Clock, 50)


class HouseRule(Named):
    """The GM's own words beside a rule. Its `name` is the rule's id."""

    name: str = text("Rule", 200)
    words: str = text("House rule", 2000, Lines)


class House(Form):
    rules: Sequence[HouseRule] = rows("House rules", "House rule", HouseRule, 500)


class Terms(Form):
    """What a roll is called, costs and leads to, beyond its game's rules."""

    name: str = text("Name", default="", hidden=True)  # Of the named roll.
    pays: str = text("Paid from", 400, default="")  # A counter of the roller's.
    amount: str = text("Cost", 200, default="", help="1, if left out")
    then: str = text("Follow-on roll", 200, default="", help="a formula, such as 2d6 + Level")
    marks: str = text("Its total is damage to", default="", help="a counter, such as Health")
    clock: str = text("Toward the clock", 400, default="")
    words: str = text("What it is for", 200, default="", help="such as “picks the vault lock”")


NO_TERMS = Terms()


class SetUp(Form):
    """What was picked for a roll: its kind, its inputs, and any rulings just for it."""

    kind: str = text("Kind")
    inputs: Record = typed(Record, default={})  # Checked when the roll is built.
    rulings: Record = typed(Record, default={})
    terms: Terms = part("Terms", Terms, default=NO_TERMS)
    secret: bool = flag("Secret roll", default=False)


def texts(value: object) -> Iterator[str]:
    """Every text inside some JSON. Ids are random, so one that is there is a mention."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts(item)


class Favourite(SetUp):
    """A named roll: a set-up that is kept under a name."""

    name: str = text("Name")


class Favourites(Form):
    rolls: Sequence[Favourite] = several(
        "Favourites", part("Favourite", Favourite), 0, 100, default=()
    )

    def check(self) -> None:
        if len({each.name.casefold() for each in self.rolls}) < len(self.rolls):
            raise InputError("name", "two named rolls have the same name.")


def shared_forms(game: Game) -> dict[str, type[Form]]:
    """The records of which a table has one each, by key."""
    forms = {"table": Head, "history": History, CLOCKS: Clocks, "house": House}
    forms |= {"rulings": game.rulings, TRACKER: game.tracker}
    return forms | {"settings": game.settings} if game.settings else forms


def form_of(key: str, game: Game) -> type[Form]:
    if key.startswith(CAST):
        return game.sheet
    if key.startswith(FAVOURITES):
        return Favourites
    if key == GAME:
        return GameFile
    if form := shared_forms(game).get(key):
        return form
    raise InputError(key[:40], f"is not something that {an(game.title)} table holds.")
