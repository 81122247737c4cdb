"""Trim the standard library to what Pyodide, micropip and the site's wheels can ever import.

It follows the import statements in the source, not one run, so an import that only a rare
operation reaches is kept too.
"""

from collections.abc import Iterable, Iterator

from tools.archive import Files
from tools.bytecode import Compiled

# Imported by the interpreter, by Pyodide's scripts or by C code, where no statement shows it.
UNSEEN = {
    "_pylong", "_strptime", "_sysconfigdata__emscripten_wasm32-emscripten", "copyreg", "micropip",
    "pyodide._package_loader", "pyodide.code", "pyodide.ffi", "site", "warnings", "zipimport",
}  # fmt: skip
WHOLE_PACKAGES = ("_pyodide.", "encodings.")

# The rest of the library turns to these only in its self-tests, command lines and debugging aids,
# on other systems, or to use sockets and processes. A wheel that imports one itself still gets it.
DEAD_ENDS = {
    "_pydatetime", "_pyrepl", "argparse", "asyncio.windows_events", "concurrent.futures.process",
    "ctypes", "doctest", "email.policy", "ftplib", "getopt", "http", "multiprocessing", "optparse",
    "pdb", "pickle", "plistlib", "py_compile", "pydoc", "statistics", "tracemalloc", "unittest",
    "micropip._compat._compat_not_in_pyodide", "xml",
}  # fmt: skip


def trimmed(library: Compiled, wheels: Iterable[Compiled]) -> Files:
    paths = {_module(path): path for path in library.imports}
    whole = [module for module in paths if module.startswith(WHOLE_PACKAGES)]
    asked = [name for wheel in wheels for names in wheel.imports.values() for name in names]
    waiting = [*UNSEEN, *whole, *asked]
    kept: set[str] = set()
    while waiting:
        for module in _with_parents(waiting.pop()):
            if module in paths and module not in kept:
                kept.add(module)
                waiting += _followed(module, library.imports[paths[module]])
    return {paths[module]: library.files[paths[module]] for module in kept}


def _followed(module: str, imports: dict[str, bool]) -> list[str]:
    shut = DEAD_ENDS.difference(_with_parents(module))
    return [
        name for name, always in imports.items() if always or shut.isdisjoint(_with_parents(name))
    ]


def _module(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def _with_parents(module: str) -> Iterator[str]:
    while module:
        yield module
        module = module.rpartition(".")[0]
