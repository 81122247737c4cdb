"""An add-on for the tests, which does the things that a trimmed or resumed Python could break."""

import random

from pyrules.core import Action, Game, Result, Rulebook

RULES = Rulebook("probe")
LOOK = RULES.rule("look", "Looking around", "The probe reports on the Python that runs it.")


class Look(Action):
    """Report on the interpreter."""

    def play(self, dice, say):
        # Imported late, and needed by nothing else in the site.
        import tomllib
        from importlib.metadata import distribution
        from statistics import median
        from xml.etree import ElementTree

        say(LOOK, "The probe looks around.")
        values = {
            "toml": tomllib.loads("sides = 10")["sides"],
            "xml": ElementTree.fromstring("<die/>").tag,
            "median": median([1, 2, 9]),
            "installer": distribution("pyrules").read_text("INSTALLER"),
            "shared_random": random.random(),
        }
        return Result(None, None, "Looked", values=values)


GAME = Game("Probe", RULES, [Look])
