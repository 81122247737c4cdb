"""Commands that read the log, and that add the GM's words to it."""

from pyrules.app.protocol.commands.base import EVERYONE, GM, Command, keys
from pyrules.core import flag, number, one_of, same, text
from pyrules.table.overruling import Overruling
from pyrules.table.records import HouseRule, Terms
from pyrules.table.story import SceneName


class Overrule(Command, seats=GM):
    entry: int = number("Entry", 1, 10**9)
    verdict: str = same(Overruling, "verdict", default="")
    level: int | None = same(Overruling, "level", default=None)
    reason: str = same(Overruling, "reason", default="")
    shown: bool = flag("Show the reason to the players", default=False)
    whose: str = text("Whose result", default="")  # In a group roll, the id of one character.


class AddWords(Command, seats=GM):
    """Put a few words on any result in the log."""

    entry: int = same(Overrule, "entry")
    words: str = same(Terms, "words", default="")


class AddNote(Command, seats=GM):
    repeatable = True

    words: str = text("Note", 2000, default="")
    shown: bool = flag("Show it to the players", default=False)


class StartScene(Command, seats=GM):
    name: str = same(SceneName, "name", default="")


class ShowRecap(Command, seats=EVERYONE):
    """The recap of this session so far, or of the one that is `back` sessions ago."""

    back: int = number("Sessions ago", 0, 10**9, default=0)
    to: str = one_of("To", keys("screen", "markdown"), default="screen")
    for_players: bool = flag("For the players", default=False)


class AskHouseRule(Command, seats=GM):
    """Open the form for the GM's words beside a rule."""

    rule: str = same(HouseRule, "name")


class SetHouseRule(Command, seats=GM):
    rule: str = same(HouseRule, "name")
    words: str = same(HouseRule, "words", default="")


class ShareRules(Command, seats=EVERYONE):
    """Share the table's rulings and house rules alone."""

    to: str = one_of("To", keys("link", "file"), default="link")


class EndSession(Command, seats=GM):
    """Apply whatever the game does when a game session ends."""


class Filter(Command, seats=EVERYONE):
    """Set the log's search, the character that it is about, or the rulebook's search."""

    box: str = one_of("Box", keys("search", "about", "look_up"))
    value: str = text("Search", 200, default="")


class ShowOlder(Command, seats=EVERYONE):
    """List more of the log."""


class ShowLuck(Command, seats=EVERYONE):
    """Set each character's results beside the expected ones."""

    whole: bool = flag("The whole log", default=False)  # Otherwise only its latest entries.


class ExportLog(Command, seats=EVERYONE):
    """Export or print every entry that matches. With no `audience`, the GM may be asked for one."""

    to: str = one_of("To", keys("markdown", "print"))
    audience: str = one_of("For", keys("", "players", "gm"), default="")
