"""Makes an old change to a record that has changed in other ways since."""

from collections.abc import Sequence
from itertools import islice

from pyrules.table import changes
from pyrules.table.draft import Draft
from pyrules.table.log import Entry, stands
from pyrules.table.records import CAST, Record
from pyrules.table.roles import GM


def apply_beneath(draft: Draft, number: int, made: Sequence[changes.Change]) -> list[Entry]:
    """Make changes as if just after entry `number`, and then the later steps again on top.

    A player may undo a step although hidden ones came after it. Returns those later entries
    whose changes now read differently, for the log to keep.
    """
    state, keys = draft.state, changes.keys(made)
    since = () if state.actor == GM else islice(state.newest_first(), state.history.count - number)
    later = []
    for entry in filter(stands, since):
        if own := [change for change in entry.get("changes", []) if change[0][0] in keys]:
            after = {key: draft.record(key) for key in changes.keys(own)}
            draft.apply(changes.backwards(own))
            later.append((entry, {key: (draft.record(key), after[key]) for key in after}))
    draft.apply(made)
    rewritten: list[Entry] = []
    for entry, records in reversed(later):
        again: list[changes.Change] = []
        for key, (old, new) in records.items():
            now = draft.record(key)
            is_deleted = new is None and key.startswith(CAST)
            again += changes.differences([key], now, None if is_deleted else merged(old, new, now))
        draft.apply(again)
        others = [change for change in entry["changes"] if change[0][0] not in keys]
        rewritten.append({**entry, "changes": [*others, *again]})
    return rewritten


def merged(before: Record | None, after: Record | None, now: Record | None) -> Record | None:
    """`now`, with what differs between `before` and `after`.

    A number moves by as much as it did then, from 0 up to its row's `most`. Anything else that
    has changed since stays as it is now.
    """
    if now == before or after is None:
        return after if now == before else now
    before, now = before or {}, now or {}
    if before.get("rises") == now.get("rises") != after.get("rises") and "value" in before:
        # The counter is turned round, so what differs by now counts the other way.
        before, now = before | {"value": now["value"]}, now | {"value": before["value"]}
    record = {key: _value(before.get(key), after.get(key), now.get(key)) for key in now | after}
    match record:
        case {"value": int(value), "most": int(most)}:
            record["value"] = min(value, most)
    return record


def _value(before: object, after: object, now: object) -> object:
    match before, after, now:
        case _ if before in (after, now):
            return now if before == after else after
        case int(old), int(new), int(present) if not isinstance(now, bool):
            return max(present + new - old, min(present, new, 0))
        case list() | None, list(), list() | None:
            return _rows(_keyed(before), _keyed(after), _keyed(now))
    return now


def _keyed(rows: object) -> dict[object, Record]:
    """Each row by what tells it from the others."""
    listed = rows if isinstance(rows, list) else []
    return {row.get("id") or row.get("who") or row.get("name") or str(row): row for row in listed}


def _rows(
    before: dict[object, Record], after: dict[object, Record], now: dict[object, Record]
) -> list[Record | None]:
    kept = {
        key: merged(before[key], after[key], row) if key in before else row
        for key, row in now.items()
        if (key in after) == (key in before)
    }
    keys, place = list(kept), len(kept)
    for key in reversed(after):  # A new row stands before the one that followed it.
        if key in kept:
            place = keys.index(key)
        elif key not in before:
            keys.insert(place, key)
    return [kept.get(key) or after[key] for key in keys]
