"""Degree, and what it can stand for."""

from tablewright.games.chassis.state.degree import ONE_DIE, effect_of
from tablewright.kernel.glossary import Chart, Term
from tablewright.phrase import _

_UNIT = _("The GM says what each point stands for, such as 100 meters.")
_HALVED = _("The book prints +2 for a semi-degree, a punch and its first armour. We read ÷2 in all three.")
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
            "How well or badly it went: how far the total, with its modifiers, lands from the average. With "
            "an average of 6, a 9 has degree +3 and a 4 has degree -2. A success is worth at least +1 and a "
            "failure at least -1. Ignore it when only yes or no matters."
        ),
        play="check Ruth --faces 9",
        also="grade, margin",
    ),
    Term(
        _("Extreme degree"),
        _(
            "Where size matters, a critical or fumble has half as much effect again. A table can choose to "
            "add a die in place of that."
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
            "Degree as harm: a success hurts the target, a failure hurts the roller, and a healing action "
            "takes damage away. Enough of it kills. It heals when the GM says, commonly as a scene, session "
            "or season ends, unless the character is Wounded."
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
        _("Degree as distance: ground won in a pursuit, or how far a throw or a power carries."),
        play="check Ruth --effect range --unit 100 --measure meters --faces 10",
        also="distance, chase",
        ours=[_UNIT, _("Gains and losses add up over the scene.")],
    ),
    Term(
        _("Duration"),
        _(
            "Degree as time: how many rounds a charm holds, how late you arrive, how many seasons an illness "
            "lasts."
        ),
        play="check Ivo --effect duration --state Charmed --target Guard --faces 8; end round",
        ours=[
            _UNIT,
            _("The table counts a duration down, and ends it."),
            _("If the roll is changed later, the time that has passed still counts."),
            _("A success puts the state on the target. With no target, a failure puts it on the roller."),
        ],
    ),
    Term(
        _("Modification"),
        _(
            "Degree as a modifier on a later action. A snare laid with degree +3 gives its victim -3; a "
            "botched attempt hands the other side a bonus of the same size."
        ),
        play="check Ruth --effect modification --target Guard --faces 9",
        ours=_("The modifier waits for the roll that it bears on, and is then used up."),
    ),
    Term(
        _("Reservation"),
        _("Degree as points to keep for later, as emphasis or as stress."),
        play="check Ruth --effect reservation --faces 9",
        ours=_("A success earns that much emphasis, and a failure that much stress."),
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
            "Extreme degree comes first, the weapon next and armour last. Only the final figure is rounded, "
            "and 1 point always gets through."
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
