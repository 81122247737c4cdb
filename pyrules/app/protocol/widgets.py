"""The general widgets that the page can draw. It knows no game, and acts on no wording."""

from typing import Literal, NotRequired, TypedDict

from pyrules.app.protocol.commands.base import Sent
from pyrules.core.result import DieData, TrackData
from pyrules.table.changes import Path


class Group(TypedDict):
    """A "fold" is one tap away. A dialog is a group too."""

    type: Literal["group", "fold"]
    style: str
    title: str
    items: "list[Widget]"


class Text(TypedDict):
    type: Literal["text"]
    text: str
    style: str


class ButtonParts(TypedDict, total=False):
    send: Sent
    opens: Group
    copies: str  # Text for the clipboard.
    note: str
    mark: str
    pressed: bool
    hue: int
    shortcut: Literal["roll", "next"]  # The desktop key that presses it.
    repeats: bool  # Every tap counts. On other buttons a quick second tap is ignored.


class Button(ButtonParts):
    """It sends a command, opens a dialog or copies text. With none of them, it is disabled."""

    type: Literal["button"]
    label: str
    style: str


class ControlParts(TypedDict, total=False):
    send: Sent  # Sent with the new `value`.
    answers: Path  # In an `Ask`, in place of `send`: where the value goes in the ask's command.
    help: str
    rule: str
    live: bool  # Sent at each keystroke. Otherwise it is logged, and sent when it is finished.
    unlabelled: bool  # A heading shows the label already.
    enter: Sent  # What the Enter key sends, in a line.
    without: list[str]  # Who is not offered, among people.
    dots: int  # How many dots a number is drawn as.


class Control(ControlParts):
    label: str


class Number(Control):
    type: Literal["number"]
    value: float | None
    min: int
    max: int
    optional: bool


class Flag(Control):
    type: Literal["flag"]
    value: bool


class Line(Control):
    type: Literal["line"]
    value: str
    long: bool


class Code(Control):
    """A long text with numbered lines. It is sent at each pause in typing."""

    type: Literal["code"]
    value: str
    marked: list[int]  # The numbers of the lines that have a problem, from 1.


class Option(TypedDict):
    value: object
    label: str
    note: str
    dots: NotRequired[int]  # The note is this rating, which may be drawn as dots.
    section: NotRequired[str]  # It is one tap away, under this heading.
    allowed: bool
    on: bool | None  # For a switch. Otherwise the option is picked if it has the control's value.


class Options(Control):
    type: Literal["options"]
    value: object
    options: list[Option]
    style: str


class People(Control):
    """Picks from the view's `people`. It sends a list of ids if `several`, or else one id or ""."""

    type: Literal["people"]
    value: list[str]
    several: bool
    strangers: list[Option]  # More to pick from, whom the seat knows by name only.


class Counter(Control):
    """Boxes, or a number, with `value` of them filled. With no `send` it can only be read."""

    type: Literal["counter"]
    value: int
    most: int | None
    boxes: bool
    large: NotRequired[bool]  # There is room to tap a box.
    state: str


class Rung(TypedDict):
    value: int
    chance: str


class Strip(Control):
    """A radio group of difficulties. `value` may be none of them."""

    type: Literal["strip"]
    value: object
    rungs: list[Rung]


class Ask(TypedDict):
    """Controls that are filled in on the page, and sent as one command."""

    type: Literal["ask"]
    label: str
    send: Sent
    fields: "list[Widget]"


class Track(TrackData):
    type: Literal["track"]


class Pool(TypedDict):
    name: str
    dice: list[DieData]


class Dice(TypedDict):
    """A small tray, for a roll that is not the table's."""

    type: Literal["dice"]
    pools: list[Pool]


class Bar(TypedDict):
    share: float
    text: str
    tone: str | None


class Series(TypedDict):
    name: str
    bars: list[Bar]


class Chart(TypedDict):
    type: Literal["chart"]
    labels: list[str]
    series: list[Series]


class Heat(TypedDict):
    """A map of odds. A cell sends `use_cell`."""

    type: Literal["heat"]
    down: str
    across: str
    rows: list[int]
    columns: list[int]
    texts: list[list[str]]
    heats: list[list[float]]
    tappable: bool


class Table(TypedDict):
    type: Literal["table"]
    caption: str
    rows: list[list[str]]  # The first is the header.


class Step(TypedDict):
    text: str
    rule: str
    badge: str
    house: str  # The GM's own words beside the rule.


class Steps(TypedDict):
    type: Literal["steps"]
    items: list[Step]


class Brief(TypedDict):
    type: Literal["brief"]
    title: str
    detail: str
    undone: bool


class Entry(TypedDict):
    type: Literal["entry"]
    title: str
    time: str
    marks: list[str]
    undone: bool
    verdict: str | None
    result: str
    faces: str
    steps: list[Step]
    notes: list[str]


class Link(TypedDict):
    type: Literal["link"]
    fragment: str


class Slot(TypedDict):
    """Drawn by the page that holds the tables: its file picker, notes or other seats."""

    type: Literal["slot"]
    name: Literal["file", "about", "seats"]


Input = Number | Flag | Line | Options | People
Widget = (Input | Group | Text | Button | Ask | Track | Chart | Heat | Table | Steps | Brief) | (
    Code | Entry | Link | Slot | Dice | Counter | Strip
)
