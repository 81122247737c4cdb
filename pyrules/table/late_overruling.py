"""Overrules a result after play has gone on, and puts right what it cost and led to."""

from collections.abc import Iterator, Sequence

from pyrules.core import IMPOSSIBLE, InputError
from pyrules.core.result import OutcomeData
from pyrules.core.sheet import QUICK
from pyrules.table import changes, game_edits, history, rolls, terms
from pyrules.table.chains import chain_with, standing_steps
from pyrules.table.draft import Draft
from pyrules.table.entries import is_overruling
from pyrules.table.group_rolls import parts_of, shown, with_part_overruled
from pyrules.table.log import Details, Entry, ShownData, owner, stands
from pyrules.table.merging import merged
from pyrules.table.open_rolls import open_roll
from pyrules.table.overruling import Overruling, standing
from pyrules.table.records import CAST, GAME, Clocks, form_of
from pyrules.table.state import State


def overrule(
    table: State, entry: Entry, overruling: Overruling, who: str, details: Details
) -> None:
    """Log the GM's verdict on the step that has `entry`. Its costs change by the difference.

    In a group roll, `who` picks one character's result.
    """
    steps = standing_steps(chain_with(entry, table.newest_first()))
    if (at := next((i for i, step in enumerate(steps) if entry in step), None)) is None:
        raise InputError("", "that result has been taken back.")
    step, followed = steps[at], [first for first, *_ in steps[at + 1 :]]
    last, roll = step[-1], open_roll(table, owner(entry))
    said = _over(last["outcome"], overruling, who)
    draft = Draft(table, secret=last.get("secret", False))
    draft.involved = dict.fromkeys(one for each in (last, *followed) for one in each["who"])
    draft.named = set(last.get("named", ()))
    try:
        for before, after in _differences(table, step, followed, said, overruling):
            _merge(draft, _in_todays_game(before), _in_todays_game(after))
        said["meaning"] += " What had followed from it is taken back." if followed else ""
    except InputError:  # A rule or a sheet has changed beyond what the roll could work with.
        draft.records, draft.forms = {}, {}
        said["meaning"] += " The sheets have changed too much to follow, so correct them by hand."
    # A clock may have been hidden since the roll, and the entry's notes tell how it stands.
    draft.secret |= any(c.secret and c not in table.clocks for c in draft.shared(Clocks).clocks)
    thrown = next((each for each in reversed(step) if "about" not in each), last)
    details = details | Details(outcome=said, about=thrown["n"])
    if "sides" in last:
        details["sides"] = last["sides"]
    if roll and last in roll.chain and not roll.has_ended:
        details["sequel"] = last.get("sequel", Overruling.key())
    title = last["title"] if is_overruling(last) else f"Overruled: {last['title']}"
    own = next((each["shown"] for each in reversed(step) if "shown" in each), None)
    if own and (told := _for_players(own, overruling, who)):
        details["shown"] = shown(draft, title, own["who"], Details(outcome=told))
    history.commit(draft, "deed", title, details)


def _over(outcome: OutcomeData, overruling: Overruling, who: str) -> OutcomeData:
    return with_part_overruled(outcome, who, overruling) if who else overruling.over_logged(outcome)


def _for_players(own: ShownData, overruling: Overruling, who: str) -> OutcomeData | None:
    """The players' part of a result, overruled as far as they may know."""
    if "outcome" not in own:
        return None
    if who and who not in own["who"]:  # They see only the verdict, or nothing.
        if not (overruling.verdict and any(p.who == who for p in parts_of(own["outcome"]))):
            return None
        overruling = overruling.but(level=None)
    return _over(own["outcome"], overruling, who)


def _differences(
    table: State,
    step: Sequence[Entry],
    followed: Sequence[Entry],
    said: OutcomeData,
    overruling: Overruling,
) -> Iterator[tuple[Draft, Draft]]:
    """The table as each of these entries left it, and as it should have left it."""
    judged = next((each for each in reversed(step) if "roll" in each), None)
    past = Draft(table)
    for entry in filter(stands, table.newest_first()):
        made = entry.get("changes", [])
        if judged and entry["n"] == judged["n"]:
            past = _in_todays_game(_reversed(past, judged["roll"].get("paid", made)))
            earlier = overruling if is_overruling(step[-1]) else None
            yield (
                _settled(past, judged, step[-1]["outcome"], earlier),
                _settled(past, judged, said, overruling),
            )
            return
        after, past = past, _reversed(past, made)
        if entry in followed:
            yield after, past
        elif entry["n"] == step[0]["n"]:
            yield _kept(past, after, step[-1]["outcome"]), _kept(past, after, said)
            return


def _kept(before: Draft, after: Draft, said: OutcomeData) -> Draft:
    """What a deed or a group roll leaves, by the verdicts in `said`."""
    if said["verdict"] == IMPOSSIBLE:
        return before
    if not (parts := parts_of(said)):
        return after
    unpaid = (CAST + part.who for part in parts if part.verdict == IMPOSSIBLE)
    draft, values = Draft(after.state), said.get("values", {})
    game = draft.state.game_named(str(values.get("system", draft.state.game.name)))
    draft.records = after.records | {key: before.record(key) for key in ("clocks", *unpaid)}
    for part in parts if said["verdict"] in terms.WORKS else ():
        gained = terms.successes(game, part.verdict, part.level)
        terms.add_to_clock(draft, str(values.get("clock", "")), gained)
    return draft


def _reversed(draft: Draft, made: Sequence[changes.Change]) -> Draft:
    earlier = Draft(draft.state)
    earlier.records = dict(draft.records)
    for change in changes.backwards(made):
        earlier.records[change[0][0]] = changes.applied(earlier.record(change[0][0]), change)
    return earlier


def _in_todays_game(past: Draft) -> Draft:
    """`past`, with its sheets carried over any later edits of the game."""
    state = past.state
    if GAME not in past.records:
        return past
    game = state.game_in(past.records[GAME])
    draft, conversion = Draft(state), game_edits.conversion(game, state.game)
    draft.records = {key: record for key, record in past.records.items() if key != GAME}
    for key in (CAST + who for who in (QUICK, *state.names)):
        if record := past.record(key):
            draft.records[key] = conversion.sheet(game.sheet.load(record)).sheet.dump()
    return draft


def _settled(past: Draft, judged: Entry, said: OutcomeData, by: Overruling | None) -> Draft:
    """The table as the roll would have left it, with the verdict in `said`."""
    roll = rolls.logged(past.state, judged["roll"])._replace(overruling=by)
    rulings = judged["roll"]["rulings"] if roll.move else None
    draft = Draft(past.state, None, rulings, secret=judged.get("secret", False))
    draft.records, draft.involved = dict(past.records), dict.fromkeys(judged["who"])
    rolls.settle(draft, roll, standing(roll.action.resolve(judged["outcome"]["faces"]), said))
    return draft


def _merge(draft: Draft, before: Draft, after: Draft) -> None:
    for key in before.records | after.records:
        if before.record(key) != after.record(key) and draft.record(key) is not None:
            kind = form_of(key, draft.state.game)
            old, new, now = (each.form(key, kind).dump() for each in (before, after, draft))
            if key != "tracker" or old == now:  # A turn that has gone on is not turned back.
                draft.save(kind.load(merged(old, new, now)))
