"""The fragments of a Survival table's page, and what each is drawn from.

Each rule here says what has no bearing on a fragment, so that a new kind of record or field redraws it.
"""

from typing import cast

from tablewright.games.survival.harm.wounds import unplaced
from tablewright.games.survival.rolls.tracks import Track
from tablewright.games.survival.state.backlog import old_waiting
from tablewright.games.survival.state.fights import at_odds, fight_of, side_of
from tablewright.games.survival.state.journeys import Journey
from tablewright.games.survival.state.roll_records import Request, Roll
from tablewright.games.survival.state.settings import holds
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.state import Pending
from tablewright.web.pages.changes import Change
from tablewright.web.pages.fragments import Fragment, while_there_is
from tablewright.web.pages.layout import SHARED, last_rolls
from tablewright.web.pages.page import Page
from tablewright.web.screens.survival_prepared import KINDS
from tablewright.web.screens.survival_thumb import awaited, choose_thumb, feet, thumb

# Records that have a place of their own on the screen, and need no plain panel.
DRAWN = (
    *KINDS,
    "settings",
    "clock",
    "journey",
    "place",
    "circumstance",
    "fight",
    "track",
    "task",
    "container",
)

_TABLE, _ACTING, _SCENE = "survival/table.html", "survival/parts/acting.html", "survival/parts/scene.html"
# What nearly every roll changes of its roller, and of the fight.
TURN = frozenset({"ticks", "acted", "actions_used", "quick_actions_used", "active", "active_side"})
_ON_A_TOKEN = frozenset(
    {"name", "seat", "npc", "hidden", "side", "companion_of", "zone", "conditions", "acted"}
)


def _is_passing(change: Change) -> bool:
    """A note, or a roll that nothing waits for."""
    if change.kind == "roll":
        return not any(isinstance(each, Roll) and each.waits for each in (change.before, change.after))
    return change.kind == "memo"


def _beyond_turns(page: Page, change: Change) -> bool:
    return not (_is_passing(change) or change.fields <= TURN)


def _is_a_shot(before: Survivor, after: Survivor) -> bool:
    """Whether their things differ only in the rounds that are loaded."""
    unloaded = (
        {name: vars(item) | {"loaded": 0} for name, item in who.items.items()} for who in (before, after)
    )
    return not after.down and next(unloaded) == next(unloaded)


def _is_a_blow(page: Page, change: Change) -> bool:
    """A part of an attack or a test that bears on nobody but those who make it and take it."""
    before, after, record = change.before, change.after, change.record
    if isinstance(record, Request):
        return record.trial.purpose in ("attack", "test") and not record.trial.track
    if isinstance(before, Survivor) and isinstance(after, Survivor):
        fields = change.fields - TURN
        return not fields or (fields == {"items"} and _is_a_shot(before, after))
    return not _beyond_turns(page, change)


def _is_a_foes_wound(page: Page, change: Change) -> bool:
    """A foe is no patient at hand, and their wounds do not change the odds against them."""
    record, own = change.record, _own(page)
    hurt = isinstance(record, Survivor) and change.fields - TURN == {"wounds"} and not record.down
    return hurt and all(at_odds(page.state, who, cast(Survivor, record)) for who in own)


def _own(page: Page) -> list[Survivor]:
    return [who for who in page.mine if isinstance(who, Survivor)]


def _bears_on_own(page: Page, change: Change) -> bool:
    """On what the seat's own characters can do, and at what odds. Their odds also read `_turns`."""
    own, record = page.viewer.characters, change.record
    if isinstance(record, Roll) and not own.isdisjoint((record.trial.character, record.trial.attacker)):
        return True
    if change.kind == "fight" and len(own) > 1:
        # The thumb goes to whichever of them is acting.
        return True
    return record.id in own or not (_is_a_blow(page, change) or _is_a_foes_wound(page, change))


def _bears_on_buttons(page: Page, change: Change) -> bool:
    """Those under a form, which show no attack's odds."""
    theirs = change.kind == "character" and change.record.id not in page.viewer.characters
    return not (theirs and change.fields - TURN == {"engaging"}) and _bears_on_own(page, change)


def _beyond_blows(page: Page, change: Change) -> bool:
    """For what shows nobody's wounds."""
    record = change.record
    hurt = change.kind == "wound" or (isinstance(record, Survivor) and change.fields - TURN == {"wounds"})
    return not (hurt or _is_a_blow(page, change))


def _turn_or_scene(page: Page, change: Change) -> bool:
    turn = change.kind != "roll" and not change.fields.isdisjoint(TURN - {"ticks"})
    return turn or _beyond_blows(page, change)


def _tokens(page: Page, change: Change) -> bool:
    return (
        not change.fields.isdisjoint(_ON_A_TOKEN)
        if change.kind == "character"
        else _turn_or_scene(page, change)
    )


def _waiting(page: Page, change: Change) -> bool:
    """A player's own questions have odds, which others' questions do not change."""
    if isinstance(change.record, Pending) and change.record.waits_for(page.viewer):
        return True
    asked = any(each.waits_for(page.viewer) for each in page.pending)
    return asked and (page.gm or _bears_on_own(page, change))


def _body(page: Page, id: str) -> object:
    """A card shows the wounds that wait for a place, and no other question."""
    who = cast(Survivor, page.record(id))
    return who, len(unplaced(page.state, who))


def _old_rolls(page: Page, id: str) -> object:
    return page.gm and old_waiting(page.state)


def _allowances(page: Page, id: str) -> object:
    """Giving and taking cost a part of a turn."""
    return holds(page.state, "strict-turns") and _own(page)


def _turns(page: Page, id: str) -> object:
    """Whose turn it is, as far as that bears on the seat's own characters."""
    state = page.state
    fights = ((who, fight_of(state, who)) for who in _own(page))
    return [who.acted or fight.up(state) == side_of(state, who) for who, fight in fights if fight]


def _tab_row(page: Page, id: str) -> object:
    return page.once(_tabs)


def _tabs(page: Page) -> object:
    chosen = thumb(page)
    fighting, dead = fight_of(page.state, chosen.who) is not None, chosen.who.dead
    tabs = [(tab.key, tab.label, tab.word) for tab in chosen.tabs]
    return chosen.who.id, fighting, dead, tabs, chosen.first, chosen.why, len(page.mine), page.once(awaited)


def _status(page: Page, change: Change) -> bool:
    return change.kind == "clock" or (
        change.record.id in page.viewer.characters and not change.fields <= TURN
    )


def _sheet(page: Page, change: Change) -> bool:
    return change.kind not in ("character", "wound", "request") and _beyond_turns(page, change)


def _is_plain(page: Page, id: str) -> bool:
    """Their card has no button that a rule decides on."""
    who = page.state.get(Survivor, id)
    return not (page.gm or page.viewer.controls(id) or (who and who.companion_of))


def _has_buttons(page: Page, id: str) -> bool:
    who = page.state.get(Survivor, id)
    return not (_is_plain(page, id) or (who and who.seat and not who.npc))


def _asides(page: Page, id: str) -> object:
    return [record.id for record, _panel in page.panels(*DRAWN)], page.gm and bool(old_waiting(page.state))


def _has_options(page: Page, id: str) -> bool:
    return any(page.suggested(roll.id) for roll, _entry in page.last_rolls)


KEPT = {choose_thumb: _bears_on_own, feet: _bears_on_own}
FRAGMENTS = SHARED | {
    "status": Fragment(_TABLE, _status),
    "waiting": Fragment(_TABLE, _waiting, _turns),
    "others": Fragment("survival/parts/waiting.html", while_there_is(Pending)),
    "sequel": Fragment("parts/log.html", _bears_on_own, last_rolls, only=_has_options),
    "stage": Fragment(_TABLE, _beyond_blows),
    "board": Fragment(_SCENE, _turn_or_scene),
    "zones": Fragment(_SCENE, _tokens, alike=lambda page, id: not page.state.all(Journey)),
    "tracks": Fragment(_SCENE, while_there_is(Track)),
    "act": Fragment(_TABLE, None, lambda page, id: (bool(page.party), bool(page.mine))),
    "ask": Fragment(_TABLE, _beyond_blows, on_sight=True),
    "ways": Fragment(_ACTING, None, _tab_row),
    "way": Fragment(_ACTING, _bears_on_own, on_sight=True),
    "beside": Fragment(_ACTING, _bears_on_buttons, _tab_row),
    "odds": Fragment(_ACTING, _bears_on_own, _turns),
    "around": Fragment(_TABLE, _beyond_blows, _allowances),
    "prepared": Fragment(_TABLE, _beyond_blows, _allowances),
    "panels": Fragment(_TABLE, None, lambda page, id: bool(page.mine)),
    "asides": Fragment(_SCENE, None, _asides),
    "aside": Fragment(_SCENE, only=lambda page, id: page.record(id).kind != "memo"),
    "old_rolls": Fragment(_SCENE, _beyond_turns, _old_rolls),
    "shelf": Fragment(_TABLE, _beyond_blows),
    "own": Fragment(_TABLE, _sheet),
    "member": Fragment(
        _TABLE, _beyond_blows, _body, only=_has_buttons, minds_its_record=False, alike=_is_plain
    ),
    "after_group": Fragment(_TABLE, _beyond_blows, lambda page, id: bool(page.all("roll"))),
}
