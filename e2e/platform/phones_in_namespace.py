"""Real WebRTC between browser processes. `test_phones.py` runs this on a network of its own."""

import base64
import json
import re
import zlib

import pytest
from playwright.sync_api import expect

from e2e.platform.steps import button, result, roll
from e2e.play.player import Player
from e2e.play.test_access import audit
from tools import chromium, network, pairing

PHONE, ON_ITS_SIDE = (390, 844), (844, 390)
SLOWLY = {"timeout": 20_000}
BUSY_ONCE = """() => {
  navigator.mediaDevices.getUserMedia = async () => {
    delete navigator.mediaDevices.getUserMedia;
    throw new DOMException("In use", "NotReadableError");
  };
}"""


@pytest.fixture(scope="module", autouse=True)
def _enclosed():
    assert network.is_enclosed(), "run test_phones.py, which makes a network for these tests"


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """The file that the GM's camera shows. It is read each time that the camera starts."""
    return tmp_path_factory.mktemp("camera") / "film.mjpeg"


@pytest.fixture(scope="module")
def gm_browser(playwright, film):
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    with playwright.chromium.launch(executable_path=chromium.find(), args=camera) as launched:
        yield launched


@pytest.fixture
def gm(gm_browser, open_page):
    """It has no leave to use the camera, so it hides its address behind an mDNS name."""
    viewport = {"width": 1180, "height": 820}
    page = open_page(context=gm_browser.new_context(viewport=viewport, has_touch=True))
    button(page, "Add sample cast").tap()
    expect(button(page, "Vera")).to_be_visible()
    return page


@pytest.fixture
def new_phone(open_page, site):
    return lambda size=PHONE: open_page(size, url=f"{site}join.html", ready=False)


def show(page, film):
    """Put the page in a new file, since writing to one that the camera is reading crashes it."""
    film.unlink(missing_ok=True)
    page.screenshot(path=film, type="jpeg", quality=60)


def addresses(code):
    packed = re.search(r"(?:invitation|reply)\.([\w-]+)\.end", code)[1]
    sdp = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))["sdp"]
    return re.findall(r"a=candidate:\S+ \d+ \w+ \d+ (\S+) \d+ typ (\w+)", sdp)


def test_a_phone_joins_by_camera_plays_is_cut_off_and_is_removed(gm, new_phone, film):
    phone = new_phone()
    gm.context.grant_permissions(["camera"])
    show(phone, film)
    link = pairing.invite(gm, "Vera")
    assert ("192.0.2.1", "host") in addresses(link)

    # A camera that does not start leaves the way back to the other.
    gm.evaluate(BUSY_ONCE)
    button(gm, "Use the other camera").tap()
    expect(gm.get_by_text("The camera could not be started")).to_be_visible()

    # The picture of an invitation is read too, and found to be the wrong kind of code.
    show(gm, film)
    button(gm, "Use the other camera").tap()
    expect(gm.get_by_role("alert")).to_contain_text("not a reply", **SLOWLY)

    phone.goto(link)
    pairing.reply(phone)
    show(phone, film)
    button(gm, "Use the other camera").tap()
    expect(result(phone)).to_be_visible(**SLOWLY)
    expect(gm.get_by_role("dialog")).to_have_count(0)
    shown = roll(phone)
    expect(result(gm)).to_have_text(shown)

    button(gm, "Vera").tap()
    button(gm, "Ask players to roll this").tap()
    gm.get_by_role("dialog").get_by_role("button", name="Ask players").tap()
    expect(phone.get_by_text("The GM asks you for")).to_be_in_viewport()
    # The set-up takes the place of the old result, and another's roll does not move it.
    expect(button(phone, "^Wits")).to_be_in_viewport()
    phone.get_by_role("region", name="Set-up").dispatch_event("pointerdown")
    expect(result(phone)).to_have_text(roll(gm))
    phone.evaluate("() => new Promise(requestAnimationFrame)")
    expect(result(phone)).not_to_be_in_viewport()
    shown = roll(phone)
    expect(result(phone)).to_be_in_viewport()
    expect(gm.get_by_role("button", name="Roll for")).to_have_count(0)

    # The rules are far longer than one message may be.
    phone.get_by_role("button", name="Rules", exact=True).tap()
    expect(phone.get_by_label("Search the rules")).to_be_visible()
    phone.get_by_role("button", name="Play", exact=True).tap()
    expect(result(phone)).to_have_text(shown)

    debugger = gm.context.new_cdp_session(gm)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    expect(phone.get_by_text("Cut off from the GM")).to_be_visible(**SLOWLY)
    button(phone, "^Roll").tap()
    refusal = phone.get_by_text("That was not done").bounding_box()
    warning = phone.get_by_text("This is how things last stood").bounding_box()
    assert refusal["y"] >= warning["y"] + warning["height"]
    debugger.send("Debugger.disable")
    expect(phone.get_by_text("Cut off from the GM's device")).to_have_count(0, **SLOWLY)
    for page in (phone, gm):
        expect(result(page)).to_have_text(shown)

    pairing.open_menu(gm)
    expect(gm.get_by_role("list", name="Paired devices")).to_contain_text("connected")
    button(gm, "^Remove Vera").tap()
    expect(phone.get_by_text("No longer at the table")).to_be_visible(**SLOWLY)


def test_pasted_codes_work_once_and_a_failure_says_what_to_try(gm, new_phone, wait_ready):
    phone, latecomer = new_phone(), new_phone()
    link = pairing.invite(gm, "Vera")
    pairing.paste(phone, f"Here you are: {link[:90]} {link[90:]}, see you!")
    first = pairing.reply(phone)
    phone.set_viewport_size({"width": ON_ITS_SIDE[0], "height": ON_ITS_SIDE[1]})
    code = phone.get_by_role("img", name="QR code")
    expect(code).to_be_in_viewport(ratio=0.99)
    assert code.bounding_box()["height"] > 250
    assert all(name.endswith(".local") for name, _ in addresses(link) + addresses(first))
    pairing.paste(gm, first)
    expect(result(phone)).to_be_visible(**SLOWLY)
    shown = roll(phone)

    latecomer.goto(link)
    second = pairing.reply(latecomer)
    pairing.invite(gm, "Vera")
    for used in (first, second):
        pairing.paste(gm, used)
        expect(gm.get_by_role("alert")).to_contain_text("another invitation")
    expect(result(latecomer)).to_have_count(0)

    gm.reload()
    wait_ready(gm)
    expect(gm.get_by_text("The reload ended every link")).to_contain_text("Vera")
    pairing.pair(gm, phone, "Vera")
    expect(result(phone)).to_have_text(shown)

    screen = new_phone((1920, 1080))
    pairing.pair(gm, screen)
    shown = roll(gm)
    expect(result(screen)).to_have_text(shown)
    expect(screen.get_by_role("button")).to_have_count(0)

    # A phone that has gone is as hard to reach as one on another network.
    latecomer.goto(pairing.invite(gm, "Dr"))
    lost = pairing.reply(latecomer)
    latecomer.close()
    pairing.paste(gm, lost)
    expect(gm.get_by_role("alert")).to_contain_text("hotspot", **SLOWLY)


def test_a_phone_and_a_screen_pass_axe_in_a_fight(gm, new_phone, wait_ready):
    phone, screen = Player(new_phone(), wait_ready), Player(new_phone((1280, 720)), wait_ready)
    pairing.pair(gm, phone.page, "Vera")
    pairing.pair(gm, screen.page)
    table = Player(gm, wait_ready)
    table.tap("Initiative for everyone")
    table.select("Night watchman")
    table.tap("Attack", within=table.set_up)
    table.pick("Target", "Vera")
    table.enter(7, 8, 9, 2)
    for width, height in (ON_ITS_SIDE, PHONE):
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.verdict.scroll_into_view_if_needed()
        defences = [phone.button("Vera Quill defends"), phone.button("Vera Quill makes no")]
        for part in (phone.verdict, *defences):
            expect(part).to_be_in_viewport(ratio=0.99)
        # The defences are under the thumb, in place of Roll.
        assert all(each.bounding_box()["y"] > height / 2 for each in defences)
        assert phone.launcher.bounding_box()["y"] > phone.verdict.bounding_box()["y"]
    assert audit(phone, ["attacked"]) + audit(screen, ["a hit"]) == []

    table.answer("Add NPC", {"Name": "Ghoul"})
    table.tap("Show their names")
    phone.tap("Attack", within=phone.set_up)
    phone.pick("Target", "Ghoul")
    roll(phone.page)
    expect(screen.page.get_by_text("at Ghoul")).to_be_visible()
