"""The example add-on, once installed with pip, is a game like any other."""

import json
import os
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def pyrules(tmp_path_factory):
    """Runs the command line in a Python that has the add-on, and gives what it prints."""
    folder = tmp_path_factory.mktemp("add-on")
    install = ["install", "--quiet", "--no-index", "--no-build-isolation", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", *install, ROOT / "examples/lantern"], check=True)
    settings = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(folder)])}
    return lambda command: subprocess.check_output(
        [sys.executable, "-m", "pyrules", *command.split()], env=settings, encoding="utf-8"
    )


@pytest.mark.parametrize("zipped", [False, True])
def test_an_add_on_keeps_its_name_against_a_starter(tmp_path, zipped):
    folder = tmp_path / "site"
    about = folder / "theirs-1.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Name: theirs\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[pyrules.games]\nfate = lantern:GAME\n")
    shutil.copy(ROOT / "examples/lantern/lantern.py", folder)
    place = shutil.make_archive(str(folder), "zip", folder) if zipped else str(folder)
    settings = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), place])}
    command = [sys.executable, "-m", "pyrules", "fate", "--help"]
    assert "d8s in the dark" in subprocess.check_output(command, env=settings, encoding="utf-8")


def test_it_is_listed_with_its_options_and_rules(pyrules):
    assert "d8s in the dark" in pyrules("--help")
    assert "--burn N" in pyrules("lantern delve --help")
    assert "must beat the dark" in pyrules("lantern rules")


def test_it_is_judged_and_explained(pyrules):
    assert pyrules("Lantern delve --nerve 2 --burn 1 --faces 3 7 5").splitlines() == [
        "Dice: 3 7 5",
        "A way through.",
        "1. Nerve 2 and 1 oil: 3d8.",
        "2. The highest is 7, against a dark of 5: level 2.",
        "This roll succeeds 76% of the time, and reaches 2 or more 58% of the time.",
    ]


def test_it_has_exact_odds(pyrules):
    odds = json.loads(pyrules("lantern delve --nerve 3 --odds --json"))
    assert Fraction(odds["verdicts"]["failure"]) == Fraction(5, 8) ** 3
