"""The worked examples in `tests/cases.json`, through the real wheel in the browser."""

from pyrules.api import handle
from tests.test_cases import CASES, picked


def test_every_case_is_answered_as_expected_and_as_in_cpython(page):
    requests = [case["request"] for case in CASES]
    answers = page.evaluate("(all) => all.map((request) => pyrules.handle(request))", requests)
    assert answers
    for case, answer in zip(CASES, answers, strict=True):
        if case["expect"].get("error"):
            assert answer["error"]["field"], case["why"]
        else:
            assert picked(answer, case["expect"]) == case["expect"], case["why"]
        assert answer == handle(case["request"]), case["why"]
