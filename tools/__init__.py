"""The steps behind build.py. They need only the standard library, and run pinned programs."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("build.py: Python 3.11 or later is needed")
