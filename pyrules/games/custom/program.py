"""Reads a game's formulas, and refuses those that could not be rolled or counted."""

from collections.abc import Iterator
from functools import partial

from pyrules.core import InputError, LimitError
from pyrules.core.words import folded
from pyrules.games.plain.arithmetic import COMPARISONS
from pyrules.games.plain.explain import written
from pyrules.games.plain.handful import Handful
from pyrules.games.plain.language import parse
from pyrules.games.plain.modifiers import KEEPS
from pyrules.games.plain.names import Names
from pyrules.games.plain.odds import rounded
from pyrules.games.plain.parser import Vocabulary
from pyrules.games.plain.tree import (
    Group,
    Name,
    Node,
    Operation,
    Pool,
    explodes_without_end,
    has_dice,
    parts,
    walk,
)

from .definition import Definition
from .queries import ENDS, Query

MOST_NODES = 600
MOST_QUERIES = 6  # About one set of dice.


def names_of(node: Node) -> set[str]:
    """Every name that a formula uses."""
    return {part.name for part in walk(node) if type(part) is Name}


class Program:
    """A game's formulas as trees. Raises `InputError`, with the path to the mistake."""

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        options = (option for each in definition.inputs.values() for option in each.options)
        self.options = {option: at for at, option in enumerate(dict.fromkeys(options))}
        self.names: list[str] = []
        self.values: dict[str, Node] = {}
        self.queries: dict[str, dict[str, Query]] = {}  # By the dice, then by the answer's name.
        self.rolled: set[str] = set()  # The names that depend on dice.
        choices = definition.choices.items()
        self.later = {key for key, each in choices if each.misses_of or not each.reroll}
        self.nodes = 0
        self.out_of_reach = _out_of_reach(definition)
        for section in ("inputs", "choices"):
            for key in getattr(definition, section):
                self._declare(f"{section}.{key}", key)
        owners = {option: key for key, each in definition.inputs.items() for option in each.options}
        for option, key in owners.items():
            self._declare(f"inputs.{key}.options", option)
        for name, text in definition.values.items():
            self._define(name, self._read(f"values.{name}", text, with_dice=True))
        self.level = self._read("level", definition.level or "0")
        self.conditions = {
            key: self._condition(f"outcomes.{key}.when", outcome.when)
            for key, outcome in definition.outcomes.items()
        }
        self.unrolled = {name: n for name, n in self.values.items() if name not in self.rolled}
        trees = [*self.values.values(), self.level, *self.conditions.values()]
        self.used = {name for tree in trees for name in names_of(tree)}
        for key, choice in choices:
            if choice.misses_of:
                self._refuse_unsuited(f"choices.{key}.misses_of", self.values[choice.misses_of])

    def _refuse_unsuited(self, path: str, dice: Node) -> None:
        """Some dice can be thrown again only if all the others can stay as they fell."""
        is_counted = False
        if type(dice) is Handful:
            scoring = dice.scoring
            is_whole = dice.is_ordinary() and not (scoring.keeps or scoring.only or dice.order)
            is_counted = is_whole and scoring.successes is not None
        elif type(dice) is Pool and not any(map(has_dice, parts(dice))):
            is_counted = {modifier.word for modifier in dice.modifiers} - {"df"} == {"count"}
        if not is_counted:
            raise InputError(path, "it must be dice that only count successes, as in (pool)d10>=6.")
        nodes = (part for tree in self.values.values() for part in walk(tree))
        for deciding in (each for node in nodes for each in _deciding(node)):
            if names := names_of(deciding) & self.rolled:
                raise InputError(
                    path, f"{min(names)} decides which dice are thrown, and is rolled."
                )

    def _declare(self, path: str, name: str) -> None:
        if folded(name) in map(folded, self.names):
            raise InputError(path, f"{name!r} is the name of something else already.")
        try:
            is_name = parse(name, Vocabulary(Names([name]))).total == Name(name)
        except InputError:
            is_name = False
        if not is_name or folded(name) in ("and", "or", "not"):
            raise InputError(path, f"{name!r} means something else in a formula.")
        self.names.append(name)

    def _define(self, name: str, node: Node) -> None:
        self._declare(f"values.{name}", name)
        self.values[name] = node
        if has_dice(node) or names_of(node) & self.rolled:
            self.rolled.add(name)
        if names_of(node) & self.later:
            self.later.add(name)

    def _condition(self, path: str, text: str) -> Node:
        node = self._read(path, text or "1")
        if text:
            self._refuse_constant(path, node)
        return node

    def _refuse_constant(self, path: str, condition: Node) -> None:
        """The 2 in `roll = 1 or 2`, or a range such as `7-9`, would hold for every roll."""
        if not (names_of(condition) - self.options.keys() or has_dice(condition)):
            advice = "Write each comparison in full, as in roll = 1 or roll = 2."
            raise InputError(path, f"{written(condition)!r} is the same for every roll. {advice}")

    def _read(self, path: str, text: str, *, with_dice: bool = False) -> Node:
        functions = {kind: partial(self._query, kind) for kind in ("count", *ENDS)}
        vocabulary = Vocabulary(Names(self.names), False, functions, self.out_of_reach)
        try:
            total, goal, repeats, *_ = parse(text, vocabulary)
        except InputError as error:
            raise InputError(path, error.cause) from None
        node = Operation(goal[0], (total, goal[1])) if goal else rounded(total)
        every_part = list(walk(node))
        self.nodes += len(every_part)
        if self.nodes > MOST_NODES:
            raise LimitError(
                path, f"the limit is {MOST_NODES} numbers, names and operators in all."
            )
        if repeats > 1:
            raise InputError(path, "a game's formula cannot be repeated.")
        if not with_dice and any(isinstance(part, Handful | Pool) for part in every_part):
            raise InputError(path, "dice belong under [values]. Name them there.")
        for part in every_part:
            self._refuse_dependent_dice(path, part)
            for condition in _conditions(part):
                self._refuse_constant(path, condition)
        return node

    def _refuse_dependent_dice(self, path: str, node: Node) -> None:
        if isinstance(node, Pool | Group) and (names := names_of(node) & self.rolled):
            cause = f"dice and groups cannot depend on {min(names)}, which is itself rolled."
            raise InputError(path, cause)
        for deciding in _deciding(node):
            if names := names_of(deciding) & self.later:
                cause = f"{min(names)} is chosen after the roll, so it cannot change the dice."
                raise InputError(path, cause)

    def _query(self, kind: str, operands: tuple[Node, ...]) -> Node:
        """Note a query about named dice, and return the name that its answer will have."""
        subject, query = operands[0], Query(kind)
        if kind == "count" and type(subject) is Operation and subject.symbol in COMPARISONS:
            query = Query(kind, subject.symbol, subject.operands[1])
            subject = subject.operands[0]
        elif kind == "count":
            subject = 0
        dice = self.values.get(subject.name) if type(subject) is Name else None
        plain = isinstance(dice, Handful | Pool) and not any(map(has_dice, parts(dice)))
        if len(operands) > 1 or type(subject) is not Name or dice is None or not plain:
            example = "count(dice >= 6)" if kind == "count" else f"{kind}(dice)"
            raise InputError("", f"write it as {example}, for a value that is only dice.")
        if has_dice(query.number) or names_of(query.number) & (self.rolled | self.later):
            raise InputError("", "what dice are counted against must be known before the roll.")
        _refuse_uncountable(kind, dice)
        asked = self.queries.setdefault(subject.name, {})
        name = f"{kind}({written(operands[0])})"
        asked[name] = query
        if len(asked) > MOST_QUERIES:
            raise LimitError("", f"the limit is {MOST_QUERIES} questions about the same dice.")
        self.rolled.add(name)
        return Name(name)


def _out_of_reach(definition: Definition) -> dict[str, str]:
    """For each name in the file that a formula might be refused for using, the reason."""
    reasons: dict[str, str] = {}
    for key, traits in definition.traits.items():
        advice = f'Use an input that has traits = ["{key}"].'
        reasons |= dict.fromkeys([key, *traits.names], f"is on the sheet. {advice}")
    for key in definition.counters:
        reasons[key] = f'is on the sheet. Use an input that has counter = "{key}".'
    reasons |= dict.fromkeys(definition.values, "can be used only by the values below it.")
    return {folded(name): reason for name, reason in reasons.items()}


def _conditions(node: Node) -> tuple[Node, ...]:
    """The operands that `node` takes as yes or no."""
    if type(node) is not Operation:
        return ()
    if node.symbol == "if":
        return node.operands[:1]
    return node.operands if node.symbol in ("and", "or", "not") else ()


def _deciding(node: Node) -> Iterator[Node]:
    """The parts of `node` that decide which dice it throws."""
    if type(node) is Pool:
        yield from parts(node)
    elif type(node) is Operation and node.symbol == "if" and has_dice(node):
        yield node.operands[0]


def _refuse_uncountable(kind: str, dice: Node) -> None:
    chosen = False
    if type(dice) is Handful:
        scoring = dice.scoring
        chosen = bool(dice.explosion or dice.unique or scoring.keeps or scoring.only)
    elif type(dice) is Pool:
        words = {modifier.word for modifier in dice.modifiers}
        chosen = bool(words & {*KEEPS, "k", "p", "u", "uo", "xo", "ra"})
    if explodes_without_end(dice):
        raise InputError("", "dice that explode without end have only a total, as in 5d10>=8!.")
    if chosen and kind in ENDS:
        raise InputError(
            "", f"{kind} needs dice that are all kept, not unique, and do not explode."
        )
