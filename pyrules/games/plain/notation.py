"""Reads the modifiers that follow dice or a group, such as `!kh3>=8f1`."""

import re
from collections.abc import Callable

from pyrules.core.words import many

from .dialects import INCLUSIVE, THROWS_AGAIN, WORDS, Written
from .handful import PARITIES, Condition
from .modifiers import KEEPS, SCORINGS
from .scanner import COMPARISON, Scanner, pattern, symbol_of
from .tree import Node

_WORD = pattern(
    r"(even|odd|count|crit|fumble|[kd] ?[hl]|c ?s|d ?f|cf|!!?p?|p[hl]?|[xru]o(?!dd)|i[er]|r[ra]?"
    r"|min?|max?|s[adf]?|[kdtfeux])"
)
_PROSE = pattern(r"(?<= )(?!even\b|count|crit|fumble|[kd][hl])[a-z]{4}")
_SYMBOL = pattern(f"({COMPARISON})")
_DICE = pattern(r"(?<![^\W\d])(?:d ?[0-9%(]|df\b)")
_OTHER_DICE = pattern(r"[-+\s]*[0-9]*\s*d\s*(?!1\b)[0-9%(]")
_BRACKET = pattern(r"[-+\s]*[a-z]*\s*[({]")
NO_MODIFIER = "#+-*/),}"  # None starts with one of these.
_COUNTS = ("", "t", "cs", "count")
_UNIQUE = ("u", "uo")
_WITH_FACES = {*THROWS_AGAIN, *_UNIQUE}
_ALONE = ("s", "sa", "sd", *PARITIES)
_NUMBER_ONLY = ("kh", "kl", "dh", "dl", "d", "ph", "pl", "min", "max", "mi", "ma")
_NUMBER_NEEDED = ("", "t", "count", "f", "df", "sf", "p", "min", "max", "mi", "ma")


class Notation:
    """Reads one row of modifiers. `die` is None for a group, or if the sides are worked out."""

    def __init__(self, scanner: Scanner, number: Callable[[], Node], die: range | None) -> None:
        self.scanner = scanner
        self.number = number  # Reads a number, a name or a bracket.
        self.die = die
        self.row: list[Written] = []

    def read(self) -> list[Written]:
        while self.scanner.text[self.scanner.at] not in NO_MODIFIER and (written := self._next()):
            self.row.append(written)
        for written in self.row:
            if written.word in ("f", "df") and all(each.word not in _COUNTS for each in self.row):
                cause = "failures come after successes, as in 5d10>=6f1."
                raise self.scanner.error(cause, written.start)
            if written.word == "sf" and any(WORDS[each.word][0] == "count" for each in self.row):
                cause = "sf is for a sum. To take successes away, use df, as in 5d10cs>=6df=1."
                raise self.scanner.error(cause, written.start)
            if written.word in PARITIES and any(map(_changes_which_count, self.row)):
                cause = f"{written.word} counts dice that are all kept, and do not explode."
                raise self.scanner.error(cause, written.start)
        return self.row

    def _next(self) -> Written | None:
        scanner = self.scanner
        start = scanner.at
        if _PROSE.match(scanner.text, start):
            return None
        found = scanner.take(_WORD)
        word = found[1].replace(" ", "").lower() if found else ""
        if word not in WORDS:  # Such as the dotless i, which matches in any letter case.
            scanner.at = start
            return None
        symbol, number, begins = self._condition(word)
        if number is None and not word:
            return None
        if number is None and word in _NUMBER_NEEDED:
            raise scanner.unexpected("a face to compare with")
        end = len(scanner.text[: scanner.at].rstrip())
        text = "" if number is None else scanner.text[begins:end]
        written = Written(word, symbol, number, text, start, end, scanner.text[start - 1] == " ")
        self._refuse_misplaced(written)
        return written

    def _condition(self, word: str) -> tuple[str, Node | None, int]:
        """The symbol and the number that follow `word`, and where that number begins."""
        scanner, start = self.scanner, self.scanner.at
        if word in _ALONE:
            return "", None, start
        if word in _NUMBER_ONLY or not (found := scanner.take(_SYMBOL)):
            follows = word and scanner.text[start] in "0123456789("
            return "", self.number() if follows else None, start
        symbol, begins = symbol_of(found[1]), scanner.at
        if scanner.text[begins] == "#":
            raise scanner.unexpected("a face to compare with")
        if not self._dice_follow():
            number = self.number()
            if scanner.text[begins] == "(" or not self._is_about_total(word, symbol, number):
                return symbol, number, begins
        scanner.at = start  # The comparison is left for the total.
        return "", None, start

    def _dice_follow(self) -> bool:
        text, start = self.scanner.text, self.scanner.at
        if not _BRACKET.match(text, start):
            return bool(_OTHER_DICE.match(text, start))
        depth = 0
        for bracket in re.finditer(r"[(){}]", text[start:]):
            depth += 1 if bracket[0] in "({" else -1
            if not depth:
                end = start + bracket.end()
                return bool(_DICE.search(text, start, end) or _OTHER_DICE.match(text, end))
        return False

    def _is_about_total(self, word: str, symbol: str, number: Node) -> bool:
        """Whether every face or no face meets a typed number, so that it tells nothing of a die."""
        die = self.die
        if not die or isinstance(number, tuple) or not self._could_end_row(word):
            return False
        inclusive = Condition(INCLUSIVE.get(symbol, symbol), number)
        if not word:  # In a count, > and < include the number.
            return len(self._meets(die, inclusive)) == 1
        as_typed = self._meets(die, Condition(symbol, number))
        if word in _UNIQUE:
            return len(as_typed) == 1
        if symbol == ">=":  # `d6!>=1` stays an explosion, to be refused as one.
            return as_typed == {False}
        # Tools differ on whether > and < include the number, so both readings must agree.
        return len(as_typed) == 1 and as_typed == self._meets(die, inclusive)

    def _could_end_row(self, word: str) -> bool:
        """Whether the modifiers would be whole without the comparison that was just read."""
        if _WORD.match(self.scanner.text, self.scanner.at):
            return False
        if word:
            return word in _WITH_FACES
        return not any(written.word in ("f", "df") for written in self.row)

    @staticmethod
    def _meets(die: range, condition: Condition) -> set[bool]:
        """Holds True if some face meets `condition`, and False if some face does not."""
        nearest = min(max(int(condition.number), die[0]), die[-1])
        return {condition.met(die[0]), condition.met(nearest), condition.met(die[-1])}

    def _refuse_misplaced(self, written: Written) -> None:
        word, number, cause = written.word, written.number, ""
        if word and word not in _WITH_FACES:
            return
        if word and word[0] not in "!u" and any(map(is_keep, self.row)):
            cause = "dice are rerolled and explode before any are kept, as in 4d6ro1kh3."
        elif word == "x" and self._looks_like_times(written):
            cause = "x could multiply or explode. To multiply, use *. To explode, use no spaces."
        elif word and self.die and not written.symbol and isinstance(number, int):
            hint = " To multiply, use *." if word == "x" else ""
            cause = "" if number in self.die else f"no face shows {number}.{hint}"
        if cause:
            raise self.scanner.error(cause, written.start)

    def _looks_like_times(self, written: Written) -> bool:
        """Whether it is a bare number with a space on either side of its word, as in `3d6 x 5`."""
        is_spaced = written.spaced or self.scanner.text[written.start + 1].isspace()
        return is_spaced and written.number is not None and not written.symbol


def _changes_which_count(written: Written) -> bool:
    return WORDS[written.word][0] in (*KEEPS, "p", "!", "!!", "!p", "!!p", "xo", "ra")


def is_keep(written: Written) -> bool:
    return WORDS[written.word][0] in KEEPS and not written.symbol


def left_after(scanner: Scanner, row: list[Written], count: int, noun: str) -> int:
    """How many of `count` are kept. Raises `InputError` if that is none, or more than there are."""
    for written in filter(is_keep, row):
        number = 1 if written.number is None else written.number
        if not isinstance(number, int):
            break
        drops = WORDS[written.word][0][0] == "d"
        if not number or number + drops > count:
            cause = f"cannot {'drop' if drops else 'keep'} {number} of {many(count, noun)}."
            raise scanner.error(cause, written.start)
        count = count - number if drops else number
    return count


def refuse_dice_words(scanner: Scanner, row: list[Written]) -> None:
    """Raises `InputError` for a modifier that a group cannot have."""
    for written in row:
        is_scoring = WORDS[written.word][0] in (*SCORINGS, "sa", "sd")
        if written.word in (*PARITIES, "sf") or not is_scoring:
            cause = f"{written.word} is for dice. A group can only keep, drop and count."
            raise scanner.error(cause, written.start)
