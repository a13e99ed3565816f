"""Rest, and the natural recovery that it earns."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import CONDITIONS, HOUR
from tablewright.games.survival.harm.wounds import death_of, heal, land, unplaced
from tablewright.games.survival.hours.catching_up import is_harmed
from tablewright.games.survival.hours.facts import Recovered
from tablewright.games.survival.hours.resting import RECOVERY
from tablewright.games.survival.hours.spending import check_rest, spend_resting
from tablewright.games.survival.rolls.permissions import AsksFor
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.state.fights import Fight
from tablewright.games.survival.state.offering import has_leisure
from tablewright.games.survival.state.roll_records import Roll, requests_of
from tablewright.games.survival.state.settings import number
from tablewright.games.survival.state.survivor import Survivor, current, each_called, players
from tablewright.games.survival.state.world import Clock
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, own_character
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible

FULL_REST = 8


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


def _worse_off(before: State, state: State, who: Survivor) -> bool:
    was = before.get(Survivor, who.id) or who
    return is_harmed(before, was, state, who) or bool(death_of(state, who) and not death_of(before, was))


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
        before, minutes = play.state, self.hours * HOUR
        check_rest(play, resting, minutes)
        for who in resting:
            Recovered.tell(play, "rests", who, n=self.hours)
        spend_resting(play, resting, minutes)
        if not play.actor.gm:
            self._ask(play, before, resting)

    def _ask(self, play: Play, before: State, resting: list[Survivor]) -> None:
        """A player's rest waits for the GM if it lifts what was imposed, or if others pay for its hours."""
        others = (who for who in play.known(Survivor) if not play.actor.controls(who.id))
        harmed = ", ".join(who.name for who in others if _worse_off(before, play.state, who))
        for who in resting:
            for ended in (each for each in who.conditions if each in CONDITIONS):
                if ended != "prone" and not current(play, who.id).has(ended):
                    play.needs_gm(AsksFor(what="rest", name=who.name, term=ended, thing=harmed, n=self.hours))
        name = resting[0].name
        if harmed:
            play.needs_gm(AsksFor(what="rest-harms", thing=harmed, name=name, n=self.hours))
        if before.one(Clock).day != play.state.one(Clock).day:
            play.needs_gm(AsksFor(what="rest-ends-day", name=name, n=self.hours))
        if before.all(Fight) and before.one(Clock).now != play.state.one(Clock).now:
            play.needs_gm(AsksFor(what="rest-in-fight", name=name, n=self.hours))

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
        rulings=ruled("rest-hours own-hours recovery-20 infection"),
    ),
)
