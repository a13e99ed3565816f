"""Finding out what a foe or a closed container holds."""

from collections.abc import Iterator
from typing import Annotated

from tablewright.games.survival.containers.access import any_keeper, is_far, is_shut, keeper_called, must_meet
from tablewright.games.survival.containers.stocking import Contained, open_up
from tablewright.games.survival.rolls.turns import acting, spend
from tablewright.games.survival.state.containers import Called, Keeper, called, containers
from tablewright.games.survival.state.offering import is_played
from tablewright.games.survival.state.questions import ask_character
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, OwnCharacter
from tablewright.kernel.event import Proposed
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, sense
from tablewright.refusal import Impossible


class SearchAsked(Proposed):
    key = "survival.search-asked.1"

    name: str
    holder: Called

    def words(self) -> Words:
        return _("{name} asks to search {holder}.", name=self.name, holder=self.holder.words())


def _unsearched(state: State, who: Survivor) -> Iterator[Keeper]:
    for each in state.worked_out(_shut):
        own = each.id == who.id or (isinstance(each, Survivor) and each.companion_of == who.id)
        if not (own or is_far(state, who, each)):
            yield each


def _shut(state: State) -> list[Keeper]:
    keepers: list[Keeper] = [*containers(state), *state.all(Survivor)]
    return [each for each in keepers if is_shut(each) and not each.hidden]


class Search(Command):
    word = "search"
    title = _("Search somebody or something")
    summary = _("Learn what a foe or a closed container holds. The GM says whether it works.")
    gm_only = False

    character: OwnCharacter
    target: Annotated[str, Ask(_("Whom or what"), positional=True, choices=any_keeper)]

    def decide(self, play: Play) -> None:
        who, keeper = acting(play, self.character), keeper_called(play, self.target)
        must_meet(play, who, keeper)
        if not is_shut(keeper):
            raise Impossible(_("There is no need to search {name}.", name=called(keeper).words()))
        play.needs_gm(SearchAsked(name=who.name, holder=called(keeper)))
        # A preview must not say that there is nothing in what the seat cannot see into.
        if not play.waits_on:
            Contained.tell(play, "searches", keeper, name=who.name)
            open_up(play, keeper)
        spend(play, who, "action")

    @offered(Survivor, 93, when=is_played)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if any(_unsearched(state, who)):
            yield cls.offer(sense("a body", "Search"), {"character": who.id}, ("target",))

    @classmethod
    def tailor(cls, form: Form) -> None:
        shut = _unsearched(form.state, ask_character(form))
        form.pick("target", [Choice(each.id, called(each).title()) for each in shut])
        form.verb = sense("a body", "Search")
