"""Moving data in and out: files, links and their previews."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from pyrules import games
from pyrules.core import Form, InputError
from pyrules.core.sheet import find
from pyrules.core.words import many
from pyrules.table import SavedCharacter, SavedRoll, SetUp, Table, files, links
from pyrules.table.records import new_id

from .operations import gm_only, operation
from .session import stored
from .set_ups import Ready, Typed
from .widgets import Widget, button, dialog, errand, group, request, text, widget

if TYPE_CHECKING:
    from pyrules.core import Game, Sheet
    from pyrules.core.errors import Json

    from .session import Reading, Session

# What is being previewed. It outlives the session, since it may belong at another table.
_waiting: list[files.Saved] = []


def download(name: str, extension: str, content: str) -> Json:
    safe = re.sub(r"[^\w'-]+", " ", name).strip() or "pyrules"
    return {"download": {"name": f"{safe}.{extension}", "text": content}}


def _character(session: Session) -> SavedCharacter:
    return SavedCharacter.at(session.table, session.who, for_players=session.seat.players)


def _roll(session: Session) -> SavedRoll:
    action = Ready(session, session.who).action()
    game = session.table.game_of(action)
    asked = game.request(action)
    inputs = _unnamed(asked["inputs"])
    return SavedRoll(game, SetUp(kind=action.key(), inputs=inputs, rulings=asked["rulings"]))


def _unnamed(inputs: Any) -> Any:
    """Inputs without the names and traits, which would not follow later changes."""
    if isinstance(inputs, dict):
        return {k: _unnamed(v) for k, v in inputs.items() if k not in ("who", "traits")}
    return [_unnamed(each) for each in inputs] if isinstance(inputs, list) else inputs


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
    log: list[Json] = []
    yield from session.scan(log.append)
    content = files.table_text(session.table, reversed(log), for_players=session.seat.players)
    return download(session.table.head.name, "pyrules.json", content)


@operation
def preview(
    session: Session, *, shelf: list[Json], file: str | None = None, inputs: Json | None = None
) -> Json:
    """Say what a file or a link holds, and ask what to do with it. With neither, ask again."""
    gm_only(session)
    if file is not None or inputs is not None:
        _waiting.clear()
        link = str((inputs or {}).get("link", ""))
        _waiting.append(links.unpack(link) if file is None else files.loads(file))
    match saved := _saved():
        case SavedCharacter():
            return _preview_character(session, saved)
        case SavedRoll():
            return _preview_roll(session, saved)
        case _:
            return _preview_tables(saved, shelf)


def _saved() -> files.Saved:
    if not _waiting:
        raise InputError("", "there is nothing waiting to be imported.")
    return _waiting[0]


def _elsewhere(game: Game) -> Widget:
    send = errand("play", game=game.name, next=request("preview", shelf=[]))
    return button(f"Go to a {game.title} table", send, "primary")


def _namesake(table: Table, sheet: Sheet) -> Sheet | None:
    return table.sheet(sheet.id) if sheet.id in table.names else find(table.cast, sheet.name)


def _ways(clash: str) -> Widget:
    if not clash:
        return button("Import", request("accept"), "primary")
    copy = button("Keep both", request("accept"), "primary")
    return group("buttons", [copy, button(f"Replace {clash}", request("accept", replace=True))])


def _preview_character(session: Session, saved: SavedCharacter) -> Json:
    sheet, table = saved.sheet, session.table
    traits = ", ".join(f"{option.label} {option.note}" for option in sheet.ratings())
    about = [text(f"{sheet.name}, for {saved.game.title}", "answer"), text(traits)]
    if saved.game.name != table.game.name:
        return dialog("Import a character", *about, _elsewhere(saved.game))
    old = _namesake(table, sheet)
    where = f"{table.head.name} has {old.name} already." if old else f"To join {table.head.name}."
    return dialog("Import a character", *about, text(where), _ways(old.name if old else ""))


def _preview_roll(session: Session, saved: SavedRoll) -> Json:
    set_up = saved.set_up
    action = saved.game.action(set_up.kind, set_up.inputs, set_up.rulings)
    about = text(action.preview() or action.in_words(), "answer")
    here = saved.game.name in (session.table.game.name, games.PLAIN)
    way = button("Set it up", request("accept"), "primary") if here else _elsewhere(saved.game)
    return dialog(f"A {saved.game.title} {set_up.kind}", about, way)


def _preview_tables(tables: list[Table], shelf: list[Json]) -> Json:
    held = {label.get("id") for label in shelf if not label.get("deleted")}
    lines = [
        text(
            f"{table.head.name} ({table.game.title}): {many(len(table.names), 'character')}, "
            f"{many(len(table.log), 'log entry')}."
            + " You have this table already."
            * (table.head.id in held)
        )
        for table in tables
    ]
    clashes = sum(table.head.id in held for table in tables)
    hint = text("A replaced table is kept among the deleted ones." * bool(clashes), "hint")
    copy = button("Keep both" if clashes else "Import", request("accept", held=[*held]), "primary")
    replace = button("Replace mine", request("accept", replace=True)) if clashes else None
    title = f"Import {many(len(tables), 'table')}"
    return dialog(title, *lines, hint, group("buttons", [copy, replace]))


@operation
def accept(session: Session, *, replace: bool = False, held: list[str] | None = None) -> Json:
    gm_only(session)
    saved, table = _saved(), session.table
    if isinstance(saved, list):
        copies = (_as_copy(each) if each.head.id in (held or ()) else each for each in saved)
        return {"tables": [stored(each, each.records, each.log) for each in copies]}
    if isinstance(saved, SavedRoll):
        _set_up(session, saved)
    elif replace and (old := _namesake(table, saved.sheet)):
        table.save(saved.sheet.but(id=old.id), favourites=saved.favourites)
        session.sit(who=old.id, tab="cast", entering={})
    else:
        twin = _namesake(table, saved.sheet)
        name = _copy_of(twin.name) if twin and twin.name == saved.sheet.name else saved.sheet.name
        sheet = table.add(
            saved.sheet.but(name=name), hidden=saved.hidden, favourites=saved.favourites
        )
        session.sit(who=sheet.id, tab="cast", entering={})
    return {}


def _copy_of(name: str) -> str:
    return f"{name[:73]} (copy)"


def _as_copy(table: Table) -> Table:
    copy = Table(table.records | {"table": table.head.but(id=new_id()).dump()}, table.log.values())
    copy.rename(_copy_of(table.head.name))
    return copy


def _set_up(session: Session, saved: SavedRoll) -> None:
    game, set_up = session.table.game, saved.set_up
    kind = set_up.kind if saved.game.name == game.name else Typed.key()
    ready = Ready(session, "", kind)
    action = saved.game.action(set_up.kind, set_up.inputs)
    values = Form.dump(action)
    ruled = game.house(set_up.rulings).dump() if kind == set_up.kind else {}
    usual = session.table.rulings.dump()
    ready.keep(
        current=True,
        inputs={name: values[name] for name in ready.values},
        rulings={name: value for name, value in ruled.items() if value != usual[name]},
    )
    session.sit(who="", tab="play", entering={})
