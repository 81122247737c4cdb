"""Keeps the last result of each named piece of work, for as long as its inputs stay the same."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Memos(dict[str, tuple[object, Any]]):
    def result(self, name: str, key: object, make: Callable[[], T]) -> T:
        """`make()`, or what it gave last time if `key` is the same."""
        if not (last := self.get(name)) or last[0] != key:
            last = self[name] = key, make()
        made: T = last[1]
        return made
