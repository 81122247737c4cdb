"""A user who works whatever controls the page offers, at random."""

from tests.screen.page import AWKWARD

TEXTS = [AWKWARD, "Stealth", "Ann", "2d6+1", "5@6", "all", "Dex 3, Grit 4, Lore 4", "", " "]


def wander(page, rng, never=()):
    """Work one control, unless it asks for an operation in `never`. Returns the reply."""
    chosen = choose(page, rng)
    if chosen.get("op") in never:
        page.dialog = None
        return {}
    return page.send(chosen)


def choose(page, rng):
    """What some control on the page would send."""
    controls = [each for each in page.controls() if not each.get("disabled")]
    # The fields of a form are sent with it.
    controls = [each for each in controls if each["send"].keys() & {"op", "errand"}]
    buttons = [each for each in controls if each["is"] in ("button", "ask", "order")]
    keen = [each for each in controls if each["send"].get("op") in ("roll", "choose", "do", "face")]
    pool = rng.choice([controls, controls, buttons, keen, keen, []])
    if page.dialog and rng.random() < 0.9:
        pool = controls
    if not pool:
        page.dialog = None
        return _from_the_frame(page, rng)
    return message(page, rng.choice(pool), rng)


def _from_the_frame(page, rng):
    bar = page.view["bar"]
    select = {"op": "select", "who": rng.choice(["", *_ids(page), *_ids(page)])}
    go = {"op": "go", "tab": rng.choice([*bar["tabs"], "play", "play", "cast"])}
    retrace = [{"op": name} for name in ("undo", "redo") if bar[name]]
    return rng.choice([select, select, go, go, go, *retrace, {"op": "end_session"}])


def _ids(page):
    return [each["id"] for each in page.view["people"]]


def message(page, control, rng):
    """What the page would send for one use of `control`."""
    send = control["send"]
    match control["is"]:
        case "button":
            return send
        case "ask":
            answers = {f["send"]["path"][0]: _value(page, f, rng) for f in control["fields"] if f}
            return send | {"inputs": send["inputs"] | answers}
        case "order":
            return send | {"who": rng.choice(control["items"] or [{"who": ""}])["who"]}
        case "heat":
            return send | {"row": rng.choice(control["rows"]), "column": control["columns"][-1]}
    return send | {"value": _value(page, control, rng)}


def _value(page, control, rng):
    match control["is"]:
        case "number":
            low, high = control["min"], control["max"]
            usual = [min(max(number, low), high) for number in range(-1, 9)]
            return rng.choice([*usual, *usual, low - 1, high + 1, None, 2.5])
        case "flag":
            return not control["value"]
        case "options":
            return rng.choice(control["options"])["value"]
        case "people":
            others = [who for who in _ids(page) if who != control.get("except")]
            picked = rng.sample(others, min(len(others), rng.choice([1, 1, 2, 0])))
            return picked if control.get("several") else "".join(picked[:1])
    return rng.choice(TEXTS)
