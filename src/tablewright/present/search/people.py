"""Characters, by whatever the seat sees of their sheets. Those that are named come first."""

from collections.abc import Iterator
from urllib.parse import urlencode

from tablewright.kernel.state import Character
from tablewright.phrase import joined
from tablewright.present.search.results import Result, Search

# What each game's dialog calls the character's id.
_PARAMETERS = {"chassis": "who", "survival": "id"}


def find(search: Search) -> Iterator[Result]:
    game, state, query = search.view.game, search.view.state, search.query
    for who in sorted(state.all(Character), key=lambda each: not query.matches(each.name)):
        panel = game.panel(who, state)
        sheet = search.say(joined((joined(row, ": ") for row in (panel.rows if panel else ())), " · "))
        if query.matches(f"{who.name} {sheet}"):
            place = f"dialog/character?{urlencode({_PARAMETERS[game.key]: who.id})}"
            yield search.result(who.id, who.name, sheet, place)
