"""Work out the page's first view at build time, so that it is drawn before Python is up."""

import json
from pathlib import Path
from typing import Any

from tools.project import BuildError, run

ASK = """
import json, sys
sys.path += sys.argv[1:]
from pyrules.api import handle
print(json.dumps(handle({"op": "new"})))
"""


def first_view(wheels: list[Path]) -> Any:
    # With -I and -S only these wheels can be imported, as in the browser.
    answer = json.loads(run("python", "-I", "-S", "-c", ASK, *wheels))
    if "error" in answer:
        raise BuildError(f"the first view could not be made: {answer['error']['message']}")
    return answer["view"]
