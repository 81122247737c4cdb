"""Compile an archive's Python and note what each module imports. This file runs inside Pyodide.

Bytecode belongs to one version of Python, so only Pyodide's own can write it.
"""

import ast
import importlib.util
import json
import marshal
import zipfile
from collections.abc import Iterator

IMPORTS = "imports.json"
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_archive(source: str, target: str, optimize: int) -> None:
    imports = {}
    with zipfile.ZipFile(source) as plain, zipfile.ZipFile(target, "w") as compiled:
        for name in plain.namelist():
            if not name.endswith(".py"):
                compiled.writestr(name, plain.read(name))
                continue
            tree = ast.parse(plain.read(name), name)
            code = compile(tree, name, "exec", dont_inherit=True, optimize=optimize)
            compiled.writestr(f"{name}c", UNCHECKED_HEADER + marshal.dumps(code))
            package = ".".join(name.split("/")[:-1])
            imports[f"{name}c"] = imports_of(tree, package)
        compiled.writestr(IMPORTS, json.dumps(imports))


def imports_of(tree: ast.Module, package: str) -> dict[str, bool]:
    """What a module may import, and for each whether it always does so as it loads."""
    plain = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    always = {name for node in plain for name in imported(node, package)}
    return {name: name in always for name in imported(tree, package)}


def imported(tree: ast.AST, package: str) -> Iterator[str]:
    """Every name that may be a module which this code imports, inside functions too."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level):
                base = importlib.util.resolve_name("." * level + (module or ""), package)
                yield from (f"{base}.{alias.name}" for alias in names)
            case ast.Call(
                ast.Name("import_module" | "__import__") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(name)), *_],
            ):
                yield name
