"""Cards as one seat may know them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from tablewright.cards.rendering import Resolver
from tablewright.kernel.audience import Audience, Viewer
from tablewright.table.card import GMS, PARTY, Card


@dataclass(frozen=True, slots=True, kw_only=True)
class Heading:
    id: str
    title: str
    whose: Literal["gm", "party", "journal"]
    # The id of the seat whose journal it is in.
    author: str | None = None
    editable: bool = False
    # These are only for those who can edit it.
    folder: str = ""
    kind: str = ""
    audience: Audience | None = None
    deleted: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class SeenCard(Heading):
    # The part that the seat may read. It still names links' targets and pictures' files, so it reaches a
    # reader only through `cards.rendering`, with `resolver`.
    markdown: str
    resolver: Resolver = field(compare=False, repr=False)
    # Whether that includes the secret side.
    whole: bool = False
    # These are only for those who can edit it. `text` is the whole file.
    text: str | None = None
    properties: Mapping[str, object] = field(default_factory=dict)
    version: int | None = None
    by: str | None = None
    at: str | None = None

    @property
    def under_title(self) -> str:
        """Its Markdown without a first heading that only repeats the title, as many notes have."""
        first, _break, rest = self.markdown.lstrip("\n").partition("\n")
        return rest if first.rstrip().casefold() == f"# {self.title}".casefold() else self.markdown


def heading_fields(card: Card, viewer: Viewer, writes: bool) -> dict[str, Any]:
    whose = {GMS: "gm", PARTY: "party"}.get(card.owner, "journal")
    known = {"id": card.id, "title": card.title, "whose": whose}
    known |= {"author": card.owner} if card.is_journal else {}
    if not (writes and card.is_written_by(viewer)):
        return known
    own = {"folder": card.folder, "kind": card.kind, "audience": card.audience, "deleted": card.deleted}
    return known | own | {"editable": True}
