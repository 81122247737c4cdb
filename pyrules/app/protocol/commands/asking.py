"""Commands between the GM and the players who have their own devices."""

from collections.abc import Sequence

from pyrules.app.protocol.commands.base import GM, Command, ForSetUp, Seats
from pyrules.app.protocol.commands.play import MOST_IN_A_GROUP
from pyrules.core import flag, person, several, text
from pyrules.core.forms.typed import typed

ONE_PLAYER: Seats = ("player",)


class AskForRoll(ForSetUp, seats=GM):
    """Ask some players to roll what `who` has set up, each from their own sheet."""

    cast: Sequence[str] = several("Who is asked", person("Who"), 0, MOST_IN_A_GROUP, default=())
    secret: bool = flag("For the GM's eyes only", default=False)


class RollForPlayer(Command, seats=GM):
    """Make the roll that was asked of a player who has not answered."""

    who: str = person("Who")


class StopAsking(Command, seats=GM):
    """Put the answers away. The log keeps them."""


class SetUpAsked(Command, seats=ONE_PLAYER):
    """Go back to the roll that the GM asked for."""


class RollForGmOnly(Command, seats=ONE_PLAYER):
    """Make the next roll one that only the GM sees."""

    value: bool = flag("For the GM's eyes only", default=False)


class TakeStep(Command, seats=("players", "player")):
    """Take a step that follows from a roll, such as a defence or the damage.

    It carries none of the deed's other inputs, which may be a stranger's numbers.
    """

    roller: str = person("Whose roll")
    roll: str = text("Roll", default="")  # The stamp of the roll that offered it.
    step: str = text("Step", 1000)  # The label of one that is on offer.
    inputs: dict[str, object] = typed(dict[str, object], default={})  # Only those that it asks.
    own: bool = flag("With real dice", default=False)


class AskForContest(ForSetUp, seats=("players", "player")):
    """Send the GM one side of a contest with someone who is shown by name only."""

    against: str = person("Against")


class AnswerContest(Command, seats=GM):
    """Set up the contest that was asked for this character, or put it away."""

    who: str = person("Who")
    take: bool = flag("Set it up", default=True)
