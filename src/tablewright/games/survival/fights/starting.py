"""Starting a fight: initiative and ambush."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from typing import Annotated, ClassVar

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.charts import signed
from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import read_difficulty
from tablewright.games.survival.fights.mustering import idle, muster, ready, start, tell_sides
from tablewright.games.survival.fights.rounds import end_round
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.previews import at_stake
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import acting
from tablewright.games.survival.sheets.joining import NEW_TURN, join
from tablewright.games.survival.sheets.revealing import reveal_for_fight
from tablewright.games.survival.state.facts import Fact, afflict
from tablewright.games.survival.state.fields import Difficulty
from tablewright.games.survival.state.fights import (
    BOTH_SIDES,
    INITIATIVE_BONUS,
    Fight,
    WhichFight,
    enemies_called,
    fight_called,
    fight_of,
    outsiders,
)
from tablewright.games.survival.state.offering import character_offer
from tablewright.games.survival.state.questions import ask_character, ask_difficulty, people
from tablewright.games.survival.state.reach import must_be_one_party, must_be_together, parties, together_with
from tablewright.games.survival.state.roll_records import Request, Roll, Trial, waiting_tests
from tablewright.games.survival.state.settings import average, holds
from tablewright.games.survival.state.survivor import (
    Side,
    Survivor,
    current,
    each_called,
    in_sight,
    other_side,
    refuse_hidden,
    standing,
)
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter, Preview, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Chart, Ruling, Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted, joined
from tablewright.refusal import Impossible


class FightStarted(Fact):
    key = "survival.fight.1"
    lines: ClassVar = {
        "starts": _("A fight starts."),
        "quicker": counted("{name} gains {n} Quick Action.", "{name} gains {n} Quick Actions.", 0),
        "slower": _("{name} loses a Quick Action."),
        "party-first": _("The party goes first."),
        "foes-first": _("The foes go first."),
        "side-first": _("{name}'s side goes first."),
        "ambush": _("The ambush works: {name}'s side has a free round."),
        "spotted": _("The ambush is spotted."),
        "spotted-by": _("The ambush is spotted. It was against {thing}."),
    }


def _facing(play: Play, trial: Trial, sides: Mapping[str, Side], skill: str, typed: str | None) -> Trial:
    if typed:
        return trial.edit(difficulty=read_difficulty(typed))
    against = other_side(sides[trial.character])
    if not (opponents := [who for who in standing(play.state) if sides.get(who.id) == against]):
        raise Impossible(_("No opponent is in sight. Add or unhide one, or give a difficulty."))
    difficulty = average(play.state, [each.skill(skill) for each in opponents])
    return trial.edit(difficulty=difficulty).using(skill, *opponents)


def _awaited(state: State, among: Collection[str]) -> set[str]:
    return {test.trial.character for test in waiting_tests(state, "initiative")} & {*among}


def rolls_initiative(state: State, fight: Fight) -> bool:
    asked = (each.character for each in state.all(Request) if each.trial.purpose == "initiative")
    return not fight.sides(state).keys().isdisjoint(asked)


Rivals = Annotated[
    tuple[str, ...],
    Ask(
        _("Against"),
        _("By default, the foes who are in no fight. Name a player's character for a fight between players."),
        choices=any_character,
    ),
]


def _able(play: Play, typed: Iterable[str], *, as_enemies: bool = False) -> list[Survivor]:
    named = enemies_called(play, typed) if as_enemies else each_called(play, typed)
    if dead := [who.name for who in named if who.has("dead")]:
        raise Impossible(_("{name} is dead.", name=dead[0]))
    return named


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
        named, rivals = _able(play, self.characters), _able(play, self.against, as_enemies=True)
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
        return [_facing(play, trial, sides, "Sleight of Hand", self.difficulty) for trial in trials]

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


def _ambush_sides(
    state: State, who: Survivor, beside: list[Survivor], rivals: list[Survivor]
) -> dict[str, Side]:
    """The ambusher's whole side is in it, unless some are named or the victims are of that side."""
    if not beside and who.side != "bystander" and all(each.side != who.side for each in rivals):
        beside = together_with(state, [who, *rivals], idle(state, who.side))
    return muster(state, [who, *(each for each in beside if each.id != who.id)], rivals)


def _may_ambush(who: Survivor, state: State) -> bool:
    if fight_of(state, who) or who.side == "bystander":
        return False
    return any(not each.down for each in idle(state, other_side(who.side)))


class Ambush(Testing):
    word = "ambush"
    title = _("Ambush")
    summary = _("Test Stealth against the other side's Investigation, for a free round.")
    gm_only = False
    button: ClassVar = character_offer(30, ("difficulty",), needs=_may_ambush)

    character: OwnCharacter
    against: Rivals = ()
    beside: Annotated[
        tuple[str, ...],
        Ask(_("Together with"), _("By default, the whole side."), choices=any_character, rare=True),
    ] = ()
    difficulty: Difficulty = None

    def _sides(self, play: Play) -> tuple[Survivor, dict[str, Side], dict[str, str]]:
        who, beside, rivals = (
            acting(play, self.character),
            _able(play, self.beside),
            _able(play, self.against, as_enemies=True),
        )
        if who in rivals or any(each in rivals for each in beside):
            raise Impossible(_("Nobody can be on both sides of an ambush."))
        refuse_hidden(*beside, *rivals)
        for each in (who, *beside, *rivals):
            play.rule(not fight_of(play.state, each), _("The fight has already started."))
        for one, other in combinations((who, *beside, *rivals), 2):
            must_be_together(play, one, other)
        named = {"beside": " ".join(e.id for e in beside), "against": " ".join(e.id for e in rivals)}
        return (
            who,
            _ambush_sides(play.state, who, beside, rivals),
            {k: ids for k, ids in named.items() if ids},
        )

    def trials(self, play: Play) -> list[Trial]:
        who, sides, options = self._sides(play)
        trial = Trial.by(who, "Stealth", 0, purpose="ambush", contexts=("hide", *ORDINARY), options=options)
        trial = trial.edit(resisted_with="Investigation")
        return [_facing(play, trial, sides, "Investigation", self.difficulty)]

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form, standing=True)
        near = together_with(form.state, [who], ready(outsiders(form.state)))
        free = [each for each in near if each.id != who.id]
        rivals = form.tick("against", people(free), rare=True)
        form.tick("beside", people(e for e in free if e.side == who.side and e.id not in rivals), rare=True)
        ask_difficulty(form, rare=bool(rivals) or _may_ambush(who, form.state))


def _sides_now(state: State, who: Survivor, trial: Trial) -> dict[str, Side]:
    """An ambush that waited takes in whoever is still free."""
    free = outsiders(state)
    beside, rivals = (
        [each for each in free if each.id in trial.options.get(key, "").split()]
        for key in ("beside", "against")
    )
    return _ambush_sides(state, who, beside, rivals)


def _names_on(state: State, sides: Mapping[str, Side], side: Side) -> list[str]:
    return [each.name for each in state.all(Survivor) if sides.get(each.id) == side]


@at_stake("ambush")
def _stakes(state: State, trial: Trial) -> list[Words]:
    if (who := state.get(Survivor, trial.character)) is None or fight_of(state, who):
        return []
    sides = _sides_now(state, who, trial)
    able = {each.id: sides[each.id] for each in state.all(Survivor) if each.id in sides and not each.down}
    own, victims = _names_on(state, able, sides[who.id]), _names_on(state, sides, other_side(sides[who.id]))
    line = _(
        "If it works, {names} get a free round against {victims}.", names=joined(own), victims=joined(victims)
    )
    return [line] if victims else []


@resolves("ambush")
def _spring(play: Play, roll: Roll) -> None:
    who = current(play, roll.trial.character)
    # A covered ambush may be revealed after the fight has started anyway.
    sides = {} if fight_of(play.state, who) else _sides_now(play.state, who, roll.trial)
    if not roll.succeeded:
        seen = {id: side for id, side in sides.items() if in_sight(play.state, id)}
        victims = _names_on(play.state, seen, other_side(sides[who.id])) if sides else []
        # Where their ratings made the difficulty, the roll has named them.
        named = "" if roll.trial.rivals else ", ".join(victims)
        FightStarted.tell(play, "spotted-by" if named else "spotted", who, thing=named)
        return
    FightStarted.tell(play, "ambush", who)
    if sides:
        FightStarted.tell(play, "starts")
        fight = start(play, sides, round=0, ambushers=sides[who.id])
        for victim in fight.standing(play.state, other_side(sides[who.id])):
            afflict(play, victim, "unaware", quietly=True)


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
    Term(
        _("Ambush"),
        _(
            "The attackers test Stealth against their victims' Investigation. If it works, they have a "
            "whole round before the other side can act."
        ),
        play="ambush Ruth",
        also="surprise",
    ),
)
