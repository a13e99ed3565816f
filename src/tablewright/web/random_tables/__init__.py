"""Random tables in the browser. Rolling one is the command `roll-table`, and this reads pasted rows."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from tablewright.cards.random_tables.pasting import pasted_into
from tablewright.present.translation import LANGUAGES, say
from tablewright.web.binder.kinds import KINDS
from tablewright.web.http.access import SEAT_PATH, Seated

router = APIRouter(prefix=SEAT_PATH)


class Paste(BaseModel):
    """An editor's text, cut where something was pasted."""

    before: str = ""
    pasted: str = ""
    after: str = ""


@router.post("/random-tables/read")
def read_pasted_rows(access: Seated, paste: Annotated[Paste, Form()]) -> Response:
    """The editor's new text, or null if what was pasted is to stay as it is."""
    samples = [say(KINDS["table"].start[0], language) for language in LANGUAGES]
    return JSONResponse(pasted_into(paste.before, paste.pasted, paste.after, samples))
