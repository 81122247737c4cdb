"""Where the project keeps things, and how a step runs a program."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
WEB = ROOT / "web"
TOOLS = ROOT / "tools"
CACHE = ROOT / ".cache"
VENV = ROOT / ".venv"
VENV_BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"


class BuildError(Exception):
    """A step failed, for a reason that the message gives in full."""


def program(name: str) -> str:
    """Find a program, preferring the project's pinned copy."""
    folders = [str(VENV_BIN), str(NODE_MODULES / ".bin"), *os.get_exec_path()]
    found = shutil.which(name, path=os.pathsep.join(folders))
    if found is None:
        raise BuildError(f"{name} is not installed, or not on the PATH")
    return found


def run(name: str, *args: str | Path, feed: str = "") -> str:
    """Run a program quietly and return what it printed. A failure shows all of its output."""
    done = subprocess.run(
        [program(name), *args], cwd=ROOT, input=feed, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        command = " ".join(map(str, [name, *args]))
        raise BuildError(f"`{command}` failed:\n{done.stdout}{done.stderr}")
    return done.stdout
