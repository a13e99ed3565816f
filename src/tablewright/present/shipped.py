"""What the command line and the API say when one of our adventures begins."""

from tablewright.present.narration import entry_document
from tablewright.table.adventures.shipped import Begun


def begun_document(begun: Begun, language: str) -> dict[str, object]:
    entry = entry_document(begun.first_scene.entry, language)
    return {"title": begun.title, "start_here": begun.guide.id, "entry": entry}
