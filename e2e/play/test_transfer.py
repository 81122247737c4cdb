"""Tables, characters and rolls moved by file and by link."""

import base64
import json
import zlib

import pytest
from playwright.sync_api import expect

from benchmarks.campaign import campaign
from e2e.play import stored
from pyrules.table import dumps

AWKWARD = 'O\'Neil "<b>" & é 龍'
# Once some of the log is written, the next read in that transaction waits for a tap on Cancel.
STALL_WRITES = """() => {
  addEventListener("click", (tap) => { window.cancelled = tap.target.textContent === "Cancel"; });
  const { getKey } = IDBObjectStore.prototype;
  let reads = 0;
  IDBObjectStore.prototype.getKey = function (key) {
    const request = getKey.call(this, key);
    if (++reads !== 2) return request;
    const listen = request.addEventListener.bind(request);
    request.addEventListener = (type, listener) => {
      const hold = () => (window.cancelled ? listener() : (this.count().onsuccess = hold));
      listen(type, type === "success" ? hold : listener);
    };
    return request;
  };
}"""


def character_link(player):
    player.go("Cast")
    player.tap("Share")
    expect(player.dialog.get_by_role("img", name="QR code")).to_be_visible()
    return player.link()


def test_a_table_is_previewed_and_then_copied_or_replaced(sit):
    gm = sit("Storyteller")
    gm.menu()
    file = gm.download("Export this table")
    gm.add("Latecomer")
    before = stored.tables(gm)
    gm.upload(file)
    expect(gm.dialog).to_contain_text("3 characters, 1 log entry. You have this table already.")
    gm.tap("Close")
    assert stored.tables(gm) == before

    gm.upload(file)
    gm.tap("Keep both")
    expect(gm.title).to_contain_text("Storyteller (copy)")
    gm.upload(file)
    gm.tap("Replace mine")
    expect(gm.title).not_to_contain_text("copy")
    expect(gm.cast).not_to_contain_text("Latecomer")

    gm.menu()
    gm.unfold("Deleted tables")
    gm.tap("Restore Storyteller")
    expect(gm.cast).to_contain_text("Latecomer")


def test_a_long_campaign_is_imported_whole_and_searched_to_its_start(sit):
    file = dumps(campaign(characters=3, entries=1500))
    gm = sit()
    gm.upload(file)
    gm.tap("Import")
    gm.menu()
    assert gm.download("Export this table") == file
    gm.go("Log")
    gm.fill("Search the log", "joins")
    expect(gm.entries).to_have_count(3)
    gm.reload()
    expect(gm.main).not_to_contain_text("Looking through")
    expect(gm.entries).to_have_count(3)


def test_steps_deep_in_an_imported_log_are_undone_and_stay_undone(sit):
    table = campaign(characters=1, entries=1)
    for number in range(33):
        table.add(table.sheet(next(iter(table.names))).but(name=f"Twin {number}"))
    gm = sit()
    gm.upload(dumps(table))
    gm.tap("Import", "Undo", "Undo", "Undo", "Undo")
    gm.reload()
    gm.menu()
    log = json.loads(gm.download("Export this table"))["tables"][0]["log"]
    assert [entry["n"] for entry in log] == list(range(1, 39))
    assert [entry["n"] for entry in log if entry.get("undone")] == [31, 32, 33, 34]


@pytest.mark.parametrize("stop", ["cancel", "kill"])
def test_an_import_that_is_stopped_while_it_is_stored_changes_nothing(sit, stop):
    table = campaign(characters=3, entries=600)
    gm = sit()
    gm.upload(dumps(table))
    gm.tap("Import")
    before = stored.tables(gm)
    gm.upload(dumps(table))
    gm.page.evaluate(STALL_WRITES)
    gm.button("Replace mine").tap()
    expect(gm.page.get_by_role("progressbar", name="Storing")).to_be_visible()
    if stop == "cancel":
        gm.page.get_by_role("button", name="Cancel").tap()
        gm.page.wait_for_function("() => window.cancelled")
        gm.wait()
        expect(gm.page.get_by_role("progressbar")).to_have_count(0)
    else:
        gm.crash()
        gm = sit(beside=gm)
    assert stored.tables(gm) == before
    expect(gm.alert).to_have_count(0)
    gm.roll()


def test_a_table_of_over_100_mb_is_imported_and_exported(sit, tmp_path):
    table = campaign(characters=3, entries=700)
    for number in range(1, 501):
        table.log[number] |= {"notes": ["é" * 105_000]}
    file = tmp_path / "huge.json"
    file.write_text(dumps(table), encoding="utf-8")
    assert file.stat().st_size > 10**8
    gm = sit()
    gm.upload(file)
    gm.tap("Import")
    gm.menu()
    exported = gm.download("Export this table")
    assert hash(exported) == hash(file.read_text(encoding="utf-8"))  # A diff would take minutes.


def test_a_bad_file_or_link_names_its_fault_and_changes_nothing(sit):
    gm = sit("Storyteller")
    link = character_link(gm)
    gm.menu()
    file = gm.download("Export this table")
    good = json.loads(file)
    before = stored.tables(gm)

    def refused(cause):
        expect(gm.alert).to_contain_text(cause)
        gm.tap("Dismiss", "Close")

    for content, cause in [
        ("", "empty"),
        (file[:-40], "cut short"),
        (b"\x89PNG\r\n\x1a\n\x00\xff", "not a pyrules file"),
        ('{"name": "a package"}', "not a pyrules file"),
        (json.dumps(good | {"version": 99}), "newer pyrules"),
        (json.dumps(good | {"tables": [*good["tables"], {}]}), "records"),
        (file.replace("Vera", "Véra").encode("cp1252"), "UTF-8"),
        (file.encode("utf-16"), "UTF-8"),
    ]:
        gm.upload(content)
        refused(cause)

    gm.upload("")
    gm.tap("Rename")
    expect(gm.alert).to_have_count(0)  # It was about the last dialog.
    gm.tap("Close")

    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 10**6)).decode()
    for text, cause in [
        (link[:-20], "cut short"),
        ("see you on Thursday", "not a pyrules link"),
        (f"#pyrules={bomb}", "64 KB"),
    ]:
        gm.paste_link(text)
        refused(cause)
    opened = sit(beside=gm, url=link[:-20])
    expect(opened.alert).to_contain_text("cut short")
    assert stored.tables(gm) == before


def test_a_character_travels_by_link_and_by_file(sit):
    gm = sit("Nobilis")
    link = character_link(gm)
    gm.tap("Share")
    file = gm.download("Save as a file")

    player = sit(url=link)
    expect(player.dialog).to_contain_text("Marisol Vane, for Nobilis")
    player.tap("Go to a Nobilis table", "Import")
    expect(player.find("textbox", "Estate")).to_have_value("Lanterns")
    # The link has been read, so Back does not offer it again.
    player.page.go_back()
    expect(player.button("Work the miracle")).to_be_visible()
    assert "#" not in player.page.url

    player.go("Cast")
    player.fill("Estate", "Moths")
    player.paste_link(link)
    player.tap("Replace Marisol Vane")
    expect(player.find("textbox", "Estate")).to_have_value("Lanterns")
    player.upload(file)
    player.tap("Keep both")
    expect(player.cast.get_by_role("listitem").filter(has_text="Marisol Vane")).to_have_count(2)


def test_a_roll_travels_by_link(sit):
    gm = sit("Storyteller")
    gm.tap("Stealth")
    gm.difficulty(7)
    odds = gm.launcher.text_content()
    gm.unfold("More")
    gm.tap("Share this set-up")
    link = gm.link()

    player = sit(url=link)
    player.tap("Set it up")
    expect(player.launcher).to_have_text(odds)
    player.fill("Pool", 1)
    player.paste_link(link)
    player.tap("Set it up")
    expect(player.launcher).to_have_text(odds)

    # In a tab that is open already, only the fragment changes.
    player.fill("Pool", 1)
    player.page.goto(link)
    expect(player.dialog).to_be_visible()
    player.tap("Set it up")
    expect(player.launcher).to_have_text(odds)


def test_an_awkward_name_stays_text(sit):
    gm = sit()
    gm.menu()
    gm.answer("Rename", {"Name": AWKWARD})
    gm.add(AWKWARD)
    link = character_link(gm)
    gm.go("Play")
    gm.roll()
    gm.reload()
    for place in (gm.title, gm.cast, gm.status):
        expect(place).to_contain_text(AWKWARD)
    assert AWKWARD in gm.page.title()
    gm.go("Log")
    gm.fill("Search the log", AWKWARD)
    expect(gm.entries.first).to_contain_text(AWKWARD)
    assert "<b>" not in gm.download("Export as Markdown").replace(r"\<", "")
    gm.menu()
    file = gm.download("Export this table")

    other = sit(url=link)
    expect(other.dialog).to_contain_text(AWKWARD)
    other.tap("Close")
    other.upload(file)
    other.tap("Import")
    for place in (other.title, other.cast, other.status):
        expect(place).to_contain_text(AWKWARD)
