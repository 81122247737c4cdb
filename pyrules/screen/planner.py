"""The Odds tab: a heat map, two set-ups compared, and the difficulty for a wanted chance."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING

from pyrules.core import Action, Form, Grid, InputError, number
from pyrules.core.grid import chance_cell
from pyrules.core.words import percent
from pyrules.table.records import unchecked

from . import charts
from .editing import Edit, edited
from .forms import Pen
from .operations import operation
from .set_ups import Ready
from .widgets import Widget, fold, group, in_plain_words, request, table, text, widget

if TYPE_CHECKING:
    from pyrules.core import Game, Odds
    from pyrules.core.errors import Json
    from pyrules.table.changes import Path

    from .session import Session

SIDES = ("a", "b")
BARS = 16


class Plan(Form):
    a: Json = unchecked("A")
    b: Json = unchecked("B")
    wanted: int = number("Wanted chance, in %", 1, 99, default=60)


def _kind(game: Game) -> type[Action]:
    return game.grid.action if game.grid else game.actions[0]


def _values(session: Session, side: str) -> Json:
    game = session.table.game
    start = _kind(game).start()
    if side == "b" and game.grid:
        start[game.grid.down] += 2
    return start | dict(getattr(session.place("plan", Plan), side))


def _action(session: Session, side: str) -> Action:
    return _kind(session.table.game).load(_values(session, side)).under(session.table.rulings)


def edit(session: Session, side: str, path: Path, change: Edit) -> None:
    plan = session.place("plan", Plan)
    if side in SIDES:
        values = edited(_kind(session.table.game), _values(session, side), path, change)
        session.keep("plan", plan.but(**{side: values}))
    else:
        session.keep("plan", Plan.load(edited(Plan, plan.dump(), path, change)))


def page(session: Session) -> Widget:
    key = session.place("plan", Plan), session.table.rulings
    return session.memo("planner", key, lambda: _page(session))


def _page(session: Session) -> Widget:
    grid = session.table.game.grid
    diced = not grid or grid.cell is chance_cell
    heat = None
    # A fault in set-up A is reported with the comparison.
    with suppress(InputError):
        if grid:
            corner = {grid.down: grid.rows[0], grid.across: grid.columns[0]}
            base = _action(session, "a").but(**corner)
            heat = session.memo("heat", base, lambda: _heat(grid, base, diced=diced))
    return group("planner", [_comparison(session) if diced else None, heat])


def _form(session: Session, side: str) -> Widget:
    pen = Pen(request("edit", what="plan", kind=side))
    controls = pen.form(_kind(session.table.game), _values(session, side), [])
    return group(f"card side-{side}", controls, f"Set-up {side.upper()}")


def _comparison(session: Session) -> Widget:
    grid, after = session.table.game.grid, []
    try:
        named = {side.upper(): _action(session, side).odds() for side in SIDES}
        keys = (
            text(f"{n}: {charts.summary(o)}", f"key side-{n.lower()}") for n, o in named.items()
        )
        chart = [charts.chart(named, BARS), *keys]
        after = [_finder(session, grid, _action(session, "a")) if grid else None, _figures(named)]
    except InputError as error:
        chart = [text(in_plain_words(error), "problem")]
    forms = group("pair", (_form(session, side) for side in SIDES))
    items = [group("card comparison", chart, "The chance of each level"), forms, *after]
    return group("stack", items, "Compare two set-ups")


def _figures(named: dict[str, Odds]) -> Widget:
    runs = charts.spans(list(named.values()), BARS)
    columns = [map(percent, charts.chances(odds, runs)) for odds in named.values()]
    rows = [("Level", *named), *zip(charts.labels(runs), *columns, strict=True)]
    return fold("The chart, as a table", [table(rows, "The chance of each level")])


def _finder(session: Session, grid: Grid, action: Action) -> Widget:
    wanted = session.place("plan", Plan).wanted
    column, chance = grid.closest(action, Fraction(wanted, 100))
    across = grid.action.fields[grid.across].label
    control = Pen(request("edit", what="plan")).field(Plan.fields["wanted"], wanted, ["wanted"])
    answer = text(f"{across} {column} comes closest: {percent(chance)}.", "answer")
    return group("card", [control, answer], "Which difficulty gives set-up A this chance?")


def _heat(grid: Grid, base: Action, *, diced: bool) -> Widget:
    cells = grid.cells(base)
    heat = widget(
        "heat",
        down=grid.action.fields[grid.down].label,
        across=grid.action.fields[grid.across].label,
        rows=list(grid.rows),
        columns=list(grid.columns),
        cells=[[(words, round(float(good), 2)) for words, good in row] for row in cells],
        send=request("use_cell"),
    )
    basis = "Under this table's rulings" + ", with set-up A's other inputs" * diced
    return group("stack", [text(f"{basis}. Tap a cell to set it up.", "hint"), heat], grid.title)


@operation
def use_cell(session: Session, *, row: int, column: int) -> None:
    if not (grid := session.table.game.grid):
        raise InputError("", "this game has no table of odds.")
    values = _values(session, "a") | {grid.down: row, grid.across: column}
    grid.action.load(values)
    Ready(session, "", grid.action.key()).keep(current=True, inputs=values, rulings={})
    session.sit(who="", tab="play", entering={})
