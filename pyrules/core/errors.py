"""The ways in which input can be wrong. Each names its field and its cause."""

from collections.abc import Iterable
from typing import Self

from pyrules.core.rules import Rule
from pyrules.core.words import capital


class InputError(ValueError):
    """Input that cannot be used. `field` is its name in code, and `labels` its name on the page."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(field, cause)
        self.field = field
        self.cause = cause
        self.labels: list[str] | None = None

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}" if self.field else self.cause

    def within(self, outer: str | int, label: str | None = None) -> Self:
        """Name the field as a part of `outer`, as in `attacker.pool`."""
        self.labels = [capital(str(outer)) if label is None else label, *self._labels()]
        self.field = f"{outer}.{self.field}" if self.field else str(outer)
        return self

    def _labels(self) -> list[str]:
        if self.labels is not None:
            return self.labels
        return [] if self.field == "inputs" else [capital(self.field)]  # No box is called that.

    def in_words(self) -> str:
        """The message for a player: "Attacker, Pool: ..." for `attacker.pool`."""
        where = ", ".join(filter(None, self._labels()))
        return f"{where}: {self.cause}" if where else capital(self.cause)

    def dump(self) -> dict[str, object]:
        return {"field": self.field, "message": str(self)}


class ForbiddenError(InputError):
    """Well-formed input that asks for something that a rule forbids."""

    def __init__(self, field: str, rule: Rule, cause: str) -> None:
        super().__init__(field, f"{cause} (Rule: {rule.title}.)")
        self.rule = rule

    def dump(self) -> dict[str, object]:
        return super().dump() | {"rule": self.rule.id}


class LimitError(InputError):
    """Input past one of the stated limits."""


def quoted(value: object) -> str:
    """Show a rejected value in a message, briefly."""
    match value:
        case None:
            return "nothing"
        case bool():
            return str(value).lower()
        case int() if abs(value) > 10**18:
            return "a number that long"
        case int() | float():
            return str(value)
        case str():
            return repr(value if len(value) <= 40 else value[:40] + "…")
        case dict():
            return "an object"
        case _:
            return f"a {type(value).__name__}"


def unknown(field: str, name: object, known: Iterable[str], what: str) -> InputError:
    """Build the error for a name that is not among `known`, with the likely misspelling."""
    from difflib import get_close_matches  # Only a mistake pays for this import.

    names = list(known)
    typed = name[:40].casefold() if isinstance(name, str) else ""
    close = [each for each in names if len(typed) > 2 and each.startswith(typed)]
    close = close or get_close_matches(typed, names, 1)
    if close:
        hint = f"Did you mean {close[0]!r}?"
    else:
        hint = f"Choose from: {', '.join(names)}." if names else "There are none."
    return InputError(field, f"{quoted(name)} is not {what}. {hint}")
