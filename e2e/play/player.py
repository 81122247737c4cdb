"""A player at the page: finds controls by role and name, taps them, and counts the taps."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

GAMES = ["Storyteller", "In Nomine", "Nobilis", "Armournaut"]
VERDICT = re.compile("success|failure|botch|mistake|disaster", re.IGNORECASE)

# The browser may deliver a tap's click after Playwright has returned from it.
AWAIT_CLICK = """() => {
  const first = { once: true, capture: true };
  window.clicked = new Promise((go) => addEventListener("click", go, first));
}"""
ANSWERED = """async () => {
  await window.clicked;
  do await new Promise((go) => setTimeout(go));
  while (document.documentElement.hasAttribute("data-busy"));
}"""


def starting(name):
    """Matches a name that starts with these whole words."""
    return re.compile(rf"^\s*{re.escape(name)}(?!\w)")


class Player:
    def __init__(self, page, wait_ready):
        self.page = page
        self.taps = 0
        self._wait_ready = wait_ready
        self.status = page.get_by_role("status")
        self.verdict = self.status.get_by_role("heading")
        self.dialog = page.get_by_role("dialog")
        self.alert = page.get_by_role("alert")
        self.main = page.get_by_role("main")
        self.title = page.get_by_role("heading", level=1)
        self.cast = page.get_by_role("complementary")
        self.order = self.cast.locator(".in-order")
        self.acting = self.cast.locator("[aria-current]")
        self.set_up = page.get_by_role("region", name="Set-up")
        self.launcher = page.get_by_role("region", name="Odds and dice")
        self.result = page.get_by_role("region", name="Result")
        self.entries = page.get_by_role("article")

    def find(self, role, name, within=None):
        """The first such control: in the dialog, if one is open."""
        within = within or (self.dialog if self.dialog.count() else self.page)
        return within.get_by_role(role, name=starting(name)).first

    def button(self, name, within=None):
        return self.find("button", name, within)

    def wait(self):
        """Until all that was asked of the page has been answered."""
        self.page.evaluate(ANSWERED)

    def touch(self, control):
        self.page.evaluate(AWAIT_CLICK)
        control.tap()
        self.taps += 1
        self.wait()

    def tap(self, *names, within=None):
        for name in names:
            self.touch(self.button(name, within))

    def pick(self, group, name):
        self.tap(name, within=self.find("group", group))

    def part(self, name):
        """One character's picks in a contest, a team or a conflict."""
        heading = self.page.get_by_role("heading", name=starting(name))
        return self.set_up.locator(".card").filter(has=heading)

    def switch(self, name):
        self.touch(self.find("switch", name))

    def unfold(self, title):
        self.touch(self.page.locator("summary", has_text=starting(title)).first)

    def cell(self, row, column):
        """The cell of the odds map under these headings."""
        grid = self.page.get_by_role("grid")
        place = grid.get_by_role("columnheader").all_text_contents().index(str(column))
        heading = self.page.get_by_role("rowheader", name=str(row), exact=True)
        return grid.get_by_role("row").filter(has=heading).get_by_role("gridcell").nth(place)

    def number(self, name, within=None):
        return self.find("spinbutton", name, within)

    def fill(self, name, value, within=None):
        box = self.find("textbox" if isinstance(value, str) else "spinbutton", name, within)
        box.fill(str(value))
        box.blur()
        self.wait()

    def answer(self, question, fields):
        """Tap a button that asks for `fields`, and send them."""
        self.tap(question)
        for name, value in fields.items():
            if name == "How many":
                self.tap(str(value), within=self.find("group", name))
            else:
                self.fill(name, value)
        self.tap(question)

    def go(self, view):
        self.tap(view, within=self.page.get_by_role("navigation"))

    def menu(self, *names):
        """Open the table menu, and tap on from there."""
        self.touch(self.title.get_by_role("button"))
        self.tap(*names)

    def select(self, name):
        self.tap(name, within=self.cast)

    def row(self, name):
        """A character's row in the cast."""
        named = self.page.get_by_role("button", name=starting(name))
        return self.cast.get_by_role("listitem").filter(has=named).first

    def options(self, name):
        self.tap("Options for", within=self.row(name))

    def rung(self, value):
        return self.find("radio", str(value), self.launcher)

    def difficulty(self, value):
        self.touch(self.rung(value))

    def add(self, name):
        self.answer("Add character", {"Name": name})

    def roll(self):
        """Tap Roll, and return the result as it is shown."""
        self.tap("Roll", within=self.launcher)
        expect(self.verdict).to_be_visible()
        return self.status.text_content()

    def enter(self, *faces):
        """Judge real dice."""
        self.tap("Enter my own dice")
        self.key(*faces)

    def key(self, *faces):
        self.tap(*map(str, faces), within=self.launcher)

    def faces(self):
        names = self.status.get_by_role("img").all_text_contents()
        return [int(re.search(r"\d+", name)[0]) for name in names]

    def log(self):
        """The text of each entry, newest first."""
        self.go("Log")
        entries = self.entries.all_text_contents()
        self.go("Play")
        return entries

    def download(self, name):
        with self.page.expect_download() as coming:
            self.tap(name)
        return Path(coming.value.path()).read_text(encoding="utf-8")

    def upload(self, content):
        """Choose a file that holds `content`, under "Import a file"."""
        self.menu()
        with self.page.expect_file_chooser() as chooser:
            self.touch(self.dialog.get_by_text("Import a file", exact=True))
        if not isinstance(content, Path):
            data = content.encode() if isinstance(content, str) else content
            content = {"name": "table.json", "mimeType": "application/json", "buffer": data}
        chooser.value.set_files(content)
        self.wait()

    def link(self):
        """The link that the open dialog shares."""
        link = self.find("textbox", "Link").input_value()
        self.tap("Close")
        return link

    def paste_link(self, link):
        self.menu()
        self.answer("Paste a link", {"Link": link})

    def crash(self):
        """Unlike a close, a crash gives the page no last word."""
        with self.page.expect_event("crash"), pytest.raises(Exception, match=r"ERR_ABORTED|crash"):
            self.page.goto("chrome://crash")

    def reload(self):
        self.page.reload()
        self._wait_ready(self.page)
        self.wait()
