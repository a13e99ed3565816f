"""A benefit now, at the price of handicaps later or of an ability."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field

from tablewright.games.chassis.book.benefits import Benefit, helpful, read_benefit
from tablewright.games.chassis.book.settings import FACULTIES, optional_rule, step_of
from tablewright.games.chassis.checks.bargains import Bargaining
from tablewright.games.chassis.sheets.qualifying import disqualify
from tablewright.games.chassis.state.reserves import give
from tablewright.games.chassis.state.sheet import Quality, Sheet, every_quality, in_play, own_qualities
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, Tile
from tablewright.kernel.glossary import Term
from tablewright.kernel.names import folded
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible


class ForBenefit(Bargaining):
    benefit: Annotated[
        str | None,
        Ask(_("Benefit"), _("Such as +2, reroll or action."), choices=helpful, free=True, typing_help=True),
    ] = None
    amount: Annotated[int, Field(ge=1), Ask(_("How many"), rare=True)] = 1

    def usual_benefit(self, play: Play) -> str:
        return f"+{2 * step_of(play.state)}"

    def pinned(self, play: Play, sheet: Sheet) -> Self:
        benefit = read_benefit(play.state, self.benefit or self.usual_benefit(play), self.amount)
        if benefit.harmful:
            raise Impossible(_("That is a handicap. Name a benefit, such as +2 or reroll."))
        return self.edit(benefit=benefit.written, amount=benefit.amount)

    @property
    def gift(self) -> Benefit:
        return Benefit.from_written(self.benefit or "", self.amount)


class Assist(ForBenefit):
    word = "assist"
    title = _("Ask for assistance")
    summary = _("Take one benefit now. The GM holds two like handicaps to use later.")
    gm_only = False
    part_of = optional_rule("assisting", _("Assisting"), 19)
    tiles = (Tile(FACULTIES, 30),)

    @offered(Sheet, 90, when=in_play)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not viewer.gm:
            yield cls.offer(args={"character": sheet.id}, asks=("benefit",), cost=_("two handicaps later"))

    def deal(self) -> Words:
        values = {"benefit": self.gift.words(), "handicaps": self._price.words()}
        return _("{benefit} now, at the price of {handicaps}", **values)

    @property
    def _price(self) -> Benefit:
        return self.gift.handicap().edit(amount=2 * self.amount)

    def strike(self, play: Play, sheet: Sheet) -> None:
        give(play, sheet, self.gift, source="assisting")
        give(play, sheet, self._price, source="assisting", gm_holds=True, waits=False)


def _abilities(state: State, character: str) -> list[tuple[str, Words]]:
    return own_qualities(state, character, lambda sheet, quality: quality.question == "ability")


class Sacrifice(ForBenefit):
    word = "sacrifice"
    title = _("Sacrifice an ability")
    summary = _("Erase an ability for good, for a benefit to the next action: by default, a success.")
    gm_only = False
    part_of = optional_rule("sacrificing", _("Sacrificing"), 24)
    tiles = (Tile(FACULTIES, 70, needs=lambda sheet: sheet.answers("ability")),)

    ability: Annotated[
        str, Ask(_("Quality"), positional=True, choices=every_quality, for_character=_abilities)
    ]

    @offered(Sheet, 100, when=in_play)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not viewer.gm and sheet.answers("ability"):
            yield cls.offer(args={"character": sheet.id}, asks=("ability", "benefit"))

    def usual_benefit(self, play: Play) -> str:
        return "success"

    def pinned(self, play: Play, sheet: Sheet) -> Self:
        return super().pinned(play, sheet).edit(ability=sheet.spellings()[self._ability(sheet)])

    def _ability(self, sheet: Sheet) -> Quality:
        """Of several qualities with these words, only the ability can be meant."""
        alike = (each for each in sheet.qualities if folded(each.text) == folded(self.ability))
        return next((each for each in alike if each.question == "ability"), None) or sheet.quality(
            self.ability
        )

    def deal(self) -> Words:
        return _("lose “{ability}”, for {benefit}", ability=self.ability, benefit=self.gift.words())

    def strike(self, play: Play, sheet: Sheet) -> None:
        quality = self._ability(sheet)
        play.rule(quality.question == "ability", _("“{text}” is not an ability.", text=quality.text))
        disqualify(play, sheet, quality)
        waits = self.gift.what in ("success", "critical", "modifier")
        give(play, sheet, self.gift, source="sacrificing", waits=waits)


TERMS = (
    Term(
        _("Assisting"),
        _(
            "A player asks the GM for one benefit now. In return the GM gets two handicaps of the same "
            "weight, to use against that character at will."
        ),
        play="assist Ruth --benefit +2 --now",
        also="devil's bargain",
        ours=_(
            "Each handicap is the benefit reversed: a penalty for a bonus, stress for "
            "emphasis, a forced reroll for a reroll."
        ),
        chapter=_("Faculties"),
        place=8,
    ),
    Term(
        _("Sacrificing"),
        _(
            "A character gives up an ability for ever, in return for one great moment: the sword "
            "snaps, but the blow lands."
        ),
        play='sacrifice Ruth "Old shield" --benefit critical --now',
        ours=_("The GM picks the benefit. The table suggests an automatic success."),
        chapter=_("Faculties"),
        place=14,
    ),
)
