"""Draws any form as controls."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pyrules.core import Named
from pyrules.core.fields import Field, Flag, Number, OneOf, Part, Person, Several
from pyrules.table.changes import Path

from .widgets import Widget, button, dialog, fold, group, opener, request, widget

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from pyrules.core import Button, Form, Option
    from pyrules.core.errors import Json


def _no_options(_path: Path) -> list[Option] | None:
    return None


class Pen:
    """Draws controls that send `send`, with the `path` of their field added."""

    def __init__(
        self, send: Json, options: Callable[[Path], list[Option] | None] = _no_options
    ) -> None:
        self.send = send
        self.options = options

    def fields(
        self, form: type[Form], values: Json, path: Path, *, rare: bool | None = None
    ) -> list[Widget | None]:
        """The controls of `form`: those that are `rare`, those that are not, or all."""
        return [
            self.field(field, values[name], [*path, name])
            for name, field in form.fields.items()
            if not field.look.get("hidden") and rare in (None, field.look.get("rare", False))
        ]

    def form(self, form: type[Form], values: Json, path: Path) -> list[Widget | None]:
        """The usual controls, then the rare ones folded away."""
        rare = self.fields(form, values, path, rare=True)
        title = more(form, values)
        return [*self.fields(form, values, path, rare=False), fold(title, rare)]

    def field(self, field: Field, value: Any, path: Path, label: str = "") -> Widget | None:
        options = self.options(path)
        if options == []:
            return None
        rule = field.look.get("rule")
        send = self.send | {"path": path}
        common: Json = {"label": label or field.label, "rule": rule and rule.id, "send": send}
        # What goes into the log is sent when it is finished, not at each keystroke.
        live = self.send.get("what") not in ("sheet", "rulings", "settings")
        common |= {"help": field.look.get("help"), "live": live}
        if picks_people(field):
            return widget("people", **common, value=value, several=isinstance(field, Several))
        if isinstance(field, Part):
            return group("card", self.form(field.form, value, path), common["label"])
        if isinstance(field, Several):
            return self._rows(field, value, path)
        return _control(field, value, options, common)

    def _rows(self, field: Several, rows: list[Any], path: Path) -> Widget:
        item, send = field.item, self.send | {"path": path}
        # A list that is worked out from another has no rows of its own to add or remove.
        fixed = "follows" in field.look
        drawn: list[Widget | None] = []
        for index, row in enumerate(rows):
            name = (isinstance(row, dict) and row.get("name")) or f"{item.label} {index + 1}"
            control = self._row(item, row, [*path, index], name)
            if control and not fixed and len(rows) > field.fewest:
                remove = button(f"Remove {name}", send | {"drop": index}, "remove")
                control = group("removable", [control, remove])
            drawn.append(control)
        if not fixed and len(rows) < field.most:
            drawn.append(_adder(item, send | {"append": True}))
        return group("rows", drawn, field.label)

    def _row(self, item: Field, row: Any, path: Path, name: str) -> Widget | None:
        if isinstance(item, Part) and issubclass(item.form, Named):
            return self._named_row(item.form, row, path, name)
        if isinstance(item, Part) and (traits := _traits(item.form, row)):
            # Several grids of traits would each fill the screen.
            return fold(f"{name}: {traits}", self.form(item.form, row, path))
        return self.field(item, row, path, name)

    def _named_row(self, form: type[Form], row: Json, path: Path, name: str) -> Widget:
        """One line for a row such as a skill: its name and first number, with the rest folded."""
        shown = {key: f for key, f in form.fields.items() if not f.look.get("hidden")}
        first = next((key for key, field in shown.items() if isinstance(field, Number)), "name")
        rest = {key: field for key, field in shown.items() if key != first}
        told = (_told(f, row[key]) for key, f in rest.items() if key != "name" and row[key])
        controls = (self.field(field, row[key], [*path, key]) for key, field in rest.items())
        lead = self.field(shown[first], row[first], [*path, first], name)
        if lead and first != "name":
            lead["help"] = ", ".join(told)
        return group("line", [lead, fold(f"More about {name}", controls)])


def _traits(form: type[Form], values: Json) -> str:
    grids = ((f, values[name]) for name, f in form.fields.items() if f.look.get("widget") == "grid")
    return " + ".join(field.show(value) for field, value in grids if value)


def picks_people(field: Field) -> bool:
    item = field.item if isinstance(field, Several) else field
    return isinstance(item, Person) or field.look.get("whose") == "other"


def _control(field: Field, value: Any, options: list[Option] | None, common: Json) -> Widget:
    if isinstance(field, Flag):
        label = options[0].label if options else common["label"]
        return widget("flag", **common | {"label": label}, value=value)
    if options or isinstance(field, OneOf):
        offered = [o._asdict() for o in options] if options else field.details()["options"]
        style = field.look.get("widget", "chips").replace("switches", "chips")
        return widget("options", **common, options=offered, style=style) | {"value": value}
    if isinstance(field, Number):
        optional = field.default is None
        return widget("number", **common, **field.details(), optional=optional, value=value)
    return widget("line", **common, value=value, long=field.look.get("widget") == "long")


def _told(field: Field, value: Any) -> str:
    return field.label if isinstance(field, Flag) else f"{field.label}: {field.show(value)}"


def more(form: type[Form], values: Json) -> str:
    """The title of the rare inputs. It names those in force, so that none acts unseen."""
    rare = ((field, values[name]) for name, field in form.fields.items() if field.look.get("rare"))
    return " · ".join(["More", *(_told(f, value) for f, value in rare if value != f.start())])


def _adder(item: Field, send: Json) -> Widget:
    label = f"Add {item.label.lower()}"
    if isinstance(item, Part) and issubclass(item.form, Named):
        fields = item.form.fields.items()
        names = [n for n, f in fields if not (f.look.get("rare") or f.look.get("hidden"))]
        return asker(label, item.form, item.form.start(), names, send, "quiet")
    return button(label, send, "quiet")


def asker(
    label: str, form: type[Form], values: Json, names: Iterable[str], send: Json, style: str = ""
) -> Widget:
    """A button that asks for some of a form's fields, then sends them all as `inputs`."""
    fields = [Pen({}).field(form.fields[name], values[name], [name]) for name in names]
    ask = widget("ask", fields=fields, label=label, send=send | {"inputs": values})
    return opener(label, dialog(label, ask), style)


def deed_button(offer: Button, style: str = "") -> Widget:
    deed, send = offer.deed, request("do", deed=offer.deed.key())
    if offer.ask:
        return asker(offer.label, type(deed), deed.dump(), offer.ask, send, style)
    return button(offer.label, send | {"inputs": deed.dump()}, style)


def with_real_dice(offer: Button, style: str = "") -> Widget | None:
    send = request("do", deed=offer.deed.key(), inputs=offer.deed.dump(), own=True)
    return button("The same, with real dice", send, style) if offer.throws else None
