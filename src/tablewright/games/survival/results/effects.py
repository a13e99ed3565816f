"""Picking the effect of a 1 or a 20, and bringing it about."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Annotated

from tablewright.games.survival.activities.crafting import yield_of
from tablewright.games.survival.activities.own_tasks import Worked
from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.vocabulary import belonging, named, rounded, term
from tablewright.games.survival.combat.hits import called_location, replaces_critical
from tablewright.games.survival.harm.placing import places_to_hit
from tablewright.games.survival.harm.wounds import Location, wound
from tablewright.games.survival.results import effect_menus as menus
from tablewright.games.survival.results.finding import WhichRoll, ask_roll, refuse_exposure
from tablewright.games.survival.rolls.permissions import AsksFor
from tablewright.games.survival.sheets.items import gain
from tablewright.games.survival.state.facts import Fact, afflict, relieve
from tablewright.games.survival.state.fields import own_items
from tablewright.games.survival.state.offering import is_fresh, is_own_last
from tablewright.games.survival.state.questions import carried, others, people, things
from tablewright.games.survival.state.reach import must_be_together
from tablewright.games.survival.state.roll_records import Pick, Roll
from tablewright.games.survival.state.settings import Settings, divided
from tablewright.games.survival.state.survivor import (
    Edge,
    Survivor,
    add_to_counter,
    change_one,
    current,
    refuse_mixed,
)
from tablewright.games.survival.things.haggling import BARGAINS, haggled
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, Preview, any_character, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.forms import Form
from tablewright.kernel.hidden_rolls import find_roll
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Accepted, Play
from tablewright.kernel.revising import Lapsed, Revising, revises
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, _
from tablewright.refusal import Impossible, NotAllowed

_CONDITIONS = {"straps": "encumbered", "exhaust": "exhausted", "fall": "prone"}


class EffectPicked(Fact):
    key = "survival.effect.1"

    def replaces(self, other: Event) -> bool:
        return bool(self.thing) and other == self.edit(thing="", term="")

    def words(self) -> Phrase:
        effect = menus.EFFECTS[self.what]
        if on := self.other or belonging(self.thing):
            effect = _("{what} ({scope})", what=effect, scope=on)
        if self.term:
            values = {"name": self.name, "effect": effect, "quality": term(self.term)}
            return _("Effect for {name}: {effect}. Its quality is now: {quality}.", **values)
        return _("Effect for {name}: {effect}.", name=self.name, effect=effect)


def _used(roll: Roll, who: Survivor) -> str | None:
    """The thing that was worked on, or else the tool or weapon."""
    own = who.id == roll.trial.character
    used = (roll.trial.options.get("item"), roll.trial.item) if own else who.weapons
    return next((name for name in used if name in who.items), None)


def _to_pick(roll: Roll, state: State, viewer: Viewer) -> bool:
    if not (viewer.controls(roll.trial.character) and roll.has_effect):
        return False
    if roll.pick and not (viewer.gm or is_own_last(roll, state, viewer)):
        return False
    in_reach = not roll.held and roll.trial.secrecy != "private"
    return in_reach and menus.may_pick(state, viewer, roll) and (roll.waits or is_fresh(roll, state, viewer))


class Effect(Revising):
    word = "effect"
    title = _("Pick an effect")
    summary = _("Pick what a 20 or a 1 brings. The player picks on a 20, and the GM on a 1 (our ruling).")
    gm_only = False
    occasion = ""
    corrects = True

    effect: Annotated[str, Ask(_("Effect"), positional=True, choices=fixed(menus.EFFECTS))]
    target: Annotated[str | None, Ask(_("On whom"), choices=any_character)] = None
    item: Annotated[
        str | None, Ask(_("Item"), _("By default, the one that was used."), choices=own_items)
    ] = None
    location: Location = None
    then: Annotated[str | None, Ask(_("The opponent's effect"), choices=fixed(menus.GENERAL), rare=True)] = (
        None
    )
    roll: WhichRoll = None

    @property
    def key(self) -> str:
        unknown = _("There is no effect called “{name}”.", name=self.effect[:60])
        return named(self.effect, menus.EFFECTS, unknown)

    def _found(self, play: Play) -> Roll:
        key = self.key
        rolls = [roll for roll in play.known(Roll) if key in menus.menu_of(roll)]
        if not self.roll:
            rolls = [roll for roll in rolls if play.actor.controls(roll.trial.character)] or rolls
        return find_roll(play, rolls, self.roll, _("No recent roll of 1 or 20 has that effect on its menu."))

    def preview(self, play: Play) -> Preview | None:
        """What a replay would change is up to the log."""
        if self._needs_replay(play, roll := self._found(play)):
            self._ask_for_time(play, roll)
            lines = tuple(play.request_notice())
            return Preview(_("What will happen"), lines=lines, asks_gm=True) if play.waits_on else None
        with suppress(Accepted):
            self.decide(play)
        lines = (*play.foretold(), *play.request_notice())
        return Preview(_("What will happen"), lines=lines, asks_gm=bool(play.waits_on))

    def decide(self, play: Play) -> None:
        key, roll = self.key, self._found(play)
        if not menus.may_pick(play.state, play.actor, roll):
            raise NotAllowed(play.state.one(Settings).stated("effects"))
        if roll.held or roll.trial.secrecy == "private":
            raise Impossible(_("That roll must be revealed first."))
        refuse_exposure(play, roll)
        who = current(play, roll.trial.character)
        self._ask_for_time(play, roll)
        self._pick(play, roll)
        other = play.character(Survivor, self.target) if self.target else None
        if other is None and key in menus.ON_OPPONENT and roll.trial.target:
            other = current(play, roll.trial.target)
        self._bring(play, roll, key, who, other)

    def _ask_for_time(self, play: Play, roll: Roll) -> None:
        if self.key == "slower" and roll.trial.minutes and menus.may_pick(play.state, play.actor, roll):
            who = current(play, roll.trial.character)
            if not who.hidden:
                play.needs_gm(AsksFor(what="slower", name=who.name))

    def _needs_replay(self, play: Play, roll: Roll) -> bool:
        """Most effects befall now. One that changes what the roll did, or its pick, needs a replay."""
        retimes = self.key in ("faster", "slower") and roll.trial.minutes
        rewounds = menus.lands_a_20(roll) and replaces_critical(play.state, roll, self.key)
        return bool(roll.pick or retimes or rewounds)

    def _pick(self, play: Play, roll: Roll) -> None:
        if revises(play, self._needs_replay(play, roll)):
            before, after = self.revise(play, roll)
            if before.pick and roll.id != play.known(Roll)[-1].id and not play.granted:
                play.gm_only(_("Play has moved on. Only the GM can change that effect now."))
            stands = after.pick == roll.pick
        elif stands := not roll.pick:
            play.edit(roll, pick=Pick(effect=self.key))
        # A request to the GM picks nothing yet.
        if not (stands or play.waits_on):
            raise Lapsed(_("Another effect has been picked since."))

    def revised(self, play: Play, made: Roll) -> Roll:
        location = None
        if self.key == "chosen-wound":
            location = called_location(play, current(play, made.trial.victim), self.location or "")
        after = made.pick.after + 1 if made.pick else 0
        return made.edit(pick=Pick(effect=self.key, location=location, after=after))

    def _bring(self, play: Play, roll: Roll, key: str, who: Survivor, other: Survivor | None) -> None:
        if other:
            refuse_mixed(who, other)
            if self.target:
                must_be_together(play, who, other)
        elif key in (*menus.ON_ALLY, *menus.ON_OPPONENT):
            raise Impossible(_("That effect needs a target. Say on whom it falls."))
        haggle = roll.trial.subject == "negotiate" and key in BARGAINS
        item = self._item(play, roll, who) if key in menus.ON_ITEM and not haggle else ""
        # What befalls an NPC's item shows, but its name is on the sheet.
        on_sheet = bool(item) and key != "drop-item"
        if on_sheet and who.keeps_secret("gear") and not who.hidden:
            EffectPicked.tell(play, key, who, other)
        quality = who.items[item].worn(1).quality if key == "degrade" else ""
        EffectPicked.tell(play, key, who, other, thing=item, term=quality, part="gear" if on_sheet else None)
        if haggle:
            Worked.tell(play, "price", n=haggled(roll, 1), of=haggled(roll))
        elif item:
            change_one(play, who, item, lambda one: _befallen(one, key))
        elif key in menus.MIRRORS and other:
            unfit = _("The opponent cannot have that effect.")
            mirrored = named(self.then or menus.MIRRORS[key][1], menus.mirrored_menu(key), unfit)
            theirs = roll.edit(trial=roll.trial.edit(minutes=0, gains={}, subject=""))
            self._bring(play, theirs, mirrored, other, who if mirrored in menus.ON_OPPONENT else None)
        else:
            _change_characters(play, roll, key, who, other or who)

    def _item(self, play: Play, roll: Roll, who: Survivor) -> str:
        if not play.actor.controls(who.id) and who.keeps_secret("gear"):
            raise NotAllowed(_("Only the GM knows what {name} carries.", name=who.name))
        if self.item:
            return who.item_called(self.item)
        if not (name := _used(roll, who)):
            raise Impossible(_("That effect needs an item. Say which."))
        return name

    @offered(Roll, 50, when=_to_pick)
    def beside_roll(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        victim = state.get(Survivor, roll.trial.victim)
        if menus.lands_a_20(roll) and victim and places_to_hit(state, victim):
            label = roll.button(menus.EFFECTS["chosen-wound"], state)
            yield cls.offer(label, {"roll": roll.id, "effect": "chosen-wound"}, ("location",))
        yield cls.offer(roll.button(cls.title, state), {"roll": roll.id}, ("effect", "target", "item"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        if not (found := ask_roll(form, menus.menu_of)):
            return
        roll, who = found
        menu = menus.menu_of(roll).items()
        effect = form.pick("effect", [each for each in menu if _can_befall(form.state, roll, who, each[0])])
        everyone, other = others(form.state, who), form.state.get(Survivor, roll.trial.target)
        if effect == "chosen-wound" and (victim := who if roll.trial.defending else other):
            form.finish_with("location", places_to_hit(form.state, victim))
        elif effect in menus.ON_ALLY:
            form.pick("target", people(each for each in everyone if each.side == who.side))
        elif effect in menus.ON_OPPONENT:
            form.pick("target", people(everyone), roll.trial.target)
        elif effect == "jam":
            form.pick("item", things(who.weapons), roll.trial.item)
        elif effect in menus.ON_ITEM and not (roll.trial.subject == "negotiate" and "value" in effect):
            form.pick("item", carried(who), _used(roll, who))
        if effect in menus.MIRRORS:
            form.pick("then", menus.mirrored_menu(effect).items(), menus.MIRRORS[effect][1])
        form.verb = _("Apply the effect")


def _can_befall(state: State, roll: Roll, who: Survivor, key: str) -> bool:
    """A form lists only these. Any other on the menu can still be typed."""
    if roll.trial.purpose == "learning":
        return key in menus.OF_STUDY
    if key in menus.ON_ALLY:
        return any(each.side == who.side for each in others(state, who))
    if key in menus.ON_OPPONENT:
        return bool(others(state, who))
    if key in menus.ON_ITEM and not (roll.trial.subject == "negotiate" and key in BARGAINS):
        return bool(who.weapons if key == "jam" else carried(who))
    return True


def _befallen(item: Item, key: str) -> Item:
    if key == "degrade":
        return item.worn(1)
    if key in ("value-up", "value-down"):
        tenths = 11 if key == "value-up" else 9
        whole = Fraction(rounded(item.price * tenths, 10))
        return item.priced(whole if item.per == 1 else item.normal_price * tenths / 10)
    if key == "drop-item":
        return item.let_fall()
    return item.edit(jammed=True) if key == "jam" else item.edit(breaks=key.removeprefix("break-"))


def _change_characters(play: Play, roll: Roll, key: str, who: Survivor, other: Survivor) -> None:
    trial = roll.trial
    who, other = current(play, who.id), current(play, other.id)
    if key in _CONDITIONS:
        afflict(play, who, _CONDITIONS[key])
    match key:
        case "faster" if who.actions_used and not trial.minutes:
            play.edit(who, actions_used=who.actions_used - 1, quick_actions_used=who.quick_actions_used + 1)
        case "slower" if who.acted and not trial.minutes:
            play.edit(who, quick_actions_used=who.quick_actions_used + 1)
        case "ally-opportunity" | "opponent-opportunity":
            play.edit(other, edges=(*other.edges, Edge(key="opportunity")))
        case "ally-advantage":
            play.edit(other, edges=(*other.edges, Edge(key="assisted", skill=trial.skill)))
        case "easier":
            skill = trial.skill if who.id == trial.character else None
            play.edit(who, edges=(*who.edges, Edge(key="practised", skill=skill)))
        case "taunt":
            play.edit(other, engaging=who.id)
        case "better":
            gain(play, who, {name: divided(play.state, n, 2) for name, n in yield_of(play, roll).items()})
        case "noisy":
            relieve(play, who, "hiding")
        case "relation":
            add_to_counter(play, who, other.name, -1)
        case "hurt-ally" | "hurt-self":
            wound(play, other if key == "hurt-ally" else who)
