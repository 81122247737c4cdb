"""The `pyrules` command: prints a command's answer, or one line on what was wrong."""

from __future__ import annotations

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from pyrules.cli.commands import RefusalError, run
from pyrules.core.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Sequence
    from io import TextIOWrapper

BAD_INPUT = 2


def main(words: Sequence[str] | None = None) -> int:
    try:
        text = run(sys.argv[1:] if words is None else words)
    except (InputError, RefusalError) as error:
        print("pyrules:", *str(error).split(), file=sys.stderr)
        return BAD_INPUT
    # Explanations have true minus signs, which the default encoding of a pipe may lack.
    cast("TextIOWrapper", sys.stdout).reconfigure(encoding="utf-8")
    with suppress(BrokenPipeError):  # As when `head` has read enough.
        print(text, flush=True)
    return 0
