"""Pictures in the browser: their dialogs, and the addresses of their files."""

from fastapi import APIRouter, Request, Response

from tablewright.present import pictures as words
from tablewright.table.pictures.files import MOST_BYTES, Size, too_heavy
from tablewright.web.http.access import SEAT_PATH, Posted, Seated
from tablewright.web.http.render import render, templates
from tablewright.web.pages.page import Page
from tablewright.web.pictures.files import served, uploaded

router = APIRouter(prefix=SEAT_PATH + "/pictures")
templates.globals.update(MOST_PICTURE_BYTES=MOST_BYTES, too_heavy=too_heavy)


@router.get("")
def all_pictures(request: Request, access: Seated) -> Response:
    access = access.paused()
    pictures = access.table.pictures
    listed = {each: pictures.uses(access.seat, each) for each in pictures.listed(access.seat)}
    return render(request, "pictures/all.html", {"page": Page(access), "listed": listed, "words": words})


@router.put("")
async def upload(request: Request, access: Seated, name: str = "", party: bool = False) -> dict[str, object]:
    picture = await uploaded(request, access, name, party)
    return {"id": picture.id, "name": picture.name, "width": picture.width, "height": picture.height}


@router.get("/{picture}")
def one_picture(request: Request, access: Seated, picture: str) -> Response:
    found = access.table.pictures.find(access.seat, picture)
    context = {"picture": found, "uses": access.table.pictures.uses(access.seat, found), "words": words}
    return render(request, "pictures/one.html", {"page": Page(access), **context})


@router.post("/{picture}/delete", status_code=204)
def delete(access: Seated, picture: str, form: Posted) -> None:
    # A request that is sent again finds its work done.
    if access.table.pictures.named(access.seat, picture):
        access.table.pictures.delete(access.seat, picture, off_cards="anyway" in form)


@router.get("/{picture}/{size}")
def file(request: Request, access: Seated, picture: str, size: Size) -> Response:
    return served(request, access, picture, size)
