"""The strip of difficulties, each with its chance of success."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import prod

from pyrules.app.editing import own_parts
from pyrules.app.protocol.commands.play import EditSetUp
from pyrules.app.protocol.widgets import Rung, Strip
from pyrules.app.set_ups import Picks
from pyrules.core import Action, Grid, InputError, Odds
from pyrules.core.grid import chance_cell
from pyrules.core.opposed import Contest
from pyrules.core.words import percent


def field_name(picks: Picks) -> str | None:
    """The input that the strip sets, if this kind of roll or its own parts have one."""
    if not (grid := picks.table.game.grid) or grid.cell is not chance_cell:
        return None
    has_it = grid.across in picks.form.fields or own_parts(picks.form, grid.across)
    return grid.across if has_it else None


def strip(picks: Picks, action: Action | None) -> Strip | None:
    if not ((name := field_name(picks)) and (grid := picks.table.game.grid)):
        return None
    field, value = picks.form.fields.get(name, grid.action.fields[name]), _value(picks, name)
    chances = _chances(picks, grid, action) if action else {}
    if isinstance(action, Contest) and len({*chances.values()}) == 1:
        return None  # Only the levels are compared, and this input has no bearing on them.
    return Strip(
        type="strip",
        label=field.label,
        rule=field.rule.id if field.rule else "",
        value=getattr(action, name, None) if value is None else value,
        rungs=[Rung(value=each, chance=chances.get(each, "")) for each in grid.columns],
        send=EditSetUp(who=picks.who, kind=picks.kind, path=[name]).sent(),
    )


def _value(picks: Picks, name: str) -> int | None:
    """The difficulty that is set; or None, if the roller's own parts differ in it."""
    parts = [picks.values[key] for key in own_parts(picks.form, name)] or [picks.values]
    rows = (row for part in parts for row in _listed(part))
    values = {row[name] for row in rows if isinstance(row, dict)}
    return value if len(values) == 1 and isinstance(value := values.pop(), int) else None


def _chances(picks: Picks, grid: Grid, action: Action) -> dict[int, str]:
    """Empty if the roll has too many dice to count within a frame."""

    def at(column: int) -> Action:
        return _with_input(action, grid.across, column)

    def counted() -> dict[int, str]:
        return {column: percent(_chance(at(column).odds())) for column in grid.columns}

    parts = (getattr(action, key) for key in own_parts(type(action), grid.across))
    pools = [getattr(roll, grid.down, 0) for part in parts for roll in _listed(part)]
    dice = sum(pools) // 2 if pools else getattr(action, grid.down, 0)  # Small pools count faster.
    with suppress(InputError):
        if dice <= grid.rows[-1] and action.is_quick():
            return picks.memo("rungs", at(grid.columns[0]), counted)
    return {}


def _with_input(action: Action, name: str, value: int) -> Action:
    """`action` with one input changed: its own, or that of each of its own parts."""
    changes: dict[str, object] = {}
    for key in own_parts(type(action), name):
        if isinstance(part := getattr(action, key), Action):
            changes[key] = _with_input(part, name, value)
        else:
            changes[key] = [_with_input(each, name, value) for each in part]
    return action.but(**changes or {name: value})


def _chance(odds: Odds) -> Fraction:
    """The chance of success; for a roll of separate parts, that all of them succeed."""
    return prod((each.chance() for each in odds.parts or [odds]), start=Fraction(1))


def _listed(part: object) -> Sequence[object]:
    return part if isinstance(part, list | tuple) else [part]
