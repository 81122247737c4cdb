"""The table: characters, resources, the log, undo, and the saved format."""

from .files import SavedCharacter, SavedRoll, dumps, loads
from .luck import luck
from .paste import paste
from .records import Favourite, SetUp
from .table import Table

__all__ = [
    "Favourite", "SavedCharacter", "SavedRoll", "SetUp", "Table", "dumps", "loads", "luck", "paste",
]  # fmt: skip
