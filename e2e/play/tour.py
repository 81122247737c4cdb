"""A walk through every view and dialog of a game, for checks that must hold on all of them."""

LONG_NAME = "Wilhelmina " + "Featherstonehaugh" * 4


def _dialog(player, *names):
    player.tap(*names)
    yield f"the dialog of {names[-1]}"
    player.tap("Close")


def _kinds(player):
    """Each kind of roll: as it is set up, and as it comes out if it is ready to be made."""
    for kind in player.set_up.locator(".tabs button").all_text_contents()[::-1]:
        player.tap(kind, within=player.set_up)
        # After a roll the button rests for a moment, which is not the same as being disabled.
        if (go := player.launcher.locator(".go").first).get_attribute("disabled") is None:
            player.touch(go)
        yield kind


def views(player):
    """Yields the name of each view of the table in use, while it is on screen."""
    yield "a new table"
    yield from (f"quick {kind}" for kind in _kinds(player))
    player.tap("Add sample cast")
    player.go("Cast")
    player.answer("Rename", {"Name": LONG_NAME})
    player.touch(player.main.locator("summary").or_(player.main.get_by_role("heading")).last)
    yield "Cast"
    player.go("Play")
    yield from _kinds(player)
    for offer in player.set_up.locator(".strip > .row > button").all_text_contents():
        player.tap(offer)
        if player.dialog.count():
            yield f"the dialog of {offer}"
            player.tap("Close")
    yield from _dialog(player, "Add NPC")
    player.unfold("More")
    yield "More"
    for view in ("Log", "Odds", "Rules"):
        player.go(view)
        yield view
    player.tap("Player view")
    yield "Rules, for the players"


def dialogs(player):
    """The same for each dialog, and the states that a throw does not always reach."""
    for faces in [(1, 1, 6, 2, 3), (2, 2, 3, 4, 5), (10, 9, 8, 7, 1)]:
        player.enter(*faces)
        yield f"the verdict on {faces}"
    player.menu("Armournaut")
    player.enter(1, 6, 6, 4, 2, 2)
    player.tap("Bank", within=player.result)
    yield "choices that lose the test"
    player.menu("Storyteller")
    player.menu()
    player.answer("Rename", {"Name": LONG_NAME})
    player.answer("Add NPC", {"Name": LONG_NAME})
    yield from _dialog(player, "Install to keep")
    player.tap("Enter my own dice")
    yield "the keypad"
    player.tap("Throw the rest for me", "Initiative for everyone")
    yield "a fight"
    player.tap("Options for")
    yield "a fighter's offers"
    player.tap("Close")
    player.answer("Add a clock", {"Name": LONG_NAME})
    yield "a clock"
    for name in ("The rule for Difficulty", "Add character", "Overrule"):
        yield from _dialog(player, name)
    player.go("Cast")
    yield from _dialog(player, "Share")
    player.answer("Paste traits", {"Traits": "Dex 3, geese"})
    yield "what was pasted"
    player.tap("Take it")
    player.go("Log")
    yield from _dialog(player, "Luck")
    for name in ("Starter games", "New table", "End session", "Paste a link"):
        player.menu()
        yield from _dialog(player, name)
    player.menu()
    yield from _dialog(player, "End session", "End it")
    player.menu("Make a game")
    yield "the editor"
    player.go("Log")
    player.menu()
    player.upload(player.download("Export this table"))
    yield "an import's preview"
    player.tap("Replace mine")
    player.upload("")
    player.unfold("Deleted tables")
    yield "the menu, with a notice"
    player.tap("Close", "Player view")
    yield "the player view"
    yield from _dialog(player, "Player view")
