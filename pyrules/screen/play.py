"""What the Play tab's controls do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core.dice import SECURE, TooFewFacesError
from pyrules.core.game import named

from . import carrying, desk, lapsing, launcher
from .keypad import Face
from .operations import gm_only, operation, picked
from .set_ups import Ready
from .widgets import dialog, group

if TYPE_CHECKING:
    from random import Random

    from pyrules.core.errors import Json

    from .session import Session


@operation
def select(session: Session, *, who: str) -> None:
    tab = session.seat.tab if session.seat.tab == "cast" and who else "play"
    session.sit(who=who, entering={}, tab=tab)


@operation
def pick(session: Session, *, kind: str) -> None:
    Ready(session, session.who, kind).keep(current=True)
    session.sit(entering={})


@operation
def conceal(session: Session, *, value: bool) -> None:
    gm_only(session)
    session.sit(secret=value)
    Ready(session, session.who).keep()


@operation
def roll(session: Session, *, opening: int, own: bool = False) -> Json:
    return _try(session, {"opening": opening}, [], None if own else SECURE)


@operation
def choose(session: Session, *, entry: int, index: int) -> Json:
    # A second tap on a button that has already done its work asks for nothing.
    if entry != session.table.tray.entry:
        return {}
    own = session.table.entry(entry).get("entered")
    return _try(session, {"entry": entry, "index": index}, [], None if own else SECURE)


@operation
def face(session: Session, *, face: int) -> Json:
    entering = session.seat.entering
    return entering and _try(session, entering["for"], [*entering["faces"], face], None)


@operation
def typed_face(session: Session, *, inputs: Json) -> Json:
    return face(session, face=Face.load(inputs).face)


@operation
def unface(session: Session) -> Json:
    entering = session.seat.entering
    return entering and _try(session, entering["for"], entering["faces"][:-1], None)


@operation
def throw_rest(session: Session) -> Json:
    entering = session.seat.entering
    return entering and _try(session, entering["for"], entering["faces"], SECURE)


@operation
def stop_entering(session: Session) -> None:
    session.sit(entering={})


def _try(session: Session, wanted: Json, faces: list[int], rng: Random | None) -> Json:
    """Make a roll, take a choice or do a deed; or, if real dice are due, ask for the next."""
    fresh = True
    try:
        if "opening" in wanted:
            _roll(session, wanted["opening"], faces, rng)
        elif "deed" in wanted:
            fresh = _do(session, wanted, faces, rng)
        else:
            last = session.table.last
            on_offer = last and last.entry["n"] == wanted["entry"] and session.shows(last.entry)
            choice = picked(last.choices if last and on_offer else [], wanted["index"])
            session.table.choose(choice, faces, rng=rng)
            fresh = choice.fresh
    except TooFewFacesError as due:
        asked: Json = {"die": [due.die.start, due.die.stop], "purpose": due.purpose}
        asked |= {"count": due.count, "for_it": due.for_it}
        session.sit(entering={"for": wanted, "faces": faces, **asked}, tab="play")
        return {}
    if "deed" not in wanted:
        carrying.after_roll(session, fresh=fresh)
    session.sit(entering={})
    return {"thrown": fresh}


def _roll(session: Session, opening: int, faces: list[int], rng: Random | None) -> None:
    ready, secret = Ready(session, session.who), session.secret
    session.table.play(
        ready.built,
        faces,
        rng=rng,
        rulings=ready.set_up.rulings,
        secret=secret,
        opening=picked(ready.action().openings(), opening).changes,
        who=ready.who if ready.is_theirs else "",
    )
    for each in (ready, *(part for name in ready.values for part in ready.borrowed(name))):
        each.keep(inputs=lapsing.after_roll(each), rulings={}, secret=secret)


@operation
def follow(session: Session, *, changes: Json) -> None:
    """Set the form up as a tip suggests."""
    _follow(Ready(session, session.who), changes)
    session.sit(entering={})


def _follow(ready: Ready, changes: Json) -> None:
    inputs = {}
    for name, field in ready.form.fields.items():
        if name not in changes:
            continue
        if "whose" not in field.look:
            value = field.dump(field.clean(changes[name]))
            # An action's JSON leaves out its defaults, but a form shows every field.
            inputs[name] = field.start() | value if isinstance(value, dict) else value
        elif isinstance(changes[name], dict):
            for part in ready.borrowed(name):
                _follow(part, changes[name])
    ready.keep(inputs=ready.set_up.inputs | inputs)


@operation
def all_advice(session: Session, *, index: int) -> Json:
    advice = picked(Ready(session, session.who).action().advice(), index)
    return dialog(advice.title, desk.advice_group(advice._replace(title="")))


@operation
def slow_odds(session: Session) -> Json:
    odds = Ready(session, session.who).action().odds()
    return dialog("The odds", group("odds", launcher.odds_widgets(odds)))


@operation
def do(session: Session, *, deed: str, inputs: Json, own: bool = False) -> Json:
    return _try(session, {"deed": deed, "inputs": inputs}, [], None if own else SECURE)


def _do(session: Session, wanted: Json, faces: list[int], rng: Random | None) -> bool:
    """Returns whether the deed threw dice."""
    table = session.table
    acting, shown = _acting(session), table.tray.entry
    table.do(named("deed", wanted["deed"], table.game.deeds).load(wanted["inputs"]), faces, rng=rng)
    # The turn passes the tablet to whoever is next.
    if (now := _acting(session)) and now != acting and session.sees(now):
        session.sit(who=now)
    return table.tray.entry != shown


def _acting(session: Session) -> str:
    places = session.table.tracker.places() if session.table.tracker else []
    return next((place.who for place in places if place.current), "")
