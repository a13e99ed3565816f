"""A seat's pictures, and the files of those that it is shown."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from tablewright.present.pictures import picture_document, pictures_document
from tablewright.table.pictures.files import Size
from tablewright.web.api.bearer import Bearer
from tablewright.web.pictures.files import served, uploaded

router = APIRouter(prefix="/pictures", tags=["binder"])

_FILE = {"schema": {"type": "string", "format": "binary"}}


class Picture(BaseModel):
    id: str
    name: str = Field(description="What a card or a command calls it.")
    names: list[str] = Field(description="One file that was added under two names has both.")
    width: int
    height: int
    bytes: int = Field(description="Of all its sizes together.")
    party: bool = Field(description="It belongs to the party's page.")
    in_play: bool = Field(description="It is on the stage or the map, or is a portrait.")
    cards: list[str] = Field(description="The titles of the cards that name it.")


class Pictures(BaseModel):
    pictures: list[Picture]
    bytes: int = Field(description="What the seat's own pictures take.")
    most_bytes: int


class Added(BaseModel):
    picture: Picture


class Deleted(BaseModel):
    deleted: str


@router.get("", response_model=Pictures)
def pictures(access: Bearer) -> object:
    """The seat's own pictures and then the party's, each newest first."""
    return pictures_document(access.table.paused(), access.seat)


@router.put(
    "", response_model=Added, openapi_extra={"requestBody": {"content": {"application/octet-stream": _FILE}}}
)
async def add_picture(request: Request, access: Bearer, name: str = "", party: bool = False) -> object:
    """The body is a PNG, JPEG, WebP or GIF file. Sending it again gives the same picture."""
    picture = await uploaded(request, access, name, party)
    return {"picture": await run_in_threadpool(picture_document, access.table, access.seat, picture)}


@router.get(
    "/{picture}/{size}",
    response_class=Response,
    responses={200: {"content": dict.fromkeys(("image/webp", "image/jpeg", "image/png"), _FILE)}},
)
def picture_file(request: Request, access: Bearer, picture: str, size: Size) -> Response:
    """By its id. A picture that the seat may not have is not found, and hidden zones are cut out."""
    return served(request, access, picture, size)


@router.delete("/{picture}", response_model=Deleted)
def delete_picture(access: Bearer, picture: str, anyway: bool = False) -> object:
    """By its id or its name. One that is in play is refused, and without `anyway`, so is one on a card."""
    return {"deleted": access.table.pictures.delete(access.seat, picture, off_cards=anyway).id}
