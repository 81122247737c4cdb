"""What `mechanics` worked out, as steps, titles, previews and dice for the tray."""

from collections.abc import Sequence

from pyrules.core import BOTCH, D10, IMPOSSIBLE, SUCCESS, Choice, Die, Prompt, Result, Say
from pyrules.core.result import gathered
from pyrules.core.rules import Rule, prefixed
from pyrules.core.words import an, capital, figure, is_bare, listing, many, pooled, reached, spelt

from . import mechanics, rulebook
from .mechanics import Attempt, Roll


def named(attempts: Sequence[Attempt], roles: Sequence[str]) -> list[Attempt]:
    """Each attempt under a name of its own: its roller's, or else its role."""
    names = [attempt.who or role for attempt, role in zip(attempts, roles, strict=False)]
    if len(set(names)) < len(names):
        names = [f"{name} ({number})" for number, name in enumerate(names, 1)]
    return [attempt._replace(who=name) for attempt, name in zip(attempts, names, strict=True)]


def opening(attempts: Sequence[Attempt], dice: str, note: str = "") -> list[Choice]:
    """The main button, which says "Roll" only if dice will be thrown."""
    if any(attempt.thrown for attempt in attempts):
        return [Choice(f"Roll {dice}", {}, note)]
    return [Choice("Judge the attempt", {}, "; ".join(filter(None, ["impossible", note])))]


def prompt(attempt: Attempt, note: str) -> Prompt:
    dice = many(attempt.pool, "die")
    caption = attempt.traits or f"{dice} at difficulty {attempt.full_difficulty}"
    button = dice if attempt.kind == "action" else f"{dice} for {attempt.kind}"
    if attempt.willpower:
        button += " with Willpower"
    return Prompt(caption, attempt.traits, opening([attempt], button, note))


def preview(attempts: Sequence[Attempt]) -> str:
    """A line for each roll that comes from traits, with all that bears on it."""
    lines = []
    for attempt in (each for each in attempts if each.traits):
        terms = [attempt.traits, f"difficulty {_difficulty(attempt)}"]
        if attempt.specialty:
            terms.append("specialty")
        if attempt.willpower:
            terms.append("Willpower")
        if attempt.kind != "action":
            terms.append(f"a {attempt.kind} roll")
        lines.append(f"{attempt.who}: {', '.join(terms)}")
    return "\n".join(lines)


def _difficulty(attempt: Attempt) -> str:
    """As in "6" and "6, +1 for being untrained: 7"."""
    raised = ", +1 for being untrained" if attempt.untrained else ""
    if attempt.retries:
        raised += f", +{attempt.retries} for {spelt(attempt.retries, 'failed try')}"
    return f"{attempt.difficulty}{raised}" + (f": {attempt.full_difficulty}" if raised else "")


def test(roll: Roll, say: Say) -> Result:
    attempt, net, level = roll.attempt, roll.net, roll.level
    values = {"target": attempt.target, "net": net}
    _pool(attempt, say)
    if roll.verdict == IMPOSSIBLE:
        return Result(IMPOSSIBLE, level, "Impossible", "The dice cannot do it.", values)

    hits = [die.face for die in roll.dice if die.worth > 0]
    say(rulebook.SUCCESSES, f"{reached(hits, attempt.target)}.")
    if roll.successes > len(hits) and attempt.doubles:
        tens = spelt(hits.count(10), "10")
        say(
            rulebook.TENS,
            f"In the specialty a 10 counts twice: with {tens}, that is {roll.successes}.",
        )
    _rerolls(roll, len(hits), say)
    _ones(roll, say)
    _customs(roll, say)
    if attempt.over and net > 0:
        short = f"A net of {net} is short of the {attempt.over + 1} demanded: a failure."
        met = f"The net less the points over 10: {net} − {attempt.over} = {level}."
        say(rulebook.DEMAND, met if level else short)
    if attempt.attack and roll.verdict != BOTCH:
        title, meaning = _hit(level, say)
    elif attempt.kind == "action":
        title, meaning = _level(roll.verdict, level, say)
    else:
        title = f"{attempt.kind.title()}: {level}"
        meaning = f"{capital(spelt(level, 'success'))} on the {attempt.kind} roll."
    return Result(roll.verdict, level, title, meaning, values, _tray(roll))


def _pool(attempt: Attempt, say: Say) -> None:
    pool, over = many(attempt.pool, "die"), attempt.over
    if attempt.traits or attempt.full_difficulty != attempt.difficulty:
        say(rulebook.POOL, pooled(attempt.traits, attempt.pool))
        _penalty(attempt, say)
        say(rulebook.DIFFICULTY, f"Difficulty {_difficulty(attempt)}.")
    else:
        say(rulebook.POOL, f"{pool} at difficulty {attempt.difficulty}.")
    if not attempt.pool:
        say(rulebook.POOL, "With no dice there is nothing to roll.")
    elif over:
        needed = f"{over + 1} successes"
        say(rulebook.OVER_TEN, f"That is {over} over 10: only 10s count, and it takes {needed}.")
        helps = _helps(attempt)
        if not attempt.possible:
            even = f", even with {listing(helps.values())}" if helps else ""
            say(rulebook.OVER_TEN, f"{pool} cannot give {needed}{even}.")
        elif attempt.pool <= over:
            say(next(iter(helps)), f"With {listing(helps.values())}, {pool} can give that many.")


def _penalty(attempt: Attempt, say: Say) -> None:
    if attempt.penalty:
        say(rulebook.HEALTH, f"{attempt.penalty}.")


def _helps(attempt: Attempt) -> dict[Rule, str]:
    """What lets a pool give more successes than it has dice."""
    helps = {rulebook.WILLPOWER: "Willpower"} if attempt.willpower else {}
    if attempt.doubles:
        helps[rulebook.TENS] = "10s that count twice"
    elif attempt.specialty:
        rerolls = "the specialty's rerolls" if attempt.possible else "one reroll each"
        helps[rulebook.SPECIALTY] = rerolls
    return helps


def _rerolls(roll: Roll, so_far: int, say: Say) -> None:
    for number, wave in enumerate(roll.rerolls):
        faces, gained = [die.face for die in wave], sum(die.worth for die in wave)
        so_far += gained
        told = f"{spelt(len(wave), '10')}, giving {listing(faces)}: {spelt(gained, 'more success')}"
        told += f", making {so_far}." if gained else "."
        if 1 in faces and roll.attempt.kind == "action":
            told += " A rerolled 1 takes nothing away."
        if number:
            say(rulebook.REROLLS, f"Rerolls repeat, so the specialty again rerolls {told}")
        else:
            say(rulebook.SPECIALTY, f"The specialty rerolls {told}")
        if 10 in faces and not roll.attempt.endless:
            say(rulebook.REROLLS, "At this table a rerolled 10 is not rolled again.")


def _ones(roll: Roll, say: Say) -> None:
    ones, net, kind = roll.ones, roll.of_dice, roll.attempt.kind
    if ones:
        take = f"{spelt(ones, '1')} {'takes' if ones == 1 else 'take'} {spelt(ones, 'success')}"
        end = "" if roll.net else " Zero is a failure."
        if roll.verdict == BOTCH:
            end = " Below zero is a botch."
        say(rulebook.ONES, f"{capital(take)} away: {roll.successes} − {ones} = {figure(net)}.{end}")
    elif kind != "action" and any(die.face == 1 for die in roll.all_dice):
        rule, end = (rulebook.DAMAGE, "") if net else (rulebook.NO_BOTCH, ": no botch")
        say(rule, f"In a {kind} roll, 1s take nothing away{end}.")
    elif not roll.net:
        say(rulebook.ONES, "With no successes, it is a failure.")


def _customs(roll: Roll, say: Say) -> None:
    custom = roll.attempt.rulings.botch
    if roll.attempt.willpower and roll.of_dice < 0:
        say(rulebook.WILLPOWER, "Willpower buys one success that no 1 can take: the net is 1.")
    elif roll.attempt.willpower:
        say(rulebook.WILLPOWER, f"Willpower buys one success: {roll.of_dice} + 1 = {roll.net}.")
    elif roll.net < 0 and custom == "never":
        say(rulebook.BOTCHES, "At this table nothing is a botch, so it is a failure.")
    elif roll.net < 0 and custom == "no_successes":
        so = "as here" if roll.verdict == BOTCH else "so this is a failure"
        say(rulebook.BOTCHES, f"At this table a roll botches only if no die succeeds, {so}.")


def _hit(level: int, say: Say) -> tuple[str, str]:
    """The title and the meaning of an attack that is no botch."""
    if not level:
        return "Miss", "The attack does not land."
    if level > 1:
        say(rulebook.BLOW, "Each success after the first adds a die to the damage.")
    return f"Hit ({level})", "It lands, unless the target defends."


def _level(verdict: str, level: int, say: Say) -> tuple[str, str]:
    """The title and the meaning of a result."""
    if verdict == BOTCH:
        return "Botch", "Something goes badly wrong."
    if verdict != SUCCESS:
        return "Failure", "It does not work."
    below = mechanics.named_level(level)
    name, meaning = rulebook.LEVELS[below]
    if below < level < max(rulebook.LEVELS):
        say(rulebook.BETWEEN, f"Level {level} takes the name of level {below}: {an(name.lower())}.")
    else:
        say(rulebook.LEVEL, f"Level {level} is {an(name.lower())}.")
    return f"{name} ({level})", meaning


def _tray(roll: Roll) -> list[Die]:
    """Each die with its role. The 1s cancel the lowest successes."""
    tray = roll.all_dice
    successes = sorted((die.face, at) for at, die in enumerate(tray) for _ in range(die.worth))
    lost = [at for _, at in successes[: roll.ones]]
    return [_marked(die, lost.count(at)) for at, die in enumerate(tray)]


def _marked(die: Die, lost: int) -> Die:
    """`lost` is how many of the die's successes the 1s took."""
    if lost and lost == die.worth:
        return die._replace(role="cancelled", note=f"cancelled by {'a 1' if lost == 1 else '1s'}")
    if lost:
        return die._replace(role="hit", note="two successes, less one for a 1")
    if die.worth > 1:
        return die._replace(role="double", note="two successes")
    if die.worth < 0:
        return die._replace(role="bad", note="takes a success away")
    if die.worth:
        return die._replace(role="hit", note="success")
    return die._replace(role="miss", note="miss")


def without_levels(say: Say) -> Say:
    """A `Say` for a roll that counts only by its successes."""

    def step(rule: Rule, text: str) -> None:
        if rule not in (rulebook.LEVEL, rulebook.BETWEEN):
            say(rule, text)

    return step


def _each(rolls: Sequence[Roll], say: Say, *, levels: bool = False) -> list[tuple[str, Result]]:
    """Explain each roll under its name. Unless `levels`, it counts only by its successes."""
    step = say if levels else without_levels(say)
    return [(roll.attempt.who, test(roll, prefixed(roll.attempt.who, step))) for roll in rolls]


def _values(rolls: Sequence[Roll]) -> dict[str, object]:
    return {"levels": [roll.level for roll in rolls], "verdicts": [roll.verdict for roll in rolls]}


def contest(rolls: Sequence[Roll], say: Say) -> Result:
    tray = gathered(_each(rolls, say))
    return _compared(rolls, say)._replace(values=_values(rolls), dice=tray)


def _compared(rolls: Sequence[Roll], say: Say) -> Result:
    """The verdict of a contest between two rolls that have been explained."""
    for roll in rolls:
        if roll.verdict in (BOTCH, IMPOSSIBLE):
            what = "botch" if roll.verdict == BOTCH else "impossible roll"
            say(rulebook.CONTEST_BOTCH, f"{roll.attempt.who}'s {what} counts 0.")
    attacker, defender = (roll.attempt.who for roll in rolls)
    ours, theirs = (mechanics.in_contest(roll.level) for roll in rolls)
    verdict, margin = mechanics.contest(*rolls)
    title, meaning = _winner(attacker, ours, defender, theirs, say)
    if verdict == BOTCH:
        say(rulebook.CONTEST_BOTCH, "The attacker botched, so the contest is a botch.")
        title, meaning = "Botch", f"Something goes badly wrong for {attacker}."
    elif rolls[1].verdict == BOTCH:
        meaning += f" {defender} botched."
    return Result(verdict, margin, title, meaning)


def defended(attacker: str, successes: int, defender: str, defence: Result, say: Say) -> Result:
    """The contest that an attack becomes, once the target has rolled against it."""
    if defence.verdict == BOTCH:
        say(rulebook.CONTEST_BOTCH, f"{defender}'s botch counts 0.")
    theirs = mechanics.in_contest(defence.level or 0)
    verdict, margin = mechanics.judge_contest(successes - theirs, attacker_botched=False)
    title, meaning = _winner(attacker, successes, defender, theirs, say)
    if defence.verdict == BOTCH:
        meaning += f" {defender} botched."
    return Result(verdict, margin, title, meaning, {}, gathered([(defender, defence)]))


def _winner(attacker: str, ours: int, defender: str, theirs: int, say: Say) -> tuple[str, str]:
    """The title and the meaning of a contest."""
    margin, winner = abs(ours - theirs), attacker if ours > theirs else defender
    lead = f"{winner} is ahead by {margin}" if margin else "a draw, which is the defender's"
    say(rulebook.CONTEST, f"{ours} against {theirs}: {lead}.")
    title = f"{winner} wins by {margin}" if margin else f"{defender} holds"
    return title, "The attack gets through." if ours > theirs else "The attack is stopped."


def team(rolls: Sequence[Roll], rulings: rulebook.Rulings, say: Say) -> Result:
    tray = gathered(_each(rolls, say))
    counts = [mechanics.in_team(roll.level, rulings) for roll in rolls]
    verdict, level = mechanics.judge_team(sum(counts))
    for roll, count in zip(rolls, counts, strict=True):
        if roll.verdict == BOTCH:
            effect = f"takes {-count} from the total" if count else "adds nothing"
            say(rulebook.TEAM_BOTCH, f"{roll.attempt.who}'s botch {effect}.")
        elif roll.verdict == IMPOSSIBLE:
            say(rulebook.TEAM_TOTAL, f"{roll.attempt.who}'s impossible roll counts 0.")
    if len(counts) > 1:
        adding = " + ".join(map(figure, counts)).replace("+ −", "− ")
        say(rulebook.TEAMWORK, f"Together: {adding} = {figure(level)}.")
    if verdict != SUCCESS:
        say(rulebook.TEAM_TOTAL, f"A total {'below' if level else 'of'} zero is a {verdict}.")
    return Result(verdict, level, *_level(verdict, level, say), _values(rolls), tray)


def _shared_out(whole: Sequence[Attempt], shares: Sequence[int], say: Say) -> None:
    pools = listing(
        part.pool if is_bare(part.traits, part.pool) else f"{part.pool} ({part.traits})"
        for part in whole
    )
    if penalty := next((part.penalty for part in whole if part.penalty), ""):
        say(rulebook.HEALTH, f"{penalty}, once for the whole split.")
    say(rulebook.SPLIT, f"The pools are {pools}. The lowest is shared out: {listing(shares)}.")


def declared(whole: Sequence[Attempt], shares: Sequence[int], say: Say) -> Result:
    """A split whose parts are rolled later."""
    _shared_out(whole, shares, say)
    say(rulebook.PARTS, "Each part takes its share when it is rolled.")
    title = f"Split: {' + '.join(map(str, shares))} dice"
    return Result(None, None, title, "Roll each part when its time comes.")


def split(
    whole: Sequence[Attempt], rolls: Sequence[Roll], say: Say, opposed: Sequence[int] = ()
) -> Result:
    """`whole` has the parts with their full pools.

    After the parts, `rolls` has an opponent's roll for each index in `opposed`.
    """
    parts, opponents = rolls[: len(whole)], dict(zip(opposed, rolls[len(whole) :], strict=True))
    _shared_out(whole, [roll.attempt.pool for roll in parts], say)
    thrown, results = [], []
    for index, roll in enumerate(parts):
        sides = [roll, opponents[index]] if index in opponents else [roll]
        thrown += _each(sides, say, levels=len(sides) == 1)
        results.append(_compared(sides, say) if index in opponents else thrown[-1][1])
    won = sum(each.verdict == SUCCESS for each in results)
    some = f"{won} of {len(parts)} parts {'succeeds' if won == 1 else 'succeed'}"
    title = {0: "No part succeeds", len(parts): "Every part succeeds"}.get(won, some)
    meaning = " ".join(
        f"{roll.attempt.who}: {_in_brief(each, opponents.get(index))}."
        for index, (roll, each) in enumerate(zip(parts, results, strict=True))
    )
    values = _values(rolls)
    if opposed:
        worked = (
            f"{roll.attempt.who} {'succeeds' if each.verdict == SUCCESS else 'fails'}"
            for roll, each in zip(parts, results, strict=True)
        )
        values |= {"parts": [each.verdict for each in results], "in_outline": ". ".join(worked)}
    return Result(None, None, title, meaning, values, gathered(thrown))


def _in_brief(part: Result, opponent: Roll | None) -> str:
    if not opponent or part.verdict == BOTCH:
        return part.title.lower().replace(":", "")
    name = opponent.attempt.who
    return f"beats {name} by {part.level}" if part.verdict == SUCCESS else f"stopped by {name}"


def initiative(traits: str, faces: Sequence[int], total: int, say: Say) -> Result:
    first, last = faces[0], faces[-1]
    tray = [Die(D10, last, last)]
    if len(faces) > 1:
        told = f"Nerves of Steel: the {first} is thrown again, and the {last} stands"
        if last < first:
            say(rulebook.SECOND_THROW, f"{told}, though it is worse.")
        else:
            say(rulebook.INITIATIVE, f"{told}.")
        tray = [Die(D10, first, 0, "spent", "thrown again"), Die(D10, last, last, after=0)]
    say(rulebook.INITIATIVE, f"{traits} + {last} on the die = {total}.")
    return Result(None, total, f"Initiative {total}", "The highest goes first.", {}, tray)
