"""The worked examples in `cases.json`, through the JSON door."""

import json
from pathlib import Path

import pytest

from pyrules.api import handle

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def picked(answer, wanted):
    """The parts of `answer` that `wanted` speaks of."""
    if isinstance(wanted, dict):
        return {key: picked(answer[key], inner) for key, inner in wanted.items()}
    return answer


@pytest.mark.parametrize("case", CASES, ids=lambda c: f"{c['request']['system']}: {c['why']}")
def test_case(case):
    answer = handle(case["request"])
    if case["expect"].get("error"):
        assert answer["error"]["field"]
        assert "internal" not in answer["error"]
    else:
        assert picked(answer, case["expect"]) == case["expect"]
        assert json.loads(json.dumps(answer)) == answer
