"""The GM sets out a journey, corrects it and ends it."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.hours.passing import each_dawn
from tablewright.games.survival.state.journeys import MOST_KILOMETERS, Journey, road_of
from tablewright.games.survival.state.questions import people
from tablewright.games.survival.state.reach import far_apart, players_near
from tablewright.games.survival.state.settings import number
from tablewright.games.survival.state.survivor import Survivor, each_called, living, players, refuse_hidden
from tablewright.games.survival.state.travellers import (
    Travelled,
    origins_of,
    put_away,
    put_beside,
    set_off,
    take_off,
)
from tablewright.games.survival.state.world import Place
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command, Offer, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.names import folded
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible

_MOST_LETTERS = 60


def _journey_to(state: State, destination: str) -> Journey | None:
    return next(
        (each for each in state.all(Journey) if folded(each.destination) == folded(destination)), None
    )


def _free_party(state: State) -> list[Survivor]:
    party = (who for who in living(state) if not who.hidden and (who.played or who.side == "party"))
    return [who for who in party if not road_of(state, who)]


class SetJourney(Command):
    word = "journey"
    title = _("Journey")
    summary = _("Say where some or all of the party are going, and how far it is. Or change or end that.")
    gm_only = True
    overwrites = frozenset({"distance", "progress"})

    destination: Annotated[str, Field(max_length=_MOST_LETTERS), Ask(_("Destination"), positional=True)]
    distance: Annotated[int | None, Field(ge=1, le=MOST_KILOMETERS), Ask(_("Distance in km"))] = None
    travellers: Annotated[
        tuple[str, ...],
        Ask(
            _("Who goes"),
            _("By default, all of the party who are on no other journey."),
            flag="--traveller",
            choices=any_character,
        ),
    ] = ()
    progress: Annotated[int | None, Field(ge=0, le=MOST_KILOMETERS), Ask(_("Kilometers so far"))] = None
    off: Annotated[bool, Ask(_("End it"), _("For those who are named, or else for everybody."))] = False

    def decide(self, play: Play) -> None:
        if not self.destination.strip():
            raise Impossible(_("Name the destination."))
        journey, named = _journey_to(play.state, self.destination), self._named(play)
        if self.off:
            self._end(play, journey, named)
        elif journey and (
            journey.under_way(play.state) or self.distance is None or self.progress is not None
        ):
            self._change(play, journey, named)
        elif self.distance is None:
            raise Impossible(_("Say how far it is to {thing}, in kilometers.", thing=self.destination))
        elif going := named or _free_party(play.state):
            there = set(journey.covered) - {who.id for who in going} if journey else set()
            origins = origins_of(play.state, going)
            if journey:
                play.remove(journey)
            id, destination = play.new_id("j", EVERYONE), self.destination.strip()
            # Those who have arrived already wait there.
            covered = dict.fromkeys(sorted(there), self.distance) | {who.id: 0 for who in going}
            journey = play.put(
                Journey(
                    id=id, destination=destination, distance=self.distance, covered=covered, origins=origins
                )
            )
            self._change(play, journey, going, told="sets-out")
        else:
            raise Impossible(_("Nobody is free to set out. Say who goes."))

    def _named(self, play: Play) -> list[Survivor]:
        """With their companions."""
        named = each_called(play, self.travellers)
        refuse_hidden(*named)
        if dead := [who for who in named if who.dead and not self.off]:
            raise Impossible(_("{name} is dead.", name=dead[0].name))
        ids = {who.id for who in named}
        return [who for who in living(play.state) if not who.hidden and ids & {who.id, who.companion_of}]

    def _change(self, play: Play, journey: Journey, named: list[Survivor], told: str = "stands") -> None:
        """Whoever joins does so beside the foremost."""
        distance, groups = self.distance or journey.distance, journey.groups(play.state)
        if self.progress is not None and self.progress > distance:
            raise Impossible(_("The whole journey is only {n} km.", n=distance))
        joining = [who for who in named if who.id not in journey.covered]
        origins = journey.origins | origins_of(play.state, joining)
        # With nobody named, it is the record that is corrected, and nobody goes anywhere.
        goal = self.progress if self.progress is not None else groups[0].covered if groups else 0
        moving = named if self.progress is not None else joining
        set_off(play, [who for who in moving if journey.covered.get(who.id, 0) != goal])
        for other in play.state.all(Journey):
            if other.id != journey.id:
                take_off(play, other, named)
        # Those who had arrived have come no farther than the old distance.
        covered = {id: min(n, journey.distance) for id, n in journey.covered.items()}
        covered = {who.id: groups[0].covered if groups else 0 for who in named} | covered
        if self.progress is not None:
            covered |= dict.fromkeys([who.id for who in named] or covered, self.progress)
        journey = play.edit(journey, distance=distance, covered=covered, origins=origins)
        for group in journey.groups(play.state):
            Travelled.of_group(play, told if group.covered == 0 else "stands", journey, group)

    def _end(self, play: Play, journey: Journey | None, named: list[Survivor]) -> None:
        if journey is None:
            raise Impossible(_("There is no journey to {thing}.", thing=self.destination))
        if strangers := [who for who in named if who.id not in journey.covered and not who.companion_of]:
            raise Impossible(_("{name} is not on that journey.", name=strangers[0].name))
        if self.travellers:
            take_off(play, journey, named)
        else:
            put_away(play, journey)
            Travelled.tell(play, "ended", thing=journey.destination)

    @offered(Journey, 20)
    def beside_journey(cls, journey: Journey, state: State, viewer: Viewer) -> Iterator[Offer]:
        this = {"destination": journey.destination}
        if journey.under_way(state):
            yield cls.offer(_("Change"), this, ("distance",))
        else:
            yield cls.offer(_("Put away"), this | {"off": True})

    @classmethod
    def tailor(cls, form: Form) -> None:
        state = form.state
        form.typed("destination")
        journey = _journey_to(state, str(form.fixed.get("destination", "")))
        everyone = people(who for who in living(state) if not who.hidden and who.side != "foes")
        if journey is None:
            form.typed("distance", number(state, "travel-pace") * number(state, "working-hours"))
            if "distance" not in form.given:
                form.given = {"travellers": [who.id for who in _free_party(state)], **form.given}
            form.tick("travellers", everyone)
            form.verb = _("Set out")
            return
        form.subjects.append(journey.destination)
        form.tick("travellers", everyone, _("Only for these, who join it if they are not on it"))
        if not form.switch("off"):
            form.typed("distance", journey.distance)
            form.typed("progress")
        form.verb = _("Change")


@each_dawn
def _clear_finished_journeys(play: Play) -> None:
    """One that has left somebody behind is kept, since it is all that says where they are."""
    for journey in play.state.all(Journey):
        there = [who for group in journey.groups(play.state) for who in group.people if not who.npc]
        party = [who for who in players(play.state) if not who.hidden]
        parted = there and any(far_apart(play.state, there[0], who) for who in party)
        if not (journey.under_way(play.state) or parted):
            # Whoever is near nobody who lives stays where the dead fell.
            npcs = (who for who in play.state.all(Survivor) if who.id in play.state.one(Place).beside)
            put_beside(play, [who for who in npcs if not players_near(play.state, who)], ())
            put_away(play, journey)


TERMS = terms_under(
    _("Time and distance"),
    9,
    Term(
        _("Journeys"),
        _(
            "The screen lists what helps and hinders travel, and gives no speeds. Here the GM names a "
            "destination and a distance. One traveller rolls for each stretch, and those beside them come "
            "along. The days pass as usual, with their meals and nights."
        ),
        play="journey Dam --distance 60; travel Ruth --with roads; travel Ivo 2 --leave Ruth",
        also="journey, destination, march, kilometers",
        rulings=ruled("travel-pace travel-failure working-hours"),
        ours=[
            _("Members of the party whom a journey has parted are out of each other's reach."),
            _("A catastrophe leaves the travellers lost, and no nearer."),
            _("Travellers stop for the night after each day's march, unless they force it."),
            _(
                "Those who cannot walk are carried. Somebody who attends a dying traveller makes the test "
                "for moving a patient after each stretch."
            ),
        ],
    ),
)
