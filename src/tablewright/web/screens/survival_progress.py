"""How Survival's long tests and each character's hours stand."""

from collections.abc import Iterable, Mapping

from tablewright.games.survival.rolls.tracks import Track
from tablewright.games.survival.state.roll_records import Roll
from tablewright.games.survival.state.survivor import Survivor
from tablewright.phrase import Words, _
from tablewright.web.pages.page import Page

_GROUP_TESTS = {"all": _("Group test: everyone must succeed"), "any": _("Group test: one success is enough")}


def progress_of(track: Track) -> Words:
    successes = _("{n} of {most} successes", n=min(track.progress, track.needed), most=track.needed)
    return _GROUP_TESTS.get(track.mode, successes)


def tracks_in_play(page: Page) -> list[tuple[Track, str | None]]:
    """Each with its verdict. A finished one leaves the screen at the next roll."""
    state = page.state
    latest = next((roll.trial for roll in reversed(state.all(Roll))), None)
    judged = ((track, track.verdict(state)) for track in state.all(Track))
    return [(track, end) for track, end in judged if not end or (latest and latest.track == track.id)]


def alike(people: Iterable[Survivor], standings: Mapping[str, Words]) -> list[tuple[Words, list[Survivor]]]:
    """Those of whom the same is said, together."""
    found: dict[str, list[Survivor]] = {}
    for who in people:
        found.setdefault(str(standings[who.id]), []).append(who)
    return [(standings[group[0].id], group) for group in found.values()]
