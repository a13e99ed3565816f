"""Moving from zone to zone."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.titles import PACES
from tablewright.games.survival.combat.targets import all_too_far, standing_against
from tablewright.games.survival.rolls.command_base import Testing, opposed
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import acting, spend
from tablewright.games.survival.state.facts import Fact, let_go, relieve
from tablewright.games.survival.state.fields import zones
from tablewright.games.survival.state.fights import at_odds, fight_of
from tablewright.games.survival.state.offering import can_act, character_offer
from tablewright.games.survival.state.questions import ask_character, people
from tablewright.games.survival.state.reach import zone_near, zones_near
from tablewright.games.survival.state.roll_records import Cost, Roll, Trial
from tablewright.games.survival.state.settings import number
from tablewright.games.survival.state.survivor import Survivor, current, standing
from tablewright.games.survival.state.world import UNLINKED, Place
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter, any_character, fixed
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Chart, Ruling, Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted

_CRAWLING = 2


class Moved(Fact):
    key = "survival.moved.1"
    lines: ClassVar = {
        "to": _("{name} moves to {thing}."),
        "around": _("{name} moves around the zone."),
        "crawls": _("{name} crawls a meter."),
        "blocked": _("{name} cannot get past."),
        "zones": _("Zones: {thing}."),
        "no-zones": _("The zones are cleared."),
        "hindrances": counted("{thing} has {n} hindrance.", "{thing} has {n} hindrances.", 0),
    }


def _crossed(place: Place, start: str | None, to: str | None) -> str | None:
    """The zone that a move of two links passes through. Of several, the mover takes the easiest."""
    if place.apart(start, to) != 2:
        return None
    between = (zone for zone in place.next_to(start) if place.apart(zone, to) == 1)
    return min(between, key=place.zones.__getitem__, default=None)


def _hindrances(state: State, who: Survivor, *others: str | None) -> int:
    place = state.one(Place)
    ground = max(place.zones.get(zone or "", 0) for zone in (who.zone, *others))
    own = sum(who.has(condition) for condition in ("prone", "encumbered", "restrained", "in-water"))
    return ground + own + who.hurt_in("leg") * number(state, "leg-hindrance")


def move_to(play: Play, who: Survivor, zone: str | None, crawling: bool) -> None:
    relieve(play, who, "cover", "braced", quietly=True)
    play.edit(who, zone=zone or who.zone, engaging=None)
    what = "to" if zone and zone != who.zone else "crawls" if crawling else "around"
    Moved.tell(play, what, who, thing=zone or "")
    if what == "to":
        let_go(play, who)


def _following(state: State, owner: Survivor) -> list[Survivor]:
    """The companions who walk along. In a fight, each has a turn of their own to move in."""
    if fight_of(state, owner):
        return []
    beside = (who for who in standing(state) if who.companion_of == owner.id and who.zone == owner.zone)
    return [
        who
        for who in beside
        if not (fight_of(state, who) or any(map(who.has, ("grappled", "restrained", "stunned"))))
        and not any(who.id == other.attendant for other in state.all(Survivor))
    ]


def steps_toward(state: State, who: Survivor, goal: str | None) -> list[str]:
    """The zones on the shortest ways there, from the next one on."""
    place = state.one(Place)
    if not (whole := place.apart(who.zone, goal)) or whole == UNLINKED:
        return []
    gone = {zone: n for zone in place.zones if (n := place.apart(who.zone, zone))}
    return sorted(
        (z for z, n in gone.items() if n + (place.apart(z, goal) or 0) == whole), key=gone.__getitem__
    )


def _in_the_way(state: State, who: Survivor, to: str) -> list[Survivor]:
    """The opponents in the zones that a move leaves, crosses or enters."""
    apart = state.one(Place).apart
    return [
        each
        for each in standing_against(state, who)
        if (apart(who.zone, each.zone) or 0) + (apart(each.zone, to) or 0) <= (apart(who.zone, to) or 0)
        or not apart(who.zone, each.zone)
    ]


class Move(Testing):
    word = "move"
    title = _("Move")
    summary = _("Make a Quick Move or a Power Move. Getting past an opponent takes an Acrobatics test.")
    gm_only = False
    evident = ("zone",)
    button: ClassVar = character_offer(140, ("zone",), needs=lambda who, state: zones_near(state, who))

    character: OwnCharacter
    zone: Annotated[str | None, Ask(_("To zone"), positional=True, choices=zones)] = None
    pace: Annotated[
        Literal["quick", "power"] | None,
        Ask(
            _("Pace"),
            _("By default, quick if that is enough."),
            choices=fixed(PACES),
        ),
    ] = None
    around: Annotated[bool, Ask(_("Also move around the zone"), rare=True)] = False
    hindrances: Annotated[int, Field(ge=0), Ask(_("Other hindrances"), rare=True)] = 0
    past: Annotated[tuple[str, ...], Ask(_("Moving through"), choices=any_character)] = ()

    def _route(self, play: Play) -> tuple[Survivor, str | None, Cost, bool]:
        who, place = acting(play, self.character), play.state.one(Place)
        zone = zone_near(play, who, self.zone) if self.zone else None
        distance = place.apart(who.zone, zone) or 0
        # Only a fight, or a pace that was asked for, measures the ground by the round.
        measured = self.pace is not None or fight_of(play.state, who)
        crossed = _crossed(place, who.zone, zone) if measured else None
        hindrances = _hindrances(play.state, who, crossed, zone) + self.hindrances
        moves = hindrances < number(play.state, "stopping-hindrances")
        play.rule(
            moves, _("With {n} hindrances, {name} cannot move (our ruling).", n=hindrances, name=who.name)
        )
        if distance and not measured:
            return who, zone, "action", False
        quick_reach = int(hindrances == 0 or (hindrances == 1 and not self.around))
        quick = self.pace == "quick" or (self.pace is None and distance <= quick_reach)
        reach = quick_reach if quick else max(0, _CRAWLING - hindrances)
        play.rule(
            distance <= reach,
            _(
                "Zones to cross: {distance}. With hindrances at {n}, that move covers {reach}.",
                distance=distance,
                n=hindrances,
                reach=reach,
            ),
        )
        return who, zone, "quick" if quick else "action", hindrances >= _CRAWLING

    def trials(self, play: Play) -> list[Trial]:
        who, zone, cost, _crawling = self._route(play)
        passed = (play.character(Survivor, typed) for typed in self.past)
        in_the_way = tuple(other.id for other in passed if at_odds(play.state, who, other) and not other.down)
        if not in_the_way:
            return []
        trial = Trial.by(who, "Acrobatics", 0, purpose="pass", cost=cost, contexts=("contest", *ORDINARY))
        return [opposed(play, trial.edit(options={"zone": zone} if zone else {}), in_the_way, "Acrobatics")]

    def untested(self, play: Play) -> None:
        if not self.trials(play):
            who, zone, cost, crawling = self._route(play)
            spend(play, who, cost)
            following = _following(play.state, who) if zone and zone != who.zone else []
            for each in (who, *following):
                move_to(play, each, zone, crawling)

    @offered(Survivor, 22, when=can_act)
    def closing_in(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if fight_of(state, who) and all_too_far(state, who):
            for zone in steps_toward(state, who, standing_against(state, who)[0].zone)[:1]:
                yield cls.offer(_("Close in: {zone}", zone=zone), {"character": who.id, "zone": zone})

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        place, near = form.state.one(Place), zones_near(form.state, who)
        notes: dict[float | None, Words] = {0: _("here"), UNLINKED: _("out of reach")}
        zones = [Choice(zone, zone, notes.get(place.apart(who.zone, zone), "")) for zone in near]
        likely = place.next_to(who.zone) or [zone for zone in near if zone != who.zone]
        to = form.pick("zone", zones, next(iter(likely), None))
        form.maybe("pace", _("As needed"), rare=False)
        form.tick("past", people(_in_the_way(form.state, who, to)), _("Pushing past"))
        form.switch("around", rare=True)
        form.typed("hindrances", rare=True)


@resolves("pass")
def _pass(play: Play, roll: Roll) -> None:
    who = current(play, roll.trial.character)
    if roll.succeeded:
        move_to(play, who, roll.trial.options.get("zone"), crawling=False)
    else:
        Moved.tell(play, "blocked", who)


MOVE_CHART = Chart(
    _("Movement"),
    (_("Hindrances"), _("Quick Move"), _("Power Move")),
    (
        (0, _("around the zone, and into the next"), _("two zones")),
        (1, _("around the zone, or into the next"), _("one zone")),
        (2, _("crawl a meter"), _("crawl a meter")),
    ),
)


_ZONES = "zones Street Yard Roof"
OWN_HINDRANCES = Ruling(_("Being prone, encumbered, restrained or in water counts as one hindrance each."))


TERMS = terms_under(
    _("Movement"),
    1,
    Term(
        _("Movements"),
        _(
            "Ground is divided into zones. A Quick Move takes a Quick Action and a Power Move takes an "
            "Action. How far either goes depends on how many things hinder the mover."
        ),
        play=f"{_ZONES}; move Ruth Yard",
        also="move, zone",
        charts=(MOVE_CHART,),
        rulings=(
            *ruled("short-zones stopping-hindrances leg-hindrance"),
            Ruling(
                _(
                    "Outside a fight, one move crosses any number of zones, and a character's companions "
                    "in the same zone come along."
                )
            ),
        ),
    ),
    Term(
        _("Power Move"),
        _(
            "An Action spent on running: two zones, or one with a hindrance. With two hindrances it is "
            "a crawl."
        ),
        given=_ZONES,
        play="move Ruth Roof --pace power",
        also="run",
        place=3,
    ),
    Term(
        _("Quick Move"),
        _(
            "A Quick Action: cross the zone you are in and step into the next. With one hindrance, do "
            "only one of those. With two, crawl."
        ),
        given=_ZONES,
        play="move Ruth Yard --pace quick",
    ),
    Term(
        _("Moving through ally"),
        _("Friends make way, so passing one needs no test."),
        given=_ZONES,
        play="move Ruth Yard --past Ivo",
    ),
    Term(
        _("Moving through opponent"),
        _("To slip past a foe, win a test of your Acrobatics against theirs."),
        given=_ZONES,
        play="move Ruth Yard --past Raider",
        also="passing a foe",
    ),
)
