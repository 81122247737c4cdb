"""A whole evening in each game, with the server stopped after the first visit."""

import pytest
from playwright.sync_api import expect

from e2e.platform.steps import CACHED
from tools.host import Host


def storyteller(gm):
    gm.pick("A rerolled 10", "Stops there")
    gm.go("Play")
    gm.tap("Wits", "Stealth")
    gm.answer("Pick a specialty for Stealth", {"Field": "Crowds"})
    gm.switch("Specialty: Crowds")
    gm.enter(10, 1, 1, 2, 3, 4, 5, 10)
    expect(gm.result).to_contain_text("a rerolled 10 is not rolled again")
    return "Failure", "Try again at 7"


def in_nomine(gm):
    gm.pick("A target over 10", "Costs dice")
    gm.go("Play")
    gm.tap("Wits", "Stealth")
    gm.pick("Essence spent", "2")
    gm.unfold("More")
    gm.fill("Difficulty", 15)
    gm.enter(10, 1, 4, 9)
    expect(gm.set_up).to_contain_text("Essence 1")
    return "Bare success", "Roll 2 dice"


def nobilis(gm):
    gm.switch("No level over 9")
    gm.go("Play")
    gm.pick("Level", "5")
    gm.tap("Work the miracle")
    expect(gm.set_up).to_contain_text("Domain MP 3")
    return "Level 5 miracle", "Work the miracle"


def armournaut(gm):
    gm.switch("Boost or Bank only some")
    gm.go("Play")
    gm.tap("Stealth")
    gm.enter(2, 6, 6, 5, 4, 3)
    gm.tap("Bank one 6")
    expect(gm.set_up).to_contain_text("Banked dice 1")
    return "Success", "Boost two 6s"


@pytest.mark.parametrize(
    ("game", "traits", "scene"),
    [
        ("Storyteller", "Wits 3, Stealth 4", storyteller),
        ("In Nomine", "Wits 3, Stealth 4, Essence 3", in_nomine),
        ("Nobilis", "Domain 3", nobilis),
        ("Armournaut", "Technique 4, Stealth 2", armournaut),
    ],
)
def test_an_evening_offline(dist, sit, game, traits, scene):
    with Host(dist) as host:
        gm, friend = sit(url=host.url, cached=True), sit(url=host.url, cached=True)
        for device in (gm, friend):
            device.page.evaluate(CACHED)

    gm.menu(game)
    gm.add("Ash")
    gm.answer("Paste traits", {"Traits": traits})
    gm.tap("Take it")
    gm.go("Rules")
    verdict, next_step = scene(gm)
    expect(gm.verdict).to_contain_text(verdict)
    shown = gm.status.text_content()

    gm.go("Cast")
    gm.tap("Delete", "Undo")
    gm.go("Play")
    gm.page.close()
    gm = sit(beside=gm, url=host.url)
    expect(gm.status).to_have_text(shown)
    expect(gm.button(next_step)).to_be_enabled()

    gm.go("Cast")
    gm.tap("Share")
    friend.paste_link(gm.link())
    if game != "Storyteller":
        friend.tap("Go to")
    friend.tap("Import")
    values = "(boxes) => boxes.map((box) => box.value)"
    mine, theirs = (each.main.locator("input").evaluate_all(values) for each in (gm, friend))
    assert mine
    assert theirs == mine

    gm.menu("End session", "End it")
    assert "The game session ends" in gm.download("Back up every table")
