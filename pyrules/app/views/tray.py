"""The Play tab's right side: the dice, the verdict, the choices and the reasons."""

import zlib
from itertools import islice

from pyrules.app.protocol import widgets
from pyrules.app.protocol.commands.navigation import Undo
from pyrules.app.protocol.commands.play import Annotate, Choose, Do
from pyrules.app.protocol.commands.story import Overrule
from pyrules.app.protocol.replies import Legend, Tray, View
from pyrules.app.protocol.widgets import Widget
from pyrules.app.seat import Seat
from pyrules.app.views.build import button, group, text
from pyrules.app.views.controls import asker, deed_buttons
from pyrules.core.result import DieData, Option, thrown
from pyrules.core.rules import SOURCES
from pyrules.core.sheet import QUICK
from pyrules.core.turns import GmOrder, SetOrder
from pyrules.table import entries, log
from pyrules.table.group_rolls import parts_of
from pyrules.table.log import Entry
from pyrules.table.open_rolls import OpenRoll, last_chain, last_result, open_roll
from pyrules.table.state import State

LATELY = 6
BARRED = "Choices that would lose the test are closed, now that its effect is applied."
EMPTY = Tray(
    caption="",
    pools=[],
    tracks=[],
    legend=[],
    verdict=None,
    title="",
    meaning="",
    likelihood="",
    rows=[],
)


def sections(seat: Seat) -> View:
    table = seat.table
    entry = seat.memo("last result", table.history, lambda: last_result(table))
    return View(
        result=seat.memo("result", entry, lambda: _result(entry) if entry else EMPTY),
        after=seat.memo("after", (table.history, seat.who), lambda: _after(seat, entry)),
        recent=seat.memo("recent", table.history, lambda: _recent(seat)),
    )


def _result(entry: Entry) -> Tray:
    outcome = entry["outcome"]
    roles = {die["note"]: die["role"] for die in outcome["dice"] if "note" in die}
    specials = {die["special"]: None for die in outcome["dice"] if "special" in die}
    legend = [Legend(text=note, role=role) for note, role in roles.items()]
    return Tray(
        caption=" · ".join([entry["title"], *entries.marks(entry)]),
        pools=pools(outcome["dice"]),
        tracks=outcome["tracks"],
        legend=legend + [Legend(text=name) for name in specials],
        verdict=outcome["verdict"],
        title=outcome["title"],
        meaning=outcome["meaning"],
        likelihood=outcome["likelihood"],
        rows=outcome.get("rows", []),
    )


def pools(dice: list[DieData]) -> list[widgets.Pool]:
    """The dice as a tray draws them."""
    found: dict[str, list[DieData]] = {}
    for die in _beside_their_rerolls(dice):
        found.setdefault(die.get("group", ""), []).append(die)
    return [widgets.Pool(name=name, dice=own) for name, own in found.items()]


def _beside_their_rerolls(dice: list[DieData]) -> list[DieData]:
    roots: list[int] = []
    for index, die in enumerate(dice):
        after = die.get("after", -1)
        roots.append(roots[after] if 0 <= after < index else index)
    return [dice[index] for index in sorted(range(len(dice)), key=roots.__getitem__)]


def _after(seat: Seat, entry: Entry | None) -> Widget:
    """The tray's roll goes on here, and so does an earlier one of the character in hand."""
    if not entry:
        return group("stack", [])
    owner = log.owner(entry) if "roll" in entry or "sequel" in entry else None
    shown = None if owner is None else _open_roll(seat, owner)
    earlier = None if seat.who == owner else _open_roll(seat, seat.who)
    advice = shown.outcome.advice if shown and shown.is_open else []
    return group(
        "stack",
        [
            *(_offers(shown) if shown else ()),
            _as_turn_order(seat, entry),
            _chain(shown, entry) if shown else None,
            group("card", _offers(earlier), _still_open(earlier)) if earlier else None,
            group("row result-tools", _tools(seat, entry, shown)),
            widgets.Steps(type="steps", items=steps(entry, seat.table)),
            *(text(note, "note") for note in entry.get("notes", ())),
            *(group("advice", (text(t.text) for t in tips), title) for title, tips in advice),
        ],
    )


def _open_roll(seat: Seat, who: str) -> OpenRoll | None:
    return open_roll(seat.table, who) if seat.controls(who) else None


def _still_open(roll: OpenRoll) -> str:
    return f"Still open: {roll.entry['title']}, {roll.outcome.title}"


def _offers(roll: OpenRoll) -> list[Widget | None]:
    who, choices = log.owner(roll.entry), []
    for index, choice in enumerate(roll.choices):
        choose = Choose(who=who, roll=stamp(roll.entry), index=index)
        style, mark = ("choice loses", "Loses the test") if choice.loses else ("choice", "")
        choices.append(button(choice.label, choose, style, note=choice.result, mark=mark))
        if choice.chosen:
            choices[-1]["pressed"] = True
    sequels = (deed_buttons(offer, who, "choice") for offer in roll.sequels)
    barred = text(BARRED, "hint") if roll.is_barred else None
    return [group("choices", choices), barred, group("choices", sequels)]


def _chain(roll: OpenRoll, shown: Entry) -> Widget | None:
    """A roll and what has followed from it, on one card."""
    is_long = any("sequel" in each for each in roll.chain)
    return group("card chain", map(brief, roll.chain)) if is_long and shown in roll.chain else None


def _as_turn_order(seat: Seat, entry: Entry) -> Widget | None:
    """Where the order is the GM's to set, a roll by several characters can set it."""
    match entry["outcome"].get("values"):
        case {"who": list(cast), "levels": list(levels)} if seat.is_gm and isinstance(
            seat.table.tracker, GmOrder
        ):
            members = [
                {"who": who, "rank": level} for who, level in zip(cast, levels, strict=False)
            ]
            do = Do(who=QUICK, deed=SetOrder.key(), inputs={"members": members})
            return button("Take this as the turn order", do, "small")
    return None


def _tools(seat: Seat, entry: Entry, roll: OpenRoll | None) -> list[Widget | None]:
    copy = button("Copy", None, "small", copies=in_plain_text(entry))
    words = roll and Annotate(who=log.owner(roll.entry), roll=stamp(roll.entry))
    is_chain = seat.is_gm and len(last_chain(seat.table)) > 1
    return [
        copy,
        asker("Add words", words, ["words"], "small") if words else None,
        overrule_button(entry) if seat.is_gm else None,
        button("Undo it all", Undo(chain=True), "small") if is_chain else None,
    ]


def overrule_button(entry: Entry) -> widgets.Button:
    rows = [Option(part.who, part.name) for part in parts_of(entry["outcome"])]
    asked = [*(["whose"] if rows else []), "verdict", "level", "reason"]
    options = {"whose": [Option("", "Everyone's"), *rows]}
    return asker("Overrule", Overrule(entry=entry["n"]), asked, "small", options=options)


def in_plain_text(entry: Entry) -> str:
    """A result as it reads well in a chat."""
    outcome = entry["outcome"]
    rows = [f"{who}: {result}" for who, *_, result in outcome.get("rows", [])[1:]]
    verdict = f"{outcome['title']}. {outcome['meaning']}".strip()
    return "\n".join([entry["title"], *thrown(outcome["dice"]), verdict, *rows])


def stamp(entry: Entry) -> str:
    """Tells one roll from the next. The entry's number would tell how many were secret."""
    return str(zlib.crc32(ascii((entry["roll"]["inputs"], entry["outcome"]["faces"])).encode()))


def steps(entry: Entry, table: State) -> list[widgets.Step]:
    house = table.house_rules
    return [
        widgets.Step(
            text=step["text"],
            rule=step["rule"],
            badge=SOURCES.get(step["source"], ""),
            house=house.get(step["rule"], ""),
        )
        for step in log.steps(entry)
    ]


def _recent(seat: Seat) -> Widget:
    seen = (entry for entry in seat.table.newest_first() if entry["kind"] != "hidden")
    return group("recent", map(brief, islice(seen, LATELY)), "Lately")


def brief(entry: Entry) -> widgets.Brief:
    # A deed's title says what it changed.
    notes = "" if entry["kind"] == "deed" else "; ".join(entry.get("notes", ()))
    detail = entry["outcome"]["title"] if "outcome" in entry else notes
    title, undone = entry["title"], entry.get("undone", False)
    return widgets.Brief(
        type="brief", title=title, detail="" if detail == title else detail, undone=undone
    )
