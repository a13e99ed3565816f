"""Starting a fight with initiative."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.charts import signed
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.fights.mustering import idle, muster, ready, start, tell_sides
from tablewright.games.survival.fights.rounds import end_round
from tablewright.games.survival.fights.starting import FightStarted, Rivals, alive_called, facing
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.sheets.joining import NEW_TURN, join
from tablewright.games.survival.sheets.revealing import reveal_for_fight
from tablewright.games.survival.state.fields import Difficulty
from tablewright.games.survival.state.fights import (
    BOTH_SIDES,
    INITIATIVE_BONUS,
    Fight,
    WhichFight,
    fight_called,
    fight_of,
)
from tablewright.games.survival.state.questions import ask_difficulty, people
from tablewright.games.survival.state.reach import must_be_one_party, parties, together_with
from tablewright.games.survival.state.roll_records import Roll, Trial, waiting_tests
from tablewright.games.survival.state.settings import holds
from tablewright.games.survival.state.survivor import (
    Side,
    Survivor,
    current,
    other_side,
    standing,
)
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, Preview, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Chart, Ruling, Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible


def _awaited(state: State, among: Collection[str]) -> set[str]:
    return {test.trial.character for test in waiting_tests(state, "initiative")} & {*among}


class Initiative(Testing):
    word = "initiative"
    title = _("Start a fight")
    summary = _("Each player tests Sleight of Hand against the foes' average, to see which side starts.")
    gm_only = True

    characters: Annotated[
        tuple[str, ...],
        Ask(
            _("Who"),
            _("By default, every player. Those who are not named stay out of the fight."),
            positional=True,
            choices=any_character,
        ),
    ] = ()
    against: Rivals = ()
    fight: WhichFight = None
    difficulty: Difficulty = None

    def _running(self, play: Play, named: list[Survivor], rivals: list[Survivor]) -> Fight | None:
        """The fight that this is rolled for, unless it starts one."""
        state = play.state
        if self.fight:
            return fight_called(play, self.fight)
        if rivals:
            # Taking on a whole side is joining its fight. Taking on a part of it splits the fight.
            theirs = fight_of(state, rivals[0])
            whole = theirs and theirs.standing(state, theirs.sides(state)[rivals[0].id])
            return theirs if whole and all(who in rivals for who in whole) else None
        own = {fight.id: fight for who in named if (fight := fight_of(state, who))}
        if len(own) > 1:
            raise Impossible(_("They are in different fights. Roll for one fight at a time."))
        free = named or [who for who in ready(idle(state, "party")) if not who.npc]
        if own or not state.all(Fight) or (free and ready(idle(state, "foes"))):
            return next(iter(own.values()), None)
        return fight_called(play, None)

    def _plan(self, play: Play) -> tuple[Fight | None, dict[str, Side], list[Survivor]]:
        """The fight if it is running, its sides as they will be, and those who roll."""
        named, rivals = alive_called(play, self.characters), alive_called(play, self.against, as_enemies=True)
        if both := [who.name for who in named if who in rivals]:
            raise Impossible(_("{name} cannot be on both sides.", name=both[0]))
        if fight := self._running(play, named, rivals):
            sides = dict(fight.sides(play.state))
            if fight.round == 1 and not (named or rivals or self.fight or fight.initiative):
                # Nothing is rolled yet, and the whole party is asked.
                near = together_with(play.state, fight.standing(play.state), idle(play.state, "party"))
                must_be_one_party(play.state, near)
                sides |= {who.id: "party" for who in near if not who.hidden}
            away = sides.get(rivals[0].id, "foes") if rivals else "foes"
            sides = {who.id: "foes" if who.side == "foes" else "party" for who in named} | sides
            if rivals:
                sides |= {who.id: other_side(away) for who in named} | {who.id: away for who in rivals}
        else:
            sides = muster(play.state, named, rivals)
        players = [w for w in standing(play.state) if w.id in sides and w.played and not w.companion_of]
        rolling = [who for who in named if not who.companion_of]
        if not (fight and rolling):
            rolling += [who for who in players if who not in rolling]
        return fight, sides, rolling or named

    def trials(self, play: Play) -> list[Trial]:
        fight, sides, rolling = self._plan(play)
        play.rule(
            not _is_rolled(fight, rolling),
            _("Initiative is rolled once. End this encounter first, or name who starts another fight.")
            if holds(play.state, "initiative-once")
            else _("This round's initiative is rolled. Start the next round first."),
        )
        if not rolling or self.secret or self.private or any(who.hidden for who in rolling):
            raise Impossible(_("Initiative is rolled in sight of all, by at least one character."))
        # What was asked for stands, on its own terms.
        awaited = _awaited(play.state, sides) if fight else set()
        if not (rolling := [who for who in rolling if who.id not in awaited]):
            raise Impossible(_("Their initiative is already waiting. Roll it, reveal it or set it aside."))
        trials = (Trial.by(who, "Sleight of Hand", 0, purpose="initiative") for who in rolling)
        return [facing(play, trial, sides, "Sleight of Hand", self.difficulty) for trial in trials]

    def untested(self, play: Play) -> None:
        play.accept()
        fight, sides, _rolling = self._plan(play)
        rolling = [current(play, trial.character) for trial in self.trials(play)]
        if fight is None:
            FightStarted.tell(play, "starts")
            start(play, sides, rolling=len(rolling))
            return
        had = fight.sides(play.state)
        for side in BOTH_SIDES:
            if late := [current(play, id) for id in sides if sides[id] == side != had.get(id)]:
                join(play, fight, late, side)
        awaited = _awaited(play.state, sides)
        if awaited or (fight.initiative and not _is_rolled(fight, rolling)):
            play.edit(fight, rolling=len({*fight.initiative, *awaited, *(who.id for who in rolling)}))
            return
        if fight.round == 0:
            end_round(play, fight, fight.fighters(play.state))
        later = fight.round > 1 and not holds(play.state, "initiative-once")
        afresh = bool(fight.initiative) and not later
        fight = play.put(
            Fight(id=fight.id, members=sides, round=fight.round if later else 1, rolling=len(rolling))
        )
        for who in fight.fighters(play.state):
            play.edit(who, **NEW_TURN)
        if afresh:
            FightStarted.tell(play, "starts")
        tell_sides(play, fight)
        reveal_for_fight(play, fight.fighters(play.state))

    def preview(self, play: Play) -> Preview:
        with play.draft():
            self.untested(play)
            lines = play.foretold()
        if self.covered:
            lines += (_("Everybody sees who is in the fight. Only the rolls are covered."),)
        preview = super().preview(play)
        return replace(preview, lines=(*preview.lines, *lines))

    def shows_odds(self, trial: Trial) -> bool:
        return True

    @offered(None, 50)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        free = [who for who in ready(idle(state, "party")) if not who.npc]
        if not (free and ready(idle(state, "foes"))):
            return
        if len(parties(state, idle(state, "party"))) > 1:
            for party in parties(state, free):
                if not together_with(state, party, ready(idle(state, "foes"))):
                    continue
                label = _("Start a fight for {names}", names=joined(who.name for who in party))
                yield cls.offer(label, {"characters": [who.id for who in party], "ask": True})
        elif state.all(Fight):
            yield cls.offer(_("Start another fight"), {"characters": [who.id for who in free], "ask": True})
        else:
            yield cls.offer(args={"ask": True})

    @offered(Fight, 20)
    def beside_fight(cls, fight: Fight, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not (fight.rolling or fight.is_decided(state)):
            yield cls.offer(_("Roll initiative"), {"fight": fight.id, "ask": True})

    @classmethod
    def questions(cls, form: Form) -> None:
        everyone = sorted(standing(form.state), key=lambda who: (who.npc, who.side != "party"))
        friends = [who for who in everyone if who.side == "party" or form.more]
        named = form.tick("characters", people(friends), _("Who (with no name ticked, the whole party)"))
        rest = sorted((who for who in everyone if who.id not in named), key=lambda who: who.side != "foes")
        form.tick("against", people(rest), _("Against (with no name ticked, the foes)"))
        if len(form.state.all(Fight)) > 1:
            form.maybe("fight", _("A new one"))
        form.switch("ask", True, _("Players roll"))
        ask_difficulty(form)


def _is_rolled(fight: Fight | None, rolling: Iterable[Survivor]) -> bool:
    return fight is not None and any(who.id in fight.initiative for who in rolling)


@resolves("initiative")
def _seize(play: Play, roll: Roll) -> None:
    who, bonus = current(play, roll.trial.character), INITIATIVE_BONUS[roll.outcome]
    if (fight := fight_of(play.state, who)) is None:
        return
    fight = play.edit(fight, initiative={**fight.initiative, who.id: roll.outcome})
    if bonus:
        FightStarted.tell(play, "quicker" if bonus > 0 else "slower", who, n=bonus)
    if len(fight.initiative) >= fight.rolling and not fight.active_side:
        first = fight.first(play.state)
        leaders = sorted(fight.standing(play.state, first), key=lambda each: each.npc)
        if leaders and fight.between_players(play.state):
            FightStarted.tell(play, "side-first", leaders[0])
        else:
            FightStarted.tell(play, f"{first}-first")


INITIATIVE_CHART = Chart(
    _("Initiative"),
    (_("Result"), _("Quick Actions")),
    tuple((odds.OUTCOMES[key], signed(INITIATIVE_BONUS[key])) for key in odds.OUTCOMES),
)


TERMS = terms_under(
    _("Combat"),
    2,
    Term(
        _("Initiative and turn order"),
        _(
            "Each player tests Sleight of Hand against the mean of the foes' ratings. A success wins a "
            "Quick Action, a 20 wins two, and a 1 loses one. With more successes than failures, a "
            "player starts. From there the sides alternate, one character at a time."
        ),
        play="initiative; act Ruth end-turn",
        also="initiative, turn order",
        charts=(INITIATIVE_CHART,),
        rulings=(
            *ruled("initiative-once initiative-tie initiative-bonus"),
            Ruling(_("Each side picks its own order, and whoever is left over acts last.")),
            Ruling(
                _(
                    "The line on who starts is printed under catastrophic effects. We apply it to the "
                    "whole group."
                ),
                "inferred",
            ),
        ),
    ),
)
