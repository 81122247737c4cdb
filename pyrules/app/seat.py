"""A seat: one role's place at the table, and the table as that role may see it."""

from collections.abc import Callable
from typing import TypedDict, TypeVar

from pyrules.app.protocol.commands.base import Sent
from pyrules.app.protocol.commands.navigation import TABS
from pyrules.app.scans import Job
from pyrules.app.storage import Device, Places
from pyrules.core import Form, flag, number, one_of, person, text
from pyrules.core.forms.typed import typed
from pyrules.core.sheet import QUICK
from pyrules.table.memos import Memos
from pyrules.table.roles import GM, Role
from pyrules.table.state import State
from pyrules.table.visibility import seen_by

T = TypeVar("T")
F = TypeVar("F", bound=Form)

LISTED = 12


class Entering(TypedDict):
    """The real dice entered so far for `command`, and the die that is due next."""

    command: Sent
    faces: list[int]
    die: list[int]  # The start and the stop of its range.
    purpose: str
    count: int
    for_it: int


class Place(Form):
    """Where a seat is."""

    tab: str = one_of("Tab", TABS | {"make": "Make a game"}, default="play")
    who: str = person("Character", default=QUICK)
    secret: bool = flag("Secret roll", default=False)
    entering: Entering | None = typed(Entering | None, default=None)
    search: str = text("Search the log", 200, default="")
    about: str = text("About", 200, default="")
    listed: int = number("Entries listed", 0, 10**9, default=LISTED)
    look_up: str = text("Search the rules", 200, default="")


class Seat:
    def __init__(self, role: Role, seats: "Seats") -> None:
        self.role = role
        self.seats = seats
        self.is_gm = role == GM
        self.device = seats.device
        self.job: Job | None = None
        self.searching = False  # Drawing the Log tab again would show more.
        self.die_asked_at: int | None = None  # The log's length when the keypad last asked.
        self._table = seats.table
        self._places = seats.places
        self._memos = Memos()

    @property
    def table(self) -> State:
        """All that this seat's views may read. Every player's seat shares the same one."""
        if self.is_gm:
            return self._table
        return self._table.memo("seen by the players", lambda: seen_by(self._table, self.role))

    def recall(self, key: str, kind: type[F]) -> F:
        return self._places.get(f"{self.role.name}/{key}", kind)

    def keep(self, key: str, form: Form) -> None:
        self._places.changed[f"{self.role.name}/{key}"] = form

    @property
    def place(self) -> Place:
        return self.recall("place", Place)

    def move(self, **changes: object) -> None:
        self.keep("place", self.place.but(**changes))

    @property
    def who(self) -> str:
        """The character in hand."""
        who = self.role.who or self.place.who
        return who if self.table.has(who) else QUICK

    def controls(self, who: str) -> bool:
        return self.table.has(who) and self.role.controls(who)

    def memo(self, name: str, key: object, make: Callable[[], T]) -> T:
        """`make()`, or what it gave last time if `key` and the table's game are the same."""
        return self._memos.result(name, (key, self._table.game), make)


class Seats(dict[Role, Seat]):
    """The seats at one table. Each is made when it is first wanted."""

    def __init__(self, table: State, places: Places, device: Device) -> None:
        self.table, self.places, self.device = table, places, device
        self.players: frozenset[str] = frozenset()  # The characters who have a device just now.

    def __missing__(self, role: Role) -> Seat:
        return self.setdefault(role, Seat(role, self))
