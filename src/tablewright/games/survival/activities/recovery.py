"""Rest, and the natural recovery that it earns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import HOUR
from tablewright.games.survival.harm.exposure import hours_pass, run_ahead
from tablewright.games.survival.harm.wounds import death_of, heal, land, severities, unplaced
from tablewright.games.survival.rolls.permissions import AsksFor
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.state.facts import Fact, dry_run, relieve
from tablewright.games.survival.state.offering import has_leisure
from tablewright.games.survival.state.requests import request_again
from tablewright.games.survival.state.roll_records import Roll, Trial, requests_of
from tablewright.games.survival.state.settings import holds, number
from tablewright.games.survival.state.survivor import Survivor, current, each_called, players
from tablewright.games.survival.state.world import Clock, fight_in
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, Preview, own_character
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted, joined
from tablewright.refusal import Impossible

FULL_REST = 8
RECOVERY = 2


class Recovered(Fact):
    key = "survival.recovery.1"
    lines: ClassVar = {
        "rests": counted("{name} rests for {n} hour.", "{name} rests for {n} hours.", 0),
        "infected": _("Infection keeps {name} from healing."),
        "void": _("{name} does not recover this time."),
        "voided": _("{name} will miss the next natural recovery."),
        "unspared": _("{name}'s recovery waits until the GM spares them."),
        "no-better": _("{name} is no better."),
        "stable": _("{name} attends {other}, who is stable."),
        "unstable": _("{other} is no longer stable."),
    }

    def speaks_for(self, other: Event) -> bool:
        return isinstance(other, Recovered) and self.what == other.what == "rests"

    def words_with(self, others: Sequence[Event]) -> Words:
        names = joined(each.name for each in (self, *others) if isinstance(each, Recovered))
        return counted("{names} rest for {n} hour.", "{names} rest for {n} hours.", self.n, names=names)


def sleep(play: Play, who: Survivor, nights: int = 1) -> None:
    """What full rests do. The recovery tests wait for their roller."""
    who = current(play, who.id)
    if holds(play.state, "rest-clears"):
        if not who.held_in("exhausted"):
            relieve(play, who, "exhausted")
        if not who.hungry and not who.held_in("privation"):
            relieve(play, who, "privation")
    # The test would give hidden wounds away.
    hurt = severities(play.state, who) and not who.wounds_hidden
    if hurt and who.has("infected") and holds(play.state, "infection"):
        Recovered.tell(play, "infected", who)
    elif hurt:
        if who.recovery_void:
            nights -= 1
            play.edit(who, recovery_void=False)
            Recovered.tell(play, "void", who)
        if nights:
            test = Trial.by(who, "Muscular", RECOVERY, purpose="recovery", contexts=("body",))
            request_again(play, test, nights)
            if death_of(play.state, who):
                Recovered.tell(play, "unspared", who)


@resolves("recovery")
def _recover(play: Play, roll: Roll) -> None:
    who = current(play, roll.trial.character)
    if roll.succeeded:
        # Normal wounds heal first, so one cannot be held back to let a critical one heal.
        land(play, who, unplaced(play.state, who))
        who = current(play, who.id)
        count = 1 + (roll.outcome == "exceptional") * number(play.state, "recovery-20")
        heal(play, who, sorted(who.wounds, key=lambda place: who.wounds[place] == "critical")[:count])
    elif roll.outcome == "catastrophic":
        Recovered.tell(play, "voided", who)
        if not (later := requests_of(play.state, who, "recovery")):
            play.edit(who, recovery_void=True)
        elif later[0].times > 1:
            play.edit(later[0], times=later[0].times - 1)
        else:
            play.remove(later[0])


class Rest(Command):
    word = "rest"
    title = _("Rest")
    summary = _("Eight hours of rest in a day end Exhausted, and earn a Muscular test to heal a wound.")
    gm_only = False

    characters: Annotated[
        tuple[str, ...], Ask(_("Who"), _("By default, all of yours."), positional=True, choices=own_character)
    ] = ()
    hours: Annotated[int, Field(ge=1, le=24), Ask(_("Hours"))] = FULL_REST

    def decide(self, play: Play) -> None:
        resting = each_called(play, self.characters, own=True)
        resting = resting or [who for who in players(play.state) if play.actor.controls(who.id)]
        if not resting:
            raise Impossible(_("There is nobody to rest. Add a character first."))
        if not play.actor.gm:
            play.rule(not fight_in(play.state), _("Nobody rests in a fight. The GM ends it first."))
        for who in resting:
            play.edit(who, rested=who.rested + self.hours)
            Recovered.tell(play, "rests", who, n=self.hours)
        # Players rest one by one through the same hours, so only the GM's rest moves the clock.
        if play.actor.gm and not all(who.hidden for who in resting):
            clock = play.state.one(Clock)
            play.edit(clock, minutes=clock.minutes + self.hours * HOUR)
            hours_pass(play, clock.minutes)
        else:
            for who in resting:
                run_ahead(play, who, self.hours)
        for who in resting:
            if 0 < number(play.state, "rest-hours") - who.rested <= self.hours and not who.has("dead"):
                tired = current(play, who.id).conditions
                sleep(play, who)
                for ended in (each for each in tired if not current(play, who.id).has(each)):
                    play.needs_gm(AsksFor(what="rest", name=who.name, term=ended, n=self.hours))

    def preview(self, play: Play) -> Preview:
        return replace(dry_run(self, play), summary=_("This will happen:"))

    @offered(Survivor, 110, when=has_leisure)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(args={"characters": [who.id]}, asks=("hours",))


HURT = 'adjust Ruth --wound "left arm"'


TERMS = terms_under(
    _("Health and recovery"),
    3,
    Term(
        _("Resting and natural recovery"),
        _(
            "A day without six hours of sleep and two of ease leaves a character Exhausted. After "
            "{hours} hours of rest, a Muscular test against {n} heals a wound, normal ones first. A 20 "
            "heals more, and a 1 means that the next rest heals nothing.",
            hours=FULL_REST,
            n=RECOVERY,
        ),
        given=HURT,
        play="rest Ruth; answer Ruth",
        also="rest, resting, natural recovery, recovery, sleep",
        rulings=ruled("rest-hours recovery-20 infection"),
    ),
)
