"""Showing a link that has just been made."""

import segno
from fastapi import Request
from markupsafe import Markup

from tablewright.web.http.addresses import Reach


def link_context(request: Request, path: str) -> dict[str, object]:
    """For `parts/link.html`."""
    reach: Reach = request.app.state.reach
    link = reach.origin(request) + path
    code = segno.make(link, error="m").svg_inline(omitsize=True, dark="#000", light="#fff")
    return {"link": link, "code": Markup(code), "reach": reach}
