"""What a scene or a person has been prepared with, to show on its card."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tablewright.cards.scenes import by_key
from tablewright.games.chassis.scenes.competitions import KINDS
from tablewright.kernel.forms import texts_of
from tablewright.kernel.stage.scene_plan import SIDES
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Refusal
from tablewright.table.binder.people import sheet_arguments, sheet_fields, staging_of
from tablewright.table.binder.seen import SeenCard
from tablewright.web.pages.page import Page
from tablewright.web.scenes import scene_form

Row = tuple[Words, Words]


def people_of(card: SeenCard) -> Iterator[tuple[Words, list[dict[str, Any]]]]:
    """A scene's cast and its foes, each person with the card that they have, if any."""
    values = scene_form.shown(card.properties, lambda name: bool(card.resolver.card(name)))
    for key, title in (("cast", _("Cast")), ("foes", _("Foes"))):
        if values[key]:
            yield title, [each | {"card": card.resolver.card(each["name"])} for each in values[key]]


def setting_of(page: Page, card: SeenCard) -> Iterator[Row]:
    values, known = scene_form.shown(card.properties, bool), staging_of(page.game).surroundings
    if picture := values["picture"]:
        yield _("Picture"), picture
    if circumstances := values["circumstances"]:
        parts = ((known.get(each["name"], each["name"]), each.get("modifier")) for each in circumstances)
        yield _("Circumstances"), joined(joined(filter(None, each), " ") for each in parts)
    if competition := values["competition"]:
        title, _command = KINDS[competition["kind"]]
        yield _("Competition"), joined([title, *texts_of(competition.get("label"))], ": ")
    if values["level"]:
        yield _("Level"), str(values["level"])


def sheet_of(page: Page, card: SeenCard) -> Iterator[Row]:
    # The card names the fault of a sheet that cannot be read.
    with suppress(Refusal):
        given = sheet_arguments(by_key(card.properties).get("sheet", {}), page.game)
        for field in (each for each in sheet_fields(page.game) if each.name in given):
            value, labels = given[field.name], dict(field.choices(page.state, page.viewer))
            labels |= SIDES if field.name == "side" else {}
            if isinstance(value, dict):
                said = (joined([labels.get(key, key), *texts_of(each)], " ") for key, each in value.items())
                yield field.ask.label, joined(said, "; ")
            elif isinstance(value, bool):
                yield field.ask.label, _("Yes") if value else _("No")
            else:
                yield field.ask.label, joined(labels.get(text, text) for text in texts_of(value))
