"""Requests of which a part would be passed over, such as the `secret` that keeps a note from the table."""

import json
from collections import Counter
from contextlib import suppress
from typing import Any

from fastapi import Request
from fastapi.requests import HTTPConnection

from tablewright.phrase import _
from tablewright.refusal import Unreadable


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    for name, count in Counter(name for name, _value in pairs).items():
        if count > 1:
            raise Unreadable(_("“{name}” is given twice. Give it once.", name=name[:60]))


async def refuse_ignored_parts(connection: HTTPConnection) -> None:
    if not isinstance(connection, Request) or connection.method != "POST":
        return
    if name := next((name for name in connection.query_params if name != "language"), None):
        raise Unreadable(_("“{name}” is in the address. Send it in the JSON body.", name=name[:60]))
    # A body that is not JSON is the route's to refuse.
    with suppress(ValueError, RecursionError):
        json.loads(await connection.body(), object_pairs_hook=_refuse_repeats)
