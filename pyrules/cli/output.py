"""JSON answers as text for a terminal: a roll with its odds and advice, a table, and rules."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from pyrules.cli.values import option
from pyrules.core.forms.fields import Json
from pyrules.core.rules import SOURCES
from pyrules.core.words import capital, percent


def as_json(value: object) -> str:
    import json

    return json.dumps(value, ensure_ascii=False)


def columns(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> str:
    """Return rows of cells lined up to the left, except for the columns that `right` names."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{'>' if at in right else '<'}{width}" for at, width in enumerate(widths)]
    return "\n".join("  ".join(map(format, row, formats)).rstrip() for row in rows)


def roll(answer: Json, with_advice: bool, file: str) -> str:
    choices = (
        _choice(choice, file) for choice in answer.get("choices", []) if not choice["chosen"]
    )
    parts = [answer.get("text") or answer.get("meaning"), "\n".join(choices)]
    parts += _odds(answer) if "verdicts" in answer else []
    if with_advice:
        tips = ([one["title"], *(tip["text"] for tip in one["tips"])] for one in answer["advice"])
        parts += ("\n  ".join(lines) for lines in tips)
        if not (answer["advice"] or answer.get("choices")):
            parts.append("There is no decision to weigh here.")
    return "\n\n".join(filter(None, parts))


def _choice(choice: Json, file: str) -> str:
    """Return a choice, and under it the command that takes it."""
    import shlex

    request = choice["request"]
    system = request["system"] if isinstance(request["system"], str) else file
    words = ["pyrules", system, request["action"]]
    for name, value in (request["inputs"] | request["rulings"]).items():
        written = value if isinstance(value, str) else as_json(value)
        words += [option(name)] if value is True else [option(name), written]
    if request.get("faces"):
        words += ["--faces", ",".join(map(str, request["faces"])), "--roll-rest"]
    label = ": ".join(filter(None, [choice["label"], choice["result"]]))
    return f"{label}{' (loses the test)' if choice['loses'] else ''}\n  {shlex.join(words)}"


def _odds(answer: Json) -> Iterator[str]:
    verdicts = sorted(answer["verdicts"].items(), reverse=True)  # Success, failure, botch.
    named = [(answer["titles"][key], chance) for key, chance in answer.get("outcomes", {}).items()]
    for chances in ([*verdicts, *answer["flags"].items()], named):
        rows = [(capital(n), percent(Fraction(c)), c if len(c) <= 25 else "") for n, c in chances]
        yield columns(rows, [1])
    yield _histogram(answer["levels"]) if answer["levels"] else ""
    yield answer.get("note", "")
    for number, part in enumerate(answer.get("parts", []), 1):
        yield from [f"Part {number}", *_odds(part)]


def _histogram(levels: Mapping[str, str]) -> str:
    rows = [(level, Fraction(chance)) for level, chance in levels.items()]
    for beyond in ("or less", "or more"):  # The rarest levels at each end share one row.
        rare, together = 0, Fraction(0)
        while together + rows[rare][1] < Fraction(1, 1000):
            rare, together = rare + 1, together + rows[rare][1]
        if rare > 1:
            rows[:rare] = [(f"{rows[rare - 1][0]} {beyond}", together)]
        rows.reverse()
    tallest, at_least = max(chance for _, chance in rows), Fraction(1)
    lines = [("Level", "Chance", "At least", "")]
    for level, chance in rows:
        bar = "█" * round(30 * chance / tallest)
        lines.append((level, percent(chance), percent(at_least), bar))
        at_least -= chance
    return columns(lines, [0, 1, 2])


def table(answer: Json) -> str:
    """Return CSV. Every cell is a name or a number, so none needs quoting."""
    cells = answer.get("cells") or [map(_decimal, row) for row in answer["chances"]]
    lines = [[f"{answer['down']}/{answer['across']}", *answer["columns"]]]
    lines += [[row, *line] for row, line in zip(answer["rows"], cells, strict=True)]
    return "\n".join(",".join(map(str, line)) for line in lines)


def _decimal(exact: str) -> str:
    return exact if exact in ("0", "1") else f"{min(max(float(Fraction(exact)), 1e-4), 0.9999):.4f}"


def rules(answer: Json) -> str:
    from textwrap import fill, indent

    parts = []
    for rule in answer["rules"]:
        source = f" [{SOURCES[rule['source']]}]" if SOURCES[rule["source"]] else ""
        parts.append(f"{rule['title']}{source}\n{indent(fill(rule['text'], 98), '  ')}")
        parts.append(indent(columns(rule["table"]), "    "))
    return "\n\n".join(filter(None, parts)) or "No rule has all of those words."
