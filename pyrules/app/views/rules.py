"""The Rules tab: the table's rulings and settings, and the searchable rulebook."""

from pyrules import games
from pyrules.app.protocol.commands.story import AskHouseRule, SetHouseRule, ShareRules
from pyrules.app.protocol.commands.tables import EditTable
from pyrules.app.protocol.widgets import Group, Widget
from pyrules.app.seat import Seat
from pyrules.app.views.build import button, dialog, fold, group, table, text
from pyrules.app.views.controls import Controls, ask
from pyrules.app.views.search import search_box
from pyrules.core import Form, Game, InputError, Rule
from pyrules.core.forms.fields import OneOf
from pyrules.core.rules import SOURCES
from pyrules.core.words import capital, listing, searchable
from pyrules.table.state import State

CUSTOM = "This is a common custom at tables. It is not a rule of the book."
EDITED = "This is how it read at that roll. The game has been edited since."


def page(seat: Seat) -> Widget:
    query, house = seat.place.look_up, seat.table.house_rules
    rulebook = seat.memo("rulebook", (query, house), lambda: _rulebook(seat, query))
    share = button("Share rulings and house rules", ShareRules(), "quiet")
    if not (settings := [each for each in _settings(seat) if each["items"]]):
        return group("rulebook", [group("stack", [share, *rulebook["items"]])])
    return group("rulebook", [group("stack settings", [*settings, share]), rulebook])


def _rulebook(seat: Seat, query: str) -> Group:
    house, words = seat.table.house_rules, searchable(query).split()
    drawn = seat.memo("rules", house, dict[str, Group])
    in_house_rules = {
        rule_id
        for rule_id, written in house.items()
        if all(word in searchable(f"house rule {written}") for word in words)
    }
    found = []
    # Formulas can be typed at any table, so their rules follow the game's own.
    for game in {each.name: each for each in (seat.table.game, games.find(games.PLAIN))}.values():
        ids = {rule.id for rule in game.rules.search(query)}
        ids |= in_house_rules
        rules = [rule for rule in game.rules.rules.values() if rule.id in ids]
        for rule in rules:
            if rule.id not in drawn:
                body = _body(game, rule, house.get(rule.id, ""), is_gm=seat.is_gm)
                drawn[rule.id] = group("rule", body, rule.title)
        if rules:
            found.append(group("rules", (drawn[rule.id] for rule in rules), game.title))
    none = None if found else text("No rule has all of those words.", "hint")
    return group("stack", [search_box("Search the rules", "look_up", query), *found, none])


def _settings(seat: Seat) -> list[Group]:
    game, rulings = seat.table.game, seat.table.rulings
    if not seat.is_gm:
        rows = [(f.label, capital(f.show(getattr(rulings, n)))) for n, f in rulings.fields.items()]
        in_force = table([("Ruling", "At this table"), *rows], "House rulings") if rows else None
        return [group("card", [in_force], "House rulings")]

    def controls(record: str, kind: type[Form]) -> list[Widget | None]:
        values = seat.table.form(record, kind).dump()
        return Controls(EditTable(record=record, path=[])).fields(kind, values, [])

    cards = [group("card", controls("rulings", game.rulings), "House rulings")]
    if game.settings:  # Filled in once, so it need not stand ahead of the rulebook.
        title = listing(field.label for field in game.settings.fields.values())
        cards.append(fold(title, controls("settings", game.settings)))
    return cards


def _body(game: Game, rule: Rule, house: str, *, is_gm: bool) -> list[Widget | None]:
    # A ruling's table is keyed by its values in code. Players know them by their controls.
    labels = {"false": "Off", "true": "On"}
    for field in game.rulings.fields.values():
        if isinstance(field, OneOf) and field.rule is rule:
            labels = dict(field.options)
    rows = [(labels.get(first, first), *rest) for first, *rest in rule.table]
    figures = table(rows, rule.title) if rows else None
    label = "Change the house rule" if house else "Add a house rule"
    return [
        text(SOURCES[rule.source], "badge"),
        text(CUSTOM, "hint") if rule.source == "custom" else None,
        text(rule.text),
        figures,
        text(f"House rule: {house}", "house") if house else None,
        button(label, AskHouseRule(rule=rule.id), "small") if is_gm else None,
    ]


def _find_rule(rule_id: str, seen: State, own: Game) -> tuple[Game, Rule]:
    """`own` stands in for the table's game."""
    named = seen.game_named(rule_id.partition(".")[0])
    game = own if named is seen.game else named
    if not (rule := game.rules.rules.get(rule_id)):
        raise InputError("", "that rule is no longer in the rulebook.")
    return game, rule


def rule_dialog(rule_id: str, seat: Seat, own: Game) -> Group:
    """A rule and its house rule. `own` is the table's game, as it is or as it was before an edit.

    Raises `InputError` if there is no such rule.
    """
    game, rule = _find_rule(rule_id, seat.table, own)
    house = seat.table.house_rule(rule_id)
    is_old = game is own and own is not seat.table.game
    body = _body(game, rule, house, is_gm=seat.is_gm and not is_old)
    return dialog(rule.title, *body, text(EDITED, "hint") if is_old else None)


def house_rule_dialog(rule_id: str, seat: Seat) -> Group:
    """The form in which the GM writes the house rule for a rule."""
    _, rule = _find_rule(rule_id, seat.table, seat.table.game)
    words = seat.table.house_rules.get(rule_id, "")
    save = SetHouseRule(rule=rule_id, words=words)
    hint = "The players see it wherever this rule is cited. It does not change how dice are judged."
    return dialog(
        rule.title,
        text(rule.text, "hint"),
        ask("Save", save, ["words"]),
        text(hint, "hint"),
        button("Remove the house rule", save.but(words=""), "quiet") if words else None,
    )
