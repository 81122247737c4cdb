"""Data coming in: a file or a link is previewed, and then accepted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules import games
from pyrules.core import Form, InputError
from pyrules.core.sheet import find
from pyrules.core.words import an, capital, many
from pyrules.table import SavedCharacter, SavedRoll, Table, files, links
from pyrules.table.intake import Intake
from pyrules.table.records import new_id

from .operations import gm_only, operation
from .session import Offer, stored
from .set_ups import Ready, Typed
from .widgets import Widget, button, dialog, errand, group, request, text

if TYPE_CHECKING:
    from pyrules.core import Game, Sheet
    from pyrules.core.errors import Json

    from .session import Reading, Session


@operation
def preview(
    session: Session, *, shelf: list[Json], file: bool = False, inputs: Json | None = None
) -> Reading[Json]:
    """Say what a file or a link holds, and ask what to do with it. With neither, ask again."""
    gm_only(session)
    if file or inputs is not None:
        session.offered, intake = None, Intake()
        link = str((inputs or {}).get("link", ""))
        saved = (yield from _read(intake)) if file else links.unpack(link)
        session.offered = Offer(saved, intake)
    match saved := _offered(session).saved:
        case SavedCharacter():
            return _preview_character(session, saved)
        case SavedRoll():
            return _preview_roll(session, saved)
        case _:
            return _preview_tables(saved, shelf)


def _read(intake: Intake) -> Reading[files.Saved]:
    """The page sends the file piece by piece, and keeps the entries that have been checked."""
    checked: list[str] = []
    while pieces := (yield {"checked": checked}):
        checked = intake.take("".join(pieces))
    return intake.finish()


def _offered(session: Session) -> Offer:
    if not session.offered:
        raise InputError("", "there is nothing waiting to be imported.")
    return session.offered


def _belongs_here(session: Session, saved: SavedCharacter | SavedRoll) -> bool:
    anywhere = isinstance(saved, SavedRoll) and saved.game.name == games.PLAIN
    return anywhere or saved.game.name == session.table.game.name


def _elsewhere(game: Game) -> Widget:
    send = errand("play", game=game.name, next=request("preview", shelf=[]))
    return button(f"Go to {an(game.title)} table", send, "primary")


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
    if not _belongs_here(session, saved):
        return dialog("Import a character", *about, _elsewhere(saved.game))
    old = _namesake(table, sheet)
    where = f"{table.head.name} has {old.name} already." if old else f"To join {table.head.name}."
    return dialog("Import a character", *about, text(where), _ways(old.name if old else ""))


def _preview_roll(session: Session, saved: SavedRoll) -> Json:
    set_up = saved.set_up
    action = saved.game.action(set_up.kind, set_up.inputs, set_up.rulings)
    about = text(action.preview() or action.in_words(), "answer")
    here = _belongs_here(session, saved)
    way = button("Set it up", request("accept"), "primary") if here else _elsewhere(saved.game)
    return dialog(capital(f"{an(saved.game.title)} {set_up.kind}"), about, way)


def _preview_tables(tables: list[Table], shelf: list[Json]) -> Json:
    held = [str(label.get("id")) for label in shelf if not label.get("deleted")]
    lines = [
        text(
            f"{table.head.name} ({table.game.title}): {many(len(table.names), 'character')}, "
            f"{many(len(table.log), 'log entry')}."
            + (" You have this table already." if table.head.id in held else "")
        )
        for table in tables
    ]
    clashes = sum(table.head.id in held for table in tables)
    hint = text("A replaced table is kept among the deleted ones." * bool(clashes), "hint")
    copy = button("Keep both" if clashes else "Import", request("accept", held=held), "primary")
    replace = button("Replace mine", request("accept", replace=True)) if clashes else None
    title = f"Import {many(len(tables), 'table')}"
    return dialog(title, *lines, hint, group("buttons", [copy, replace]))


@operation
def accept(session: Session, *, replace: bool = False, held: list[str] | None = None) -> Json:
    gm_only(session)
    (saved, intake), reply = _offered(session), {}

    def text_of(entry: Json) -> int | str:
        return files.compact(entry) if (ticket := intake.ticket(entry)) is None else ticket

    if isinstance(saved, list):
        copies = (_as_copy(each) if each.head.id in (held or ()) else each for each in saved)
        reply = {"tables": [stored(each, each.records, each.log, text_of) for each in copies]}
    elif not _belongs_here(session, saved):
        raise InputError("", f"this is for {an(saved.game.title)} table.")
    elif isinstance(saved, SavedRoll):
        _set_up(session, saved)
    else:
        session.sit(who=_bring(session.table, saved, replace=replace), tab="cast", entering={})
    session.offered = None  # A second tap imports nothing, and a big file is let go.
    return reply


def _bring(table: Table, saved: SavedCharacter, *, replace: bool) -> str:
    sheet, old = saved.sheet, _namesake(table, saved.sheet)
    if old and replace:
        table.save(sheet.but(id=old.id), hidden=saved.hidden, favourites=saved.favourites)
        return old.id
    if old and old.name == sheet.name:
        sheet = sheet.but(name=_copy_of(sheet.name))
    # A second copy of a hidden character would give the first away.
    hidden = saved.hidden or bool(old and old.id in table.hidden)
    return table.add(sheet, hidden=hidden, favourites=saved.favourites).id


def _copy_of(name: str) -> str:
    return f"{name[:73]} (copy)"


def _as_copy(table: Table) -> Table:
    copy = Table(table.records | {"table": table.head.but(id=new_id()).dump()}, table.log.values())
    copy.rename(_copy_of(table.head.name))
    return copy


def _set_up(session: Session, saved: SavedRoll) -> None:
    game, set_up = session.table.game, saved.set_up
    kind = set_up.kind if saved.game.name == game.name else Typed.key()
    action = saved.game.action(set_up.kind, set_up.inputs)
    ruled = game.house(set_up.rulings).dump() if kind == set_up.kind else {}
    usual = session.table.rulings.dump()
    Ready(session, "", kind).keep(
        current=True,
        inputs=Form.dump(action),
        rulings={name: value for name, value in ruled.items() if value != usual[name]},
    )
    session.sit(who="", tab="play", entering={})
