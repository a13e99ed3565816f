"""For a monitor or a load balancer."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from tablewright.table.stores.failures import StorageFailure
from tablewright.web.http.access import club_of

router = APIRouter(include_in_schema=False)


@router.api_route("/health", methods=["GET", "HEAD"])
def health(request: Request) -> Response:
    """Anybody may ask, so the cause of a failure is left to the log."""
    try:
        club_of(request).store.check()
    except StorageFailure:
        return JSONResponse({"status": "storage"}, 503)
    return JSONResponse({"status": "ok"})
