"""Reaches under the page, to read its storage, damage it, or make it fail."""

import json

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
