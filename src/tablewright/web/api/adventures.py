"""Notes into the binder, and an adventure out of it."""

from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from tablewright.present.adventures import report_document
from tablewright.present.translation import say
from tablewright.table.adventures.merging import CHOICES, Outcome
from tablewright.web.adventures.uploads import add_uploaded, exported
from tablewright.web.api.bearer import Bearer, Language

router = APIRouter(prefix="/adventure", tags=["binder"])

_BINARY = {"type": "string", "format": "binary"}
_FIELDS = {
    "files": {"type": "array", "items": _BINARY, "description": "A file's name may start with its folders."},
    "folder": {"type": "string", "description": "The folder of the binder to put it all in."},
    "on_clash": {"enum": list(CHOICES), "description": "The answer to any clash that `choices` leaves out."},
    "choices": {"type": "string", "description": "A JSON object of answers, by the names in `clashes`."},
    "skip_unreadable": {"type": "boolean", "description": "Add the rest, even if some files cannot be read."},
}
_FORM = {"type": "object", "properties": _FIELDS, "required": ["files"], "additionalProperties": False}


class MergedFile(BaseModel):
    name: str = Field(description="Its folder and title, or its path, in the binder.")
    outcome: Outcome


class FileRemark(BaseModel):
    file: str
    message: str


class AddedFiles(BaseModel):
    cards: list[MergedFile]
    pictures: list[MergedFile]
    skipped: list[FileRemark]
    warnings: list[FileRemark]


@router.post(
    "",
    response_model=AddedFiles,
    openapi_extra={"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}},
)
async def add_files(request: Request, access: Bearer, language: Language) -> object:
    """Markdown, CSV, pictures or a zip, all or nothing. Sent twice, it adds nothing more."""
    return report_document(await add_uploaded(request, access), partial(say, language=language))


@router.get(
    "", response_class=Response, responses={200: {"content": {"application/zip": {"schema": _BINARY}}}}
)
def export_adventure(access: Bearer) -> Response:
    """The GM's cards and pictures, with no play. Any other seat gets what it may read."""
    return exported(access)
