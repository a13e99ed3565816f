"""Switching a condition or a stance on and off."""

from typing import Annotated, ClassVar

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import STANCES, STATES
from tablewright.games.survival.combat.maneuvers import HELD
from tablewright.games.survival.harm.exposure import cure
from tablewright.games.survival.harm.wounds import die, drop_death
from tablewright.games.survival.rolls.permissions import AsksFor
from tablewright.games.survival.sheets.characters import read_condition
from tablewright.games.survival.state.facts import ConditionChanged, afflict
from tablewright.games.survival.state.offering import character_offer, is_own
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.command import Ask, Command, OwnCharacter, fixed
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Ruling, Term
from tablewright.kernel.play import Play
from tablewright.phrase import _

# A player takes these up without the GM.
_OWN = (*STANCES, "prone")
# Giving one of these up lifts no burden.
_BENEFITS = ("cover", "full-defence", "braced", "hiding")


class Condition(Command):
    word = "condition"
    title = _("Set a condition")
    summary = _("Switch a condition on or off. Players can do so for stances, such as cover or encumbered.")
    gm_only = False
    button: ClassVar = character_offer(180, ("condition", "off"), _("Condition"), when=is_own)

    character: OwnCharacter
    condition: Annotated[str, Ask(_("Condition"), positional=True, choices=fixed(STATES))]
    off: Annotated[bool, Ask(_("Clear it"))] = False

    def decide(self, play: Play) -> None:
        who, condition = play.own_character(Survivor, self.character), read_condition(self.condition)
        if condition not in _OWN:
            play.gm_only(_("Only the GM can switch that condition."))
        if not self.off:
            if condition == "dead" and not who.has("dead"):
                die(play, who)
            if play.actor.gm and condition in who.own_stances:
                ConditionChanged.tell(play, "on", who, term=condition)
            afflict(play, who, condition, freely=not play.actor.gm)
            return
        if who.has(condition) and condition not in (*who.own_stances, *_BENEFITS):
            play.needs_gm(AsksFor(what="lift", name=who.name, term=condition))
        cure(play, who, condition)
        if condition == "dying" and who.has("dying"):
            drop_death(play, who)

    @classmethod
    def tailor(cls, form: Form) -> None:
        form.narrow("condition", [each for each in STATES.items() if form.viewer.gm or each[0] in _OWN])
        super().tailor(form)


TERMS = terms_under(
    _("Conditions"),
    1,
    Term(
        _("Conditions"),
        _(
            "Boxes on the sheet for what ails a character. The screen names them and says what causes "
            "them; most of what they do, and how they end, is our ruling."
        ),
        play="condition Ruth exhausted; condition Ruth exhausted --off",
        rulings=ruled("infection stunned-turns fatigue-effect rest-clears"),
    ),
    Term(
        _("Exhausted"),
        _(
            "Worn out, by lack of sleep, lack of air, a draining power or a catastrophe. More strain "
            "of that sort leads to Privation."
        ),
        play="condition Ruth exhausted; rest Ruth",
        also="exhaustion",
        rulings=ruled("fatigue-effect rest-clears"),
    ),
    Term(
        _("Privation"),
        _(
            "The body is going without something vital, such as warmth or air. Cold, choking, asphyxia "
            "and draining powers all cause it, and each gets worse for someone who has it already."
        ),
        play="condition Ruth privation",
        rulings=ruled("fatigue-effect rest-clears daily-supplies"),
    ),
    Term(
        _("Infected"),
        _("Sick from a poison, a toxin or an addiction."),
        play="condition Ruth infected; treat Ivo Ruth infection",
        also="infection",
        rulings=ruled("infection cure-difficulty"),
    ),
    Term(
        _("Stunned"),
        _("Dazed for a moment, by a shock or a chokehold."),
        play="condition Raider stunned",
        also="stun",
        rulings=ruled("stunned-turns"),
    ),
    Term(
        _("Prone"),
        _(
            "Lying on the ground. Close attacks on the character have an advantage, and shots a "
            "disadvantage. Standing up is a Quick Action."
        ),
        play="condition Ruth prone; act Ruth stand-up",
    ),
    Term(
        _("Grappled"),
        _("Held by someone. The character can only try to break free, and may be dragged or choked."),
        play=f"{HELD}; act Ruth release",
        rulings=(Ruling(_("A grappled character counts as a restrained target."), "inferred"),),
    ),
    Term(
        _("Unconscious"),
        _("Out cold, from non-lethal harm or a draining power, and open to a coup de grâce."),
        play="condition Raider unconscious; advance encounter",
        rulings=ruled("waking"),
    ),
    Term(
        _("Stances"),
        _(
            "Passing facts about a character that bear on tests, such as being in cover, encumbered, "
            "restrained or hiding. Players can switch these for themselves, and the table then counts them."
        ),
        play="condition Ruth encumbered --as Ruth",
        lists=(*STANCES, *STANCES.values()),
        ours=_("Nothing is weighed: Encumbered is simply on or off."),
        place=11,
    ),
)
