"""Read and write archives in memory, byte for byte the same for the same files."""

import gzip
import io
import zipfile
from pathlib import Path, PurePosixPath

from tools.cache import cached, digest

Files = dict[str, bytes]


def unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def zipped(files: Files, compression: int) -> bytes:
    # zipimport finds a package that has no __init__ only by its folder's own entry.
    folders = {f"{parent}/" for name in files for parent in PurePosixPath(name).parents[:-1]}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted({*files, *folders}):
            archive.writestr(zipfile.ZipInfo(name), files.get(name, b""), compression, 9)
    return buffer.getvalue()


def gzipped(data: bytes) -> bytes:
    def compress(out: Path) -> None:
        # Not gzip.compress, whose header differs from one Python to the next.
        with gzip.GzipFile(out / "data.gz", "wb", mtime=0) as file:
            file.write(data)

    return cached("gzipped", digest(data), compress).read_bytes()
