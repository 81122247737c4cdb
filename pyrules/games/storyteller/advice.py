"""Numbers for a player's decisions, and the choices that follow a roll."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import comb, prod

from pyrules.core import BOTCH, Advice, Choice, Odds, Tip
from pyrules.core.words import listing, many, percent

from . import mechanics, odds
from .mechanics import LEAST_SHARE, MOST_RETRIES, Attempt

MOST_SPLITS_LISTED = 5000
WILLPOWER = "What a point of Willpower would buy"


def _retry(attempt: Attempt) -> Attempt | None:
    """The next try at the same action, if there can be one. Willpower was for this try only."""
    if attempt.attack:
        return None  # Another attack takes another action.
    if attempt.kind == "action" and attempt.possible and attempt.retries < MOST_RETRIES:
        return attempt._replace(retries=attempt.retries + 1, willpower=False)
    return None


def _prospects(attempt: Attempt) -> str:
    if not attempt.possible:
        return "impossible"
    chances = odds.of_test(attempt)
    return f"{percent(chances.chance())} success, {percent(chances.chance(BOTCH))} botch"


def after_failure(attempt: Attempt) -> list[Choice]:
    if not (retry := _retry(attempt)):
        return []
    label = f"Try again at {retry.full_difficulty}"
    changes = {"retries": retry.retries} | ({"willpower": False} if attempt.willpower else {})
    return [Choice(label, changes, _prospects(retry), fresh=True)]


def retry_or_helper(attempt: Attempt) -> list[Advice]:
    if not (retry := _retry(attempt)):
        return []
    own = odds.of_test(attempt)
    alone = own.chance()
    either = alone + (1 - alone) * odds.of_test(retry).chance()
    again = f"A retry at {retry.full_difficulty}: {_prospects(retry)}."
    tips = [Tip(f"{again} Within two tries: {percent(either)}.")]
    for pool in (3, 5):
        helper = odds.of_test(Attempt(pool, attempt.difficulty, attempt.rulings))
        team = odds.of_team([own, helper], attempt.rulings).chance()
        tips.append(Tip(f"A helper with {pool} dice: {percent(alone)} → {percent(team)}."))
    return [Advice("A retry or a helper", tips)]


def willed(attempt: Attempt) -> Attempt | None:
    """The attempt with Willpower, if a point can still be spent on it."""
    can = attempt.may_spend_willpower and not (attempt.willpower or attempt.drained)
    return attempt._replace(willpower=True) if can else None


def worth_of_willpower(attempt: Attempt) -> str:
    """What a point would buy, as a note for the main button."""
    if not (spent := willed(attempt)):
        return ""
    if not spent.over:
        return "with Willpower: 100%, and one more success"
    chance = odds.of_test(spent, rarest=1).chance()
    return f"with Willpower: {percent(chance)}" if chance else ""


def willpower(attempt: Attempt) -> list[Advice]:
    if not (spent := willed(attempt)):
        return []
    before, after = odds.of_test(attempt), odds.of_test(spent)

    def change(chance: Callable[[Odds], Fraction]) -> str:
        return f"{percent(chance(before))} → {percent(chance(after))}"

    text = f"Success {change(Odds.chance)}"
    if before.chance(BOTCH):
        text += f", botch {change(lambda each: each.chance(BOTCH))}"
    if after.chance_of_level(lambda level: level >= 3):
        text += f", level 3 or more {change(lambda each: each.chance_of_level(lambda n: n >= 3))}"
    return [Advice(WILLPOWER, [Tip(f"{text}.", {"willpower": True})])]


def willpower_among(
    attempts: Sequence[Attempt], aim: str, combine: Callable[[list[Odds]], Odds]
) -> list[Advice]:
    """For each of several rolls, what Willpower does to the chance of their common `aim`."""
    spenders = {at: spent for at, each in enumerate(attempts) if (spent := willed(each))}

    def tips() -> Iterator[Tip]:
        each = [odds.of_test(attempt) for attempt in attempts]
        before = percent(combine(each).chance())
        for at, spent in spenders.items():
            after = combine([*each[:at], odds.of_test(spent), *each[at + 1 :]]).chance()
            yield Tip(f"{spent.who}: {aim} {before} → {percent(after)}.")

    return [Advice(WILLPOWER, tips())] if spenders else []


def last_helper(name: str, without: Odds, with_them: Odds) -> Advice:
    before, after = percent(without.chance()), percent(with_them.chance())
    tip = Tip(f"{name} takes the team from {before} to {after}.")
    return Advice("What the last helper is worth", [tip])


def splits(parts: Sequence[Attempt], pool: int, opposed: Mapping[int, Odds] = {}) -> Advice:
    """Every legal split of `pool`, ranked by the chance that all of its parts succeed.

    `opposed` has the odds of each opponent's roll, by the index of the part.
    """
    spare = pool - mechanics.dice_for_split(len(parts))
    legal = comb(spare + len(parts) - 1, spare)
    if legal > MOST_SPLITS_LISTED:
        tip = Tip(f"There are {legal:,} legal splits; the limit is {MOST_SPLITS_LISTED:,}.")
        return Advice("Too many splits to list", [tip])
    return Advice(f"{many(legal, 'legal split')}, best first", _ranked(parts, spare, opposed))


def _ranked(parts: Sequence[Attempt], spare: int, opposed: Mapping[int, Odds]) -> Iterator[Tip]:
    by_pool, pools = cache(odds.by_pool), range(LEAST_SHARE, LEAST_SHARE + spare + 1)
    chances = [by_pool(part._replace(pool=0, who=""), pools) for part in parts]
    for index, theirs in opposed.items():
        ours = (odds.of_test(parts[index]._replace(pool=pool)) for pool in pools)
        chances[index] = [odds.of_contest(each, theirs).chance() for each in ours]
    # Floats only rank the splits. What is shown is worked out exactly.
    ranks: list[tuple[float, int, tuple[int, ...]]] = [(1.0, spare, ())]
    for number, row in enumerate(chances, 1):
        rough = [float(each) for each in row]
        ranks = [
            (so_far * rough[extra], left - extra, (*extras, extra))
            for so_far, left, extras in ranks
            for extra in range(left if number == len(parts) else 0, left + 1)
        ]
    for _, _, extras in sorted(ranks, reverse=True):
        shares = [LEAST_SHARE + extra for extra in extras]
        each = [row[extra] for row, extra in zip(chances, extras, strict=True)]
        every = percent(prod(each, start=Fraction(1)))
        text = f"{' + '.join(map(str, shares))}: {listing(map(percent, each))}; all {every}."
        yield Tip(text, {"shares": shares})


def second_throw(chances: Odds, initiative: int) -> Choice:
    better, same, worse = chances.against(initiative)
    worth = "worth it" if better > worse else "not worth it"
    result = f"{percent(better)} better, {percent(same)} the same, {percent(worse)} worse: {worth}"
    return Choice("Reroll with Nerves of Steel", {"reroll": True}, result)
