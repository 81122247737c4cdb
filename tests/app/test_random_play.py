"""Random play from every seat, with reloads, kills and full storage. Nothing is lost or leaked."""

import copy
import json
from collections import Counter
from random import Random

from pyrules.app.protocol.commands.base import COMMANDS
from pyrules.table import SavedCharacter, dumps
from tests.app.page import CHANCE, GAMES_WITH_A_CAST, Client, Page, widgets, words
from tests.app.test_any_evening import check_round_trip, check_undo_and_redo, state
from tests.app.wanderer import choose, message

GAMES = [*GAMES_WITH_A_CAST, "hunger"]
DECLARED = {(op, seat) for op, kind in COMMANDS.items() for seat in kind.seats}
MOST_EVENINGS = 100
GHOUL, GHOULS_NOTES = "9f00d1e5", "Fears salt"


class Evening:
    """`worked` has a command that worked, by its name and seat. Those it lacks are tried most."""

    def __init__(self, seed, worked):
        CHANCE.seed(seed)
        self.rng, self.worked, self.tried = Random(seed), worked, Counter()
        self.page = page = Page(GAMES[seed % len(GAMES)], cast=False)
        self.start, self.seats, self.seat, self.marker = state(page.table), {"gm": page}, "gm", ""
        self.notes = GHOULS_NOTES  # No player may be sent these until the GM shows the sheet.
        self.send("gm", {"op": "add_samples"})
        page.do("add_character", name="Bo")
        page.do("delete_character")
        page.do("add_character", name="Ann")
        for name in ("Lore", "Song"):
            page.do(
                "edit_sheet", path=["extras"], how="add", value={"name": name, "section": "Art"}
            )
        page.do("go", tab="play")
        page.do("keep_favourite", name="Usual")
        self.ann = page.id_of("Ann")
        sheet = page.table.game.sheet.npc("Ghoul", 4).but(id=GHOUL, notes=GHOULS_NOTES)
        page.offer(dumps(SavedCharacter(page.table.game, sheet, hidden=True)))
        page.tap("Import")
        page.do("direct", to="name")
        page.select("Ann")
        page.do("go", tab="play")
        self.connect()

    def play(self, steps=150):
        for _ in range(steps):
            self.step()
        table = self.page.table
        check_round_trip(table)
        check_undo_and_redo(table, self.start)

    def step(self):
        page, rng = self.page, self.rng
        if not self.marker:
            self.add_a_villain()
        if rng.random() < 0.3:
            self.seat = rng.choice(["gm", "gm", "players", "player"])
        if rng.random() < 0.04:
            self.call_on_the_player()
        elif rng.random() < 0.03:
            self.attack_a_stranger()
        command, count = self.pick(self.seat), len(page.stored["log"])
        mishap = rng.choice([self.reload, self.kill, self.fill_storage, *[None] * 40])
        before = copy.deepcopy(page.stored) if mishap else None
        self.send(self.seat, command)
        if mishap:
            mishap(before)
        elif len(page.stored["log"]) > count and rng.random() < 0.2:
            for op in ("undo", "redo")[: rng.randint(1, 2)]:
                self.send(self.seat, {"op": op})
        stored = {key: json.loads(text) for key, text in page.stored["records"].items()}
        assert stored == page.host.table.records
        assert len(page.stored["log"]) == page.host.table.history.count >= count

    def send(self, seat, command):
        page, reply = self.page, self.seats[seat].send(command)
        assert "could not be shown" not in reply.get("notice", ""), (command, reply)
        if "error" not in reply:
            is_secret = self.marker and self.marker in words(command)
            self.worked[command["op"], seat] = {"op": command["op"]} if is_secret else command
        if page.slot:  # Another table was opened. Play goes on at this one.
            page.slot = 0
            page.stored["label"].pop("deleted", None)
            page.reopen()
        self.check_secrets(page.host.table)

    def check_secrets(self, table):
        shown = (table.records[f"cast/{who}"] for who in table.names if who not in table.hidden)
        if self.marker and any(self.marker in words(sheet) for sheet in shown):
            self.marker = ""
        if any(self.notes == each.notes for each in table.cast if each.id not in table.concealed):
            self.notes = ""
        for client in (each for seat, each in self.seats.items() if seat != "gm"):
            sent, client.received = words(client.received), []
            for secret in filter(None, (self.marker, self.notes, *table.hidden)):
                assert secret not in sent, sent[max(sent.find(secret) - 400, 0) :][:500]

    # What happens to the table.

    def connect(self):
        page, self.page.dialog = self.page, None
        for seat, who in (("players", ""), ("player", self.ann)):
            self.seats[seat] = page.clients[seat] = Client(page, seat)
            page.request("connect", connection=seat, seat=seat, who=who)
        self.check_secrets(page.host.table)

    def add_a_villain(self):
        """A hidden character, whose marker no player may be sent until the GM shows it."""
        game, self.marker = self.page.host.table.game, f"Zq{self.rng.randrange(10**9)}"
        sheet = game.sheet(name=self.marker, notes=self.marker)
        self.page.offer(dumps(SavedCharacter(game, sheet, hidden=True)))
        self.send("gm", {"op": "accept"})

    def call_on_the_player(self):
        """The GM attacks the player's character, or asks them for a roll. The player is next."""
        page, self.seat = self.page, "player"
        page.ask("select", who=self.rng.choice(["", *page.host.table.names]))
        page.ask("go", tab="play")
        if self.rng.random() < 0.3:
            page.ask("ask_for_roll", cast=[self.ann])
            self.seats["player"].ask("go", tab="log")
        else:
            page.ask("pick", kind="attack")
            page.ask("edit_set_up", path=["target"], value=self.ann)
            page.ask("roll")
        self.seats["player"].dialog = None
        self.check_secrets(page.host.table)

    def attack_a_stranger(self):
        """A player attacks the character who is shown by name only. Any seat may be next."""
        seat = self.rng.choice(["players", "player"])
        client, self.seat = self.seats[seat], self.rng.choice(["gm", seat])
        client.ask("select", who=self.ann)
        client.ask("pick", kind="attack")
        path = ["targets" if client.kind == "work" else "target"]
        client.ask("edit_set_up", path=path, value=GHOUL)
        client.ask("roll")
        self.check_secrets(self.page.host.table)

    def reload(self, _):
        shown = self.views()
        self.page.restart()
        assert not self.page.wrote
        self.connect()
        assert self.views() == shown

    def kill(self, before):
        """The tab dies before the command's write."""
        self.page.shelf[0] = before
        self.page.restart()
        self.connect()

    def fill_storage(self, before):
        """The write fails, so the table is read again. It must show what a reload would."""
        self.page.shelf[0] = before
        self.page.reopen()
        self.reload(before)

    def views(self):
        for seat in self.seats:
            self.send(seat, {"op": "continue"})
        return {seat: dict(client.view) for seat, client in self.seats.items()}

    # What a seat sends.

    def pick(self, seat):
        client, rng = self.seats[seat], self.rng
        if links := [each for each in widgets(client.dialog) if each["type"] == "link"]:
            self.send("gm", {"op": "preview", "link": links[0]["fragment"]})
        is_dull = all(self.wear(seat, each) for each in client.controls())
        if not client.dialog and rng.random() < (0.5 if is_dull else 0.15):
            go = {"op": "go", "tab": rng.choice(["cast", "play"])}
            return rng.choice([go, self.out_of_place(seat), self.out_of_place(seat)])
        for _ in range(3):
            worn = [(self.wear(seat, each), rng.random(), each) for each in client.controls()]
            wear, _, rarest = min(worn, default=(1, 0, None))
            if rarest and (not wear or rng.random() < 0.4):
                self.tried[seat, rarest["label"]] += 1
                chosen = message(client, rarest, rng)
            else:
                chosen = choose(client, rng)
            if "opens" not in chosen:
                is_secret = chosen["op"] == "add_note" and not chosen["shown"]
                return chosen | {"words": self.marker} if is_secret else chosen
            client.press(chosen)
        return {"op": "show_menu"}

    def wear(self, seat, control):
        """How much a control has been used: its commands at any evening, and itself at this one."""
        sends = (each.get("send") for each in (control, *widgets(control.get("opens"))))
        is_known = all((each["op"], seat) in self.worked for each in sends if each)
        return 4 * is_known + self.tried[seat, control["label"]]

    def out_of_place(self, seat):
        """A command from another seat or evening, or one with only what is in hand."""
        client, rng = self.seats[seat], self.rng
        untried = sorted(op for op, own in DECLARED - self.worked.keys() if own == seat)
        op = rng.choice(untried if untried and rng.random() < 0.8 else list(COMMANDS))
        seen = [command for (name, _), command in self.worked.items() if name == op]
        seen = [each for each in seen if not each.get("preview")]  # No file waits for it now.
        who = rng.choice([self.ann, client.view["header"]["who"]])
        in_hand = {"who": who, "kind": client.kind or "roll", "index": 0}
        fields = {name: value for name, value in in_hand.items() if name in COMMANDS[op].fields}
        return rng.choice([{"op": op} | fields, *(each | fields for each in seen * 2), *seen])


def test_every_command_from_every_seat_loses_nothing_and_sends_nothing_hidden():
    worked = {}
    for seed in range(MOST_EVENINGS):
        Evening(seed, worked).play()
        if seed >= len(GAMES) - 1 and worked.keys() == DECLARED:
            break
    assert worked.keys() == DECLARED
