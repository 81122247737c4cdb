"""A user who works whatever controls the page offers, at random."""

from tests.app.page import AWKWARD, answered, widgets

TEXTS = [AWKWARD, "Stealth", "Ann", "2d6+1", "5@6", "all", "Dex 3, Grit 4, Lore 4", "", " "]


def wander(client, rng, never=()):
    """Work one control, unless it sends a command in `never`. Returns the reply."""
    chosen = choose(client, rng)
    if "opens" in chosen:
        return client.press(chosen)
    if chosen["op"] in ("manage", *never) or (chosen.get("path") == ["name"] and "rename" in never):
        client.dialog = None
        return {}
    return client.send(chosen)


def choose(client, rng):
    """What some control on the page would send; or a button that opens a dialog."""
    controls = client.controls()
    for each in widgets(client.dialog or client.view):
        if each["type"] == "heat" and each["tappable"]:
            cell = {
                "op": "use_cell",
                "row": rng.choice(each["rows"]),
                "column": each["columns"][-1],
            }
            controls.append({"type": "button", "send": cell})
    buttons = [each for each in controls if each["type"] in ("button", "ask")]
    playing = ("roll", "choose", "do", "keypad")
    keen = [each for each in controls if each.get("send", {}).get("op") in playing]
    pool = rng.choice([controls, controls, buttons, keen, keen, []])
    if client.dialog and rng.random() < 0.9:
        pool = controls
    if not pool:
        client.dialog = None
        return _from_the_frame(client, rng)
    return message(client, rng.choice(pool), rng)


def _from_the_frame(client, rng):
    header = client.view["header"]
    select = {"op": "select", "who": rng.choice(["", *_ids(client), *_ids(client)])}
    go = {"op": "go", "tab": rng.choice([*header["tabs"], "play", "play", "cast"])}
    retrace = [{"op": name} for name in ("undo", "redo") if header[name]]
    options = select | {"op": "show_options"}
    return rng.choice([select, select, options, go, go, go, *retrace, {"op": "end_session"}])


def _ids(client):
    return [each["id"] for each in client.view["people"]]


def message(client, control, rng):
    """What the page would send for one use of `control`."""
    match control["type"]:
        case "button":
            return control.get("send", control)
        case "ask":
            fields = control["fields"]
            return answered(control, {f["answers"][-1]: _value(client, f, rng) for f in fields})
    return control["send"] | {"value": _value(client, control, rng)}


def _value(client, control, rng):
    match control["type"]:
        case "number":
            low, high = control["min"], control["max"]
            usual = [min(max(number, low), high) for number in range(-1, 9)]
            return rng.choice([*usual, *usual, low - 1, high + 1, None, 2.5])
        case "counter":
            return rng.randint(-1, (control["most"] or 5) + 1)
        case "strip":
            return rng.choice(control["rungs"])["value"]
        case "flag":
            return not control["value"]
        case "options":
            return rng.choice(control["options"])["value"]
        case "people":
            others = [who for who in _ids(client) if who not in control.get("without", ())]
            others += [each["value"] for each in control["strangers"]]
            picked = rng.sample(others, min(len(others), rng.choice([1, 1, 2, 0])))
            return picked if control["several"] else "".join(picked[:1])
    return rng.choice(TEXTS)
