"""The dialog that adds notes to the binder, and the adventure to download."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from tablewright.present.adventures import remarks, summary
from tablewright.table.adventures import files
from tablewright.table.adventures.merging import Clashing
from tablewright.table.adventures.reading import ENDINGS, UnreadableFiles
from tablewright.web.adventures.uploads import add_uploaded, exported, require_writer
from tablewright.web.http.access import SEAT_PATH, Seated
from tablewright.web.http.render import render

router = APIRouter(prefix=SEAT_PATH)


@router.get("/adventure")
def dialog(request: Request, access: Seated) -> Response:
    require_writer(access)
    context = {"access": access, "endings": (*ENDINGS, ".zip"), "limits": files}
    return render(request, "adventure/dialog.html", context)


@router.post("/adventure")
async def add(request: Request, access: Seated) -> Response:
    """A question is an answer like any other. The page sends the files again with the reply."""
    try:
        report = await add_uploaded(request, access)
    except Clashing as refusal:
        return await run_in_threadpool(
            render, request, "adventure/clashes.html", {"clashes": refusal.clashes}
        )
    except UnreadableFiles as refusal:
        return render(request, "adventure/unreadable.html", {"words": refusal.words})
    return render(request, "adventure/added.html", {"summary": summary(report), "remarks": remarks(report)})


@router.get("/adventure.zip")
def download(access: Seated) -> Response:
    return exported(access)
