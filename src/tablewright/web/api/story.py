"""One game session's story, for reading aloud."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from tablewright.present.narration import entry_document
from tablewright.present.recap.previously import Previously
from tablewright.web.api import documents
from tablewright.web.api.bearer import Bearer, Language
from tablewright.web.api.playing import RequestId

router = APIRouter(prefix="/previously", tags=["story"])


class StoryEdit(BaseModel):
    card: str = Field(description="The id of the card that holds it.")
    version: int
    text: str = Field(description="With its secret side.")
    behind: bool = Field(description="The built story has changed since it was saved.")


class Story(BaseModel):
    session: int
    ended: bool
    text: str = Field(description="Markdown. It is empty if there is nothing to tell.")
    edited: bool = Field(description="The text is the GM's own.")
    cut: bool = Field(description="The session is so long that only its end was read.")
    entries: list[documents.Entry] = Field(description="Its log, with the rolls that the story leaves out.")
    edit: StoryEdit | None = Field(description="For a GM, if the story has been edited.")


class _Session(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    session: int | None = Field(None, description="By default, the last that ended.")


class NewStory(_Session):
    text: str
    version: int = Field(0, description="That of the edit which the text started from, or 0 for none.")


@router.get("", response_model=Story)
def previously(
    access: Bearer, language: Language, session: int | None = None, secrets: bool = False
) -> object:
    """By default of the last session that ended. It holds this seat's secrets only if they are asked for."""
    return Previously.of(access.table, access.seat, session, language, secrets).document()


@router.post("", response_model=Story)
def edit_previously(access: Bearer, language: Language, new: NewStory) -> object:
    """GM only. Everybody then gets this text, without its secret side."""
    return (
        Previously.of(access.table, access.seat, new.session, language).save(new.text, new.version).document()
    )


@router.post("/rebuild", response_model=Story)
def rebuild_previously(access: Bearer, language: Language, which: _Session | None = None) -> object:
    """GM only. Deletes the edit's card, so that everybody gets the built story again."""
    return (
        Previously.of(access.table, access.seat, which.session if which else None, language)
        .rebuild()
        .document()
    )


@router.post("/show", response_model=documents.Entry, status_code=201)
def show_previously(
    access: Bearer, language: Language, which: _Session | None = None, idempotency_key: RequestId = None
) -> object:
    """GM only. Puts it on every screen, by the command `show-recap`."""
    story = Previously.of(access.table, access.seat, which.session if which else None, language)
    return entry_document(story.show(idempotency_key or None), language)
