"""pip gives a working, typed library and command, away from the checkout."""

import json
import subprocess
import sys
import venv

import pytest

from tools.project import ROOT, VENV_BIN

USE = """
from pyrules.games import storyteller
level: int | None = storyteller.Test(pool=5).resolve(faces=[2, 4, 5, 6, 8]).level
print(level)
"""
COMMAND = ["storyteller", "test", "--pool", "5", "--faces", "2,4,5,6,8", "--json"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_install(source, dist, tmp_path):
    def output(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    (wheel,) = dist.glob("pyrules-*.whl")
    venv.create(tmp_path / "env")
    programs = tmp_path / "env" / VENV_BIN.name
    python = programs / "python"
    what = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    output(sys.executable, "-m", "pip", "--python", tmp_path / "env", "install", what)

    assert output(python, "-c", USE) == "2\n"
    assert json.loads(output(programs / "pyrules", *COMMAND))["level"] == 2
    assert json.loads(output(python, "-m", "pyrules", *COMMAND))["level"] == 2
    output(sys.executable, "-m", "mypy", "--strict", "--python-executable", python, "-c", USE)
