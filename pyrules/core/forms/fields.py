"""The kinds of input. One declaration checks a value, stores it, and describes its control."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypedDict, Unpack

from pyrules.core.errors import InputError, LimitError, quoted, unknown
from pyrules.core.rules import Rule
from pyrules.core.words import figure, folded, is_blank

REQUIRED: Any = object()

Json = dict[str, Any]
"""A form's values, as they are stored and sent."""

# Control characters, and the marks that turn the direction of the text around them.
_UNSAFE = [*range(9), *range(0xE, 0x1C), *range(0x7F, 0xA0), 0x61C, 0x200E, 0x200F]
_DROPPED = dict.fromkeys([*_UNSAFE, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class Keywords(TypedDict, total=False):
    """What any field can be declared with."""

    help: str
    rule: Rule  # The rule that the field's label opens.
    start: object  # What a blank form holds, if not the default.
    hidden: bool  # Set by a choice or a sheet, never by hand.
    once: bool  # Goes back to its start after a roll.
    follows: str  # Goes back to its start when the named field is changed.
    trait: bool  # A rating on a sheet.
    another: bool  # A person or a move that belongs to a character other than the one who acts.
    # Hints for the page. No rule may read them.
    group: str  # The heading that the field stands under.
    widget: str  # "grid" or "ladder", for options.
    rare: bool  # One tap away.


class Field:
    kind: ClassVar[str]

    def __init__(self, label: str = "", default: object = REQUIRED, **keywords: Unpack[Keywords]):
        self.label = label
        self.default = default
        self.keywords = keywords
        self.help = keywords.get("help", "")
        self.rule = keywords.get("rule")
        self.hidden = keywords.get("hidden", False)
        self.once = keywords.get("once", False)
        self.follows = keywords.get("follows", "")
        self.trait = keywords.get("trait", False)
        self.another = keywords.get("another", False)
        self.group = keywords.get("group", "")
        self.widget = keywords.get("widget", "")
        self.rare = keywords.get("rare", False)

    def clean(self, value: object) -> object:
        """Return the value as a form holds it, or raise `InputError`."""
        raise NotImplementedError

    def dump(self, value: Any) -> object:
        """A cleaned value as JSON."""
        return value

    def show(self, value: Any) -> str:
        """A cleaned value in words."""
        return "none" if value in (None, "") else str(value)

    def start(self) -> Any:
        """The value in a blank form, as JSON."""
        if "start" in self.keywords:
            return self.keywords["start"]
        return self.blank() if self.default is REQUIRED else self.dump(self.default)

    def blank(self) -> object:
        """The start of a field that has no default."""
        return ""

    def details(self) -> dict[str, object]:
        """What this kind of field adds to `describe`."""
        return {}

    def describe(self) -> dict[str, object]:
        """The field as JSON, for the API's `describe`."""
        about = {"type": self.kind, "label": self.label, **self.details(), **self.keywords}
        if self.rule:
            about["rule"] = self.rule.id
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

    def show(self, value: int | None) -> str:
        return "none" if value is None else figure(value)

    def blank(self) -> int:
        return max(self.low, 0)

    def details(self) -> dict[str, object]:
        return {"min": self.low, "max": self.high}


class Flag(Field):
    kind = "flag"

    def clean(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise InputError("", f"must be true or false, not {quoted(value)}.")
        return value

    def show(self, value: bool) -> str:
        return "yes" if value else "no"


class OneOf(Field):
    kind = "choice"
    options: Mapping[str, str]

    def clean(self, value: object) -> str:
        if isinstance(value, str) and value in self.options:
            return value
        if isinstance(value, str) and (name := folded(value)) in self.options:
            return name
        raise unknown("", value, self.options, "one of the options")

    def show(self, value: str) -> str:
        return self.options.get(value, str(value))

    def blank(self) -> str:
        return next(iter(self.options))

    def details(self) -> dict[str, object]:
        return {"options": [{"value": v, "label": label} for v, label in self.options.items()]}


class Text(Field):
    """One line, with its spaces tidied."""

    kind = "text"
    longest = 80

    def clean(self, value: object) -> str:
        if not isinstance(value, str):
            raise InputError("", f"must be text, not {quoted(value)}.")
        if len(value) > self.longest:
            raise LimitError("", f"the limit is {self.longest} characters; this has {len(value)}.")
        # Half of a surrogate pair could never be saved to a file.
        value = self.tidy(value if value.isascii() else value.encode(errors="replace").decode())
        # Text that starts with an ASCII letter, digit or sign needs no Unicode tables.
        if self.default is REQUIRED and not "!" <= value[:1] <= "~" and is_blank(value):
            raise InputError("", "cannot be empty.")
        return value

    def tidy(self, value: str) -> str:
        return " ".join((value if value.isprintable() else value.translate(_DROPPED)).split())

    def details(self) -> dict[str, object]:
        return {"longest": self.longest}


class Lines(Text):
    """Text that keeps its line breaks."""

    def tidy(self, value: str) -> str:
        return value.strip()


class Switches(Lines):
    """Rows that are switched by hand, one to a line: "+" or "-", then the row's id or name."""


class Person(Text):
    """The id of a character at the table. The empty id is Quick roll's."""

    kind = "person"

    def clean(self, value: object) -> str:
        return "" if value == "" else super().clean(value)


class Several(Field):
    kind = "list"
    item: Field
    fewest = 0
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
                raise error.within(index, f"{self.item.label} {index + 1}".strip()) from None
        return tuple(items)

    def dump(self, value: tuple[object, ...]) -> list[object]:
        return [self.item.dump(item) for item in value]

    def show(self, value: tuple[object, ...]) -> str:
        return ", ".join(map(self.item.show, value)) or "none"

    def blank(self) -> list[object]:
        return [self.item.start()] * self.fewest

    def details(self) -> dict[str, object]:
        return {"item": self.item.describe(), "min": self.fewest, "max": self.most}


# These return Any so that a declaration reads `pool: int = number(...)`, as in a dataclass.


def number(
    label: str, low: int, high: int, *, default: int | None = REQUIRED, **more: Unpack[Keywords]
) -> Any:
    """A whole number. A default of None makes it optional."""
    field = Number(label, default, **more)
    field.low, field.high = low, high
    return field


def flag(label: str, *, default: bool, **more: Unpack[Keywords]) -> Any:
    """True or false."""
    return Flag(label, default, **more)


def one_of(
    label: str, options: Mapping[str, str], *, default: str = REQUIRED, **more: Unpack[Keywords]
) -> Any:
    """One of the lower-case keys of `options`, whose values are the labels."""
    field = OneOf(label, default, **more)
    field.options = options
    return field


def text(
    label: str,
    longest: int = 80,
    kind: type[Text] = Text,
    *,
    default: str = REQUIRED,
    **more: Unpack[Keywords],
) -> Any:
    """Text of at most `longest` characters. With no default, it cannot be empty."""
    field = kind(label, default, **more)
    field.longest = longest
    return field


def person(label: str, *, default: str = REQUIRED, **more: Unpack[Keywords]) -> Any:
    """The id of a character at the table."""
    return Person(label, default, **more)


def several(
    label: str,
    item: Field,
    fewest: int,
    most: int,
    *,
    default: tuple[object, ...] = REQUIRED,
    **more: Unpack[Keywords],
) -> Any:
    """A list of `fewest` to `most` values, each checked by `item`."""
    field = Several(label, default, **more)
    field.item, field.fewest, field.most = item, fewest, most
    return field
