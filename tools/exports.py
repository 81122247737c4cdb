"""Take out of Pyodide the exports that only a compiled extension could use.

It exports nearly 10,000 names, and links each of them at every start. Its scripts use a few
hundred, and a site's wheels are pure Python.
"""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

HEADER_BYTES = 8
EXPORT_SECTION = 7
# How the script gives an export, or the address of exported data, a variable of its own.
BINDING = re.compile(rb'var (\w+)=Module\["\1"\]=(?:wasmExports\["\w+"\]|\d+);')


class Interpreter(NamedTuple):
    script: bytes
    wasm: bytes


def trimmed(whole: Interpreter, loader: bytes) -> Interpreter:
    """The interpreter with only the exports that its own script or `loader` mentions."""
    words = re.findall(rb"\w+", BINDING.sub(b"", whole.script) + b"\n" + loader)
    used = {word.lstrip(b"_") for word in words}
    script = BINDING.sub(lambda var: var[0] if var[1].lstrip(b"_") in used else b"", whole.script)
    sections = [
        bytes([kind]) + _sized(_only(used, body) if kind == EXPORT_SECTION else body)
        for kind, body in _sections(whole.wasm)
    ]
    return Interpreter(script, b"".join([whole.wasm[:HEADER_BYTES], *sections]))


def _sections(wasm: bytes) -> Iterator[tuple[int, bytes]]:
    stream = io.BytesIO(wasm[HEADER_BYTES:])
    while kind := stream.read(1):
        yield kind[0], stream.read(_read_number(stream))


def _only(used: set[bytes], section: bytes) -> bytes:
    """The export section without the names that are not `used`."""
    stream, kept = io.BytesIO(section), []
    for _ in range(_read_number(stream)):
        name, kind, index = stream.read(_read_number(stream)), stream.read(1), _read_number(stream)
        if name.lstrip(b"_") in used:
            kept.append(_sized(name) + kind + _number(index))
    return _number(len(kept)) + b"".join(kept)


def _read_number(stream: io.BytesIO) -> int:
    """WebAssembly writes numbers in LEB128: seven bits a byte, the lowest first."""
    (byte,) = stream.read(1)
    return byte if byte < 128 else byte - 128 + 128 * _read_number(stream)


def _number(value: int) -> bytes:
    rest, low = divmod(value, 128)
    return bytes([low + 128]) + _number(rest) if rest else bytes([low])


def _sized(data: bytes) -> bytes:
    return _number(len(data)) + data
