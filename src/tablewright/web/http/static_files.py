"""Scripts, styles and pictures, each sent as the type that it is."""

from pathlib import Path

from fastapi import Response, staticfiles
from starlette.exceptions import HTTPException
from starlette.types import Scope

# Starlette asks the system. Windows' registry can call a script text/plain, and no browser then runs it.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


class StaticFiles(staticfiles.StaticFiles):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory=directory)
        self._types = {
            str(file.relative_to(directory)): _TYPES[file.suffix]
            for file in directory.rglob("*")
            if file.suffix in _TYPES
        }

    async def get_response(self, path: str, scope: Scope) -> Response:
        # No other name reaches the file system, where Windows would take some for a device or a share.
        if path not in self._types:
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        if "content-type" in response.headers:
            response.headers["content-type"] = self._types[path]
        return response
