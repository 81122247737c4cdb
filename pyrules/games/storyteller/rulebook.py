"""The text of Storyteller's rules, and the choices that it leaves to each table."""

from pyrules.core import Form, Rulebook, one_of

BOOK = Rulebook("storyteller")

LEVELS = {
    1: ("Partial success", "It works, but only in part."),
    3: ("Average success", "It works as intended."),
    5: ("Complete success", "It works in full, with nothing left undone."),
}

# The dice that each level takes from action rolls. At the last the character is down.
HEALTH_LEVELS = {
    "Bruised": 0,
    "Hurt": 1,
    "Injured": 1,
    "Wounded": 2,
    "Mauled": 2,
    "Crippled": 5,
    "Incapacitated": None,
}

POOL = BOOK.rule(
    "pool",
    "The pool",
    """Roll a d10 for each point of Attribute + Ability. The Attributes are Strength, Dexterity,
    Stamina, Charisma, Manipulation, Appearance, Perception, Intelligence and Wits. An Ability can
    have any name.""",
)
OWN_TRAITS = BOOK.custom(
    "own_traits",
    "Your own traits",
    """A trait that you add to a sheet gives a die for each point. It is rolled alone, or added to
    one other trait. It can have a specialty at any rating.""",
)
DIFFICULTY = BOOK.rule(
    "difficulty",
    "Difficulty",
    """The GM sets the difficulty; 6 is average. With no ranks in the Ability, roll the Attribute
    alone at +1. Each earlier failed try at the same action adds another +1.""",
)
TRIES = BOOK.reading(
    "tries",
    "The least difficulty, and what counts as a try",
    "Difficulty is 2 or more. A botch counts as a failed try.",
)
SUCCESSES = BOOK.rule("successes", "Successes", "Each die at or over the difficulty is a success.")
ONES = BOOK.rule(
    "ones",
    "1s and botches",
    """Each 1 takes a success away, and what is left is the net. A net under 0 is a botch, even if
    some dice succeeded. A net of 0 is a failure.""",
)
BOTCHES = BOOK.custom(
    "botch",
    "Gentler botches",
    "What a net under 0 means.",
    (
        ("Value", "Effect"),
        ("net", "It is a botch, as the game says. This is the default."),
        ("no_successes", "It is a botch only if no die reached the difficulty; else a failure."),
        ("never", "It is a failure."),
    ),
)
WILLPOWER = BOOK.custom(
    "willpower",
    "Willpower",
    """A point spent before an action roll buys one success that no 1 can take: the net is the
    dice's net, or 0 if that is lower, plus one. It counts toward a demand over 10. It needs at
    least one die, and cannot be spent on damage or soak. Willpower can also be rolled alone: its
    maximum is the pool, however many points are left.""",
)
HEALTH = BOOK.custom(
    "health",
    "Health and penalties",
    """Health has seven levels, and only the worst one marked counts. It takes dice from action
    rolls, but not from damage, soak or initiative. In a split it comes off the pool once, before
    that is shared out. The penalties of other counters work in the same way, and are added. A
    character who is down makes no action rolls, and the turn order passes them by.""",
    (
        ("Marked", "Level", "Dice lost"),
        *(
            (str(marked), name, "down" if dice is None else str(dice))
            for marked, (name, dice) in enumerate(HEALTH_LEVELS.items(), 1)
        ),
    ),
)
LEVEL = BOOK.rule(
    "levels",
    "Levels of success",
    "The net says how well it went.",
    (
        ("Net", "Result", "In play"),
        ("under 0", "Botch", "Something goes badly wrong."),
        ("0", "Failure", "It does not work."),
        *((str(level), *words) for level, words in LEVELS.items()),
    ),
)
BETWEEN = BOOK.reading("between", "Levels 2 and 4", "Levels 2 and 4 take the name below them.")
DAMAGE = BOOK.rule("damage", "Damage and soak", "In damage and soak rolls, 1s take nothing away.")
NO_BOTCH = BOOK.reading("no_botch", "No botched damage", "Damage and soak cannot botch.")
OVER_TEN = BOOK.rule(
    "over_ten",
    "Difficulty over 10",
    """Each point of difficulty over 10 demands one more success. If the dice cannot give that
    many, the action is impossible.""",
)
DEMAND = BOOK.reading(
    "demand",
    "Judging a roll over 10",
    """Over 10, dice are read against 10. Only a negative net botches; a net short of the demand
    is a failure. The level of a success is the net less the points over 10.""",
)
SPECIALTY = BOOK.rule(
    "specialty",
    "Specialties",
    """At Ability 4 or more a character picks one field, for free and for good. In that field 10s
    are rolled again, and 1s on those rerolls take nothing away.""",
)
REROLL_ADDS = BOOK.reading(
    "reroll_adds",
    "What a reroll adds",
    """A 10 keeps its success, and its reroll adds to it. An untrained roll cannot use a
    specialty.""",
)
REROLLS = BOOK.ruling(
    "rerolls",
    "Rerolled 10s",
    "What happens when a specialty's reroll is itself a 10.",
    (
        ("Value", "Effect"),
        ("repeat", "It is rolled again, without end. This is the default."),
        ("once", "It counts, and is not rolled again."),
    ),
)
TENS = BOOK.custom(
    "specialty_tens",
    "10s in a specialty",
    "What a 10 gives in a specialty.",
    (
        ("Value", "Effect"),
        ("reroll", "One success and a reroll, as the game says. This is the default."),
        ("double", "Two successes, and nothing is rerolled. A 1 still takes away one."),
    ),
)
CONTEST = BOOK.rule(
    "contest",
    "Contests",
    """Both roll, at difficulty 6 unless the GM says otherwise. More successes wins, by the
    difference. The attacker must come out ahead: a draw is the defender's.""",
)
CONTEST_BOTCH = BOOK.reading(
    "contest_botch",
    "Botches in a contest",
    """Each roll is judged alone first. A botch counts 0 and is reported; an impossible roll
    throws nothing and counts 0. The contest is a botch if the attacker botched, a success if the
    margin is above 0, and otherwise a failure.""",
)
BLOW = BOOK.custom(
    "blow",
    "A blow",
    """The attack is a test, or a contest if the target defends. Each success after the first (in a
    contest, each point of margin after the first) adds a die to the weapon's damage roll. The
    target rolls Stamina, and any armour, to soak. Both are at difficulty 6. Each damage success
    that is not soaked marks one level of Health. An NPC's flat pool stands for their Stamina.""",
)
TEAMWORK = BOOK.rule("teamwork", "Teamwork", "Each rolls, and the successes are added.")
TEAM_TOTAL = BOOK.reading(
    "team_total",
    "Judging a team",
    """Each roll is judged alone first; an impossible one throws nothing and counts 0. The total
    is a success above 0, a failure at 0 and a botch below. Teams may be larger than two.""",
)
TEAM_BOTCH = BOOK.ruling(
    "team_botch",
    "A botch in a team",
    "What one member's botch does to the total.",
    (
        ("Value", "Effect"),
        ("zero", "It is reported, and adds nothing. This is the default."),
        ("subtracts", "It is added as a negative number."),
    ),
)
SPLIT = BOOK.rule(
    "split",
    "Split actions",
    """A character has one action in each three-second turn, and may split it among two or more
    actions. The lowest of their pools is shared out, at least two dice to each. The parts are
    simultaneous, and an interruption may cost the character the rest. An extra action, whatever
    grants it, cannot be split.""",
)
SHARES = BOOK.reading(
    "shares",
    "Sharing out a split",
    """A split shares out the whole of the lowest pool, evenly or not. The two-dice minimum is for
    splits only. A part that someone opposes is a contest, in which the part is the attack.""",
)
PARTS = BOOK.reading(
    "parts",
    "Rolling a split part by part",
    """In a fight, a split can be declared first. Each part is then rolled with its share: as a
    test, a contest, an attack or a defence. An attack or a defence that was not declared takes the
    share of the last part, but never more than its own pool. If only the number of parts was
    declared, it takes an even share of its own pool, rounded down.""",
)
INITIATIVE = BOOK.rule(
    "initiative",
    "Initiative",
    """Initiative is Dexterity + Wits + 1d10. With Nerves of Steel, the GM can grant a second
    throw.""",
)
SECOND_THROW = BOOK.reading(
    "second_throw", "The second throw stands", "An initiative reroll stands even when it is worse."
)
ORDER = BOOK.rule(
    "order",
    "The order of a turn",
    """Highest initiative goes first. Everyone takes a first action, then those who have one take
    a second in the same order, then a third, and so on.""",
)
TIES = BOOK.reading(
    "ties",
    "Tied initiatives",
    "Tied initiatives go by Dexterity + Wits, are shown as tied, and the GM can reorder them.",
)
DEFENCE = BOOK.rule(
    "defence",
    "Defence",
    """An instant, purely defensive action may be taken at any moment by a character with an
    action left.""",
)
DEFENCE_COST = BOOK.reading(
    "defence_cost",
    "What defending costs",
    """Defending uses up the character's next action, or a part of a split. The usual defence is
    Dexterity + Dodge.""",
)
SPELLS = BOOK.rule(
    "spells",
    "Sorcery and Mythos spells",
    """Sorcery takes the whole turn. Mythos spells take a turn or more, unless the GM makes an
    exception. Neither is defensive.""",
)


class Rulings(Form):
    rerolls: str = one_of(
        "A rerolled 10",
        {"repeat": "Goes again", "once": "Stops there"},
        default="repeat",
        rule=REROLLS,
    )
    team_botch: str = one_of(
        "A botch in a team",
        {"zero": "Adds nothing", "subtracts": "Subtracts"},
        default="zero",
        rule=TEAM_BOTCH,
    )
    botch: str = one_of(
        "A net under 0",
        {"net": "Botches", "no_successes": "Botches with no successes", "never": "Only fails"},
        default="net",
        rule=BOTCHES,
    )
    specialty_tens: str = one_of(
        "A 10 in a specialty",
        {"reroll": "Is rerolled", "double": "Counts twice"},
        default="reroll",
        rule=TENS,
    )
