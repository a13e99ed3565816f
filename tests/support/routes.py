"""Every route of the server, found and not listed, so that a new one is tested without being named."""

import re
from html import unescape
from typing import NamedTuple

from fastapi import routing

from tablewright.web.http.access import SEAT_PATH
from tablewright.web.http.addresses import API_PATH
from tablewright.web.http.render import templates
from tests.support.sampling import sample


class Route(NamedTuple):
    method: str
    path: str

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def part(self):
        """What follows a seat's root, in the pages or in the API."""
        return self.path.removeprefix(SEAT_PATH).removeprefix(API_PATH)

    def url(self, **values):
        return re.sub(r"\{(\w+)[^}]*\}", lambda found: values.get(found[1], "x"), self.path)


def routes_of(app, prefix=""):
    found = []
    for route in routing.iter_route_contexts(app.routes):
        inner = getattr(route.original_route, "app", None)
        if getattr(inner, "routes", None):
            found += routes_of(inner, prefix + route.path)
        elif hasattr(inner, "directory"):
            found.append(Route("GET", prefix + route.path + "/{file}"))
        else:
            found += [Route(method, prefix + route.path) for method in sorted(route.methods or ["SOCKET"])]
    return found


def dialogs_of(game):
    named = (
        re.fullmatch(rf"(?:{game}/dialogs|dialogs/any)/(.+)\.html", name)
        for name in templates.list_templates()
    )
    return sorted({found[1] for found in named if found})


def readable_parts(app, root, game):
    """Every GET under a seat's root, for each command and dialog that it takes."""
    parts = []
    for route in routes_of(app):
        if route.method == "GET" and route.path.startswith(root):
            if "{word}" in route.part:
                parts += [route.part.replace("{word}", word) for word in sample(game.commands, 8)]
            elif route.part == "/dialog/{name}":
                parts += [f"/dialog/{name}" for name in dialogs_of(game.key)]
            elif route.part.startswith("/seats/{other}/"):
                part = route.part.replace("{device}", "x")
                parts += [part.replace("{other}", seat) for seat in ("gm", "s1")]
            elif route.part.startswith("/pictures/"):
                parts.append(route.part.replace("{picture}", "blue").replace("{size}", "phone"))
            elif "{card}" in route.part:
                parts += [route.part.replace("{card}", card) for card in ("party", "x")]
            elif route.part == "/random-tables/{card}":
                parts += [route.part.replace("{card}", card) for card in ("Cellar", "Oracle")]
            elif route.part.startswith(("/scenes/", "/maps/")):
                parts.append(route.part.replace("{id}", "x"))
            else:
                assert "{" not in route.part, f"Say here what values {route} takes."
                parts.append(route.part)
    return [part for part in parts if part != "/openapi.json"]


def linked_parts(html, root):
    """What a page's links and buttons would GET, with the queries that they carry."""
    found = re.findall(rf'(?:href|data-open)="{root}(/[^"]*)"(?![^>]*data-post)', html)
    return sorted({unescape(part) for part in found})
