"""Reaches under the page, to read its storage, damage it, or make it fail."""

import json
from pathlib import Path

_WITH_STORE = """async ([name, key, value]) => {
  const settled = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const db = await settled(indexedDB.open("pyrules"));
  const tx = db.transaction(name, "readwrite");
  const store = tx.objectStore(name);
  if (value !== undefined) key ? store.put(value, key) : store.put(value);
  const all = await settled(store.getAll());
  await new Promise((resolve) => { tx.oncomplete = resolve; });
  db.close();
  return all;
}"""

_RESTORE = """async (stores) => {
  const request = indexedDB.open("pyrules");
  request.onupgradeneeded = () => {
    for (const [name, items] of Object.entries(stores)) {
      const inline = name === "shelf" ? { keyPath: "slot", autoIncrement: true } : {};
      const store = request.result.createObjectStore(name, inline);
      for (const [key, value] of items) store.put(value, store.keyPath ? undefined : key);
    }
  };
  await new Promise((resolve) => { request.onsuccess = resolve; });
  request.result.close();
}"""

# Once the log is being written, the transaction is held open until the page has gone.
HOLD_WRITES = """{
  IDBTransaction.prototype.commit = () => {};
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...given) {
    const hold = () => { this.count().onsuccess = hold; window.holding = true; };
    if (this.name === "log" && !window.holding) hold();
    return put.apply(this, given);
  };
}"""

# The log is written after the records, so half of each change has gone in when this throws.
_BREAK = """([name, reads]) => {
  const { put, getAll } = IDBObjectStore.prototype;
  const fail = () => { throw new DOMException("The disk says no.", name); };
  IDBObjectStore.prototype.put = function (...given) {
    return this.name === "log" ? fail() : put.apply(this, given);
  };
  if (reads) IDBObjectStore.prototype.getAll = fail;
  window.mend = () => Object.assign(IDBObjectStore.prototype, { put, getAll });
}"""


def read(player, store):
    return player.page.evaluate(_WITH_STORE, [store])


def put(player, store, key, value):
    player.page.evaluate(_WITH_STORE, [store, key, value])


def tables(player):
    """The revisions, records and logs of all the tables."""
    labels = [(each["revision"], bool(each.get("deleted"))) for each in read(player, "shelf")]
    return labels, read(player, "records"), read(player, "log")


def log(player):
    """The log of the one table that has been played at, which must have no gap in it."""
    entries = [json.loads(text) for text in read(player, "log")]
    records = map(json.loads, read(player, "records"))
    count = sum(record["count"] for record in records if "redo" in record)
    assert [entry["n"] for entry in entries] == list(range(1, count + 1))
    return entries


def format_1_profile():
    """The keys and values of each IndexedDB store, dumped from Chromium after play in 0.2.0."""
    return json.loads(Path(__file__).with_name("profile_format_1.json").read_text(encoding="utf-8"))


def restore(player, stores):
    """Make the database of a device on which the app has not yet run."""
    player.page.evaluate(_RESTORE, stores)


def everything(player):
    return {name: read(player, name) for name in ("shelf", "records", "log", "places")}


def devtools(player, method, **arguments):
    """Have the browser do something to the site's storage."""
    origin = player.page.evaluate("() => location.origin")
    session = player.page.context.new_cdp_session(player.page)
    return session.send(f"Storage.{method}", {"origin": origin, **arguments})


def break_writes(player, error, *, reads=False):
    player.page.evaluate(_BREAK, [error, reads])


def mend(player):
    player.page.evaluate("() => { mend(); }")


def silence(player):
    """This tab's news no longer reaches the others."""
    player.page.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {}; }")


def withhold_python(player):
    """From the next load on, Python cannot start in this tab."""
    player.page.add_init_script("delete globalThis.WebAssembly")


def fill_up(player):
    """As on a full disk, nothing can be put in, but anything can be deleted."""
    player.page.evaluate("""() => {
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")


def clear(player):
    """Empty every store, with no word to the page."""
    player.page.evaluate("""async () => {
      const request = indexedDB.open("pyrules");
      await new Promise((resolve) => { request.onsuccess = resolve; });
      const db = request.result, tx = db.transaction(db.objectStoreNames, "readwrite");
      for (const name of db.objectStoreNames) tx.objectStore(name).clear();
      await new Promise((resolve) => { tx.oncomplete = resolve; });
      db.close();
    }""")
