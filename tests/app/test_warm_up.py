"""After the warm-up no tap waits for an import, and the rehearsal really plays."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pyrules
from pyrules import games
from pyrules.app import door, warm_up

PACKAGE = Path(pyrules.__file__).parent
WARM = """
import json, sys
from pyrules.app import warm_up
list(warm_up.imports())
print(json.dumps(list(sys.modules)))
"""


def test_every_module_that_the_page_can_need_is_imported():
    wanted = set()
    for folder in ("core", "games", "table", "app"):
        for path in (PACKAGE / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    wanted.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    wanted.add(node.module)
    loaded = subprocess.check_output([sys.executable, "-c", WARM], cwd=PACKAGE.parent)
    assert wanted - set(json.loads(loaded)) == set()


def test_a_faulty_add_on_does_not_stop_the_imports(monkeypatch):
    monkeypatch.setattr(games, "names", lambda: ["missing", games.PLAIN])
    assert list(warm_up.imports())[-2:] == ["missing", games.PLAIN]


def test_the_rehearsal_is_never_refused_and_leaves_the_page_alone():
    before = door.HOST.table, dict(door.HOST.connections)
    answers = warm_up.rehearse()
    replies = [reply for answer in answers for reply in answer.get("replies", {}).values()]
    assert [each["error"] for each in (*answers, *replies) if "error" in each] == []
    assert any(reply.get("thrown") for reply in replies)
    assert (door.HOST.table, door.HOST.connections) == before
