"""The binder in the browser: its lists, its cards and their editor."""

from fastapi import APIRouter

from tablewright.web.binder import editing, reading, revealing, tapping
from tablewright.web.http.access import SEAT_PATH

router = APIRouter(prefix=SEAT_PATH)
for module in (reading, editing, revealing, tapping):
    router.include_router(module.router)
