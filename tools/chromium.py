"""Find a Chrome or Chromium for the browser tests, or install one."""

import os
import shutil
from pathlib import Path

from tools.project import BuildError, run

USUAL = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
ASK_PLAYWRIGHT = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def find() -> str:
    """The path of the browser. PYRULES_CHROMIUM overrides the search."""
    found = os.environ.get("PYRULES_CHROMIUM") or _installed()
    if not found:
        _install()
        found = _installed()
    if not found:
        raise BuildError("no Chrome or Chromium was found; set PYRULES_CHROMIUM to its path")
    return found


def _installed() -> str | None:
    usual = next(filter(None, map(shutil.which, USUAL)), None)
    return usual or shutil.which(run("python", "-c", ASK_PLAYWRIGHT).strip())


def _install() -> None:
    print("Installing Chromium ...", flush=True)
    try:
        run("playwright", "install", "--no-shell", "chromium")
    except BuildError:
        if not (Path("/etc/debian_version").exists() and os.geteuid() == 0):
            raise
        run("apt-get", "update")
        run("apt-get", "install", "--yes", "chromium")
