"""Bringing somebody into a competition that is under way, and taking them out of it."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from tablewright.games.chassis.competitions.choosing import WhichContest, find_contest
from tablewright.games.chassis.competitions.foes import Show, shown_if_wanted
from tablewright.games.chassis.competitions.sides import Side, enter, leave
from tablewright.games.chassis.state.contest import (
    STYLES,
    Contest,
    Style,
    announcing,
    contest_with,
    mention_hidden,
    running,
    titled,
)
from tablewright.games.chassis.state.sheet import Sheet, alive, name_of
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, OwnCharacter, fixed, own_character
from tablewright.kernel.common import Unhide
from tablewright.kernel.event import Proposed
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

_SIDES = {"party": _("With the party"), "foes": _("Against the party")}


def bring_in(play: Play, contest: Contest, sheets: Sequence[Sheet], side: Side, show: bool | None) -> None:
    if sheets and side == "foes" and contest.style == "skirmish":
        raise Impossible(_("A skirmish has only minions for foes. Add some, or choose the party's side."))
    if sheets and side == "foes" and contest.split:
        raise Impossible(_("A split track has no other side. Start another competition for that."))
    unopposed = (
        side == "foes" and contest.by_points and not any(contest.each_standing(play.state, contest.foes))
    )
    for sheet in shown_if_wanted(play, sheets, show, unopposed=unopposed):
        play.rule(
            alive(play, sheet).fate != "defeated",
            _("{name} is defeated. Heal them, or change their fate.", name=sheet.name),
        )
        play.rule(
            not sheet.is_down(play.state),
            _("{name} has no hit points left. Heal them first.", name=sheet.name),
        )
        enter(play, contest, sheet, "companions" if sheet.npc and side == "party" else side)
        mention_hidden(play, [sheet] if side == "foes" else [])


def free_to_join(state: State, contest: Contest) -> list[Sheet]:
    """The PCs who are in no competition, and the companions of those who are in this one."""
    members = set(contest.members)
    return [
        sheet
        for sheet in state.worked_out(_unoccupied)
        if sheet.id not in members and (not sheet.npc or sheet.companion_of in members)
    ]


def _unoccupied(state: State) -> list[Sheet]:
    sheets = (sheet for sheet in state.all(Sheet) if not contest_with(state, sheet.id))
    return [sheet for sheet in sheets if not (sheet.is_down(state) or sheet.hidden)]


class SidesAsked(Proposed):
    key = "chassis.sides-asked.1"

    name: str
    contest: str
    # Of a competition to join. With none, they would leave it.
    style: Style | None = None
    label: str = ""
    # Those on the side that they would join.
    beside: tuple[str, ...] = ()

    def words(self) -> Words:
        if self.style is None:
            return _("{name} asks to withdraw from the competition.", name=self.name)
        title = titled(self.label or STYLES[self.style], self.beside)
        return _("{name} asks to join “{title}”.", name=self.name, title=title)


def _is_mine(sheet: Sheet, state: State, viewer: Viewer) -> bool:
    return viewer.controls(sheet.id) and not sheet.is_down(state)


def _has_a_place(state: State, contest: Contest, sheet: Sheet) -> bool:
    """They are outside it, or they could change sides and leave somebody on their own."""
    if contest_with(state, sheet.id) is not contest and sheet.id not in contest.members:
        return True
    if contest.style == "skirmish" or contest.split or sheet.companion_of:
        return False
    own = contest.party if sheet.id in contest.party or sheet.id in contest.companions else contest.foes
    return any(each.id != sheet.id for each in contest.each_standing(state, own))


class BringIn(Command):
    word = "bring-in"
    title = _("Bring into a competition")
    summary = _("Have a latecomer, a companion or a bystander join a competition, and leave any other.")
    gm_only = False

    characters: Annotated[tuple[str, ...], Ask(_("Who"), positional=True, choices=own_character)]
    side: Annotated[
        Literal["party", "foes"] | None,
        Ask(
            _("Side"),
            _("If blank, a PC joins the party, a companion their PC, and any other NPC the foes."),
            choices=fixed(_SIDES),
        ),
    ] = None
    show: Show = None
    contest: WhichContest = None

    @offered(Contest, 25, also=(Unhide,))
    def beside_contest(cls, contest: Contest, state: State, viewer: Viewer) -> Iterator[Offer]:
        for sheet in [] if contest.result(state) else free_to_join(state, contest):
            if viewer.controls(sheet.id):
                args = {"characters": [sheet.id], "contest": contest.id}
                # Between players, somebody has to say on whose side.
                asks = ("side",) if contest.between_players(state) and not sheet.npc else ()
                yield cls.offer(_("Bring in {name}", name=sheet.name), args, asks)
        for sheet in contest.lurking(state) if viewer.gm else ():
            yield Unhide.offer(_("Show {name}", name=sheet.name), {"character": sheet.id})

    @offered(Sheet, 160, when=_is_mine)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if viewer.gm and any(_has_a_place(state, each, sheet) for each in running(state)):
            yield cls.offer(args={"characters": [sheet.id]}, asks=("contest", "side", "show"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        state, contests = form.state, running(form.state) or form.state.all(Contest)
        own = [(each.id, each.name) for each in state.all(Sheet) if _is_mine(each, state, form.viewer)]
        sheets = [sheet for id in form.tick("characters", own) if (sheet := state.get(Sheet, id))]
        form.subjects += [each.name for each in sheets if "characters" in form.fixed]
        among = [each for each in contests if any(_has_a_place(state, each, sheet) for sheet in sheets)]
        among.sort(key=lambda each: all(sheet.id in each.members for sheet in sheets))
        id = form.pick("contest", [(each.id, each.called(state)) for each in among or contests])
        if (contest := state.get(Contest, id)) and (free := [s for s in sheets if not s.companion_of]):
            _ask_side(form, contest, free[0])
        if any(each.hidden for each in sheets):
            form.switch("show", True)

    def decide(self, play: Play) -> None:
        sheets = {each.id: each for each in (play.own_character(Sheet, name) for name in self.characters)}
        if not sheets:
            raise Impossible(_("Name somebody to bring in."))
        with announcing(play):
            # A companion follows their PC.
            for sheet in sorted(sheets.values(), key=lambda each: each.npc):
                self._bring(play, sheet)

    def _bring(self, play: Play, sheet: Sheet) -> None:
        owners = contest_with(play.state, sheet.companion_of)
        contest = (not self.contest and owners) or find_contest(play, self.contest)
        side = self._place(sheet, contest)
        if sheet.id in (getattr(contest, side) if self.side else contest.members):
            raise Impossible(_("{name} is already in that competition.", name=sheet.name))
        if not (side == "companions" and owners and owners.id == contest.id):
            # By the time that it is granted, another competition may be the only one.
            play.pinned["contest"] = contest.id
            asked = SidesAsked(name=sheet.name, contest=contest.id)
            beside = contest.names(play.state, contest.foes if side == "foes" else contest.party)
            play.needs_gm(asked.edit(style=contest.style, label=contest.label, beside=beside))
        if side == "companions" and sheet.companion_of:
            play.rule(
                sheet.companion_of in contest.members,
                _(
                    "{name} goes with {owner}, who is not in that competition.",
                    name=sheet.name,
                    owner=name_of(play.state, sheet.companion_of),
                ),
            )
        bring_in(play, contest, [sheet], side, self.show)

    def _place(self, sheet: Sheet, contest: Contest) -> Side:
        if sheet.companion_of:
            with_owner = "foes" if sheet.companion_of in contest.foes else "party"
            return "companions" if self.side in (None, with_owner) or with_owner == "foes" else "foes"
        if sheet.npc:
            return "companions" if self.side == "party" else "foes"
        return self.side or "party"


def _ask_side(form: Form, contest: Contest, sheet: Sheet) -> None:
    sides = dict(_SIDES)
    if contest.between_players(form.state):
        names = {side: ", ".join(contest.names(form.state, getattr(contest, side))) for side in sides}
        sides = {side: _("With {names}", names=each) for side, each in names.items()}
    if contest.style == "skirmish" or contest.split:
        del sides["foes"]
    elif sheet.id in contest.members:
        del sides["foes" if sheet.id in contest.foes else "party"]
    form.pick("side", sides.items(), "foes" if sheet.npc and "foes" in sides else next(iter(sides)))


class Withdraw(Command):
    word = "withdraw"
    title = _("Withdraw from the competition")
    summary = _("Take somebody out of their competition, with their companions. It ends if a side is empty.")
    gm_only = False

    character: OwnCharacter

    @offered(Sheet, 170, when=_is_mine)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if contest_with(state, sheet.id):
            yield cls.offer(args={"character": sheet.id})

    def decide(self, play: Play) -> None:
        sheet = play.own_character(Sheet, self.character)
        if not (theirs := [each for each in play.state.all(Contest) if sheet.id in each.members]):
            raise Impossible(_("{name} is in no competition.", name=sheet.name))
        if not (sheet.companion_of and all(sheet.id in each.companions for each in theirs)):
            play.needs_gm(SidesAsked(name=sheet.name, contest=theirs[0].id))
        play.accept()
        with announcing(play):
            for contest in theirs:
                leave(play, contest, sheet)


TERMS = (
    Term(
        _("Sides"),
        _(
            "A competition has two sides: the party, and its foes. Anybody else who is present is a "
            "bystander. The GM can bring latecomers and reinforcements in, and anybody can be withdrawn."
        ),
        given="fight Ruth --foe Guard",
        play="bring-in Ivo; withdraw Ivo",
        also="bystander, latecomer, reinforcements, flee, split party",
        ours=[
            _(
                "A character is in one competition at a time. Bringing them into another takes them out of "
                "the first."
            ),
            _(
                "Somebody who has acted ends their own round by joining or leaving a competition, and then "
                "goes by the rounds of the place that they are in. Points that they have lost stay lost."
            ),
            _("A player who wants their PC to join or leave a competition asks the GM."),
            _("A competition is over when everybody on one side has withdrawn."),
            _("A decided competition keeps its result. It is finished if a departure would change that."),
        ],
        chapter=_("Competitions"),
    ),
    Term(
        _("Companion"),
        _(
            "An NPC who belongs to a PC, such as a dog, a squire or a drone, and is played by that PC's "
            "player. A companion is in a competition only once that player or the GM has brought them in."
        ),
        given="add-character Rex --companion-of Ruth --ability Fangs; fight Ruth --foe Guard",
        play="bring-in Rex; check Ruth --quality Fangs --faces 9",
        also="pet, ally, sidekick",
        ours=[
            _(
                "A companion never rolls, and counts for nothing in a competition's result. They can be hurt "
                "and healed, and they recover when the PCs do."
            ),
            _(
                "A PC can roll with the archetype, abilities, disabilities and nuances of a companion who is "
                "standing. In a competition, the companion must be in it too."
            ),
            _(
                "A companion's secret answers are secret from their player too, and help in no roll until "
                "the GM reveals them. One who is made as a companion starts with those four kinds revealed."
            ),
        ],
        chapter=_("Competitions"),
    ),
)
