"""The tray, the log and the recap say what happened, to whom, and no more than a seat may know."""

from random import Random

import pytest

from pyrules.games.storyteller.moves import Divide, Resist, Roll
from pyrules.table.roles import PLAYERS
from pyrules.table.visibility import seen_by
from tests.app.page import GAMES_WITH_A_CAST, Page, downloaded, words
from tests.app.test_fighting_strangers import Fight, result, steps, throw


def last_title(page):
    return next(page.table.newest_first())["title"]


def everyone_rolls(page, **more):
    table = page.table
    page.do("roll_each", cast=[who for who in table.names if who not in table.concealed], **more)


@pytest.mark.parametrize("game", GAMES_WITH_A_CAST)
def test_the_gm_is_told_when_a_condition_runs_out_and_not_before(game):
    page = Page(game)
    name = page.sheet.name
    page.do("do", deed="afflict", inputs={"who": page.sheet.id, "name": "Dazed", "turns": 2})
    page.tap("Initiative for everyone" if game == "storyteller" else "Start a turn order")
    notices = []
    while page.table.tracker.turn < 3:
        notices.append(page.tap("Next").get("notice"))
    assert notices[-1] == f"{name}'s Dazed runs out."
    assert not any(notices[:-1])


@pytest.mark.parametrize(
    ("soak", "told"), [([9, 2], "Damage gets through"), ([9, 9], "It is all soaked")]
)
def test_a_soak_against_a_stranger_says_whether_damage_gets_through(soak, told):
    fight = Fight("storyteller", "Vera")
    fight.be_attacked(9, 2)
    throw(fight.gm, "for damage", [9, 9, 2])
    assert result(fight.screen) == ("Some damage", None, [])
    throw(fight.phone, "soaks", soak)
    assert result(fight.phone) == (told, None, soak)


@pytest.mark.parametrize(
    ("game", "name"), [("storyteller", "Vera"), ("innomine", "Nell"), ("armournaut", "Pell")]
)
def test_an_attack_names_its_target_once(game, name):
    fight = Fight(game, name)
    fight.be_attacked(4)
    assert last_title(fight.gm) == f"Ghoul: Pool 4, at {fight.gm.table.names[fight.who]}"


def test_only_the_gm_is_told_which_blows_would_do_nothing_to_a_stranger():
    fight = Fight("nobilis", "Marisol", 1)
    fight.phone.set("Affects directly", ["ghoul"])
    fight.phone.set("Penetration", 1)
    fight.phone.tap("Work the miracle")
    fight.gm.tap("Ghoul makes no defence")
    blows = [f"{kind} blow to Ghoul" for kind in ("Surface", "Serious", "Deadly")]
    assert steps(fight.phone) == blows
    assert steps(fight.gm)[:3] == [*(f"{each}: does nothing" for each in blows[:2]), blows[2]]


def test_the_winner_of_a_conflict_is_not_told_which_blows_would_do_nothing_to_a_stranger():
    fight = Fight("nobilis", "Marisol", 1)
    fight.gm.select("Marisol")
    fight.gm.tap("Conflict")
    first = {"level": 3, "targets": ["ghoul"], "penetration": 1}
    fight.gm.set("Against", "ghoul")
    for name, value in first.items():
        fight.gm.do("edit_set_up", path=["first", name], value=value)
    fight.gm.tap("Settle the conflict")
    assert "Surface blow to Ghoul: does nothing" in steps(fight.gm)
    assert "Surface blow to Ghoul" in steps(fight.phone)


def test_a_group_roll_is_logged_with_its_traits():
    page = Page()
    page.set("Attribute", "Perception")
    page.set("Ability", "Stealth")
    everyone_rolls(page)
    assert last_title(page) == "Each rolls: Perception, Stealth"


def test_a_secret_roll_adds_no_skill_to_a_players_sheet():
    page = Page("armournaut")
    phone = page.join("Pell")
    phone.do("go", tab="cast")
    before = phone.shown
    page.set("Skill or attribute", "Detect")
    everyone_rolls(page, secret=True)
    assert phone.shown == before


@pytest.mark.parametrize("secret", [False, True])
def test_an_order_from_a_roll_has_all_on_stage_and_no_secret_level(secret):
    page = Page("innomine")
    page.tap("Add NPC", name="Imp", count=2)
    page.select("Ithriel")
    everyone_rolls(page, secret=secret)
    page.tap("Take this as the turn order")
    assert [(row["name"], row["in_order"]) for row in page.view["cast"][-2:]] == [
        ("Imp 1", True),
        ("Imp 2", True),
    ]
    assert page.has("Show their names")
    assert [bool(row["rank"]) for row in page.join().view["cast"]] == [not secret] * 4


def test_an_order_from_a_roll_leaves_out_someone_deleted_since():
    page = Page("innomine")
    everyone_rolls(page)
    page.do("delete_character", who=page.id_of("Nell"))
    page.tap("Take this as the turn order")
    assert len(page.table.places) == 3


def test_the_recap_says_down_once():
    page = Page("innomine")
    page.tap("Add NPC", name="Imp", wounds=1)
    page.force("mark", who=page.id_of("Imp"), counter="Hits")
    assert dict(page.table.recap().standing)["Imp"] == "Down, Hits 0 of 1, Essence 0"


def test_one_of_a_pack_borrows_nothing_from_the_set_up_of_another():
    page = Page()
    page.tap("Add NPC", name="Cultist", count=2)
    page.select("Cultist 1")
    page.tap("Attack")
    page.set("Damage dice", "7")
    page.select("Cultist 2")
    page.tap("Attack")
    assert page.find("Damage dice")["value"] == ""


def test_a_group_that_is_brought_into_a_fight_throws_for_initiative():
    table = Page().table
    pack = [each.id for each in table.add_alike(table.game.sheet.npc("Ghoul", 4), 3)]
    table.stage(pack, "Ghouls")
    table.do(table.tracker.buttons()[0].deed)
    table.stage(pack, join=True, rng=Random(5))
    same = Random(5)
    expected = [2 + 2 + same.randrange(1, 11) for _ in pack]
    assert [table.tracker.fighter(who).initiative for who in pack] == expected


@pytest.mark.parametrize("pool", [2, 5])
def test_a_split_against_a_stranger_shows_each_part_and_only_the_players_dice(pool):
    fight = Fight("storyteller", "Vera", pool)
    table = fight.gm.table
    part = Roll(who=fight.who)
    split = Divide(who=fight.who, actions=[part, part], opponents=[Resist(who="ghoul")])
    table.play(split, [7, 2, 8, 3, *[9] * pool])
    told = seen_by(table, PLAYERS).entry(table.history.count)["outcome"]
    assert told["title"] == "Part 1 fails. Part 2 succeeds"
    assert [die["face"] for die in told["dice"]] == [7, 2, 8, 3]


def test_a_player_is_not_offered_an_export_with_secrets():
    fight = Fight("storyteller", "Vera")
    fight.be_attacked(9)
    for client in (fight.phone, fight.screen):
        text = downloaded(client.do("export_log", to="markdown"))
        assert "Ghoul succeeds" in text
        assert "Pool 4" not in text
    assert fight.gm.do("export_log", to="markdown")["dialog"]["title"] == "Who is it for?"


def test_a_stranger_who_is_off_stage_is_neither_listed_nor_offered_as_a_target():
    fight = Fight("innomine", "Nell")
    fight.gm.do("direct", who="ghoul", to="off_stage", group="Ghouls")
    for kind in ("Attack", "Opposed"):
        fight.phone.tap(kind)
        assert "Ghoul" not in words([fight.phone.view[part] for part in ("cast", "form")])
    fight.gm.tap("Bring on Ghouls")
    assert "Ghoul" in words(fight.phone.view["cast"])
    assert fight.phone.has("Against someone else")


def test_a_choice_against_a_stranger_does_not_read_as_a_second_attack():
    fight = Fight("armournaut", "Juno")
    fight.phone.tap("Attack")
    fight.phone.set("Target", "ghoul")
    fight.phone.enter(6, 6, 5, 4, 4, 2, 1)
    fight.phone.tap("Boost")
    assert fight.screen.view["result"]["caption"].startswith("Juno Tarrow: Boost two 6s")
    fight.gm.tap("Bank")
    assert "against Ghoul, after a choice" in fight.screen.view["result"]["caption"]


def test_a_miracle_lists_its_targets_and_a_conflict_its_opponent():
    page = Page("nobilis")
    page.set("Affects directly", [page.id_of("Tobiah"), page.id_of("The Pale")])
    page.do("roll")
    assert last_title(page).endswith("Domain on The Pale Auditor and Tobiah Rook")
    page.tap("Conflict")
    page.set("Against", page.id_of("Tobiah"))
    page.do("roll")
    assert last_title(page) == "Marisol Vane: Conflict, against Tobiah Rook"


def test_a_new_row_is_logged_in_plain_words():
    page = Page("armournaut")
    page.do("add_counter", name="Ammo", most=8)
    page.do("do", deed="afflict", inputs={"who": page.sheet.id, "name": "Dazed", "turns": 1})
    assert [entry["notes"] for entry in page.table.newest_first() if "notes" in entry] == [
        ["Juno Tarrow: Dazed added to Conditions, for 1 turn (severity: 1)"],
        ["Juno Tarrow: Ammo added to Counters, at 8 of 8"],
    ]


def test_a_pasted_name_is_not_listed_as_left_out():
    page = Page("innomine")
    page.do("paste_character", traits="Name: Zed\nStrength 4")
    assert [each["label"] for each in page.controls("Name")] == ["Name: Zed"]
    assert "Left out" not in page.shown
