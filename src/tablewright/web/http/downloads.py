"""Replies that a browser saves as a file."""

import re
from urllib.parse import quote


def attachment(name: str, suffix: str) -> dict[str, str]:
    stem = re.sub(r"\W+", "-", name).strip("-")[:80] or "tablewright"
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(stem)}{suffix}"}
