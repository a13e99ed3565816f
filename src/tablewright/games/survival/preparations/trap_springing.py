"""Springing a trap and disarming one, and noticing who walks into one."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.leavings import TRAP_HARMS
from tablewright.games.survival.book.task_help import task_chart
from tablewright.games.survival.book.task_list import TASKS
from tablewright.games.survival.harm.wounds import wound
from tablewright.games.survival.preparations.trap_setting import (
    WhichTrap,
    show,
    take_away,
    tell_of,
    trap_called,
)
from tablewright.games.survival.rolls import reasons
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.previews import at_stake
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import acting
from tablewright.games.survival.state.facts import afflict, relieve
from tablewright.games.survival.state.fields import Skill, one_of
from tablewright.games.survival.state.offering import is_awaited
from tablewright.games.survival.state.questions import ask_character, people, rated_skills
from tablewright.games.survival.state.reach import (
    by_trap,
    likely_victims,
    must_be_one_party,
    must_be_together,
    parties,
    together_with,
)
from tablewright.games.survival.state.roll_records import Roll, Trial, waiting_tests
from tablewright.games.survival.state.settings import read_skill
from tablewright.games.survival.state.survivor import Survivor, current, each_called, in_sight, living
from tablewright.games.survival.state.traps import Misstep, Trap, TrapTold
from tablewright.games.survival.state.world import Place
from tablewright.kernel.audience import GM_ONLY, Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter, any_character
from tablewright.kernel.forms import Choice, Form, texts_of
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible

_ESCAPES = ("Investigation", "Acrobatics")
_DISARMING = ("Survival", "Technicals")
# More victims than this are picked in the form.
_MOST_BUTTONS = 3
_POWER_MOVE = 2


def _carried(trap: Trap) -> dict[str, str]:
    """A test carries its trap, since the first of several victims may use the trap up."""
    return {"trap": trap.id, "name": trap.name, "zone": trap.zone or "", "harm": trap.harm}


def _trap_in(trial: Trial) -> Trap:
    options = trial.options
    return Trap(id=options["trap"], name=options["name"], zone=options["zone"] or None, rating=0).edit(
        harm=options["harm"]
    )


def _victim_in(trial: Trial) -> str:
    return trial.target or trial.character


def _tested(state: State, trap: Trap) -> set[str]:
    trials = (test.trial for test in waiting_tests(state, "trap"))
    return {_victim_in(trial) for trial in trials if trial.options.get("trap") == trap.id}


def _in_earshot(state: State, victim: str) -> list[Survivor]:
    everyone = state.all(Survivor)
    return together_with(state, [who for who in everyone if who.id == victim], everyone)


def _may_rouse(state: State, trial: Trial) -> list[Words]:
    near = _in_earshot(state, _victim_in(trial)) if trial.options["harm"] == "alarm" else []
    names = [who.name for who in near if who.has("unaware")]
    return [_("The alarm would alert {names}.", names=joined(names))] if names else []


@at_stake("trap")
def _stakes_of_springing(state: State, trial: Trial) -> list[Words]:
    harm = TRAP_HARMS[trial.options["harm"]]
    return [_("The trap may catch its victim. {harm}.", harm=harm), *_may_rouse(state, trial)]


@at_stake("defuse")
def _stakes_of_disarming(state: State, trial: Trial) -> list[Words]:
    harm = TRAP_HARMS[trial.options["harm"]]
    return [_("A 1 sets it off. {harm}.", harm=harm), *_may_rouse(state, trial)]


class Spring(Testing):
    word = "spring"
    title = _("Spring a trap")
    summary = _("Test a trap's Survival against the Investigation or Acrobatics of whoever is in its zone.")
    gm_only = True

    trap: WhichTrap = None
    characters: Annotated[
        tuple[str, ...],
        Ask(_("Who"), _("By default, whoever is there."), positional=True, choices=any_character),
    ] = ()
    skill: Annotated[
        Literal["Investigation", "Acrobatics"] | None,
        Ask(_("The victim's skill"), _("By default, the better one."), choices=one_of(_ESCAPES)),
    ] = None

    def _victims(self, play: Play, trap: Trap) -> list[Survivor]:
        likely, tested = likely_victims(play.state, trap), _tested(play.state, trap)
        victims = each_called(play, self.characters) or [who for who in likely if who.id not in tested]
        if not victims:
            raise Impossible(_("Nobody is there for the trap to catch. Name its victim."))
        must_be_one_party(play.state, () if self.characters else victims)
        for who in victims:
            must_be_together(play, victims[0], who)
            play.rule(not who.has("dead"), _("{name} is dead.", name=who.name))
            play.rule(
                who in likely or by_trap(play.state, trap, who),
                _("{name} is not in that zone.", name=who.name),
            )
            play.rule(who.id not in tested, _("A test of that trap on {name} is waiting.", name=who.name))
        play.pinned["characters"] = [who.id for who in victims]
        return victims

    def trials(self, play: Play) -> list[Trial]:
        trap = trap_called(play, self.trap)
        return [self._trial(play.state, trap, victim) for victim in self._victims(play, trap)]

    def _trial(self, state: State, trap: Trap, victim: Survivor) -> Trial:
        """As in an attack, the dice go to a player. The odds are the same whoever rolls."""
        better = max(_ESCAPES, key=victim.skill)
        skill = self.skill or better
        options = {**_carried(trap), "skill": skill} | ({"played": "yes"} if victim.played else {})
        own = Trial.by(victim, skill, trap.rating, purpose="trap", label=trap.name, options=options)
        setter = in_sight(state, trap.setter)
        if victim.played or not (setter and setter.played) or setter.down:
            return own
        felt = reasons.flipped(reasons.gathered(state, own.edit(contexts=("action",))))
        turned = {"character": setter.id, "target": victim.id, "skill": "Survival", "given": felt}
        return own.edit(rating=trap.rating, difficulty=own.rating, contexts=("contest",), **turned)

    def asks(self, trial: Trial) -> bool:
        theirs = "played" in trial.options and trial.secrecy != "secret" and not (self.faces or self.kept)
        return self.ask or theirs

    def untested(self, play: Play) -> None:
        trap, trials = trap_called(play, self.trap), self.framed(play)
        for step in play.state.all(Misstep):
            if step.trap == trap.id:
                play.remove(step)
        if any(trial.secrecy == "open" for trial in trials):
            show(play, trap)

    @classmethod
    def _offers(cls, trap: Trap, state: State, urgent: bool = False) -> Iterator[Offer]:
        tested = _tested(state, trap)
        victims = [who for who in likely_victims(state, trap) if who.id not in tested]
        for who in victims[:_MOST_BUTTONS]:
            args = {"trap": trap.id, "characters": [who.id]}
            yield cls.offer(_("Spring on {name}", name=who.name), args, urgent=urgent)
        if len(victims) > 1 or (not urgent and any(by_trap(state, trap, who) for who in living(state))):
            ticked = victims if len(parties(state, victims)) == 1 else []
            args = {"trap": trap.id, "characters": [who.id for who in ticked]}
            yield cls.offer(_("Spring on…"), args, ("characters",), urgent=urgent)

    @offered(Trap, 10)
    def beside_trap(cls, trap: Trap, state: State, viewer: Viewer) -> Iterator[Offer]:
        return cls._offers(trap, state)

    @offered(Misstep, 10, when=is_awaited)
    def for_misstep(cls, step: Misstep, state: State, viewer: Viewer) -> Iterator[Offer]:
        if trap := state.get(Trap, step.trap):
            yield from cls._offers(trap, state, urgent=True)

    @classmethod
    def questions(cls, form: Form) -> None:
        trap = form.state.get(Trap, form.pick("trap")) or form.give_up("trap")
        form.subjects.append(trap.title(form.state))
        ticked = texts_of(form.given.get("characters"))
        there = [who for who in living(form.state) if by_trap(form.state, trap, who) or who.id in ticked]
        rest = [who for who in living(form.state) if who not in there and (form.more or not there)]
        # With nobody ticked and nobody whom it threatens, the form would only be refused.
        if there and not (ticked or likely_victims(form.state, trap)):
            form.given = {**form.given, "characters": [there[0].id]}
        form.tick(
            "characters", [*people(there), *(Choice(who.id, who.name, _("not in that zone")) for who in rest)]
        )
        form.has_more = True
        form.maybe("skill", _("The better one"), rare=False)


def _go_off(play: Play, trap: Trap, victim: Survivor, *, catches: bool) -> None:
    play.remove(trap)
    tell_of(play, "caught" if catches else "dodged", trap, victim)
    if not catches:
        return
    relieve(play, victim, "hiding")
    if trap.harm == "snare":
        afflict(play, victim, "restrained")
    elif trap.harm == "alarm":
        TrapTold.tell(play, "alarm")
        for who in _in_earshot(play.state, victim.id):
            relieve(play, who, "unaware")
    else:
        wound(play, victim, critical=trap.harm == "critical")


@resolves("trap")
def _spring(play: Play, roll: Roll) -> None:
    trial = roll.trial
    victim, trap = current(play, _victim_in(trial)), _trap_in(trial)
    if waiting := play.state.get(Trap, trap.id):
        show(play, waiting)
    catches = roll.succeeded == (trial.target is not None)
    if catches or trial.options["skill"] == "Acrobatics":
        _go_off(play, trap, victim, catches=catches)
    else:
        tell_of(play, "spotted" if waiting else "dodged", trap, victim)


class Disarm(Testing):
    word = "disarm"
    title = _("Disarm a trap")
    summary = _("Test Survival or Technicals against a trap that has been found. A 1 sets it off.")
    gm_only = False

    character: OwnCharacter
    trap: WhichTrap = None
    skill: Skill = None

    def trials(self, play: Play) -> list[Trial]:
        who, trap = acting(play, self.character), trap_called(play, self.trap)
        if trap.hidden:
            raise Impossible(_("Nobody has found that trap. Show it to the players first."))
        play.rule(by_trap(play.state, trap, who), _("{name} is not in that zone.", name=who.name))
        skill = read_skill(play.state, self.skill) if self.skill else max(_DISARMING, key=who.skill)
        details = {"label": trap.name, "options": _carried(trap), "contexts": ORDINARY, "cost": "action"}
        return [Trial.by(who, skill, trap.rating, purpose="defuse", **details)]

    @offered(Trap, 20)
    def beside_trap(cls, trap: Trap, state: State, viewer: Viewer) -> Iterator[Offer]:
        own = (who for who in living(state) if viewer.controls(who.id) and not (who.npc or who.down))
        near = next((who for who in own if by_trap(state, trap, who)), None)
        if near and trap.side != "party" and not trap.hidden:
            yield cls.offer(_("Disarm it"), {"character": near.id, "trap": trap.id}, ("character", "skill"))

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        trap = form.state.get(Trap, form.pick("trap")) or form.give_up("trap")
        form.subjects.append(trap.title(form.state))
        skills = rated_skills(form.state, who)
        usual = [each for each in skills if each.value in _DISARMING]
        form.pick("skill", usual or skills, max(_DISARMING, key=who.skill))


@resolves("defuse")
def _disarm(play: Play, roll: Roll) -> None:
    who, trap = current(play, roll.trial.character), play.state.get(Trap, roll.trial.options["trap"])
    if trap is None:
        return
    if roll.succeeded:
        take_away(play, trap)
        tell_of(play, "disarmed", trap, who)
    elif roll.outcome == "catastrophic":
        _go_off(play, trap, who, catches=True)
    else:
        tell_of(play, "armed", trap)


def _walks_into(state: State, trap: Trap, was: Survivor | None, who: Survivor) -> bool:
    if was is None:
        return by_trap(state, trap, who) and (trap.zone is not None or trap.side == "party")
    legs = (state.one(Place).apart(was.zone, trap.zone), state.one(Place).apart(trap.zone, who.zone))
    crosses = legs == (1, 1) and state.one(Place).apart(was.zone, who.zone) == _POWER_MOVE
    return was.zone != who.zone and (trap.zone == who.zone or crosses)


def note_missteps(play: Play, before: State) -> None:
    """Ask the GM about whoever has come into a trap's zone, or run through it, until they move on."""
    steps = {step.trap: step for step in play.state.all(Misstep)}
    if not (steps or play.state.all(Trap)):
        return
    place, everyone = play.state.one(Place), play.state.all(Survivor)
    # A new map moves people without their walking. Revealing a zone does not.
    walked = {*place.neighbors()} == {*before.one(Place).neighbors()}
    for trap in play.state.all(Trap):
        step, victims = steps.pop(trap.id, None), []
        for who in filter(trap.threatens, everyone):
            was = before.get(Survivor, who.id)
            stays = step and who.id in step.victims and was and was.zone == who.zone
            if stays or (walked and _walks_into(play.state, trap, was, who)):
                victims.append(who.id)
        if step and not victims:
            play.remove(step)
        elif step and step.victims != tuple(victims):
            play.edit(step, victims=victims)
        elif victims and not step:
            id = play.new_id("step", GM_ONLY, about=trap.id)
            play.put(Misstep(id=id, trap=trap.id, victims=tuple(victims)))
    for step in steps.values():
        play.remove(step)


TERMS = terms_under(
    _("Tasks"),
    18,
    Term(
        _("Setting a trap"),
        _(
            "A trap waits in its zone until the GM springs it. That tests the Survival with which it was "
            "set against the victim's Investigation, to spot it, or their Acrobatics, to leap clear."
        ),
        play="task Ruth set-trap --name Snare --harm snare --kept 15; spring Snare Raider",
        also="traps, set-trap, spring",
        lists=(TASKS["set-trap"][0],),
        rulings=ruled("trap-setting trap-victim trap-harm"),
    ),
    Term(
        _("Hidden traps"),
        _(
            "The GM can leave a trap for the party, and is asked about it when somebody walks into its "
            "zone. A search finds it, and it can then be disarmed. This is the table's own device."
        ),
        play="trap Pit --difficulty 5; task Ruth find-traps --kept 15; disarm Ruth Pit --kept 5; "
        "edit-trap Pit --harm alarm; take-down Pit",
        also="find-traps, disarming a trap",
        lists=(TASKS["find-traps"][0],),
        charts=(task_chart(_("The test"), ["find-traps"]),),
        rulings=ruled("trap-finding"),
    ),
)
