"""Fixtures for playing: players who sit down at a device of their own, or at another's."""

import pytest
from playwright.sync_api import expect

from e2e.platform.steps import CACHED
from e2e.play.player import Player

expect.set_options(timeout=20_000)


@pytest.fixture
def sit(open_page, wait_ready, request):
    """`sit("Nobilis")` is a player on a new tablet, at that game's table with its sample cast.

    `sit()` is a first visit, and `sit(beside=player)` a second tab on that player's device.
    Other keywords go to `open_page`. In a test marked `offline`, the network goes after the visit.
    Only such a test, or `cached=True`, gives the device an offline copy and a snapshot.
    """
    offline = bool(request.node.get_closest_marker("offline"))

    def sit(game=None, *, cast=True, beside=None, **options):
        if beside:
            options["context"] = beside.page.context
        page = open_page(**{"reduced_motion": "reduce", "cached": offline, **options})
        player = Player(page, wait_ready)
        if options.get("ready", True):
            player.wait()
        if offline:
            player.page.evaluate(CACHED)
            player.page.context.set_offline(True)
        if game:
            player.menu(game)
            if cast:
                player.tap("Add sample cast")
        return player

    return sit
