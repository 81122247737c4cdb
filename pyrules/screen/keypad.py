"""Real dice, tapped in one at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core import Form, number
from pyrules.core.dice import die_name
from pyrules.core.words import figure, many

from .forms import Pen
from .widgets import Widget, button, group, request, text, widget

if TYPE_CHECKING:
    from .session import Session

MOST_KEYS = 20


class Face(Form):
    face: int = number("Face", -1, 1000, default=1)


def draw(session: Session) -> Widget | None:
    if not (entering := session.seat.entering):
        return None
    die = range(*entering["die"])
    if len(die) <= MOST_KEYS:
        keys = group("keys", (button(figure(f), request("face", face=f), "key") for f in die))
    else:
        field = Pen({}).field(Face.fields["face"], 1, ["face"])
        send = request("typed_face", inputs={"face": 1})
        keys = widget("ask", fields=[field], label="Enter this die", send=send)
    faces = entering["faces"]
    in_all: int = entering["count"]
    now: int = entering.get("for_it", in_all)
    to_go = f"{many(now, 'die')} to go" + f", and then {in_all - now} more" * (in_all > now)
    asked = f"Tap the {die_name(die)} for {entering['purpose']}: {to_go}."
    return group(
        "keypad",
        [
            text(asked, "prompt"),
            text("  ".join(map(figure, faces)) or "No dice yet", "entered"),
            keys,
            group(
                "row",
                [
                    button("Take one back", request("unface"), "small", disabled=not faces),
                    button("Throw the rest for me", request("throw_rest"), "small"),
                    button("Cancel", request("stop_entering"), "small"),
                ],
            ),
        ],
    )
