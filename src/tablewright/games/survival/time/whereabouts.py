"""Saying where an NPC is, and keeping each line of zones with one part of the party."""

from collections.abc import Iterator
from typing import Annotated

from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.state.questions import party_choices
from tablewright.games.survival.state.reach import (
    far_apart,
    goes_where_put,
    is_left_behind,
    is_parted,
    players_at,
    players_in,
)
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.travellers import Travelled, put_beside
from tablewright.games.survival.state.world import Place, Standing
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import AnyCharacter, Ask, Command, Offer, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.stage.maps import draw
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible


class TurnUp(Command):
    word = "turn-up"
    title = _("Turn up")
    summary = _("Put an NPC who was left behind, or who is with one part of the party, where somebody is.")
    gm_only = True

    character: AnyCharacter
    near: Annotated[str, Ask(_("Near"), choices=any_character)]

    def decide(self, play: Play) -> None:
        who, host = play.character(Survivor, self.character), play.character(Survivor, self.near)
        if not goes_where_put(play.state, who):
            raise Impossible(_("{name} is wherever their own fight or journey is.", name=who.name))
        put_beside(play, [who], players_at(play, host.id, None))
        Travelled.tell(play, "turns-up", who, host)

    @offered(Survivor, 26)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not who.down and (is_left_behind(state, who) or is_parted(state)) and goes_where_put(state, who):
            yield cls.offer(args={"character": who.id}, asks=("near",))

    @classmethod
    def tailor(cls, form: Form) -> None:
        free = [(who.id, who.name) for who in form.state.all(Survivor) if goes_where_put(form.state, who)]
        chosen = form.pick("character", free) or form.give_up("character")
        form.subjects += [name for id, name in free if id == chosen and "character" in form.fixed]
        form.finish_with("near", party_choices(form.state))


def settle_lines(play: Play) -> None:
    if play.state.one(Place).lines:
        _regroup_lines(play)
    for each in play.state.all(Standing):
        if each.zone and not play.state.one(Place).has(each.zone):
            play.remove(each)


def _regroup_lines(play: Play) -> None:
    """A line of zones goes when its part of the party has left it, and two join when their parts meet."""
    state, place = play.state, play.state.one(Place)
    held: list[tuple[Survivor, list[str]]] = []
    joins = []
    for line in place.every_line():
        if there := players_in(state, line[0]):
            if (met := next((own for who, own in held if not far_apart(state, who, there[0])), None)) is None:
                held.append((there[0], line))
            else:
                joins.append((met[-1], line[0]))
                met += line
    if (lines := [line for _who, line in held]) and lines != place.every_line():
        plan = place.plan().keeping([zone for line in lines for zone in line])
        draw(play, plan.edit(links=(*plan.links, *joins)))
        play.put(play.state.one(Place).in_lines(lines))


TERMS = terms_under(
    _("Time and distance"),
    11,
    Term(
        _("Whereabouts"),
        _(
            "While a journey has parted the party, each part has its own zones, and an NPC is with one "
            "part. Those whom everybody has travelled away from are left behind, until the GM has them "
            "turn up."
        ),
        given="journey Dam --distance 60 --traveller Ruth --progress 8",
        play="turn-up Raider --near Ruth; zones Road Ditch --for Ruth",
        also="left behind, elsewhere, parted party",
        ours=_("An NPC stays where they last stood or fought. One who has done neither may be anywhere."),
    ),
)
