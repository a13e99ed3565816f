"""Changing how a roll was made, with the same dice."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, cast

from tablewright.dice.source import NeedsFaces, Throw, thrown_for
from tablewright.games.survival.book import odds
from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.book.vocabulary import read_difficulty
from tablewright.games.survival.combat.attacks import is_coup
from tablewright.games.survival.combat.hits import called_location, strike
from tablewright.games.survival.combat.maneuvers import must_be_helpless
from tablewright.games.survival.results.finding import WhichRoll, ask_roll, refuse_exposure
from tablewright.games.survival.rolls import reasons
from tablewright.games.survival.rolls.command_base import Modifying
from tablewright.games.survival.rolls.parties import billed
from tablewright.games.survival.rolls.previews import odds_of
from tablewright.games.survival.rolls.throwing import read_kept
from tablewright.games.survival.state.fields import Difficulty
from tablewright.games.survival.state.questions import ask_difficulty, others, people
from tablewright.games.survival.state.reach import must_reach
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.survivor import Survivor, current, refuse_hidden
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, Preview, any_character
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.hidden_rolls import find_roll
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.revising import Revising
from tablewright.kernel.state import State
from tablewright.phrase import _, counted
from tablewright.refusal import Impossible


def _needs_more(count: int, *, afresh: bool) -> NeedsFaces:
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
    return NeedsFaces(count, odds.SIDES, why=again if afresh else extra)


class Amend(Modifying, Revising):
    word = "amend"
    title = _("Amend a roll")
    summary = _("Change a roll's target, difficulty or reasons, as if made so at first. Its dice stay.")
    gm_only = True
    occasion = "amended"
    corrects = True
    acts_later = False

    roll: WhichRoll = None
    target: Annotated[str | None, Ask(_("New target"), choices=any_character)] = None
    difficulty: Difficulty = None

    def _found(self, play: Play) -> Roll:
        roll = find_roll(play, play.state.all(Roll), self.roll, _("There is no roll to amend."))
        refuse_exposure(play, roll)
        if self.target and "combat" not in roll.trial.contexts:
            raise Impossible(_("Only an attack or a maneuver has a target to change."))
        if self.target and roll.trial.answers:
            raise Impossible(_("That is the defence. Change the target on the attacker's roll."))
        return roll

    def decide(self, play: Play) -> None:
        roll = self._found(play)
        victim = None
        # Somebody who has left since is found in the replay.
        with suppress(Impossible):
            victim = play.character(Survivor, self.target) if self.target else None
        if roll.trial.secrecy != "secret":
            refuse_hidden(victim)
        self.revise(play, roll, *([roll.request] if self.target and roll.request else []))

    def revised(self, play: Play, made: Roll | Trial) -> Roll | Trial:
        trial = made.trial if isinstance(made, Roll) else made
        if self.target:
            trial = _retargeted(play, trial, play.character(Survivor, self.target))
        if not isinstance(made, Roll):
            return trial
        trial = self._changed(play, trial)
        if self.faces and self.model_dump(exclude_defaults=True).keys() <= {"faces", "roll", "override"}:
            # With nothing else to change, they are the dice as they should have been entered.
            made = made.edit(thrown=(), kept_from=None)
        elif trial == made.trial and not self.kept:
            raise Impossible(_("Say what to change: the target, the difficulty, a reason, or the kept die."))
        factors = reasons.gathered(play.state, trial)
        net = reasons.net_of(play.state, trial, factors)
        return self._with_dice(play, made, net).edit(trial=trial, factors=factors, net=net)

    def _changed(self, play: Play, trial: Trial) -> Trial:
        trial = self.modified(play, trial)
        return trial.edit(difficulty=read_difficulty(self.difficulty)) if self.difficulty else trial

    def _with_dice(self, play: Play, roll: Roll, net: int) -> Roll:
        if (kept := self.kept_one()) is not None:
            return roll.edit(thrown=read_kept(kept), kept_from=net, typed=True)
        usable, more = _dice_wanted(roll, net)
        if not more:
            return roll
        with thrown_for(lambda: Throw(billed(play.state, roll.trial))):
            if roll.typed and not self.faces:
                raise _needs_more(more, afresh=not usable)
            thrown = (*usable, *play.dice.faces(more, odds.SIDES))
        kept_from = roll.kept_from if usable else None
        return roll.edit(thrown=thrown, kept_from=kept_from, typed=roll.typed or play.typed)

    def preview(self, play: Play) -> Preview:
        """From the reasons that the roll had. Only the replay knows how a new target stood at the time."""
        roll = self._found(play)
        if self.target or not play.state.get(Survivor, roll.trial.character):
            return Preview(self.title)
        trial = self._changed(play, roll.trial)
        factors = reasons.once([*roll.factors, *trial.given])
        _usable, more = _dice_wanted(roll, reasons.net_of(play.state, trial, factors))
        return replace(odds_of(play, trial, factors), chances={}, dice=(odds.SIDES,) * more)

    def tests(self, play: Play) -> list[Trial]:
        return [self._changed(play, self._found(play).trial)]

    @offered(Roll, 40)
    def beside_roll(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if "combat" in roll.trial.contexts and not roll.trial.answers:
            yield cls.offer(roll.button(_("Change target"), state), {"roll": roll.id}, ("target",))
        asks = ("advantage", "disadvantage", "difficulty", "without")
        yield cls.offer(roll.button(_("Amend"), state), {"roll": roll.id, "target": None}, asks)

    @classmethod
    def questions(cls, form: Form) -> None:
        if not (found := ask_roll(form)):
            return
        roll, who = found
        trial, form.verb = roll.trial, _("Amend")
        if "combat" in trial.contexts and not (trial.answers or "target" in form.fixed or form.more):
            attacker = form.state.get(Survivor, trial.attacker) or who
            targets = (each for each in others(form.state, attacker) if each.id != trial.victim)
            form.pick("target", people(sorted(targets, key=lambda each: (each.hidden, each.down))))
            return
        form.typed("advantage")
        form.typed("disadvantage")
        ask_difficulty(form, rare=False)
        if roll.typed:
            faces = [Choice(str(face), str(face)) for face in range(1, odds.SIDES + 1)]
            form.maybe("kept", _("As it is"), faces, label=_("The die was entered wrongly. It showed"))


def _dice_wanted(roll: Roll, net: int) -> tuple[tuple[int, ...], int]:
    """The faces that still serve, and how many more are needed."""
    was = roll.kept_from or 0
    if was and (net * was <= 0 or abs(net) < abs(was)):
        # Only the best or worst of several was typed in, which says nothing about the first of them.
        return (), odds.dice_for(net)
    return roll.thrown, max(0, odds.dice_for(net) - abs(was) - len(roll.thrown))


def _retargeted(play: Play, trial: Trial, victim: Survivor) -> Trial:
    """The same attack on somebody else. The side that threw the dice keeps them."""
    if victim.id == trial.victim:
        return trial
    own = [factor for factor in trial.given if not factor.versus]
    if moved := cast("Trial | None", play.as_asked):
        # The new defender counts as they stood at the attack, and not when the defence was rolled.
        then = (factor for factor in moved.given if factor.versus)
        return moved.edit(given=reasons.once([*own, *then]), struck=trial.struck)
    if trial.secrecy != "secret":
        refuse_hidden(victim)
    attacker, options = current(play, trial.attacker), dict(trial.options)
    fresh = strike(play, attacker, victim, options["skill"], trial.purpose)
    if "melee" in trial.contexts:
        must_reach(play, attacker, victim)
    if trial.subject == "choke":
        must_be_helpless(play, victim)
    if trial.purpose == "attack" and is_coup(victim, trial):
        raise Impossible(
            _(
                "{name} was down, so that would be a coup de grâce, with no roll. Undo the attack instead.",
                name=victim.name,
            )
        )
    if "location" in options:
        options["location"] = called_location(play, victim, options["location"])
    trial = trial.edit(options=options, veil=fresh.veil, given=own)
    if not trial.defending:
        return trial.edit(target=victim.id, difficulty=fresh.difficulty)
    # An attack on a defender is counted and paid for before the roll.
    if attacker.engaging == trial.character:
        play.edit(attacker, engaging=victim.id)
    versus = reasons.flipped(reasons.versus(play.state, attacker, victim, fresh.edit(options=options)))
    return trial.edit(character=victim.id, rating=fresh.difficulty, given=reasons.once([*own, *versus]))


TERMS = terms_under(
    _("Tests"),
    17,
    Term(
        _("Amending a roll"),
        _(
            "The GM can change a roll's target, difficulty or reasons afterwards. Its dice stay, and the "
            "table ends up as if the roll had been made so at first. The GM is shown any later play that "
            "would change, and may go ahead. This is the table's own device, and is not on the screen."
        ),
        play="test Ruth Athletics --difficulty 2 --kept 7; amend --kept 17",
        also="amend, change target, correct a roll",
    ),
)
