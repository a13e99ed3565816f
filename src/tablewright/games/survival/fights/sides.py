"""Changing sides, and bringing people into a fight or out of it."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.rolls.turns import rolls_initiative
from tablewright.games.survival.sheets.joining import (
    NEW_TURN,
    SideTaken,
    arrive,
    is_far_from,
    join,
    leave,
    nearest_fight,
)
from tablewright.games.survival.state.facts import Fact, let_go, relieve
from tablewright.games.survival.state.fights import (
    BOTH_SIDES,
    SIDES,
    Fight,
    WhichFight,
    enemies_called,
    fight_called,
    fight_choices,
    fight_of,
    outsiders,
)
from tablewright.games.survival.state.offering import is_own
from tablewright.games.survival.state.questions import ask_character, people
from tablewright.games.survival.state.reach import goes_where_put, must_be_together
from tablewright.games.survival.state.survivor import Side, Survivor, each_called, living
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import (
    AnyCharacter,
    Ask,
    Command,
    Offer,
    OwnCharacter,
    fixed,
    own_character,
)
from tablewright.kernel.event import Event, Proposed
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.proposals import Proposal, lapse
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible


class TakeSide(Command):
    word = "side"
    title = _("Change sides")
    summary = _("Put somebody on the party's side or the foes', or make them a bystander, who is on neither.")
    gm_only = True

    character: AnyCharacter
    side: Annotated[
        Literal["party", "foes", "bystander"], Ask(_("Side"), positional=True, choices=fixed(SIDES))
    ]

    def decide(self, play: Play) -> None:
        [who] = (enemies_called if self.side == "foes" else each_called)(play, [self.character])
        who = play.edit(who, side=self.side, side_open=False)
        SideTaken.tell(play, self.side, who)
        _follow_side(play, who)

    @offered(Survivor, 190)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if who.npc and not who.has("dead"):
            yield cls.offer(args={"character": who.id}, asks=("side",))

    @classmethod
    def tailor(cls, form: Form) -> None:
        who = ask_character(form)
        sides = [Choice(key, name, _("at present") if key == who.side else "") for key, name in SIDES.items()]
        form.finish_with("side", sides)


def _follow_side(play: Play, who: Survivor) -> None:
    """Their place in a fight goes with their side."""
    fight = fight_of(play.state, who)
    if fight is None:
        if not who.down:
            arrive(play, [who])
    elif who.side == "bystander":
        _withdraw(play, who)
    elif fight.sides(play.state)[who.id] != who.side:
        join(play, fight, [who], who.side)


class BringIn(Command):
    word = "bring-in"
    title = _("Bring into a fight")
    summary = _("Add a companion, a bystander or a latecomer to a fight. They act from this round on.")
    gm_only = False

    characters: Annotated[tuple[str, ...], Ask(_("Who"), positional=True, choices=own_character)]
    fight: WhichFight = None
    side: Annotated[
        Literal["party", "foes"] | None,
        Ask(
            _("Side"),
            _("By default their own. A companion takes its owner's, and a bystander the party's."),
            choices=fixed({side: SIDES[side] for side in BOTH_SIDES}),
        ),
    ] = None

    def decide(self, play: Play) -> None:
        if not (coming := each_called(play, self.characters, own=True)):
            raise Impossible(_("Name somebody to bring in."))
        if self.side == "foes":
            enemies_called(play, self.characters)
        for who in coming:
            if who.has("dead"):
                raise Impossible(_("{name} is dead.", name=who.name))
            owner = play.state.get(Survivor, who.companion_of)
            owners = owner and fight_of(play.state, owner)
            plain = None if self.fight else owners or nearest_fight(play.state, who)
            fight = plain or fight_called(play, self.fight)
            side = self.side or _usual_side(play.state, fight, who)
            if fight.sides(play.state).get(who.id) == side:
                raise Impossible(_("{name} is already in that fight.", name=who.name))
            if fight_of(play.state, who):
                play.gm_only(_("Only the GM moves somebody from one fight or side to another."))
            # An NPC whom the GM names has turned up, wherever they were.
            for other in () if goes_where_put(play.state, who) else fight.standing(play.state)[:1]:
                must_be_together(play, who, other)
            join(play, fight, [who], side)

    @offered(Survivor, 25, when=is_own)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        fights = state.all(Fight)
        if not fights or who.down or fight_of(state, who):
            return
        # A phone greys the button out and says why. The GM's would only lead to a refusal.
        far = all(is_far_from(state, each, who) for each in fights)
        if viewer.gm and far:
            return
        owner = state.get(Survivor, who.companion_of)
        fight = fights[0] if far else (owner and fight_of(state, owner)) or nearest_fight(state, who)
        label = _("Bring in {name}", name=who.name) if who.npc or viewer.gm else _("Join the fight")
        plain = fight and who.side != "bystander" and (owner or not fight.between_players(state))
        args = {"characters": [who.id], **({"fight": fight.id} if fight else {})}
        yield cls.offer(label, args, () if plain else ("side",))

    @classmethod
    def tailor(cls, form: Form) -> None:
        state = form.state
        free = [who for who in outsiders(state) if form.viewer.controls(who.id) and not who.has("dead")]
        chosen = form.tick("characters", people(free))
        form.subjects += [who.name for who in free if who.id in chosen and "characters" in form.fixed]
        form.verb = _("Bring in")
        fights = state.all(Fight)
        fight = state.get(Fight, form.pick("fight")) if len(fights) > 1 else next(iter(fights), None)
        if fight:
            sides = [Choice(side, fight.side_name(state, side)) for side in BOTH_SIDES]
            form.maybe("side", _("The usual"), sides, rare=False)


def _usual_side(state: State, fight: Fight, who: Survivor) -> Side:
    return fight.sides(state).get(who.companion_of or "") or ("foes" if who.side == "foes" else "party")


class FightsMerged(Event):
    key = "survival.fights-merged.1"

    round: int

    def words(self) -> Words:
        return _("The two fights become one, in round {n}.", n=self.round)


class MergeFights(Command):
    word = "merge-fights"
    title = _("Merge two fights")
    summary = _("Move everybody from one fight into another. Whoever has acted this round has still acted.")
    gm_only = True

    fight: Annotated[str, Ask(_("Fight"), _("Name anybody in it."), positional=True, choices=fight_choices)]
    into: Annotated[
        str, Ask(_("Into"), _("This one's round goes on."), positional=True, choices=fight_choices)
    ]

    def decide(self, play: Play) -> None:
        ending, lasting = fight_called(play, self.fight), fight_called(play, self.into)
        if ending.id == lasting.id:
            raise Impossible(_("Those are one fight already."))
        if rolls_initiative(play.state, ending):
            raise Impossible(_("Their initiative is already waiting. Roll it, reveal it or set it aside."))
        sides = {side: ending.fighters(play.state, side) for side in BOTH_SIDES}
        play.remove(ending)
        play.tell(FightsMerged(round=lasting.round), EVERYONE)
        for side, coming in sides.items():
            join(play, lasting, coming, side)

    @offered(Fight, 30)
    def beside_fight(cls, fight: Fight, state: State, viewer: Viewer) -> Iterator[Offer]:
        if len(state.all(Fight)) > 1:
            yield cls.offer(_("Merge"), {"fight": fight.id}, ("into",))

    @classmethod
    def tailor(cls, form: Form) -> None:
        ending = form.pick("fight")
        form.pick("into", [choice for choice in form.choices("into") if choice.value != ending])


class AsksToWithdraw(Fact, Proposed):
    key = "survival.asks-to-withdraw.1"
    lines: ClassVar = {"asks": _("{name} asks to withdraw from the fight.")}


class Withdraw(Command):
    word = "withdraw"
    title = _("Withdraw from the fight")
    summary = _("Take somebody out of their fight, which goes on without them. A player asks the GM first.")
    gm_only = False

    character: OwnCharacter

    def decide(self, play: Play) -> None:
        who = play.own_character(Survivor, self.character)
        if fight_of(play.state, who) is None:
            raise Impossible(_("{name} is in no fight.", name=who.name))
        play.rule(
            not who.has("grappled"), _("{name} is grappled, and can only try to escape.", name=who.name)
        )
        play.needs_gm(AsksToWithdraw(what="asks", name=who.name))
        _withdraw(play, who)

    @offered(Survivor, 180, when=is_own)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not (who.down or who.has("grappled")) and fight_of(state, who):
            yield cls.offer(args={"character": who.id}, asks=("character",))

    @classmethod
    def tailor(cls, form: Form) -> None:
        fighters = (who for who in living(form.state) if fight_of(form.state, who))
        own = [who for who in fighters if form.viewer.controls(who.id)]
        if not form.pick("character", people(own)):
            form.give_up("character")


def _withdraw(play: Play, who: Survivor) -> None:
    SideTaken.tell(play, "leaves", who)
    leave(play, who)
    let_go(play, who)
    relieve(play, who, "full-defence", "unaware", quietly=True)
    play.edit(who, engaging=None, **NEW_TURN)


def settle_fights(play: Play, before: State) -> None:
    """Keep the fights in step with whoever has been removed, shown or given another side."""
    state = play.state
    for who in state.all(Survivor):
        if who.companion_of and ((owner := state.get(Survivor, who.companion_of)) is None or owner.npc):
            play.edit(who, companion_of=None)
            SideTaken.tell(play, "masterless", who)
    for asked in state.all(Proposal):
        if asked.wording.key == AsksToWithdraw.key:
            asker = state.get(Survivor, str(asked.steps[0].args.get("character")))
            if not (asker and fight_of(state, asker)):
                lapse(play, asked)
    if not state.all(Fight):
        return
    heard = {told.event.name for told in play.told if isinstance(told.event, SideTaken)}
    for who in state.changed(Survivor, before):
        was = before.get(Survivor, who.id)
        if was is None or who.name in heard:
            continue
        if was.side != who.side or (was.hidden and not who.hidden and not fight_of(state, who)):
            _follow_side(play, who)
    for fight in play.state.all(Fight):
        gone = (before.get(Survivor, id) for id in (fight.members or {}).keys() - state.records.keys())
        leave(play, *filter(None, gone))
        if not any(not who.hidden for who in (play.state.get(Fight, fight.id) or fight).fighters(play.state)):
            for who in fight.fighters(play.state):
                play.edit(who, **NEW_TURN)
            play.remove(fight)


TERMS = terms_under(
    _("Combat"),
    30,
    Term(
        _("Sides and bystanders"),
        _(
            "Everybody is on the party's side, on the foes', or on neither. A bystander takes no turn and "
            "counts in no average, but can be haggled with, caught in a blast or attacked."
        ),
        play="add-character Trader --npc; side Trader foes; side Trader bystander",
        also="side, bystander, neutral, ally, trader",
        ours=[
            _("An NPC who is not added as a foe or an ally is a bystander."),
            _("A bystander who trades blows with the party becomes a foe."),
        ],
    ),
    Term(
        _("Several fights"),
        _(
            "A split party has a fight for each group, with its own initiative, turns and rounds. "
            "Whoever is in no fight spends no actions, and no fight's rounds pass for them."
        ),
        given="initiative Ruth --against Raider --kept 12",
        play="bring-in Ivo; withdraw Ivo; advance round --fight Ruth; add-foe Rat --apart; "
        "initiative Ivo --kept 12; merge-fights Ivo Ruth",
        also="split party, latecomer, bring in, withdraw, flee, join, merge",
        ours=[
            _("An attack draws the attacker into the victim's fight, or else the victim into theirs."),
            _("A latecomer acts in the round in which they arrive, and need not roll initiative."),
            _("When two fights merge, the one that is joined keeps its round and its turn order."),
            _("Fights that run side by side take one hour between them."),
        ],
    ),
    Term(
        _("Companions"),
        _(
            "An animal or a follower that belongs to a player's character. That player or the GM runs "
            "it, and it stays out of a fight until it is brought in."
        ),
        play="add-character Dog --companion-of Ruth",
        also="companion, pet, follower",
        ours=_("A companion rolls no initiative, and acts on its owner's side."),
    ),
)
