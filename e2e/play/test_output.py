"""What leaves the page: printouts, files and links, on each kind of device. And what it shows."""

import json
import re

from playwright.sync_api import expect

from benchmarks.campaign import campaign
from e2e.platform.steps import CACHED
from pyrules.table import dumps
from tools.host import Host

# As the Web Share standard says, a share needs a recent tap. The test says when one is too old.
APPLE_HOME_SCREEN = """
  Object.assign(navigator, {
    standalone: true,
    canShare: ({ files }) => files.length > 0,
    async share({ files: [file] }) {
      if (window.late || !navigator.userActivation.isActive) {
        window.late = false;
        throw new DOMException("", "NotAllowedError");
      }
      window.shared = { name: file.name, type: file.type, text: await file.text() };
    },
  });
"""
LEFT_EDGE = """(element) => {
  const range = new Range();
  range.selectNodeContents(element);
  return range.getBoundingClientRect().left;
}"""


def test_print_has_every_entry_and_nothing_else(sit):
    gm = sit()
    gm.upload(dumps(campaign(characters=3, entries=150)))
    gm.tap("Import")
    gm.page.evaluate("() => { print = () => { window.printed = true; }; }")
    gm.go("Log")
    gm.tap("Print")
    gm.page.wait_for_function("() => window.printed")
    assert gm.entries.count() < 150
    gm.page.emulate_media(media="print")
    expect(gm.entries).to_have_count(150)
    expect(gm.page.get_by_role("button")).to_have_count(0)

    gm.page.emulate_media(media="screen")
    gm.go("Cast")
    gm.select("Vera Quill")
    gm.tap("Print")
    gm.page.emulate_media(media="print")
    expect(gm.entries).to_have_count(0)
    expect(gm.page.get_by_role("heading", name="Vera Quill")).to_be_visible()
    expect(gm.number("Stealth")).to_have_value("4")


def test_a_bar_that_covers_two_totals_says_so(sit):
    player = sit("Plain dice", cast=False)
    player.fill("Formula", "d20")
    ticks = player.launcher.get_by_role("img").locator("span").all_text_contents()
    assert (ticks[0], ticks[-1]) == ("≤2", "19+")
    assert ticks[1:-1]
    assert all(re.fullmatch(r"\d+ to \d+", tick) for tick in ticks[1:-1])


def test_a_right_to_left_name_does_not_reorder_the_words_beside_it(sit):
    gm = sit()
    gm.answer("Add NPC", {"Name": "שרה"})
    gm.tap("Initiative for everyone")
    place = gm.order
    rank, name = (place.locator(part).evaluate(LEFT_EDGE) for part in ("b", ".name"))
    assert rank < name
    for part in (".cast .name", ".cast b", ".brief > span", "h1 .name"):
        expect(gm.page.locator(part).first).to_have_css("unicode-bidi", "isolate")
    gm.menu()
    gm.answer("Rename", {"Name": "שרה"})
    assert gm.page.title() == "\u2068שרה\u2069 · pyrules"


def test_an_apple_home_screen_app_saves_files_by_the_share_sheet(sit):
    gm = sit("Storyteller")
    expect(gm.button("Install to keep")).to_be_visible()
    gm.page.add_init_script(APPLE_HOME_SCREEN)
    gm.reload()
    expect(gm.button("Install to keep")).to_have_count(0)

    gm.menu("Export this table")
    file = gm.page.wait_for_function("() => window.shared").json_value()
    assert (file["name"], file["type"]) == ("Storyteller.pyrules.json", "application/json")
    assert json.loads(file["text"])["tables"]

    gm.page.evaluate("() => { window.late = true; window.shared = null; }")
    gm.menu("Back up every table", "Save it")
    assert "Vera Quill" in gm.page.wait_for_function("() => window.shared").json_value()["text"]


def test_the_one_file_shares_a_message_that_says_how_to_open_it(sit, dist):
    gm = sit("Storyteller", url=(dist / "pyrules.html").as_uri())
    gm.go("Cast")
    gm.tap("Share")
    expect(gm.dialog.get_by_role("img")).to_have_count(0)
    message = gm.find("textbox", "Message").input_value()
    assert "Paste a link" in message
    assert "file:" not in message

    friend = sit()
    friend.paste_link(message)
    expect(friend.dialog).to_contain_text("Vera Quill")


def test_offline_the_one_file_says_that_it_needs_a_connection(sit, dist):
    with Host(dist) as host:
        player = sit(url=host.url, cached=True)
        player.page.evaluate(CACHED)
    player.menu()
    player.touch(player.dialog.get_by_role("link", name="one file"))
    expect(player.alert).to_contain_text("needs a connection")
