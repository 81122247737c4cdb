"""Makes the turn order go on, for the players, as if its hidden characters were not there.

While one acts, the players see the next who is known to them. If there is no such one this turn,
they go on seeing the last who acted, and hear of that "Next" only when the new turn begins.
"""

from contextlib import suppress
from functools import reduce

from pyrules.core import Deed, InputError, Tracker
from pyrules.table.draft import Draft
from pyrules.table.merging import merged
from pyrules.table.state import State


def order_seen(table: State, order: Tracker, hidden: frozenset[str]) -> Tracker:
    """`order` as the players see it."""
    seen = _known_part(table, order, hidden)
    if len(order.withheld) == 2 and not any(place.current for place in seen.places()):
        with suppress(InputError):  # The GM may have changed the order too much since.
            before, after = (_still_in(seen, seen.load(each)) for each in order.withheld)
            return seen.load(merged(after.dump(), before.dump(), seen.dump()))
    return seen


def _still_in(now: Tracker, old: Tracker) -> Tracker:
    """`old` without those who have since left, or been hidden or deleted."""
    here = {place.who for place in now.places()}
    return reduce(type(old).without, (p.who for p in old.places() if p.who not in here), old)


def _known_part(table: State, order: Tracker, hidden: frozenset[str]) -> Tracker:
    places = order.places() if hidden else ()
    unseen = [place for place in places if place.who in hidden]
    known = reduce(type(order).without, (place.who for place in unseen), order)
    if any(place.current for place in unseen):
        known = known.passing_by({p.who for p in places if not table.is_down(p.who)})
    return known.but(withheld=[]) if known.withheld else known


def after_deed(draft: Draft, deed: Deed, title: str) -> str:
    """Make a change to the order secret, if the players would not see it.

    Returns the deed's title for the players if they are to hear another than `title`, or else "".
    """
    state, hidden, old = draft.state, draft.state.hidden, draft.state.tracker
    if not (hidden or old.withheld):
        return ""
    new = draft.shared(type(old))
    is_seen = any(place.who not in hidden for place in state.places)
    if is_seen and type(deed) is type(old.buttons()[0].deed):
        told = _after_next(draft, deed, new)
        return "" if told == title else told
    if not draft.dice.faces and hidden.isdisjoint(draft.involved) and old != new:
        draft.secret |= order_seen(state, old, hidden) == order_seen(state, new, hidden)
    return ""


def _after_next(draft: Draft, deed: Deed, new: Tracker) -> str:
    """Withhold a "Next" that would end the turn but for a hidden character, or else release it.

    If a turn begins, it may return the title that the deed has in the players' order.
    """
    state, hidden, old = draft.state, draft.state.hidden, draft.state.tracker
    is_known, has_begun = hidden.isdisjoint(draft.involved), new.turn > old.turn
    if not (is_known or has_begun):
        return ""
    if old.withheld:
        draft.save(new.but(withheld=[]))
    to_come = (p for p in new.places() if not (p.done or p.who in hidden or state.is_down(p.who)))
    if (is_known and not old.withheld) if has_begun else any(to_come):
        return ""  # The players' order goes on just as the whole one does.
    (theirs := Draft(state)).save(before := order_seen(state, old, hidden))
    told = str(deed.apply(theirs))
    if theirs.shared(type(old)).turn > new.turn:
        after = _known_part(state, new, hidden)
        draft.save(new.but(withheld=[before.dump(), after.dump()]))
        draft.secret = True
    if not has_begun:
        return ""
    draft.involved |= theirs.involved  # The title names whoever the players last saw act.
    return told
