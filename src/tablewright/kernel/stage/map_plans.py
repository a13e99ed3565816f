"""A map as it is drawn, with nobody on it, and the form in which a person types one."""

from collections.abc import Callable, Collection, Iterable, Mapping
from hashlib import blake2b
from itertools import pairwise
from typing import Any, Self

from tablewright.kernel.model import Model
from tablewright.kernel.names import folded, hint, pick, visible
from tablewright.kernel.play import MAX_NAME
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible, Unreadable

# In percent of the picture's width and height, from its top left corner.
Point = tuple[float, float]
# Two opposite corners of a rectangle, or all the corners of a polygon.
Shape = tuple[Point, ...]
Link = tuple[str, str]

MOST_ZONES = 100
MOST_CORNERS = 60
WHOLE: Shape = ((0, 0), (100, 100))


class PlannedZone(Model):
    name: str
    shape: Shape = ()
    hidden: bool = False
    # Only Survival has a rule for them.
    hindrances: int = 0


class MapPlan(Model):
    # An id. With none, the zones lie on a plain ground.
    picture: str | None = None
    zones: tuple[PlannedZone, ...] = ()
    links: tuple[Link, ...] = ()

    def hidden_shapes(self) -> list[Shape]:
        return [zone.shape for zone in self.zones if zone.hidden and zone.shape]

    def version(self) -> str:
        return blake2b(self.model_dump_json().encode(), digest_size=6).hexdigest()

    def called(self, typed: str) -> PlannedZone:
        return pick(typed, ((zone.name, zone) for zone in self.zones), no_such_zone(typed))

    def free_name(self, typed: str, renaming: str | None = None) -> str:
        name = zone_name(typed)
        for zone in self.zones:
            if zone.name != renaming and folded(zone.name) == folded(name):
                raise Impossible(_("There is already a zone called {name}.", name=zone.name))
        return name

    def changing(self, zone: PlannedZone, **values: object) -> Self:
        new = zone.edit(**values)
        links = ([new.name if end == zone.name else end for end in link] for link in self.links)
        return self.edit(zones=[new if each is zone else each for each in self.zones], links=tidy(links))

    def only(self, names: Iterable[str]) -> Self:
        kept = set(names)
        links = [link for link in self.links if kept >= {*link}]
        return self.edit(zones=[zone for zone in self.zones if zone.name in kept], links=links)

    def keeping(self, names: Collection[str]) -> Self:
        """Of the open zones, only these. With the last of them go the picture and the hidden zones."""
        shown = [zone for zone in self.zones if not zone.hidden]
        anchors = [zone for zone in shown if zone.shape] or shown
        if anchors and not any(zone.name in names for zone in anchors):
            return self.only(zone.name for zone in shown if zone.name in names).edit(picture=None)
        return self.only(zone.name for zone in self.zones if zone.hidden or zone.name in names)


def no_such_zone(typed: str) -> Words:
    return _("There is no zone called “{name}”; the GM lays the zones out.", name=typed[:60])


def zone_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not visible(name) or len(name) > MAX_NAME:
        raise Unreadable(_("A zone needs a name of 1 to {most} characters.", most=MAX_NAME))
    return name


def tidy(links: Iterable[Iterable[str]]) -> tuple[Link, ...]:
    """Each once, in an order that does not tell which was made first."""
    return tuple(sorted({(min(ends), max(ends)) for ends in map(set, links) if len(ends) > 1}))


def in_a_row(names: Iterable[str]) -> tuple[Link, ...]:
    return tidy(pairwise(names))


def corners(shape: Shape) -> Shape:
    if len(shape) != 2:
        return shape
    (left, top), (right, bottom) = shape
    return (left, top), (right, top), (right, bottom), (left, bottom)


def read_shape(typed: str) -> Shape:
    try:
        numbers = [round(float(each), 2) for each in typed.replace(",", " ").split()]
        shape = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    except ValueError:
        numbers, shape = [], ()
    has_area = all(len(set(axis)) > 1 for axis in (numbers[::2], numbers[1::2]))
    if not (has_area and len(shape) <= MOST_CORNERS and all(0 <= each <= 100 for each in numbers)):
        raise Unreadable(
            _(
                "“{value}” is not a shape. Give two opposite corners, as in 10,20 45,60, or up to {most}"
                " corners of a polygon. The numbers run from 0 to 100, across and down.",
                value=typed[:60],
                most=MOST_CORNERS,
            )
        )
    return shape


def written_shape(shape: Shape) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in shape)


def read_plan(typed: object, picture_called: Callable[[str], str]) -> MapPlan:
    """From YAML's or JSON's values. Zones that say nothing of links stand in a row."""
    parts = _keyed({"zones": typed} if isinstance(typed, list) else typed, "map", ("picture", "zones"))
    listed = _named_zones(parts.get("zones") or {})
    if len(listed) > MOST_ZONES:
        raise too_many_zones()
    plan = MapPlan(picture=picture_called(str(parts["picture"])) if parts.get("picture") else None)
    for name, said in listed:
        plan = plan.edit(zones=(*plan.zones, _read_zone(plan.free_name(name), said)))
    if not any("links" in said for _name, said in listed):
        return plan.edit(links=in_a_row(zone.name for zone in plan.zones))
    links = (
        (zone.name, other)
        for zone, (_name, said) in zip(plan.zones, listed, strict=True)
        for typed in _flat(said.get("links"))
        for other in _linked(plan, typed)
    )
    return plan.edit(links=tidy(links))


def _linked(plan: MapPlan, typed: str) -> list[str]:
    """One name, or several with commas between them. They may be typed as Obsidian's links."""
    names = [zone.name for zone in plan.zones]
    return [typed] if typed in names else [plan.called(each.strip(" []")).name for each in typed.split(",")]


def too_many_zones() -> Impossible:
    return Impossible(_("A map holds at most {most} zones.", most=MOST_ZONES))


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _flat(value: object) -> list[str]:
    if isinstance(value, list):
        return [text for each in value for text in _flat(each)]
    return [] if value in (None, "") else [str(value)]


def _named_zones(typed: object) -> list[tuple[str, Mapping[str, Any]]]:
    """A mapping by name, or a list of names and of such mappings."""
    typed = [name for name in typed.split(",") if name.strip()] if isinstance(typed, str) else typed
    pairs = (each.items() if isinstance(each, dict) else [(each, None)] for each in _listed(typed))
    known = ("shape", "links", "hidden", "hindrances")
    return [(str(name), _keyed(said or {}, str(name), known)) for each in pairs for name, said in each]


def _keyed(typed: object, name: str, known: tuple[str, ...]) -> Mapping[str, Any]:
    """A misspelt key is refused, since a zone that was meant to be hidden would be shown."""
    if not isinstance(typed, dict):
        raise Unreadable(_("Under “{name}”, give any of: {keys}.", name=name[:60], keys=joined(known)))
    values = {str(key).lower(): value for key, value in typed.items()}
    if unknown := [key for key in values if key not in known]:
        problem = _("“{key}” means nothing under “{name}”.", key=unknown[0][:60], name=name[:60])
        raise Unreadable(joined([problem, *hint(unknown[0], list(known))], " "))
    return values


def _read_zone(name: str, said: Mapping[str, Any]) -> PlannedZone:
    hidden = {"true": True, "yes": True, "false": False, "no": False}.get(
        str(said.get("hidden", False)).lower()
    )
    if hidden is None:
        raise Unreadable(_("{zone}: “hidden” is true or false.", zone=name))
    hindrances = said.get("hindrances", 0)
    if type(hindrances) is not int or hindrances < 0:
        raise Unreadable(_("{zone}: “hindrances” is a whole number, 0 or more.", zone=name))
    shape = " ".join(_flat(said.get("shape")))
    return PlannedZone(
        name=name, shape=read_shape(shape) if shape else (), hidden=hidden, hindrances=hindrances
    )


def written_plan(plan: MapPlan, picture: str | None) -> dict[str, Any]:
    """What `read_plan` reads, with the picture under that name. Each link is under its earlier zone."""
    zones: dict[str, dict[str, object]] = {}
    for zone in plan.zones:
        ends = (end for link in plan.links if zone.name in link for end in link)
        said = {"shape": written_shape(zone.shape), "hidden": zone.hidden, "hindrances": zone.hindrances}
        zones[zone.name] = {key: value for key, value in said.items() if value}
        if (later := [end for end in ends if end not in zones]) or not plan.links:
            zones[zone.name]["links"] = later
    return ({"picture": picture} if picture else {}) | {"zones": zones}
