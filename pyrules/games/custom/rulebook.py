"""A game's rulebook: the rules that its file gives, and two that are made from its formulas."""

from pyrules.core import Rule, Rulebook
from pyrules.core.rules import Rows
from pyrules.core.words import capital

from .definition import Definition


def rulebook_of(name: str, definition: Definition) -> tuple[Rulebook, dict[str, Rule]]:
    """The book, and the rule that each input, value, outcome and choice cites."""
    book, cited = Rulebook(name), dict[str, Rule]()
    for key, rule in definition.rules.items():
        cited |= dict.fromkeys(rule.cited_by, book.rule(key, rule.title, rule.says))
    formulas = [(capital(key), text) for key, text in definition.values.items()]
    table: Rows = (("Value", "Formula"), *formulas, ("Level", definition.level or "By the outcome"))
    roll = book.rule("the-roll", "The roll", "These are worked out from the top down.", table)
    rows = [(o.title, o.when or "Otherwise", o.meaning) for o in definition.outcomes.values()]
    columns = 3 if any(meaning for *_, meaning in rows) else 2
    table = tuple(row[:columns] for row in [("Outcome", "When", "Meaning"), *rows])
    outcomes = book.rule("the-outcomes", "Outcomes", "The first that fits is the result.", table)
    usual = dict.fromkeys([*definition.inputs, *definition.values, *definition.choices, ""], roll)
    return book, dict.fromkeys(definition.outcomes, outcomes) | usual | cited
