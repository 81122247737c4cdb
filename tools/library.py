"""Trim the standard library to what Pyodide, micropip and the site's wheels can ever import.

It follows the import statements in the source, not one run, so an import that only a rare
operation reaches is kept too.
"""

from collections.abc import Iterable, Iterator

from tools.archive import Files
from tools.bytecode import Compiled

# Imported by the interpreter, by C code or by a computed name, where no statement shows it.
UNSEEN = (
    "_pyodide", "pyodide", "micropip.__init__", "webbrowser", "warnings",
    "encodings", "_pylong", "_strptime", "_sysconfigdata", "copyreg", "zipimport", "site",
)  # fmt: skip

# The library reaches these only from its self-tests, its command lines and its debugging aids, or
# to use sockets and processes, which a page lacks. A wheel that imports one itself still gets it.
DEAD_ENDS = {
    "_pyrepl", "argparse", "doctest", "ftplib", "getopt", "http", "multiprocessing", "optparse",
    "pdb", "plistlib", "pydoc", "unittest", "xml",
}  # fmt: skip


def trimmed(library: Compiled, wheels: Iterable[Compiled]) -> Files:
    paths = {_module(path): path for path in library.imports}
    asked = {name for wheel in wheels for names in wheel.imports.values() for name in names}
    waiting = [
        *asked,
        *(_module(p) for p in library.imports if p.replace("/", ".").startswith(UNSEEN)),
    ]
    shut = DEAD_ENDS - {name.partition(".")[0] for name in asked}
    kept: set[str] = set()
    while waiting:
        for module in _with_parents(waiting.pop()):
            if module in paths and module not in kept:
                kept.add(module)
                names = library.imports[paths[module]]
                waiting += (name for name in names if name.partition(".")[0] not in shut)
    return {paths[module]: library.files[paths[module]] for module in kept}


def _module(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def _with_parents(module: str) -> Iterator[str]:
    while module:
        yield module
        module = module.rpartition(".")[0]
