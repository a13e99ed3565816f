"""Characters, by whatever the seat sees of their sheets. Those that are named come first."""

import json
from collections.abc import Iterator
from urllib.parse import urlencode

from tablewright.kernel.stage.offstage import offstage_of
from tablewright.kernel.state import Character
from tablewright.phrase import Words, _, joined
from tablewright.present.search.results import Result, Search
from tablewright.table.binder.people import staging_of

# What each game's dialog calls the character's id.
_PARAMETERS = {"chassis": "who", "survival": "id"}


def find(search: Search) -> Iterator[Result]:
    game, state, query = search.view.game, search.view.state, search.query
    waiting = offstage_of(state).waiting
    for who in sorted(_everybody(search), key=lambda each: not query.matches(each.name)):
        rows: list[Words] = []
        if offstage := who.id in waiting:
            rows.append(_("Offstage"))
        panel = game.panel(who, state)
        rows += (joined(row, ": ") for row in (panel.rows if panel else ()))
        if query.matches(f"{who.name} {(sheet := search.say(joined(rows, ' · ')))}"):
            place = (
                f"form/bring-on?{urlencode({'args': json.dumps({'card': who.id})})}"
                if offstage
                else f"dialog/character?{urlencode({_PARAMETERS[game.key]: who.id})}"
            )
            yield search.result(who.id, who.name, sheet, place)


def _everybody(search: Search) -> Iterator[Character]:
    """Then those offstage, the latest to leave first. Only the GM's view of the state has them."""
    state, kinds = search.view.state, staging_of(search.view.game).kinds
    yield from state.all(Character)
    for waiting in reversed(offstage_of(state).waiting.values()):
        yield waiting.restored(kinds)[0]
