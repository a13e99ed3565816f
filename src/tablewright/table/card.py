"""A card of the binder, as it is stored, and who may do what with it."""

from tablewright.kernel.audience import Audience, Viewer
from tablewright.kernel.model import Model
from tablewright.table.seat import STAND_IN

# The owners that are not a player's seat. The party has one card, whose id is the same word.
GMS = ""
PARTY = "party"


def path_in(folder: str, name: str) -> str:
    return f"{folder}/{name}".removeprefix("/")


class Version(Model):
    number: int
    title: str
    folder: str
    # The whole file, with its front matter.
    text: str
    # The writer's name at the time.
    by: str
    at: str


class Reveal(Model):
    audience: Audience
    # The number of the log's latest entry at the time. Never shown to a seat: a gap would betray a secret.
    after: int
    at: str


class Card(Model):
    """Its text is in its latest version."""

    # Random, so that it tells nothing of other cards.
    id: str
    owner: str
    title: str
    folder: str
    version: int
    reveals: tuple[Reveal, ...] = ()
    deleted: bool = False
    # Its place among the binder's writes, which no seat is shown either.
    serial: int = 0
    # These repeat what its text says, so that a list need not read that.
    kind: str = ""
    # Only once it is revealed: a digest of its open side without the links' targets, and the keys of those.
    open_digest: str = ""
    open_links: tuple[str, ...] = ()

    @property
    def audience(self) -> Audience | None:
        """None until it is revealed."""
        audience = None
        for reveal in self.reveals:
            audience = reveal.audience | audience if audience else reveal.audience
        return audience

    @property
    def is_journal(self) -> bool:
        return self.owner not in (GMS, PARTY)

    def is_written_by(self, viewer: Viewer) -> bool:
        """A shared screen never gets as far as writing."""
        if not self.is_journal:
            return viewer.gm or self.owner == PARTY
        # What the command line wrote for a character with no player goes to whoever takes them.
        return self.owner == viewer.seat or any(self.owner == STAND_IN + id for id in viewer.characters)

    def is_read_by(self, viewer: Viewer) -> bool:
        """A journal is hidden even from the GM until it is shared."""
        shown = not self.deleted and any(each.audience.includes(viewer) for each in self.reveals)
        return shown or self.is_written_by(viewer)

    def shows_all_to(self, viewer: Viewer) -> bool:
        """Whether one of its readers has its secret side too."""
        return viewer.gm or self.is_written_by(viewer)
