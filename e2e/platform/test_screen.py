"""The shared screen: a second window that shows the players' view of the table in play."""

from playwright.sync_api import expect

from e2e.platform.steps import button, open_screen, result, roll
from tools.pairing import open_menu

# Keeps all that the window is ever sent, whether or not it is drawn.
OVERHEAR = """() => {
  window.heard = [];
  window.ear = new BroadcastChannel(`pyrules-screen-${location.hash.slice(1)}`);
  ear.onmessage = ({ data }) => heard.push(JSON.stringify(data));
}"""


def test_it_follows_the_table_through_reloads_and_gets_no_secret(page, wait_ready):
    button(page, "Add sample cast").tap()
    screen = open_screen(page)
    asked = []
    screen.on("request", lambda request: asked.append(request.url))
    shown = roll(page)
    expect(result(screen)).to_have_text(shown)
    expect(result(screen)).to_be_in_viewport(ratio=1)
    expect(screen.get_by_role("listitem").filter(has_text="Vera")).to_be_visible()
    expect(screen.get_by_role("button")).to_have_count(0)

    screen.reload()
    expect(result(screen)).to_have_text(shown)
    assert [url for url in asked if url.endswith((".bin", "app.js"))] == []

    screen.evaluate(OVERHEAR)
    button(page, "Add NPC").tap()
    page.get_by_role("dialog").get_by_label("Name").fill("Zorblax")
    page.get_by_role("dialog").get_by_role("button", name="Add NPC").tap()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert "Zorblax" in roll(page)
    page.reload()
    wait_ready(page)
    button(page, "Vera").tap()
    shown = roll(page)
    expect(result(screen)).to_have_text(shown)
    expect(screen.get_by_role("alert")).to_have_count(0)
    heard = "".join(screen.evaluate("() => heard"))
    assert ("Vera" in heard, "Zorblax" in heard) == (True, False)

    open_menu(page)
    button(page, "^Nobilis").tap()
    expect(screen.get_by_role("heading", level=1)).to_have_text("Nobilis")
    page.goto("about:blank")
    expect(screen.get_by_role("alert")).to_contain_text("Waiting for the GM's window")
