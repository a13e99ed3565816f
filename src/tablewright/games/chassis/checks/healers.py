"""Healing that a player declares, without being asked for it."""

from tablewright.games.chassis.checks.aiming import is_opponent
from tablewright.games.chassis.checks.terms import Terms, request_to
from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.contest import Contest, contest_of, contest_with
from tablewright.games.chassis.state.healing import is_hurt, past_healing
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.event import Proposed
from tablewright.kernel.glossary import Term
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _


class HealingAsked(Proposed):
    key = "chassis.healing-asked.1"

    name: str
    patient: str
    # The patient's id.
    whom: str

    def words(self) -> Words:
        return _("{name} asks to roll to heal {patient}.", name=self.name, patient=self.patient)


def can_be_healed(state: State, sheet: Sheet) -> bool:
    return is_hurt(sheet) and not sheet.hidden and not past_healing(state, sheet)


def healing_answers(state: State, character: str, asked: Terms) -> bool:
    """Whether a healer's roll is the one that the GM asked for: healing, or just their turn."""
    asked = asked.public
    return asked.stake.effect == "healing" or (asked == Terms() and contest_of(state, character) is not None)


def patients(state: State, healer: Sheet) -> list[Sheet]:
    """The hurt whom this character's next roll could be for. Nobody who has been fought is among them."""
    request = request_to(state, healer.id)
    if request and (request.terms.stake.target or not healing_answers(state, healer.id, request.terms)):
        return []
    against = tuple(each.id for each in state.all(Contest) if healer.id in each.foes)
    contest = contest_with(state, healer.id)
    return [*state.worked_out(_patients, against, contest and contest.id)]


def _patients(state: State, against: tuple[str, ...], own: str | None) -> list[Sheet]:
    """For all healers who are in the competition `own`, and on the other side in those `against`."""
    if not (hurt := [sheet for sheet in state.all(Sheet) if can_be_healed(state, sheet)]):
        return []
    sides = {each.id: each.party if each.id in against else each.foes for each in state.all(Contest)}
    foes, opponents = set(last_blows(state)).union(*sides.values()), set(sides[own] if own else ())
    return [
        sheet
        for sheet in hurt
        if sheet.id not in opponents and not (sheet.npc and (sheet.id in foes or _only_a_foe(state, sheet)))
    ]


def last_blows(state: State) -> dict[str, str]:
    """The latest roll against each hurt NPC who was a foe, and has not changed sides since."""
    struck = {
        roll.stake.target: roll.id
        for roll in state.all(Roll)
        if roll.sight == "open" and roll.contest and roll.stake.effect != "healing"
    }
    helping = {id for contest in state.all(Contest) for id in contest.companions}
    return {
        each.id: struck[each.id]
        for each in state.all(Sheet)
        if each.id in struck and each.npc and is_hurt(each) and not each.fate
        if not (each.hidden or each.seat or each.companion_of or each.id in helping)
    }


def _only_a_foe(state: State, sheet: Sheet) -> bool:
    """Beaten NPCs stay at the table long after their fight."""
    return sheet.is_down(state) and not sheet.seat and not sheet.companion_of


def _has_tried(state: State, healer: Sheet, patient: Sheet) -> bool:
    scene = state.one(Clock).scene
    return any(
        (roll.character, roll.scene, roll.stake.effect) == (healer.id, scene, "healing")
        and (roll.stake.target or healer.id) == patient.id
        and roll.sight == "open"
        for roll in state.all(Roll)
    )


def declare(play: Play, healer: Sheet, patient: Sheet) -> None:
    """A failure costs nothing, so only a competition's turns or the GM keep a healer from trying for ever."""
    if unhealed := past_healing(play.state, patient):
        play.rule(False, unhealed.words())
    again = not contest_of(play.state, healer.id) and _has_tried(play.state, healer, patient)
    if again or healer.is_down(play.state) or is_opponent(play.state, healer.id, patient.id):
        play.needs_gm(HealingAsked(name=healer.name, patient=patient.name, whom=patient.id))


TERMS = (
    Term(
        _("Healing"),
        _(
            "A roll whose degree takes damage off a character, such as first aid or a healing spell. A "
            "player can declare it, for their own character or for another."
        ),
        given="adjust Ivo --damage 5",
        play="check Ruth --heal Ivo",
        also="heal, healer, first aid",
        ours=[
            _("A healing roll that names nobody heals whoever makes it, and a failure changes nothing."),
            _("In a competition, declared healing takes the healer's turn and does not score."),
            _(
                "Outside a competition, a player needs the GM's consent to try again on the same character "
                "in the same scene. So does a healer who has fallen, or who heals a foe."
            ),
            _("Damage stops at a character's hit points."),
            _("A character whom the GM puts back on their feet has at least 1 hit point."),
            _("Any healing puts a defeated character back on their feet. It does nothing for the dead."),
        ],
        chapter=_("Competitions"),
    ),
    Term(
        _("Target"),
        _(
            "The character whom a roll is against, or for. The preview names them, and says what a success "
            "and a failure would do to whom."
        ),
        given="fight Ruth --foe Guard --foe Hound",
        play="check Ruth --target Hound",
        also="against",
        ours=[
            _(
                "A blow in a competition goes to the foe who was last struck at, or else to the first who "
                "stands. No other roll involves a foe unless it names one."
            ),
            _(
                "A roll that is made outside the competition and has no target uses neither the roller's "
                "weapon nor their armour."
            ),
            _(
                "A player who is asked for a roll chooses its target only where the GM has left open whom to "
                "strike, or which ally to heal."
            ),
            _(
                "If a blow becomes a success after its target has fallen, by a reroll or a reveal for "
                "example, it goes to a foe who stands. With none left, spending on it needs the GM's "
                "consent."
            ),
            _(
                "A blow that goes to another foe is judged with that foe's labels, and with nothing that "
                "came from the old one. If it then fails, it is the new foe who strikes back."
            ),
            _(
                "A request for a roll lapses when its scene or its competition ends, or when its character "
                "falls."
            ),
        ],
        chapter=_("Competitions"),
    ),
)
