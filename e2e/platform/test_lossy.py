"""Six seats act at once, over a transport that drops, repeats and delays. No browser is needed."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from tests.app.page import Page
from tools.project import program

ROLLS = 4


def commands(phone):
    """Some have long replies, and one is itself longer than a frame."""
    table = {"table": phone.view["header"]["id"]}
    roll = table | {"op": "roll", "who": phone.view["header"]["who"], "kind": phone.kind}
    tabs = [table | {"op": "go", "tab": tab} for tab in ("rules", "odds", "play")]
    return [roll, *tabs, *[roll] * (ROLLS - 1), table | {"op": "go", "tab": "龍😀\0" * 3000}]


def catch_up(page, answer):
    """The replies in `answer`, and those of the phones that are drawn after it."""
    replies = answer.get("replies", {})
    return replies | catch_up(page, page.request("draw")) if answer.get("behind") else replies


@pytest.fixture(scope="module", params=[1, 2])
def evening(request):
    """The GM's page, each seat as the host served it, and what the far ends made of it."""
    page = Page()
    page.select("Vera")
    for _ in range(5):
        page.do("direct", to="duplicate", who=page.id_of("Vera"))
    ids = [each["id"] for each in page.view["people"] if each["name"].startswith("Vera")]
    phones = [page.join(page.table.names[who], patient=True) for who in ids]
    catch_up(page, {"behind": True})
    seats = {each.connection: {"view": each.view, "commands": commands(each)} for each in phones}
    script = [program("node"), "--no-warnings", Path(__file__).with_name("lossy.mjs")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(script, **pipes) as node:
        said = {"seed": request.param, "seats": seats}
        while True:
            print(json.dumps(said), file=node.stdin, flush=True)
            if "command" not in (line := json.loads(node.stdout.readline())):
                return page, phones, line["outcome"]
            said = catch_up(page, page.request("send", **line))


def test_each_command_acts_once_and_in_order(evening):
    page, phones, outcome = evening
    rolls = Counter(
        entry["by"] for entry in map(json.loads, page.stored["log"].values()) if "roll" in entry
    )
    assert rolls == {f"player/{each.view['header']['who']}": ROLLS for each in phones}
    assert len(rolls) == 6
    for seen in outcome["seats"].values():
        *done, refusal = seen["done"]
        assert done == ["roll", "go", "go", "go", *["roll"] * (ROLLS - 1)]
        assert (refusal[:4], seen["faults"]) == ("Tab:", 0)


def test_each_phone_ends_with_the_view_that_the_host_has_for_it(evening):
    _, phones, outcome = evening
    for phone in phones:
        assert outcome["seats"][phone.connection]["view"] == phone.view


def test_a_phone_that_is_cut_off_says_so_and_comes_back(evening):
    for seen in evening[2]["seats"].values():
        assert "cut off" in seen["whileCutOff"]["error"]["text"]
        assert seen["contacts"][:3] == ["connected", "cut off", "connected"]


def test_no_frame_is_too_long_for_any_browser(evening):
    assert 2600 < evening[2]["longestFrame"] <= 16_384


def test_a_guest_that_breaks_a_limit_is_dropped(evening):
    abuses = dict(evening[2]["abuses"])
    flood = abuses.pop("flood")
    assert (flood["faults"], flood["served"] <= 2) == (1, True)
    assert abuses == {name: {"faults": 1, "served": 0} for name in abuses}
    assert len(abuses) == 5
