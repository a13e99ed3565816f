"""Close combat that causes no wound."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.titles import MANEUVERS
from tablewright.games.survival.book.vocabulary import MELEE, term
from tablewright.games.survival.combat.hits import attack_skill, sides_of, strike
from tablewright.games.survival.combat.targets import ask_victim, victims_called
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import must_be_able
from tablewright.games.survival.sheets.weapons import in_hand
from tablewright.games.survival.state.facts import Fact, afflict, relieve
from tablewright.games.survival.state.fields import Zone, one_of
from tablewright.games.survival.state.fights import fight_of, opponents
from tablewright.games.survival.state.offering import can_act, character_offer
from tablewright.games.survival.state.questions import ask_character, others, people
from tablewright.games.survival.state.reach import must_reach, within_reach, zone_near
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.survivor import Survivor, change_one, living
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter, any_character, fixed
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible


class Maneuvered(Fact):
    key = "survival.maneuver.1"
    lines: ClassVar = {
        "resisted": _("{other} holds off {name}."),
        "shove": _("{name} shoves {other} back a meter."),
        "grapple": _("{name} grapples {other}."),
        "knockdown": _("{name} knocks {other} down."),
        "disarm": _("{name} disarms {other}."),
        "drops": _("{name} drops the {thing}."),
        "choke": _("{name} chokes {other}."),
        "escape": _("{name} breaks free of {other}."),
        "drag": _("{name} drags {other} along."),
    }


def must_be_helpless(play: Play, who: Survivor) -> None:
    helpless = who.down or who.has("grappled", "restrained", "stunned", "unaware")
    play.rule(helpless, _("Only a grappled or defenceless opponent can be choked."))


def _can_lay_hands(who: Survivor, state: State) -> bool:
    """In a fight, on an opponent. Outside one, a player may lay hands on anybody."""
    among = opponents(state, who) if fight_of(state, who) else living(state) if who.played else []
    return any(each.id != who.id and within_reach(state, who, each) for each in among)


class Maneuver(Testing):
    word = "maneuver"
    title = _("Maneuver")
    summary = _("Shove, grapple, knock down, disarm or choke; escape a grapple, or move someone held.")
    gm_only = False
    button: ClassVar = character_offer(150, ("maneuver", "target"), needs=_can_lay_hands)

    character: OwnCharacter
    maneuver: Annotated[
        Literal["shove", "grapple", "knockdown", "disarm", "choke", "escape", "drag"],
        Ask(_("Maneuver"), positional=True, choices=fixed(MANEUVERS)),
    ]
    target: Annotated[str | None, Ask(_("Target"), positional=True, choices=any_character)] = None
    skill: Annotated[str | None, Ask(_("Attack skill"), choices=one_of(MELEE), rare=True)] = None
    zone: Zone = None

    def trials(self, play: Play) -> list[Trial]:
        who = play.own_character(Survivor, self.character)
        must_be_able(play, who, even_held=self.maneuver == "escape")
        if self.maneuver == "escape" and not who.has("grappled"):
            raise Impossible(_("{name} is not grappled.", name=who.name))
        if not (typed := self.target or (self.maneuver == "escape" and who.grappler)):
            raise Impossible(_("Name the opponent."))
        [other] = victims_called(play, who, [typed])
        if self.maneuver != "escape":
            must_reach(play, who, other)
        if self.maneuver in ("escape", "drag"):
            holder, held = (other, who) if self.maneuver == "escape" else (who, other)
            # A grapple that the GM marked by hand names no grappler.
            gripped = held.grappler == holder.id or (
                held is who and not play.state.get(Survivor, who.grappler)
            )
            play.rule(gripped, _("{name} must grapple {other} first.", name=holder.name, other=held.name))
            options = {"zone": zone_near(play, who, self.zone)} if self.zone else {}
            trial = Trial.by(who, "Muscular", other.skill("Muscular"), purpose="maneuver", cost="action")
            trial = trial.edit(subject=self.maneuver, target=other.id, resisted_with="Muscular")
            return [trial.using("Muscular", other).edit(contexts=("contest", *ORDINARY), options=options)]
        if self.maneuver == "choke":
            must_be_helpless(play, other)
        trial = strike(play, who, other, attack_skill(play, who, self.skill, MELEE), "maneuver")
        return [trial.edit(subject=self.maneuver)]

    @offered(Survivor, 130, when=can_act)
    def escaping(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if who.has("grappled"):
            yield cls.offer(_("Escape"), {"character": who.id, "maneuver": "escape"})

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        held = [each for each in form.state.all(Survivor) if each.grappler == who.id]
        possible = ["escape"] if who.has("grappled") else [key for key in MANEUVERS if key != "escape"]
        maneuver = form.pick("maneuver", [Choice(k, MANEUVERS[k]) for k in possible if held or k != "drag"])
        if maneuver == "drag":
            form.pick("target", people(held))
        elif maneuver == "escape":
            # A grapple that the GM marked by hand names no grappler.
            if not form.state.get(Survivor, who.grappler):
                form.pick("target", people(others(form.state, who)))
        else:
            ask_victim(form, "target", who)
        if maneuver == "drag":
            form.pick("zone", default=who.zone)
        elif form.last:
            # No preview names the skill, since tapping the target sends the form.
            rated = [Choice(skill, term(skill), str(who.skill(skill))) for skill in MELEE]
            form.pick("skill", rated, max(MELEE, key=who.skill))
        elif maneuver != "escape":
            form.maybe("skill", _("The better one"))


def _disarm(play: Play, who: Survivor) -> None:
    if name := in_hand(play.state, who):
        Maneuvered.tell(play, "drops", who, thing=name)
        change_one(play, who, name, Item.let_fall)
    # The GM's characters fight by their ratings, whether or not a weapon is written on their sheets.
    if not who.played:
        afflict(play, who, "disarmed", quietly=True)


@resolves("maneuver")
def _carry_out(play: Play, roll: Roll) -> None:
    who, other, outcome = sides_of(play, roll)
    if not odds.succeeds(outcome):
        Maneuvered.tell(play, "resisted", who, other)
        return
    Maneuvered.tell(play, roll.trial.subject, who, other)
    match roll.trial.subject:
        case "grapple":
            afflict(play, other, "grappled", quietly=True)
            play.edit(other, grappler=who.id)
        case "knockdown":
            afflict(play, other, "prone", quietly=True)
        case "disarm":
            _disarm(play, other)
        case "choke":
            afflict(play, other, "stunned" if other.has("privation") else "privation")
        case "escape":
            relieve(play, who, "grappled", quietly=True)
        case "drag" if zone := roll.trial.options.get("zone"):
            play.edit(who, zone=zone)
            play.edit(other, zone=zone)


HELD = "maneuver Ruth grapple Raider --kept 15"


TERMS = terms_under(
    _("Combat"),
    11,
    Term(
        _("Close combat maneuver"),
        _(
            "An Action that uses Brutal or Finesse Fighting to control a foe and causes no wound: a "
            "shove, a grapple, a knockdown, a disarm or a choke."
        ),
        play="maneuver Ivo knockdown Raider",
        also="maneuver, manoeuvre, close combat manoeuvre",
        rulings=ruled("maneuver-armor"),
    ),
    Term(
        _("Shove"),
        _("A maneuver that forces the target a meter back."),
        play="maneuver Ivo shove Raider",
        also="push",
        rulings=ruled("maneuver-armor"),
    ),
    Term(
        _("Grapple"),
        _(
            "A maneuver that takes hold of the target, who can then do nothing but struggle free. "
            "Breaking the hold, or hauling the captive somewhere, is Muscular against Muscular."
        ),
        play=f"{HELD}; maneuver Raider escape",
        also="escape, drag, release, let go",
        rulings=ruled("maneuver-armor"),
    ),
    Term(
        _("Knockdown"),
        _("A maneuver that leaves the target Prone."),
        play="maneuver Ivo knockdown Raider",
        also="trip",
        rulings=ruled("maneuver-armor"),
    ),
    Term(
        _("Disarm"),
        _("A maneuver that makes the target drop their weapon."),
        play="maneuver Ivo disarm Raider",
        also="disarmed",
        rulings=ruled("maneuver-armor"),
        ours=[
            _("The weapon that falls is the one last used. Anybody in the zone who sees it can take it."),
            _("An NPC is then Disarmed, and fights unarmed until they pick up or draw a weapon."),
        ],
    ),
    Term(
        _("Choke"),
        _(
            "A maneuver for a target who is held or helpless. It gives Privation; someone who has that "
            "already is Stunned for a round. The hold can be kept up in later rounds."
        ),
        given=HELD,
        play="maneuver Ruth choke Raider",
        rulings=ruled("maneuver-armor"),
    ),
)
