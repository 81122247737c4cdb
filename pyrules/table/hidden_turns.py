"""Makes the turn order go on, for the players, as if its hidden characters were not there.

While one acts, the players see the next who is known to them. If there is no such one this turn,
they go on seeing the last who acted, and hear of that "Next" only when the new turn begins.
"""

from contextlib import suppress
from functools import reduce

from pyrules.core import Deed, InputError, Tracker
from pyrules.table import changes
from pyrules.table.draft import Draft
from pyrules.table.state import State


def order_seen(table: State, order: Tracker, hidden: frozenset[str]) -> Tracker:
    """`order` as the players see it."""
    seen = _known_part(table, order, hidden)
    if order.withheld and not any(place.current for place in seen.places()):
        with suppress(InputError):  # The GM has changed the order since.
            for change in order.withheld:
                changes.check(change)
            return seen.load(reduce(changes.applied, order.withheld, seen.dump()))
    return seen


def _known_part(table: State, order: Tracker, hidden: frozenset[str]) -> Tracker:
    places = order.places() if hidden else ()
    unseen = [place for place in places if place.who in hidden]
    known = reduce(type(order).without, (place.who for place in unseen), order)
    if any(place.current for place in unseen):
        known = known.passing_by({p.who for p in places if not table.is_down(p.who)})
    return known.but(withheld=[]) if known.withheld else known


def after_deed(draft: Draft, deed: Deed, title: str) -> str:
    """Withhold a "Next" that would end the turn but for a hidden character, or else release it.

    Returns the deed's title for the players if they are to hear another than `title`, or else "".
    """
    state, old = draft.state, draft.state.tracker
    is_next = state.places and type(deed) is type(old.buttons()[0].deed)
    if not (is_next and (state.hidden or old.withheld)):
        return ""
    new = draft.shared(type(old))
    is_known = state.hidden.isdisjoint(draft.involved)
    if new.turn > old.turn:
        draft.save(new.but(withheld=[]))
        if is_known and not old.withheld:
            return ""
    elif not is_known:
        return ""
    elif any(not (p.done or p.who in state.hidden or state.is_down(p.who)) for p in new.places()):
        draft.save(new.but(withheld=[]))
        return ""
    if not (before := order_seen(state, old, state.hidden)).places():
        return ""
    (theirs := Draft(state)).save(before)
    told = str(deed.apply(theirs))
    if theirs.shared(type(old)).turn > new.turn:
        after = _known_part(state, new, state.hidden)
        draft.save(new.but(withheld=[*changes.differences([""], after.dump(), before.dump())]))
        draft.secret = True
    return told if new.turn > old.turn and told != title else ""
