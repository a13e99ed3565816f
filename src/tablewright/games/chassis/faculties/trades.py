"""Other uses for the degree of a success: undamaging, graduating and risking."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field

from tablewright.dice.source import Throw, thrown_for
from tablewright.games.chassis.book.modifiers import risked_die
from tablewright.games.chassis.book.settings import GRADUATING, RISKING, optional_rule, stride_of
from tablewright.games.chassis.checks.bargains import Bargaining
from tablewright.games.chassis.checks.billing import billed
from tablewright.games.chassis.checks.revising import OnRoll, WhichRoll, changeable, open_roll, which
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.healing import is_hurt
from tablewright.games.chassis.state.rolls import WINS, Roll
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Offer, Preview, Rolling
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Chart, Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.revising import Lapsed, Revising
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

# The most sides that risking a degree may give a die.
_LARGEST_DIE = 1_000_000


def _success(roll: Roll) -> Roll:
    if roll.outcome not in WINS:
        raise Lapsed(_("Only a success has degree to trade, and that roll is not one."))
    return roll


def _measured(state: State, roll: Roll) -> bool:
    contest = state.get(Contest, roll.contest)
    return contest is not None and contest.style != "track"


def _tradable(roll: Roll, state: State, viewer: Viewer) -> object:
    """A success whose degree counts for something."""
    return (
        changeable(roll, state, viewer)
        and roll.outcome in WINS
        and (_measured(state, roll) or roll.stake.effect)
    )


class Undamage(Bargaining, Revising):
    word = "undamage"
    title = _("Trade damage for an event")
    summary = _("Give up some of a hit's degree to disarm, trip or otherwise harm the foe.")
    gm_only = False
    part_of = optional_rule("undamaging", _("Undamaging"), 16)
    shows = True
    occasion = "traded"

    event: Annotated[str, Ask(_("What happens to the foe"), _("Such as Disarmed."), positional=True)]
    price: Annotated[int, Field(ge=1), Ask(_("Degree that it costs"))]
    roll: WhichRoll = None

    @offered(Roll, 100, when=_tradable)
    def beside_roll(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if roll.degree and (roll.stake.effect == "damage" or _measured(state, roll)):
            yield cls.offer(_("Trade degree for an event"), which(roll), ("event", "price"))

    def pinned(self, play: Play, sheet: Sheet) -> Self:
        return self.edit(roll=open_roll(play, sheet, self.roll).id)

    def deal(self) -> Words:
        return _("give up {n} degree, for “{event}”", n=self.price, event=self.event)

    def headline(self, name: str) -> Words:
        return _("Agreed: “{event}”, for {n} degree.", event=self.event, n=self.price)

    def can_be_struck(self, state: State, sheet: Sheet) -> bool:
        roll = state.get(Roll, self.roll)
        if roll is None or roll.grouped or roll.outcome not in WINS or sheet.fate == "dead":
            return False
        # In a replay, the proposal finds the roll as its acceptance leaves it.
        return self.price <= roll.degree or self.event in roll.events

    def strike(self, play: Play, sheet: Sheet) -> None:
        # Whoever proposed it could change that roll, so a later one does not stop the other from agreeing.
        if (roll := play.state.get(Roll, self.roll)) is None:
            raise Impossible(_("That roll is too old to change. Decline the bargain."))
        if self.event in roll.events:
            # In a replay, the proposal finds the roll as its acceptance leaves it.
            roll = roll.edit(undamaged=max(0, roll.undamaged - self.price))
        self.revise(play, roll)

    def revised(self, play: Play, made: Roll) -> Roll:
        in_combat = _success(made).contest or made.stake.effect == "damage"
        play.rule(in_combat, _("Undamaging is for a hit in combat."))
        if self.price > made.degree:
            raise Impossible(_("That hit has only {n} degree to give up.", n=made.degree))
        return made.edit(undamaged=made.undamaged + self.price, events=(*made.events, self.event))


class Graduate(OnRoll):
    word = "graduate"
    title = _("Trade degree for a bonus")
    summary = _("In a competition, give up 2 degree of a success for each +1 on the next roll.")
    gm_only = False
    part_of = GRADUATING
    occasion = "traded"

    bonus: Annotated[int, Field(ge=1), Ask(_("Bonus for the next roll"))] = 1

    @offered(Roll, 120, when=_tradable)
    def beside_roll(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if _measured(state, roll) and (bonus := min(stride_of(state), (roll.degree - 1) // 2)) > 0:
            label = _("+{n} on the next roll", n=bonus)
            yield cls.offer(label, which(roll, bonus=bonus), cost=_("{n} degree", n=2 * bonus))

    def revised(self, play: Play, made: Roll) -> Roll:
        play.rule(_success(made).contest, _("Graduating is for competitions, and this roll is in none."))
        if made.degree - 2 * self.bonus < 1:
            raise Impossible(
                _(
                    "That costs {n} degree and must leave 1, but the roll has {has}.",
                    n=2 * self.bonus,
                    has=made.degree,
                )
            )
        return made.edit(banked=made.banked + self.bonus)


class Risked(Event):
    key = "chassis.risked.1"

    degree: int
    sides: int
    face: int

    def words(self) -> Words:
        return _("Degree {degree} becomes a D{sides}, which shows {face}.", **self.model_dump())


def _can_risk(roll: Roll) -> bool:
    untouched = roll.risked is None and not roll.undamaged and not roll.banked
    return roll.outcome in WINS and untouched and roll.degree >= 2 and risked_die(roll.degree) <= _LARGEST_DIE


def _could_gain(state: State, roll: Roll) -> bool:
    """The die has a face above the degree, and more degree would still do something."""
    if risked_die(roll.degree) <= roll.degree:
        return False
    if roll.stake.effect == "healing":
        patient = state.get(Sheet, roll.stake.target or roll.character)
        return patient is not None and is_hurt(patient)
    contest = state.get(Contest, roll.contest)
    if roll.stake.effect not in (None, "damage"):
        return True
    if contest is None:
        target = state.get(Sheet, roll.stake.target)
        return target is None or not target.is_down(state)
    return not (contest.result(state) or contest.has_felled(state, roll.stake.target))


class Risk(Rolling, OnRoll):
    word = "risk"
    title = _("Risk the degree")
    summary = _("Swap a success's degree for a die with about the same average: 5 becomes 1D8.")
    gm_only = False
    part_of = RISKING
    occasion = "risked"

    @offered(Roll, 110, when=_tradable)
    def beside_roll(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if _can_risk(roll) and _could_gain(state, roll):
            cost = _("degree {n} becomes 1D{sides}", n=roll.degree, sides=risked_die(roll.degree))
            yield cls.offer(args=which(roll), cost=cost)

    def decide(self, play: Play) -> None:
        before, after = self.revise(play, self.found(play))
        play.tell(Risked(degree=before.degree, sides=risked_die(before.degree), face=after.degree), EVERYONE)

    def revised(self, play: Play, made: Roll) -> Roll:
        with thrown_for(lambda: _risking(play.state, made)):
            [face] = play.dice.faces(1, _die_for(made))
        return made.edit(risked=face - made.degree)

    def preview(self, play: Play) -> Preview:
        sides = _die_for(roll := self.found(play))
        odds = _(
            "{roll}: {better} for a higher degree, {worse} for a lower",
            roll=billed(play.state, roll),
            better=f"{(sides - roll.degree) / sides:.0%}",
            worse=f"{(roll.degree - 1) / sides:.0%}",
        )
        return Preview(odds, dice=(sides,), throw=_risking(play.state, roll), brief=odds)


def _die_for(roll: Roll) -> int:
    if not _can_risk(_success(roll)):
        raise Impossible(_("Only a degree of 2 or more can be risked, once, and before any trade."))
    return risked_die(roll.degree)


def _risking(state: State, roll: Roll) -> Throw:
    return Throw(_("{roll}: this die is the new degree", roll=billed(state, roll)))


_BEFORE = _("The player must choose between the number and the die before the die is thrown.")
_RISKS = Chart(
    _("What a number can be swapped for"),
    (_("Number"), _("Die")),
    tuple((n, f"1D{risked_die(n)}") for n in range(2, 8)),
)

TERMS = (
    Term(
        _("Undamaging"),
        _(
            "After a hit, the player gives up some of its degree to do something else to the foe, such "
            "as trip or disarm them. The GM says how many points that takes."
        ),
        given="fight Ruth --foe Guard; check Ruth --faces 11",
        play="undamage Ruth Disarmed --price 4 --now",
        also="disarm",
        ours=[
            _(
                "Undamaging may cost the whole degree, which is the only way for a hit to do no damage. What"
                " it does to the foe stays on them as a label for a round."
            ),
            _(
                "If a roll is changed so that its degree can no longer pay for undamaging or graduating, "
                "that trade is cancelled."
            ),
        ],
        chapter=_("Faculties"),
        place=5,
    ),
    Term(
        _("Risking"),
        _(
            "A player swaps a fixed bonus or degree for a die with about the same average, and takes "
            "what comes."
        ),
        given="check Ruth --faces 11",
        play="risk Ruth; check Ruth --mod +3 --risk",
        also="risking / securing",
        charts=(_RISKS,),
        ours=[
            _(
                "A fixed number of 2 or more can be risked. Double it and subtract 2 to find the die, so 5 "
                "becomes 1D8."
            ),
            _BEFORE,
        ],
        chapter=_("Faculties"),
        place=9,
    ),
    Term(
        _("Securing"),
        _("A player swaps a bonus die for a fixed number near its average: +1D6 becomes +3."),
        play="check Ruth --mod +1D6 --secure",
        ours=[_("The number is the die's mean, rounded down."), _BEFORE],
        chapter=_("Faculties"),
        place=10,
    ),
    Term(
        _("Graduating"),
        _(
            "In a competition, a player trades accuracy for force, or force for accuracy, at two for "
            "one. Taking -2 on the roll adds 1 to the degree of a success; giving up 2 degree of a "
            "success adds +1 to the next roll."
        ),
        given="fight Ruth --foe Guard",
        play="check Ruth --graduate 1 --faces 10; graduate Ruth",
        ours=[
            _(
                "The -2 only decides whether the action succeeds. The degree is worked out without "
                "it and then raised, since otherwise the trade would always lose."
            ),
            _(
                "A graduated roll that fails takes its degree from its total without the -2, and that degree"
                " is always -1 or worse."
            ),
            _("A player who gives up degree for a bonus on the next roll must keep a degree of at least 1."),
        ],
        chapter=_("Faculties"),
        place=13,
    ),
)
