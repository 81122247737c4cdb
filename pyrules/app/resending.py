"""Finds what must be sent to turn the view that a connection shows into a newer one."""

from collections.abc import Sequence
from typing import cast

from pyrules.app.protocol.replies import CastRow, Part, Reply, View
from pyrules.app.protocol.widgets import Widget
from pyrules.table.changes import Path

Node = Widget | CastRow


def sections(shown: View, view: View) -> Reply:
    """Each section that has changed, whole."""
    # Comparing pairs tries identity first, and most sections are the very same object.
    changed = dict(pair for pair in view.items() if pair not in shown.items())
    return Reply(view=cast("View", changed)) if changed else Reply()


def parts(shown: View, view: View) -> Reply:
    """The same; but of a group or the cast that has kept its shape, only the items that changed."""
    whole, found = dict[str, object](), list[Part]()
    for name, new in sections(shown, view).get("view", {}).items():
        old = shown.get(name)
        if name == "cast" and len(shown.get("cast", ())) == len(view["cast"]) > 0:
            found += _changed([name], shown["cast"], view["cast"])
        elif inner := _within([name], old, new):
            found += inner
        else:
            whole[name] = new
    reply = Reply(view=cast("View", whole)) if whole else Reply()
    return {**reply, "parts": found} if found else reply


def _changed(path: Path, old: Sequence[Node], new: Sequence[Node]) -> list[Part]:
    found: list[Part] = []
    for index, (before, after) in enumerate(zip(old, new, strict=True)):
        if before is not after and before != after:
            place = [*path, index]
            found += _within(place, before, after) or [{"path": place, "value": after}]
    return found


def _within(path: Path, old: object, new: object) -> list[Part]:
    """The changed items of a group. Empty unless both are groups that differ in nothing else."""
    if not (isinstance(old, dict) and isinstance(new, dict) and "title" in old and "items" in old):
        return []
    if old | {"items": len(old["items"])} != new | {"items": len(new.get("items", ()))}:
        return []
    return _changed([*path, "items"], old["items"], new["items"])
