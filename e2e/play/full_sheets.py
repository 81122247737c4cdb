"""Sheets as full as those of long campaigns."""

from pyrules import games
from pyrules.core.extras import Counter, Level, Trait
from pyrules.table import Table, dumps

SECTIONS = ["Backgrounds", "Disciplines", "Virtues", "Merits and flaws of an old family"]
WORDS = ["Alertness", "Brawl", "Drive", "Empathy", "Finance", "Heraldry", "Administration", "Law"]
LONG = "Knowledge of the lower river and its many tolls"


def full_table(game, traits, sections=4):
    """The file of a table whose one character has this many traits, half of them in sections."""
    table = Table.new(game)
    sheet = games.find(game).sheet(
        name="Wilhelmina Harrow", notes="Owes the ferryman.\nFears geese."
    )
    names = [f"{word} {n or ''}".strip() for n in range(20) for word in WORDS]
    names = [LONG, *names][: traits - len(sheet.traits())]
    skills = len(names) // 2 if sheet.glossary.skill_headings else 0
    for n, name in enumerate(names[:skills]):
        sheet = sheet.learn(name, n % 4)
    extras = [
        Trait(
            name=name,
            rating=7 if n == 2 else n % 6,
            section=SECTIONS[n % sections],
            specialty="Rooftops" if n % 7 == 1 else "",
        )
        for n, name in enumerate(names[skills:])
    ]
    counters = [
        Counter(name="Blood", value=7, most=12, levels=[Level(name="Hungry", at=7, penalty=1)]),
        Counter(name="Experience", value=31),
    ]
    table.add(sheet.but(extras=extras, counters=[*sheet.counters, *counters]))
    return dumps(table)
