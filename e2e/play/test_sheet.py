"""The sheet is set by taps, fits every screen, and prints on one page."""

import re

import pytest
from playwright.sync_api import expect

from e2e.play.full_sheets import full_table
from e2e.play.test_access import audit
from e2e.play.test_layout import misfits

GAMES = ["storyteller", "innomine", "nobilis", "armournaut"]


def open_sheet(player, game, traits=60, sections=4):
    player.upload(full_table(game, traits, sections))
    player.tap("Import")
    player.go("Cast")
    player.select("Wilhelmina")


def tap_dot(player, name, dot):
    marks = player.number(name).locator("..").locator(".marks")
    box = marks.bounding_box()
    expect(player.page.locator(".cover")).to_have_count(0)
    row, column = divmod(dot - 1, 5)
    step = box["width"] / 5
    marks.tap(position={"x": step * (column + 0.5), "y": step * (row + 0.5)})


def test_a_tap_on_a_dot_sets_the_rating(sit):
    player = sit("Storyteller")
    player.go("Cast")
    for name, dot, rating in [("Wits", 5, 5), ("Dodge", 1, 1), ("Dodge", 1, 0), ("Dodge", 3, 3)]:
        tap_dot(player, name, dot)
        expect(player.number(name)).to_have_value(str(rating))
        player.wait()
    player.fill("Strength", 6)
    tap_dot(player, "Strength", 8)
    expect(player.number("Strength")).to_have_value("8")
    player.wait()
    player.reload()
    for name, rating in [("Wits", "5"), ("Dodge", "3"), ("Strength", "8")]:
        expect(player.number(name)).to_have_value(rating)


def test_a_tap_on_a_box_sets_the_counter(sit):
    player = sit("Storyteller")
    player.go("Cast")
    health = player.find("group", "Health")
    for box, left in [(3, 3), (3, 2), (7, 7)]:
        expect(player.page.locator(".cover")).to_have_count(0)
        player.touch(health.locator("i").nth(box - 1))
        expect(health).to_contain_text(f"{left}/7")


def test_many_own_traits_stand_behind_their_sections(sit):
    player = sit()
    open_sheet(player, "storyteller")
    player.go("Play")
    first = player.find("group", "Attribute")
    expect(player.button("Drive 3", first)).to_have_count(0)
    player.tap("Virtues", "Drive 3", "Virtues", within=first)
    expect(player.button("Virtues: Drive 3", first)).to_be_visible()
    assert "Drive 3 7" in player.roll()


def test_sixty_traits_print_on_one_page(sit):
    player = sit()
    player.page.evaluate("() => { print = () => {}; }")
    for game, sections in [*((game, 4) for game in GAMES), ("nobilis", 1)]:
        open_sheet(player, game, 60, sections)
        player.tap("Print")
        expect(player.page.locator(".printout input")).not_to_have_count(0)
        for paper in ("A4", "Letter"):
            margin = dict.fromkeys(("top", "right", "bottom", "left"), "12mm")
            pdf = player.page.pdf(format=paper, margin=margin)
            assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1, (game, paper)


def stops(player):
    yield "a full sheet"
    for name in ("Change Blood", "Change Virtues", "Brawl", "Add section"):
        player.tap(name)
        yield f"the dialog of {name}"
        player.tap("Close")
    player.answer("Paste traits", {"Traits": "Dex 3, Strenght 4\nBackgrounds\nHerd 2\nGlock 17"})
    yield "a paste"
    player.tap("Strenght")
    yield "a correction"
    player.fill("Name", "Strength")
    player.tap("Save", "Take it")
    expect(player.number("Strength")).to_have_value("4")


@pytest.mark.parametrize("check", [misfits, audit])
def test_a_full_sheet_and_its_dialogs_fit_and_pass_axe(sit, check):
    player = sit()
    open_sheet(player, "storyteller", 30)
    assert not (found := check(player, stops(player))), "\n".join(found)
