"""Whole sheets, written for these tests in the layouts of forums, text files and books."""

from pathlib import Path

import pytest

from pyrules.games import armournaut, innomine, nobilis, storyteller
from pyrules.table import paste
from pyrules.table.files.paste.reader import read

GAMES = {
    "armournaut": armournaut,
    "innomine": innomine,
    "nobilis": nobilis,
    "storyteller": storyteller,
}
# For each sample, its ratings by section or else by kind, and some text that its notes must hold.
EXPECTED = {
    "armournaut-table": {
        "field": "Grit 4, Technique 2, Reason 3, Cunning 5, Diligence 1, Defense 4",
        "counter": "Hit Points 3/5",
        "skill": "Gunnery 3, Field repair 1",
        "notes": "Gear:\n- Flare pistol 2",
    },
    "innomine-article": {
        "field": "Strength 6, Agility 6, Intelligence 3, Precision 5, Essence 5",
        "Vessels": "Dock worker 2",
        "skill": "Dodge 2, Knowledge (Tides) 3, Knowledge (Knots) 2, Ranged Weapon 1, Swimming 4",
        "Songs": "Healing (Corporeal) 2, Light (Celestial) 1, Light (Ethereal) 3",
        "counter": "Dissonance 0",
        "doubt": "Charisma 1",
        "notes": "Zaphiel\nCherub of the Harbours\nCorporeal Forces - 3",
    },
    "innomine-file": {
        "field": "Agility 4, Strength 4, Willpower 7, Perception 5",
        "skill": "Climbing 1, Move silently 3, Tracking 2",
        "notes": "Tracking (by scent)\nMind hits: (Eth/2 x Int/4) = 8 hits",
    },
    "nobilis-wiki": {
        "detail": "Estate: Ferries",
        "field": "Aspect 1, Aspect MP 6, Domain 4, Domain MP 5, Realm 0, Realm MP 7, Spirit 2, "
        "Spirit MP 8",
        "Gifts": "Tireless 1, Walks on Water 2",
        "Bonds": "Her first boat 5, The night crossing 3",
        "notes": "Domain (Duchess)\nAspect 1 miracles cost her nothing.",
    },
    "storyteller-book": {
        "field": "Strength 4, Dexterity 2, Stamina 3",
        "skill": "Alertness 3, Brawl 2, Intimidation 4, Streetwise 1, Drive 2, Boating 3, "
        "Animal Ken 1",
        "Disciplines": "Animalism 2, Obfuscate 3, Potence 1, Protean 2",
        "Backgrounds": "Generation 3, Herd 2",
        "Virtues": "Conscience 1, Self-Control 3, Courage 4",
        "notes": "THE FERRYMAN\nEmbrace: 1921\nApparent Age: early 40s",
    },
    "storyteller-forum": {
        "field": "Strength 3, Dexterity 4, Stamina 3, Charisma 2, Manipulation 3, Appearance 1",
        "skill": "Brawl 2, Crafts (Locks) 2, Crafts (Clocks) 1, Linguistics 2, Stealth 4",
        "Hedge Paths": "Weathercraft 2, Herbalism 1",
        "Merits": "Light Sleeper 2, Acute Hearing 1",
        "notes": "Athletics\nLinguistics (Polish, Czech)\nStealth (+1 in fog)",
    },
    "storyteller-template": {
        "field": "Strength 3, Charisma 2, Perception 4, Dexterity 2, Manipulation 3, "
        "Intelligence 3, Stamina 2, Appearance 1, Wits 3",
        "skill": "Alertness 2, Finance 3, Firearms 4 (Pistols), Heraldry 1",
        "Backgrounds": "Resources 3, Contacts 1",
        "Disciplines": "Dominate 2, Fortitude 1, Presence 1",
        "Virtues": "Conscience 2, Self-Control 4, Courage 3, Humanity 6",
        "counter": "Blood Pool 7/12, XP 12",
        "notes": "Equipment\nGlock 17\nTorch, 2 spare batteries",
    },
}


def sample(name):
    text = (Path(__file__).parent / "pasted" / f"{name}.txt").read_text(encoding="utf-8")
    return GAMES[name.partition("-")[0]].Character(name="Ann"), text


@pytest.mark.parametrize(
    ("old", "new"), [("", ""), ("\n", "\r\n"), ("\n", " \n"), (" ", "\u00a0")], ids=ascii
)
@pytest.mark.parametrize("name", EXPECTED)
def test_a_whole_sheet(name, old, new):
    sheet, text = sample(name)
    text = text.replace(old, new)
    found = {}
    for row in read(sheet, text):
        if row.is_rating or row.doubt:
            place = "doubt" if row.doubt else row.section or row.kind
            found.setdefault(place, []).append(row.summary())
    expected = dict(EXPECTED[name])
    assert expected.pop("notes") in paste(sheet, text).sheet.notes
    assert {place: ", ".join(rows) for place, rows in found.items()} == expected


@pytest.mark.parametrize("name", EXPECTED)
def test_pasting_a_sheet_again_changes_nothing(name):
    sheet, text = sample(name)
    once = paste(sheet, text).sheet
    assert paste(once, text).sheet == once
