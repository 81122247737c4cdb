"""The cards of a character's sheet, drawn from the fields that its game declares."""

from collections.abc import Iterable
from functools import lru_cache
from typing import cast

from pyrules.app.protocol import widgets
from pyrules.app.protocol.commands.base import Sent
from pyrules.app.protocol.commands.sheets import EditSheet, ShowRow
from pyrules.app.protocol.widgets import Button, Group, Widget
from pyrules.app.views import sheet_dialogs, status
from pyrules.app.views.build import button, group
from pyrules.app.views.controls import Controls, in_order
from pyrules.core import Named, Sheet
from pyrules.core.forms.fields import Field, Number
from pyrules.core.forms.rows import Rows
from pyrules.core.open_sheet import is_rated_list

SCALES = (5, 10)
MOST_IN_A_COLUMN = 12
_DRAWN_APART = ("name", "notes", "extras", "counters")


Drawn = dict[tuple[str, str], tuple[Named, Widget]]
"""Each row as it was drawn last, by the name of its list and its id."""


class Cards:
    """Draws the cards of one sheet. A row that has not changed comes from `drawn`."""

    def __init__(self, sheet: Sheet, drawn: Drawn) -> None:
        self.sheet, self.who, self._drawn = sheet, sheet.id, drawn
        self._controls = Controls(EditSheet(who=self.who, path=[]))
        # Checking two commands for each row of a long sheet would take longer than a frame.
        self._edit = EditSheet(who=self.who, path=[]).sent()
        self._show = ShowRow(who=self.who, path=[]).sent()
        self._groups: dict[str, dict[str, Field]] = {}
        self._lists: dict[str, Rows] = {}
        for name, field in in_order(type(sheet)):
            if name in _DRAWN_APART:
                continue
            if isinstance(field, Rows):
                self._lists[name] = field
            else:
                self._groups.setdefault(field.group or "Traits", {})[name] = field
        self._counted = self._groups.pop(sheet.fields["counters"].label, {})

    def fields(self, *, traits: bool) -> list[Group]:
        """The game's groups of fields: those that have `traits`, or the others."""
        return [
            _card(title, (self._field(name, field) for name, field in fields.items()))
            for title, fields in self._groups.items()
            if any(field.trait for field in fields.values()) == traits
        ]

    def _field(self, name: str, field: Field) -> Widget | None:
        control = self._controls.field(field, field.dump(getattr(self.sheet, name)), [name])
        if control and control["type"] == "number" and _is_small_trait(field):
            is_short = control["max"] < SCALES[0]
            control["dots"] = int(control["max"]) if is_short else _dots(control["value"] or 0)
        return control

    def lists(self, *, rated: bool) -> list[Group]:
        """The game's lists that have rows: the `rated` ones, such as skills, or the others."""
        return [
            _card(
                field.label,
                (self._row(name, row) for row in getattr(self.sheet, name)),
                sheet_dialogs.adder(self.who, field, [name]),
            )
            for name, field in self._lists.items()
            if is_rated_list(field) == rated and getattr(self.sheet, name)
        ]

    def sections(self, *, long: bool) -> list[Group]:
        """The user's sections: those too `long` for one column, or the others."""
        sections, field = self.sheet.sections(), cast("Rows", self.sheet.fields["extras"])
        titles, cards = tuple(sections), []
        for title, traits in sections.items():
            if (len(traits) > MOST_IN_A_COLUMN) != long:
                continue
            rows = (self._row("extras", trait) for trait in traits)
            cards.append(
                _card(
                    title, rows, *_section_tools(self.who, field, title, traits[0].section, titles)
                )
            )
        return cards

    def counters(self) -> Group:
        rows: list[Widget | None] = []
        for name, field in self._counted.items():
            boxes = status.counted(self.sheet, name)
            rows.append(_counted(boxes) if boxes else self._field(name, field))
        for each in self.sheet.counters:
            show = ShowRow(who=self.who, path=["counters", each.id])
            change = button(f"Change {each.name}", show, "more")
            rows.append(_counted(status.counter(self.who, each), change))
        return {**_card(self.sheet.fields["counters"].label, rows), "style": "card boxes"}

    def adders(self) -> list[Button]:
        """The buttons that add what has no card yet."""
        empty = (name for name in self._lists if not getattr(self.sheet, name))
        lists = [sheet_dialogs.adder(self.who, self._lists[n], [n], "quiet") for n in empty]
        own = sheet_dialogs.section_adder(self.sheet), sheet_dialogs.counter_adder(self.who)
        return [*own, *lists]

    def notes(self) -> Group:
        field = self.sheet.fields["notes"]
        box = self._controls.field(field, self.sheet.notes, ["notes"])
        if box and box["type"] == "line":
            box["unlabelled"] = True
        return group("card", [box], field.label)

    def _caption(self, name: str, row: Named, note: str) -> Button:
        send = Sent({**self._show, "path": [name, row.id]})
        return {"type": "button", "label": row.name, "style": "caption", "note": note, "send": send}

    def _row(self, name: str, row: Named) -> Widget:
        last = self._drawn.get((name, row.id))
        if not last or last[0] is not row:
            last = self._drawn[name, row.id] = row, self._draw_row(name, row)
        return last[1]

    def _draw_row(self, name: str, row: Named) -> Widget:
        rating: int | None = getattr(row, "rating", None)
        if rating is None:
            return self._caption(name, row, sheet_dialogs.details(row))
        remarks = [
            field.show(value)
            for key, field in row.fields.items()
            if key not in ("name", "id", "rating", "section") and (value := getattr(row, key))
        ]
        limits = cast("Number", row.fields["rating"])
        dots: widgets.Number = {
            "type": "number",
            "label": row.name,
            "unlabelled": True,
            "value": rating,
            "min": limits.low,
            "max": limits.high,
            "optional": False,
            "dots": _dots(rating),
            "send": Sent({**self._edit, "path": [name, row.id, "rating"]}),
        }
        items: list[Widget] = [self._caption(name, row, " · ".join(remarks)), dots]
        return {"type": "group", "style": "rated", "title": "", "items": items}


@lru_cache(maxsize=64)  # Every tap on the sheet draws them again.
def _section_tools(
    who: str, field: Rows, title: str, section: str, titles: tuple[str, ...]
) -> tuple[Button, Button]:
    add = sheet_dialogs.adder(who, field, ["extras"], section=section)
    change = button(f"Change {title}", sheet_dialogs.section(who, title, titles), "more")
    return change, {**add, "label": f"Add to {title}"}


def _counted(counter: widgets.Counter, *tools: Button) -> Group:
    counter["large"] = True
    return group("counted", [counter, *tools])


def _dots(rating: float) -> int:
    """How many dots to draw. With none, the rating is a figure."""
    return next((count for count in SCALES if rating <= count), 0)


def _is_small_trait(field: Field) -> bool:
    """Whether a field is a trait that is never below 0, and usually fits the shorter scale."""
    if not (isinstance(field, Number) and field.trait and isinstance(field.default, int)):
        return False
    return field.low >= 0 and field.default <= SCALES[0]


def _card(title: str, rows: Iterable[Widget | None], *tools: Button) -> Group:
    return group("card", [group("corner", tools), group("lines", rows)], title)
