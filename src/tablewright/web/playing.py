"""The table's page, its parts, and the commands posted from it."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from tablewright.dice.source import NeedsFaces, TypedDice
from tablewright.kernel.command import Rolling
from tablewright.kernel.fields import read_command
from tablewright.refusal import AgainstTheRules
from tablewright.web.access import SEAT_PATH, Posted, Seated, is_host, posted, sit, text_in
from tablewright.web.floor import Floor
from tablewright.web.forms import KEYED, json_args, posted_args
from tablewright.web.launch import keypad_for
from tablewright.web.page import Page
from tablewright.web.render import has_template, render, template_for

router = APIRouter(prefix=SEAT_PATH, include_in_schema=False)


@router.get("")
def table_page(request: Request, sitting: Seated) -> Response:
    page = Page(sitting)
    return render(
        request, template_for(page.game.key, "table.html"), {"page": page, "frame": "table_frame.html"}
    )


@router.get("/feed")
def older_entries(request: Request, sitting: Seated, before: str | None = None) -> Response:
    return render(request, "dialogs/older.html", {"page": Page(sitting, before)})


@router.get("/dialog/{name}")
def dialog(request: Request, sitting: Seated, name: str) -> Response:
    page = Page(sitting)
    template = template_for(page.game.key, f"dialogs/{name}.html", f"dialogs/any/{name}.html")
    if not has_template(template):
        raise HTTPException(404)
    context = {"page": page, "query": dict(request.query_params), "is_host": partial(is_host, request)}
    return render(request, template, context)


@router.get("/form/{word}")
def command_form(
    request: Request,
    sitting: Seated,
    word: str,
    args: str = "",
    asks: Annotated[tuple[str, ...], Query()] = (),
) -> Response:
    page = Page(sitting)
    given = json_args(args)
    form = page.form(word, given, asks)
    template = template_for(
        page.game.key, f"forms/{form.command.word}.html", "form.html", "dialogs/form.html"
    )
    return render(request, template, {"page": page, "form": form, "given": given})


@router.post("/preview/{word}")
def preview(request: Request, sitting: Seated, word: str, form: Posted) -> Response:
    page = Page(sitting)
    command = page.game.command(word)
    given = posted_args(command, form)
    if "_follows" in form and has_template(template := f"{page.game.key}/follows.html"):
        # The form's questions depend on its answers, so they are drawn again too.
        held = {"given": given, "fixed": json_args(text_in(form, "_args")), "more": "_more" in form}
        return render(request, template, {"page": page, "word": command.word, **held})
    launch = page.launch(word, given)
    return render(request, "parts/launch.html", {"launch": launch, "label": text_in(form, "_label")})


@router.post("/do/{word}")
async def do(request: Request) -> Response:
    floor: Floor = request.app.state.floor
    # As dependencies, the form and the seat would cost more than most commands do.
    async with posted(request) as form, floor.taken(request.path_params["table"]):
        return await run_in_threadpool(_do, request, request.path_params["word"], form)


def _do(request: Request, word: str, form: FormData) -> Response:
    sitting = sit(request)
    table, seat = sitting.table, sitting.seat
    command = table.game.command(word)
    args = posted_args(command, form)
    real = text_in(form, "_dice") or ("real" if seat.real_dice else "")
    # With no faces to hand out, the first die that the rules ask for brings up a keypad.
    dice = TypedDice(()) if real == "real" and issubclass(command, Rolling) else None
    try:
        table.do(seat, word, args, text_in(form, "_request") or None, dice)
    except NeedsFaces as needs:
        keyed = _carried(read_command(command, args).model_dump(exclude_defaults=True))
        carried = json_args(text_in(form, "_with")) | keyed
        keypad = keypad_for(command, (needs.sides,) * needs.count, carried, getattr(needs, "kept", False))
        return render(request, "parts/keypad.html", {"keypad": keypad})
    except AgainstTheRules as refusal:
        if seat.role != "gm":
            raise
        overrule = {**json_args(text_in(form, "_with")), "override": True}
        return render(
            request, "parts/refusal.html", {"words": refusal.words, "overrule": overrule}, status=409
        )
    return Response(status_code=204)


def _carried(args: Mapping[str, object]) -> dict[str, object]:
    return {name: args[name] for name in (*KEYED, "override") if name in args}
