"""Puts the rows of a pasted sheet on a character's sheet."""

from collections.abc import Iterable, Sequence
from typing import TypeVar, cast

from pyrules.core import InputError, LimitError, Sheet
from pyrules.core.errors import unknown
from pyrules.core.extras import Counter, Trait
from pyrules.core.forms.fields import Field, Flag, Number, OneOf, Text
from pyrules.core.forms.rows import named, put
from pyrules.core.words import folded

from .limits import MOST_ROWS
from .row import Row

S = TypeVar("S", bound=Sheet)


def apply(sheet: S, rows: Sequence[Row]) -> S:
    """Return `sheet` with the rows on it. Raises `InputError`, naming a row that does not fit."""
    if len(rows) > MOST_ROWS:
        raise LimitError("rows", f"the limit is {MOST_ROWS:,}; this has {len(rows):,}.")
    for index, row in enumerate(rows):
        try:
            sheet = rated(sheet, row) if row.is_rating else sheet
        except InputError as error:
            raise error.within(index, row.name or f"Row {index + 1}") from None
    notes = (row.text for row in rows if _is_new_note(sheet, row))
    return sheet.but(notes="\n".join([sheet.notes, *notes]).strip())


def rated(sheet: S, row: Row) -> S:
    """`sheet` with one rating on it. Raises `InputError` if it does not fit."""
    if row.kind == "detail":
        return _with_detail(sheet, row)
    if row.rating is None:
        raise InputError("rating", "is required.")
    if row.kind == "field":
        key = key_of(sheet, row.name)
        if row.maximum is not None and key in sheet.glossary.left:
            return sheet.but(**{key: row.maximum, sheet.glossary.left[key]: row.rating})
        return sheet.but(**{key: row.rating})
    if row.kind == "skill":
        sheet = sheet.learn(row.name, row.rating)
        return sheet.specialise(row.name, row.specialty) if row.specialty else sheet
    if row.kind == "counter":
        counter = named(sheet.counters, row.name) or Counter(name=row.name)
        most = row.maximum
        if most is None and counter.most is not None:
            most = max(counter.most, row.rating)
        return sheet.but(counters=put(sheet.counters, counter.but(value=row.rating, most=most)))
    trait = named(sheet.extras, row.name) or Trait(name=row.name)
    section, specialty = row.section or trait.section, row.specialty or trait.specialty
    trait = trait.but(rating=row.rating, section=section, specialty=specialty)
    return sheet.but(extras=put(sheet.extras, trait))


def detail_fields(sheet: Sheet) -> dict[str, str]:
    """The names of the game's own fields that hold words, by their folded labels."""
    return {
        folded(field.label): key
        for key, field in sheet.fields.items()
        if isinstance(field, Text | OneOf | Flag) and not (field.hidden or key in Sheet.fields)
    }


def _with_detail(sheet: S, row: Row) -> S:
    if not (key := (keys := detail_fields(sheet)).get(folded(row.name))):
        raise unknown("name", row.name, keys, "a field of this sheet that holds words")
    return sheet.but(**{key: _value_of(sheet.fields[key], row.words)})


def _value_of(field: Field, words: str) -> str | bool:
    """The value that is shown as these words, in any letter case; or else the words."""
    values: Iterable[str | bool] = field.options if isinstance(field, OneOf) else ()
    values = (True, False) if isinstance(field, Flag) else values
    return {folded(field.show(each)): each for each in values}.get(folded(words).rstrip("."), words)


def key_of(sheet: Sheet, label: str) -> str:
    """The name of the number that has this label. Raises `InputError` if there is none."""
    keys = {folded(f.label): key for key, f in sheet.fields.items() if isinstance(f, Number)}
    if folded(label) not in keys:
        raise unknown("name", label, keys, "a number on this sheet")
    return keys[folded(label)]


def notes_that_fit(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """`rows`, but with those left out for which the notes have no room. The first says so."""
    longest = cast("Text", sheet.fields["notes"]).longest
    room = longest - len(sheet.notes)
    full = f"The notes hold {longest:,} characters. The text from here on was left out of them"
    fitted = []
    for row in rows:
        if not _is_new_note(sheet, row):
            fitted.append(row)
            continue
        doubt = f"{full}: {row.text[:40]}" if 0 <= room <= len(row.text) else ""
        room -= len(row.text) + 1
        fitted.append(row if room >= 0 else row.but(kind="skip", doubt=doubt or row.doubt))
    return fitted


def _is_new_note(sheet: Sheet, row: Row) -> bool:
    """Pasting the same sheet again does not repeat its notes."""
    return row.is_note and f"\n{row.text}\n" not in f"\n{sheet.notes}\n"
