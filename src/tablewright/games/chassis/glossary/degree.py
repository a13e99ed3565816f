"""Degree, and what it can stand for."""

from tablewright.games.chassis.state.degree import ONE_DIE, effect_of
from tablewright.kernel.glossary import Chart, Term
from tablewright.phrase import _

_UNIT = _("The GM says what each point of degree stands for, such as 100 meters.")
_HALVED = _(
    "The book prints “+2” for a semi-degree, for a punch and for its first example of armour. Each of these "
    "should weaken the effect, so we read it as “÷2”."
)
_GREATSWORD = Chart(
    _("A critical with a heavy weapon"),
    (_("Step"), _("Effect")),
    (
        (_("Degree"), effect_of(10, False)),
        (_("Extreme degree"), effect_of(10, True)),
        (_("Weapon ×2"), effect_of(10, True, "x2")),
        (_("Armour -5"), effect_of(10, True, "x2", "-5")),
    ),
)

DEGREE = (
    Term(
        _("Degree"),
        _(
            "The degree is how far a roll's total, with its modifiers, lands from the average. With an "
            "average of 6, a 9 has degree +3 and a 4 has degree -2. A success is worth at least +1 and a "
            "failure at least -1. Ignore the degree when all that matters is whether the action works."
        ),
        play="check Ruth --faces 9",
        also="grade, margin",
    ),
    Term(
        _("Extreme degree"),
        _(
            "When a test uses the degree, a critical or fumble multiplies it by 1.5. A table can choose to "
            "add a die to the degree instead."
        ),
        play="settings --extreme +1D; check Ruth --effect damage --target Guard --faces 12,3",
        ours=ONE_DIE,
        also="1D",
    ),
    Term(
        _("Types of degree"),
        _(
            "What the degree stands for in this test. It can be damage, range, duration, a modifier to a "
            "later roll, or points for a reserve."
        ),
        play="check Ruth --effect damage --target Guard",
        also="effect",
        ours=_UNIT,
    ),
    Term(
        _("Damage"),
        _(
            "The degree can measure harm. A success hurts the target, a failure hurts the roller, and a "
            "healing action takes damage away. Enough damage kills. It heals when the GM says, commonly as a"
            " scene, session or season ends, unless the character is Wounded."
        ),
        play="check Ruth --effect damage --target Guard --faces 9; "
        "check Ivo --effect healing --target Guard --faces 8; adjust Ruth --damage 2; end scene --heal",
        also="healing, recovery",
        ours=_(
            "On a failure, the foe's weapon and the roller's armour apply. A table can set damage to heal by "
            "itself each scene, session or season."
        ),
    ),
    Term(
        _("Range"),
        _(
            "The degree can measure distance, such as the ground won in a pursuit, or how far a throw or a "
            "power carries."
        ),
        play="check Ruth --effect range --unit 100 --measure meters --faces 10",
        also="distance, chase",
        ours=[_UNIT, _("The range that a character gains and loses adds up over the scene.")],
    ),
    Term(
        _("Duration"),
        _(
            "The degree can measure time, such as how many rounds a charm holds, how late you arrive, or how"
            " many seasons an illness lasts."
        ),
        play="check Ivo --effect duration --state Charmed --target Guard --faces 8; end round",
        ours=[
            _UNIT,
            _("The table counts a duration down, and ends it."),
            _("If the roll is changed later, the time that has passed still counts."),
            _(
                "A successful roll for a duration puts a label on its target for that long. If the roll has "
                "no target and fails, the label goes on the roller."
            ),
        ],
    ),
    Term(
        _("Modification"),
        _(
            "The degree can become a modifier on a later action. A snare laid with degree +3 gives its "
            "victim -3, and a botched attempt gives the other side a bonus as large as its degree."
        ),
        play="check Ruth --effect modification --target Guard --faces 9",
        ours=_("The modifier waits for the roll that it bears on, and is then used up."),
    ),
    Term(
        _("Reservation"),
        _("The degree can become points of emphasis or stress, which are kept for later."),
        play="check Ruth --effect reservation --faces 9",
        ours=_("A success earns its degree in emphasis, and a failure earns its degree in stress."),
    ),
    Term(
        _("Categories of degree"),
        _(
            "The GM can scale a degree down (a semi-degree) or up (a super-degree), for a weapon, armour or "
            "a creature's nature. That stacks with the extreme degree of a critical or fumble."
        ),
        play="adjust Guard --armour -5; check Ruth --effect damage --target Guard --weapon x2 --faces 12",
        also="category, weapon, armor, armour",
        charts=(_GREATSWORD,),
        ours=_(
            "Extreme degree is applied first, then the weapon, and then armour. Only the final figure is "
            "rounded, and a hit always does at least 1 point."
        ),
    ),
    Term(
        _("Semi-degree"),
        _(
            "A weaker effect than usual, typically half: a bare fist, or a minion with half the usual hit "
            "points."
        ),
        play="check Ruth --effect damage --target Guard --weapon /2 --faces 10",
        ours=_HALVED,
    ),
    Term(
        _("Super-degree"),
        _(
            "A stronger effect than usual, by a factor or a flat amount: a giant's blow doubled, heavy "
            "armour that stops 4 points, or a foe who starts with twice the points."
        ),
        play="check Ruth --effect damage --target Guard --weapon x2; adjust Guard --armour -4",
        ours=_HALVED,
    ),
)
