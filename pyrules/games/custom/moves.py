"""The roll of a game that is defined as data, as it is made from a sheet."""

from collections.abc import Mapping
from typing import ClassVar

from pyrules.core import InputError, Move, Option, Scene, number, person, same, text
from pyrules.core.moves import target_name
from pyrules.core.words import figure, signed

from .actions import MadeRoll
from .definition import Input, refuse_taken, title_of
from .sheet import MadeSheet, key_of

MOST_BONUS = 100


class MadeMove(Move):
    """Each game has its own subclass. It picks a trait where an input comes from the sheet."""

    title = "Roll"
    roll: ClassVar[type[MadeRoll]]
    picks: ClassVar[dict[str, list[str]]]  # For each field that is a trait, the game's own.

    def action(self, scene: Scene) -> MadeRoll:
        sheet, words = scene.sheet(self.who, MadeSheet), list[str]()
        inputs = {key: getattr(sheet, field) for key, field in sheet.holds(self.roll, {}).items()}
        penalised = _penalised(self.roll.definition.inputs)
        for key, entry in self.roll.definition.inputs.items():
            value, terms = self._input(sheet, key, entry)
            if key in penalised and (levels := sheet.penalties()):
                lowest = min(entry.min, value)  # A value that is too low already is not raised.
                value = max(value - sum(each.penalty for each in levels), lowest)
                terms += (f"{signed(-each.penalty)} for {each.name}" for each in levels)
            inputs[key] = value
            if terms:
                words.append(" ".join(terms))
        return self.roll.load(inputs | {"who": sheet.name, "traits": ", ".join(words)})

    def _input(self, sheet: MadeSheet, key: str, entry: Input) -> tuple[int, list[str]]:
        """An input before any penalty, and the words for the traits and bonus that it adds up."""
        if not entry.traits:
            return getattr(sheet, entry.counter) if entry.counter else getattr(self, key), []
        rated = [self._rated(sheet, f"{key}_{group}") for group in entry.traits]
        terms = [" + ".join(f"{name} {figure(rating)}" for name, rating in rated)]
        if bonus := getattr(self, f"{key}_bonus"):
            terms.append(signed(bonus))
        return sum(rating for _, rating in rated) + bonus, terms

    def _rated(self, sheet: MadeSheet, field: str) -> tuple[str, int]:
        """The name and rating of the picked trait: the game's, or else one of the character's."""
        if not (found := sheet.picked_trait(wanted := getattr(self, field))):
            raise InputError(field, f"{sheet.name} has no {wanted.removeprefix('#')!r} to roll.")
        return found[1:]

    def options(self, name: str, scene: Scene) -> list[Option] | None:
        if name not in self.picks:
            return None
        sheet = scene.sheet(self.who, MadeSheet)
        games = [option for option in sheet.ratings() if option.value in self.picks[name]]
        own = (Option(each.id, each.name, str(each.rating)) for each in sheet.extras)
        options = {option.value: option for option in (*games, *own)}
        wanted = getattr(self, name)
        if picked := sheet.picked_trait(wanted):  # An edit may have moved it.
            row, title, rating = picked
            options[row] = Option(wanted, title, str(rating))
        return list(options.values())


def _penalised(inputs: Mapping[str, Input]) -> list[str]:
    """The inputs that are marked so; or else the first that has traits."""
    marked = [key for key, entry in inputs.items() if entry.penalised]
    return marked or [key for key, entry in inputs.items() if entry.traits][:1]


class MadeAttack(MadeMove):
    """The same roll with a target, whose counter a named roll's follow-on roll marks."""

    title = "Attack"

    attack_target: str = ""  # `target` may be an input.

    def action(self, scene: Scene) -> MadeRoll:
        roll = super().action(scene)
        target_name(scene, self.who, self.attack_target, "attack_target")
        return roll

    def aimed_at(self, scene: Scene) -> list[str]:
        return [self.attack_target] if self.attack_target else []


def attack_of(move: type[MadeMove]) -> type[MadeAttack]:
    """Make a game's own subclass of `MadeAttack`."""
    is_taken = any(field.label == "Target" for field in move.fields.values())
    target = person("Aimed at" if is_taken else "Target", default="", another=True)
    return type("Attack", (MadeAttack, move), {"attack_target": target})


def move_of(roll: type[MadeRoll]) -> type[MadeMove]:
    """Make a game's own subclass of `MadeMove`."""
    definition = roll.definition
    picks: dict[str, list[str]] = {}
    fields: dict[str, object] = {"roll": roll, "picks": picks}

    def add(key: str, name: str, field: object) -> None:
        refuse_taken(f"inputs.{key}", name, MadeAttack, fields)
        fields[name] = field

    for key, entry in definition.inputs.items():
        for group in entry.traits:
            traits, name = definition.traits[group], f"{key}_{group}"
            picks[name] = [key_of(trait) for trait in traits.names]
            title = title_of(group, traits)
            add(key, name, text(title, 400, default=picks[name][0], widget="grid", trait=True))
        if entry.traits:
            title, last = f"Add to {title_of(key, entry)}", f"{key}_{entry.traits[-1]}"
            bonus = number(title, -MOST_BONUS, MOST_BONUS, default=0, follows=last)
            add(key, f"{key}_bonus", bonus)
        elif not entry.counter:
            add(key, key, same(roll, key, default=roll.fields[key].start()))
    return type("Roll", (MadeMove,), fields)
