"""Every kind of damage that is not an attack."""

from typing import Annotated, Literal, cast

from pydantic import Field

from tablewright.games.survival.book.titles import HAZARDS
from tablewright.games.survival.book.vocabulary import read_difficulty
from tablewright.games.survival.combat.explosives import Blast, blast_around, blast_choices
from tablewright.games.survival.harm.exposure import POISONS, Exposed, expose, harm_in, lift, resistance
from tablewright.games.survival.harm.wounds import revive, wound
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.reasons import shield_of
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.state.facts import afflict, relieve
from tablewright.games.survival.state.fields import Difficulty
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.settings import chosen, holds, number
from tablewright.games.survival.state.survivor import Exposure, Period, Survivor, current, each_called
from tablewright.kernel.command import Ask, any_character, fixed
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible

STORY_METERS = 3
SLIPPERY = 2
_WOUND_SETTINGS = {
    "fall": "fall-wounds",
    "electrical": "shock-wounds",
    "cold": "cold-wounds",
    "explosion": "blast-wounds",
    **dict.fromkeys(POISONS, "poison-wounds"),
}
_PACE_SETTINGS = {"cold": "cold-pace", "asphyxia": "asphyxia-pace", **dict.fromkeys(POISONS, "poison-pace")}
_PERIODS = {"round": _("Round"), "encounter": _("Encounter (1 hour)"), "scene": _("Scene (1 day)")}


class Hazard(Testing):
    word = "hazard"
    title = _("Hazard")
    summary = _("Apply acid, fire, cold, a fall, poison, a blast or any other harm.")
    gm_only = True

    hazard: Annotated[
        Literal[
            "wound",
            "acid",
            "bleed",
            "burn",
            "cold",
            "electrical",
            "slippery",
            "asphyxia",
            "fall",
            "poison",
            "toxin",
            "addiction",
            "explosion",
        ],
        Ask(_("Hazard"), positional=True, choices=fixed(HAZARDS)),
    ]
    characters: Annotated[tuple[str, ...], Ask(_("Who"), positional=True, choices=any_character)]
    meters: Annotated[int, Field(ge=0, le=999), Ask(_("Meters fallen"))] = 0
    stories: Annotated[int, Field(ge=0, le=99), Ask(_("Stories fallen"), rare=True)] = 0
    difficulty: Difficulty = None
    wounds: Annotated[int | None, Field(ge=0, le=20), Ask(_("Wounds"), _("By default, one."), rare=True)] = (
        None
    )
    critical: Annotated[bool, Ask(_("Critical wound"))] = False
    non_lethal: Annotated[bool, Ask(_("Non-lethal"), rare=True)] = False
    every: Annotated[
        Period | None,
        Ask(_("Strikes every"), _("For cold, asphyxia and poison."), choices=fixed(_PERIODS), rare=True),
    ] = None
    off: Annotated[bool, Ask(_("It is over"))] = False
    blast: Annotated[
        str | None,
        Ask(
            _("Waiting blast"),
            _("The one that an explosion resolves. By default, the oldest where the victims are."),
            choices=blast_choices,
            rare=True,
        ),
    ] = None

    def _harm(self, state: State) -> Exposure:
        wounds, pace = _WOUND_SETTINGS.get(self.hazard), _PACE_SETTINGS.get(self.hazard)
        usual = number(state, wounds) if wounds else 1
        return Exposure(
            every=self.every or (cast(Period, chosen(state, pace)) if pace else "scene"),
            wounds=usual if self.wounds is None else self.wounds,
            critical=self.critical or self.hazard == "electrical",
            non_lethal=self.non_lethal,
        )

    def trials(self, play: Play) -> list[Trial]:
        meters = self.meters + STORY_METERS * self.stories
        usual = {
            "slippery": SLIPPERY,
            "fall": meters,
            "explosion": number(play.state, "blast-difficulty"),
            **dict.fromkeys(POISONS, number(play.state, "poison-difficulty")),
        }
        if self.off or self.hazard not in usual:
            return []
        if self.hazard == "fall" and not (meters or self.difficulty):
            raise Impossible(_("Say how far the fall is, in meters or stories."))
        difficulty = read_difficulty(self.difficulty) if self.difficulty else usual[self.hazard]
        critical = self.critical or (
            self.hazard == "fall" and (meters or difficulty) >= number(play.state, "critical-fall")
        )
        harm = self._harm(play.state).edit(difficulty=difficulty, critical=critical)
        armored = self.hazard == "explosion" and holds(play.state, "blast-armor")
        return [
            resistance(who, self.hazard, harm).edit(**{"rating": who.defence("Muscular")} if armored else {})
            for who in each_called(play, self.characters)
        ]

    def untested(self, play: Play) -> None:
        victims = each_called(play, self.characters)
        self._resolve_blast(play, victims)
        for who in victims:
            if self.off:
                relieve(play, who, {"bleed": "bleeding", "burn": "burning"}.get(self.hazard, ""))
                lift(play, who, self.hazard)
                if self.hazard in ("asphyxia", "bleed"):
                    revive(play, who)
            else:
                self._strike(play, who)

    def _resolve_blast(self, play: Play, victims: list[Survivor]) -> None:
        blast = play.state.get(Blast, self.blast) if self.blast else blast_around(play.state, victims)
        if self.blast and not (blast and self.hazard == "explosion"):
            raise Impossible(_("That takes an explosion, and a blast that is still waiting."))
        # Players see the blast wait, so it cannot go in an entry that is kept from them.
        unseen = self.secret or all(who.hidden for who in victims)
        if blast and self.hazard == "explosion" and not unseen:
            play.remove(blast)

    def _strike(self, play: Play, who: Survivor) -> None:
        harm = self._harm(play.state)
        match self.hazard:
            case "acid" if who.armor:
                who = play.edit(who, armor=max(0, who.armor - number(play.state, "acid-armor")))
                Exposed.tell(play, "acid", who, n=who.armor, part="fighting")
            case "acid" | "wound" | "electrical":
                wound(play, who, harm.wounds, critical=harm.critical, non_lethal=harm.non_lethal)
                if self.hazard == "electrical":
                    afflict(play, who, "stunned")
            case "bleed" | "burn":
                afflict(play, who, "bleeding" if self.hazard == "bleed" else "burning")
            case "cold" | "asphyxia":
                expose(play, who, self.hazard, harm)


@resolves("resist")
def _resist(play: Play, roll: Roll) -> None:
    trial = roll.trial
    who = current(play, trial.character)
    if roll.succeeded:
        Exposed.tell(play, "resisted", who)
        if trial.subject == "explosion" and not who.hidden and (shield := shield_of(play.state, who)):
            wound(play, shield)
    elif trial.subject == "slippery":
        afflict(play, who, "prone")
    else:
        harm = harm_in(trial)
        if trial.subject in POISONS:
            afflict(play, who, "infected")
            if trial.subject not in who.exposures:
                expose(play, who, trial.subject, harm)
        bad_fall = trial.subject == "fall" and roll.outcome == "catastrophic" and holds(play.state, "fall-1")
        critical = harm.critical or bad_fall
        wound(play, who, harm.wounds, critical=critical, non_lethal=harm.non_lethal)
