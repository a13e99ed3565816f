"""Competitions that are fights: by hit points, or against a crowd."""

from collections.abc import Iterator
from typing import Annotated

from tablewright.games.chassis.book.settings import optional_rule
from tablewright.games.chassis.competitions.foes import (
    MOST_FALLEN,
    Foes,
    Show,
    Size,
    foes_called,
    shown_if_wanted,
)
from tablewright.games.chassis.competitions.starting import Positive, Starting, unengaged
from tablewright.games.chassis.sheets.adjusting import gear
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.degree import ONE_DIE, armours, weapons
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _


class Fight(Starting):
    word = "fight"
    title = _("Start a combat")
    summary = _("A competition by hit points: a success damages a foe, and a failure damages the roller.")
    gm_only = True

    foe: Foes
    size: Size = None
    weapon: Annotated[str | None, Ask(_("The foes' weapon"), choices=weapons, free=True, rare=True)] = None
    armour: Annotated[str | None, Ask(_("The foes' armour"), choices=armours, free=True, rare=True)] = None
    hide_hp: Annotated[bool, Ask(_("Hide the foes' hit points"))] = False
    show: Show = None

    @offered(None, 50)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        if unengaged(state):
            yield cls.offer(_("Combat"), asks=("foe", "size", "armour", "hide_hp"))

    def _contest(self, play: Play) -> tuple[Contest, list[Sheet]]:
        given = gear(self.weapon, self.armour, hp_hidden=self.hide_hp or None)
        foes = foes_called(play, self.foe, self.size, (), **given)
        return Contest(id="", style="combat", party=()), shown_if_wanted(
            play, foes, self.show, unopposed=True
        )


class Skirmish(Starting):
    word = "skirmish"
    title = _("Start a skirmish")
    summary = _("Fight a crowd of minions: successes mow them down, and failures bring stress, not damage.")
    gm_only = True
    part_of = optional_rule("skirmish", _("Skirmish"), 1)

    minions: Annotated[Positive, Ask(_("How many"))]
    hp: Annotated[Positive, Ask(_("Hit points of each"))] = 2

    @offered(None, 60)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        if unengaged(state):
            yield cls.offer(_("Skirmish"), {"minions": 8, "hp": 2}, ("minions", "hp"))

    def _contest(self, play: Play) -> tuple[Contest, list[Sheet]]:
        return Contest(id="", style="skirmish", party=(), minions=self.minions, minion_hp=self.hp), []


TERMS = (
    Term(
        _("Hit points"),
        _(
            "Competition points in a fight, written HP. Damage uses them up, and at 0 the character is "
            "out: dead or merely beaten, as the GM sees fit."
        ),
        play="fight Ruth --foe Guard; check Ruth --faces 10; fate Guard defeated",
        also="HP, combat, fight, death, dead, defeated",
        ours=[
            _("Nobody dies until the GM says so."),
            _(
                "If the GM asks for a roll against a foe who falls before it is made, the roll is made "
                "against a foe who is still standing."
            ),
            _(
                "A foe whose hit points are hidden stays standing at 0 until the GM declares it dead or "
                "defeated."
            ),
            _(
                "A hidden NPC counts in neither the result nor the forecast until the GM shows them. If all "
                "the foes are hidden, they are shown as the fight starts, unless the GM says otherwise."
            ),
            _(
                "Only a whole name means a character who is at the table already, and never one who is dead. "
                "Any other name makes a new foe, and so does each repeat of a name: Rat, Rat 2, Rat 3."
            ),
            _(
                "A size that is given for several foes goes to those who have no points of their own. If "
                "all have their own, it replaces them."
            ),
            _(
                "A fallen NPC who has no qualities gives up their name to a new foe, and is listed with a "
                "number in brackets. When a competition starts, the table keeps the latest {most} such NPCs "
                "who are dead or defeated, and removes the older ones.",
                most=MOST_FALLEN,
            ),
        ],
        chapter=_("Competitions"),
        place=3,
    ),
    Term(
        _("Skirmish"),
        _(
            "An optional fight against a crowd of weak foes, which tires the party without wounding "
            "it. A success spreads its degree over the crowd as damage. A failure gives its degree in "
            "stress. A neutral does some of both."
        ),
        play="skirmish --minions 15 --hp 2; check Ruth --faces 10",
        also="minions, horde",
        ours=[
            _(
                "Divide the damage by one foe's hit points, rounding down, to find how many foes fall. The "
                "damage that is left over is added to the next hit."
            ),
            _("Damage past the last foe is lost, so reinforcements arrive unhurt."),
            _("On a neutral, one die gives both the damage and the stress."),
            ONE_DIE,
        ],
        chapter=_("Competitions"),
        place=4,
    ),
)
