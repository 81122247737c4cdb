"""Serve a folder on loopback, as any plain static host would."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tools.project import BuildError


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def serve(folder: Path, port: int) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(QuietHandler, directory=folder))
    except (OSError, OverflowError) as error:
        raise BuildError(f"cannot serve on port {port} ({error}); try another --port") from error
    with server:
        print(f"Serving at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
        server.serve_forever()
