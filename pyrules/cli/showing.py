"""Answers as text for a terminal: a roll, odds, advice and a table."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from pyrules.cli.values import command
from pyrules.core.words import capital, percent

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from pyrules.core.errors import Json

_RARE = Fraction(1, 1000)
_BAR = 30


def as_json(answer: Json) -> str:
    import json

    return json.dumps(answer, ensure_ascii=False)


def columns(rows: Iterable[Sequence[str]], right: Sequence[int] = (), indent: str = "") -> str:
    """Rows of cells, lined up to the left, but for the columns that `right` names."""
    rows = list(rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{'>' if at in right else '<'}{width}" for at, width in enumerate(widths)]
    return "\n".join((indent + "  ".join(map(format, row, formats))).rstrip() for row in rows)


def outcome(answer: Json) -> list[str]:
    choices = [_choice(choice) for choice in answer["choices"] if not choice["chosen"]]
    return [answer["text"], *(["\n".join(choices)] if choices else [])]


def _choice(choice: Json) -> str:
    from shlex import join

    result = f": {choice['result']}" if choice["result"] else ""
    warning = " (loses the test)" if choice["loses"] else ""
    return f"{choice['label']}{result}{warning}\n  {join(command(choice['request']))}"


def advice(answer: Json) -> list[str]:
    sections = [
        "\n".join([section["title"], *(f"  {tip['text']}" for tip in section["tips"])])
        for section in answer["advice"]
    ]
    return sections or ["There is no decision to weigh here."]


def odds(answer: Json) -> list[str]:
    verdicts = sorted(answer["verdicts"].items(), reverse=True)  # Success, failure, botch.
    named = [
        (capital(name), percent(Fraction(chance)), chance if len(chance) <= 25 else "")
        for name, chance in [*verdicts, *answer["flags"].items()]
    ]
    parts = [columns(named, [1]), _levels(answer["levels"]), answer.get("note", "")]
    for number, part in enumerate(answer.get("parts", []), 1):
        parts += [f"Part {number}", *odds(part)]
    return list(filter(None, parts))


def _levels(levels: dict[str, str]) -> str:
    """A histogram, with the rarest levels at each end gathered into one row."""
    if not levels:
        return ""
    rows = [(level, Fraction(chance)) for level, chance in levels.items()]
    rows = _gathered(_gathered(rows, "or less")[::-1], "or more")[::-1]
    tallest, at_least = max(chance for _, chance in rows), Fraction(1)
    lines = [("Level", "Chance", "At least", "")]
    for level, chance in rows:
        bar = "█" * round(_BAR * chance / tallest)
        lines.append((level, percent(chance), percent(at_least), bar))
        at_least -= chance
    return columns(lines, [0, 1, 2])


def _gathered(rows: list[tuple[str, Fraction]], beyond: str) -> list[tuple[str, Fraction]]:
    rare, together = 0, Fraction(0)
    while together + rows[rare][1] < _RARE:
        together += rows[rare][1]
        rare += 1
    return [(f"{rows[rare - 1][0]} {beyond}", together), *rows[rare:]] if rare > 1 else rows


def table(answer: Json) -> str:
    """CSV. Every cell is a name or a number, so none needs quoting."""
    cells = answer.get("cells") or [map(_decimal, row) for row in answer["chances"]]
    lines = [[f"{answer['down']}/{answer['across']}", *answer["columns"]]]
    lines += [[row, *line] for row, line in zip(answer["rows"], cells, strict=True)]
    return "\n".join(",".join(map(str, line)) for line in lines)


def _decimal(fraction: str) -> str:
    """Only a certainty reads 0 or 1."""
    chance = Fraction(fraction)
    return fraction if chance in (0, 1) else f"{min(max(float(chance), 0.0001), 0.9999):.4f}"
