"""Reads the text of a game's file, and names the likely slip where it is not TOML."""

import re
import tomllib
from collections.abc import Sequence
from typing import NamedTuple

from pyrules.core import LimitError
from pyrules.games.made import MOST_TEXT

from .definition import Definition, GameError

MOST_LINE = 2_000


class Slip(NamedTuple):
    complaint: str  # A pattern for the start of what `tomllib` says.
    rest: str  # A pattern for the line, from where the reading stopped.
    advice: str


_SLIPS = (  # The first that fits is told.
    Slip("Cannot|Duplicate", "", "This name is used twice."),
    Slip("Unescaped", "", "Write a backslash twice."),
    Slip("Expected '='", r"\w.*=", "A key is one word of a to z, digits and _, or is in quotes."),
    Slip("Expected '='|Invalid statement", "", "A line is a [section], key = value, or a # note."),
    Slip("", r"(?i)(true|false|yes|no) *([,}#]|$)", "Write true or false, in small letters."),
    Slip("", r"[−–—\u2010-\u2012]", "Write a minus sign as a plain hyphen: -1."),
    Slip("", r".*[“”„‘’«»]", 'Put text in straight quotes, "like this", and not in curly ones.'),
    Slip("Illegal character '.n'|Unterminated", "", "The text needs a closing quote."),
    Slip("Expected newline", "[^=]*[\"']$", 'Put text in quotes, and write \\" for one inside it.'),
    Slip("", r"\(|[^\W\d][^=]*(,|$)", 'Put text in quotes, "like this".'),
    Slip("Unclosed array", "", "A list has commas between its items, and ends with ]."),
    Slip("Unclosed|Invalid initial", "", "Write it on one line, as in { min = 1, max = 6 }."),
)


def read(source: str) -> Definition:
    """Raises `InputError` for text that is past a limit or is no game."""
    if len(source) > MOST_TEXT:
        raise LimitError("", f"the limit is {MOST_TEXT:,} characters; this has {len(source):,}.")
    lines = source.split("\n")
    for at, line in enumerate(lines, 1):
        if len(line) > MOST_LINE:
            raise GameError("", at, f"the limit is {MOST_LINE:,} characters on a line.")
    try:
        # Text that is copied from a web page has no-break spaces, which look like any other.
        data = tomllib.loads(source.replace("\xa0", " "))
    except RecursionError:
        raise LimitError("", "its brackets are nested too deeply.") from None
    except ValueError as error:
        raise _unreadable(str(error), lines) from None
    return Definition.load(data)


def _unreadable(complaint: str, lines: Sequence[str]) -> GameError:
    """The complaint at its line, with advice if the cause is a common slip."""
    cause, _, place = complaint.partition(" (at ")
    at, column = map(int, re.findall(r"\d+", place) or (len(lines), len(lines[-1]) + 1))
    line, told = lines[at - 1], f"{cause}, at character {column}."
    rest = line[column - 1 :].strip() or line  # Text that is not closed fails at the line's end.
    for slip in _SLIPS:
        if re.match(slip.complaint, cause) and re.match(slip.rest, rest):
            return GameError("", at, f"{told} {slip.advice}")
    return GameError("", at, told)
