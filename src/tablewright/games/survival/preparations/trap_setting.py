"""Setting a trap, finding one, changing it and taking it down."""

from collections.abc import Iterator
from typing import Annotated
from zlib import crc32

from tablewright.games.survival.book.leavings import TRAP_HARMS
from tablewright.games.survival.book.vocabulary import read_difficulty
from tablewright.games.survival.rolls.turns import must_be_able, spend
from tablewright.games.survival.state.fields import AnyZone, Difficulty
from tablewright.games.survival.state.prepared import every, is_of_party, one_called, tidy_name
from tablewright.games.survival.state.questions import ask_difficulty
from tablewright.games.survival.state.reach import by_trap, is_parted, players_at, players_near
from tablewright.games.survival.state.roll_records import Request
from tablewright.games.survival.state.settings import number
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.traps import Trap, TrapHarm, TrapTold, facts_of
from tablewright.games.survival.state.world import Place
from tablewright.kernel.audience import EVERYONE, GM_ONLY, Viewer
from tablewright.kernel.command import Ask, Command, Offer, fixed
from tablewright.kernel.forms import Form
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.stage.maps import concealing, is_hidden_zone
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible, NotAllowed

WhichTrap = Annotated[
    str | None,
    Ask(_("Trap"), _("Its name, zone or id."), positional=True, choices=every(Trap), typing_help=True),
]
Harm = Annotated[TrapHarm | None, Ask(_("What the trap does"), choices=fixed(TRAP_HARMS))]


def trap_called(play: Play, typed: str | None) -> Trap:
    return one_called(play, Trap, "trap", typed, _("No such trap is waiting."))


def tell_of(play: Play, what: str, trap: Trap, who: Survivor | None = None) -> None:
    event = TrapTold.model_validate({"what": what, "name": who.name if who else "", **facts_of(trap)})
    play.tell(event, GM_ONLY if trap.hidden else EVERYONE)


def lay(play: Play, trap: Trap) -> None:
    # Once it is found, "gm-trap3" would tell of two more.
    apart = f"gm-{crc32(f'{trap.name} {trap.zone}'.encode()) % 4096:03x}"
    id = play.new_id("trap", GM_ONLY, apart) if trap.hidden else play.new_id("trap", EVERYONE)
    tell_of(play, "hidden" if trap.hidden else "set", play.put(trap.edit(id=id)))


def set_by(play: Play, who: Survivor, name: str, zone: str | None, harm: str | None) -> None:
    """A stranger's trap is hidden, since its rating is one of their secrets."""
    values = {"setter": who.id, "side": who.side, "hidden": not (who.played and is_of_party(who))}
    trap = Trap(id="", name=name, zone=zone, rating=who.skill("Survival"))
    beside = [each.id for each in players_near(play.state, who)] if is_parted(play.state) else []
    lay(play, trap.edit(harm=harm or "wound", beside=beside, **values))


def show(play: Play, trap: Trap) -> Trap:
    if trap.hidden:
        tell_of(play, "shown", trap := play.edit(trap, hidden=False))
    return trap


def find_traps(play: Play, who: Survivor, zone: str | None) -> None:
    """The party finds those that are hidden from it, and a stranger finds the party's."""
    there = [trap for trap in play.state.all(Trap) if trap.zone in (None, zone)]
    found = [t for t in there if (t.hidden if is_of_party(who) else t.side == "party" and not t.hidden)]
    for trap in found:
        if trap.hidden:
            show(play, trap)
        else:
            tell_of(play, "spotted", trap, who)
    if not found:
        TrapTold.tell(play, "none", who)


def take_away(play: Play, trap: Trap) -> None:
    """With the tests against it that have yet to be rolled."""
    play.remove(trap)
    for asked in play.state.all(Request):
        if asked.trial.options.get("trap") == trap.id:
            play.remove(asked)


class SetTrap(Command):
    word = "trap"
    title = _("Hide a trap")
    summary = _("Leave a trap for the party. Only the GM knows of it until it is found or sprung.")
    gm_only = True
    only_adds = True

    name: Annotated[str, Ask(_("Name"), _("Such as Tripwire."), positional=True)] = ""
    zone: AnyZone = None
    difficulty: Difficulty = None
    harm: Harm = None
    in_sight: Annotated[bool, Ask(_("The players know of it"))] = False

    def decide(self, play: Play) -> None:
        state = play.state
        if self.in_sight and is_hidden_zone(state, self.zone):
            with concealing(play):
                self.edit(in_sight=False).decide(play)
            return
        trap = Trap(
            id="",
            name=tidy_name(self.name),
            zone=state.one(Place).zone_called(self.zone, hidden_too=True) if self.zone else None,
            rating=read_difficulty(self.difficulty) if self.difficulty else number(state, "usual-difficulty"),
            harm=self.harm or "wound",
            hidden=not self.in_sight,
        )
        lay(play, trap)

    @offered(None, 45)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(asks=("name", "zone", "difficulty", "harm"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        form.typed("name")
        form.pick("zone", default=next(reversed(form.state.one(Place).zones), None))
        form.pick("harm")
        ask_difficulty(form, rare=False)
        form.switch("in_sight")
        form.verb = _("Set the trap")


class EditTrap(Command):
    word = "edit-trap"
    title = _("Change a trap")
    summary = _("Rename or move a trap, change what it does, or show a hidden one to the players.")
    gm_only = True

    trap: WhichTrap = None
    name: Annotated[str, Ask(_("New name"))] = ""
    zone: AnyZone = None
    difficulty: Difficulty = None
    harm: Harm = None
    show: Annotated[bool, Ask(_("Show to players"))] = False

    def decide(self, play: Play) -> None:
        trap = trap_called(play, self.trap)
        place = play.state.one(Place)
        changed = trap.edit(
            name=tidy_name(self.name) or trap.name,
            zone=place.zone_called(self.zone, hidden_too=trap.hidden) if self.zone else trap.zone,
            rating=read_difficulty(self.difficulty) if self.difficulty else trap.rating,
            harm=self.harm or trap.harm,
        )
        if changed.zone != trap.zone and trap.beside:
            changed = changed.edit(beside=[who.id for who in players_at(play, None, changed.zone)])
        if changed != trap:
            tell_of(play, "changed", play.put(changed))
        elif not (self.show and trap.hidden):
            raise Impossible(_("That would change nothing about the trap."))
        if self.show:
            show(play, changed)

    @offered(Trap, 30)
    def beside_trap(cls, trap: Trap, state: State, viewer: Viewer) -> Iterator[Offer]:
        if trap.hidden:
            yield cls.offer(_("Show to players"), {"trap": trap.id, "show": True})
        yield cls.offer(_("Change it"), {"trap": trap.id}, ("name", "zone", "difficulty", "harm"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        trap = form.state.get(Trap, form.pick("trap")) or form.give_up("trap")
        form.subjects.append(trap.title(form.state))
        form.typed("name")
        form.maybe("zone", _("As it is"), rare=False)
        form.pick("harm", default=trap.harm)
        ask_difficulty(form, rare=False)
        form.verb = _("Save")


class TakeDown(Command):
    word = "take-down"
    title = _("Take a trap down")
    summary = _("Take down one of the party's own traps, with no test. The GM can remove any trap.")
    gm_only = False

    trap: WhichTrap = None

    def decide(self, play: Play) -> None:
        trap = trap_called(play, self.trap)
        if not play.actor.gm:
            own = [who for who in play.known(Survivor) if play.actor.controls(who.id) and not who.npc]
            if trap.side != "party" or not own:
                raise NotAllowed(_("That is not the party's own trap. It has to be disarmed."))
            near = [who for who in own if by_trap(play.state, trap, who)]
            play.rule(near, _("That takes being in the trap's zone."))
            must_be_able(play, who := min(near, key=lambda who: who.down))
            spend(play, who, "action")
        take_away(play, trap)
        tell_of(play, "taken-down", trap)

    @offered(Trap, 40)
    def beside_trap(cls, trap: Trap, state: State, viewer: Viewer) -> Iterator[Offer]:
        if viewer.gm or (trap.side == "party" and viewer.characters):
            yield cls.offer(_("Take down"), {"trap": trap.id})
