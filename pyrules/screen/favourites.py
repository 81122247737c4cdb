"""Set-ups that are kept under a name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core import InputError
from pyrules.core.sheet import find
from pyrules.table import Favourite

from .forms import asker
from .operations import operation
from .set_ups import Ready
from .widgets import Widget, button, group, request

if TYPE_CHECKING:
    from pyrules.core.errors import Json

    from .session import Session


def _visible(session: Session) -> list[Favourite]:
    every = session.table.favourites(session.who)
    return [each for each in every if not session.seat.players or session.table.is_safe(each)]


def _recall(favourite: Favourite, style: str = "") -> Widget:
    return button(f"★ {favourite.name}", request("recall_favourite", name=favourite.name), style)


def row(session: Session) -> Widget:
    return group("row", (_recall(favourite, "small") for favourite in _visible(session)))


def removable(session: Session) -> list[Widget]:
    def remover(name: str) -> Widget:
        return button(f"Remove {name}", request("drop_favourite", name=name), "remove")

    return [group("removable", [_recall(f), remover(f.name)]) for f in _visible(session)]


def keeper() -> Widget:
    send = request("keep_favourite")
    return asker("Save as a favourite", Favourite, {"name": ""}, ["name"], send, "small")


def _own_parts(ready: Ready) -> list[tuple[str, Ready]]:
    """The character's own side of a roll with others, which a favourite keeps too."""
    own = (name for name, field in ready.form.fields.items() if field.look.get("whose") == "own")
    return [(name, part) for name in own for part in ready.borrowed(name)]


@operation
def keep_favourite(session: Session, *, inputs: Json) -> None:
    ready = Ready(session, session.who)
    own = dict(_own_parts(ready))
    set_up = ready.set_up.but(
        inputs=ready.set_up.inputs | {name: part.set_up.inputs for name, part in own.items()},
        secret=session.secret or any(part.set_up.secret for part in own.values()),
    )
    session.table.keep_favourite(ready.who, Favourite.load(set_up.dump() | inputs))


@operation
def recall_favourite(session: Session, *, name: str) -> None:
    if not (favourite := find(_visible(session), name)):
        raise InputError("name", "there is no such favourite.")
    if favourite.secret:
        session.sit(secret=True)
    set_up = {"inputs": favourite.inputs, "rulings": favourite.rulings}
    ready = Ready(session, session.who, favourite.kind)
    ready.keep(current=True, **set_up)
    for name, part in _own_parts(ready):
        if isinstance(inputs := favourite.inputs.get(name), dict):
            part.keep(inputs=inputs)
    session.sit(entering={}, tab="play")


@operation
def drop_favourite(session: Session, *, name: str) -> None:
    session.table.drop_favourite(session.who, name)
