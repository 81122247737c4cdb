"""Time taps in ordinary play, and odds inside the browser, at normal speed and slowed 4×.

After `python build.py test`, run `.venv/bin/python -m benchmarks.taps`.
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.touch import device, switch, tap, visit
from tools.project import DIST

ROUNDS = 9

# For each game: what is tapped once, then the taps that are timed, round after round.
SCENES = {
    "Storyteller": (
        ["Add sample cast", "Initiative for everyone"],
        [
            "Vera",
            "Stealth",
            "Raise Difficulty",
            "Roll",
            "Lower Difficulty",
            "Dodge",
            "Undo",
            "Next",
            "Quick roll",
            "Enter my own",
            "3",
            "Cancel",
        ],
    ),
    "In Nomine": (["Add sample cast"], ["Perception", "Strength", "Roll", "Undo"]),
    "Nobilis": (["Add sample cast"], ["Aspect", "Domain", "Work the", "Undo"]),
    "Armournaut": (["Add sample cast"], ["Detect", "Gunnery", "Roll", "Undo"]),
    "Plain dice": ([], ["Roll"]),
}
TABS = ["Cast", "Log", "Odds", "Rules", "Play"]

TIMED_CALLS = """(requests) => {
  const start = performance.now();
  for (const request of requests) {
    const reply = pyrules.handle(request);
    if (reply.error) throw new Error(reply.error.message);
  }
  return performance.now() - start;
}"""
TESTS: dict[str, tuple[str, dict[str, object]]] = {
    "storyteller": ("pool", {"specialty": True}),
    "innomine": ("attribute", {"difficulty": 12}),
    "armournaut": ("pool", {"ds": 9, "kind": "attack", "banked": 2}),
}


def play(page: Page) -> dict[str, list[float]]:
    times = defaultdict(list)
    for game, (first, taps) in SCENES.items():
        switch(page, game)
        for name in first:
            tap(page, name)
        for _ in range(ROUNDS):
            for name in taps:
                times[f"{game}: {name}"].append(tap(page, name))
    switch(page, "Storyteller")
    tap(page, "Vera")
    for name in TABS * ROUNDS:
        times[f"The {name} tab"].append(tap(page, name))
    return times


def odds(page: Page) -> None:
    """Each set-up is asked for once, so that nothing is answered from a cache."""
    print("| Game | Odds and advice, 1–20 dice | Heat map | Odds, 100 dice |\n|---|---|---|---|")
    for system, (pool, inputs) in TESTS.items():
        asked = {"system": system, "action": "test"}
        live = [
            [asked | {"op": op, "inputs": inputs | {pool: dice}} for op in ("odds", "advice")]
            for dice in range(1, 21)
        ]
        grid = [{"op": "grid", "system": system}]
        large = [asked | {"op": "odds", "inputs": inputs | {pool: 100}}]
        *small, heat, hundred = (page.evaluate(TIMED_CALLS, each) for each in (*live, grid, large))
        usual = f"{median(small):.1f} ms (worst {max(small):.1f})"
        print(f"| {system} | {usual} | {heat:.0f} ms | {hundred:.0f} ms |")


def main(dist: Path) -> None:
    runs = []
    for slowdown in (1, 4):
        with device(dist) as (context, url):
            page = context.pages[0]
            visit(page, url)
            page.wait_for_timeout(6000)  # The first visit's chores are not a tap's.
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            runs.append(play(page))
            if slowdown == 1:
                odds(page)
    print("\n| Tap | Median | In frames of 16.7 ms | CPU slowed 4× |\n|---|---|---|---|")
    for name in runs[0]:
        usual, slowed = (median(run[name]) for run in runs)
        print(f"| {name} | {usual:.1f} ms | {usual / 16.7:.2f} | {slowed:.0f} ms |")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DIST)
