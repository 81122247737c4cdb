"""A table: one game, its rulings, its cast and its log, and all that can be done there."""

from typing import Self

from pyrules import games
from pyrules.core import Game, InputError
from pyrules.games.made import MADE, DataGame
from pyrules.table import game_edits, history, records, visibility
from pyrules.table.cast import Cast
from pyrules.table.log import Entry, stands
from pyrules.table.named_rolls import NamedRolls
from pyrules.table.open_rolls import last_chain
from pyrules.table.play import Play
from pyrules.table.story import Story


class Table(Cast, NamedRolls, Play, Story):
    @classmethod
    def new(cls, game: str | Game, name: str = "") -> Self:
        """A table of the game with this name, or of one that `custom.load` made."""
        found = game if isinstance(game, Game) else games.find(game)
        head = records.Head(id=records.new_id(), game=found.name, name=name or found.title)
        kinds = records.shared_forms(found).items()
        held = {key: (head if key == "table" else kind()).dump() for key, kind in kinds}
        if isinstance(found, DataGame) and found.name == MADE:
            held[records.GAME] = records.GameFile(text=found.source).dump()
        return cls(held)

    def change_game(self, game: DataGame) -> None:
        """Play by another text from now on, and carry each sheet over, as one step.

        Raises `InputError` if the table's game is not defined as data, or a sheet would not fit.
        """
        if not isinstance(self.game, DataGame):
            raise InputError("", f"{self.game.title} is not a game that can be edited.")
        if game.source != self.game.source:
            game_edits.edit(self, game)

    def game_at(self, entry: Entry) -> Game:
        """The game as it was when the dice of a result fell, before any later edit."""
        while 0 < entry.get("about", 0) < entry["n"]:
            entry = self.entry(entry["about"])
        return game_edits.games_since(self, entry["n"])[0]

    def rename(self, name: str) -> None:
        self.save(self.head.but(name=name))

    def is_public(self, entry: Entry) -> bool:
        """Whether players may see all of a log entry."""
        return "aside" not in entry and visibility.is_public(entry, self.concealed)

    def undo(self) -> None:
        """Reverse the last step that the actor may undo. The log keeps both."""
        history.undo(self)

    def redo(self) -> None:
        history.redo(self)

    def undo_chain(self) -> Entry:
        """Undo the last roll and all that followed from it, and return the roll's entry."""
        if not (chain := last_chain(self)):
            raise InputError("", "the last steps are not one roll and its sequels.")
        # Any entry that must be fetched is asked for now, before anything has changed.
        next(filter(stands, self.newest_first(chain[0]["n"] - 1)), None)
        for _ in chain:
            history.undo(self)
        return chain[0]
