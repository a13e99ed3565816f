"""Beginning the adventure that comes with a table's game."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from tablewright.present.shipped import begun_document
from tablewright.table.adventures.shipped import begin_adventure
from tablewright.web.api import documents
from tablewright.web.api.bearer import Bearer, Language
from tablewright.web.api.playing import RequestId

router = APIRouter(tags=["binder"])


class BegunAdventure(BaseModel):
    title: str = Field(description="It is also the adventure's folder in the binder.")
    start_here: str = Field(description="The id of the card that the GM reads first.")
    entry: documents.Entry = Field(description="The start of the first scene.")


@router.post("/adventure/begin", response_model=BegunAdventure)
def begin(access: Bearer, language: Language, idempotency_key: RequestId = None) -> object:
    """Add our own adventure for the table's game, in the request's language, and start its first scene."""
    return begun_document(begin_adventure(access.table, access.seat, language, idempotency_key), language)
