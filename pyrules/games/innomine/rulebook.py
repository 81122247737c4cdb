"""The text of In Nomine's rules, and the choices that it leaves to each table."""

from pyrules.core import Form, Rulebook, flag, one_of, opposed
from pyrules.core.words import figure

BOOK = Rulebook("innomine")

LEVELS = {
    -2: ("Disaster", "Something goes very badly wrong."),
    -1: ("Mistake", "You are worse off, though a roll to avoid something only fails."),
    0: ("Failure", "It does not work."),
    1: ("Bare success", "It works, but only just."),
    2: ("Complete success", "It works in full."),
    3: ("Remarkable success", "Expect something extra."),
    4: ("Storming success", "Something really good comes of it."),
    5: ("World-class success", "It goes as well as the GM sees fit."),
}
SKILL_SCALE = {
    -4: "incapable",
    -3: "incapable, but for a very long shot",
    -2: "clueless",
    -1: "guessing",
    0: "learning cusp",
    1: "capable",
    2: "skilled",
    3: "expert",
    4: "master",
    5: "genius",
}

DICE = BOOK.rule(
    "dice",
    "The dice",
    """Roll a d10 for each point of the attribute, and one more for each point of Essence spent.
    The number of dice is reported apart from the attribute.""",
)
TARGET = BOOK.rule(
    "target",
    "The target",
    """The target is the difficulty less the skill. The GM may let another skill stand in, at a
    changed difficulty.""",
    (
        ("Difficulty", "The task is"),
        ("6", "very easy"),
        ("8", "fairly easy"),
        ("10", "tricky"),
        ("12", "hard"),
        ("14", "a real challenge"),
    ),
)
SUCCESSES = BOOK.rule(
    "successes", "Successes", "Each die at or over the target is a success. 1s cancel nothing."
)
LEVEL = BOOK.rule(
    "levels",
    "Levels",
    """With one success or more, the level is their number. With none, the level is minus the
    number of 1s. A mistake on a roll to avoid something costs no more than the failure. The odds
    count any level below zero as a botch.""",
    (
        ("Level", "Result", "In play"),
        *(
            (figure(level) + {-2: " or less", 5: " or more"}.get(level, ""), *words)
            for level, words in LEVELS.items()
        ),
    ),
)
ESSENCE = BOOK.rule(
    "essence",
    "Essence",
    """Each point of Essence spent adds a die. A character who is not aware of the Symphony cannot
    choose an amount: if they spend any, they spend all.""",
)
LIFT = BOOK.reading(
    "lift", "A level above the attribute", "Essence can lift the level above the attribute."
)
ORDER = BOOK.reading(
    "order",
    "The order of the rulings",
    """A test with no dice at all is impossible. After that come, in order: an incapable skill, the
    ten-dice cap, a high target, a low target, automatic success, and the roll.""",
)
IMPOSSIBLE = BOOK.reading(
    "impossible",
    "Impossible tests",
    """A test with no more dice than the points over 10 is impossible. An impossible test spends no
    Essence.""",
)
INCAPABLE = BOOK.ruling_between(
    "incapable_fails",
    "Incapable skills",
    "Whether a skill of −3 or less may be rolled.",
    false="It is rolled like any other. This is the default.",
    true="It fails without a roll.",
)
TEN_DICE = BOOK.ruling_between(
    "ten_dice",
    "The ten-dice cap",
    "What happens to dice past the tenth.",
    false="They are all rolled. This is the default.",
    true="Never roll more than ten dice; each die past ten lowers the target by one.",
)
ANY_TARGET = BOOK.reading(
    "any_target",
    "The cap at any target",
    "The ten-dice cap applies at any target, or a harder test could be the easier one.",
)
HIGH_TARGET = BOOK.ruling_between(
    "high_target",
    "A target over 10",
    "What to do when no face can reach the target.",
    surcharge="Roll against 10, and give up a success per point over. The default.",
    forbid="There is no attempt.",
    trade="Give up a die per point over, and roll against 10.",
)
UNPAID = BOOK.reading(
    "unpaid",
    "A surcharge that takes every success",
    """Under the surcharge, a roll left with no successes counts its 1s like any failure, so
    10, 10, 9, 1 at target 12 is level −1.""",
)
LOW_TARGET = BOOK.ruling_between(
    "low_target",
    "A target under 2",
    "What to do when every face would reach the target.",
    two="The target is 2. This is the default.",
    automatic="One success without a roll.",
)
AUTOMATIC = BOOK.ruling_between(
    "automatic",
    "Automatic success",
    "What a character gets for holding more dice than the target. As many is not enough.",
    none="Nothing. This is the default.",
    one="One success without a roll.",
    margin="The dice less the target, as successes without a roll.",
)
OFFER = BOOK.rule(
    "offer",
    "Taking it or rolling",
    "An automatic success is an offer. The player may roll instead, and then lives with the roll.",
)
COMPARED = BOOK.reading(
    "compared",
    "What an automatic success compares",
    """It compares the dice held before any trade with the real target (12, not the 10 rolled
    against), and with 2 where the target is lower. The best enabled offer stands. The game's
    sentence for the margin adds where its example subtracts; the example (8 dice, target 6, two
    successes) wins.""",
)
ATTRIBUTES = BOOK.rule(
    "attributes",
    "Attributes",
    "There are nine: a power, a resilience and a control in each of three realms.",
    (
        ("Realm", "Power", "Resilience", "Control"),
        (
            "Corporeal",
            "Strength: applying force",
            "Stamina: bearing injury and fatigue",
            "Agility: moving the body",
        ),
        (
            "Ethereal",
            "Intelligence: memory and reasoning",
            "Wits: reacting to the new",
            "Precision: fine work and detail",
        ),
        (
            "Celestial",
            "Charisma: bending others and the world",
            "Willpower: resisting influence",
            "Perception: noticing, the Symphony too",
        ),
    ),
)
ATTRIBUTE_SCALE = BOOK.rule(
    "attribute_scale",
    "The scale of attributes",
    """A 7-Force minor demon averages about 3, and a 9-Force player celestial 4. The sheet points
    out an attribute over 8, but does not forbid it.""",
    (
        ("Rating", "Meaning"),
        ("0", "helpless"),
        ("1", "weak"),
        ("2", "the human average (low)"),
        ("3", "the human average (high)"),
        ("4", "top-percentile human"),
        ("5", "the human limit"),
        ("6", "superhuman"),
        ("7", "notable among celestials"),
        ("8", "the most a new player character may have"),
        ("9 and up", "the truly mighty"),
    ),
)
SKILLS = BOOK.rule(
    "skills",
    "The scale of skills",
    """An unlearned skill is used at a default from 0 down to −4, by how hard the field is. Skill 5
    needs the GM's approval, and a character should have only one. The sheet points out a second,
    but does not forbid it.""",
    (("Rating", "Meaning"), *((figure(rating), words) for rating, words in SKILL_SCALE.items())),
)
FORCES = BOOK.rule(
    "forces",
    "Forces",
    """The Forces in a realm are its three attributes summed, over 4, rounded down. Total Forces
    are all nine summed, over 4, rounded down. The total is computed on its own, and can exceed
    the three realms added up.""",
)
RESONANCE = BOOK.rule(
    "resonance",
    "Resonance",
    """Demons and Kyriotates roll their resonance on Charisma; angels, Djinn and Lilim on
    Perception.""",
)
OPPOSED = opposed.reading(
    BOOK,
    """Both sides roll, even where an automatic success is on offer. An attack that has succeeded
    can be opposed afterwards, and its follow-on roll then goes by the difference.""",
)
OWN_TRAITS = BOOK.custom(
    "own_traits",
    "Traits of your own",
    """A trait that you add to a sheet, such as a Song, can be rolled as the attribute or as the
    skill. One that has been removed from the sheet gives no dice, or is an unlearned skill.""",
)
PENALTIES = BOOK.custom(
    "penalties",
    "Penalties from counters",
    """The levels of a counter can carry a penalty. That of the worst level reached is added to the
    difficulty of every roll. Penalties from several counters add up.""",
)


class Rulings(Form):
    high_target: str = one_of(
        "A target over 10",
        {"surcharge": "Costs successes", "forbid": "No attempt", "trade": "Costs dice"},
        default="surcharge",
        rule=HIGH_TARGET,
    )
    ten_dice: bool = flag("Never roll more than ten dice", default=False, rule=TEN_DICE)
    low_target: str = one_of(
        "A target under 2",
        {"two": "Counts as 2", "automatic": "Succeeds without a roll"},
        default="two",
        rule=LOW_TARGET,
    )
    automatic: str = one_of(
        "More dice than the target",
        {"none": "No offer", "one": "One success", "margin": "The margin in successes"},
        default="none",
        rule=AUTOMATIC,
    )
    incapable_fails: bool = flag("A skill of −3 or less fails", default=False, rule=INCAPABLE)
