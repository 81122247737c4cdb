"""A file that is read in pieces gives what it gives when read whole."""

import json
from random import Random

import pytest

from pyrules.core import InputError
from pyrules.games.storyteller import moves
from pyrules.table import Table, dumps, files, loads
from pyrules.table.intake import Intake
from tests.screen.page import AWKWARD


@pytest.fixture(scope="module")
def text():
    table = Table.new("storyteller", AWKWARD)
    vera, *_ = table.add_samples()
    for seed in range(4):
        table.play(moves.Roll(who=vera.id), rng=Random(seed))
    table.undo()
    table.undo()
    return dumps(table)


def in_pieces(text, size):
    """The tables, with their entries put back; and how many of those were handed over."""
    intake, kept = Intake(), []
    for start in range(0, len(text), size):
        kept += intake.take(text[start : start + size])
    tables = intake.finish()
    for table in tables:
        for number, entry in table.log.items():
            if (ticket := intake.ticket(entry)) is not None:
                table.log[number] = json.loads(kept[ticket])
    return tables, len(kept)


@pytest.mark.parametrize("size", [1, 333, 10**6])
@pytest.mark.parametrize(
    ("saved_as", "handed"),
    [
        (str, 7),
        (lambda text: "\ufeff" + text.replace("\n", "\r\n"), 7),
        (lambda text: text.replace("\n", ""), 0),
        (lambda text: text.replace("joins", r"j\u006fins"), 6),
        (lambda text: json.dumps(json.loads(text), indent=2), 0),
    ],
    ids=["as written", "on Windows", "on one line", "escaped", "indented"],
)
def test_any_layout_in_pieces_of_any_size(text, saved_as, handed, size):
    (table,), kept = in_pieces(saved_as(text), size)
    assert (dumps(table), kept) == (text, handed)


def test_damage_gets_the_same_answer_as_in_a_whole_file(text):
    def answer(read):
        try:
            return dumps(read()[0])
        except InputError as error:
            return str(error).partition(", column")[0]

    rng, answers = Random(0), set()
    for _ in range(400):
        at = rng.randrange(text.index('"log"'), len(text))
        junk = rng.choice(["", "\n", ",", "9", "}", '"', '"n":1,', "[" * 40])
        damaged = text[:at] + junk + text[at + rng.choice([0, 1, 5]) :]
        whole = answer(lambda: loads(damaged))  # noqa: B023
        assert answer(lambda: in_pieces(damaged, 500)[0]) == whole  # noqa: B023
        answers.add(whole[:12])
    assert len(answers) > 3


@pytest.mark.parametrize(("levels", "opens"), [(27, True), (28, False)])
def test_the_limit_on_nesting_is_that_of_a_whole_file(text, levels, opens):
    deep = text.replace('{"n":2,', '{"n":2,"x":' + "[" * levels + "]" * levels + ",")
    for read in (loads, lambda text: in_pieces(text, 500)):
        if opens:
            assert read(deep)
        else:
            with pytest.raises(InputError, match="nested more than 32"):
                read(deep)


def test_an_entry_inside_another_is_not_swapped_for_a_stub(text):
    inner = '\n{"n":1,"time":"","title":"lost","who":[]}\n'
    with pytest.raises(InputError, match="outside any log"):
        in_pieces(text.replace('{"n":2,', f'{{"n":2,"x":{inner},'), 500)


def test_it_stops_at_the_size_limit(text, monkeypatch):
    monkeypatch.setattr(files, "LARGEST", 1000)
    with pytest.raises(InputError, match="over the limit"):
        Intake().take(text)
