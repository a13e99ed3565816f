"""Every kind of damage that is not an attack. The hazards themselves are the rows of `book.hazard_list`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.survival.book.hazard_list import HAZARDS, STORY_METERS
from tablewright.games.survival.book.help import ruled
from tablewright.games.survival.book.vocabulary import read_difficulty, term
from tablewright.games.survival.combat.explosives import Blast, blast_around, blast_choices
from tablewright.games.survival.harm.exposure import Exposed, harm_in, inflict, lift, resistance, usual_harm
from tablewright.games.survival.harm.wounds import revive, wound
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.previews import at_stake
from tablewright.games.survival.rolls.reasons import shield_of
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.state.camps import WARMING, Camp
from tablewright.games.survival.state.facts import relieve
from tablewright.games.survival.state.fields import Difficulty
from tablewright.games.survival.state.offering import is_awaited, is_fresh
from tablewright.games.survival.state.questions import ask_difficulty, people
from tablewright.games.survival.state.reach import must_be_together
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.settings import holds, number
from tablewright.games.survival.state.survivor import Exposure, Period, Survivor, current, each_called
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, any_character, fixed
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted, joined
from tablewright.refusal import Impossible

_TITLES = {key: row.title for key, row in HAZARDS.items()}
_PERIODS = {"round": _("Round"), "encounter": _("Encounter (1 hour)"), "scene": _("Scene (1 day)")}


class Hazard(Testing):
    word = "hazard"
    title = _("Hazard")
    summary = _("Apply acid, fire, cold, a fall, poison, a blast or any other harm.")
    gm_only = True

    hazard: Annotated[
        Literal[tuple(HAZARDS)],  # type: ignore[valid-type]
        Ask(_("Hazard"), positional=True, choices=fixed(_TITLES)),
    ]
    characters: Annotated[tuple[str, ...], Ask(_("Who"), positional=True, choices=any_character)]
    meters: Annotated[int, Field(ge=0, le=999), Ask(_("Meters fallen"))] = 0
    stories: Annotated[int, Field(ge=0, le=99), Ask(_("Stories fallen"), rare=True)] = 0
    difficulty: Difficulty = None
    wounds: Annotated[
        int | None, Field(ge=0, le=20), Ask(_("Wounds"), _("By default, those of the hazard."), rare=True)
    ] = None
    critical: Annotated[bool, Ask(_("Critical wound"))] = False
    non_lethal: Annotated[bool, Ask(_("Non-lethal"), rare=True)] = False
    every: Annotated[
        Period | None,
        Ask(_("Strikes every"), _("For a hazard that lasts."), choices=fixed(_PERIODS), rare=True),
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
        given = self.model_dump(include={"every", "wounds", "critical", "non_lethal"}, exclude_defaults=True)
        return usual_harm(state, self.hazard).edit(**given)

    def trials(self, play: Play) -> list[Trial]:
        state, meters = play.state, self.meters + STORY_METERS * self.stories
        if self.off or not (test := HAZARDS[self.hazard].test):
            return []
        if test.difficulty is None and not (meters or self.difficulty):
            raise Impossible(_("Say how far the fall is, in meters or stories."))
        usual = meters if test.difficulty is None else number(state, test.difficulty)
        difficulty = read_difficulty(self.difficulty) if self.difficulty else usual
        harm = self._harm(state).edit(difficulty=difficulty)
        if test.critical_from and (meters or difficulty) >= number(state, test.critical_from):
            harm = harm.edit(critical=True)
        return [resistance(state, who, self.hazard, harm) for who in each_called(play, self.characters)]

    def untested(self, play: Play) -> None:
        row, victims = HAZARDS[self.hazard], each_called(play, self.characters)
        blast = None
        if row.test and row.test.blast:
            blast = play.state.get(Blast, self.blast) if self.blast else blast_around(play.state, victims)
        if self.blast and not blast:
            raise Impossible(_("That takes an explosion, and a blast that is still waiting."))
        if blast and (thrower := play.state.get(Survivor, blast.thrower)):
            for who in victims:
                must_be_together(play, thrower, who)
        # Players see the blast wait, so it cannot go in an entry that is kept from them.
        if blast and not (self.secret or all(who.hidden for who in victims)):
            play.pinned["blast"] = blast.id
            play.remove(blast)
        for who in victims:
            if self.off:
                if row.lingers:
                    relieve(play, who, row.condition)
                lift(play, who, self.hazard)
                if row.lingers == "deadly" or "dying" in row.steps:
                    revive(play, who)
            elif not row.test:
                inflict(play, who, self.hazard, self._harm(play.state))

    @offered(None, 40)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(asks=("hazard", "characters", "meters"))

    @offered(Blast, 10, when=is_awaited)
    def for_blast(cls, blast: Blast, state: State, viewer: Viewer) -> Iterator[Offer]:
        there = [who.id for who in blast.likely_victims(state)]
        args = {"hazard": "explosion", "characters": there, "blast": blast.id}
        yield cls.offer(_("Resolve the blast"), args, ("characters",), urgent=True)

    @offered(Camp, 15)
    def beside_camp(cls, camp: Camp, state: State, viewer: Viewer) -> Iterator[Offer]:
        cold = [who.id for who in camp.campers(state) if "cold" in who.exposures]
        if cold and camp.works.keys() & WARMING:
            yield cls.offer(_("Warm up"), {"hazard": "cold", "characters": cold, "off": True})

    @offered(Roll, 60, when=is_fresh)
    def after_climb(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if (trial := roll.trial).subject == "climb" and not (roll.held or roll.succeeded):
            args = {"hazard": "fall", "characters": [trial.character], "meters": trial.amount, "ask": True}
            yield cls.offer(roll.button(_("Fall {n} m", n=trial.amount), state), args)

    @classmethod
    def questions(cls, form: Form) -> None:
        form.verb = _("Apply")
        row = HAZARDS.get(form.pick("hazard"))
        state = form.state
        exposed = [who for who in state.all(Survivor) if not who.has("dead")]
        if (blast := state.get(Blast, str(form.fixed.get("blast")))) and not form.more:
            exposed = [who for who in exposed if blast.can_catch(state, who)]
        form.tick("characters", people(exposed))
        if row is None or ((row.lasts or row.lingers) and form.switch("off")):
            return
        if row.test:
            if row.test.difficulty is None:
                form.typed("meters", STORY_METERS)
            form.switch("ask", label=_("Players roll"))
            ask_difficulty(form)
        if row.lasts:
            form.maybe("every", _("The usual"), rare=False)
        if row.wounds is not None:
            # A number left over from another hazard must not replace this one's own.
            if row.asks_wounds or form.more:
                form.typed("wounds", row.wounds if row.asks_wounds else None, rare=not row.asks_wounds)
            form.switch("critical", rare=not row.asks_wounds)
            form.switch("non_lethal", rare=not row.asks_wounds)

    @classmethod
    def shared_questions(cls, form: Form) -> None:
        row = HAZARDS.get(str(form.args.get("hazard")))
        if row and row.test and not form.args.get("off"):
            super().shared_questions(form)


@at_stake("resist")
def _stakes(state: State, trial: Trial) -> list[Words]:
    row, harm = HAZARDS[trial.subject], harm_in(trial)
    wounds = harm.wounds if row.wounds is not None else 0
    harms: list[Words] = [term(row.condition)] if row.condition else []
    if wounds and harm.critical:
        harms.append(counted("{n} critical wound", "{n} critical wounds", wounds))
    elif wounds:
        harms.append(counted("{n} wound", "{n} wounds", wounds))
    if not harms:
        return []
    lines: list[Words] = [_("A failure brings: {harm}.", harm=joined(harms))]
    worse = row.test and row.test.critical_on_1
    if wounds and not harm.critical and worse and holds(state, worse):
        lines.append(_("On a 1, the wound is critical."))
    who = state.get(Survivor, trial.character)
    if row.test and row.test.blast and who and not who.hidden and (shield := shield_of(state, who)):
        lines.append(_("A success wounds {name}, the human shield.", name=shield.name))
    return lines


@resolves("resist")
def _resist(play: Play, roll: Roll) -> None:
    trial = roll.trial
    who, test = current(play, trial.character), HAZARDS[trial.subject].test
    assert test
    if roll.succeeded:
        Exposed.tell(play, "resisted", who)
        if test.blast and not who.hidden and (shield := shield_of(play.state, who)):
            wound(play, shield)
    else:
        worse = roll.outcome == "catastrophic" and test.critical_on_1
        inflict(play, who, trial.subject, harm_in(trial), critical=bool(worse and holds(play.state, worse)))


TERMS = (
    Term(
        _("Damage"),
        _(
            "There are no damage numbers: a hit is a wound. Acid, bleeding, fire, cold, electricity, "
            "slippery ground, lack of air, falls and poison each have a rule of their own, and the "
            "table remembers those that go on."
        ),
        play="hazard wound Raider",
        also="hazard, damage types",
        rulings=ruled("wounds-per-hit hazard-rates"),
        chapter=_("Damage"),
    ),
    *(
        replace(own, chapter=own.chapter or _("Damage"), rulings=ruled(" ".join([*row.rulings, row.cites])))
        for row in HAZARDS.values()
        if (own := row.term)
    ),
)
