"""A file or a link that cannot be used is refused, with the cause."""

import base64
import json
import zlib

import pytest
from markdown_it import MarkdownIt

from pyrules.core import InputError
from pyrules.games import storyteller
from pyrules.table import SavedCharacter, Table, dumps, entries, files, links, loads
from tests.screen.page import AWKWARD

ANN = SavedCharacter(storyteller.GAME, storyteller.Character(name=AWKWARD, id="a"))
START = '{"format":"pyrules","version":1,'


@pytest.fixture
def table():
    table = Table.new("storyteller", AWKWARD)
    table.add(ANN.sheet)
    table.play(storyteller.moves.Roll(who="a"), [7, 1])
    return table


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \r\n", "empty"),
        ("name,wits\nAnn,3", "not a pyrules file"),
        ("[1, 2]", "JSON, but not a pyrules file"),
        ('{"format":"other","version":1}', "JSON, but not a pyrules file"),
        ('{"format":"pyrules","version":2,"tables":"new"}', "newer pyrules"),
        ('{"format":"pyrules","version":true}', "must be a format version"),
        (START + '"tables":[]}', "holds no table"),
        (START + '"tables":[{"records":{}}]}', "tables.log: is missing"),
        (START + '"game":"chess","character":{}}', "not an installed game"),
        (START + '"game":"plain","character":{"name":"A"},"favorites":[]}', "mean 'favourites'"),
        (START + '"game":"plain","character":{"name":"A","name":"B"}}', "'name' twice"),
        (START + '"game":"plain","character":{"name":"A","wits":1}}', "'wits' is not a known"),
        (START + '"game":"plain","roll":{"kind":"roll","inputs":{"formula":"d"}}}', "formula"),
        (START + '"tables":' + "[" * 100_000, "nested too deeply"),
        (START + '"tables":' + "[" * 50 + "]" * 50 + "}", "nested more than 32 deep"),
        (START + '"tables":' + "9" * 5000 + "}", "number too long"),
        (START + '"tables":1e999}', "number out of range"),
        (START + '"tables":NaN}', "number out of range"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_foreign_or_faulty_file(text, cause):
    with pytest.raises(InputError, match=cause):
        loads(text)


def test_a_file_cut_short_anywhere(table):
    text = dumps(table).rstrip()
    for end in range(1, len(text)):
        with pytest.raises(InputError, match="cut short"):
            loads(text[:end])


def test_the_size_limit_counts_bytes(monkeypatch):
    text = dumps(ANN)
    monkeypatch.setattr(files, "LARGEST", len(text))
    with pytest.raises(InputError, match="over the limit"):
        loads(text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"n":1,', '"n":true,', "log entry 1.n: cannot be true"),
        ('"n":2,', '"n":3,', "missing or repeated"),
        ('"below":1', '"below":2', "earlier entry"),
        ('"below":1', '"above":9', "number of an entry"),
        ('"count":2', '"count":3', "should have 3"),
        ('"undo":2', '"undo":3', "past the end"),
        ('"cast/a":', '"cast/b":', "in its key"),
        ('"tracker":', '"favourites/a":null,"tracker":', "must be an object"),
        ('"tracker":', '"extra":{},"tracker":', "not something that a Storyteller table holds"),
        ('"changes":[[', '"changes":[[1],[', "a path, a before and an after"),
        ('"rank":', '"rank":9,"was":', "between 0 and 1"),
    ],
)
def test_a_table_that_does_not_hang_together(table, old, new, cause):
    with pytest.raises(InputError, match=cause):
        loads(dumps(table).replace(old, new, 1))


def test_a_file_that_an_editor_has_saved_again(table):
    text = json.dumps(json.loads(dumps(table)), indent=4, sort_keys=True)
    (again,) = loads("\ufeff" + text.replace("\n", "\r\n"))
    assert (again.records, again.log) == (table.records, table.log)


def test_half_a_surrogate_pair_can_be_written_out_again(table):
    text = dumps(table).replace("joins the cast", r"\ud83d")
    assert dumps(loads(text)[0]).encode() == text.encode()


def test_a_link_survives_mail_and_chat():
    link = "https://example.org/pyrules/" + links.pack(ANN)
    broken = "\r\n".join(link[start : start + 40] for start in range(0, len(link), 40))
    for text in (
        broken,
        f"<{link}>",
        link.replace("=", "%3D"),
        *(f"{link} {'so'[:n]}ok" for n in range(3)),
        f"{link} o",
    ):
        assert links.unpack(text) == ANN


def test_a_link_cut_short_or_changed():
    link = links.pack(ANN)
    cut = [link[:end] for end in range(len(links.MARK), len(link) - 2)]
    for text in (*cut, link[:40] + link[41:], link[:40] + link[40:].swapcase()):
        with pytest.raises(InputError, match="cut short or damaged"):
            links.unpack(text)


@pytest.mark.parametrize(
    ("unpacked", "cause"),
    [(b" " * 10**7, "64 KB once unpacked"), (b"\xff\xfe", "not a pyrules file")],
    ids=["huge", "binary"],
)
def test_a_link_that_holds_something_else(unpacked, cause):
    with pytest.raises(InputError, match=cause):
        links.unpack(links.MARK + base64.urlsafe_b64encode(zlib.compress(unpacked)).decode())


@pytest.mark.parametrize(
    "name",
    [AWKWARD, "*a* _b_ `c` ~~d~~ \\", "[a](b) ![c](d)", "# a #", "1. a", "- a", "> a", "&amp; |a|"],
)
def test_markdown_keeps_names_as_text(name):
    table = Table.new("storyteller", name)
    sheet = table.add(storyteller.Character(name=name))
    table.do(storyteller.fight.Start(), [5])
    table.save(sheet.but(wits=4))
    parser = MarkdownIt().enable(["table", "strikethrough"])
    blocks = parser.parse(entries.markdown(name, table.log.values()))
    parts = [part for block in blocks for part in block.children or ()]
    assert {part.type for part in parts} == {
        "text", "em_open", "em_close", "strong_open", "strong_close",
    }  # fmt: skip
    lines = [part.content for part in parts]
    assert {f"Log of {name}", f"{name} goes first.", f"{name}: Wits 2 → 4"} <= set(lines)
