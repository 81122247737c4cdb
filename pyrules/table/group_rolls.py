"""One roll by each of several characters, logged as one table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyrules.core import SUCCESS, Action, Deed, Dice, InputError, Move, Outcome, Result, Sheet, Step
from pyrules.core.forms.typed import checked
from pyrules.core.result import TRIED, OutcomeData, gathered
from pyrules.core.rules import noting, prefixed
from pyrules.core.words import listing
from pyrules.table import history, rolls
from pyrules.table.draft import Draft
from pyrules.table.log import Details, LuckData, RowData, ShownData
from pyrules.table.outlines import ALL_ROLLED, verdict_in_words
from pyrules.table.overruling import Overruling, Said
from pyrules.table.records import Terms
from pyrules.table.roles import PLAYERS
from pyrules.table.state import State
from pyrules.table.terms import refuse_telling_clock
from pyrules.table.visibility import seen_by


class Row(NamedTuple):
    who: str
    name: str
    result: Result
    outcome: Outcome
    involved: dict[str, None]  # The roller, and anyone else whose sheet the roll drew on.
    steps: list[Step]  # Those of paying for it.


class Part(NamedTuple):
    """One character's result in a logged table."""

    who: str
    name: str
    verdict: str | None
    level: int | None


def make(
    draft: Draft, each: Mapping[str, Action | Move], title: str, details: Details, terms: Terms
) -> dict[str, Outcome]:
    """Judge and pay for the rolls, and commit them as one entry."""
    rows = [_judged(draft, who, what) for who, what in each.items()]
    _gather(draft, rows)
    refuse_telling_clock(draft, terms.clock)
    draft.dice.refuse_wrong_count()
    asked = []
    for row, what in zip(rows, each.values(), strict=True):
        draft.involved, draft.steps = row.involved, row.steps
        move = what if isinstance(what, Move) else None
        rolls.settle(draft, roll := rolls.Roll(row.outcome.action, move, terms), row.outcome)
        data = rolls.for_the_log(draft.state, roll)
        asked.append(RowData(who=[*row.involved], roll=data, faces=[*row.outcome.faces]))
    concealed, hidden = draft.state.concealed, draft.state.hidden
    seen = [row for row in rows if hidden.isdisjoint(row.involved)]
    whole = [row for row in seen if concealed.isdisjoint(row.involved)]
    if seen and len(whole) < len(rows) and not draft.secret:
        _gather(draft, whole)
        own: Details = {"outcome": _table(whole, [r for r in seen if r not in whole])}
        part = details | own | {"luck": _luck(whole)}
        details = details | {"shown": shown(draft, title, list(draft.involved), part)}
    _gather(draft, rows)
    logged = Details(outcome=_table(rows), luck=_luck(rows), rolls=asked)
    history.commit(draft, "deed", title, details | logged)
    return {row.who: row.outcome for row in rows}


def traits_of(table: State, each: Mapping[str, Action | Move]) -> str:
    """The names of the traits that are rolled; or "" if no sheet in plain view has the traits."""
    named = (
        move.trait_names(Draft(table))
        for who, move in each.items()
        if isinstance(move, Move) and who not in table.concealed and table.has(who)
    )
    fullest: list[str] = max(named, key=len, default=[])  # Some may lack a skill.
    return ", ".join(fullest)


def _gather(draft: Draft, rows: Sequence[Row]) -> None:
    """Make the draft tell of these rows."""
    draft.steps = [step for row in rows for step in row.steps]
    others = (who for row in rows for who in row.involved)
    draft.involved = dict.fromkeys([*(row.who for row in rows), *others])


def parts_for_players(draft: Draft, deed: Deed, result: Result, details: Details) -> Details:
    """What the players are shown of a deed that rolled for some who are concealed.

    It is the same deed, done with the same dice at the table that the players see.
    """
    state, cast = draft.state, result.parts.keys()
    if draft.secret or state.concealed.isdisjoint(cast) or cast <= state.hidden:
        return {}
    known = [who for who in cast if who not in state.concealed]
    faces = [die.face for who in known for die in result.parts[who].dice]
    theirs = Draft(seen_by(state, PLAYERS), Dice(faces))
    settled = Result(None, None, ALL_ROLLED)
    if not isinstance(done := deed.apply(theirs) if known else settled, Result):
        return {}
    if cast - state.hidden - {*known}:  # A title such as "Ann goes first" may not be true.
        done = done._replace(title=ALL_ROLLED, meaning="", values={})
    part = details | rolls.result_of_deed(theirs, done)
    theirs.steps = []
    return {"shown": shown(theirs, deed.caption, known, part)}


def shown(draft: Draft, title: str, who: list[str], details: Details) -> ShownData:
    """An entry as it would be logged if it were only about `who`."""
    everyone, draft.involved = draft.involved, dict.fromkeys(who)
    notes, draft.involved = list(draft.notes()), everyone
    data = ShownData(title=title, who=who, notes=notes, entered=details.get("entered", False))
    if "outcome" in details:
        data |= {"outcome": details["outcome"], "luck": details.get("luck", [])}
        data["steps"] = [step.dump() for step in draft.steps]
    return data


def _judged(draft: Draft, who: str, what: Action | Move) -> Row:
    if isinstance(what, Move) and what.who != who:
        raise InputError("who", "each move must be that of the character whose id it is under.")
    draft.involved = {}
    name, steps, first = draft.sheet(who, Sheet).name, list[Step](), len(draft.dice.faces)
    action = rolls.action_of(what, draft, who)
    result = action.play(draft.dice, prefixed(name, noting(steps)))
    outcome = Outcome(result, steps, draft.dice.faces[first:], action)
    return Row(who, name, result, outcome, draft.involved, [])


def _luck(rows: Sequence[Row]) -> list[LuckData]:
    return [
        each for row in rows for each in rolls.luck_of(row.outcome.against_odds.luck, [row.who])
    ]


def _table(rows: Sequence[Row], named: Sequence[Row] = ()) -> OutcomeData:
    """The best result comes first. Those that are only `named` come last, with a bare verdict."""
    ranked = sorted(rows, key=lambda row: _rank(row.result.level))
    lines = [(row.name, row.outcome.action.prompt().caption, row.result.title) for row in ranked]
    lines += [(r.name, "", verdict_in_words(r.result.verdict)) for r in named]
    parts = [Part(row.who, row.name, row.result.verdict, row.result.level) for row in ranked]
    parts += [Part(row.who, row.name, row.result.verdict, None) for row in named]
    tried = {TRIED + r.who: r.result.values[TRIED] for r in rows if TRIED in r.result.values}
    whole = Result(
        None,
        None,
        _title(parts),
        values={**_values(parts), **tried},
        dice=gathered((row.name, row.result) for row in rows),
        rows=[("Who", "Roll", "Result"), *lines],
    )
    return Outcome(whole, [step for row in rows for step in row.outcome.steps], (), Action()).dump()


def _rank(level: int | None) -> tuple[bool, int]:
    """A sort key: the highest level first, and no level last."""
    return level is None, -(level or 0)


def _values(parts: Sequence[Part]) -> dict[str, object]:
    return {
        "who": [part.who for part in parts],
        "levels": [part.level for part in parts],
        "verdicts": [part.verdict for part in parts],
    }


def _title(ranked: Sequence[Part]) -> str:
    """How many succeed; or, for rolls that cannot fail, who is highest."""
    if any(verdicts := [part.verdict for part in ranked]):
        return f"{verdicts.count(SUCCESS)} of {len(verdicts)} succeed"
    if any(part.level is None for part in ranked):
        return ALL_ROLLED
    best = [part.name for part in ranked if part.level == ranked[0].level]
    return f"{listing(best)} {'is highest' if len(best) == 1 else 'tie for highest'}"


def parts_of(outcome: OutcomeData) -> list[Part]:
    """Each character's result, if this is the outcome of a group roll."""
    values, names = outcome.get("values", {}), [line[0] for line in outcome.get("rows", []) if line]
    try:
        cast = checked(list[str], values.get("who", []))
        verdicts = checked(list[str | None], values.get("verdicts", []))
        levels = checked(list[int | None], values.get("levels", []))
    except InputError:  # Another game's values have these names, or the file was edited.
        return []
    return [Part(*each) for each in zip(cast, names[1:], verdicts, levels, strict=False)]


def with_part_overruled(outcome: OutcomeData, who: str, overruling: Overruling) -> OutcomeData:
    """A logged table with the GM's word in one character's row, and its rows ranked again."""
    parts, lines = parts_of(outcome), [line for line in outcome.get("rows", []) if line]
    if (at := next((i for i, part in enumerate(parts) if part.who == who), None)) is None:
        raise InputError("who", "that character has no part in this result.")
    part, (*start, title) = parts[at], lines[at + 1]
    now, values = Said(part.verdict, part.level, title), outcome.get("values", {})
    said = overruling.result(now, values, who, has_dice=bool(outcome["dice"]))
    parts[at] = part._replace(verdict=said.verdict, level=said.level)
    lines[at + 1] = [*start, said.title]
    order = sorted(range(len(parts)), key=lambda index: _rank(parts[index].level))
    ranked = [parts[index] for index in order]
    return {
        **outcome,
        "verdict": None,
        "level": None,
        "title": _title(ranked),
        "meaning": f"{part.name}: {said.title}. {said.meaning}",
        "rows": [lines[0], *(lines[index + 1] for index in order)],
        "values": {**said.values, **_values(ranked)},
    }
