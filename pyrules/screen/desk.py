"""The Play tab's left half: a roll being set up, and advice on it."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from pyrules.core import Action, Advice, Form, InputError, Move, Option, Tip
from pyrules.core.fields import Part, Several

from . import favourites, keypad, launcher
from .forms import Pen, more
from .set_ups import Ready, Typed, kinds, title
from .sheets import strip, warnings
from .widgets import (
    Widget,
    button,
    fold,
    group,
    in_plain_words,
    request,
    text,
    widget,
)

if TYPE_CHECKING:
    from pyrules.core.errors import Json
    from pyrules.table.changes import Path

    from .session import Session

TIPS_SHOWN = 5


def sections(session: Session) -> Json:
    key = (session.table.edition, session.seat, session.set_ups())
    return session.memo("desk", key, lambda: _sections(session))


def _sections(session: Session) -> Json:
    ready = Ready(session, session.who)
    action, problem = _attempt(ready)
    secret = session.secret
    blank = ready.form is Typed and not ready.values["formula"]
    refusal = text(problem, "hint" if blank else "problem")
    go = keypad.draw(session) or (
        session.memo("go", (action, secret), lambda: launcher.draw(action, secret))
        if action
        else group("stack", [refusal, button("Roll", {}, "go", disabled=True)])
    )
    tabs = [
        button(title(form), request("pick", kind=kind), "tab", pressed=kind == ready.kind)
        for kind, form in kinds(session, ready.who).items()
    ]
    sheet = session.table.sheet(ready.who) if ready.who else None
    body = [
        strip(sheet) if sheet else None,
        favourites.row(session),
        group("fields", _controls(ready, action, rare=False)),
        text(_preview(ready, action), "preview"),
        _more(ready, action),
        *(warnings(sheet) if sheet else ()),
        session.memo("advice", action, lambda: _advice(action)) if action else None,
    ]
    return {
        "kinds": group("tabs", tabs if len(tabs) > 1 else []),
        "form": group("stack", body),
        "go": go,
    }


def _attempt(ready: Ready) -> tuple[Action | None, str]:
    try:
        return ready.action(), ""
    except InputError as error:
        return None, in_plain_words(error)


def _preview(ready: Ready, action: Action | None) -> str:
    if action and ready.form is Typed and not action.preview():
        unpaid = ". A quick roll: no sheet is used or paid from." if ready.who else ""
        return action.in_words() + unpaid
    return action.preview() if action else ""


def _controls(ready: Ready, action: Action | None, *, rare: bool) -> list[Widget | None]:
    def options(path: Path) -> list[Option] | None:
        return _options(ready, action, path)

    pen = Pen(request("edit", what="set_up", who=ready.who, kind=ready.kind), options)
    values = shown_values(ready, action)
    controls: list[Widget | None] = []
    for name in _in_order(ready.form):
        field = ready.form.fields[name]
        if field.look.get("hidden") or field.look.get("rare", False) != rare:
            continue
        if field.look.get("whose") != "own":
            control = pen.field(field, values[name], [name])
            if control and field.look.keys() & {"whose", "another"}:
                control["except"] = ready.who
            elif control and control["is"] == "line":
                control["enter"] = request("roll", opening=0)
            controls.append(control)
        controls += map(_borrowed, ready.borrowed(name))
    return controls


def _in_order(form: type[Form]) -> list[str]:
    """The names of the fields, with none ahead of one that it is worked out from."""
    names: dict[str, None] = {}
    for name, field in form.fields.items():
        names |= dict.fromkeys([field.look.get("follows", name), name])
    return [name for name in names if name in form.fields]


def _borrowed(ready: Ready) -> Widget:
    """Another roll as it is set. Changing it here changes it there."""
    action, _ = _attempt(ready)
    controls = [*_controls(ready, action, rare=False), *_controls(ready, action, rare=True)]
    return fold(f"{ready.session.table.names[ready.who]}'s part", [group("fields", controls)])


def shown_values(ready: Ready, action: Action | None) -> Json:
    """The form's values, with those left to be worked out taken from the action."""
    values = dict(ready.values)
    for name, field in ready.form.fields.items():
        if (
            action
            and "follows" in field.look
            and values[name] in (None, [])
            and name in action.fields
        ):
            values[name] = action.fields[name].dump(getattr(action, name))
    return values


def _options(ready: Ready, action: Action | None, path: Path) -> list[Option] | None:
    *outer, name = path
    if not isinstance(name, str):
        return None
    # While a form is incomplete, its fields are drawn plain.
    with suppress(InputError):
        owner = _owner(ready, outer)
        offered = owner.options(name, ready.draft()) if isinstance(owner, Move) else None
        if offered is not None:
            return offered
        if isinstance(owner, Action):
            return owner.under(ready.draft().rulings).options(name)
    return action.options(name) if action and not outer and name in action.fields else None


def _owner(ready: Ready, path: Path) -> object:
    """The action or move at `path`, built apart from whatever is wrong elsewhere in the form."""
    if not path:
        return ready.built
    field, values = ready.form.fields[str(path[0])], ready.values[str(path[0])]
    if isinstance(field, Several):
        field, values = field.item, values[path[1]]
    if not isinstance(field, Part):
        return None
    return field.form.load(values | {"who": ready.who} if issubclass(field.form, Move) else values)


def _more(ready: Ready, action: Action | None) -> Widget:
    session, overrides = ready.session, ready.set_up.rulings
    rulings = session.table.game.rulings
    pen = Pen(request("edit", what="override"))
    ruled = pen.fields(rulings, session.table.rulings.dump() | overrides, [])
    secret = widget("flag", label="Secret roll", value=session.secret, send=request("conceal"))
    share = button("Share this set-up", request("share", what="roll"), "small")
    items = [
        group(
            "fields",
            [*_controls(ready, action, rare=True), None if session.seat.players else secret],
        ),
        group("fields", ruled, "House rulings, for the next roll only"),
        group("row", [favourites.keeper(), share]),
    ]
    in_force = " · secret" * session.secret + " · rulings changed" * bool(overrides)
    return fold(more(ready.form, ready.values) + in_force, items)


def _advice(action: Action) -> Widget:
    every = action.advice()
    return group("stack", (advice_group(advice, index) for index, advice in enumerate(every)))


def advice_group(advice: Advice, index: int | None = None) -> Widget:
    """With an `index`, a long list is cut short, and has a button for the rest."""
    tips = list(advice.tips if index is None else islice(advice.tips, TIPS_SHOWN + 1))
    items = [_tip(tip) for tip in tips]
    if index is not None and len(tips) > TIPS_SHOWN:
        items[-1] = button("Show all", request("all_advice", index=index), "quiet")
    return group("advice", items, advice.title)


def _tip(tip: Tip) -> Widget | None:
    if tip.changes:
        return button(tip.text, request("follow", changes=dict(tip.changes)), "tip")
    return text(tip.text)
