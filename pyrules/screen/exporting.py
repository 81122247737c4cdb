"""Data going out, as files and links."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from pyrules.core import Form, InputError
from pyrules.core.fields import Field, Part, Several, Text
from pyrules.table import SavedCharacter, SavedRoll, SetUp, files, links, public

from .operations import operation
from .reading import read, scan
from .set_ups import Ready
from .widgets import button, dialog, request, text, widget

if TYPE_CHECKING:
    from pyrules.core.errors import Json

    from .session import Reading, Session


def download(name: str, extension: str, content: str) -> Json:
    safe = re.sub(r"[^\w'-]+", " ", name).strip() or "pyrules"
    return {"download": {"name": f"{safe}.{extension}", "text": content}}


def _character(session: Session) -> SavedCharacter:
    return SavedCharacter.at(session.table, session.who, for_players=session.seat.players)


def _roll(session: Session) -> SavedRoll:
    action = Ready(session, session.who).action()
    game = session.table.game_of(action)
    asked = game.request(action)
    inputs = _unnamed(type(action), asked["inputs"])
    return SavedRoll(game, SetUp(kind=action.key(), inputs=inputs, rulings=asked["rulings"]))


def _unnamed(form: type[Form], inputs: Json) -> Json:
    """Inputs without the words that a sheet put in, which would not follow later changes."""
    fields = ((name, form.fields[name]) for name in inputs)
    return {
        name: _unnamed_part(field, inputs[name])
        for name, field in fields
        if not (isinstance(field, Text) and field.look.get("hidden"))
    }


def _unnamed_part(field: Field, value: Any) -> object:
    if isinstance(field, Several):
        return [_unnamed_part(field.item, row) for row in value]
    return _unnamed(field.form, value) if isinstance(field, Part) else value


@operation
def share(session: Session, *, what: str) -> Json:
    if what != "character":
        return dialog("Share this set-up", widget("link", fragment=links.pack(_roll(session))))
    saved = _character(session)
    file = button("Save as a file", request("export_character"))
    try:
        link = widget("link", fragment=links.pack(saved))
    except InputError:
        return dialog(f"Share {saved.sheet.name}", text("This is too long for a link."), file)
    return dialog(f"Share {saved.sheet.name}", link, file)


@operation
def export_character(session: Session) -> Json:
    saved = _character(session)
    return download(saved.sheet.name, "pyrules.json", files.dumps(saved))


@operation
def export_table(session: Session) -> Reading[Json]:
    table = session.table
    if session.seat.players:
        entries: list[Json] = []
        yield from scan(session, entries.append)
        content = files.dumps(public.copy(table, reversed(entries)))
    else:
        lines: list[str] = []
        yield from read(session, lines.append)
        content = files.table_text(table.records, reversed(lines))
    reply = download(table.head.name, "pyrules.json", content)
    if files.size(content) > files.LARGEST:
        warning = f"This file is over {files.LARGEST // 10**6} MB, too big to be imported again."
        reply["notice"] = {"text": warning, "bad": True}
    return reply
