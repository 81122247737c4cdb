"""Every example in the README and the manual does what it shows."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from pyrules.cli import BAD_INPUT, main

ROOT = Path(__file__).parent.parent
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/**/*.md")])
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", PAGES[page], re.MULTILINE | re.DOTALL)


COMMANDS = [
    pytest.param(command, shown, id=f"{page}: {command}")
    for page in PAGES
    for block in blocks(page, "console")
    for command, shown in re.findall(r"^\$ pyrules\b(.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_examples(page):
    session = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page, page, 0
    )
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert tried
    assert not failed


@pytest.mark.parametrize(("command", "shown"), COMMANDS)
def test_command_line_examples(capsys, command, shown):
    """A command with nothing under it need only succeed; `...` stands for any text."""
    status = main(shlex.split(command, comments=True))
    printed = "".join(capsys.readouterr())
    assert status == (BAD_INPUT if shown.startswith("pyrules: ") else 0), printed
    wanted = shown.strip() or "..."
    assert doctest.OutputChecker().check_output(wanted, printed.strip(), doctest.ELLIPSIS), printed


def test_the_add_on_guide_quotes_the_example():
    example = "".join(path.read_text("utf-8") for path in ROOT.glob("examples/lantern/*.[pt]*"))
    quotes = blocks("docs/add-a-game.md", "(?:python|toml)")
    assert quotes
    assert [quote for quote in quotes if quote not in example] == []
