"""Builds a `Handful` or a `Scoring` from modifiers whose numbers are known."""

from collections.abc import Sequence
from math import floor

from pyrules.core import InputError, LimitError
from pyrules.core.dice import FUDGE
from pyrules.core.words import figure

from .arithmetic import Number
from .handful import NO_FACES, SUMMED, Condition, Explosion, Handful, Keep, Reroll, Scoring
from .tree import Modifier

MOST_DICE = 1000
MOST_SIDES = 1000

KEEPS = ("kh", "kl", "dh", "dl")
SCORINGS = (*KEEPS, "k", "p", "count", "df", "sf")
_OPPOSITES = {">=": "<", "<=": ">", ">": "<=", "<": ">=", "=": "<>", "<>": "="}
_EXPLOSIONS = {
    "!": Explosion(NO_FACES),
    "!!": Explosion(NO_FACES, compounds=True),
    "!p": Explosion(NO_FACES, penetrates=True),
    "!!p": Explosion(NO_FACES, compounds=True, penetrates=True),
    "xo": Explosion(NO_FACES, "once"),
    "ra": Explosion(NO_FACES, "one die"),
}


class ModifierError(InputError):
    """A modifier that does not suit its dice. `at` is its place in the text."""

    def __init__(self, modifier: Modifier, cause: str) -> None:
        super().__init__("formula", cause)
        self.at = modifier.at


def die_of(sides: Number | range) -> range:
    """The faces of a die. Raises `InputError` if there is no such die."""
    if isinstance(sides, range):
        return sides
    if sides < 1:
        raise InputError("formula", "a die needs at least 1 side.")
    if sides > MOST_SIDES:
        raise LimitError("formula", f"the limit is {MOST_SIDES:,} sides.")
    return range(1, floor(sides) + 1)


def too_many_dice() -> LimitError:
    return LimitError("formula", f"the limit is {MOST_DICE:,} dice in a formula.")


def handful_of(dice: Number, sides: Number | range, modifiers: Sequence[Modifier]) -> Handful:
    """Raises `InputError` for dice that cannot be rolled."""
    if dice < 0:
        raise InputError("formula", f"this asks for {figure(floor(dice))} dice.")
    if dice > MOST_DICE:
        raise too_many_dice()
    handful = Handful(floor(dice), die_of(sides), scoring_of(modifiers) if modifiers else SUMMED)
    for modifier in modifiers:
        if modifier.word == "df":
            _refuse_overlap(handful, modifier)
        elif modifier.word not in SCORINGS:
            handful = _modified(handful, modifier)
            _refuse_clash(handful, modifier)
    return handful if handful.dice else Handful(0, handful.die, handful.scoring)


def scoring_of(modifiers: Sequence[Modifier]) -> Scoring:
    """What the modifiers say about keeping, dropping and counting."""
    keeps, only, successes, failures = SUMMED
    for modifier in modifiers:
        word = modifier.word
        if word in KEEPS:
            number = max(floor(_number(modifier, 1)), 0)
            keeps += (Keep(word[0] == "d", word[1] == "h", number),)
        elif word in ("k", "p"):
            symbol = modifier.symbol if word == "k" else _OPPOSITES[modifier.symbol]
            only += (Condition(symbol, _number(modifier, 0)),)
        elif word == "count" and not successes:
            successes = Condition(modifier.symbol, _number(modifier, 0))
        elif word in ("df", "sf") and not failures:
            failures = Condition(modifier.symbol, _number(modifier, 0))
        elif word in SCORINGS:
            raise ModifierError(modifier, "successes and failures are each counted only once.")
        if keeps and only:
            raise ModifierError(modifier, "keep either by rank, as in kh3, or by face, as in k>3.")
    return Scoring(keeps, only, successes, failures)


def _number(modifier: Modifier, default: int) -> Number:
    if type(modifier.number) is int:
        return modifier.number
    if modifier.number is None:
        return default
    assert isinstance(modifier.number, Number), "names are looked up before dice are built"
    return modifier.number


def _faces(die: range, modifier: Modifier, default: int) -> frozenset[int]:
    if modifier.number is None:
        return frozenset((default,))
    return frozenset(filter(Condition(modifier.symbol, _number(modifier, 0)).met, die))


def _modified(handful: Handful, modifier: Modifier) -> Handful:
    die, word = handful.die, modifier.word
    if word in _EXPLOSIONS:
        if handful.explosion:
            raise ModifierError(modifier, "these dice already explode.")
        explosion = Explosion(_faces(die, modifier, die[-1]), *_EXPLOSIONS[word][1:])
        return handful._replace(explosion=explosion if explosion.faces else None)
    if word in ("ro", "rr"):
        faces, once = handful.reroll or (NO_FACES, word == "ro")
        if once != (word == "ro"):
            raise ModifierError(modifier, "reroll either once or until clear, not both.")
        faces |= _faces(die, modifier, die[0])
        return handful._replace(reroll=Reroll(faces, once) if faces else None)
    if word in ("u", "uo"):
        faces = frozenset(die) if modifier.number is None else _faces(die, modifier, 0)
        return handful._replace(unique=Reroll(faces, word == "uo") if faces else None)
    if word in ("min", "max"):
        limit = floor(_number(modifier, 0))
        return handful._replace(least=limit) if word == "min" else handful._replace(most=limit)
    return _marked(handful, modifier)


def _marked(handful: Handful, modifier: Modifier) -> Handful:
    """With a modifier that changes only how the tray looks."""
    die = handful.die
    if modifier.word == "crit":
        return handful._replace(criticals=handful.criticals | _faces(die, modifier, die[-1]))
    if modifier.word == "fumble":
        return handful._replace(fumbles=handful.fumbles | _faces(die, modifier, die[0]))
    return handful._replace(order="ascending" if modifier.word == "sa" else "descending")


def _refuse_overlap(handful: Handful, modifier: Modifier) -> None:
    _, _, successes, failures = handful.scoring
    for face in handful.die:
        if successes and failures and failures.met(face) and successes.met(face):
            raise ModifierError(modifier, f"{figure(face)} would be both a success and a failure.")


def _refuse_clash(handful: Handful, modifier: Modifier) -> None:
    die, reroll, explosion = handful.die, handful.reroll, handful.explosion
    never_stay = reroll.faces if reroll and not reroll.once else NO_FACES
    if len(never_stay) == len(die):
        cause = "every face would be rerolled for ever."
    elif explosion and handful.scoring.failures and not handful.scoring.successes:
        cause = "sf cannot be used with dice that explode."
    elif explosion and die == FUDGE:
        cause = "Fudge dice do not explode."
    elif explosion and handful.is_endless() and len(explosion.faces | never_stay) == len(die):
        cause = f"{'a die with 1 side' if len(die) == 1 else 'every face'} would explode for ever."
    elif handful.unique and (reroll or explosion):
        cause = "unique dice cannot also be rerolled or explode."
    elif reroll and explosion and explosion.extent == "one die":
        cause = "ra cannot be used together with a reroll."
    elif handful.dice > len(die) and handful.unique == Reroll(frozenset(die), once=False):
        cause = f"{handful.dice} dice with {len(die)} sides cannot all differ."
    elif handful.most is not None and handful.most < max(die[0], handful.least or die[0]):
        cause = "the greatest value is below the least."
    else:
        return
    raise ModifierError(modifier, cause)
