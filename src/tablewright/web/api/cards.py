"""The binder's cards. Wherever an address has a card's id, its title works too."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from tablewright.present.cards import card_document, heading_document, readable, version_document
from tablewright.table import card as stored
from tablewright.web.api.bearer import Bearer

router = APIRouter(tags=["binder"])


class CardName(BaseModel):
    id: str
    title: str


class Heading(CardName):
    """The fields after `editable` are only for a seat that can edit the card."""

    whose: Literal["gm", "party", "journal"]
    author: str | None = Field(description="The seat whose journal it is in.")
    editable: bool
    folder: str = ""
    kind: str | None = None
    deleted: bool = False
    revealed: bool = False
    revealed_to: list[str] | None = Field(None, description="Names, unless everyone or nobody has it.")


class Card(Heading):
    text: str = Field(description="The whole file for those who can edit it, or else what the seat may read.")
    backlinks: list[CardName]
    version: int | None = None
    by: str | None = None
    at: str | None = None


class Cards(BaseModel):
    cards: list[Heading]


class Versions(BaseModel):
    versions: list[stored.Version]


class Revealed(BaseModel):
    card: Heading
    text: str = Field(description="What the players read.")


class _Sent(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewCard(_Sent):
    title: str
    text: str
    folder: str = ""


class CardEdit(_Sent):
    version: int = Field(ge=0, lt=2**31, description="The version that the edit started from.")
    title: str | None = None
    text: str | None = None
    folder: str | None = None


class Reveal(_Sent):
    to: list[str] = Field([], max_length=500, description="Characters or seats. With none, everyone.")
    preview: bool = Field(False, description="Only say what they would read.")
    version: int | None = Field(None, description="Refuse unless the card is still at this version.")


class TakeBack(_Sent):
    whom: list[str] = Field([], alias="from", max_length=500, description="With none, from everyone.")


class FolderMove(_Sent):
    folder: str
    to: str = Field(description="Its new path. With an empty one, what it holds goes to the top.")


class BringBack(_Sent):
    version: int | None = Field(None, ge=1, lt=2**31, description="With none, the deleted card as it was.")


@router.get("/cards", response_model=Cards, response_model_exclude_unset=True)
def cards(access: Bearer, deleted: bool = False) -> object:
    """The cards that this seat may read, by title."""
    table, seat = access.table.paused(), access.seat
    return {"cards": [heading_document(table, seat, c) for c in table.binder.headings(seat, deleted=deleted)]}


@router.post("/cards", response_model=Card, response_model_exclude_unset=True, status_code=201)
def add_card(access: Bearer, new: NewCard) -> object:
    """A secret card, or from a player a private page of their journal. Sent twice, it makes one."""
    table, seat = access.table, access.seat
    return card_document(table, seat, table.binder.add(seat, new.title, new.text, new.folder))


@router.get("/cards/{card}", response_model=Card, response_model_exclude_unset=True)
def card(access: Bearer, card: str) -> object:
    """One card. The party's page has the id `party`."""
    table, seat = access.table, access.seat
    return card_document(table, seat, table.binder.open(seat, card))


@router.post("/cards/{card}", response_model=Card, response_model_exclude_unset=True)
def edit_card(access: Bearer, card: str, edit: CardEdit) -> object:
    """Refused if somebody has saved another version since."""
    table, seat = access.table, access.seat
    saved = table.binder.edit(seat, card, edit.version, edit.title, edit.text, edit.folder)
    return card_document(table, seat, saved)


@router.get("/cards/{card}/versions", response_model=Versions)
def card_versions(access: Bearer, card: str) -> object:
    """Newest first."""
    return {"versions": [version_document(each) for each in access.table.binder.versions(access.seat, card)]}


@router.post("/cards/{card}/reveal", response_model=Revealed, response_model_exclude_unset=True)
def reveal_card(access: Bearer, card: str, how: Reveal | None = None) -> object:
    """Let others read its open side."""
    table, seat, binder, how = access.table, access.seat, access.table.binder, how or Reveal()
    audience = binder.audience(seat, how.to)
    theirs = binder.if_revealed(seat, card, audience)
    own = (
        binder.open(seat, theirs.id) if how.preview else binder.reveal(seat, theirs.id, audience, how.version)
    )
    return {"card": heading_document(table, seat, own), "text": readable(theirs)}


@router.post("/cards/{card}/take-back", response_model=Heading, response_model_exclude_unset=True)
def take_card_back(access: Bearer, card: str, how: TakeBack | None = None) -> object:
    """Make it secret again."""
    table, seat = access.table, access.seat
    audience = table.binder.audience(seat, how.whom if how else ())
    return heading_document(table, seat, table.binder.take_back(seat, card, audience))


@router.post("/cards/{card}/delete", response_model=Heading, response_model_exclude_unset=True)
def delete_card(access: Bearer, card: str) -> object:
    """It can be brought back."""
    return heading_document(access.table, access.seat, access.table.binder.delete(access.seat, card))


@router.post("/cards/{card}/bring-back", response_model=Card, response_model_exclude_unset=True)
def bring_card_back(access: Bearer, card: str, how: BringBack | None = None) -> object:
    """A deleted card, or an earlier version as the newest."""
    table, seat = access.table, access.seat
    return card_document(table, seat, table.binder.bring_back(seat, card, how.version if how else None))


@router.post("/folders/move", response_model=Cards, response_model_exclude_unset=True)
def move_folder(access: Bearer, move: FolderMove) -> object:
    """Move or rename a folder of this seat's. The reply lists the cards that were in it."""
    table, seat = access.table, access.seat
    moved = table.binder.move_folder(seat, move.folder, move.to)
    return {"cards": [heading_document(table, seat, card) for card in moved]}
