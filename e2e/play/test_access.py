"""The page works for a screen reader and a keyboard."""

import pytest
from playwright.sync_api import expect

from e2e.play import tour
from e2e.play.player import GAMES
from tools.project import NODE_MODULES

AXE = NODE_MODULES / "axe-core" / "axe.min.js"
# Text in the very colour of its ground is only "incomplete" to axe, which thinks it may be meant.
VIOLATIONS = """async () => {
  const resultTypes = ["violations", "incomplete"];
  const { violations, incomplete } = await axe.run({ resultTypes, preload: false });
  const unseen = incomplete.flatMap(({ id, nodes }) => nodes
    .filter(({ any }) => any.some(({ data }) => data?.messageKey === "equalRatio"))
    .map((node) => ({ id, nodes: [node] })));
  return [...violations, ...unseen].map(({ id, nodes: [{ html, failureSummary }] }) =>
    `${id}: ${html.slice(0, 200)} ${failureSummary}`);
}"""


def audit(player, stops):
    player.page.evaluate(AXE.read_text(encoding="utf-8"))
    found = {}
    for stop in stops:
        for scheme in ("light", "dark"):
            player.page.emulate_media(color_scheme=scheme)
            for violation in player.page.evaluate(VIOLATIONS):
                found.setdefault(violation, f"{stop}, {scheme}")
        assert player.page.locator("[role=status], output").count() <= 1, stop
    return [f"{where}: {violation}" for violation, where in found.items()]


@pytest.mark.parametrize("game", GAMES)
def test_axe_reports_nothing_on_any_view(sit, game):
    player = sit(game, cast=False)
    assert not (found := audit(player, tour.views(player))), "\n".join(found)


def test_axe_reports_nothing_on_any_dialog(sit):
    player = sit()
    assert not (found := audit(player, tour.dialogs(player))), "\n".join(found)


def press(player, name, within=None, key="Enter"):
    """Tab on to a control, or the button of that name, and press it."""
    control = (player.button(name, within) if isinstance(name, str) else name).element_handle()
    for _ in range(200):
        if control.evaluate("(control) => control === document.activeElement"):
            break
        player.page.keyboard.press("Tab")
    else:
        pytest.fail(f"The Tab key never reaches {name}")
    assert control.evaluate("(control) => getComputedStyle(control).outlineStyle") != "none"
    player.page.keyboard.press(key)
    player.wait()
    assert player.page.evaluate("() => document.activeElement !== document.body"), name


def test_a_scene_by_keyboard_alone(sit):
    player = sit(has_touch=False)
    keyboard = player.page.keyboard
    press(player, "Storyteller", player.title)
    press(player, "Armournaut")
    press(player, "Add character")
    keyboard.type("Ash\n")
    expect(player.main.get_by_role("heading", name="Ash")).to_be_visible()
    press(player, player.number("Technique"), key="ArrowUp")
    press(player, "Play")
    press(player, "Stealth")
    press(player, "Enter my own dice")
    for face in "2466":
        press(player, face, player.launcher)
    press(player, "Bank", player.result)
    expect(player.verdict).to_contain_text("Failure")

    press(player, "The rule for DS")
    expect(player.dialog).to_be_visible()
    keyboard.press("Escape")
    expect(player.button("The rule for DS")).to_be_focused()
    press(player, "Undo")
    expect(player.verdict).to_contain_text("Success")

    press(player, "Odds")
    press(player, player.cell(1, 3), key="ArrowDown")
    keyboard.press("Enter")
    expect(player.button("Roll 2 dice")).to_be_visible()
    press(player, "Roll")
    assert len(player.faces()) == 2
