"""One thing that was read from a pasted sheet, in a form that the user can correct."""

from pyrules.core import Form, number, one_of, text
from pyrules.core.forms.fields import Lines
from pyrules.core.words import figure

from .limits import LONGEST

LONGEST_NAME = 80
_HIGHEST = 999_999_999
_KINDS = {
    "field": "On the sheet",
    "detail": "On the sheet, in words",
    "skill": "Skill",
    "trait": "Own trait",
    "counter": "Counter",
    "note": "Note",
    "skip": "Leave out",
}


class Row(Form):
    """A row with a `doubt` goes to the notes. To correct it, set its values and clear `doubt`."""

    kind: str = one_of("Take as", _KINDS, default="note")
    name: str = text("Name", LONGEST_NAME, default="")
    rating: int | None = number("Rating", -_HIGHEST, _HIGHEST, default=None)
    maximum: int | None = number("Maximum", 0, _HIGHEST, default=None)
    specialty: str = text("Specialty", LONGEST_NAME, default="")
    section: str = text("Section", LONGEST_NAME, default="")
    words: str = text("Value", LONGEST_NAME, default="")  # Of a "detail", which has no rating.
    doubt: str = text("Doubt", 500, default="", hidden=True)
    text: str = text("As written", LONGEST, Lines, default="", hidden=True)

    @property
    def is_rating(self) -> bool:
        return self.kind not in ("note", "skip") and not self.doubt

    @property
    def is_note(self) -> bool:
        return self.kind != "skip" and not self.is_rating

    def summary(self) -> str:
        """As in "Luck 3", "Lore 4 (Runes)", "Arrows 7/20" and "Kind: Demon"."""
        if self.kind == "detail":
            return f"{self.name}: {self.words}"
        rating = "" if self.rating is None else f" {figure(self.rating)}"
        maximum = "" if self.maximum is None else f"/{self.maximum}"
        return self.name + rating + maximum + (f" ({self.specialty})" if self.specialty else "")
