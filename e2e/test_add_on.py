"""The example add-on, built into the site, is played like any other game."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from e2e.play.player import Player
from tools.host import Host
from tools.project import ROOT


@pytest.fixture(scope="module")
def lantern_site(tmp_path_factory):
    out = tmp_path_factory.mktemp("lantern")
    build = [sys.executable, ROOT / "build.py", "--out", out, "--with", ROOT / "examples/lantern"]
    subprocess.run(build, check=True)
    with Host(out) as host:
        yield host.url


@pytest.fixture
def gm(lantern_site, open_page, wait_ready):
    player = Player(open_page(url=lantern_site, reduced_motion="reduce"), wait_ready)
    player.wait()
    player.menu("Lantern")
    return player


def test_a_quick_roll_has_a_form_odds_a_tray_and_reasons(gm):
    gm.fill("Nerve", 3)
    expect(gm.launcher).to_contain_text("76%")
    gm.enter(3, 8, 5)
    assert gm.faces() == [3, 8, 5]
    expect(gm.verdict).to_have_text("A way through")
    gm.tap("The highest is 8, against a dark of 5", within=gm.result)
    expect(gm.dialog).to_contain_text("The highest die must beat the dark.")


def test_a_delver_pays_for_a_roll_from_the_sheet(gm):
    gm.add("Wren")
    gm.go("Play")
    gm.fill("Oil to burn", 2)
    gm.roll()
    assert len(gm.faces()) == 4
    expect(gm.main).to_contain_text("Oil 1")
    gm.tap("Undo")
    expect(gm.main).to_contain_text("Oil 3")
