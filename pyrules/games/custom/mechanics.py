"""Makes a game's roll: its values from the top down, then the first outcome that fits."""

from collections.abc import Mapping, Sequence
from math import floor
from typing import NamedTuple, cast

from pyrules.core import Dice, Die, InputError, Result, Rule, Say, quiet
from pyrules.core.words import capital
from pyrules.games.plain import rulebook
from pyrules.games.plain.arithmetic import Number
from pyrules.games.plain.evaluator import Values, number, reduced
from pyrules.games.plain.explain import shown
from pyrules.games.plain.handful import Handful
from pyrules.games.plain.mechanics import Roller
from pyrules.games.plain.tree import Group, Node, Pool, has_dice

from .definition import LaterChoice
from .explain import Wording, all_of
from .program import Program

Inputs = Mapping[str, int | str]
Faces = dict[str, list[int]]  # By the name of a value.


class Referee(NamedTuple):
    program: Program
    rules: Mapping[str, Rule]

    def before_dice(self, inputs: Inputs, taken: Sequence[str]) -> dict[str, Number]:
        """The number for each input, option and choice, and each value that needs no dice."""
        program = self.program
        values: dict[str, Number] = {**program.options}
        for key, value in inputs.items():
            values[key] = value if isinstance(value, int) else program.options[value]
        for key in program.definition.choices:
            values[key] = taken.count(key)
        for name, node in program.unrolled.items():
            values[name] = number(node, values)
        return values

    def after_choices(
        self, inputs: Inputs, taken: Sequence[str], dice: Dice, say: Say
    ) -> tuple[Faces, list[Die]]:
        """The faces that stand after the choices, and the dice that rerolls took away."""
        definition, spent = self.program.definition, list[Die]()
        faces: Faces = {}
        for place, key in enumerate(taken):
            choice = definition.choices[key]
            told = f"{choice.title}."
            if choice.reroll:
                values = self.before_dice(inputs, taken[:place])
                old = self.throw(values, dice, quiet, faces)
                if name := choice.misses_of:
                    misses = missed(choice, self.handful(name, values), old[name])
                    again = [old[name][at] for at in misses]
                    thrown = dice.roll(len(misses), again[0].shape, "a reroll")
                    for at, face in zip(misses, thrown, strict=True):
                        faces[name][at] = face
                else:
                    faces, again = {}, [die for each in old.values() for die in each]
                spent += (Die(die.shape, die.face, 0, "spent", "rerolled") for die in again)
                which = "The misses" if choice.misses_of else "The dice"
                told += f" {which} showed {shown([die.face for die in again])}, and go again."
            say(self.rules[key], told)
        return faces, spent

    def handful(self, name: str, values: Values) -> Handful:
        """The dice of a value that is only dice."""
        return cast("Handful", reduced(self.program.values[name], values))

    def play(self, inputs: Inputs, taken: Sequence[str], dice: Dice, say: Say) -> Result:
        faces, spent = self.after_choices(inputs, taken, dice, say)
        definition, values = self.program.definition, self.before_dice(inputs, taken)
        tray = [die for each in self.throw(values, dice, say, faces).values() for die in each]
        key = self._outcome(values, Wording(self.program, values, inputs), say)
        outcome = definition.outcomes[key]
        level = floor(number(self.program.level, values)) if definition.level else outcome.level
        named = {name: floor(values[name]) for name in definition.values}
        tray += (die._replace(group="Before the reroll") for die in spent)
        return Result(
            outcome.verdict, level, outcome.title, outcome.meaning, named, tray, outcome=key
        )

    def throw(
        self, values: dict[str, Number], dice: Dice, say: Say, faces: Faces
    ) -> dict[str, list[Die]]:
        """Add each of the game's values to `values`, and return the dice of each.

        A value that has `faces` shows those. The others are thrown, and their faces are added.
        """
        program, name = self.program, ""

        def tell(rule: Rule, text: str) -> None:
            is_idle_sum = rule is rulebook.SUMS and name in program.queries.keys() - program.used
            if rule is not rulebook.ARITHMETIC and not is_idle_sum:
                say(self.rules[name], text)

        roller, wording = Roller(dice, tell, values), Wording(program, values, {})
        several = sum(map(has_dice, program.values.values())) > 1
        places = {}
        for name, node in program.values.items():
            source = roller.tray.source = Dice(faces[name]) if name in faces else dice
            first_face, first_die = len(source.faces), len(roller.tray.dice)
            found = roller.thrown(node, capital(name.replace("_", " ")) if several else "")
            faces[name] = source.faces[first_face:]
            places[name] = slice(first_die, len(roller.tray.dice))
            values[name] = number(found, {})
            for answer, query in program.queries.get(name, {}).items():
                values[answer] = query.answer(roller.kept, values)
            if not _speaks_for_itself(node):
                say(self.rules[name], wording.worked_out(name, node, found))
        tray = roller.dice()
        return {name: tray[place] for name, place in places.items()}

    def _outcome(self, values: Mapping[str, Number], wording: Wording, say: Say) -> str:
        """The key of the first outcome that fits. Says why, and why those before it do not."""
        outcomes = self.program.definition.outcomes
        ruled_out: dict[Node, str] = {}  # By the reason, which is told only for its last outcome.
        for key, condition in self.program.conditions.items():
            unmet = next((each for each in all_of(condition) if not number(each, values)), None)
            if unmet is None:
                for reason, told in (*ruled_out.items(), (condition, key)):
                    say(self.rules[told], wording.tested(outcomes[told].title, reason))
                return key
            ruled_out.pop(unmet, None)  # So that the outcomes stay in their order.
            ruled_out[unmet] = key
        raise InputError("inputs", "this roll fits none of the game's outcomes.")


def missed(choice: LaterChoice, handful: Handful, dice: Sequence[Die]) -> list[int]:
    """The places of the dice that a choice rerolls, worst first. Raises `InputError` if none.

    Among dice of equal worth, the worst is the furthest from a success, and then the lowest.
    """
    hits = [face for face in handful.die if handful.scoring.worth(face) > 0]

    def rank(at: int) -> tuple[int, int, int]:
        face = dice[at].face
        return dice[at].worth, -min((abs(hit - face) for hit in hits), default=0), face

    misses = [at for at, die in enumerate(dice) if die.worth <= 0]
    if not misses:
        cause = f"none of the {choice.misses_of} missed, so there is nothing to reroll."
        raise InputError("taken", cause)
    return sorted(misses, key=rank)[: choice.most]


def _speaks_for_itself(node: Node) -> bool:
    return isinstance(node, int | Handful | Pool | Group)
