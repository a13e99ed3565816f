"""Reading a scene's card, and the cards of its people, for the rules."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tablewright.cards.parsing import Parsed, parse
from tablewright.cards.rendering import NothingResolves, to_markdown, to_plain
from tablewright.cards.scenes import circumstances_in, people_in, target_of
from tablewright.kernel.fields import MAX_TEXT
from tablewright.kernel.names import folded, visible
from tablewright.kernel.stage.scene_plan import Role, ScenePlan, on_card
from tablewright.kernel.stage.scenes import StartingScene
from tablewright.phrase import _
from tablewright.refusal import Impossible, Unreadable
from tablewright.table.binder.binder import Binder
from tablewright.table.binder.keys import MAX_TITLE
from tablewright.table.binder.maps import map_plan
from tablewright.table.binder.people import first_picture, read_front_matter, role_of, without_a_card
from tablewright.table.binder.seen import SeenCard
from tablewright.table.seat import Seat

MOST_PEOPLE = 200


def read_scene(binder: Binder, seat: Seat, command: StartingScene) -> ScenePlan:
    if len(title := " ".join(visible(command.called or "").split())) > MAX_TITLE:
        raise Unreadable(_("A scene's title has at most {most} characters.", most=MAX_TITLE))
    if not (command.card or title):
        raise Unreadable(_("Name a scene's card, or give a title for a scene that has none."))
    plan = plan_of(binder, seat, binder.open(seat, target_of(command.card))) if command.card else None
    plan = plan.edit(title=title or plan.title) if plan else ScenePlan(title=title)
    return plan.edit(**_read_aloud(parse(command.text), title)) if command.text else plan


def plan_of(binder: Binder, seat: Seat, card: SeenCard) -> ScenePlan:
    parsed, properties = read_front_matter(card, binder.game)
    found: dict[str, Any] = {"title": card.title, "card": card.id, "picture": first_picture(card, parsed)}
    with on_card(card.title, "[!read-aloud]"):
        found |= _read_aloud(parsed, card.title)
    for field, value in properties.items():
        with on_card(card.title, field):
            match field:
                case "picture":
                    found[field] = _picture(card, target_of(value))
                case "map":
                    found[field] = map_plan(binder, seat, card)
                case "cast" | "foes":
                    found[field] = tuple(_roles(binder, seat, card, value, foes=field == "foes"))
                case "circumstances":
                    found[field] = circumstances_in(value)
                case "level" | "competition":
                    found[field] = value
    plan = ScenePlan(**found)
    with on_card(card.title, "foes"):
        _refuse_doubles_and_crowds([*plan.cast, *plan.foes])
    return plan


def _read_aloud(parsed: Parsed, title: str) -> dict[str, str]:
    text = parsed.read_aloud or to_markdown(parsed.open, NothingResolves())
    first, _newline, rest = text.strip().partition("\n")
    if first.startswith("#") and folded(to_plain(first)) == folded(title):
        text = rest
    if len(text) > MAX_TEXT:
        raise Unreadable(
            _("At most {most} characters can be read aloud. Mark a shorter passage.", most=MAX_TEXT)
        )
    words = to_plain(text)
    return {"text": text.strip() if words else "", "words": words}


def _picture(card: SeenCard, name: str) -> str:
    if picture := card.resolver.picture(name):
        return picture.id
    raise Impossible(_("The binder has no picture called “{name}”.", name=name[:MAX_TITLE]))


def is_somebody(binder: Binder, scene: SeenCard, name: str) -> bool:
    return bool(scene.resolver.card(name) or without_a_card(binder.state, name))


def _roles(binder: Binder, seat: Seat, scene: SeenCard, value: object, *, foes: bool) -> Iterator[Role]:
    for each in people_in(value, partial(is_somebody, binder, scene)):
        linked = scene.resolver.card(each.name)
        role = None if linked or each.count else without_a_card(binder.state, each.name)
        role = role or role_of(binder.open(seat, linked.id if linked else each.name), binder.game)
        usual = "foes" if foes else "party" if role.side == "party" else "bystander"
        yield role.edit(count=each.count, hidden=each.hidden, zone=each.zone, side=each.side or usual)


def _refuse_doubles_and_crowds(roles: list[Role]) -> None:
    if sum(role.count or 1 for role in roles) > MOST_PEOPLE:
        raise Impossible(_("A scene brings on at most {most} people.", most=MOST_PEOPLE))
    named = set[str | None]()
    for role in (each for each in roles if not each.count):
        if (who := role.card or role.character) in named:
            raise Impossible(_("{name} is listed twice. Keep one, or give a number.", name=role.name))
        named.add(who)
