"""The GM moves time on: by ending a round, scene, season or game session, or with a cut."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tablewright.games.chassis.book.drafts import Foreseen
from tablewright.games.chassis.book.settings import optional_rule
from tablewright.games.chassis.state.clock import (
    PERIODS,
    Clock,
    Period,
    next_round,
    next_scene,
    next_session,
    pass_seasons,
    recover,
)
from tablewright.games.chassis.state.sheet import party_of
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import TABLE_MENU, Ask, Offer, Tile, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _

Heal = Annotated[bool, Ask(_("Player characters recover their damage, unless wounded"))]


class End(Foreseen):
    word = "end"
    title = _("Move time on")
    summary = _("End the round, scene, season or game session. Durations and temporary reserves run out.")
    gm_only = True
    tiles = (Tile(TABLE_MENU, 60, _("End the season"), {"period": "season"}, ("heal",)),)

    period: Annotated[Period, Ask(_("What ends"), positional=True, choices=fixed(PERIODS))]
    heal: Heal = False

    @offered(Clock, 10)
    def beside_clock(cls, clock: Clock, state: State, viewer: Viewer) -> Iterator[Offer]:
        if party_of(state):
            yield cls.offer(_("Next round"), {"period": "round"})
            # Asking one thing first brings up the preview of what will run out.
            yield cls.offer(_("End the scene"), {"period": "scene"}, ("heal",))
            yield cls.offer(_("End the game session"), {"period": "session"}, ("heal",))

    def decide(self, play: Play) -> None:
        match self.period:
            case "round":
                next_round(play)
                recover(play, "round", self.heal)
            case "scene":
                next_scene(play, self.heal)
            case "season":
                pass_seasons(play, 1, self.heal)
            case "session":
                next_session(play, self.heal)


class Intervened(Event):
    key = "chassis.intervened.1"

    text: str

    def words(self) -> Words:
        # Other sentences follow it.
        return _("Cut: {text}", text=self.text + "." * self.text[-1:].isalnum())


class Intervene(Foreseen):
    word = "intervene"
    title = _("Cut the scene")
    summary = _("End the scene with a line of narration, and perhaps skip some seasons.")
    gm_only = True
    part_of = optional_rule("intervening", _("Intervening"), 14)
    tiles = (Tile(TABLE_MENU, 50),)

    text: Annotated[str, Ask(_("Narration"), positional=True, long=True)]
    seasons: Annotated[int, Field(ge=0), Ask(_("Seasons that pass"))] = 0
    heal: Heal = False

    def decide(self, play: Play) -> None:
        play.tell(Intervened(text=self.text), EVERYONE)
        next_scene(play, self.heal)
        if self.seasons:
            pass_seasons(play, self.seasons)


TERMS = (
    Term(
        _("Round"),
        _(
            "The short unit of time: long enough for one action, and so for one roll by each character "
            "in a competition."
        ),
        play="end round",
        also="turn",
        ours=_("In a competition, the next round begins by itself when someone acts a second time."),
        chapter=_("Tests"),
        place=10,
    ),
    Term(
        _("Season"),
        _(
            "The long unit of time, anything from hours to months. A slow job such as a voyage or a "
            "cure is one test per season."
        ),
        play="check Ruth --season; end season",
        chapter=_("Tests"),
        place=11,
    ),
    Term(
        _("Scene"),
        _(
            "One stretch of the story. When it ends, temporary reserves and short states such as "
            "Stunned lapse, and the GM may let damage heal."
        ),
        play="end scene --heal",
        ours=[
            _("A scene has no set length: it lasts until the GM ends it."),
            _(
                "Ending a scene closes any competition, clears the range that characters have gained and the"
                " scene's level, and ends whatever is counted in rounds."
            ),
        ],
        chapter=_("Tests"),
        place=12,
    ),
    Term(
        _("Game session"),
        _(
            "One sitting of the group. Reserves carry over to the next, except those that were granted "
            "only for this one."
        ),
        play="end session",
        also="session",
        ours=_("Ending a game session also ends the scene, but an undecided competition carries on."),
        chapter=_("Tests"),
        place=13,
    ),
    Term(
        _("Intervening"),
        _(
            "The GM controls the pace, and can break off a scene at any moment and jump ahead in time, "
            "as a film would."
        ),
        play='intervene "By dawn the train is in the mountains"',
        also="cut",
        ours=_(
            "The GM's cut is told in the log, and ends the scene. It can also move time on by some seasons."
        ),
        chapter=_("Prerogatives"),
        place=17,
    ),
)
