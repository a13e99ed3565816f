"""Taking a lasting disability to be rid of damage or stress."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field

from tablewright.games.chassis.book.settings import FACULTIES, optional_rule
from tablewright.games.chassis.checks.bargains import Bargaining
from tablewright.games.chassis.checks.effects import harm
from tablewright.games.chassis.checks.revising import changeable
from tablewright.games.chassis.sheets.qualifying import qualify
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.healing import past_healing
from tablewright.games.chassis.state.pools import shift
from tablewright.games.chassis.state.rolls import LOSSES, Roll, roller_of
from tablewright.games.chassis.state.sheet import Sheet, in_play
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, Tile
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted
from tablewright.refusal import Impossible, Unreadable

Disability = Annotated[str, Ask(_("New disability"), positional=True)]


def _by_points(play: Play, sheet: Sheet) -> Contest | None:
    """The competition where this character has lost points that are not hit points."""
    return next((each for each in play.state.all(Contest) if each.lost.get(sheet.id, 0) > 0), None)


class Agonize(Bargaining):
    word = "agonize"
    title = _("Trade damage for a disability")
    summary = _("Win back lost hit points or competition points, and write a new disability on the sheet.")
    gm_only = False
    part_of = optional_rule("agonizing", _("Agonizing"), 18)
    tiles = (Tile(FACULTIES, 50, needs=lambda sheet: sheet.damage),)

    disability: Disability
    damage: Annotated[int | None, Field(ge=1), Ask(_("Damage to cancel"), _("All of it, if blank."))] = None
    points: Annotated[int | None, Field(ge=1), Ask(_("Competition points to win back"), rare=True)] = None

    @offered(Sheet, 200, when=in_play)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if viewer.gm and sheet.damage and not past_healing(state, sheet):
            args = {"character": sheet.id, "damage": sheet.damage}
            yield cls.offer(_("Offer a disability for damage"), args, ("disability", "damage"))

    @offered(Roll, 90, when=changeable)
    def beside_roll(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        contest = state.get(Contest, roll.contest)
        if not (viewer.gm and roll.outcome in LOSSES and contest and contest.foes):
            return
        if contest.style == "combat":
            yield from cls.beside_sheet.method(cls, roller_of(state, roll), state, viewer)
        elif (lost := contest.lost.get(roll.character, 0)) > 0:
            args = {"character": roll.character, "points": lost}
            yield cls.offer(_("Offer a disability for points"), args, ("disability", "points"))

    def pinned(self, play: Play, sheet: Sheet) -> Self:
        if self.points and self.damage:
            raise Unreadable(_("Give either damage or competition points."))
        if self.points:
            return self
        contest = _by_points(play, sheet)
        if contest and (self.damage or 0) <= contest.lost[sheet.id]:
            return self.edit(damage=None, points=self.damage or contest.lost[sheet.id])
        if not (contest or sheet.damage):
            raise Impossible(_("{name} has no damage to cancel.", name=sheet.name))
        return self.edit(damage=self.damage or sheet.damage)

    def deal(self) -> Words:
        if self.points:
            return counted(
                "win back {n} point, and take “{disability}”",
                "win back {n} points, and take “{disability}”",
                self.points,
                disability=self.disability,
            )
        return _("be rid of {n} damage, and take “{disability}”", n=self.damage, disability=self.disability)

    def strike(self, play: Play, sheet: Sheet) -> None:
        points = self.points or self.damage or 0
        if (contest := _by_points(play, sheet)) and contest.lost[sheet.id] >= points:
            harm(play, contest, sheet, -points)
        elif self.points:
            raise Impossible(_("{name} has not lost that many points in a competition.", name=sheet.name))
        else:
            shift(play, sheet, "damage", -points)
        qualify(play, sheet, "disability", self.disability)


class Afflict(Bargaining):
    word = "afflict"
    title = _("Trade stress for a disability")
    summary = _("Be rid of stress, and write a new disability on the sheet.")
    gm_only = False
    part_of = optional_rule("afflicting", _("Afflicting"), 22)
    tiles = (Tile(FACULTIES, 60, needs=lambda sheet: sheet.stress),)

    disability: Disability
    stress: Annotated[int | None, Field(ge=1), Ask(_("Stress to cancel"), _("All of it, if blank."))] = None

    @offered(Sheet, 190, when=in_play)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if viewer.gm and sheet.stress:
            args = {"character": sheet.id, "stress": sheet.stress}
            yield cls.offer(_("Offer a disability for stress"), args, ("disability", "stress"))

    def pinned(self, play: Play, sheet: Sheet) -> Self:
        if not sheet.stress:
            raise Impossible(_("{name} has no stress to cancel.", name=sheet.name))
        return self.edit(stress=self.stress or sheet.stress)

    def deal(self) -> Words:
        return _("be rid of {n} stress, and take “{disability}”", n=self.stress, disability=self.disability)

    def strike(self, play: Play, sheet: Sheet) -> None:
        shift(play, sheet, "stress", -(self.stress or 0))
        qualify(play, sheet, "disability", self.disability)


_OFFER = _("The GM offers an amount and a disability, and the player accepts or declines.")
TERMS = (
    Term(
        _("Agonizing"),
        _(
            "During a competition, a character wins back lost points or hit points by taking a lasting "
            "disability."
        ),
        given="fight Ruth --foe Guard; check Ruth --faces 2",
        play='agonize Ruth "Cracked ribs"; accept Ruth',
        also="agonising",
        ours=_OFFER,
        chapter=_("Faculties"),
        place=7,
    ),
    Term(
        _("Afflicting"),
        _("A character sheds built-up stress by taking a lasting disability of like weight."),
        play="afflict Ruth Insomnia --stress 10; accept Ruth",
        ours=_OFFER,
        chapter=_("Faculties"),
        place=12,
    ),
)
