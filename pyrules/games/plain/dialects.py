"""What each tool means by each modifier, and which tools a formula could come from."""

from collections.abc import Sequence
from typing import NamedTuple

from pyrules.core import InputError

from .handful import PARITIES
from .tree import Modifier, Node

ROLL20, FOUNDRY, AVRAE, MAIDEN = "Roll20", "Foundry", "Avrae", "Dice Maiden"
ROLLER = "rpg-dice-roller"
TOOLS = (ROLL20, ROLLER, FOUNDRY, AVRAE, MAIDEN)

# Each word as it is typed: the word that it stands for, and the tools that have it.
WORDS: dict[str, tuple[str, tuple[str, ...]]] = {
    **{word: (word, TOOLS) for word in ("kh", "kl", "dh", "dl", "count", "crit", "fumble")},
    **{word: (word, (ROLL20, ROLLER)) for word in ("!", "!!", "!p", "!!p", "sa", "sd")},
    "k": ("kh", TOOLS),
    "d": ("dl", TOOLS),
    "ph": ("dh", (AVRAE,)),
    "pl": ("dl", (AVRAE,)),
    "p": ("p", (AVRAE,)),
    "": ("count", (ROLL20, ROLLER)),
    "t": ("count", (MAIDEN,)),
    "cs": ("count", (FOUNDRY,)),
    **dict.fromkeys(PARITIES, ("count", (FOUNDRY,))),
    "cf": ("fumble", (ROLL20, ROLLER)),
    "f": ("df", (ROLL20, ROLLER, MAIDEN)),
    "df": ("df", (FOUNDRY,)),
    "sf": ("sf", (FOUNDRY,)),
    "x": ("!", (FOUNDRY,)),
    "xo": ("xo", (FOUNDRY,)),
    "e": ("!", (AVRAE, MAIDEN)),
    "ie": ("!", (MAIDEN,)),
    "ra": ("ra", (AVRAE,)),
    "r": ("rr", (ROLL20, ROLLER, FOUNDRY, MAIDEN)),
    "ro": ("ro", (ROLL20, ROLLER, AVRAE)),
    "rr": ("rr", (FOUNDRY, AVRAE)),
    "ir": ("rr", (MAIDEN,)),
    "u": ("u", (ROLLER,)),
    "uo": ("uo", (ROLLER,)),
    "min": ("min", (FOUNDRY, ROLLER)),
    "max": ("max", (FOUNDRY, ROLLER)),
    "mi": ("min", (AVRAE,)),
    "ma": ("max", (AVRAE,)),
    "s": ("sa", (ROLL20, ROLLER)),
}
THROWS_AGAIN = {"!", "!!", "!p", "!!p", "x", "xo", "e", "ie", "ra", "r", "ro", "rr", "ir"}
_ONCE = {("r", FOUNDRY): "ro", ("r", MAIDEN): "ro", ("e", MAIDEN): "xo"}
_MAIDEN_SYMBOLS = {"e": ">=", "ie": ">=", "r": "<=", "ir": "<="}
# After any other word that counts, > and < include the number.
_STRICT = ("cs", "df", "sf", "k", "p", "u", "uo")
INCLUSIVE = {">": ">=", "<": "<="}


class Written(NamedTuple):
    """One modifier as it is typed."""

    word: str
    symbol: str  # Empty if there is none.
    number: Node | None
    number_text: str
    start: int
    end: int
    spaced: bool  # A space stands before it, as is Dice Maiden's habit.


class Reading(NamedTuple):
    tools: str  # Who reads it so.
    meaning: str
    formula: str  # Every tool's dialect gives this one meaning.


class AmbiguousError(InputError):
    """A formula that tools read in different ways. Each of `readings` can be rolled."""

    def __init__(self, place: str, readings: Sequence[Reading]) -> None:
        ways = (f" As in {tools}, write {text}: {meaning}" for tools, meaning, text in readings)
        super().__init__("formula", place + "".join(ways))
        self.readings = readings

    def dump(self) -> dict[str, object]:
        return super().dump() | {"readings": [reading._asdict() for reading in self.readings]}


class Dispute(NamedTuple):
    written: Written
    spellings: dict[str, str]  # By tool: what to write for that tool's meaning.


class Dialect:
    """Gathers what a formula shows of where it comes from, and the modifiers that depend on it."""

    def __init__(self) -> None:
        self.signs: list[tuple[str, ...]] = []
        self.disputes: list[Dispute] = []

    def modifiers(self, row: Sequence[Written], *, attack_habits: int) -> tuple[Modifier, ...]:
        """What a row of modifiers means. Those that tools dispute are noted and left out.

        `attack_habits` is how much the dice look like an attack roll: 0 if several dice count.
        """
        found = []
        for written in row:
            if written.word in THROWS_AGAIN:
                found += self._thrown_again(written)
            elif written.word in ("cs", "cf"):
                found += self._mark_or_count(written, row, attack_habits)
            else:
                found.append(self._agreed(written, row))
        return tuple(found)

    def rewritten(self, text: str) -> dict[str, str]:
        """For each tool that `text` could come from, `text` with nothing left to dispute."""
        able = [t for t in TOOLS if all(t in dispute.spellings for dispute in self.disputes)]
        shown = [tool for tool in able if all(tool in sign for sign in self.signs)]
        tools = shown or able or list(TOOLS)
        if not any(dispute.written.spaced for dispute in self.disputes):
            tools = [tool for tool in tools if tool != MAIDEN] or tools
        texts = dict.fromkeys(tools, text)
        for written, spellings in sorted(self.disputes, key=lambda each: -each.written.start):
            for tool, old in texts.items():
                spelling = spellings.get(tool) or next(iter(spellings.values()))
                texts[tool] = old[: written.start] + spelling + old[written.end :]
        return texts

    def _agreed(self, written: Written, row: Sequence[Written]) -> Modifier:
        typed, symbol = written.word, written.symbol
        word, tools = ("k", (AVRAE,)) if typed == "k" and symbol else WORDS[typed]
        self.signs.append((ROLL20,) if not typed and symbol in INCLUSIVE else tools)
        if symbol:
            symbol = symbol if typed in _STRICT else INCLUSIVE.get(symbol, symbol)
        elif typed in PARITIES:
            symbol = typed
        elif typed == "t":
            symbol = ">="
        elif typed == "f" and any(other.word == "t" for other in row):
            symbol = "<="
        return Modifier(word, symbol or "=", written.number, written.start)

    def _thrown_again(self, written: Written) -> list[Modifier]:
        word, tools = WORDS[written.word]
        self.signs.append(tools)
        meanings = {}
        for tool in tools:
            symbol = written.symbol or "="
            if tool == ROLL20:
                symbol = INCLUSIVE.get(symbol, symbol)
            elif tool == MAIDEN and not written.symbol:
                symbol = _MAIDEN_SYMBOLS[written.word]
            meanings[tool] = _ONCE.get((written.word, tool), word), symbol
        if len(agreed := set(meanings.values())) == 1:
            return [Modifier(*agreed.pop(), written.number, written.start)]
        spellings = {tool: _spelt(*meaning, written) for tool, meaning in meanings.items()}
        self.disputes.append(Dispute(written, spellings))
        return []

    def _mark_or_count(
        self, written: Written, row: Sequence[Written], attack_habits: int
    ) -> list[Modifier]:
        """Roll20 marks criticals with cs and cf, and Foundry counts with them."""
        words = {other.word for other in row}
        mark = "crit" if written.word == "cs" else "fumble"
        symbol = INCLUSIVE.get(written.symbol, written.symbol or "=")
        counted = words & {"", "t", "count"}
        if written.number is None or counted or ("cf" in words and attack_habits):
            self.signs.append((ROLL20, ROLLER))
            return [Modifier(mark, symbol, written.number, written.start)]
        habits = attack_habits + (attack_habits > 0 and written.symbol not in (">=", "<="))
        if written.word == "cs" and (words & {"f", "df"} or ("cf" not in words and habits < 3)):
            return [self._agreed(written, row)]
        count = "df" if written.word == "cf" and "cs" in words else "count"
        marks, counts = _spelt(mark, symbol, written), _spelt(count, written.symbol or "=", written)
        self.disputes.append(Dispute(written, {ROLL20: marks, FOUNDRY: counts}))
        return []


def _spelt(word: str, symbol: str, written: Written) -> str:
    """A modifier with no > or <, which are what tools disagree about."""
    number = written.number_text
    if symbol in INCLUSIVE:
        step = 1 if symbol == ">" else -1
        typed = written.number
        number = str(typed + step) if isinstance(typed, int) else f"({number}{step:+})"
    bare = not number or (symbol == "=" and number.isdigit())
    return word + number if bare else word + INCLUSIVE.get(symbol, symbol) + number
