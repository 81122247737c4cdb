"""The kinds of input. One declaration checks a value, stores it, and describes its control."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, TypedDict, Unpack

from pyrules.core.errors import InputError, Json, LimitError, quoted, unknown
from pyrules.core.words import figure, folded

if TYPE_CHECKING:
    from pyrules.core.form import Form
    from pyrules.core.rules import Rule

REQUIRED: Any = object()


class Look(TypedDict, total=False):
    """How a field appears on the page. None of this changes what it accepts."""

    help: str
    rule: Rule  # The rule that the field's label opens.
    start: object  # What a blank form shows, if not the default.
    group: str  # The heading that it stands under.
    widget: str  # "grid", "ladder" or "switches" for options; "long" for text.
    rare: bool  # One tap away, unless it has been changed.
    hidden: bool  # Set by a choice or a sheet, never by hand.
    once: bool  # Goes back to its default after a character's roll.
    session: bool  # Goes back to its default when the game session ends.
    follows: str  # Worked out afresh when the named field changes.
    trait: bool  # A rating on a sheet.
    another: bool  # For a person: the character in hand is not offered.
    whose: str  # For a move in a move: the "own" roll, or an "other" character's, as it is set.


class Field:
    kind: ClassVar[str]

    def __init__(self, label: str, default: object, look: Look) -> None:
        self.label = label
        self.default = default
        self.look = look

    def clean(self, value: object) -> object:
        """The value as a form holds it, or an `InputError`."""
        raise NotImplementedError

    def dump(self, value: Any) -> object:
        """A cleaned value as JSON."""
        return value

    def show(self, value: Any) -> str:
        """A stored value in words."""
        return "none" if value in (None, "") else str(value)

    def start(self) -> Any:
        """The value in a blank form, as JSON."""
        if "start" in self.look:
            return self.look["start"]
        return self.blank() if self.default is REQUIRED else self.dump(self.default)

    def blank(self) -> object:
        return ""

    def details(self) -> Json:
        return {}

    def describe(self) -> Json:
        about: Json = {"type": self.kind, "label": self.label, **self.details(), **self.look}
        if "rule" in self.look:
            about["rule"] = self.look["rule"].id
        if self.default is not REQUIRED:
            about["default"] = self.dump(self.default)
        return about | {"required": self.default is REQUIRED, "start": self.start()}


class Number(Field):
    kind = "number"
    low: int
    high: int

    def clean(self, value: object) -> int | None:
        if type(value) is not int:
            if value is None and self.default is None:
                return None
            raise InputError("", f"must be a whole number, not {quoted(value)}.")
        if value < self.low:
            raise InputError("", f"must be at least {self.low}, not {quoted(value)}.")
        if value > self.high:
            raise LimitError("", f"the limit is {self.high}; {quoted(value)} is over it.")
        return value

    def show(self, value: Any) -> str:
        return "none" if value is None else figure(value)

    def blank(self) -> int:
        return max(self.low, 0)

    def details(self) -> Json:
        return {"min": self.low, "max": self.high}


class Flag(Field):
    kind = "flag"

    def clean(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise InputError("", f"must be true or false, not {quoted(value)}.")
        return value

    def show(self, value: Any) -> str:
        return "yes" if value else "no"


class OneOf(Field):
    kind = "choice"
    options: dict[str, str]

    def clean(self, value: object) -> str:
        if isinstance(value, str) and (name := folded(value)) in self.options:
            return name
        raise unknown("", value, self.options, "one of the options")

    def show(self, value: Any) -> str:
        return self.options.get(value, str(value))

    def blank(self) -> str:
        return next(iter(self.options))

    def details(self) -> Json:
        return {"options": [{"value": v, "label": label} for v, label in self.options.items()]}


class Text(Field):
    kind = "text"
    longest = 80

    def clean(self, value: object) -> str:
        if not isinstance(value, str):
            raise InputError("", f"must be text, not {quoted(value)}.")
        if len(value) > self.longest:
            raise LimitError("", f"the limit is {self.longest} characters; this has {len(value)}.")
        # Half of a surrogate pair could never be saved to a file.
        value = value.encode(errors="replace").decode()
        has_lines = self.look.get("widget") in ("long", "switches")
        value = value.strip() if has_lines else " ".join(value.split())
        if not value and self.default is REQUIRED:
            raise InputError("", "cannot be empty.")
        return value

    def details(self) -> Json:
        return {"longest": self.longest}


class Person(Text):
    """The id of a character at the table."""

    kind = "person"


class Part(Field):
    """A form inside a form."""

    kind = "form"
    form: type[Form]

    def clean(self, value: object) -> Form:
        return value if isinstance(value, self.form) else self.form.load(value)

    def dump(self, value: Form) -> Json:
        return value.dump()

    def show(self, value: Form) -> str:
        return f"({value.in_words()})"

    def blank(self) -> Json:
        return self.form.start()

    def details(self) -> Json:
        return {"fields": self.form.describe()}


class Several(Field):
    kind = "list"
    item: Field
    fewest: int
    most: int

    def clean(self, value: object) -> tuple[object, ...]:
        if not isinstance(value, list | tuple):
            raise InputError("", f"must be a list, not {quoted(value)}.")
        if len(value) > self.most:
            raise LimitError("", f"the limit is {self.most}; this has {len(value)}.")
        if len(value) < self.fewest:
            raise InputError("", f"needs at least {self.fewest}; this has {len(value)}.")
        items = []
        for index, item in enumerate(value):
            try:
                items.append(self.item.clean(item))
            except InputError as error:
                raise error.within(index) from None
        return tuple(items)

    def dump(self, value: tuple[object, ...]) -> list[object]:
        return [self.item.dump(item) for item in value]

    def show(self, value: Any) -> str:
        return ", ".join(map(self.item.show, value or ())) or "none"

    def blank(self) -> list[object]:
        return [self.item.start()] * self.fewest

    def details(self) -> Json:
        return {"item": self.item.describe(), "min": self.fewest, "max": self.most}


# These return Any so that a declaration reads `pool: int = number(...)`, as in a dataclass.


def number(
    label: str, low: int, high: int, *, default: int | None = REQUIRED, **look: Unpack[Look]
) -> Any:
    """A whole number. A default of None makes it optional."""
    field = Number(label, default, look)
    field.low, field.high = low, high
    return field


def flag(label: str, *, default: bool, **look: Unpack[Look]) -> Any:
    return Flag(label, default, look)


def one_of(
    label: str, options: dict[str, str], *, default: str = REQUIRED, **look: Unpack[Look]
) -> Any:
    """One of the lower-case keys of `options`, whose values are the labels."""
    field = OneOf(label, default, look)
    field.options = options
    return field


def text(label: str, longest: int = 80, *, default: str = REQUIRED, **look: Unpack[Look]) -> Any:
    field = Text(label, default, look)
    field.longest = longest
    return field


def person(label: str, *, default: str = REQUIRED, **look: Unpack[Look]) -> Any:
    return Person(label, default, look)


def part(label: str, form: type[Form], *, default: Form = REQUIRED, **look: Unpack[Look]) -> Any:
    field = Part(label, default, look)
    field.form = form
    return field


def house(*, default: Form) -> Any:
    """An action's `rulings`."""
    return part("House rulings", type(default), default=default, hidden=True)


def several(
    label: str,
    item: Field,
    fewest: int,
    most: int,
    *,
    default: tuple[object, ...] = REQUIRED,
    **look: Unpack[Look],
) -> Any:
    field = Several(label, default, look)
    field.item, field.fewest, field.most = item, fewest, most
    return field


def same(form: type[Form], name: str, *, default: object = REQUIRED, **look: Unpack[Look]) -> Any:
    """The field `name` of `form` again, so that its label and limits are written once."""
    original = form.fields[name]
    field = object.__new__(type(original))
    vars(field).update(vars(original), default=default, look=original.look | look)
    return field
