"""What every command that makes a test has in common."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar

from pydantic import Field

from tablewright.dice.source import NeedsFaces, Throw, thrown_for
from tablewright.games.survival.book import odds
from tablewright.games.survival.book.circumstances import CONTEXTS, LABELS, read_circumstance, weight_in
from tablewright.games.survival.book.vocabulary import DEFENCES
from tablewright.games.survival.harm.ties import turn_to
from tablewright.games.survival.rolls import boons, chips, reasons
from tablewright.games.survival.rolls.boons import must_have_morale
from tablewright.games.survival.rolls.choices import Choices, choices_in, declare
from tablewright.games.survival.rolls.parties import billed
from tablewright.games.survival.rolls.permissions import ask_for_tests
from tablewright.games.survival.rolls.previews import (
    chance_of,
    left_to_the_dice,
    preview_of,
    stakes_of,
    throw_of,
    with_hours,
)
from tablewright.games.survival.rolls.throwing import blind_dice, pay, throw
from tablewright.games.survival.rolls.timing import now
from tablewright.games.survival.rolls.turns import spend
from tablewright.games.survival.state.reach import must_be_together
from tablewright.games.survival.state.requests import guarded, request
from tablewright.games.survival.state.roll_records import Factor, Trial
from tablewright.games.survival.state.settings import average, chosen, holds
from tablewright.games.survival.state.survivor import Part, Survivor, current, each_called
from tablewright.games.survival.state.world import Standing
from tablewright.kernel.audience import Sight
from tablewright.kernel.command import Ask, Preview, Reason, Rolling, fixed
from tablewright.kernel.fields import read_command
from tablewright.kernel.forms import Choice, Form, texts_of
from tablewright.kernel.hidden_rolls import refuse_more_hidden
from tablewright.kernel.names import folded
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible, Refusal

_TOO_MANY_KEPT = _("Too many kept dice: give one for each test that is rolled now.")
_MOST_FITTING = 8

Count = Annotated[int, Field(ge=0, le=100)]


class Modifying(Rolling):
    """A command that can add to a test's advantages and disadvantages, or strike some out."""

    in_place_of_a_throw = ("faces", "kept", "ask")

    advantage: Annotated[Count, Ask(_("Other advantages"))] = 0
    disadvantage: Annotated[Count, Ask(_("Other disadvantages"))] = 0
    circumstances: Annotated[
        tuple[str, ...],
        Ask(
            _("Circumstances"),
            _("One that applies, such as good-arguments."),
            flag="--with",
            choices=fixed(LABELS),
            rare=True,
        ),
    ] = ()
    without: Annotated[
        tuple[str, ...],
        Ask(
            _("Strike out"),
            _("A reason that should not count, such as darkness."),
            choices=fixed(LABELS),
            free=True,
            rare=True,
        ),
    ] = ()
    kept: Annotated[
        tuple[int, ...], Ask(_("Kept die"), _("With real dice, just the one that was kept."), rare=True)
    ] = ()

    @abstractmethod
    def tests(self, play: Play) -> list[Trial]:
        """Those that its circumstances bear on, as they stand with them."""

    def fitting(self, play: Play) -> list[Reason]:
        """Circumstances to offer beside its tests; `circumstances` takes their keys."""
        return chips.fitting(play.state, self.tests(play))

    def kept_one(self) -> int | None:
        if len(self.kept) > 1:
            raise Impossible(_TOO_MANY_KEPT)
        return self.kept[0] if self.kept else None

    def modified(self, play: Play, trial: Trial) -> Trial:
        if not (self.circumstances or self.advantage or self.disadvantage or self.without):
            return trial.edit(given=reasons.once(trial.given), struck=tuple(dict.fromkeys(trial.struck)))
        keys = [read_circumstance(typed) for typed in self.circumstances]
        # One that the screen lists for another kind of test still counts, if somebody says that it does.
        named = tuple(
            boons.as_named(play.state, trial, key)
            if key in boons.BOONS
            else Factor(key=key, weight=weight_in((*trial.contexts, *CONTEXTS), key) or 0)
            for key in keys
        )
        had = {factor.key: factor.weight for factor in trial.given}
        counts = {"advantage": self.advantage, "disadvantage": -self.disadvantage}
        plain = [Factor(key=key, weight=had.get(key, 0) + n) for key, n in counts.items() if n]
        given = reasons.once(
            [*trial.given, *plain, *(reasons.as_defended(named) if trial.defending else named)]
        )
        own = {folded(key): key for key in (*counts, *(s.circumstance for s in play.known(Standing)))}
        struck = [own.get(folded(typed)) or read_circumstance(typed) for typed in self.without]
        struck = [*(key for key in trial.struck if key not in keys), *struck]
        return trial.edit(given=given, struck=tuple(dict.fromkeys(struck)))

    @classmethod
    def questions(cls, form: Form) -> None:
        """The command's own, which come before those that every test shares."""
        super().tailor(form)

    @classmethod
    def tailor(cls, form: Form) -> None:
        cls.questions(form)
        if form.follows:
            cls.shared_questions(form)

    @classmethod
    def shared_questions(cls, form: Form) -> None:
        if not form.sketch or form.given.get("circumstances"):
            form.tick("circumstances", _circumstances(form), _("What else counts?"))
        for name in ("advantage", "disadvantage"):
            if name not in form.args:
                form.typed(name, rare=True)
        form.args["without"] = texts_of(form.given.get("without"))


class Testing(Modifying):
    # Its fields that the card shows in any case, and that need no word among a player's choices.
    evident: ClassVar[tuple[str, ...]] = ()
    # With a request, so that a player throws real dice only once it is granted.
    proposed = frozenset({"ask"})

    label: Annotated[str, Ask(_("Label"), _("What the roll is for."), rare=True)] = ""
    ask: Annotated[bool, Ask(_("Ask the player to roll"), gm=True)] = False
    covered: Annotated[
        bool,
        Ask(_("Covered"), _("Players see that there is a roll, and no more until the reveal."), rare=True),
    ] = False
    secret: Annotated[
        bool, Ask(_("Secret"), _("Players see nothing until the reveal."), gm=True, rare=True)
    ] = False
    private: Annotated[bool, Ask(_("Private"), _("Only the roller and the GM see it."), rare=True)] = False

    @abstractmethod
    def trials(self, play: Play) -> list[Trial]:
        """Check the command and describe its tests. This also runs for previews, so it throws no dice."""

    def untested(self, play: Play) -> None:
        """Do whatever needs no dice. It runs before the tests, if there are any."""

    def framed(self, play: Play) -> list[Trial]:
        return [*play.rehearsed(Testing._framed, self)]

    def _framed(self, play: Play) -> list[Trial]:
        flags: dict[Sight, bool] = {"secret": self.secret, "covered": self.covered, "private": self.private}
        if sum(flags.values()) > 1:
            raise Impossible(_("Choose one of covered, secret and private."))
        secrecy = next((name for name, on in flags.items() if on), "open")
        trials, described = [], self.trials(play)
        secret = [guarded(play, trial).secrecy == "secret" for trial in described]
        in_sight = secret.count(False)
        for trial, unseen in zip(described, secret, strict=True):
            # A roll in sight must not betray a hidden one beside it.
            alongside = len(described) if unseen else in_sight
            common = {
                "batched": alongside > 1 and not self.asks(trial),
                "label": self.label or trial.label,
                "secrecy": secrecy if trial.secrecy == "open" else trial.secrecy,
            }
            trial = guarded(play, self.modified(play, trial).edit(starts=now(play), **common))
            trials.append(_asked_openly(play, trial) if play.actor.gm and self.shows_odds(trial) else trial)
        if not trials and secrecy != "open":
            raise Impossible(_("That needs no roll, so there is none to hide."))
        return trials

    def decide(self, play: Play) -> None:
        trials = self.framed(play)
        if self.kept and not trials:
            raise Impossible(_("That takes no test, so it needs no dice."))
        for trial in () if play.actor.gm else trials[:1]:
            refuse_more_hidden(play, trial.visibility)
        choices = self.choices(play)
        ask_for_tests(play, trials, choices, self.faces or self.kept)
        self.untested(play)
        if self.ask and not (play.waits_on or play.granted):
            play.gm_only(_("That needs no request to the GM, so roll it now."))
        early = play.granted and bool(self.faces)
        with thrown_for(lambda: Throw(billed(play.state, trials[0]))), blind_dice(play, trials, early=early):
            self._test(play, trials)
        if self.covered:
            # That a rule stood in its way would tell what it is.
            play.overrule_in_secret()
        if choices:
            declare(play, play.character(Survivor, getattr(self, "character", "")), choices, trials)

    def choices(self, play: Play) -> Choices:
        return choices_in(play, self, self.evident)

    def _test(self, play: Play, trials: list[Trial]) -> None:
        kept, rolled = list(self.kept), list(trials)
        must_have_morale(play, *(trial for trial in trials if not self.asks(trial)))
        for index, trial in enumerate(trials):
            defence = as_defence(play, trial)
            rolled[index] = defence or trial
            if defence:
                pay(play, trial)
            # Real dice given with an attack on a player are the defender's.
            if self.asks(trial) or (defence and not (self.faces or self.kept)):
                request(play, defence or trial, any_skill=self.leaves_skill_open())
                continue
            must_afford(play, rolled[index])
            with thrown_for(partial(throw_of, play, rolled, index)):
                if self.kept and not kept:
                    why = _("Give one kept die for each of the {n} tests.", n=len(trials))
                    count = len(preview_of(play, [rolled[index]]).dice)
                    raise NeedsFaces(count, odds.SIDES, why=why, kept=True)
                throw(play, rolled[index], kept.pop(0) if kept else None)
        if kept:
            raise Impossible(_TOO_MANY_KEPT)

    def asks(self, trial: Trial) -> bool:
        return self.ask

    def shows_odds(self, trial: Trial) -> bool:
        """Whether the GM sets it out for the table, opponents' ratings and all."""
        return self.asks(trial)

    def stakes(self, state: State, trial: Trial) -> list[Words]:
        """What hangs on the dice, for the preview."""
        return stakes_of(state, trial)

    def leaves_skill_open(self) -> bool:
        return False

    def preview(self, play: Play) -> Preview:
        framed = self.framed(play)
        trials = [as_defence(play, trial) or trial for trial in framed]
        if not trials:
            return Preview(self.title)
        preview = preview_of(play, trials)
        ask_for_tests(play, trials, {})
        open_to_dice = left_to_the_dice(play, trials[0]) if trials[0].minutes else trials[0]
        stakes = self.stakes(play.state, open_to_dice) if open_to_dice else []
        lines = (*preview.lines, *stakes, *play.request_notice())
        # An attacker pays for the attack, whoever rolls it.
        preview = with_hours(play, framed, replace(preview, lines=lines, asks_gm=bool(play.waits_on)))
        return replace(preview, dice=()) if self.asks(trials[0]) or trials[0].defending else preview

    def tests(self, play: Play) -> list[Trial]:
        return self.framed(play)

    @classmethod
    def shared_questions(cls, form: Form) -> None:
        super().shared_questions(form)
        for name in ("ask", "covered", "secret", "private"):
            if name not in form.args:
                form.switch(name, rare=True)
        form.typed("label", label=_("What is the roll for?"), rare=True)
        if form.sketch:
            return
        trials = _trials(form)
        if trials and not as_defence(form.play(), trials[0]):
            form.verb = _("Ask") if form.args.get("ask") and trials[0].secrecy != "secret" else _("Roll")
            if trials[0].subject == "escape" and not form.args.get("ask"):
                form.verb = _("Escape")
        if last := form.last:
            for value, _label in last.choices:
                last.notes.setdefault(value, []).extend(_notes(form, {last.field.name: value}))


def must_afford(play: Play, trial: Trial) -> None:
    """A test is paid for after its dice, and a refusal must come before them."""
    if trial.secrecy == "open" and holds(play.state, "strict-turns"):
        with play.draft():
            spend(play, current(play, trial.character), trial.cost)


def _notes(form: Form, answer: dict[str, object]) -> list[Words]:
    """For a button that sends the form with a last answer."""
    if trials := _trials(form, **answer):
        # Such a button has no preview, and leaving the dying must never come as a surprise.
        turn_to(play := form.play(), trials[0])
        return [*chance_of(form.state, form.viewer, trials), *play.foretold()]
    forced = _trials(form, overruling=True, **answer) if form.viewer.gm else []
    return [*chance_of(form.state, form.viewer, forced), _("against the rules")] if forced else []


def _trials(form: Form, /, overruling: object = False, **changes: object) -> list[Trial]:
    """The tests that a form would make as it stands."""
    play = form.play()
    play.override = bool(overruling)
    try:
        command = read_command(form.command, form.args | changes)
        return command.framed(play) if isinstance(command, Testing) else []
    except Refusal:
        return []


def _circumstances(form: Form) -> list[Choice]:
    """Those that may apply, those that were ticked, and among the rare questions, all that could count."""
    try:
        command = read_command(form.command, form.args)
        trials = command.tests(form.play()) if isinstance(command, Modifying) else []
    except Refusal:
        return []
    fitting = chips.fitting(form.state, trials)[:_MOST_FITTING]
    found = {reason.key: Choice(reason.key, reason.label, reason.effect) for reason in fitting if reason.key}
    wanted = LABELS if form.more else texts_of(form.given.get("circumstances"))
    for key in chips.possible(form.state, trials, list(wanted)) if wanted and trials else ():
        [reason] = chips.as_offered(form.state, trials[0], [key])
        found.setdefault(key, Choice(key, reason.label, reason.effect))
    return list(found.values())


def _asked_openly(play: Play, trial: Trial) -> Trial:
    if trial.secrecy != "open" or trial.character in trial.veil:
        return trial
    return trial.edit(veil=play.state.asked_again(_kept_hidden, trial.veil))


def _kept_hidden(state: State, veil: Mapping[str, Part]) -> dict[str, Part]:
    return {id: part for id, part in veil.items() if (who := state.get(Survivor, id)) and who.ratings_hidden}


def as_defence(play: Play, attack: Trial) -> Trial | None:
    """An attack, turned round so that its victim rolls. The odds are the same."""
    if "combat" not in attack.contexts or attack.secrecy != "open" or attack.defending:
        return None
    attacker, victim = current(play, attack.character), current(play, attack.target)
    setting = "same-side" if attacker.played == victim.played else "npc-attacks"
    if (attacker.played and not victim.played) or chosen(play.state, setting) != "defender":
        return None
    return Trial(
        **attack.model_dump(include={"purpose", "label", "contexts", "struck", "veil"}),
        character=victim.id,
        skill=DEFENCES[attack.skill],
        rating=attack.difficulty,
        difficulty=attack.rating,
        subject=attack.subject or "defence",
        target=attacker.id,
        defending=True,
        given=reasons.flipped(reasons.gathered(play.state, attack)),
        options=attack.options,
    )


def opposed(play: Play, trial: Trial, against: tuple[str, ...], skill: str) -> Trial:
    """With the opponents' average as its difficulty. A hidden opponent makes the test secret."""
    opponents = each_called(play, against)
    for each in opponents:
        must_be_together(play, current(play, trial.character), each)
        play.rule(not each.down, _("{name} is down, and cannot oppose anybody.", name=each.name))
    difficulty = average(play.state, [each.skill(skill) for each in opponents])
    trial = trial.edit(difficulty=difficulty, resisted_with=skill).using(skill, *opponents)
    if any(each.hidden for each in opponents):
        return trial.edit(secrecy="secret")
    return trial.edit(target=opponents[0].id) if len(opponents) == 1 else trial
