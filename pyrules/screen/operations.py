"""The register of what the page can ask for, and the check of each request against it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from pyrules.core import InputError
from pyrules.table.shapes import conform_part

if TYPE_CHECKING:
    from collections.abc import Callable

    from pyrules.core.errors import Json

    from .session import Session

C = TypeVar("C", bound="Callable[..., Any]")

REGISTER: dict[str, Callable[..., Any]] = {}
_SHAPES: Json = {"int": int, "str": str, "bool": bool, "Json": dict}
_SHAPES |= {"list[Json]": [dict], "list[str]": [str], "Path": [(str, int)]}


def operation(function: C) -> C:
    """Offer a function to the page under its own name. Its keywords are the request's keys."""
    REGISTER[function.__name__.rstrip("_")] = function
    return function


def arguments(function: Callable[..., Any], request: Json) -> Json:
    """The request's keys, checked against the function's annotations."""
    code = function.__code__
    names = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    given = {key: value for key, value in request.items() if key != "op"}
    for name in given.keys() - names:
        raise InputError(str(name)[:40], "is not part of this request.")
    for name in names:
        wanted = function.__annotations__[name].removesuffix(" | None")
        if name not in given and name not in (function.__kwdefaults__ or ()):
            raise InputError(name, "is required.")
        if name in given and wanted != "object":
            conform_part(name, given[name], _SHAPES[wanted])
    return given


def gm_only(session: Session) -> None:
    if session.seat.players:
        raise InputError("view", "that is for the GM. Leave the player view first.")


def picked(items: list[Any], index: int) -> Any:
    if not 0 <= index < len(items):
        raise InputError("choice", "that is not on offer now.")
    return items[index]
