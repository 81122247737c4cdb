"""Get the wheels that the site carries: ours, micropip's and any add-on's."""

from pathlib import Path

from tools.cache import cached, digest, tree_digest
from tools.project import ROOT, BuildError, run

MICROPIP = "0.11.1"  # The release that the pinned Pyodide ships with.


def ours() -> Path:
    key = digest(tree_digest(ROOT / "pyrules"), (ROOT / "pyproject.toml").read_bytes())
    return cached("wheel", key, lambda out: run("hatchling", "build", "-t", "wheel", "-d", out))


def micropip() -> Path:
    wanted = ["--no-deps", "--python-version", "3.13", f"micropip=={MICROPIP}"]
    return cached("micropip", MICROPIP, lambda out: _pip("download", *wanted, "-d", out))


def add_on(path: Path) -> Path:
    """The wheel of an add-on, given as a wheel or as its project folder."""
    source = path.resolve()
    if (source / "pyproject.toml").is_file():
        wheel = cached(
            "add-on", tree_digest(source), lambda out: _pip("wheel", "--no-deps", source, "-w", out)
        )
    elif source.is_file() and source.suffix == ".whl":
        wheel = source
    else:
        raise BuildError(f"--with {path}: not a wheel, nor a folder with a pyproject.toml")
    if not wheel.name.endswith("-none-any.whl"):
        raise BuildError(f"--with {path}: {wheel.name} is not pure Python")
    return wheel


def _pip(*args: str | Path) -> None:
    run("python", "-m", "pip", *args)
