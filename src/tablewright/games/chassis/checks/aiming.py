"""Whom a roll faces, and whom its effect lands on. Every way of making or changing a roll asks here."""

from collections.abc import Iterator
from itertools import chain

from tablewright.games.chassis.book.modifiers import Factor
from tablewright.games.chassis.checks.terms import Terms
from tablewright.games.chassis.state.contest import Contest, contest_of, contest_with, running
from tablewright.games.chassis.state.degree import HELPFUL, Stake
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import Sheet, name_of, owned_by
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _


def is_blow(stake: Stake) -> bool:
    """Only a blow finds a foe by itself. Any other effect with no target is the roller's own affair."""
    return stake.effect in (None, "damage")


def counts_in(state: State, character: str, terms: Terms) -> Contest | None:
    """The competition that a roll on these terms would score in. Healing a friend only takes a turn of it."""
    contest = None if terms.aside else contest_of(state, character)
    if contest is None or (terms.stake.declared and terms.stake.effect == "healing"):
        return None
    return contest if contest.style == "track" or is_blow(terms.stake) else None


def has_fallen(state: State, sheet: Sheet, contest: Contest | None) -> bool:
    if contest and sheet.id in (*contest.party, *contest.foes):
        return not contest.standing(state, (sheet.id,))
    return sheet.is_down(state)


def is_sidelined(state: State, sheet: Sheet) -> bool:
    """A competition is running, and this character has fallen, in it or before it."""
    if contest_of(state, sheet.id):
        return False
    return bool(contest_with(state, sheet.id) or (running(state) and sheet.is_down(state)))


def is_opponent(state: State, character: str, other: str | None) -> bool:
    contest = contest_with(state, character)
    return contest is not None and other in contest.opponents(character)


def standing_foes(state: State, contest: Contest | None, character: str) -> list[Sheet]:
    return contest.standing(state, contest.opponents(character)) if contest else []


def usual_foe(state: State, contest: Contest | None, character: str) -> Sheet | None:
    """The foe last struck at if they still stand, or else the first who does."""
    if contest is None:
        return None
    foes, rolls = contest.opponents(character), reversed(owned_by(state, Roll, character))
    targets = (roll.stake.target for roll in rolls if roll.sight == "open" and roll.contest)
    struck = (id for id in targets if id and id in foes)
    return next(contest.each_standing(state, chain(struck, foes)), None)


def leaves_the_target_open(asked: Terms) -> bool:
    """Whether a player who is asked for this roll may say whom it is against, and with what weapon."""
    return is_blow(asked.stake) and not asked.aside


def as_answered(state: State, character: str, own: Stake, asked: Terms) -> Stake:
    """The GM's stake, with what a player may add. Elsewhere a target of theirs would change what it means."""
    if not leaves_the_target_open(asked):
        patient = asked.stake.effect == "healing" and not is_opponent(state, character, own.target)
        return asked.stake.over(Stake(target=own.target if patient else None))
    stake = asked.stake.over(own)
    spent = own.target and _is_spent(state, stake, counts_in(state, character, asked))
    return stake.edit(target=own.target) if spent else stake


def restaked(state: State, character: str, old: Stake, given: Terms) -> Stake:
    """The GM's later word on a stake. A foe is not healed by it, nor a patient struck, unless it says so."""
    new = given.stake.over(old)
    if is_opponent(state, character, old.target):
        turned = (new.effect in HELPFUL and old.effect not in HELPFUL) or given.aside
    else:
        turned = old.effect in HELPFUL and new.effect not in HELPFUL
    if turned:
        new = new.edit(target=given.stake.target, weapon=given.stake.weapon)
    return new.edit(on_fallen=given.stake.on_fallen) if new.target != old.target else new


def vetted(play: Play, character: str, terms: Terms) -> Stake:
    """For a target that was named just now: nothing is wasted on the fallen unless the GM insists."""
    stake, contest = terms.stake, counts_in(play.state, character, terms)
    target = play.state.get(Sheet, stake.target)
    if target is None or not (stake.effect or contest):
        return stake
    if is_blow(stake) or (stake.effect not in HELPFUL and is_opponent(play.state, character, target.id)):
        own = contest_with(play.state, character)
        if not has_fallen(play.state, target, own):
            return stake
        why = _("{name} has already fallen. Choose another target.", name=target.name)
        if own and target.id in own.members:
            why = _("{name} is already out of the competition. Choose another foe.", name=target.name)
        play.rule(False, why)
        return stake.edit(on_fallen=True)
    play.rule(target.fate != "dead", _("{name} is dead. The GM can change their fate.", name=target.name))
    return stake


def _is_spent(state: State, stake: Stake, contest: Contest | None) -> bool:
    """A blow whose target has fallen or left since it was chosen."""
    if stake.target is None or stake.on_fallen or not (is_blow(stake) and (stake.effect or contest)):
        return False
    target = state.get(Sheet, stake.target)
    return target is None or (not target.hidden and has_fallen(state, target, contest))


def aimed(state: State, sheet: Sheet, terms: Terms, contest: Contest | None) -> Stake:
    """The stake, with the target, effect and weapon that go without saying. `contest` is where it scores."""
    stake, style = terms.stake, contest.style if contest else "track"
    target = state.get(Sheet, stake.target)
    if target is None or target.hidden or (contest and _is_spent(state, stake, contest)):
        target = usual_foe(state, contest, sheet.id) if is_blow(stake) else None
    effect = stake.effect if style == "track" else "damage" if style == "combat" else None
    # Outside the competition and with nobody to face, it is a fall or the like, where gear is no help.
    bare = terms.aside and target is None
    armed = (effect == "damage" or style == "skirmish") and not bare
    weapon = stake.weapon or (sheet.weapon if armed else None)
    return stake.edit(target=target and target.id, effect=effect, weapon=weapon, bare=bare)


def faced(state: State, stake: Stake) -> Sheet | None:
    """The target, if it is an opponent who does not roll."""
    target = state.get(Sheet, stake.target)
    return target if target and target.npc and stake.effect not in HELPFUL else None


def has_lost_its_target(state: State, roll: Roll) -> bool:
    return _is_spent(state, roll.stake, state.get(Contest, roll.contest))


def next_foe(state: State, roll: Roll) -> Sheet | None:
    """Whom a blow goes to once its target has fallen."""
    contest = state.get(Contest, roll.contest)
    return usual_foe(state, contest, roll.character) if contest and not contest.result(state) else None


def foes_for_a_retry(state: State, roll: Roll) -> Iterator[Sheet]:
    """The next foe first. A retry counts from the time of its roll, so it reaches no later arrival."""
    first, contest = next_foe(state, roll), state.get(Contest, roll.contest)
    if first and contest:
        others = (
            foe for foe in contest.each_standing(state, contest.opponents(roll.character)) if foe is not first
        )
        made = state.places.get(roll.id, 0)
        yield from (foe for foe in chain([first], others) if state.places[foe.id] < made)


def turned_on(state: State, roll: Roll, foe: str | None) -> Roll:
    chosen = roll.chosen.edit(target=name_of(state, foe) if foe else "")
    return roll.edit(stake=roll.stake.edit(target=foe), chosen=chosen)


def facing(state: State, roll: Roll, foe: str, factors: tuple[Factor, ...] | None = None) -> Roll:
    """Turned on another foe, with their modifiers in place of the old foe's. It is still to be judged."""
    own = (each for each in roll.factors if each.source != "foe")
    theirs = roll.other_foes.get(foe, ()) if factors is None else factors
    if foe == roll.stake.target or roll.automatic:
        return turned_on(state, roll, foe)
    return turned_on(state, roll, foe).edit(factors=(*own, *theirs))


class Redirected(Event):
    key = "chassis.redirected.1"

    # Blank for one who has been removed, and for nobody.
    fallen: str = ""
    foe: str = ""

    def words(self) -> Words:
        if not self.fallen:
            return _("Its target has left the story.")
        if self.foe:
            return _("{fallen} has already fallen, so the blow goes to {foe}.", **self.model_dump())
        return _("{fallen} has already fallen, so the blow hits nobody.", fallen=self.fallen)


def redirected(state: State, old: str | None, new: str | None) -> Redirected:
    fallen, foe = (state.get(Sheet, id) for id in (old, new))
    return Redirected(fallen=fallen.name if fallen else "", foe=foe.name if foe else "")
