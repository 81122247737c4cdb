"""Time the largest odds and the heat maps, and hold the estimates of effort to the clock.

After `python build.py lint`, run `.venv/bin/python -m benchmarks.effort`.
"""

from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks.timing import cold
from pyrules.core import Action, Game
from pyrules.games import armournaut, innomine, plain, storyteller


def team(members: int, pool: int, *, specialty: bool) -> Action:
    return storyteller.Teamwork(
        members=[storyteller.Test(pool=pool, specialty=specialty)] * members
    )


HUNDRED = storyteller.Test(pool=100, specialty=True)
ONCE = storyteller.Rulings(rerolls="once")
FORMULAS = ["1000d6", "20d1000", "200d6!", "100d100kh50", "300d10dl100t6f1", "10d6!+10d8!-d20!"]
FORMULAS += ["10d10!!kh5", "100d6ro1kh50", "30d100u", "d1000*d100", "{10d10,10d12,20d6}dl1"]
FORMULAS += ["(d10!)d10", "10d6!%97"]
ACTIONS: dict[str, Action] = {
    "In Nomine, 100 dice at 30": innomine.Test(attribute=100, difficulty=30),
    "Storyteller, 100 dice, specialty": HUNDRED,
    "Armournaut, attack of 100 dice": armournaut.Test(pool=100, ds=30, kind="attack"),
    "The same, with 5 banked": armournaut.Test(pool=100, ds=30, kind="attack", banked=5),
    "Contest of 100 dice each, specialties": storyteller.Contest(
        attacker=HUNDRED, defender=HUNDRED
    ),
    "Team of 20 × 10 dice": team(20, 10, specialty=False),
    "Team of 20 × 10 dice, specialties": team(20, 10, specialty=True),
    "Team of 20 × 20 dice, specialties": team(20, 20, specialty=True),
    "Team of 20 × 40 dice": team(20, 40, specialty=False),
    "Team of 4 × 100 dice, specialties": team(4, 100, specialty=True),
} | {f"`{formula}`": plain.Roll(formula=formula) for formula in FORMULAS}
GRIDS: dict[str, tuple[Game, Action]] = {
    "Storyteller, specialty": (storyteller.GAME, HUNDRED),
    "Storyteller, one reroll": (storyteller.GAME, HUNDRED.but(rulings=ONCE)),
    "In Nomine": (innomine.GAME, innomine.Test(attribute=1)),
    "In Nomine, ten dice at most": (
        innomine.GAME,
        innomine.Test(attribute=1, rulings=innomine.Rulings(ten_dice=True)),
    ),
    "Armournaut attack, 2 banked": (
        armournaut.GAME,
        armournaut.Test(pool=1, ds=3, kind="attack", banked=2),
    ),
}


def milliseconds(work: Callable[[], object]) -> str:
    return f"{median(cold(work) for _ in range(5)) * 1000:.1f}"


def written_out(action: Action) -> object:
    return action.odds().dump()


def main() -> None:
    print("| Odds, as JSON | Measured, ms | Estimate, ms |\n|---|--:|--:|")
    for name, action in ACTIONS.items():
        estimate = f"{action.effort() * 1000:.0f}" if action.effort() else "–"
        print(f"| {name} | {milliseconds(partial(written_out, action))} | {estimate} |", flush=True)
    print("\n| Heat map | Measured, ms |\n|---|--:|")
    for name, (game, base) in GRIDS.items():
        assert game.grid
        print(f"| {name} | {milliseconds(partial(game.grid.cells, base))} |")


if __name__ == "__main__":
    main()
