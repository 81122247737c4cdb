"""Write the page's types from the declared protocol: `python -m tools.protocol`."""

import json
import typing
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from pyrules.app.commands import HANDLERS
from pyrules.app.protocol import requests, widgets
from pyrules.app.protocol.commands.base import Sent
from pyrules.core import Form
from pyrules.core.forms.fields import REQUIRED, Field, Flag, Number, OneOf
from pyrules.core.forms.typed import Typed
from tools.project import WEB

TARGET = WEB / "protocol.d.ts"
HEADER = "// Made from pyrules/app/protocol by `python -m tools.protocol`. Do not edit.\n"
SIMPLE = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
    Any: "unknown",
    Sent: "Command",
    widgets.Widget: "Widget",
}


class Writer:
    """Turns Python types into TypeScript, and collects an interface for each that has a name."""

    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}
        self._named: dict[str, object] = {}

    def annotation(self, kind: Any) -> str:
        origin, args = get_origin(kind), get_args(kind)
        if kind in SIMPLE:
            return SIMPLE[kind]
        if typing.is_typeddict(kind):
            return self._record(kind)
        if origin is list:
            return f"Array<{self.annotation(args[0])}>"
        if origin is dict:
            return f"Record<string, {self.annotation(args[1])}>"
        if origin is Literal:
            return " | ".join(map(json.dumps, args))
        if origin in (UnionType, typing.Union):
            if {*get_args(widgets.Widget)} < {*args}:
                args = (widgets.Widget, *(a for a in args if a not in get_args(widgets.Widget)))
            return " | ".join(dict.fromkeys(map(self.annotation, args)))
        raise TypeError(f"{kind} has no TypeScript form")

    def _record(self, kind: Any) -> str:
        name: str = kind.__name__
        if name not in self._named:
            self._named[name] = kind
            members = {
                key if key in kind.__required_keys__ else f"{key}?": self.annotation(hint)
                for key, hint in typing.get_type_hints(kind).items()
            }
            self._declare(name, kind, members)
        elif self._named[name] is not kind:
            raise TypeError(f"two types are called {name}")
        return name

    def form(self, kind: type[Form], op: str, suffix: str) -> str:
        members = {
            key if field.default is REQUIRED else f"{key}?": self._field(field)
            for key, field in kind.fields.items()
        }
        self._declare(kind.__name__ + suffix, kind, {"op": json.dumps(op)} | members)
        return kind.__name__ + suffix

    def _field(self, field: Field) -> str:
        if isinstance(field, Typed):
            return self.annotation(field.annotation)
        if isinstance(field, OneOf):
            return " | ".join(map(json.dumps, field.options))
        return {Number: "number", Flag: "boolean"}.get(type(field), "string")

    def _declare(self, name: str, kind: type, members: dict[str, str]) -> None:
        about = f"/** {' '.join(kind.__doc__.split())} */\n" if kind.__doc__ else ""
        lines = "".join(f"  {key}: {value};\n" for key, value in members.items())
        self.interfaces[name] = f"{about}export interface {name} {{\n{lines}}}\n"


def declarations() -> str:
    writer = Writer()
    unions = {
        "Command": [writer.form(kind, kind.op, "Command") for kind in HANDLERS],
        "Request": [writer.form(kind, op, "Request") for op, kind in requests.REQUESTS.items()],
        "Widget": [writer.annotation(kind) for kind in get_args(widgets.Widget)],
    }
    writer.annotation(requests.Answer)
    aliases = (
        f"export type {name} =\n" + "\n".join(f"  | {member}" for member in members) + ";\n"
        for name, members in unions.items()
    )
    return "\n".join([HEADER, *aliases, *writer.interfaces.values()])


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
