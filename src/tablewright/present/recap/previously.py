"""One game session's story for one seat: as its game's narrator builds it, or as the GM has rewritten it."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import merge
from typing import NamedTuple

from tablewright.cards.parsing import parse
from tablewright.cards.rendering import NothingResolves, Resolver, to_markdown, to_plain
from tablewright.kernel.event import Event
from tablewright.kernel.fields import MAX_TEXT
from tablewright.kernel.narrator import Narrator
from tablewright.kernel.stage.recaps import ShowRecap
from tablewright.kernel.story import Draft, Scene
from tablewright.phrase import _
from tablewright.present.narration import entry_document
from tablewright.present.recap.markdown import story_text
from tablewright.present.translation import say
from tablewright.refusal import Impossible
from tablewright.table import recap_cards
from tablewright.table.binder.seen import SeenCard
from tablewright.table.seat import Seat
from tablewright.table.sessions import Session, Sessions, Standing
from tablewright.table.table import Table
from tablewright.table.view import EVERYBODY, SeenEntry

# Several evenings' worth. A table that never ends a session must not pay for its whole log.
MOST_ENTRIES = 2_000
# So many of the last session's entries are heard first, since a fight can go on from one to the next.
_LEAD_IN = 200
# A heading, a row of a table, or the title of a callout.
_NOT_PROSE = re.compile(r"[\s>]*(#+ |\||\[!)")
CUT = _("This is only the end of a long session. The whole recap has all of it.")
NOTHING = _("There is nothing to tell yet.")


class _Clue(NamedTuple):
    # That of the entry which it followed.
    number: int
    id: str
    secret: bool


def _clues(table: Table, reader: Seat, session: Session) -> Iterator[_Clue]:
    public = {each.card.id: each for each in table.binder.reveals(EVERYBODY)}
    known = {each.card.id: each for each in table.binder.reveals(reader)} | public
    for id, each in sorted(known.items(), key=lambda pair: (pair[1].after, pair[1].at, pair[1].card.title)):
        during = session.after <= each.after and (session.until is None or each.after < session.until)
        if during and each.card.whose == "gm" and not recap_cards.is_recap(id):
            yield _Clue(each.after, id, id not in public)


def _prose(card: SeenCard) -> str:
    """The first paragraph of its open side."""
    lines = parse(card.markdown).open.splitlines()
    return to_plain("\n".join(line for line in lines if not _NOT_PROSE.match(line))).partition("\n\n")[0]


def _is_secret(event: Event, entry: SeenEntry) -> bool:
    """The whole of what everybody heard in outline adds only numbers, which the story leaves out."""
    return entry.secret and not any(event is each or event.replaces(each) for each in entry.public)


def _hear(narrator: Narrator, standing: Standing) -> None:
    entry = standing.amended
    narrator.begin_entry(None if standing.by_gm else entry.by, entry.events)
    for event in entry.events:
        narrator.story.secret = _is_secret(event, entry)
        narrator.hear(event)


def _narrated(table: Table, reader: Seat, session: Session, lead_in: list[Standing]) -> list[Scene]:
    narrator = table.game.narrator(session.party)
    for earlier in lead_in:
        _hear(narrator, earlier)
    narrator.story = Draft(session.scene)
    happenings: Iterator[Standing | _Clue] = merge(
        session.entries, _clues(table, reader, session), key=lambda each: each.number
    )
    for each in happenings:
        if isinstance(each, _Clue):
            card = table.binder.open(reader if each.secret else EVERYBODY, each.id)
            narrator.story.secret = each.secret
            narrator.learn(card.title, _prose(card))
        else:
            _hear(narrator, each)
    return narrator.story.scenes()


@dataclass(frozen=True)
class Previously:
    """It holds only what everybody was told, unless the seat asks for its own `secrets`."""

    table: Table
    seat: Seat
    sessions: Sessions
    number: int
    language: str = "en"
    secrets: bool = False
    most: int | None = MOST_ENTRIES

    @classmethod
    def of(
        cls, table: Table, seat: Seat, number: int | None, language: str = "en", secrets: bool = False
    ) -> "Previously":
        """By default of the last session that has ended, or else of the first."""
        sessions = Sessions(table)
        number = max(sessions.current - 1, 1) if number is None else number
        sessions.require(number)
        return cls(table, seat, sessions, number, language, secrets)

    @property
    def _reader(self) -> Seat:
        return self.seat if self.secrets else EVERYBODY

    @cached_property
    def session(self) -> Session:
        return self.sessions.read(self._reader, self.number, self.most)

    @cached_property
    def scenes(self) -> list[Scene]:
        lead_in = (
            self.sessions.read(self._reader, self.number - 1, _LEAD_IN).entries if self.number > 1 else []
        )
        return _narrated(self.table, self._reader, self.session, lead_in)

    @cached_property
    def public(self) -> "Previously":
        return replace(self, secrets=False) if self.secrets else self

    @cached_property
    def edit(self) -> SeenCard | None:
        """The GM's text, as far as the reader may have it."""
        return recap_cards.find(self.table, self._reader, self.number)

    @cached_property
    def editable(self) -> SeenCard | None:
        """For a GM, the whole of that card, even if it has been taken back from the players."""
        return recap_cards.find(self.table, self.seat, self.number) if self.seat.role == "gm" else None

    @property
    def version(self) -> int:
        return (self.editable and self.editable.version) or 0

    @property
    def resolver(self) -> Resolver:
        return self.edit.resolver if self.edit else self.table.binder.resolver(self._reader)

    def built(self, *, links: bool = True) -> str:
        return story_text(self.scenes, self.language, links=links)

    def markdown(self) -> str:
        """A card's Markdown, which reaches a reader only through `cards.rendering`."""
        return self._edited(self.edit.markdown, links=True) if self.edit else self.built()

    def text(self) -> str:
        """Markdown that stands by itself, for a file or the stage."""
        if not self.edit:
            return self.built(links=False)
        return self._edited(to_markdown(self.edit.markdown, NothingResolves()), links=False)

    def _edited(self, text: str, *, links: bool) -> str:
        """The GM's text is for everybody, so the reader's own secrets follow it."""
        scenes = self.scenes if self.secrets else ()
        own = tuple(each for scene in scenes for part in scene.paragraphs for each in part if each.secret)
        apart = [Scene(say(_("Secrets"), self.language), "", (own,))] if own else []
        return f"{text.strip()}\n\n{story_text(apart, self.language, links=links)}".strip()

    def _digest(self) -> str:
        built = story_text(self.public.scenes, "en", links=True)
        return hashlib.blake2b(built.encode(), digest_size=8).hexdigest()

    @property
    def is_behind(self) -> bool:
        """For a GM, whether the built story has changed since the edit was saved."""
        return bool(self.editable and self.editable.properties.get(recap_cards.BUILT) != self._digest())

    def save(self, text: str, version: int) -> "Previously":
        """`version` is that of the edit which the text started from, or 0 for the built story."""
        title = say(_("Previously, in session {number}", number=self.number), self.language)
        folder = say(_("Recaps"), self.language)
        recap_cards.save(self.table, self.seat, self.number, version, title, folder, text, self._digest())
        return replace(self)

    def rebuild(self) -> "Previously":
        recap_cards.drop(self.table, self.seat, self.number)
        return replace(self)

    def show(self, request: str | None = None) -> SeenEntry:
        if not self.public.text():
            raise Impossible(NOTHING)
        return self.table.do(self.seat, ShowRecap.word, self.for_the_stage(), request).entry

    def for_the_stage(self) -> dict[str, object]:
        """The arguments of `show-recap`."""
        heading, text = f"## {say(_('Previously…'), self.language)}\n\n", self.public.text()
        # Of a story that is too long for the stage, the end matters most.
        if len(text) > (room := MAX_TEXT - len(heading)):
            text = text[-room:].split("\n\n", 1)[-1]
        return {"text": heading + text}

    def document(self) -> dict[str, object]:
        own = self.editable
        return {
            "session": self.number,
            "ended": self.session.until is not None,
            "text": self.text(),
            "edited": self.edit is not None,
            "cut": self.session.cut,
            "entries": [entry_document(each.written, self.language) for each in self.session.entries],
            "edit": own
            and {"card": own.id, "version": own.version, "text": own.markdown, "behind": self.is_behind},
        }
