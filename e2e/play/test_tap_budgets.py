"""Each common task is done within its budget of taps. Typing a name or a number is not a tap."""

from contextlib import contextmanager

from playwright.sync_api import expect


@contextmanager
def at_most(taps, player):
    before = player.taps
    yield
    assert player.taps - before <= taps


def test_quick_rolls(sit):
    player = sit()
    with at_most(3, player):
        player.menu("Armournaut")
        player.fill("Pool", 7)
        player.roll()
    with at_most(1, player):
        player.roll()
    assert len(player.log()) == 2
    with at_most(1 + 7, player):
        player.enter(2, 2, 3, 3, 4, 5, 6)
    with at_most(0, player):
        player.reload()
    assert player.faces() == [2, 2, 3, 3, 4, 5, 6]


def test_storyteller(sit):
    gm = sit("Storyteller")
    with at_most(1, gm):
        gm.select("Dr Osric Penn")
    with at_most(3, gm):
        gm.tap("Intelligence", "Medicine")
        gm.roll()
    expect(gm.result).to_contain_text("Intelligence 4 + Medicine 3")

    with at_most(4, gm):
        gm.tap("Contest")
        gm.pick("Against", "Vera Quill")
        gm.roll()
    assert len(gm.faces()) == 7 + 4
    with at_most(4, gm):
        gm.tap("Teamwork")
        gm.pick("With", "Night watchman")
        gm.roll()
    expect(gm.status).to_contain_text("Night watchman")

    with at_most(3, gm):
        gm.tap("Add NPC")
        expect(gm.find("textbox", "Name")).to_be_focused()
        gm.page.keyboard.type("Cultist")
        gm.tap("Lower Pool", "Add NPC")
    gm.enter(2, 2, 2)
    with at_most(1, gm):
        gm.tap("Try again")
    gm.key(7, 2, 2)
    expect(gm.verdict).to_contain_text("success")
    with at_most(1, gm):
        gm.tap("Undo")
    expect(gm.verdict).to_contain_text("Failure")

    order = gm.cast.get_by_role("listitem")
    with at_most(2, gm):
        gm.tap("Initiative for everyone")
    expect(order).to_have_count(4)
    with at_most(1, gm):
        gm.tap("Next")
    expect(order.nth(1)).to_have_attribute("aria-current", "step")


def test_in_nomine(sit):
    gm = sit("In Nomine")
    with at_most(1, gm):
        gm.pick("Essence spent", "1")
    gm.roll()
    expect(gm.result).to_contain_text("Essence 5 → 4")
    with at_most(2, gm):
        gm.go("Cast")
        gm.tap("Raise Essence")
    expect(gm.number("Essence")).to_have_value("5")

    gm.go("Rules")
    gm.pick("More dice than the target", "One success")
    gm.go("Play")
    gm.tap("Singing")
    with at_most(1, gm):
        gm.tap("Take 1 automatic success")
    expect(gm.verdict).to_contain_text("Bare success")


def test_nobilis(sit):
    gm = sit("Nobilis")
    with at_most(3, gm):
        gm.pick("Affects directly", "The Pale Auditor")
        gm.pick("Level", "3")
        gm.tap("Work the miracle")
    expect(gm.result).to_contain_text("Domain MP 5 → 3")
    with at_most(2, gm):
        gm.tap("Wound", "Deadly blow")
    expect(gm.button("Heal a level")).to_be_visible()


def test_armournaut(sit):
    juno = sit("Armournaut")
    juno.tap("Stealth")
    juno.enter(2, 6, 6)
    for choice in ("Boost", "Bank"):
        with at_most(1, juno):
            juno.tap(choice, within=juno.result)
        expect(juno.button(choice, juno.result)).to_have_attribute("aria-pressed", "true")
    juno.enter(2, 4, 4)
    with at_most(2, juno):
        juno.tap("Place a banked die on a 2")
    expect(juno.verdict).to_contain_text("Success")
