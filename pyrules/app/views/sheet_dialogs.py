"""The dialogs that add, change, move and remove a sheet's rows and sections."""

from collections.abc import Sequence
from typing import cast

from pyrules.app.arranging import neighbours, row_at
from pyrules.app.protocol.commands.sheets import (
    AddCounter,
    ChangeRow,
    ChangeSection,
    EditSheet,
    MoveRow,
    ShowRow,
)
from pyrules.app.protocol.widgets import Button, Group
from pyrules.app.views.build import button, dialog, group, text
from pyrules.app.views.controls import ask, asker, in_order
from pyrules.core import Form, Named, Sheet
from pyrules.core.forms.fields import Field, Flag, Several, Text
from pyrules.core.forms.form import Part
from pyrules.core.forms.rows import Rows
from pyrules.table.changes import Path


def _asked(form: type[Form]) -> dict[str, Field]:
    return {name: field for name, field in in_order(form) if not isinstance(field, Several)}


def details(row: Named) -> str:
    """What a row holds beside its name, as in "Penalty to rolls: 1 · Destroyed"."""
    told = []
    for name, field in row.fields.items():
        value = getattr(row, name)
        if field.hidden or name == "name" or value in (None, "", ()):
            continue
        if not isinstance(field, Flag):
            told.append(f"{field.label}: {field.show(value)}")
        elif value:
            told.append(field.label)
    return " · ".join(told)


def adder(who: str, field: Rows, path: Path, style: str = "add", **given: object) -> Button:
    """Asks for a new row of the list at `path`, but not for the values that are `given`."""
    form = cast("Part", field.item).form
    asked = {name: each for name, each in _asked(form).items() if name not in given}
    add = EditSheet(who=who, path=path, how="add", value=form.start() | given)
    return asker(f"Add {field.item.label.lower()}", add, asked, style, inside="value")


def section_adder(sheet: Sheet) -> Button:
    """Asks for a new section and its first trait."""
    form = cast("Part", cast("Rows", sheet.fields["extras"]).item).form
    asked = {
        "section": Text("Section", help="such as Powers or Contacts"),
        "name": Text("First trait"),
        "rating": form.fields["rating"],
    }
    add = EditSheet(who=sheet.id, path=["extras"], how="add", value=form.start())
    return asker("Add section", add, asked, "quiet", inside="value")


def counter_adder(who: str) -> Button:
    asked = ["name", "most", "rises", "boxes", "refills"]
    return asker("Add counter", AddCounter(who=who), asked, "quiet")


def row(sheet: Sheet, path: Path) -> Group:
    """The dialog that changes, moves or removes the row at `path`."""
    found = row_at(sheet, path)
    asked, values = _asked(type(found)), found.dump()
    shown = {name: values[name] for name in asked}
    change = ChangeRow(who=sheet.id, path=path, values=shown, shown=shown)
    remove = button("Remove", EditSheet(who=sheet.id, path=path, how="remove"), "danger")
    lists = [
        _inner_list(sheet.id, field, [*path, name], getattr(found, name))
        for name, field in found.fields.items()
        if isinstance(field, Rows)
    ]
    buttons = group("ways", [*_move_buttons(sheet, path), remove])
    return dialog(found.name, ask("Save", change, asked, "values"), *lists, buttons)


def _inner_list(who: str, field: Rows, path: Path, rows: list[Named]) -> Group:
    shown = (
        button(each.name, ShowRow(who=who, path=[*path, each.id]), "caption", note=details(each))
        for each in rows
    )
    return group("card", [*shown, adder(who, field, path, "quiet")], field.label)


def _move_buttons(sheet: Sheet, path: Path) -> list[Button]:
    rows, move = neighbours(sheet, path), MoveRow(who=sheet.id, path=path)
    return [
        button("Move up", None if rows[0].id == path[-1] else move, repeats=True),
        button("Move down", None if rows[-1].id == path[-1] else move.but(up=False), repeats=True),
    ]


def order(sheet: Sheet, path: Path) -> Group:
    """Where a row stands now, so that it can be moved on."""
    rows, moved = neighbours(sheet, path), row_at(sheet, path)
    index = rows.index(moved)
    after = f", after {rows[index - 1].name}" if index else ""
    place = text(f"It is {index + 1} of {len(rows)}{after}.")
    return dialog(f"Move {moved.name}", group("ways", _move_buttons(sheet, path)), place)


def section(who: str, title: str, titles: Sequence[str]) -> Group:
    """The dialog that renames, moves or removes a section. `titles` has all, in order."""
    change = ChangeSection(who=who, section=title, name=title)
    buttons = [
        button("Move up", None if title == titles[0] else change.but(how="up")),
        button("Move down", None if title == titles[-1] else change.but(how="down")),
        button("Remove with its traits", change.but(how="remove"), "danger"),
    ]
    return dialog(title, ask("Rename", change, ["name"]), group("ways", buttons))
