"""Fixtures for the platform's tests: a host of their own, a second build and a lasting profile."""

import subprocess
import sys
from pathlib import Path

import pytest

from e2e.platform.engines import ENGINES
from tools import chromium
from tools.host import Host
from tools.project import ROOT


def pytest_generate_tests(metafunc):
    if "engine" in metafunc.fixturenames:
        everywhere = metafunc.config.getoption("--all-engines")
        metafunc.parametrize("engine", list(ENGINES) if everywhere else ["chromium"])


@pytest.fixture
def host(dist):
    """A host that this test may stop, or upset."""
    with Host(dist) as running:
        yield running


@pytest.fixture(scope="session")
def add_on_dist(tmp_path_factory):
    """The site built with an add-on. Being different, it also plays the part of a new version."""
    out = tmp_path_factory.mktemp("add-on")
    add_on = Path(__file__).with_name("add_on")
    subprocess.run([sys.executable, ROOT / "build.py", "--out", out, "--with", add_on], check=True)
    return out


@pytest.fixture
def start_browser(playwright, tmp_path):
    """`with start_browser() as context:` runs a whole browser, on the same profile each time."""
    return lambda: playwright.chromium.launch_persistent_context(
        tmp_path / "profile",
        executable_path=chromium.find(),
        viewport={"width": 1180, "height": 820},
        has_touch=True,
    )
