"""Adding the party's degrees into one result, which the players then share out."""

from typing import Annotated, Self

from pydantic import Field

from tablewright.games.chassis.clock import Clock
from tablewright.games.chassis.contest import Contest, announcing
from tablewright.games.chassis.effects import Unscored, harm, mark, mow, pay_stake, take_effect
from tablewright.games.chassis.judging import reopen
from tablewright.games.chassis.pools import shift
from tablewright.games.chassis.recent import open_roll
from tablewright.games.chassis.rolls import Roll, verdict_words
from tablewright.games.chassis.settings import needs
from tablewright.games.chassis.sheet import Sheet, chosen, name_of, player_characters
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.kernel.record import Pending
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible, NotAllowed


class Grouped(Event):
    key = "chassis.grouped.1"

    names: tuple[str, ...]
    degrees: tuple[int, ...]

    @property
    def outcome(self) -> str:
        return "success" if sum(self.degrees) > 0 else "failure" if sum(self.degrees) else "neutral"

    def words(self) -> Words:
        return _(
            "{names} count as one: {degrees} make a {result}.",
            names=joined(self.names),
            degrees=joined(f"{degree:+}" for degree in self.degrees),
            result=verdict_words(self.outcome, sum(self.degrees)),
        )

    def report(self) -> dict[str, object]:
        return {"degree": sum(self.degrees), "outcome": self.outcome}


class Portion(Pending):
    """A group's result, waiting for any of its players to share it out."""

    kind = "portion"

    group: tuple[str, ...]
    among: tuple[str, ...]
    points: int
    stress: bool = False
    contest: str | None = None
    # They are competition points, which are not damage and go with their competition.
    by_points: bool = False

    def seen_by(self, viewer: Viewer, state: State) -> Self:
        return self

    def waits_for(self, viewer: Viewer) -> bool:
        return any(map(viewer.controls, self.group))

    def sharers(self, state: State) -> list[Sheet]:
        return [sheet for id in self.among if (sheet := state.get(Sheet, id)) and not sheet.hidden]

    def question(self, state: State) -> Words:
        names = joined(sheet.name for sheet in self.sharers(state))
        if self.stress:
            return _("Share {n} stress among {names}.", n=self.points, names=names)
        if self.by_points:
            return _("Share {n} lost points among {names}.", n=self.points, names=names)
        return _("Share {n} damage among {names}.", n=self.points, names=names)

    def deal(self, play: Play, shares: dict[str, int]) -> None:
        contest = play.state.get(Contest, self.contest)
        if self.by_points and contest is None:
            play.tell(Unscored(reason="over"), EVERYONE)
            return
        for sheet in self.sharers(play.state):
            if self.stress:
                shift(play, sheet, "stress", shares.get(sheet.id, 0))
            else:
                harm(play, contest, sheet, shares.get(sheet.id, 0))


def groupable(state: State) -> list[Roll]:
    """Each character's last open roll of this round; in a competition, only those made in it."""
    clock = state.one(Clock)
    now = [roll for roll in state.all(Roll) if (roll.scene, roll.round) == (clock.scene, clock.round)]
    last = {roll.character: roll for roll in now if roll.sight == "open"}.values()
    return [roll for roll in last if not roll.grouped and (not clock.acted or roll.character in clock.acted)]


class Group(Command):
    word = "group"
    title = _("Group the rolls")
    summary = _("Add up the degrees of this round's rolls, and count the sum in place of each.")
    gm_only = True

    characters: Annotated[
        tuple[str, ...],
        Ask(
            _("Whose last rolls"),
            _("All who rolled this round, if blank."),
            positional=True,
            choices=player_characters,
        ),
    ] = ()

    def decide(self, play: Play) -> None:
        needs(play, "grouping")
        rolls = groupable(play.state)
        if self.characters:
            rolls = [open_roll(play, sheet, None) for sheet in chosen(play, self.characters)]
        if len(rolls) < 2 or len({roll.contest for roll in rolls}) > 1:
            raise Impossible(_("Grouping needs two or more characters' rolls, from the same test."))
        if rolls[0].contest and play.state.get(Contest, rolls[0].contest) is None:
            raise Impossible(_("That competition is over, so its rolls cannot be grouped."))
        waiting = {id for portion in play.state.all(Portion) for id in portion.group}
        play.rule(
            waiting.isdisjoint(roll.character for roll in rolls),
            _("Their last group result is still to be shared out. Do that first."),
        )
        order = list(play.state.records)
        rolls.sort(key=lambda roll: order.index(roll.id))
        for roll in reversed(rolls):
            reopen(play, roll)
        names = tuple(name_of(play.state, roll.character) for roll in rolls)
        result = Grouped(names=names, degrees=tuple(roll.degree for roll in rolls))
        play.tell(result, EVERYONE)
        for roll in rolls:
            take_effect(play, play.edit(roll, grouped=True))
        with announcing(play):
            _score(play, rolls, sum(result.degrees))
            _pay_stakes(play, rolls, sum(result.degrees), result.outcome)


def _score(play: Play, rolls: list[Roll], degree: int) -> None:
    """The sum as a competition's score, and as points to share out."""
    contest = play.state.get(Contest, rolls[0].contest)
    style = contest.style if contest else "track"
    if contest and style == "track":
        mark(play, contest, int(degree > 0), int(degree < 0))
    if contest and style == "skirmish" and degree > 0:
        mow(play, contest, degree)
    elif degree and (style != "track" or any(roll.stake.effect == "damage" for roll in rolls)):
        group = tuple(roll.character for roll in rolls)
        foes = [roll.stake.target for roll in rolls if roll.stake.target]
        if contest and contest.foes:
            foes = [foe.id for foe in contest.standing(play.state, contest.foes)]
        portion = Portion(
            id="",
            group=group,
            among=tuple(dict.fromkeys(foes)) if degree > 0 else group,
            points=abs(degree),
            stress=style == "skirmish",
            contest=contest and contest.id,
            by_points=style == "points",
        )
        if len(portion.among) > 1:
            play.put(portion.edit(id=play.new_id("p", EVERYONE)))
        else:
            portion.deal(play, dict.fromkeys(portion.among, abs(degree)))


def _pay_stakes(play: Play, rolls: list[Roll], degree: int, outcome: str) -> None:
    """Any effect but damage has the size of the sum, and falls once on each character that it was for."""
    stakes = {}
    for roll in rolls:
        effect, target = roll.stake.effect, roll.stake.target
        if effect not in (None, "damage"):
            on_target = target and effect != "range" and (degree > 0 or effect == "modification")
            stakes[effect, target if on_target else roll.character] = roll
    for roll in stakes.values():
        plain = roll.untraded().edit(stressed=False, spell=False, stake=roll.stake.edit(weapon=None))
        pay_stake(play, plain.edit(verdict=roll.judged.edit(outcome=outcome, degree=degree)))


def _sharers(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    portions = [each for each in state.all(Portion) if each.waits_for(viewer)]
    return [(sheet.id, sheet.name) for portion in portions[:1] for sheet in portion.sharers(state)]


class Shared(Event):
    key = "chassis.shared.1"

    def words(self) -> Words:
        return _("The group's result is shared out.")


class Share(Command):
    word = "share"
    title = _("Share out a group's result")
    summary = _("Say who takes how much of a grouped result. With no shares, it is split evenly.")
    gm_only = False

    to: Annotated[dict[str, int], Ask(_("Shares"), _("Such as Ruth=2."), choices=_sharers)] = Field(
        default_factory=dict
    )

    def decide(self, play: Play) -> None:
        portions = play.state.all(Portion)
        if not portions:
            raise Impossible(_("There is no group result to share. The GM must group the rolls first."))
        portion = next((each for each in portions if each.waits_for(play.actor)), None)
        if portion is None:
            raise NotAllowed(_("Only those who rolled, or the GM, can share that out."))
        ids = [sheet.id for sheet in portion.sharers(play.state)]
        shares = {play.character(Sheet, name).id: points for name, points in self.to.items()}
        if not shares:
            shares = {id: (portion.points + len(ids) - 1 - place) // len(ids) for place, id in enumerate(ids)}
        elif sum(shares.values()) != portion.points or min(shares.values()) < 0 or set(shares) - set(ids):
            raise Impossible(joined((_("Those shares do not fit."), portion.question(play.state)), " "))
        play.remove(portion)
        play.tell(Shared(), EVERYONE)
        with announcing(play):
            portion.deal(play, shares)
