"""Reads typed text as a formula, or refuses it with the place and the cause."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from pyrules.core import D6, InputError, LimitError
from pyrules.core.dice import FUDGE
from pyrules.core.errors import unknown
from pyrules.core.words import folded

from .arithmetic import COMPARISONS, Number
from .dialects import Dialect
from .handful import Handful
from .modifiers import KEEPS, MOST_DICE, ModifierError, die_of, handful_of, too_many_dice
from .names import Names
from .notation import NO_MODIFIER, Notation, left_after, refuse_dice_words
from .scanner import COMPARISON, END, Scanner, pattern, symbol_of
from .tree import (
    Formula,
    Group,
    Labelled,
    Modifier,
    Name,
    Node,
    Operation,
    Pool,
    has_dice,
    negated,
    terms,
)

MOST_CHARACTERS = 200
MOST_NUMBER = 1_000_000
MOST_REPEATS = 20
DEEPEST = 10

_START = pattern(r"(?:[/!](?:roll|r)\s+)?(?:([0-9]+)(?:\s*x|\s+(?=[0-9]+\s*d|[({](?!.*,))))?")
_AVERAGED = r"([0-9]+)\s*\((([0-9]+)d([0-9]+)(?:\s*([-+])\s*([0-9]+))?)\)"
_NUMBER = pattern(r"([0-9]*\.[0-9]+|[0-9]+)")
_SIDES = pattern(r"d\s*([0-9]+|%|f(?:\.2)?|(?=\())")
_DICE = pattern(r"([0-9]*)\s*d\s*([0-9]+)")
_D = pattern(r"d(?![a-eg-z])")
_LABEL = pattern(r"\[([^\[\]]*)\]|/\*(.*?)\*/")
_MARGIN = pattern(r"ms\s*([<>]=?|=)?(?=\s*[0-9(])")
_CALL = pattern(r"([a-z]+)\s*\(")
_NOT = pattern(r"not\b")
_OPERATOR = pattern(rf"([-+%^]|\*\*?|//?|!=|{COMPARISON}|and\b|or\b)")
_DIVISION = pattern(r"//\s*(?:[-+0-9.(]|d[0-9%])")
_COMPARED, _POWER = 3, 6
_STRENGTHS = {"or": 1, "and": 2, "+": 4, "-": 4, "*": 5, "/": 5, "//": 5, "%": 5, "**": _POWER}
_STRENGTHS |= dict.fromkeys(COMPARISONS, _COMPARED)
_FUNCTIONS = {"floor": 1, "ceil": 1, "round": 1, "abs": 1, "if": 3, "min": 0, "max": 0}
_D20, _NO_POOL = range(1, 21), Pool(0, D6, ())
_TENS_AND_UNITS = Operation("+", (Operation("*", (Handful(1, D6), 10)), Handful(1, D6)))


class Vocabulary(NamedTuple):
    """What a formula may mention beside the notation."""

    names: Names = Names(())
    any_name: bool = False  # Words that are not among `names` are read as names too.
    functions: Mapping[str, Callable[[tuple[Node, ...]], Node]] = {}  # A made game's own.
    out_of_reach: Mapping[str, str] = {}  # Why a name cannot be used, by its `folded` spelling.


class Parser(Scanner):
    """Modifiers that tools dispute are left out of the tree, and noted in `dialect`."""

    def __init__(self, typed: str, vocabulary: Vocabulary) -> None:
        super().__init__(typed)
        self.vocabulary = vocabulary
        self.dialect = Dialect()
        self.names: tuple[str, ...] = ()
        self.dice = self.depth = 0
        self.is_sum = True
        self.last_pool = _NO_POOL

    def formula(self) -> Formula:
        start, found = self.at, self.take(_START)
        repeats = int(found[1]) if found and found[1] else 1
        if repeats > 1:
            self._refuse_an_average(start)
        total, goal = self.expression(), None
        if self.text[self.at] != END:
            self._check_note()
        if found and found[1] and not (2 <= repeats <= MOST_REPEATS and self.dice):
            kind = LimitError if repeats > MOST_REPEATS else InputError
            raise self.error(f"dice can be repeated 2 to {MOST_REPEATS} times.", start, kind)
        if self.dice * repeats > MOST_DICE:
            raise self._placed(too_many_dice(), start)
        if type(total) is Operation and total.symbol in COMPARISONS:
            goal = total.symbol, total.operands[1]
            total = total.operands[0]
        note = self.typed[self.at + (1 if self.text[self.at] == END else 2) :].strip()
        return Formula(total, goal, repeats, note, self.names, self.is_sum and repeats == 1)

    def _check_note(self) -> None:
        """Raises `InputError` unless the rest is a note after `//`, which could be no divisor."""
        if not self.text.startswith("//", self.at):
            raise self.unexpected("+ or − before anything more")
        rest = Parser(self.typed[self.at + 2 :], self.vocabulary._replace(any_name=False))
        try:
            rest.expression()
        except InputError:
            return
        if rest.text.startswith((END, "//"), rest.at):
            advice = "To divide, use brackets, as in d20//(Wits). For a note, use #."
            raise self.error(f"// could divide here, or start a note. {advice}")

    def _divides(self) -> bool:
        """Whether `//` is a division. It starts no note in brackets, nor in a made game."""
        return bool(self.depth or self.vocabulary.functions or _DIVISION.match(self.text, self.at))

    def _refuse_an_average(self, start: int) -> None:
        """A monster's damage is often printed as `7 (2d6)`, which would read as seven rolls."""
        if found := pattern(_AVERAGED).match(self.text, start):
            first, dice, count, sides, sign, bonus = found.groups("")
            if int(first) == int(count) * (int(sides) + 1) // 2 + int(sign + bonus or 0):
                ways = f"For one roll write {dice}, and for {first} write {first}x {dice}."
                raise self.error(f"{first} may be just the average. {ways}", start)

    def expression(self, weakest: int = 0) -> Node:
        """Read on while the operators bind at least as strongly as `weakest`."""
        left, last = self._operand(), ""
        while self.text[self.at] != END and (found := _OPERATOR.match(self.text, self.at)):
            symbol = symbol_of(found[1])
            if (strength := _STRENGTHS[symbol]) < weakest or (
                symbol == "//" and not self._divides()
            ):
                break
            if symbol in COMPARISONS and last in COMPARISONS:
                raise self.error("join two comparisons with and.")
            self.at = found.end()
            right = self.expression(strength if symbol == "**" else strength + 1)
            if symbol in ("+", "-"):
                earlier = terms(left) if last in ("+", "-") else (left,)
                left = Operation("+", (*earlier, right if symbol == "+" else negated(right)))
            else:
                left, self.is_sum = Operation(symbol, (left, right)), False
            last = symbol
        return left

    def _operand(self) -> Node:
        start = self.at
        if self.text[start] in "+-":
            return self._signed(lambda: self.expression(_POWER))
        if found := self.take(_DICE):
            node = self._typed_dice(found[1], found[2], start)
        else:
            node = self._atom()
            if _D.match(self.text, self.at):
                node = self._dice(node, start)
        while self.text[self.at] in "[/" and (found := self.take(_LABEL)):
            label = self.typed[slice(*found.span(found.lastindex or 0))]
            node, self.is_sum = Labelled(node, label.strip()), False
        return node

    def _signed(self, read: Callable[[], Node]) -> Node:
        negative = False
        while (sign := self.text[self.at]) in "+-":
            negative ^= sign == "-"
            self.skip(sign)
        return negated(read()) if negative else read()

    def _atom(self) -> Node:
        """A number, a name, a function or a bracket; or 1 before dice with no count."""
        start = self.at
        if found := self.take(_NUMBER):
            number = Fraction(found[1]) if "." in found[1] else int(found[1])
            if number > MOST_NUMBER:
                raise self.error(f"the limit for a number is {MOST_NUMBER:,}.", start, LimitError)
            self.is_sum &= type(number) is int
            return number.numerator if number.denominator == 1 else number
        self.is_sum = False
        for opening, closing in ("(", ")"), ("{", "}"), ("[[", "]]"):
            if self.skip(opening):
                return self._bracket(closing, start)
        name = self.vocabulary.names.take(self)
        return self._name(name, start) if name else self._word()

    def _word(self) -> Node:
        start = self.at
        if _SIDES.match(self.text, start):
            return 1
        if self.take(_NOT):
            return Operation("not", (self.expression(_COMPARED),))
        if found := self.take(_CALL):
            return self._call(found[1].lower(), start)
        if name := self.vocabulary.names.take_any(self):
            return self._name(name, start)
        raise self.unexpected("a number, or dice such as 2d6")

    def _name(self, name: str, start: int) -> Name:
        known = self.vocabulary.names.spellings.values()
        if name not in known and not self.vocabulary.any_name:
            if reason := self.vocabulary.out_of_reach.get(folded(name)):
                raise self.error(f"{name!r} {reason}", start)
            if known:
                raise self._placed(unknown("", name, known, "a known name"), start)
            self.at = start
            raise self.unexpected("a number, or dice such as 2d6")
        self.names += () if name in self.names else (name,)
        return Name(name)

    def _items(self, closing: str, start: int) -> tuple[tuple[Node, ...], bool]:
        """What stands before `closing`, and whether there is a comma."""
        self.depth += 1
        if self.depth > DEEPEST:
            raise self.error(f"the limit is {DEEPEST} brackets deep.", start, LimitError)
        items, commas = [self.expression()], False
        while self.skip(","):
            commas = True
            if not self.text.startswith(closing, self.at):
                items.append(self.expression())
        if not self.skip(closing):
            raise self.unexpected(f"an operator or {closing}")
        self.depth -= 1
        return tuple(items), commas

    def _call(self, function: str, start: int) -> Node:
        own = self.vocabulary.functions
        if function not in _FUNCTIONS and function not in own:
            raise self._placed(unknown("", function, [*_FUNCTIONS, *own], "a function"), start)
        operands, _ = self._items(")", start)
        if function in own:
            try:
                return own[function](operands)
            except InputError as error:
                raise self._placed(error, start) from None
        wanted = _FUNCTIONS[function]
        if len(operands) != (wanted or max(len(operands), 2)):
            count = {0: "two or more numbers", 1: "one number", 3: "a condition and two numbers"}
            raise self.error(f"{function} takes {count[wanted]}.", start)
        return Operation(function, operands)

    def _bracket(self, closing: str, start: int) -> Node:
        items, commas = self._items(closing, start)
        if closing != "}" and not commas:
            return items[0]
        pool, row = self.last_pool, Notation(self, self._number, None).read()
        refuse_dice_words(self, row)
        counts = any(written.word == "cs" for written in row)
        modifiers = self.dialect.modifiers(row, attack_habits=0)
        if commas or counts or not row:
            left_after(self, row, len(items), "roll")
            return Group(items, modifiers) if row or commas else items[0]
        return self._lone_group(items[0], pool, modifiers, start)

    def _lone_group(
        self, item: Node, pool: Pool, modifiers: tuple[Modifier, ...], start: int
    ) -> Node:
        """As in Roll20, the modifiers of one roll in braces are about its dice."""
        bare = [term.node if type(term) is Labelled else term for term in terms(item)]
        dice = [term for term in bare if isinstance(term, Handful | Pool)]
        others = [term for term in bare if not isinstance(term, Handful | Pool)]
        keeps = any(each.word in (*KEEPS, "k", "p") for each in modifiers)
        if len(dice) == 1 and not (others if keeps else any(map(has_dice, others))):
            less = [negated(other) for other in others]
            for each in modifiers:
                if less and each.number is not None:
                    each = each._replace(number=Operation("+", (each.number, *less)))
                pool = pool._replace(modifiers=(*pool.modifiers, each))
            return self._built(pool, start)
        if not keeps:
            return Group((item,), modifiers)
        if others or not all(type(term) is Handful and term == Handful(*term[:2]) for term in dice):
            raise self.error("to keep dice from a sum, it must hold only plain dice.", start)
        return Group(terms(item), modifiers, mingled=True)

    def _number(self) -> Node:
        """A modifier's number."""
        start = self.at
        number = self._signed(self._atom) if self.text[start] in "+-" else self._atom()
        if self.at == start or (type(number) is not int and has_dice(number)):
            raise self.error("a modifier's number cannot be dice.", start)
        return number

    def _typed_dice(self, count: str, sides: str, start: int) -> Node:
        if not count and int(sides) == 66:
            self.dice, self.is_sum = self.dice + 2, False
            return _TENS_AND_UNITS
        return self._modified(int(count or 1), self._die(int(sides), sides), start, typed=True)

    def _dice(self, count: Node, start: int) -> Node:
        """Dice that are not just two typed numbers."""
        if not (found := self.take(_SIDES)):
            self.move_to(self.at + 1)
            raise self.unexpected("the number of sides, or % or F")
        typed = self.text[start] in "0123456789.dD" and isinstance(count, Number)
        if typed and type(count) is not int:
            raise self.error("the number of dice must be whole.", start)
        sides: Node | range
        if found[1].isdigit():
            sides = self._die(int(found[1]), found[1])
        elif found[1]:
            sides = range(1, 101) if found[1] == "%" else FUDGE
        else:
            self.skip("(")
            items, _ = self._items(")", start)
            sides, self.is_sum = items[0] if len(items) == 1 else Group(items, ()), False
        return self._modified(count, sides, start, typed=typed)

    def _die(self, sides: int, typed: str) -> range:
        try:
            return die_of(sides)
        except InputError as error:
            raise self._placed(error, self.text.rindex(typed, 0, self.at)) from None

    def _modified(self, count: Node, sides: Node | range, start: int, *, typed: bool) -> Node:
        if typed and not count:
            raise self.error("there must be at least 1 die.", start)
        self.dice += max(count, 1) if type(count) is int else 1
        if self.dice > MOST_DICE:
            raise self._placed(too_many_dice(), start)
        modifiers: tuple[Modifier, ...] = ()
        if self.text[self.at] not in NO_MODIFIER:
            row = Notation(self, self._number, sides if isinstance(sides, range) else None).read()
            kept = left_after(self, row, count, "die") if typed and type(count) is int else 0
            modifiers = self.dialect.modifiers(row, attack_habits=self._habits(kept, sides))
        self.last_pool = Pool(count, sides, modifiers)
        return self._margin(self._built(self.last_pool, start))

    def _margin(self, dice: Node) -> Node:
        """Foundry's `ms>10` is how far the total is over 10, and `ms<10` how far under."""
        if not (found := self.take(_MARGIN)):
            return dice
        target, self.is_sum = self._number(), False
        is_under = (found[1] or "").startswith("<")
        return Operation("+", (target, negated(dice)) if is_under else (dice, negated(target)))

    def _habits(self, kept: int, sides: Node | range) -> int:
        """How many of an attack roll's habits there are: one die, a d20, and a bonus after it."""
        return 1 + (sides == _D20) + (self.text[self.at] in "+-") if kept == 1 else 0

    def _built(self, pool: Pool, start: int) -> Node:
        """A `Handful` if all of the pool's numbers are known."""
        count, sides, modifiers = pool
        if type(count) is int and type(sides) is range:
            if not modifiers and count > 0:
                return Handful(count, sides)
            if all(each.number is None or type(each.number) is int for each in modifiers):
                try:
                    return handful_of(count, sides, modifiers)
                except InputError as error:
                    at = error.at if isinstance(error, ModifierError) else start
                    raise self._placed(error, at) from None
        self.is_sum = False
        return pool

    def _placed(self, error: InputError, at: int) -> InputError:
        return self.error(error.cause, at, LimitError if type(error) is LimitError else InputError)
