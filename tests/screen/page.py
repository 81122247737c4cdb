"""A stand-in for the page: it stores writes, answers wants, merges sections and taps controls."""

import json
from random import Random

from pyrules.screen import Screen
from pyrules.table import loads

AWKWARD = 'O\'Neil "<b>" & é 龍'
GAMES_WITH_A_CAST = ["storyteller", "innomine", "nobilis", "armournaut"]
PIECE = 700  # Characters of a file, so that most of its lines are cut in two.
CHANCE = Random()  # Stands in for the secure source, so that a failure can be had again.


def widgets(node):
    """Every widget in `node`, leaving out those of dialogs that have yet to be opened."""
    if isinstance(node, dict):
        if "is" in node:
            yield node
        node = [part for name, part in node.items() if name not in ("send", "toggle")]
    if isinstance(node, list):
        for part in node:
            yield from widgets(part)


def words(node):
    return json.dumps(node, ensure_ascii=False)


class Page:
    def __init__(self, game="storyteller", *, cast=True):
        self.screen = Screen()
        self.shelf = []  # Each stored table: its label, records, log and places.
        self.view, self.dialog, self.slot = {}, None, 0
        self.file, self.checked = "", []
        self.patient = True  # Waits for the whole of an unfinished view.
        self.ask({"op": "new", "inputs": {"game": game}})
        if cast and self.has("Add sample cast"):
            self.tap("Add sample cast")

    # What the page's own scripts do.

    def ask(self, request):
        """Python's last reply, which may be an error."""
        reply = self._python(request)
        while "checked" in reply:
            self.checked += reply["checked"]
            piece, self.file = self.file[:PIECE], self.file[PIECE:]
            reply = self._python({"op": "recall", "entries": [piece] * bool(piece)})
        if request["op"] == "new" and "error" not in reply:
            self._add(reply["writes"]["table"])
        self._store(reply["writes"])
        while "wants" in reply:
            log = self.stored["log"]
            entries = [log[number] for number in reply["wants"] if number in log]
            reply = self._python({"op": "recall", "entries": entries})
            self._store(reply["writes"])
        if "error" not in reply:
            self.view |= reply["view"]
            self.dialog = reply.get("dialog")
        for table in reply.get("tables", ()):
            entries = [[n, self.checked[e] if type(e) is int else e] for n, e in table["entries"]]
            self._add(table | {"entries": entries})
            self.reopen()
        while self.patient and reply.get("unfinished"):
            more = self._go_on()
            reply["unfinished"] = more["unfinished"]
        return reply

    def _go_on(self):
        dialog, self.patient = self.dialog, False
        reply = self.ask({"op": "go_on"})
        self.dialog, self.patient = dialog, True
        return reply

    def _python(self, request):
        request = json.loads(json.dumps(request))
        return json.loads(json.dumps(self.screen.answer(request["op"], request), allow_nan=False))

    def _add(self, table):
        for old in self.shelf:
            if old["label"]["id"] == table["label"]["id"]:
                old["label"]["deleted"] = True
        self.slot = len(self.shelf)
        self.shelf.append({"label": {"slot": self.slot}, "records": {}, "log": {}, "places": {}})
        self._store({"table": table})

    def _store(self, writes):
        self.stored["places"] |= writes.get("places", {})
        if table := writes.get("table"):
            self.stored["label"] |= table["label"]
            self.stored["log"] |= dict(table["entries"])
            records = self.stored["records"] | table["records"]
            self.stored["records"] = {key: text for key, text in records.items() if text}

    @property
    def stored(self):
        return self.shelf[self.slot]

    @property
    def labels(self):
        return [table["label"] for table in self.shelf]

    def reopen(self, **more):
        kept = {name: self.stored[name] for name in ("records", "places")}
        return self.ask({"op": "open", "version": self.stored["label"]["version"], **kept, **more})

    def restart(self):
        """Close the tab and come back."""
        self.screen, self.view = Screen(), {}
        return self.reopen()

    def backup(self):
        log = ",\n".join(text for _, text in sorted(self.stored["log"].items()))
        records = ",".join(f"{json.dumps(k)}:{text}" for k, text in self.stored["records"].items())
        table = f'{{"records":{{{records}}},"log":[\n{log}\n]}}'
        return f'{{"format":"pyrules","version":1,"tables":[{table}]}}'

    def send(self, message):
        match message.get("errand"):
            case None:
                return self.ask(message)
            case "show":
                self.dialog = message["dialog"]
            case "menu":
                return self.ask({"op": "menu", "shelf": self.labels, "slot": self.slot})
            case "play":
                self.ask({"op": "new", "inputs": {"game": message["game"]}})
                return self.ask(message["next"]) if "next" in message else {}
        return {}

    # What a user does. Each step must work, unless it is made through `refusal`.

    def do(self, op, **arguments):
        return self._worked(self.ask({"op": op, **arguments}))

    def refusal(self, op, **arguments):
        reply = self.ask({"op": op, **arguments})
        assert reply["writes"] == {}
        return reply["error"]["text"]

    def _worked(self, reply):
        assert "error" not in reply, reply["error"]
        assert not reply.get("notice", {}).get("bad"), reply["notice"]
        return reply

    def controls(self):
        return [each for each in widgets(self.dialog or self.view) if each.get("send")]

    def has(self, label):
        return any(each.get("label", "").startswith(label) for each in self.controls())

    def find(self, label, *kinds):
        """The control with this label; or else the first whose label starts with it."""
        every = [each for each in self.controls() if not kinds or each["is"] in kinds]
        found = [each for each in every if each.get("label", "").startswith(label)]
        assert found, f"no {label!r} among {[each.get('label') for each in every]}"
        return min(found, key=lambda each: each["label"] != label)

    def tap(self, label, **answers):
        """Press a button. If it opens a form, fill that in and send it."""
        reply = self.send(self.find(label, "button")["send"])
        if ask := answers and next(each for each in self.controls() if each["is"] == "ask"):
            reply = self.send(ask["send"] | {"inputs": ask["send"]["inputs"] | answers})
        return self._worked(reply)

    def set(self, label, value):
        control = self.find(label, "number", "flag", "line", "options", "people")
        return self._worked(self.send(control["send"] | {"value": value}))

    def menu(self):
        self._worked(self.send({"errand": "menu"}))

    def select(self, name):
        self.do("select", who=self.id_of(name))

    def enter(self, *faces):
        """Judge real dice."""
        self.tap("Enter my own dice")
        for face in faces:
            self.tap(str(face))

    def choose_file(self, file):
        self.file, self.checked = file, []
        return self.ask({"op": "preview", "shelf": self.labels, "file": True})

    def offer(self, file):
        return self._worked(self.choose_file(file))

    # What there is to see.

    def id_of(self, name):
        return next(each["id"] for each in self.view["people"] if each["name"].startswith(name))

    @property
    def names(self):
        return [each["name"] for each in self.view["people"]]

    @property
    def shown(self):
        return words([self.view, self.dialog])

    @property
    def link(self):
        return next(each["fragment"] for each in widgets(self.dialog) if each["is"] == "link")

    @property
    def table(self):
        """The table as it is stored."""
        return loads(self.backup())[0]

    @property
    def sheet(self):
        return self.table.sheet(self.view["bar"]["who"])
