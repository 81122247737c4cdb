"""The smoke test, which `--all-engines` runs in Firefox and WebKitGTK as well as Chromium."""

import json
import re

import pytest

from e2e.conftest import READY
from e2e.platform.engines import ENGINES
from e2e.platform.steps import CACHED, FROM_SNAPSHOT, MANY_DICE, SNAPSHOT_MADE

# For each game: how its main button starts, and what its result says.
GAMES = {
    "In Nomine": ("Roll", "This roll"),
    "Nobilis": ("Work the miracle", "It costs"),
    "Armournaut": ("Roll", "This roll"),
    "Plain dice": ("Roll", r"\d"),
    "Storyteller": ("Roll", "This roll"),
}
HELPERS = """
  const until = async (find) => {
    for (let tries = 0; tries < 600; tries++) {
      const found = find();
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    throw new Error(`Waited in vain for ${find}. The page says: ${document.body.innerText}`);
  };
  const button = (within, name) =>
    [...document.querySelectorAll(`${within} button`)].find((b) => b.textContent.startsWith(name));
  const shown = () => document.querySelector("[role=status]").textContent;
"""


def in_page(tab, code):
    return tab.run(f"async () => {{ {HELPERS} {code} }}")


def visit(tab, url):
    tab.open("about:blank")
    tab.open(url)
    tab.run(READY)


def choose(tab, game):
    in_page(
        tab,
        f"""button("h1", "").click();
        (await until(() => button("dialog", "{game}"))).click();
        await until(() => !button("dialog", "") && button("h1", "{game}"));""",
    )


def roll(tab, name="Roll"):
    return in_page(
        tab,
        f"""const before = shown();
        button("main", "{name}").click();
        return until(() => shown() !== before && shown());""",
    )


@pytest.fixture
def tab(engine, request):
    with ENGINES[engine](request) as opened:
        yield opened


def test_the_site_plays_returns_and_works_offline(tab, host):
    visit(tab, host.url)
    for game, (name, says) in GAMES.items():
        choose(tab, game)
        last = roll(tab, name)
        assert re.search(says, last), game
    tab.run(CACHED)
    tab.run(SNAPSHOT_MADE)

    throws = []
    for server_is_stopped in (False, True):
        if server_is_stopped:
            host.stop()
        visit(tab, host.url)
        assert tab.run(FROM_SNAPSHOT)
        assert in_page(tab, "return shown();") == last
        throws.append(tab.run(f"() => pyrules.handle({json.dumps(MANY_DICE)}).dice"))
        last = roll(tab)
    assert throws[0] != throws[1]


def test_the_one_file_plays_and_saves(tab, dist):
    visit(tab, (dist / "pyrules.html").as_uri())
    last = roll(tab)
    visit(tab, (dist / "pyrules.html").as_uri())
    assert in_page(tab, "return shown();") == last
