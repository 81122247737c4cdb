"""Lantern, a small game to copy from: roll d8s into the dark, and burn oil for more."""

from pyrules import core
from pyrules.core import FAILURE, SUCCESS, counting, number

D8 = range(1, 9)
BOOK = core.Rulebook("lantern")
DICE = BOOK.rule("dice", "Dice", "Roll a d8 for each point of Nerve and each flask of oil burnt.")
DARK = BOOK.rule("dark", "The dark", "The highest die must beat the dark. The level is its lead.")


class Delve(core.Action):
    """Roll Nerve and oil against the dark."""

    nerve: int = number("Nerve", 1, 6, start=2, rule=DICE)
    burn: int = number("Oil to burn", 0, 6, default=0, rule=DICE)
    dark: int = number("Dark", 1, 7, default=5, rule=DARK)

    def judge(self, highest: int) -> tuple[str, int]:
        return (SUCCESS, highest - self.dark) if highest > self.dark else (FAILURE, 0)

    def play(self, dice: core.Dice, say: core.Say) -> core.Result:
        faces = dice.roll(self.nerve + self.burn, D8)
        say(DICE, f"Nerve {self.nerve} and {self.burn} oil: {len(faces)}d8.")
        verdict, level = self.judge(max(faces))
        say(DARK, f"The highest is {max(faces)}, against a dark of {self.dark}: level {level}.")
        tray = [core.Die(D8, face, face, "hit" if face > self.dark else "miss") for face in faces]
        return core.Result(verdict, level, "A way through" if level else "Lost", dice=tray)

    def count_odds(self) -> core.Odds:
        highest = counting.highest(counting.die(D8), self.nerve + self.burn, keep=1)
        return core.Odds.judged(highest, self.judge)


class Delver(core.Sheet):
    nerve: int = core.same(Delve, "nerve", default=2, trait=True)
    oil: int = number("Oil", 0, 6, default=3)

    def tracks(self) -> list[core.Track]:
        return [core.Track.of("Oil", self.oil)]


class Venture(core.Move):
    burn: int = core.same(Delve, "burn", default=0, once=True)
    dark: int = core.same(Delve, "dark", default=5)

    def action(self, scene: core.Scene) -> Delve:
        delver = scene.sheet(self.who, Delver)
        if self.burn > delver.oil:
            raise core.ForbiddenError("burn", DICE, f"{delver.name} has {delver.oil} oil.")
        return Delve(who=delver.name, nerve=delver.nerve, burn=self.burn, dark=self.dark)

    def settle(self, scene: core.Scene, outcome: core.Outcome) -> None:
        delver = scene.sheet(self.who, Delver)
        scene.save(delver.but(oil=delver.oil - self.burn))


GAME = core.Game("Lantern", BOOK, [Delve], "d8s in the dark", hue=50, sheet=Delver, moves=[Venture])
