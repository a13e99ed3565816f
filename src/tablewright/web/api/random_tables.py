"""Random tables and their chances. They are rolled with the command `roll-table`."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from tablewright.cards.random_tables.pasting import pasted_to_markdown
from tablewright.kernel.random_tables.shipped import SHIPPED
from tablewright.present.random_tables import chances_called, chances_document, chances_in, listed_document
from tablewright.table.binder.random_tables import rollable
from tablewright.web.api.bearer import Bearer, Language

router = APIRouter(prefix="/random-tables", tags=["binder"])


class _Table(BaseModel):
    address: str = Field(description="What `roll-table` takes as its `card`.")
    title: str
    roll: str
    secret: bool = Field(description="It is in a secret part of its card.")


class ListedTable(_Table):
    card: str | None = Field(description="The id of its card. The oracle and our complications have none.")


class TableRow(BaseModel):
    range: str
    chance: str = Field(description="An exact fraction, such as 5/36.")
    results: list[str]


class RandomTable(_Table):
    columns: list[str]
    rows: list[TableRow]
    faults: list[str] = Field(description="Its gaps, its overlaps and the rows that cannot come up.")


class ListedTables(BaseModel):
    tables: list[ListedTable]


class RandomTables(BaseModel):
    tables: list[RandomTable]


class Pasted(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    text: str = Field(description="Rows from a book, a spreadsheet or a CSV file.")


class PastedTables(RandomTables):
    text: str = Field(description="A card's text, to send to `POST /cards`.")


@router.get("", response_model=ListedTables)
def random_tables(access: Bearer, language: Language) -> object:
    """Those that this seat may roll on."""
    listed = rollable(access.table.binder, access.seat, SHIPPED)
    return {"tables": [listed_document(each, language) for each in listed]}


@router.post("/read", response_model=PastedTables)
def read_pasted_table(access: Bearer, language: Language, pasted: Pasted) -> object:
    """Turn pasted rows into a card's text, with their chances and faults. Nothing is saved."""
    text = pasted_to_markdown(pasted.text)
    return {"text": text, "tables": [chances_document(each, language) for each in chances_in(text)]}


@router.get("/{card}", response_model=RandomTables)
def table_chances(access: Bearer, language: Language, card: str) -> object:
    """The tables on one card, or one of ours, by id or title."""
    found = chances_called(access.table.binder, access.seat, card)
    return {"tables": [chances_document(each, language) for each in found]}
