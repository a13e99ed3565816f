"""What a seat may want to do next. Pages ask on every change, so only the likeliest things are one tap."""

from collections.abc import Iterator

from tablewright.games.survival.activities.crafting import Craft
from tablewright.games.survival.activities.hazards import Hazard
from tablewright.games.survival.activities.powers import UsePower
from tablewright.games.survival.activities.recovery import Rest, Stabilize, Treat
from tablewright.games.survival.activities.tasks import DoTask, haggled
from tablewright.games.survival.book.vocabulary import PARTS, term
from tablewright.games.survival.combat.actions import ACTIONS, COSTS, Act, cost_of
from tablewright.games.survival.combat.attacks import Attack
from tablewright.games.survival.combat.explosives import Blast, Grenade
from tablewright.games.survival.combat.maneuvers import Maneuver
from tablewright.games.survival.combat.movement import Circumstance, Move
from tablewright.games.survival.corrections.adjusting import Adjust, Condition, Dismiss
from tablewright.games.survival.corrections.amending import Amend, Reveal
from tablewright.games.survival.corrections.effects import EFFECTS, Effect, lands_a_20, may_pick, menu_of
from tablewright.games.survival.harm.wounds import ConfirmDeath, Death, PlaceWound, Wound, open_slots
from tablewright.games.survival.rolls.skill_tests import Answer, AskFor, SkillTest
from tablewright.games.survival.rolls.throwing import lacking
from tablewright.games.survival.rolls.tracks import Track
from tablewright.games.survival.sheets.characters import AddCharacter
from tablewright.games.survival.sheets.foes import AddFoe
from tablewright.games.survival.sheets.items import Find, Loot, Trade
from tablewright.games.survival.sheets.revealing import RevealSheet, unsized
from tablewright.games.survival.state.backlog import OLD_ROLLS
from tablewright.games.survival.state.roll_records import Request, Roll, Trial
from tablewright.games.survival.state.survivor import Survivor, in_sight, standing
from tablewright.games.survival.state.world import Clock, Place, Standing, fight_in
from tablewright.games.survival.time.clock import UNITS, Advance, Learn
from tablewright.games.survival.time.fights import Ambush, Initiative
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Offer
from tablewright.kernel.record import Pending
from tablewright.kernel.state import State
from tablewright.phrase import _, joined

# Cards older than this offer only an amendment, and what still waits.
_FRESH_ROLLS = 4


def suggest(state: State, viewer: Viewer) -> Iterator[Offer]:
    for pending in state.all(Pending):
        if pending.waits_for(viewer):
            yield from _answers(state, pending)
            yield Offer(Dismiss, _("Set aside"), {"id": pending.id}, about=pending.id)
    rolls, everyone = state.all(Roll), state.all(Survivor)
    for roll in rolls[:-_FRESH_ROLLS]:
        if viewer.gm or (viewer.controls(roll.trial.character) and roll.waits):
            yield from _on_roll(state, viewer, roll, fresh=False)
    for roll in rolls[-_FRESH_ROLLS:]:
        yield from _on_roll(state, viewer, roll, fresh=True)
    attacks = [r.trial for r in reversed(rolls) if r.trial.purpose == "attack" and not r.trial.defending]
    for who in everyone:
        if viewer.controls(who.id):
            if not who.down:
                yield from _for_character(state, who, everyone, attacks)
                yield from _in_a_fight(state, who)
            yield Offer(Condition, _("Condition"), {"character": who.id}, ("condition", "off"), who.id)
            yield Offer(
                Adjust,
                _("Adjust"),
                {"character": who.id},
                ("scraps", "money", "supplies", "wound", "heal"),
                who.id,
            )
    if viewer.gm or not viewer.characters:
        yield Offer(AddCharacter, AddCharacter.title, asks=("name", "ready_made"))
    if viewer.gm:
        yield from _for_gm(state)


def _answers(state: State, pending: Pending) -> Iterator[Offer]:
    id = pending.id
    if isinstance(pending, Request):
        args = {"character": pending.character, "request": id}
        label = _("Defend") if pending.trial.defending else _("Roll")
        yield Offer(Answer, label, args, about=id, urgent=True)
        if pending.any_skill:
            yield Offer(Answer, _("Use another skill"), args, ("skill",), id)
    elif isinstance(pending, Wound) and (victim := state.get(Survivor, pending.character)):
        for slot in open_slots(state, victim, pending.critical) or [""]:
            place = {"character": victim.id, "wound": id, "location": slot}
            yield Offer(PlaceWound, term(slot) or _("Take it"), place, about=id, urgent=True)
    elif isinstance(pending, Death):
        yield Offer(ConfirmDeath, _("Dies"), {"character": pending.victim}, about=id, urgent=True)
        yield Offer(
            ConfirmDeath, _("Spare"), {"character": pending.victim, "spare": True}, about=id, urgent=True
        )
    elif isinstance(pending, Blast):
        there = [who.id for who in pending.likely_victims(state)]
        blast = {"hazard": "explosion", "characters": there, "blast": id}
        yield Offer(Hazard, _("Resolve the blast"), blast, ("characters",), id, urgent=True)
    elif isinstance(pending, Find):
        yield Offer(Loot, Loot.title, {"character": pending.finder}, ("gains",), id, urgent=True)


def _on_roll(state: State, viewer: Viewer, roll: Roll, fresh: bool) -> Iterator[Offer]:
    """Where a card holds several rolls, each button says whose it is."""
    trial = roll.trial
    at_many = trial.purpose == "attack" and not trial.defending
    who = state.get(Survivor, trial.target if at_many else trial.character) if trial.batched else None
    for offer in _about_roll(state, viewer, roll, fresh):
        yield offer._replace(label=joined([offer.label, who.name], ": ")) if who else offer


def _about_roll(state: State, viewer: Viewer, roll: Roll, fresh: bool) -> Iterator[Offer]:
    trial, this = roll.trial, {"roll": roll.id}
    if viewer.gm:
        if roll.held or (fresh and trial.secrecy != "open"):
            roller = state.get(Survivor, trial.character)
            # One that the rules refuse opens its form, where the GM can overrule.
            short = roll.held and roller and lacking(roller, trial)
            yield Offer(Reveal, _("Reveal"), this, ("roll",) if short else (), roll.id)
        if roll.held:
            yield Offer(Dismiss, _("Set aside"), {"id": roll.id}, about=roll.id)
        for id, part in trial.veil.items() if fresh else ():
            if (npc := in_sight(state, id)) and npc.keeps_secret(part):
                label = _("Reveal for {name}: {part}", name=npc.name, part=PARTS[part])
                yield Offer(RevealSheet, label, {"characters": [id], "parts": [part]}, about=roll.id)
        if "combat" in trial.contexts:
            yield Offer(Amend, _("Change target"), this, ("target",), roll.id)
        yield Offer(
            Amend,
            _("Amend"),
            this | {"target": None},
            ("advantage", "disadvantage", "difficulty", "without"),
            roll.id,
        )
    if not (fresh or roll.waits) or roll.held or not viewer.controls(trial.character):
        return
    if menu_of(roll) and may_pick(state, viewer, roll) and trial.secrecy != "private":
        if lands_a_20(roll):
            yield Offer(
                Effect, EFFECTS["chosen-wound"], this | {"effect": "chosen-wound"}, ("location",), roll.id
            )
        yield Offer(Effect, Effect.title, this, ("effect", "target", "item"), roll.id)
    if fresh and trial.subject == "climb" and not roll.succeeded:
        fall = {"hazard": "fall", "characters": [trial.character], "meters": trial.amount, "ask": True}
        yield Offer(Hazard, _("Fall {n} m", n=trial.amount), fall, about=roll.id)
    if fresh and trial.subject == "negotiate":
        deal = {"character": trial.character, "price": haggled(roll), "sell": "sell" in trial.options}
        yield Offer(Trade, _("Close the deal"), deal, ("item", "price"), roll.id)


def _for_character(
    state: State, who: Survivor, everyone: list[Survivor], attacks: list[Trial]
) -> Iterator[Offer]:
    me = {"character": who.id}
    yield Offer(SkillTest, _("Test"), me, ("skill", "difficulty"), who.id)
    if any(other.side != who.side and not other.has("dead") for other in everyone):
        last = next((trial for trial in attacks if trial.character == who.id), None)
        if last and (target := state.get(Survivor, last.target)) and not target.down:
            again = me | {"targets": [target.id], "weapon": last.item, "skill": last.skill}
            yield Offer(Attack, _("Attack {name} again", name=target.name), again, about=who.id)
        yield Offer(
            Attack, Attack.title, me, ("targets", "weapon") if len(who.weapons) > 1 else ("targets",), who.id
        )
        if not fight_in(state):
            yield Offer(Ambush, Ambush.title, me, ("difficulty",), who.id)
    if who.powers:
        yield Offer(UsePower, UsePower.title, me, ("power", "level"), who.id)
    if not who.played:
        return
    yield Offer(DoTask, DoTask.title, me, ("task", "amount", "against"), who.id)
    for other in (each for each in everyone if each.side == who.side and each.has("dying")):
        patient = me | {"patient": other.id}
        if other.attendant != who.id:
            yield Offer(Stabilize, _("Attend {name}", name=other.name), patient, about=who.id)
        else:
            yield Offer(
                Stabilize, _("Move {name}", name=other.name), patient | {"move": True}, ("move",), who.id
            )
    if any(
        other.side == who.side and (other.wounds or other.has("bleeding", "infected")) for other in everyone
    ):
        yield Offer(Treat, Treat.title, me, ("patient",), who.id)
    if state.one(Clock).downtime:
        for skill in who.learnable:
            yield Offer(
                Learn, _("Learn {skill}", skill=term(skill)), me | {"skill": skill}, ("mentor",), who.id
            )
    yield Offer(Trade, Trade.title, me, ("item", "count", "price", "sell", "to"), who.id)
    if not fight_in(state):
        yield Offer(Craft, Craft.title, me, ("work", "item", "price"), who.id)
        yield Offer(Rest, Rest.title, {"characters": [who.id]}, ("hours",), who.id)


def _in_a_fight(state: State, who: Survivor) -> Iterator[Offer]:
    me, fight, items = {"character": who.id}, fight_in(state), who.items.values()
    acting = fight is not None and who.played
    likely = {
        "stand-up": who.has("prone"),
        "extinguish": who.has("burning"),
        "reload": any(item.spare and item.loaded * 2 < item.magazine for item in items),
        "unjam": any(item.jammed for item in items),
        "pick-up": any(item.dropped for item in items),
        "concentrate": False in who.maintained.values(),
        "aim": acting and any(item.magazine for item in items),
        "get-cover": acting and not who.has("cover"),
        "full-defence": acting and not who.acted,
        "end-turn": acting and not who.acted,
    }
    for action in (action for action, fits in likely.items() if fits):
        price = COSTS.get(cost_of(state, action)) if fight else None
        yield Offer(Act, ACTIONS[action][0], me | {"action": action}, about=who.id, cost=price)
    if who.has("grappled"):
        yield Offer(Maneuver, _("Escape"), me | {"maneuver": "escape"}, about=who.id)
    if state.one(Place).zones:
        yield Offer(Move, Move.title, me, ("zone",), who.id)
    if fight:
        yield Offer(Maneuver, Maneuver.title, me, ("maneuver", "target"), who.id)
    if any(who.items[name].count for name in who.grenades):
        yield Offer(Grenade, Grenade.title, me, ("zone",), who.id)
    yield Offer(Act, _("Other action"), me, ("action", "target", "item"), who.id)


def _for_gm(state: State) -> Iterator[Offer]:
    fight, clock = fight_in(state), state.one(Clock)
    yield Offer(AskFor, AskFor.title, asks=("characters", "skill", "difficulty"))
    yield Offer(AddFoe, AddFoe.title, asks=("name", "rating", "count", "tier"))
    yield Offer(Circumstance, Circumstance.title, asks=("circumstance",))
    yield Offer(Hazard, Hazard.title, asks=("hazard", "characters", "meters"))
    if standing(state, "foes") and not (fight and fight.rolling):
        yield Offer(Initiative, Initiative.title, {"ask": True})
    foes = unsized(state.all(Survivor))
    if fight and not all(who.hidden for who in foes):
        # A fight that format 1 stored has revealed nobody.
        shown = {"characters": [who.id for who in foes], "parts": ["fighting"]}
        yield Offer(RevealSheet, _("Show the odds"), shown, about=fight.id)
    yield Offer(Dismiss, _("Set old rolls aside"), {"id": OLD_ROLLS})
    if fight:
        yield Offer(
            Advance, UNITS["round"], {"unit": "round"}, about=fight.id, urgent=fight.up(state) is None
        )
    # These ask, so that the GM reads the preview first.
    yield Offer(Advance, UNITS["encounter"], {"unit": "encounter"}, ("unit",), (fight or clock).id)
    yield Offer(Advance, UNITS["scene"], {"unit": "scene"}, ("fed", "sleepless"), clock.id)
    yield Offer(Advance, UNITS["downtime"], {"unit": "downtime"}, ("days",), clock.id)
    for who in state.all(Survivor):
        if who.npc:
            yield Offer(RevealSheet, RevealSheet.title, {"characters": [who.id]}, ("parts", "off"), who.id)
    for each in state.all(Standing):
        lift = {"off": True, **each.model_dump(include={"circumstance", "character", "zone"})}
        yield Offer(Circumstance, _("Lift"), lift, about=each.id)
    for track in state.all(Track):
        if track.mode == "extended" and track.verdict(state) is None:
            yield Offer(AskFor, _("Ask all"), {"track": track.id}, about=track.id)
        yield Offer(Dismiss, _("Set aside"), {"id": track.id}, about=track.id)
