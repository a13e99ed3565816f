"""Taking characters out of the game, with all that waits on them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from tablewright.games.survival.harm.wounds import drop_decisions
from tablewright.games.survival.sheets.items import finds_of
from tablewright.games.survival.state.facts import Fact, let_go
from tablewright.games.survival.state.roll_records import Request, Roll
from tablewright.games.survival.state.survivor import Survivor, each_called
from tablewright.games.survival.state.world import Standing
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, any_character
from tablewright.kernel.event import Event
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible


class Cast(Fact):
    key = "survival.cast.1"
    lines: ClassVar = {
        "joined": _("{name} joins the game."),
        "foe": _("{name} enters, with rating {n}."),
        "mob": _("Enter {thing} ×{of}, with rating {n}."),
        "unrated foe": _("{name} enters."),
        "unrated mob": _("Enter {thing} ×{of}."),
        "left": _("{name} leaves the game."),
        # Only stored logs hold this one.
        "cleared": _("Only {n} fallen foes are kept, so {name} leaves the game."),
    }

    def stands_alone(self) -> bool:
        return self.what == "left"

    def replaces(self, other: Event) -> bool:
        return isinstance(other, Cast) and other.what == f"unrated {self.what}"

    def speaks_for(self, other: Event) -> bool:
        return isinstance(other, Cast) and self.what == other.what == "cleared"

    def words_with(self, others: Sequence[Event]) -> Words:
        names = joined(each.name for each in (self, *others) if isinstance(each, Cast))
        return _("Only {n} fallen foes are kept, so {names} leave the game.", n=self.n, names=names)


def take_away(play: Play, who: Survivor) -> None:
    if any(each.grappler == who.id for each in play.state.all(Survivor)):
        let_go(play, who)
    drop_decisions(play, who)
    state = play.state
    # Open rolls stay, so that a deal can still be closed with a trader who has left.
    tests: list[Request | Roll] = [
        *state.all(Request),
        *(r for r in state.all(Roll) if r.trial.secrecy != "open"),
    ]
    orphans = [each for each in tests if who.id in (each.trial.character, each.trial.target)]
    circumstances = [each for each in state.all(Standing) if each.character == who.id]
    for record in (who, *orphans, *circumstances, *finds_of(state, who)):
        play.remove(record)


def _fallen(state: State) -> list[str]:
    return [who.id for who in state.all(Survivor) if who.side == "foes" and who.down]


class Remove(Command):
    word = "remove"
    title = _("Remove characters")
    summary = _("Take characters out of the game, or every foe that is down.")
    gm_only = True

    characters: Annotated[tuple[str, ...], Ask(_("Who"), positional=True, choices=any_character)] = ()
    fallen: Annotated[bool, Ask(_("Every foe that is down"))] = False

    def decide(self, play: Play) -> None:
        fallen = _fallen(play.state) if self.fallen else []
        if not (leaving := each_called(play, [*self.characters, *fallen])):
            raise Impossible(_("Name somebody to remove."))
        for who in leaving:
            take_away(play, who)
            Cast.tell(play, "left", who)

    @offered(None, 80)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        if _fallen(state):
            yield cls.offer(_("Clear the fallen"), {"fallen": True})
