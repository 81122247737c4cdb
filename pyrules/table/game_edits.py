"""Edits of a table's game, and the carrying over of its characters from one text to the next."""

from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from pyrules.core import Game, InputError, Sheet
from pyrules.core.sheet import QUICK
from pyrules.games.made import MADE, DataGame
from pyrules.table import changes, history
from pyrules.table.draft import Draft
from pyrules.table.log import Details, stands
from pyrules.table.records import CAST, FAVOURITES, GAME, Favourite, Favourites, GameFile, House
from pyrules.table.state import State
from pyrules.table.terms import up_to_date

if TYPE_CHECKING:
    from pyrules.games.custom.conversion import Conversion


class Character(NamedTuple):
    sheet: Sheet
    favourites: Sequence[Favourite] = ()
    notes: Sequence[str] = ()  # What moved when they were carried over.
    misfits: Sequence[str] = ()  # Why a number or a pick did not fit.


def conversion(before: Game, after: Game) -> "Conversion":
    """Both games must be defined as data."""
    from pyrules.games.custom.conversion import Conversion  # The first roll does not pay for this.

    return Conversion(before, after)


def carried(old: Character, by: "Conversion") -> Character:
    """The character in the other text of their game. No number is lost."""
    try:
        sheet, notes, misfits = by.sheet(old.sheet)
    except InputError as error:
        raise _refusal(old.sheet, error.in_words()) from None
    favourites = [
        each.but(
            inputs=each.inputs if each.kind == "typed" else by.inputs(each.inputs),
            terms=up_to_date(each.terms, sheet),
        )
        for each in old.favourites
    ]
    for each in favourites:
        for cause in by.misfits(each.inputs):
            misfits.append(f"In the named roll “{each.name}”, {cause}")
            notes.append("A named roll has a pick that no longer fits, and takes the default")
    return Character(sheet, favourites, [*old.notes, *notes], misfits)


def carried_through(character: Character, games: Sequence[Game]) -> Character:
    """Carry a character from the first of `games` to the last, by those between that they fit."""
    held_in, *later = games
    for count, game in enumerate(later, 1):
        step = carried(character, conversion(held_in, game))
        if not step.misfits or count == len(later):
            character, held_in = step, game
    return character


def _refusal(sheet: Sheet, cause: str) -> InputError:
    advice = "Change the sheet first, or the game."
    return InputError("", f"{sheet.name}'s sheet would not fit. {cause} {advice}")


def games_since(state: State, number: int) -> list[Game]:
    """The game as it was at this entry, and after each later edit."""
    texts = [state.records.get(GAME)]
    later = takewhile(lambda entry: texts[0] and entry["n"] > number, state.newest_first())
    for entry in filter(stands, later):
        for change in changes.backwards(entry.get("changes", [])):
            if change[0][0] == GAME:
                texts.insert(0, changes.applied(texts[0], change))
    return [state.game_in(each) for each in texts]


def edit(state: State, game: DataGame) -> None:
    """Change the game and carry every sheet over, in one entry."""
    draft, by = Draft(state), conversion(state.game, game)
    draft.records[GAME] = GameFile(text=game.source).dump()
    notes: dict[str, bool] = {}  # Each with whether it is true of a sheet that the players see.
    for who in (*state.names, QUICK):
        old = Character(state.sheet(who), state.favourites(who))
        if old == Character(state.game.sheet.quick()):
            new = Character(game.sheet.quick())
        elif (new := carried(old, by)).misfits and who != QUICK:
            raise _refusal(old.sheet, new.misfits[0])
        draft.records[CAST + who] = new.sheet.dump()
        if new.favourites:
            draft.records[FAVOURITES + who] = Favourites(rolls=new.favourites).dump()
        notes |= {note: notes.get(note) or who not in state.concealed for note in new.notes}
    draft.save(_house_rules(state))
    details = Details()
    if shown := [note for note, is_seen in notes.items() if is_seen]:
        details["notes"] = shown
    if secret := [note for note, is_seen in notes.items() if not is_seen]:
        details["aside"] = f"On sheets that the players do not see: {'. '.join(secret)}."
    history.commit(draft, "edit", f"The game is edited: {game.title}", details)


def _house_rules(state: State) -> House:
    """An edited starter is a made game, so its house rules go by other ids."""
    house, old = state.form("house", House), f"{state.game.name}."
    moved = (
        each.but(name=f"{MADE}.{each.name.removeprefix(old)}", id="")
        if each.name.startswith(old) and state.game.name != MADE
        else each
        for each in house.rules
    )
    return house.but(rules=list(moved))
