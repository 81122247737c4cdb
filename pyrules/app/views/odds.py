"""The Odds tab: a heat map, two set-ups compared, and the difficulty for a wanted chance."""

from contextlib import suppress
from fractions import Fraction
from itertools import islice

from pyrules import games
from pyrules.app.editing import Values
from pyrules.app.fitting import fitted
from pyrules.app.protocol.commands.navigation import EditPlan, UseCell
from pyrules.app.protocol.widgets import Group, Heat, Widget
from pyrules.app.seat import Seat
from pyrules.app.views import charts
from pyrules.app.views.build import fold, group, table, text
from pyrules.app.views.controls import Controls
from pyrules.core import Action, Form, Game, Grid, InputError, Odds, number
from pyrules.core.forms.fields import Number
from pyrules.core.forms.typed import typed
from pyrules.core.grid import chance_cell
from pyrules.core.words import figure, percent

SIDES = ("a", "b")
BARS = 16


class Plan(Form):
    """What the user has set in the Odds tab."""

    a: Values = typed(Values, default={})
    b: Values = typed(Values, default={})
    wanted: int = number("Wanted chance, in %", 1, 99, default=60)


def planned(game: Game) -> type[Action]:
    """The action whose odds the tab shows."""
    return game.grid.action if game.grid else game.actions[0]


def values(seat: Seat, side: str) -> Values:
    """The inputs of set-up "a" or "b". At first B has more of its main number."""
    game = seat.table.game
    start = planned(game).start()
    if side == "b" and game.name == games.PLAIN:
        start["formula"] = "3d6"
    elif side == "b" and game.grid:
        start[game.grid.down] += 2
    elif side == "b":
        fields = planned(game).fields.items()
        raisable = (
            n for n, f in fields if isinstance(f, Number) and start[n] in range(f.low, f.high)
        )
        start |= {name: start[name] + 1 for name in islice(raisable, 1)}
    return fitted(planned(game), start | getattr(seat.recall("plan", Plan), side))


def _action(seat: Seat, side: str) -> Action:
    return planned(seat.table.game).load(values(seat, side)).under(seat.table.rulings)


def page(seat: Seat) -> Widget:
    return seat.memo("odds", (seat.recall("plan", Plan), seat.table.rulings), lambda: _page(seat))


def _page(seat: Seat) -> Widget:
    grid, heat = seat.table.game.grid, None
    has_dice = not grid or grid.cell is chance_cell
    with suppress(InputError):  # A fault in set-up A is reported with the comparison.
        if grid:
            base = _action(seat, "a").but(**{grid.down: grid.rows[0], grid.across: grid.columns[0]})
            heat = seat.memo("heat", base, lambda: _heat(seat, grid, base))
    return group("planner", [_comparison(seat) if has_dice else None, heat])


def _comparison(seat: Seat) -> Group:
    game, controls = seat.table.game, Controls(EditPlan(path=[]), live=True)
    named: dict[str, Odds] = {}
    keys, forms = [], []
    for side, name in zip(SIDES, "AB", strict=True):
        try:
            named[name] = _action(seat, side).odds()
            keys.append(text(f"{name}: {charts.summary(named[name])}", f"key side-{side}"))
        except InputError as error:
            keys.append(text(f"Set-up {name}. {error.in_words()}", "problem"))
        shown = controls.form(planned(game), values(seat, side), [side])
        forms.append(group(f"card side-{side}", shown, f"Set-up {name}"))
    is_whole = len(named) == len(SIDES)
    chart = charts.chart(named, BARS) if is_whole else None
    items = [
        _finder(seat, game.grid, controls) if game.grid and "A" in named else None,
        group("card comparison", [chart, *keys], "The chance of each level"),
        _outcomes(named),
        group("pair", forms),
        _figures(named) if is_whole else None,
    ]
    return group("stack", items, "Compare two set-ups")


def _outcomes(named: dict[str, Odds]) -> Group | None:
    """For a game that names its outcomes."""
    columns = [charts.outcomes(odds) for odds in named.values()]
    if not any(columns):
        return None
    rows = [(name, *(percent(each[name]) for each in columns)) for name in columns[0]]
    title = "The chance of each outcome"
    return group("card", [table([("Outcome", *named), *rows], title)], title)


def _figures(named: dict[str, Odds]) -> Group:
    runs = charts.spans(list(named.values()), BARS)
    columns = [map(percent, charts.chances(odds, runs)) for odds in named.values()]
    rows = [("Level", *named), *zip(charts.labels(runs), *columns, strict=True)]
    return fold("The chart, as a table", [table(rows, "The chance of each level")])


def _finder(seat: Seat, grid: Grid, controls: Controls) -> Group:
    wanted = seat.recall("plan", Plan).wanted
    base, goal = _action(seat, "a").but(**{grid.across: grid.columns[0]}), Fraction(wanted, 100)
    column, chance = seat.memo("closest", (base, goal), lambda: grid.closest(base, goal))
    label = grid.action.fields[grid.across].label
    answer = f"{label} {figure(column)} comes closest: {percent(chance)}."
    items = [controls.field(Plan.fields["wanted"], wanted, ["wanted"]), text(answer, "answer")]
    return group("card finder", items, "Which difficulty gives set-up A this chance?")


def _heat(seat: Seat, grid: Grid, base: Action) -> Group:
    cells = grid.cells(base)
    heat = Heat(
        type="heat",
        down=grid.action.fields[grid.down].label,
        across=grid.action.fields[grid.across].label,
        rows=list(grid.rows),
        columns=list(grid.columns),
        texts=[[words for words, _ in row] for row in cells],
        heats=[[round(float(good), 2) for _, good in row] for row in cells],
        tappable=seat.role.kind in UseCell.seats,
    )
    others = ", with set-up A's other inputs" if grid.cell is chance_cell else ""
    tap = " Tap a cell to set it up." if heat["tappable"] else ""
    return group(
        "stack", [text(f"Under this table's rulings{others}.{tap}", "hint"), heat], grid.title
    )
