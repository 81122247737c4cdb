"""Build, serve and test pyrules. Needs Python 3.11+ and Node 20+, and fetches the rest."""

import argparse
import sys
from pathlib import Path

from tools import checks, environment, server, site
from tools.project import DIST, BuildError


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "command",
        nargs="?",
        default="build",
        choices=["build", "serve", "lint", "test"],
        help="build the site (the default), serve it, run the linters, or run every check",
    )
    parser.add_argument(
        "--out", type=Path, default=DIST, metavar="DIR", help="where the site goes (dist/)"
    )
    parser.add_argument(
        "--with",
        dest="add_ons",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="an add-on game to put into the site: a project folder or a wheel; may be repeated",
    )
    parser.add_argument("--port", type=int, default=8000, help="serve: the port (8000)")
    parser.add_argument(
        "--all-engines", action="store_true", help="test: in Firefox and WebKitGTK too"
    )
    return parser.parse_args()


def main() -> None:
    args = arguments()
    environment.prepare("test" if args.command in ("lint", "test") else "build")
    if args.command in ("lint", "test"):
        checks.lint()
    if args.command != "lint":
        site.build(args.out, args.add_ons)
    if args.command == "serve":
        server.serve(args.out, args.port)
    if args.command == "test":
        checks.test(args.out, all_engines=args.all_engines)


if __name__ == "__main__":
    try:
        main()
    except BuildError as error:
        sys.exit(f"build.py: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
