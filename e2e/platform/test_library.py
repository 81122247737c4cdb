"""The trimmed standard library lacks nothing that our package can ask for."""

import ast
import gzip
from pathlib import Path

from e2e.platform.steps import ask
from pyrules.api import handle
from tools import exports
from tools.bytecode import Compiled
from tools.compiler import imports_of
from tools.library import trimmed
from tools.payload import COMMAND_LINE
from tools.project import ROOT, run


def every_module_and_import():
    for path in (ROOT / "pyrules").rglob("*.py"):
        name = path.relative_to(ROOT).with_suffix("").as_posix()
        if name.startswith(COMMAND_LINE):
            continue
        yield name.removesuffix("/__init__").replace("/", ".")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_every_import_in_our_source_works_against_the_built_library(dist, tmp_path):
    (packed,), (wheel,) = dist.glob("assets/*/library.*"), dist.glob("assets/*/pyrules-*")
    library = tmp_path / "library.zip"
    library.write_bytes(gzip.decompress(packed.read_bytes()))
    names = [*sorted(set(every_module_and_import())), "wave"]
    failures = run("node", Path(__file__).with_name("imports.mjs"), library, wheel, *names)
    # Nothing imports wave, so its failure shows that this is the trimmed library.
    assert [line.split()[0] for line in failures.splitlines()] == ["wave"], failures


def test_the_browser_answers_as_cpython_does(page):
    roll = {"op": "resolve", "system": "plain", "action": "roll"}
    for request in [
        {"op": "describe"},
        roll | {"inputs": {"formula": "4d6kh3", "who": "Zoë 竜 🎲"}, "faces": [1, 2, 3, 4]},
        roll | {"op": "odds", "inputs": {"formula": "30d20"}},
        roll | {"inputs": {"fromula": "2d6"}},
        roll | {"op": "odds", "system": "hunger", "inputs": {"pool": 7, "hunger": 2}},
        {"op": "grid", "system": "storyteller"},
    ]:
        assert ask(page, request) == handle(request)


def test_a_request_may_be_tens_of_megabytes(page):
    answer = page.evaluate("() => pyrules.handle({ op: 'describe', junk: 'é🎲'.repeat(6e6) })")
    assert answer["error"]["field"] == "junk"


def test_only_the_exports_that_a_script_mentions_are_kept():
    def module(*names):
        rows = b"".join(bytes([len(name)]) + name + b"\0\x80\1" for name in names)
        return b"\0asm\1\0\0\0" + bytes([7, len(rows) + 1, len(names)]) + rows + b"\0\1\0"

    def script(*names):
        bindings = (b'var _%s=Module["_%s"]=wasmExports["%s"];' % (n, n, n) for n in names)
        return b"".join(bindings) + b"_malloc(8)"

    whole = exports.Interpreter(
        script(b"malloc", b"sin", b"free"), module(b"malloc", b"sin", b"free")
    )
    kept = exports.trimmed(whole, b"module._free(0)")
    assert kept == (script(b"malloc", b"free"), module(b"malloc", b"free"))


def compiled(**sources):
    imports = {f"{name}.pyc": imports_of(ast.parse(code), "") for name, code in sources.items()}
    return Compiled(dict.fromkeys(imports, b""), imports)


def test_late_imports_are_followed_through_the_library():
    library = compiled(csv="def sniff():\n import re", re="import enum", enum="", wave="")
    wheel = compiled(game="def export():\n importlib.import_module('csv')")
    assert trimmed(library, [wheel]).keys() == {"csv.pyc", "re.pyc", "enum.pyc"}


def test_a_dead_end_is_kept_only_for_code_that_needs_it():
    library = compiled(heapq="if TESTING:\n import doctest", doctest="import pdb", pdb="")
    assert trimmed(library, [compiled(game="import heapq")]).keys() == {"heapq.pyc"}
    assert trimmed(library, [compiled(game="import doctest")]).keys() == {"doctest.pyc", "pdb.pyc"}
