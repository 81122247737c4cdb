"""Time exact odds beside icepool and dyce, interleaved, and check that all agree.

After `python build.py lint`, run `.venv/bin/python -m benchmarks.odds`.
"""

import warnings
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import peers, timing
from benchmarks.peers import Odds, Peer, Table
from benchmarks.timing import Resize, Work, Workload
from pyrules.core import Action, Game
from pyrules.games import armournaut, innomine, plain, storyteller

ICEPOOL: list[tuple[str, Peer]] = [
    ("icepool", peers.Icepool()),
    ("icepool", peers.IcepoolDoubling()),
]
DYCE = [("dyce", peers.Dyce())]
SHORTCUTS = [("icepool", peers.IcepoolShortcuts()), ("dyce", peers.DyceShortcuts())]

Case = tuple[str, str, Work, Callable[[Peer], Odds | Table]]
"""A family, a name, our work, and the same work for any peer."""


def odds_of(kind: type[Action], **inputs: object) -> Odds:
    odds = kind(**inputs).odds()  # type: ignore[arg-type]
    return odds.verdicts, odds.levels


def table(game: Game) -> Table:
    assert game.grid
    return game.grid.chances(game.grid.at(1, 6))


def games(resize: Resize) -> Iterator[Case]:
    for dice, target in [(resize(n), resize(at)) for n in (4, 10, 20) for at in (6, 12)]:
        target = min(target, 9 + dice)  # Any higher is impossible, and leaves nothing to count.
        yield (
            "In Nomine",
            f"In Nomine, {dice} dice at {target}",
            partial(odds_of, innomine.Test, attribute=dice, difficulty=target),
            partial(Peer.innomine, dice=dice, target=target),
        )
    for family, specialty in ("Storyteller", False), ("Storyteller, specialty", True):
        for dice in map(resize, (5, 10, 20, 50)):
            yield (
                family,
                f"{family}, {dice} dice",
                partial(odds_of, storyteller.Test, pool=dice, specialty=specialty),
                partial(Peer.storyteller, dice=dice, specialty=specialty),
            )
    ours, theirs = resize(10), resize(8)
    yield (
        "Storyteller contest",
        f"Contest, {ours} against {theirs}",
        partial(odds_of, storyteller.Contest, attacker={"pool": ours}, defender={"pool": theirs}),
        partial(Peer.contest, attacker=ours, defender=theirs),
    )
    for dice in map(resize, (8, 15, 30)):
        yield (
            "Armournaut",
            f"Armournaut, {dice} dice",
            partial(odds_of, armournaut.Test, pool=dice, ds=6),
            partial(Peer.armournaut, dice=dice, ds=6),
        )
    for game, grid in (
        (storyteller.GAME, Peer.storyteller_table),
        (armournaut.GAME, Peer.armournaut_table),
    ):
        yield "Heat maps", f"{game.title} table", partial(table, game), grid


def formulas(resize: Resize) -> Iterator[tuple[str, Callable[[Peer], Odds]]]:
    for dice in map(resize, (3, 100)):
        yield f"{dice}d6", partial(Peer.summed, dice=dice, sides=6)
    for usual, sides, kept in (4, 6, 3), (20, 10, 5), (50, 10, 10):
        dice = resize(usual)
        keep = min(resize(kept), dice - 1)
        yield f"{dice}d{sides}kh{keep}", partial(Peer.kept, dice=dice, sides=sides, keep=keep)
    dice = resize(10)
    yield f"{dice}d6!", partial(Peer.exploded, dice=dice, sides=6)
    sides = resize(20)
    yield f"2d{sides}kh1+5", partial(Peer.kept, dice=2, sides=sides, keep=1, bonus=5)


def workloads(rivals: list[tuple[str, Peer]], resize: Resize) -> Iterator[Workload]:
    cases = list(games(resize))
    for formula, theirs in formulas(resize):
        ours = partial(odds_of, plain.Roll, formula=formula)
        cases.append(("Formulas", f"`{formula}`", ours, theirs))
    for family, name, work, same in cases:
        yield Workload(family, name, work, [(peer, partial(same, way)) for peer, way in rivals])


def main() -> None:
    parser = timing.arguments(__doc__)
    parser.add_argument(
        "--shortcuts", action="store_true", help="let the peers map and explode with plain dicts"
    )
    args = parser.parse_args()
    warnings.filterwarnings("ignore", "`explode_n` is experimental")
    rivals = [*ICEPOOL, *DYCE, *(SHORTCUTS if args.shortcuts else [])]
    timing.compare(partial(workloads, rivals), args)


if __name__ == "__main__":
    main()
