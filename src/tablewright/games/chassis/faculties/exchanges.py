"""What a character can give up or take on in return for something else."""

from typing import Annotated, Literal, Self

from pydantic import Field

from tablewright.games.chassis.book.benefits import Benefit, helpful, read_benefit
from tablewright.games.chassis.book.settings import step_of
from tablewright.games.chassis.checks.bargains import Bargaining
from tablewright.games.chassis.checks.effects import harm
from tablewright.games.chassis.sheets.qualifying import AQuality, disqualify, qualify
from tablewright.games.chassis.state.clock import Clock, take_turn
from tablewright.games.chassis.state.contest import Contest, announcing, contest_of
from tablewright.games.chassis.state.labels import not_wounded
from tablewright.games.chassis.state.pools import POOLS, pass_on_temporary, shift, spend
from tablewright.games.chassis.state.reserves import give, reserves_of
from tablewright.games.chassis.state.sheet import Sheet, alive, with_faculty
from tablewright.kernel.command import Ask, Command, OwnCharacter, any_character, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, counted
from tablewright.refusal import Impossible, NotAllowed, Unreadable

Ally = Annotated[str, Ask(_("Ally"), positional=True, choices=any_character)]
Disability = Annotated[str, Ask(_("New disability"), positional=True)]


def _ally(play: Play, sheet: Sheet, typed: str) -> Sheet:
    ally = play.character(Sheet, typed)
    if ally.id == sheet.id:
        raise Impossible(_("That is for somebody else's good. Name an ally."))
    if ally.hidden != sheet.hidden:
        raise Impossible(_("One of them is hidden, and this would show it. Unhide them first."))
    return alive(play, ally)


class _ForBenefit(Bargaining):
    benefit: Annotated[
        str | None, Ask(_("Benefit"), _("Such as +2, reroll or action."), choices=helpful, free=True)
    ] = None
    amount: Annotated[int, Field(ge=1), Ask(_("How many"), rare=True)] = 1

    def _usual(self, play: Play) -> str:
        return f"+{2 * step_of(play.state)}"

    def pinned(self, play: Play, sheet: Sheet) -> Self:
        benefit = read_benefit(play.state, self.benefit or self._usual(play), self.amount)
        if benefit.harmful:
            raise Impossible(_("That is a handicap. Name a benefit, such as +2 or reroll."))
        return self.edit(benefit=benefit.written, amount=benefit.amount)

    @property
    def gift(self) -> Benefit:
        return Benefit.from_written(self.benefit or "", self.amount)


def _cuts_round_short(play: Play, sheet: Sheet, contest: Contest) -> bool:
    """A second turn begins the next round. At no risk, that would run out everybody's labels and bonuses."""
    acted = play.state.one(Clock).acted
    party = contest.standing(play.state, contest.party)
    return sheet.id in acted and any(each.id not in acted and not each.npc for each in party)


class _InsteadOfActing(_ForBenefit):
    shows = True

    def needs_consent(self, play: Play, sheet: Sheet) -> bool:
        # The usual benefit need not stop the table, but only a competition makes a lost round cost anything.
        contest = contest_of(play.state, sheet.id)
        usual = self.benefit is None and self.amount == 1
        return not (play.actor.gm or (usual and contest and not _cuts_round_short(play, sheet, contest)))

    def begin(self, play: Play, sheet: Sheet) -> None:
        take_turn(play, sheet, counts=True)

    def _stand_by(self, play: Play, sheet: Sheet, helped: Sheet, source: str, rounds: int) -> None:
        play.rule(
            not any(each.source == source for each in reserves_of(play.state, helped.id)),
            _("{name} already has that benefit in hand, and it does not stack.", name=helped.name),
        )
        give(play, helped, self.gift, source=source, rounds=rounds)


class Wait(_InsteadOfActing):
    word = "wait"
    title = _("Wait")
    summary = _("Give up this round's action for a benefit in the next.")
    gm_only = False
    rule = "waiting"

    def deal(self) -> Words:
        return _("wait this round, for {benefit} in the next", benefit=self.gift.words())

    def headline(self, name: str) -> Words:
        return _("{name} waits this round.", name=name)

    def strike(self, play: Play, sheet: Sheet) -> None:
        self._stand_by(play, sheet, sheet, "waiting", rounds=2)


class Support(_InsteadOfActing):
    word = "support"
    title = _("Support an ally")
    summary = _("Give up this round's action for a benefit to an ally in the same round.")
    gm_only = False
    rule = "supporting"

    ally: Ally

    def _usual(self, play: Play) -> str:
        return f"+{step_of(play.state)}"

    def pinned(self, play: Play, sheet: Sheet) -> Self:
        return super().pinned(play, sheet).edit(ally=_ally(play, sheet, self.ally).name)

    def deal(self) -> Words:
        return _(
            "give up this round, so that {ally} has {benefit}", ally=self.ally, benefit=self.gift.words()
        )

    def headline(self, name: str) -> Words:
        return _("{name} gives this round to helping {ally}.", name=name, ally=self.ally)

    def strike(self, play: Play, sheet: Sheet) -> None:
        ally = _ally(play, sheet, self.ally)
        before_a_roll = self.gift.mod or self.gift.what in ("success", "critical")
        if before_a_roll and ally.id in play.state.one(Clock).acted:
            raise Impossible(
                _("{name} has acted this round, so only a reroll can still help.", name=ally.name)
            )
        self._stand_by(play, sheet, ally, "supporting", rounds=1)


class Assist(_ForBenefit):
    word = "assist"
    title = _("Ask for assistance")
    summary = _("Take one benefit now. The GM holds two like handicaps to use later.")
    gm_only = False
    rule = "assisting"

    def deal(self) -> Words:
        values = {"benefit": self.gift.words(), "handicaps": self._price.words()}
        return _("{benefit} now, at the price of {handicaps}", **values)

    @property
    def _price(self) -> Benefit:
        return self.gift.handicap().edit(amount=2 * self.amount)

    def strike(self, play: Play, sheet: Sheet) -> None:
        give(play, sheet, self.gift)
        give(play, sheet, self._price, gm_holds=True, waits=False)


class Sacrifice(_ForBenefit):
    word = "sacrifice"
    title = _("Sacrifice an ability")
    summary = _("Erase an ability for good, for a benefit to the next action: by default, a success.")
    gm_only = False
    rule = "sacrificing"

    ability: AQuality

    def _usual(self, play: Play) -> str:
        return "success"

    def pinned(self, play: Play, sheet: Sheet) -> Self:
        return super().pinned(play, sheet).edit(ability=sheet.spellings()[sheet.quality(self.ability)])

    def deal(self) -> Words:
        return _("lose “{ability}”, for {benefit}", ability=self.ability, benefit=self.gift.words())

    def strike(self, play: Play, sheet: Sheet) -> None:
        quality = sheet.quality(self.ability)
        play.rule(quality.question == "ability", _("“{text}” is not an ability.", text=quality.text))
        disqualify(play, sheet, quality)
        give(play, sheet, self.gift, waits=self.gift.what in ("success", "critical", "modifier"))


def _by_points(play: Play, sheet: Sheet) -> Contest | None:
    """The competition where this character has lost points that are not hit points."""
    return next((each for each in play.state.all(Contest) if each.lost.get(sheet.id, 0) > 0), None)


class Agonize(Bargaining):
    word = "agonize"
    title = _("Trade damage for a disability")
    summary = _("Win back lost hit points or competition points, and write a new disability on the sheet.")
    gm_only = False
    rule = "agonizing"

    disability: Disability
    damage: Annotated[int | None, Field(ge=1), Ask(_("Damage to cancel"), _("All of it, if blank."))] = None
    points: Annotated[int | None, Field(ge=1), Ask(_("Competition points to win back"), rare=True)] = None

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
            not_wounded(play, sheet)
            shift(play, sheet, "damage", -points)
        qualify(play, sheet, "disability", self.disability)


class Afflict(Bargaining):
    word = "afflict"
    title = _("Trade stress for a disability")
    summary = _("Be rid of stress, and write a new disability on the sheet.")
    gm_only = False
    rule = "afflicting"

    disability: Disability
    stress: Annotated[int | None, Field(ge=1), Ask(_("Stress to cancel"), _("All of it, if blank."))] = None

    def pinned(self, play: Play, sheet: Sheet) -> Self:
        if not sheet.stress:
            raise Impossible(_("{name} has no stress to cancel.", name=sheet.name))
        return self.edit(stress=self.stress or sheet.stress)

    def deal(self) -> Words:
        return _("be rid of {n} stress, and take “{disability}”", n=self.stress, disability=self.disability)

    def strike(self, play: Play, sheet: Sheet) -> None:
        shift(play, sheet, "stress", -(self.stress or 0))
        qualify(play, sheet, "disability", self.disability)


class Transferred(Event):
    key = "chassis.transferred.1"

    name: str
    ally: str

    def words(self) -> Words:
        return _("{name} pays double for {ally}'s sake.", name=self.name, ally=self.ally)


class Transfer(Command):
    word = "transfer"
    title = _("Transfer to an ally")
    summary = _("Give an ally emphasis, or take on their stress or damage, at 2 points for each 1.")
    gm_only = False

    character: OwnCharacter
    ally: Ally
    what: Annotated[
        Literal["emphasis", "stress", "damage"],
        Ask(_("What"), positional=True, choices=fixed({**POOLS, "damage": _("Damage")})),
    ] = "emphasis"
    points: Annotated[int, Field(ge=1), Ask(_("Points"), _("What the ally gets. It costs twice this."))] = 1

    def decide(self, play: Play) -> None:
        sheet = with_faculty(play, self.character, "transferring")
        ally = _ally(play, sheet, self.ally)
        if ally.npc and self.what == "stress" and not play.actor.controls(ally.id):
            raise NotAllowed(_("Only the GM knows an NPC's stress, and can move it."))
        if self.what == "damage":
            not_wounded(play, ally)
        play.tell(Transferred(name=sheet.name, ally=ally.name), sheet.audience)
        if self.what == "emphasis":
            spend(play, sheet, "emphasis", 2 * self.points)
            shift(play, ally, "emphasis", self.points)
            pass_on_temporary(play, sheet, ally)
        else:
            with announcing(play):
                shift(play, sheet, self.what, 2 * self.points)
                shift(play, ally, self.what, -self.points)
