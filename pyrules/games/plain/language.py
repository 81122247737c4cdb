"""Parses the text of a formula, lists its names, or works out its value if it has no dice."""

import re
from collections.abc import Iterable, Mapping
from math import floor

from pyrules.core import InputError, LimitError

from . import explain
from .dialects import ROLL20, AmbiguousError, Reading
from .evaluator import number
from .handful import SUMMED, Condition, Explosion, Handful, Keep, Scoring
from .names import Names
from .parser import MOST_CHARACTERS, Parser, Vocabulary
from .tree import Formula, Operation, has_dice

NO_NAMES = Vocabulary()

_USUAL = re.compile(
    r"([1-9]\d{0,2}|(?!d66))d([2-9]|[1-9]\d0?)"
    r"(?:(!)?(?:([kd])([hl])([1-9]\d?))?|>=([2-9]|[1-9]\d)(f1)?(!)?)"
    r"([-+]\d{1,3})?",
    re.ASCII,
)


def parse(text: str, vocabulary: Vocabulary = NO_NAMES) -> Formula:
    """Raises `InputError` for a mistake, and `AmbiguousError` if tools disagree about `text`."""
    if len(text) > MOST_CHARACTERS:
        cause = f"the limit is {MOST_CHARACTERS} characters; this has {len(text)}."
        raise LimitError("formula", cause)
    if usual := _usual(text):
        return usual
    parser = Parser(text, vocabulary)
    try:
        formula = parser.formula()
    except InputError as error:
        raise _with_comment(text, vocabulary, error) or error from None
    return _settled(parser) if parser.dialect.disputes else formula


def _with_comment(text: str, vocabulary: Vocabulary, error: InputError) -> AmbiguousError | None:
    """Offers to take the last words as a comment. They could also be a rule, as in `d20 adv`."""
    if vocabulary.functions or not (found := re.fullmatch(r"([^#]+?)\s+([^\W\d][^\d#]+)", text)):
        return None
    try:
        formula = parse(found[1], vocabulary)
    except InputError:
        return None
    reading = Reading(ROLL20, explain.meaning(formula, {}), f"{found[1]} # {found[2]}")
    return AmbiguousError(error.cause, [reading]) if has_dice(formula.total) else None


def _usual(text: str) -> Formula | None:
    """What the parser gives for the most usual formulas, in a fraction of its time."""
    if not (found := _USUAL.fullmatch(text)):
        return None
    count, faces, explodes, verb, end, keep, target, ones, explodes_last, bonus = found.groups()
    dice, sides, drops = int(count or 1), int(faces), verb == "d"
    if (keep and int(keep) + drops > dice) or (target and int(target) > sides):
        return None
    scoring = Scoring((Keep(drops, end == "h", int(keep)),)) if keep else SUMMED
    if target:
        scoring = Scoring((), (), Condition(">=", int(target)), Condition("=", 1) if ones else None)
    explosion = Explosion(frozenset((sides,))) if explodes or explodes_last else None
    handful = Handful(dice, range(1, sides + 1), scoring, None, explosion)
    return Formula(Operation("+", (handful, int(bonus))) if bonus else handful, is_sum=True)


def _settled(parser: Parser) -> Formula:
    """The one meaning that the tools have, among those that the formula could come from."""
    readings: dict[str, Reading] = {}
    formulas, errors = [], []
    for tool, text in parser.dialect.rewritten(parser.typed).items():
        try:
            formulas.append(Parser(text, parser.vocabulary).formula())
        except InputError as error:
            errors.append(error)
        else:
            meaning = explain.meaning(formulas[-1], {})
            same = readings.get(meaning)
            tools = f"{same.tools} and {tool}" if same else tool
            readings[meaning] = Reading(tools, meaning, same.formula if same else text)
    if len(readings) > 1:
        written = min((each.written for each in parser.dialect.disputes), key=lambda w: w.start)
        cause = f"tools disagree about {parser.typed[written.start : written.end]}."
        raise AmbiguousError(parser.placed(cause, written.start), list(readings.values()))
    if not formulas:
        raise errors[0]
    return formulas[0]


def names_in(text: str, known: Iterable[str] = ()) -> tuple[str, ...]:
    """The names that a formula uses, in order, spelt as in `known` if they are there.

    A name with digits, a hyphen or the word "and" in it is found only if it is `known`.
    """
    return parse(text, Vocabulary(Names(known), any_name=True)).names


def evaluate(text: str, values: Mapping[str, int]) -> int:
    """The value of a formula such as `Strength/2 + 1`, rounded down.

    Raises `InputError` if it has dice, or a name that is not among `values`.
    """
    total, goal, *_ = parse(text, Vocabulary(Names(values)))
    whole = floor(number(total, values))
    return int(number(Operation(goal[0], (whole, goal[1])), values)) if goal else whole
