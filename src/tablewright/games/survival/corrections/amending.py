"""Judging a roll again with the same dice, and revealing one that was held back."""

from dataclasses import replace
from typing import Annotated

from tablewright.dice.source import NeedsFaces
from tablewright.games.survival.book import odds
from tablewright.games.survival.book.vocabulary import DEFENCES, read_difficulty, term
from tablewright.games.survival.combat.attacks import defence_against, strike
from tablewright.games.survival.harm.exposure import POISONS
from tablewright.games.survival.harm.wounds import reassess
from tablewright.games.survival.rolls import reasons
from tablewright.games.survival.rolls.command_base import Modifying, preview_of
from tablewright.games.survival.rolls.throwing import announce, lacking, read_kept, record
from tablewright.games.survival.sheets.items import unsettle
from tablewright.games.survival.state.facts import recall_conditions
from tablewright.games.survival.state.fields import Difficulty
from tablewright.games.survival.state.requests import Attempted, involved
from tablewright.games.survival.state.roll_records import Factor, Roll, Trial
from tablewright.games.survival.state.survivor import Survivor, current, refuse_hidden
from tablewright.games.survival.time.upkeep import recall_time
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Preview, Reason, Rolling, any_character
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted, joined, sense
from tablewright.refusal import Impossible


def _rolls(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    named = ((roll, state.get(Survivor, roll.trial.character)) for roll in reversed(state.all(Roll)))
    return [(roll.id, roll.trial.heading(who.name)) for roll, who in named if who]


WhichRoll = Annotated[str | None, Ask(sense("noun", "Roll"), _("By default, the latest."), choices=_rolls)]


def find_roll(rolls: list[Roll], id: str | None, none: Words) -> Roll:
    found = [roll for roll in rolls if id in (None, roll.id)]
    if not found:
        raise Impossible(
            none if id is None else _("Roll “{id}” is unknown, too old, or not of that kind.", id=id[:60])
        )
    return found[-1]


def refuse_exposure(play: Play, roll: Roll) -> None:
    """A character may have been hidden, or shown, since the roll."""
    characters = involved(play, roll.trial)
    if roll.trial.secrecy != "secret":
        refuse_hidden(*characters)
    elif not roll.held and not all(each.hidden for each in characters):
        raise Impossible(_("That roll was made out of sight. Reveal it first."))


class _NeedsMore(NeedsFaces):
    def __init__(self, count: int, *, afresh: bool) -> None:
        extra = counted(
            "That change adds {n} die to a roll made with real dice. Throw it, and give its face.",
            "That change adds {n} dice to a roll made with real dice. Throw them, and give their faces.",
            count,
        )
        again = counted(
            "Only the kept die was entered, and it no longer decides. Give the face of {n} die.",
            "Only the kept die was entered, and it no longer decides. Give the faces of {n} dice.",
            count,
        )
        Impossible.__init__(self, again if afresh else extra)
        self.count, self.sides = count, odds.SIDES


class Amend(Modifying):
    word = "amend"
    title = _("Amend a roll")
    summary = _("Change a roll's target, difficulty or reasons. Its dice are kept, and later play stands.")
    gm_only = True

    roll: WhichRoll = None
    target: Annotated[str | None, Ask(_("New target"), choices=any_character)] = None
    difficulty: Difficulty = None

    def _reframed(self, play: Play) -> tuple[Roll, Trial, tuple[Factor, ...]]:
        roll = find_roll(play.state.all(Roll), self.roll, _("There is no roll to amend."))
        refuse_exposure(play, roll)
        # The reasons are those of the moment of the roll, whatever has changed since.
        trial, factors = self.modified(play, roll.trial), roll.factors
        if self.target:
            unsettle(play, roll)
            trial, factors = _retargeted(play, trial, factors, play.character(Survivor, self.target))
        if self.difficulty:
            trial = trial.edit(difficulty=read_difficulty(self.difficulty))
        added = (factor for factor in trial.given if factor not in roll.trial.given)
        return roll, trial, reasons.once([*factors, *added])

    def decide(self, play: Play) -> None:
        before = play.state
        roll, trial, factors = self._reframed(play)
        if trial == roll.trial and not self.kept:
            raise Impossible(_("Say what to change: the target, the difficulty, a reason, or the kept die."))
        net = reasons.net_of(play.state, reasons.counting(play.state, trial, factors))
        amended = self._with_dice(play, roll, net).edit(trial=trial, factors=factors, net=net)
        refuse_exposure(play, amended)
        # A poison goes on at the difficulty that it was first resisted against.
        stronger = trial.subject in POISONS and trial.difficulty != roll.trial.difficulty
        if amended.outcome == roll.outcome and not (self.target or stronger):
            record(play, amended, "amended")
            return
        unsettle(play, roll)
        unsettled = play.state
        if not roll.held:
            _engage(play, roll.trial, trial)
        _judge_again(play, amended, "amended", paid=True)
        recall_time(play, before)
        reassess(play, before)
        recall_conditions(play, before, unsettled)

    def _with_dice(self, play: Play, roll: Roll, net: int) -> Roll:
        if (kept := self.kept_one()) is not None:
            return roll.edit(thrown=read_kept(kept), kept_from=net, typed=True)
        usable, more = _dice_wanted(roll, net)
        if more and roll.typed and not self.faces:
            raise _NeedsMore(more, afresh=not usable)
        extra = play.dice.faces(more, odds.SIDES) if more else []
        kept_from = roll.kept_from if usable else None
        return roll.edit(thrown=(*usable, *extra), kept_from=kept_from, typed=roll.typed or play.typed)

    def preview(self, play: Play) -> Preview:
        roll, trial, factors = self._reframed(play)
        net = reasons.net_of(play.state, reasons.counting(play.state, trial, factors))
        return replace(
            preview_of(play, [trial], factors), chances={}, dice=(odds.SIDES,) * _dice_wanted(roll, net)[1]
        )

    def fitting(self, play: Play) -> list[Reason]:
        return reasons.fitting(play.state, self._reframed(play)[1])


def _judge_again(play: Play, roll: Roll, occasion: str, *, paid: bool) -> None:
    announce(play, roll.edit(consequences=(), pick=None), occasion, paid=paid)
    if roll.pick:
        Attempted.tell(play, "withdrawn", current(play, roll.trial.character))


def _engage(play: Play, old: Trial, new: Trial) -> None:
    """Three on one follows a blow to its new target."""
    if "melee" in old.contexts:
        attacker = current(play, old.attacker)
        if attacker.engaging == old.victim:
            play.edit(attacker, engaging=new.victim)


def _dice_wanted(roll: Roll, net: int) -> tuple[tuple[int, ...], int]:
    """The faces that still serve, and how many more are needed."""
    was = roll.kept_from or 0
    if was and (net * was <= 0 or abs(net) < abs(was)):
        # Only the best or worst of several was typed in, which says nothing about the first of them.
        return (), odds.dice_for(net)
    return roll.thrown, max(0, odds.dice_for(net) - abs(was) - len(roll.thrown))


def _retargeted(
    play: Play, trial: Trial, factors: tuple[Factor, ...], victim: Survivor
) -> tuple[Trial, tuple[Factor, ...]]:
    if "combat" not in trial.contexts:
        raise Impossible(_("Only an attack or a maneuver has a target to change."))
    attacker, skill = current(play, trial.attacker), trial.options["skill"]
    attack = strike(play, attacker, victim, skill, trial.purpose).edit(options=trial.options)
    fresh = tuple(reasons.versus(play.state, attacker, victim, attack))
    defence = defence_against(play.state, victim, skill, trial.purpose)
    own = [factor for factor in factors if not factor.versus]
    trial = trial.using(DEFENCES[skill], victim)
    if trial.defending:
        return trial.edit(character=victim.id, rating=defence), reasons.once([*own, *reasons.flipped(fresh)])
    return trial.edit(target=victim.id, difficulty=defence), reasons.once([*own, *fresh])


class Reveal(Rolling):
    word = "reveal"
    title = _("Reveal a roll")
    summary = _("Show everyone a covered, secret or private roll, and apply it.")
    gm_only = True

    roll: WhichRoll = None

    def decide(self, play: Play) -> None:
        unseen = [roll for roll in play.state.all(Roll) if roll.trial.secrecy != "open"]
        waiting = [roll for roll in unseen if roll.held and roll.trial.secrecy != "private"]
        roll = find_roll(
            unseen if self.roll else waiting or unseen, self.roll, _("There is no covered roll to reveal.")
        )
        refuse_hidden(*involved(play, roll.trial))
        who = current(play, roll.trial.character)
        short = lacking(who, roll.trial) if roll.held else []
        play.rule(
            not short,
            _(
                "{name} no longer has what that roll uses up ({what}). It can be set aside.",
                name=who.name,
                what=joined(map(term, short)),
            ),
        )
        before = play.state
        unsettle(play, roll)
        play.remove(roll)
        # It takes the next public id, as a roll made now would.
        trial = roll.trial.unveiled(play.state).edit(secrecy="open")
        shown = roll.edit(id=play.new_id("r", EVERYONE), trial=trial, held=False)
        _judge_again(play, shown, "revealed", paid=not roll.held)
        reassess(play, before)
