"""Run the linters, the type checkers and the tests."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO

from tools import chromium
from tools.project import ROOT, BuildError, program

TYPED = ["pyrules", "tools", "build.py", "benchmarks", "examples"]
PLAY = "e2e/play"
# These run with the other half, so that the two end together.
MOVED = [f"{PLAY}/test_access.py", f"{PLAY}/test_bad_storage.py"]


def lint() -> None:
    """Run every linter, even after one fails, so that one run shows all there is to mend."""
    linters = [
        ["ruff", "check", "--quiet"],
        ["ruff", "format", "--check", "--quiet"],
        ["mypy", *(name for name in TYPED if (ROOT / name).exists())],
        ["lint-imports", "--no-logo"],
        ["python", "-m", "tools.cycles", "pyrules", "tools", "benchmarks"],
        ["biome", "ci", "--error-on-warnings"],
        ["tsc"],
    ]
    failed = [" ".join(command[:3]) for command in linters if not _passes(command)]
    if failed:
        raise BuildError(f"failed: {', '.join(failed)}")


def test(site: Path, *, all_engines: bool) -> None:
    """Run every test, in two halves side by side. The second half's report is shown last."""
    os.environ.update(PYRULES_DIST=str(site.resolve()), PYRULES_CHROMIUM=chromium.find())
    engines = ["--all-engines"] if all_engines else []
    plays = (f"{PLAY}/{path.name}" for path in (ROOT / PLAY).glob("test_*.py"))
    ignored = [f"--ignore={path}" for path in sorted(plays) if path not in MOVED]
    with tempfile.TemporaryFile() as report:
        with _start(["pytest", "tests", "e2e", *ignored, *engines], report) as others:
            played = _passes(["pytest", PLAY, *(f"--ignore={path}" for path in MOVED)])
        report.seek(0)
        sys.stdout.buffer.write(report.read())
    if not played or others.returncode:
        raise BuildError("the tests failed")


def _passes(command: list[str]) -> bool:
    return _start(command).wait() == 0


def _start(command: list[str], output: IO[bytes] | None = None) -> subprocess.Popen[bytes]:
    print("$", *command, flush=True)
    name, *args = command
    return subprocess.Popen([program(name), *args], cwd=ROOT, stdout=output, stderr=output)
