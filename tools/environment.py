"""Install the pinned Python and npm packages, once for each change to their lists."""

import sys
import venv
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from tools.cache import digest
from tools.project import NODE_MODULES, ROOT, VENV, run

REQUIREMENTS = ROOT / "requirements"


def prepare(purpose: Literal["build", "test"]) -> None:
    if not (VENV / "pyvenv.cfg").exists():
        venv.create(VENV, with_pip=True, symlinks=sys.platform != "win32")
    _once(NODE_MODULES, ROOT / "package-lock.json", _npm_install)
    _once(VENV, REQUIREMENTS / "build.txt", _pip_install)
    if purpose == "test":
        _once(VENV, REQUIREMENTS / "test.txt", _pip_install)
        _once(VENV, ROOT / "pyproject.toml", _link_checkout)


def _once(home: Path, listing: Path, install: Callable[[Path], None]) -> None:
    stamp = home / f".installed-{listing.name}"
    wanted = digest(listing.read_bytes())
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing from {listing.relative_to(ROOT)} ...", flush=True)
        install(listing)
        stamp.write_text(wanted)


def _npm_install(lock: Path) -> None:
    run("npm", "ci", "--ignore-scripts", "--prefix", lock.parent)


def _pip_install(listing: Path) -> None:
    run("python", "-m", "pip", "install", "-r", listing)


def _link_checkout(pyproject: Path) -> None:
    run("python", "-m", "pip", "install", "--no-build-isolation", "-e", pyproject.parent)
