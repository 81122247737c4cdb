"""A file that is read in pieces gives what it gives when read whole."""

import json
from pathlib import Path
from random import Random

import pytest

from pyrules.core import InputError
from pyrules.games.storyteller import moves
from pyrules.table import Table, dumps, loads
from pyrules.table.files import reading, saved
from pyrules.table.files.intake import Intake
from tests.app.page import texts_of


@pytest.fixture(scope="module")
def text():
    table = Table.new("storyteller", 'O\'Neil "<b>" & é 龍')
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
        piece = text[start : start + size]
        kept += texts_of(intake.take(piece), piece)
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
        (lambda text: text.replace("joins", r"j\u006fins"), 7),
        (lambda text: json.dumps(json.loads(text), indent=2), 0),
    ],
    ids=["as written", "on Windows", "on one line", "escaped", "indented"],
)
def test_any_layout_in_pieces_of_any_size(text, saved_as, handed, size):
    (table,), kept = in_pieces(saved_as(text), size)
    assert (dumps(table), kept) == (text, handed)


def test_damage_gets_the_same_answer_as_in_a_whole_file(text):
    def answer(read, damaged):
        try:
            return dumps(read(damaged)[0])
        except InputError as error:
            return str(error).partition(", column")[0]

    rng, answers = Random(0), set()
    for _ in range(400):
        at = rng.randrange(text.index('"log"'), len(text))
        junk = rng.choice(["", "\n", ",", "9", "}", '"', '"n":1,', "[" * 40])
        damaged = text[:at] + junk + text[at + rng.choice([0, 1, 5]) :]
        whole = answer(loads, damaged)
        assert answer(lambda text: in_pieces(text, 500)[0], damaged) == whole
        answers.add(whole[:12])
    assert len(answers) > 3


@pytest.mark.parametrize(("levels", "opens"), [(16, True), (17, False)])
def test_the_limit_on_nesting_is_that_of_a_whole_file(text, levels, opens):
    deep = text.replace('{"n":2,', '{"n":2,"x":' + "[" * levels + "]" * levels + ",")
    for read in (loads, lambda text: in_pieces(text, 500)):
        if opens:
            assert read(deep)
        else:
            with pytest.raises(InputError, match="nested more than 16"):
                read(deep)


def test_an_entry_inside_another_is_not_swapped_for_a_stub(text):
    inner = '\n{"n":1,"kind":"edit","time":"","title":"lost","who":[]}\n'
    with pytest.raises(InputError, match="outside any log"):
        in_pieces(text.replace('{"n":2,', f'{{"n":2,"x":{inner},'), 500)


def test_an_entry_is_handed_over_without_escapes_that_would_defeat_a_search(text):
    escaped = text.replace("joins", r"j\u006fins")
    assert texts_of(Intake().take(escaped), escaped) == texts_of(Intake().take(text), text)


def test_the_size_limit_is_only_on_what_must_be_held(text, monkeypatch):
    longest = max(map(len, text.split("\n")))
    monkeypatch.setattr(reading, "LARGEST", text.index('"log"') + longest + 500)
    assert len(text) > reading.LARGEST
    assert dumps(in_pieces(text, 500)[0][0]) == text
    with pytest.raises(InputError, match="over the limit"):
        Intake().take(text.replace("\n", ""))


def test_a_newer_file_is_refused_at_its_first_line(text):
    with pytest.raises(InputError, match="newer pyrules"):
        Intake().take(text.replace('"version":2', '"version":3')[:100])


def test_a_backup_of_several_tables(text):
    layout = saved.LAYOUT
    start, end = layout["file"].replace("$version", "2").split("$tables")
    one = text.removeprefix(start).removesuffix(end)
    tables, kept = in_pieces(start + layout["between"].join([one, one]) + end, 500)
    assert ([dumps(table) for table in tables], kept) == ([text, text], 14)


@pytest.mark.parametrize("name", ["sequel.table", "names.table", "storyteller.evening"])
def test_format_1_is_migrated_as_it_streams_past(name):
    text = (Path(__file__).parent / "version1" / f"{name}.json").read_text(encoding="utf-8")
    (table,), kept = in_pieces(text, 500)
    assert (dumps(table), kept) == (dumps(loads(text)[0]), table.history.count)
