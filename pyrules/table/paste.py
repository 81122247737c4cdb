"""Fills a sheet from text as people write it: `Dex 3, stealth: 2` or `Wits ●●●○○`."""

from __future__ import annotations

import re
from typing import Generic, NamedTuple, TypeVar

from pyrules.core import InputError, LimitError, Sheet
from pyrules.core.fields import Number
from pyrules.core.words import capital, figure, folded

S = TypeVar("S", bound=Sheet)

LONGEST = 20_000
_FULL, _EMPTY = "●•⬤◉■◆★", "○◦◯□◇☆"
# A rating ends an item, so that `Str 2 Dex 3` needs no separator. A dash after a space and
# before a figure is a minus; any other dash only separates.
_RATING = re.compile(
    r"(?:(?<![^\s:=(])[-−–+])?(?<!\d)(?<!\d\.)\d+(?!\.\d|\w)(?: ?/ ?\d+)?\)?"
    rf"|[{_FULL}{_EMPTY}](?: ?[{_FULL}{_EMPTY}])*"
)
_AROUND = " \t:=.-–—_*•·|()\"'\ufeff"


class Pasted(NamedTuple, Generic[S]):
    sheet: S
    understood: list[str]
    unread: list[str]  # Each with the reason.


def paste(sheet: S, text: str) -> Pasted[S]:
    if len(text) > LONGEST:
        raise LimitError("text", f"the limit is {LONGEST:,} characters; this has {len(text):,}.")
    ratings: dict[str, int] = {}
    unread = []
    for name, rating in _items(text):
        if not name or rating is None:
            unread.append(
                f"{name}: it has no whole-number rating." if name else f"{rating}: it has no name."
            )
            continue
        try:
            field = _field(type(sheet), name)
            label = sheet.fields[field].label if field else _known_as(ratings, capital(name))
            if ratings.get(label, rating) != rating:
                raise InputError("", f"it is given twice, and {ratings[label]} was kept.")
            sheet = sheet.but(**{field: rating}) if field else sheet.learn(label, rating)
            ratings[label] = rating
        except InputError as error:
            unread.append(f"{name} {figure(rating)}: {error.cause}")
    return Pasted(sheet, [f"{label} {figure(n)}" for label, n in ratings.items()], unread)


def _known_as(ratings: dict[str, int], name: str) -> str:
    return next((label for label in ratings if folded(label) == folded(name)), name)


def _items(text: str) -> list[tuple[str, int | None]]:
    items: list[tuple[str, int | None]] = []
    # In "Wits,3" and "Wits;3", as a spreadsheet saves them, the separator belongs to the item.
    text = re.sub(r"(?<=[^\d\s\"])\"?[,;] ?\"?(?=[-−]?\d)", " ", text)
    for piece in re.split(r"[,;\r\n]", text):
        piece = re.sub(r"^\s*[-*•]\s+(?=[^\W\d])", "", piece)
        end = 0
        for found in _RATING.finditer(piece):
            # What stands before a colon and another name is a heading, as in "Physical: Str 2".
            name = piece[end : found.start()].strip(_AROUND).rpartition(":")[2]
            items.append((" ".join(name.split()), _rating(found[0])))
            end = found.end()
        if rest := piece[end:].strip(_AROUND):
            items.append((rest, None))
    return items


def _rating(written: str) -> int:
    if figures := re.search(r"\d+", written):
        return int(figures[0][:9]) * (-1 if written[0] in "-−–" else 1)
    return sum(map(written.count, _FULL))


def _field(kind: type[Sheet], name: str) -> str | None:
    """The number on the sheet that `name` stands for, in full or by its first letters."""
    labels = {folded(f.label): key for key, f in kind.fields.items() if isinstance(f, Number)}
    wanted = folded(name)
    if wanted in labels:
        return labels[wanted]
    starts = [label for label in labels if len(wanted) >= 3 and label.startswith(wanted)]
    starts = [label for label in starts if labels[label] in kind.traits()] or starts
    if len(starts) > 1:
        raise InputError("", f"it could be {' or '.join(starts)}.")
    return labels[starts[0]] if starts else None
