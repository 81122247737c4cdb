"""Bundle the page's scripts and styles with esbuild."""

import json
import tempfile
from pathlib import Path

from tools.archive import Files
from tools.project import WEB, run

RUNTIME = WEB / "host" / "runtime"
BROWSERS = "safari16.4,chrome112,firefox121"


def bundle(entry: Path, facts: object = None, *options: str) -> Files:
    """The files made from one entry, by suffix. It may import `facts` from "build-facts"."""
    with tempfile.TemporaryDirectory() as scratch:
        facts_file, out = Path(scratch, "facts.json"), Path(scratch, "out")
        facts_file.write_text(json.dumps(facts))
        run(
            "esbuild",
            entry,
            "--bundle",
            "--minify",
            "--format=iife",
            "--legal-comments=none",  # They are all in licences.txt.
            "--loader:.svg=dataurl",
            f"--target={BROWSERS}",
            f"--alias:build-facts={facts_file}",
            f"--outdir={out}",
            *options,
        )
        return {path.suffix: path.read_bytes() for path in out.iterdir()}


def script(name: str, facts: object = None, *options: str) -> bytes:
    """The script made from one entry in web/host/runtime/."""
    return bundle(RUNTIME / name, facts, *options)[".js"]


def browser_check() -> bytes:
    """The script that tells a browser that it is too old, in syntax that Safari 10 can read."""
    return script("browser-check.js", None, "--target=es2015")


def loader() -> bytes:
    """Pyodide's loader, with our code that calls it."""
    supply = RUNTIME / "engine" / "supply.js"
    return script(
        "engine/main.js", None, f"--inject:{supply}", "--external:node:*", "--external:ws"
    )
