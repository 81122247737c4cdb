"""Counts the ways in which one handful of dice can reach each total.

Endless explosions are followed up to a `cut`: every total from there on is counted as one that
is at least the cut. `reach.py` works out where that can be felt.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, comb, factorial, gcd, lcm, log, prod
from typing import Literal, NamedTuple, cast

from pyrules.core.odds import counting, polynomials
from pyrules.core.odds.counting import Tallies, regrouped
from pyrules.core.odds.polynomials import Polynomial, add_to

from . import endless
from .endless import Worth
from .handful import SUMMED, Handful, Reroll
from .ranking import Kind, ranked

Method = Literal["alike", "series", "topped", "endless", "cases"]
Case = tuple[int, list[Kind[int]]]  # Its ways to come about, and its dice.

_RAREST = counting.RAREST * 50  # For each of as many exploding handfuls as a formula can hold.


class Throws(NamedTuple):
    """The ways for one die to end on each value, after any rerolls."""

    stops: Polynomial
    tops: Polynomial  # These explode.
    later_stops: Polynomial  # For a die that an explosion brought in.
    later_tops: Polynomial
    total: int

    def by(self, worth: Worth) -> "Throws":
        if worth is int:
            return self
        stops, tops = regrouped(self.stops, worth), regrouped(self.tops, worth)
        if self.later_stops is self.stops:
            return Throws(stops, tops, stops, tops, self.total)
        later_stops, later_tops = (
            regrouped(self.later_stops, worth),
            regrouped(self.later_tops, worth),
        )
        return Throws(stops, tops, later_stops, later_tops, self.total)


def throws_of(handful: Handful) -> Throws:
    """The ways for one die of a handful to fall."""
    die, explosion = handful.die, handful.explosion
    ways = dict.fromkeys(die, 1)
    if reroll := handful.reroll:
        again, staying = (len(reroll.faces), len(die)) if reroll.once else (0, 1)
        ways = {face: again + (0 if face in reroll.faces else staying) for face in die}
        ways = {face: weight for face, weight in ways.items() if weight}
    total = sum(ways.values())
    tops = {face: ways.pop(face) for face in explosion.faces if face in ways} if explosion else {}
    if handful.has_limits() and not (tops and explosion and explosion.compounds):
        ways, tops = regrouped(ways, handful.limited), regrouped(tops, handful.limited)
    if explosion and explosion.penetrates:
        return Throws(
            ways, tops, regrouped(ways, lambda n: n - 1), regrouped(tops, lambda n: n - 1), total
        )
    if explosion and explosion.extent != "endless":
        return Throws(ways, tops, _merged(ways, tops), {}, total)
    return Throws(ways, tops, ways, tops, total)


def _merged(first: Polynomial, second: Polynomial) -> Polynomial:
    both = dict(first)
    add_to(both, second, 1, 0)
    return both


def worth_of(handful: Handful) -> Worth:
    """What a kept die of each value adds to the handful's total."""
    return int if handful.scoring.adds_values() else cast("Worth", handful.scoring.worth)


def rising_opposite(handful: Handful) -> Handful | None:
    """For dice that explode only on failures: the same with successes and failures swapped."""
    scoring, explosion = handful.scoring, handful.explosion
    if not (scoring.failures and explosion) or explosion.compounds:
        return None
    worths = set(map(scoring.worth, throws_of(handful).later_tops))
    if -1 not in worths or 1 in worths:
        return None
    swapped = scoring._replace(successes=scoring.failures, failures=scoring.successes)
    return handful._replace(scoring=swapped)


def most_explosions(throws: Throws, dice: int) -> int:
    """More explosions than this are too rare to list (a Chernoff bound)."""
    if not throws.tops:
        return 0
    chance = sum(throws.tops.values()) / throws.total
    if dice == 1:
        return ceil(log(_RAREST) / -log(chance)) - 1
    most = (dice * log(2) + log(_RAREST)) / log((1 / chance + 1) / 2)
    # That bound is loose. One step towards the tightest stays above it.
    spread = dice * log((1 - chance) * (1 + most / dice)) + most * log(1 + dice / most)
    return ceil(min(most, (spread + log(_RAREST)) / -log(chance)))


def method(handful: Handful, throws: Throws) -> Method:
    """The quickest way to count `handful`."""
    explosion, scoring = handful.explosion, handful.scoring
    if not explosion or not throws.tops:
        return "cases" if handful.unique else "alike"
    if explosion.compounds:
        is_sum = scoring.adds_values() and not (scoring.keeps or handful.has_limits())
        return "series" if is_sum else "alike"
    if explosion.extent != "endless":
        return "cases" if scoring.keeps or explosion.extent == "one die" else "alike"
    rises = scoring.adds_values() or min(map(scoring.worth, throws.later_tops)) >= 0
    if rises and not scoring.keeps:
        return "series"
    if scoring.only_drops() and not rises:
        return "cases"
    simple = len(scoring.keeps) == 1 and not (explosion.penetrates or handful.reroll)
    return "topped" if simple and explosion.faces == {handful.die[-1]} else "endless"


def tallies(handful: Handful, cut: int = 0, worth: Worth | None = None) -> Tallies:
    """The ways to each total, or to each sum of another `worth` of the kept dice."""
    dice = handful.dice
    if handful.is_ordinary():
        if handful.scoring is SUMMED and not worth:
            return counting.pool(counting.die(handful.die), dice)
        if not handful.scoring.keeps:
            return counting.pool(counting.die(map(worth or worth_of(handful), handful.die)), dice)
        places = handful.scoring.kept(dice)
        if not worth and (not places.start or places.stop == dice):
            return _kept(_face_worths(handful), dice, places)
    throws, worth = throws_of(handful), worth or worth_of(handful)
    match method(handful, throws):
        case "series":
            return series(throws.by(worth), dice, cut)
        case "topped":
            return _topped(handful, cut)
        case "endless":
            return _endless(handful, throws, worth, cut)
        case "cases":
            return _cases(handful, throws, worth)
    return _alike(handful, throws, worth, cut)


def _alike(handful: Handful, throws: Throws, worth: Worth, cut: int) -> Tallies:
    """Each die ends as one value, with what it brings in, so the dice are a plain pool."""
    dice, places = handful.dice, handful.scoring.kept(handful.dice)
    if handful.explosion and handful.explosion.compounds:
        one = series(throws, 1, cut).map(handful.limited)
    elif throws.tops:
        one, worth = series(throws.by(worth), 1, cut), int
    else:
        one = Tallies(throws.stops, throws.total)
    if len(places) == dice:
        return counting.pool(one.map(worth), dice)
    kinds, total = [Kind(one.ways, dice)], one.total**dice
    if not (throws.tops and places and worth is int) or ends_below(handful, cut):
        return Tallies(ranked(kinds, places, worth), total)
    sums = ranked(kinds, places, worth, below=cut)  # Most of the work would be past the cut.
    if rest := total - sum(sums.values()):
        sums[cut] = rest
    return Tallies(sums, total)


def ends_below(handful: Handful, cut: int) -> bool:
    """Whether the greatest value of a compounding die is under `cut`, which then has no effect."""
    compounds = bool(handful.explosion and handful.explosion.compounds)
    return compounds and handful.most is not None and handful.most < cut


def _kept(worths: Sequence[int], dice: int, places: range) -> Tallies:
    return counting.ranked(worths if places.stop == dice else worths[::-1], dice, len(places))


def series(throws: Throws, dice: int, cut: int, *, early: bool = False) -> Tallies:
    """The sum of exploding dice whose later tops are worth 0 or more.

    One die is (stops + tops × later_stops / (total − later_tops)) / total, as polynomials.
    If `early`, it stops before the cut, as soon as the rest are too rare to list.
    """
    stops, tops, later_stops, later_tops, sides = throws
    bottom = {0: sides}
    add_to(bottom, later_tops, -1, 0)
    if stops == later_stops and tops == later_tops:
        top, each = stops, bottom[0]
    else:
        top, each = polynomials.times(tops, later_stops), sides * bottom[0]
        for worth, ways in bottom.items():
            add_to(top, stops, ways, worth)
        common = gcd(each, *top.values())
        top, each = {worth: ways // common for worth, ways in top.items() if ways}, each // common
    if len(bottom) == 1:
        return counting.pool(Tallies(top, each), dice)
    low = min(top)
    scale = bottom[0] ** ((cut - low * dice) // min(bottom.keys() - {0}))
    total = left = each**dice * scale
    if dice == 1 and len(bottom) == 2 and max(top) - low < max(bottom) and not early:
        return _waves(top, bottom, scale, total, cut)
    shifted = {worth - low: ways for worth, ways in top.items()}
    weights = polynomials.series(shifted, bottom, dice, top[low] ** dice * scale)
    found, rare = {}, total // counting.RAREST if early else 0
    for tally, weight in enumerate(weights, low * dice):
        if tally >= cut or left <= rare:
            break
        if weight:
            found[tally] = weight
            left -= weight
    return Tallies(found | {tally: left}, total, open_ended=early)


def _waves(top: Polynomial, bottom: Polynomial, scale: int, total: int, cut: int) -> Tallies:
    """`series` for one die whose totals tell how often it exploded.

    Each explosion repeats the ways of the one before, which saves a division for each total.
    """
    (_, sides), (step, again) = bottom.items()
    found = {}
    for gain in range(0, cut - min(top), step):
        for worth, ways in top.items():
            if worth + gain < cut:
                found[worth + gain] = ways * scale
        scale = scale * -again // sides
    found[cut] = total - sum(found.values())
    return Tallies(found, total)


def until_rare(handful: Handful) -> Tallies | None:
    """The totals of exploding dice, with the rarest gathered; or None if that needs a plan."""
    throws = throws_of(handful)
    if method(handful, throws) != "series":
        return None
    worths, dice = throws.by(worth_of(handful)), handful.dice
    highest = max(0, *worths.stops, *worths.tops, *worths.later_stops, *worths.later_tops)
    return series(worths, dice, (dice + most_explosions(throws, dice)) * highest + 1, early=True)


def topped_depth(handful: Handful, cut: int) -> int:
    """How many explosions `_topped` follows."""
    keep, worths = handful.scoring.keeps[0], _face_worths(handful)
    if not (keep.drops and worths[-1]):
        return keep.number
    return keep.number + (cut - handful.dice * min(0, *worths)) // worths[-1] + 1


def _face_worths(handful: Handful) -> Sequence[int]:
    """Summed faces stay a range, which is counted faster."""
    values: Sequence[int] = handful.die
    if handful.least is not None or handful.most is not None:
        values = list(map(handful.value, values))
    return values if handful.scoring.adds_values() else list(map(worth_of(handful), values))


def _topped(handful: Handful, cut: int) -> Tallies:
    """Dice that explode on their top face end as that many smaller dice, beside some top faces."""
    dice, worths = handful.dice, _face_worths(handful)
    stopped: dict[range, Tallies] = {}
    cases, number = [], handful.scoring.keeps[0].number
    runs = counting.rerolls(len(worths), dice, topped_depth(handful, cut))
    for tops, ways in enumerate(runs[: number + 1]):
        places = handful.scoring.kept(dice + tops)
        lower = range(places.start, min(places.stop, dice))
        if lower not in stopped:
            stopped[lower] = _kept(worths[:-1], dice, lower)
        cases.append((ways, stopped[lower], worths[-1] * (len(places) - len(lower))))
    _, sums, bonus = cases[-1]  # With all dropped that can be, each further top face only adds.
    cases += [(ways, sums, bonus + worths[-1] * n) for n, ways in enumerate(runs[number + 1 :], 1)]
    return counting.mixed(cases)


def _endless(handful: Handful, throws: Throws, worth: Worth, cut: int) -> Tallies:
    """Every run of explosions is counted, and then the rolls with few dice are put right."""
    scoring, sides, found = handful.scoring, throws.total, Polynomial()
    needed = endless.needed(scoring)
    most = max(handful.dice, needed)
    scale = prod(base**power for base, power in endless_scale(handful, throws, cut))
    for orders, kinds, runs in explosion_cases(handful, throws):
        tops, thrown = Kind(throws.later_tops, -runs, False, sides, scale), _thrown(kinds)
        sums = endless.kept([*kinds, tops], scoring, worth, cut)
        add_to(found, sums, orders * sides ** (most - thrown + runs), 0)
        for ways, few in _followed(kinds, runs, throws, needed - thrown - 1):
            ways *= orders * sides ** (most - _thrown(few))
            add_to(found, ranked(few, scoring.kept(_thrown(few)), worth), ways * scale, 0)
            add_to(
                found, endless.kept([*few, tops._replace(dice=0)], scoring, worth, cut), -ways, 0
            )
    total = sides**most * scale
    add_to(found, {cut: total - sum(found.values())}, 1, 0)
    return Tallies({tally: ways for tally, ways in found.items() if ways}, total)


def endless_scale(handful: Handful, throws: Throws, cut: int) -> list[tuple[int, int]]:
    """A denominator for every chance that `_endless` meets, as numbers and their powers."""
    sides, worths = throws.total, regrouped(throws.later_tops, worth_of(handful))
    needed = endless.needed(handful.scoring)
    factors = [(lcm(*range(sides - sum(worths.values()), sides + 1)), handful.dice + needed)]
    if handful.scoring.only_drops() and (step := min(filter(None, worths), default=0)):
        # A series starts below zero, by what is dropped and by the failures.
        longest = cut + needed * max(*throws.tops, *throws.stops, 1) + 2 * handful.dice + needed
        factors.append((lcm(*range(sides - worths.get(0, 0), sides + 1)), longest // step))
    return factors


def _cases(handful: Handful, throws: Throws, worth: Worth) -> Tallies:
    """Each case fixes how many dice of each kind there are in the end."""
    if handful.unique:
        cases = _unique_cases(handful, handful.unique)
        total = sum(ways * prod(kind.total() for kind in kinds) for ways, kinds in cases)
    else:
        cases = list(followed_cases(handful, throws))
        most = max(_thrown(kinds) for _, kinds in cases)
        cases = [(ways * throws.total ** (most - _thrown(kinds)), kinds) for ways, kinds in cases]
        total = throws.total**most
    found: Polynomial = {}
    face_worth = (lambda face: worth(handful.value(face))) if handful.unique else worth
    for ways, kinds in cases:
        add_to(found, ranked(kinds, handful.scoring.kept(_thrown(kinds)), face_worth), ways, 0)
    found[max(found)] += total - sum(found.values())  # The runs that were not followed.
    return Tallies(found, total)


def _thrown(kinds: list[Kind[int]]) -> int:
    return sum(kind.dice for kind in kinds)


def _unique_cases(handful: Handful, unique: Reroll) -> list[Case]:
    """Dice that differ, dice with a face that may repeat, and dice that were rerolled once."""
    dice, sides, every = handful.dice, len(handful.die), dict.fromkeys(handful.die, 1)
    single = dict.fromkeys(unique.faces, 1)
    free = dict.fromkeys(every.keys() - unique.faces, 1)
    most = min(dice, len(single))
    if not (free or unique.once):
        return [(1, [Kind(single, dice, distinct=True)])]
    # By the number of dice that differ and of those rerolled. Each die has `whole` ways.
    ways = Counter({(0, 0): 1})
    whole = sides**2 if unique.once else lcm(*range(sides - most, sides + 1))
    for _ in range(dice):
        old, ways = ways, Counter()
        for (differ, again), weight in old.items():
            each = weight * whole // (sides if unique.once else sides - differ)
            if differ < most:
                ways[differ + 1, again] += each
            if free:
                ways[differ, again] += each
            if differ and unique.once:
                ways[differ, again + 1] += each // sides * differ
    return [
        (
            weight * factorial(differ),
            [Kind(single, differ, True), Kind(every, again), Kind(free, dice - differ - again)],
        )
        for (differ, again), weight in ways.items()
    ]


def explosion_cases(handful: Handful, throws: Throws) -> Iterator[tuple[int, list[Kind[int]], int]]:
    """The number of orders in which each case can come about, its dice, and its endless runs."""
    dice, explosion = handful.dice, handful.explosion
    stops, tops, later_stops, later_tops, _ = throws
    assert explosion
    if later_tops and not explosion.penetrates:
        yield 1, [Kind(stops, dice)], dice
        return
    for exploded in range(dice + 1):
        later = min(exploded, 1) if explosion.extent == "one die" else exploded
        kinds = [Kind(stops, dice - exploded), Kind(tops, exploded), Kind(later_stops, later)]
        yield comb(dice, exploded), kinds, later if later_tops else 0


def followed_cases(handful: Handful, throws: Throws) -> Iterator[Case]:
    """The cases with each run followed until more explosions are too rare to list."""
    depth = most_explosions(throws, handful.dice) if throws.later_tops else 0
    for orders, kinds, runs in explosion_cases(handful, throws):
        for ways, dice in _followed(kinds, runs, throws, depth):
            yield orders * ways, dice


def _followed(kinds: list[Kind[int]], runs: int, throws: Throws, depth: int) -> Iterator[Case]:
    """`kinds` with each number of dice, up to `depth`, that go on exploding in the `runs`."""
    for more in range(depth + 1 if runs else min(depth + 1, 1)):
        yield comb(runs + more - 1, more) if runs else 1, [*kinds, Kind(throws.later_tops, more)]
