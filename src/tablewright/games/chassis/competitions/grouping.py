"""Adding the party's degrees into one result, which the players then share out."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated

from tablewright.dice.source import Throw, thrown_for
from tablewright.games.chassis.book.settings import optional_rule
from tablewright.games.chassis.checks.aiming import is_blow, standing_foes
from tablewright.games.chassis.checks.effects import Cast, damage_minions, mark, pay_stake
from tablewright.games.chassis.checks.judging import base_in
from tablewright.games.chassis.checks.revising import open_roll
from tablewright.games.chassis.competitions.sharing import Portion, hand_over
from tablewright.games.chassis.state.clock import Clock, round_in
from tablewright.games.chassis.state.contest import Contest, announcing, contest_with
from tablewright.games.chassis.state.degree import Effect
from tablewright.games.chassis.state.rolls import Roll, verdict_words
from tablewright.games.chassis.state.sheet import chosen, name_of, player_characters
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import TABLE_MENU, Ask, Offer, Preview, Rolling, Tile
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.revising import Revising
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible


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


class Pooled(Event):
    key = "chassis.pooled.1"

    def words(self) -> Words:
        return _("What each roll did alone is taken back.")


def groupable(state: State) -> list[Roll]:
    """Each character's last open roll of this round; in a competition, only those made in it."""
    clock = state.one(Clock)
    last = {roll.character: roll for roll in state.all(Roll) if roll.sight == "open"}

    def is_current(roll: Roll) -> bool:
        contest = state.get(Contest, roll.contest) or contest_with(state, roll.character)
        if contest and (roll.character not in clock.acted or roll.contest not in (None, contest.id)):
            return False
        return (roll.scene, roll.round) == (clock.scene, round_in(state, contest))

    rolls = [roll for roll in last.values() if not roll.grouped and is_current(roll)]
    return [roll for roll in rolls if roll.character in clock.acted] or rolls


def _summed(state: State, rolls: list[Roll]) -> Grouped:
    names = tuple(name_of(state, roll.character) for roll in rolls)
    return Grouped(names=names, degrees=tuple(roll.degree for roll in rolls))


def _waiting_to_share(state: State, characters: list[str]) -> bool:
    return any(not set(portion.group).isdisjoint(characters) for portion in state.all(Portion))


class Group(Rolling, Revising):
    word = "group"
    title = _("Group the rolls")
    summary = _("Add up the degrees of this round's rolls, and count the sum in place of each.")
    gm_only = True
    part_of = optional_rule("grouping", _("Grouping"), 8)
    tiles = (Tile(TABLE_MENU, 40),)
    occasion = ""

    characters: Annotated[
        tuple[str, ...],
        Ask(
            _("Whose last rolls"),
            _("All who rolled this round, if blank."),
            positional=True,
            choices=player_characters,
            typing_help=True,
        ),
    ] = ()

    @offered(Contest, 30)
    def beside_contest(cls, contest: Contest, state: State, viewer: Viewer) -> Iterator[Offer]:
        rolls = [roll for roll in groupable(state) if roll.contest == contest.id]
        for side in (contest.party, contest.foes) if contest.result(state) != "tied" else ():
            ids = [roll.character for roll in rolls if roll.character in side]
            if len(ids) < 2 or _waiting_to_share(state, ids):
                continue
            label = _("Group this round's rolls")
            if contest.between_players(state):
                label = _("Group the rolls of {names}", names=joined(name_of(state, id) for id in ids))
            # Asking whose brings up the preview of the sum, and of what it takes back.
            yield cls.offer(label, {"characters": ids}, ("characters",))

    def _rolls(self, play: Play) -> list[Roll]:
        rolls = groupable(play.state)
        if self.characters:
            rolls = [open_roll(play, sheet, None) for sheet in chosen(play, self.characters)]
        if len(rolls) < 2 or len({roll.contest for roll in rolls}) > 1:
            raise Impossible(_("Grouping needs two or more characters' rolls, from the same test."))
        if rolls[0].contest and play.state.get(Contest, rolls[0].contest) is None:
            raise Impossible(_("That competition is over, so its rolls cannot be grouped."))
        if (contest := play.state.get(Contest, rolls[0].contest)) and any(
            roll.character in contest.opponents(rolls[0].character) for roll in rolls
        ):
            raise Impossible(_("Those rolls were made against each other. Name the characters of one side."))
        play.rule(
            not _waiting_to_share(play.state, [roll.character for roll in rolls]),
            _("Their last group result is still to be shared out. Do that first."),
        )
        return sorted(rolls, key=lambda roll: play.state.places[roll.id])

    def preview(self, play: Play) -> Preview:
        return Preview(_summed(play.state, self._rolls(play)).words())

    def decide(self, play: Play) -> None:
        rolls = self._rolls(play)
        self.revise(play, rolls[0], *(each.origin for each in rolls[1:]))
        if not all(roll.pooled for roll in rolls):
            # This is the first check. The replay comes here again, with what each roll did alone left undone.
            return
        result = _summed(play.state, rolls)
        play.tell(result, EVERYONE)
        if any(roll.contest or roll.stake.effect or roll.spell for roll in rolls):
            play.tell(Pooled(), EVERYONE)
        for roll in rolls:
            play.edit(roll, grouped=True)
        with announcing(play):
            _score(play, rolls, sum(result.degrees))
            _pay_stakes(play, rolls, sum(result.degrees), result.outcome)

    def revised(self, play: Play, made: Roll) -> Roll:
        return made.edit(pooled=True)


def _score(play: Play, rolls: list[Roll], degree: int) -> None:
    """The sum as a competition's score, and as damage or stress to share out."""
    contest = play.state.get(Contest, rolls[0].contest)
    style = contest.style if contest else "track"
    group = tuple(roll.character for roll in rolls)
    casters = tuple(roll.character for roll in rolls if roll.spell)
    harms = style != "track" or any(roll.stake.effect == "damage" for roll in rolls)
    portion = Portion(id="", group=group, among=group, points=abs(degree), contest=contest and contest.id)
    if not degree and (casters or style == "skirmish"):
        with thrown_for(lambda: Throw(_("One die for the whole group's neutral"))):
            portion = portion.edit(points=play.dice.faces(1, base_in(rolls[0]).one_die)[0])
    if casters:
        play.tell(Cast(works=degree >= 0), EVERYONE)
    if contest and style == "track":
        mark(play, contest, int(degree > 0), int(degree < 0), by=group[0])
    if contest and style == "skirmish":
        if degree >= 0:
            damage_minions(play, contest, portion.points)
        if degree <= 0:
            hand_over(play, portion.edit(stress=True))
    elif casters and degree <= 0 and (casters == group or not (harms and degree)):
        hand_over(play, portion.edit(among=casters, stress=True))
    elif degree and harms:
        among = _foes(play, rolls, contest) if degree > 0 else group
        hand_over(play, portion.edit(among=among, by_points=style == "points"))


def _foes(play: Play, rolls: list[Roll], contest: Contest | None) -> tuple[str, ...]:
    if contest and contest.foes:
        return tuple(foe.id for foe in standing_foes(play.state, contest, rolls[0].character))
    return tuple(
        dict.fromkeys(roll.stake.target for roll in rolls if roll.stake.target and is_blow(roll.stake))
    )


def _pay_stakes(play: Play, rolls: list[Roll], degree: int, outcome: str) -> None:
    """Any other effect has the size of the sum. Points are shared out, and the rest falls once on each."""
    stakes = defaultdict[Effect, dict[str, Roll]](dict)
    for roll in rolls:
        effect, target = roll.stake.effect, roll.stake.target
        if effect and effect != "damage" and not (roll.spell and degree < 0):
            helps = degree > 0 or roll.spell
            on_target = effect != "range" and (helps or effect == "modification")
            stakes[effect][target if target and on_target else roll.character] = roll
    group = tuple(roll.character for roll in rolls)
    for effect, on_each in stakes.items():
        if len(on_each) > 1 and (degree > 0 if effect == "healing" else degree and effect == "reservation"):
            points = abs(degree) * max(roll.stake.unit for roll in on_each.values())
            gain = None if degree < 0 else "healing" if effect == "healing" else "emphasis"
            portion = Portion(id="", group=group, among=tuple(on_each), points=points)
            hand_over(play, portion.edit(stress=degree < 0, gain=gain))
            continue
        for roll in on_each.values():
            plain = roll.untraded().edit(stressed=False, stake=roll.stake.edit(weapon=None))
            pay_stake(play, plain.edit(verdict=roll.judged.edit(outcome=outcome, degree=degree)))


TERMS = (
    Term(
        _("Grouping"),
        _(
            "The GM lets the party pool its rolls. Their degrees are added into one result, and the players "
            "choose how to spread it: over the foes if it is good, among themselves if it is bad."
        ),
        given="fight Ruth Ivo --foe Guard; check Ruth --faces 7; check Ivo --faces 2",
        play="group; share --to Ruth=1 --to Ivo=2",
        ours=[
            _("The degrees of failures are negative, so they reduce the group's sum."),
            _(
                "The degrees are added without extreme degree, weapons or armour. In a race, the sum counts "
                "as one success or one failure."
            ),
            _(
                "Healing, emphasis and stress are shared out, as damage is. A range, a duration or a "
                "modification is not shared: each character that it affects gets the whole sum."
            ),
            _(
                "The sum decides whether a power works, and the casters share the stress that it causes. If "
                "others in the group were fighting, a negative sum is damage to the group instead."
            ),
            _(
                "A sum of 0 is a neutral. If a skirmish or a power then calls for a die, one is thrown for "
                "the whole group."
            ),
        ],
        chapter=_("Prerogatives"),
        place=10,
    ),
)
