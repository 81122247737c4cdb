"""An opposed roll for a game that has no rule for one: the two levels are compared.

A game adds `reading(book)` to its rulebook. It subclasses `Contest` with that `rule` and with its
own action as `first` and `second`, and `Oppose` with that `contest` and with its own move.
"""

from collections.abc import Sequence
from typing import ClassVar

from pyrules.core.action import Action, Outcome
from pyrules.core.deeds import Button
from pyrules.core.dice import Dice
from pyrules.core.errors import InputError
from pyrules.core.forms.form import part
from pyrules.core.moves import Move
from pyrules.core.odds import counting
from pyrules.core.odds.odds import FAILURE, IMPOSSIBLE, SUCCESS, TIE, Judgement, Odds
from pyrules.core.result import Choice, Likelihood, Prompt, Result, gathered
from pyrules.core.rules import Rule, Rulebook, Say, prefixed, quiet
from pyrules.core.scene import Scene
from pyrules.core.words import figure, percent


def reading(book: Rulebook, more: str = "") -> Rule:
    """Add the rule to `book` and return it. `more` is what else holds in this game."""
    return book.reading(
        "opposed",
        "Opposed rolls",
        f"""The game has no rule for two characters who roll against each other. Each makes their
        own roll, and the higher level wins by the difference. Equal levels are a tie, left to the
        GM. {more}""",
    )


def _level(verdict: str | None, level: int | None) -> int:
    """A roll that has no level counts 1 if it succeeds."""
    return int(verdict == SUCCESS) if level is None else level


def judge(margin: int) -> Judgement:
    return SUCCESS if margin > 0 else FAILURE if margin else TIE, margin


def compared(rule: Rule, names: Sequence[str], levels: Sequence[int], say: Say) -> Result:
    """The verdict and the margin of the first of two levels."""
    verdict, margin = judge(lead := levels[0] - levels[1])
    title = f"{names[lead < 0]} wins by {abs(lead)}" if lead else "A tie"
    both = f"{names[0]} has {figure(levels[0])}, and {names[1]} has {figure(levels[1])}"
    say(rule, f"{both}: {title if lead else 'a tie'}.")
    meaning = f"{both}." if lead else f"{both}. The GM decides what comes of it."
    return Result(verdict, margin, title, meaning)


class Contest(Action):
    """Set two rolls against each other. The verdict and the margin are the first one's."""

    rule: ClassVar[Rule]

    first: Action = part("First roll", Action)
    second: Action = part("Opposing roll", Action)

    def sides(self) -> list[Action]:
        """The two rolls, under this contest's rulings if it has any."""
        rulings = getattr(self, "rulings", None)
        return [side.under(rulings) if rulings else side for side in (self.first, self.second)]

    def handicaps(self) -> tuple[int, int]:
        """What comes off each side's level before the two are compared."""
        return 0, 0

    def odds_of(self, side: Action) -> Odds:
        return side.count_odds()

    def names(self) -> tuple[str, str]:
        first, second = self.first.who or "First", self.second.who or "Second"
        return (first, second) if first != second else (f"{first} (1)", f"{second} (2)")

    def play(self, dice: Dice, say: Say) -> Result:
        names, results, levels = self.names(), [], []
        for name, side, handicap in zip(names, self.sides(), self.handicaps(), strict=True):
            results.append(result := side.play(dice, prefixed(name, say)))
            levels.append((level := _level(result.verdict, result.level)) - handicap)
            if handicap:
                less = f"{figure(level)} − {handicap} = {figure(levels[-1])}"
                say(self.rule, f"{name}'s roll is harder by {handicap}: {less}.")
        values = {"levels": levels, "verdicts": [result.verdict for result in results]}
        tray = gathered(zip(names, results, strict=True))
        return compared(self.rule, names, levels, say)._replace(values=values, dice=tray)

    def apart(self, outcome: Outcome) -> list[Outcome]:
        """Each side's own outcome, from the dice of the whole."""
        dice, outcomes = Dice(outcome.faces), []
        for side in self.sides():
            start, result = len(dice.faces), side.play(dice, quiet)
            outcomes.append(Outcome(result, (), dice.faces[start:], side))
        return outcomes

    def count_odds(self) -> Odds:
        ours, theirs = map(self.odds_of, self.sides())
        own, other = self.handicaps()
        margins = counting.added(
            _levels(ours).map(lambda level: level - own),
            _levels(theirs).map(lambda level: other - level),
        )
        return Odds.judged(margins, judge)

    def effort(self) -> float:
        return 2 * sum(side.effort() for side in self.sides())

    def likelihood(self, outcome: Outcome) -> Likelihood:
        odds, (first, second) = self.odds(), self.names()
        wins, loses, ties = (percent(odds.chance(each)) for each in (SUCCESS, FAILURE, TIE))
        luck = [
            each._replace(roller=roller)
            for roller, side in enumerate(self.apart(outcome))
            for each in side.against_odds.luck
        ]
        return Likelihood(f"{first} wins {wins} of the time, {second} {loses}; {ties} tie.", luck)

    def prompt(self) -> Prompt:
        names, prompts = self.names(), [side.prompt() for side in self.sides()]
        ours, theirs = (each.caption or "a roll" for each in prompts)
        told = (" · ".join((each.preview or each.caption).splitlines()) for each in prompts)
        preview = "\n".join(f"{name}: {line}" for name, line in zip(names, told, strict=True))
        caption = f"{ours}, against {names[1]} ({theirs})"
        return Prompt(caption, preview, [Choice("Roll both", {}, "the higher level wins")])


def _levels(odds: Odds) -> counting.Tallies:
    """An open end counts as its lowest level, so that sum is not exact."""
    ways = counting.regrouped(odds.ways, lambda judgement: _level(*judgement))
    return counting.Tallies(ways, odds.total, False, odds.exact and not odds.open_ended)


class Oppose(Move):
    """Two characters' rolls, each from their own sheet and paid for by them."""

    title = "Opposed"
    contest: ClassVar[type[Contest]]

    first: Move = part("Own roll", Move)
    second: Move = part("Against", Move, another=True)

    def action(self, scene: Scene) -> Contest:
        if self.first.who == self.second.who:
            raise InputError("second", "an opposed roll takes two characters.")
        return self.contest(first=self.first.action(scene), second=self.second.action(scene))

    def rollers(self) -> list[str]:
        return [self.first.who, self.second.who]

    def opponent(self) -> str:
        return self.second.who

    def aimed_at(self, scene: Scene) -> list[str]:
        return [self.second.who]

    def log_caption(self, action: Action, targets: Sequence[str]) -> str:
        return action.prompt().caption  # It names the opponent.

    def _sides(self, outcome: Outcome) -> list[tuple[Move, Outcome]]:
        """Each move with its own outcome; none if the GM has called the contest impossible."""
        assert isinstance(outcome.action, Contest)
        sides = zip((self.first, self.second), outcome.action.apart(outcome), strict=True)
        return [] if outcome.verdict == IMPOSSIBLE else list(sides)

    def settle(self, scene: Scene, outcome: Outcome) -> None:
        for move, own in self._sides(outcome):
            move.settle(scene, own)

    def sequels(self, scene: Scene, outcome: Outcome) -> list[Button]:
        return [
            offer._replace(label=f"{own.action.who}: {offer.label}")
            for move, own in self._sides(outcome)
            for offer in move.sequels(scene, own)
        ]
