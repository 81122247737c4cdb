"""A formula and its arithmetic, in words."""

from collections.abc import Collection, Sequence

from pyrules.core import InputError
from pyrules.core.dice import FUDGE, die_name
from pyrules.core.words import capital, figure, listing, many, spelt

from .arithmetic import COMPARISONS, Number
from .evaluator import Values, known, reduced
from .handful import PARITIES, Condition, Explosion, Handful, Keep, Scoring
from .modifiers import scoring_of
from .tree import (
    Formula,
    Group,
    Labelled,
    Modifier,
    Name,
    Node,
    Operation,
    Pool,
    may_be_fraction,
    parts,
    terms,
    unsigned,
    walk,
)

_MOST_LISTED = 20  # Past this, the tray shows the faces better than a sentence can.
GOALS = {">=": "at least", "<=": "at most", ">": "over", "<": "under", "=": "exactly"}
GOALS |= {"<>": "anything but"}
_SIGNS = {"*": "×", "/": "÷", "**": "^", "%": "mod", ">=": "≥", "<=": "≤", "<>": "≠"}
_STRENGTHS = {"or": 1, "and": 2, "not": 3, "+": 5, "*": 6, "/": 6, "%": 6, "negative": 7, "**": 8}
_STRENGTHS |= dict.fromkeys(COMPARISONS, 4)


def amount(number: Number) -> str:
    """As in "−3", "2.5" and "7/3"."""
    if number.denominator == 1:
        return figure(+number.numerator)
    sign, size = ("−", -number) if number < 0 else ("", number)
    if 10**6 % size.denominator:
        return f"{sign}{size}"
    return f"{sign}{int(size)}.{int(size % 1 * 10**6):06}".rstrip("0")


def written(node: Node, weakest: int = 0) -> str:
    """`node` as arithmetic, in brackets if it binds less strongly than `weakest`."""
    match node:
        case Name():
            return node.name
        case Labelled():
            return f"{written(node.node, 9)} [{node.label}]"
        case Handful():
            return f"{node.dice}{die_name(node.die)}"
        case Pool(dice, sides):
            die = die_name(sides) if isinstance(sides, range) else f"d({written(sides)})"
            return f"{dice}{die}" if isinstance(dice, int) else f"({written(dice)}){die}"
        case Group():
            return f"{{{', '.join(map(written, node.items))}}}"
        case Operation():
            text, strength = _operation(node), _STRENGTHS.get(node.symbol, 9)
        case _:
            assert isinstance(node, Number)
            text = amount(node)
            strength = 6 if "/" in text else 7 if node < 0 else 9
    return f"({text})" if strength < weakest else text


def _operation(node: Operation) -> str:
    symbol, (first, *others) = node
    if symbol == "//":
        return f"floor({written(Operation('/', node.operands))})"
    if not (strength := _STRENGTHS.get(symbol)):
        return f"{symbol}({', '.join(map(written, node.operands))})"
    if not others:
        return f"{'not ' if symbol == 'not' else '−'}{written(first, strength + 1)}"
    if symbol == "+":
        rest = (f" {'−' if minus else '+'} {written(n, 6)}" for minus, n in map(unsigned, others))
        return written(first, strength) + "".join(rest)
    if symbol == "or":  # Few readers know that `and` binds first, so it gets brackets.
        return " or ".join(f"({written(n)})" if _is_and(n) else written(n) for n in node.operands)
    left = written(first, strength + (symbol == "**" or symbol in COMPARISONS))
    return f"{left} {_SIGNS.get(symbol, symbol)} {written(others[0], strength + 1)}"


def _is_and(node: Node) -> bool:
    return type(node) is Operation and node.symbol == "and"


def meaning(formula: Formula, values: Values) -> str:
    """As in "Roll 4d6, keep the highest 3 and add them up. Add 2." """
    sentences = _sum(formula.total, values) or _arithmetic(formula.total, values)
    if formula.goal:
        symbol, target = formula.goal
        sentences += [*_rolls(target, values), f"{goal(symbol, written(target))}."]
    sentences += [f"{name} is {amount(values[name])}." for name in formula.names if name in values]
    if formula.repeats > 1:
        sentences.append(f"Do this {formula.repeats} times.")
    return " ".join(sentences)


def goal(symbol: str, target: str) -> str:
    return f"The total must be {GOALS[symbol]} {target}"


def _sum(total: Node, values: Values) -> list[str]:
    """A sentence for each term; or none, if a term is more than dice, a number or a name."""
    sentences = []
    for place, term in enumerate(terms(total)):
        minus, node = unsigned(term)
        bare = node.node if type(node) is Labelled else node
        if isinstance(bare, int | Name):
            verb = "Subtract" if minus else "Add"
            sentences.append(
                f"{verb} {written(node)}." if place else f"Start with {written(term)}."
            )
        elif isinstance(dice := _known(bare, values), Handful):
            name = written(node._replace(node=dice) if type(node) is Labelled else dice)
            sentences.append(_handful(dice, name, first=not place, minus=minus))
        else:
            return []
    return sentences


def _known(node: Node, values: Values) -> Node:
    """Dice with their numbers worked out, if `values` is enough for that."""
    names = {part.name for part in walk(node) if type(part) is Name}
    if type(node) is not Pool or not names <= values.keys():
        return node
    try:
        return reduced(node, values)
    except InputError:  # Such dice are in a branch that is not taken, or the roll refuses them.
        return node


def _arithmetic(total: Node, values: Values) -> list[str]:
    if isinstance(total, Pool | Group):
        return _rolls(total, values)
    ending = ", and round down" if may_be_fraction(total) else ""
    return [*_rolls(total, values), f"Work out {written(total)}{ending}."]


def _rolls(node: Node, values: Values) -> list[str]:
    """A sentence for each set of dice and each group in `node`."""
    node = _known(node, values)
    if type(node) is Handful:
        return [_handful(node, written(node), first=True, minus=False)]
    sentences = [sentence for part in parts(node) for sentence in _rolls(part, values)]
    if type(node) is Pool:
        sentences.append(f"{listing([f'Roll {written(node)}', *map(_modifier, node.modifiers)])}.")
    elif type(node) is Group:
        clauses = list(map(_modifier, node.modifiers))
        if all(part.name in values for part in walk(node) if type(part) is Name):
            clauses = _scoring(scoring_of(known(node.modifiers, values)), None, "one")
        if not any(each.word == "count" for each in node.modifiers):
            clauses.append("add them up")
        sentences = [f"Roll {written(node)[1:-1]}."] if node.mingled else sentences
        among = "those dice" if node.mingled else listing(map(written, node.items))
        sentences.append(f"Of {among}, {listing(clauses)}.")
    return sentences


_MODIFIERS = {
    "kh": "keep the highest {}",
    "kl": "keep the lowest {}",
    "dh": "drop the highest {}",
    "dl": "drop the lowest {}",
    "k": "keep each that shows {}",
    "p": "drop each that shows {}",
    "count": "count a success for each that shows {}",
    "df": "take one away for each that shows {}",
    "sf": "count each die that shows {} as its negative",
    "ro": "reroll each die that shows {} once",
    "rr": "reroll each die that shows {} until it does not",
    "!": "roll another die for each that shows {}",
    "!!": "roll again and add to each die that shows {}",
    "!p": "roll another die, worth 1 less, for each that shows {}",
    "!!p": "roll again and add 1 less to each die that shows {}",
    "xo": "roll another die, once, for each that shows {}",
    "ra": "roll one more die if any shows {}",
    "u": "reroll each repeated {} until none is left",
    "uo": "reroll each repeated {} once",
    "min": "count each die as at least {}",
    "max": "count each die as at most {}",
    "crit": "mark {} as a critical",
    "fumble": "mark {} as a fumble",
    "sa": "sort them from the lowest",
    "sd": "sort them from the highest",
}


def _modifier(modifier: Modifier) -> str:
    """A modifier of dice whose numbers are not known yet."""
    word, symbol, number, _ = modifier
    if number is None:
        face = "its lowest face" if word in ("ro", "rr", "fumble") else "its highest face"
        return _MODIFIERS[word].format({"k": "one", "d": "one", "u": "face"}.get(word[0], face))
    before = "" if symbol == "=" else f"{GOALS[symbol]} "
    return _MODIFIERS[word].format(before + written(number))


def _handful(handful: Handful, name: str, *, first: bool, minus: bool) -> str:
    fudge = " (each −1, 0 or +1)" if handful.die == FUDGE else ""
    scoring, die = handful.scoring, handful.die
    clauses = [f"{'Roll' if first else 'Then roll'} {name}{fudge}", *_throwing(handful)]
    if handful.order:
        clauses.append(_MODIFIERS[f"s{handful.order[0]}"])
    for word, marked in ("crit", handful.criticals), ("fumble", handful.fumbles):
        if marked:
            clauses.append(_MODIFIERS[word].format(faces(marked, die)))
    clauses += _scoring(scoring, plain_die(handful), "die")
    several = len(scoring.kept(handful.dice + bool(handful.explosion))) > 1
    if minus or not first:
        total = "their sum" if several else "it"
        what = "that count" if scoring.successes else total
        clauses.append(f"{'subtract' if minus else 'add'} {what}")
    elif several and not scoring.successes:
        clauses.append("add them up")
    return f"{listing(clauses)}."


def _throwing(handful: Handful) -> list[str]:
    clauses = []
    if reroll := handful.reroll:
        word = "ro" if reroll.once else "rr"
        clauses.append(_MODIFIERS[word].format(faces(reroll.faces, handful.die)))
    if unique := handful.unique:
        which = faces(unique.faces, handful.die) if len(unique.faces) < len(handful.die) else "face"
        clauses.append(_MODIFIERS["uo" if unique.once else "u"].format(which))
    if handful.explosion:
        clauses.append(_exploding(handful.explosion, handful.die))
    for word, limit in ("min", handful.least), ("max", handful.most):
        if limit is not None:
            clauses.append(_MODIFIERS[word].format(figure(limit)))
    return clauses


def _exploding(explosion: Explosion, die: range) -> str:
    shown, extent, compounds, penetrates = faces(explosion.faces, die), *explosion[1:]
    word = {"once": "xo", "one die": "ra"}.get(extent, "!!" if compounds else "!")
    word += "p" if penetrates else ""
    return f"roll another die for every {shown}" if word == "!" else _MODIFIERS[word].format(shown)


def _scoring(scoring: Scoring, die: range | None, noun: str) -> list[str]:
    clauses = [keeping(keep) for keep in scoring.keeps]
    clauses += [f"keep each {noun} that shows {condition(each, die)}" for each in scoring.only]
    if scoring.successes:
        count = f"count a success for each {noun} that shows {condition(scoring.successes, die)}"
        if scoring.failures:
            count += f", less one for each that shows {condition(scoring.failures, die)}"
        clauses.append(count)
    elif scoring.failures:
        clauses.append(_MODIFIERS["sf"].format(condition(scoring.failures, die)))
    return clauses


def plain_die(handful: Handful) -> range | None:
    """The values that each die can have, if they are just its faces."""
    explosion = handful.explosion
    changed = explosion and (explosion.compounds or explosion.penetrates)
    return None if changed or handful.has_limits() else handful.die


def keeping(keep: Keep) -> str:
    """As in "keep the highest 3"."""
    which = f"{'drop' if keep.drops else 'keep'} the {'highest' if keep.highest else 'lowest'}"
    return which if keep.number == 1 else f"{which} {keep.number}"


def condition(wanted: Condition, die: range | None) -> str:
    """As in "6 or more"."""
    if wanted.symbol in PARITIES:
        return f"an {wanted.symbol} number"
    if die:
        return faces(list(filter(wanted.met, die)), die)
    number = amount(wanted.number)
    ends = {">=": f"{number} or more", "<=": f"{number} or less", "=": number}
    return ends.get(wanted.symbol) or f"{GOALS[wanted.symbol]} {number}"


def faces(wanted: Collection[int], die: range) -> str:
    """As in "6 or more" and "2 or 4"."""
    if not wanted:
        return f"a face that no {die_name(die)} has"
    low, high = min(wanted), max(wanted)
    if len(wanted) == high - low + 1 > 1:
        if high == die[-1]:
            return f"{figure(low)} or more"
        if low == die[0]:
            return f"{figure(high)} or less"
    others = [face for face in die if face not in wanted]
    if len(others) < len(wanted) > 2:
        return f"anything but {faces(others, die)}"
    return " or ".join(map(figure, sorted(wanted)))


def shown(thrown: Sequence[Number]) -> str:
    """The faces as a list in words; or, if there are many, their number and range."""
    if len(thrown) > _MOST_LISTED:
        return f"{len(thrown):,} faces from {amount(min(thrown))} to {amount(max(thrown))}"
    return listing(map(amount, thrown)) if thrown else "nothing"


def thrown_again(old: Sequence[int], new: Sequence[int], *, explode: bool) -> str:
    """As in "Two 6s explode, giving 3 and 5." """
    one = len(old) == 1
    singular, plural = ("explodes", "explode") if explode else ("is rerolled", "are rerolled")
    verb = singular if one else plural
    alike = len(set(old)) == 1
    dice = capital(spelt(len(old), figure(old[0]))) if alike else f"The {shown(old)}"
    return f"{dice} {verb}, giving {shown(new)}."


def addition(numbers: Sequence[Number]) -> str:
    """As in "3 + 5 − 1 = 7"."""
    return f"{written(Operation('+', tuple(numbers)))} = {amount(sum(numbers))}"


def summed(thrown: Sequence[Number]) -> str:
    if len(thrown) > _MOST_LISTED:
        return f"The {len(thrown):,} dice add up to {amount(sum(thrown))}."
    return f"{addition(thrown)}."


def counted(count: int, wanted: Condition, die: range | None, noun: str, result: str) -> str:
    """As in "Three dice show 6 or more: 3 successes"."""
    if die and not any(map(wanted.met, die)):
        return f"A {die_name(die)} has no face that would count: {many(0, result)}."
    subject = capital(spelt(count, noun)) if count else f"No {noun}"
    verb = "shows" if count < 2 else "show"
    return f"{subject} {verb} {condition(wanted, die)}: {many(count, result)}."
