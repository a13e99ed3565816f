"""Finding cards for one viewer. Nothing here depends on a card that the viewer may not read."""

from collections.abc import Iterable
from functools import cached_property

from tablewright.cards.parsing import parse
from tablewright.kernel.audience import Viewer
from tablewright.kernel.names import folded, in_order, pick
from tablewright.kernel.state import State
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible
from tablewright.table.binder import keys
from tablewright.table.binder.notes import pinned_notes
from tablewright.table.card import GMS, Card, path_in
from tablewright.table.stores.card_rows import CardRows


def path_of(card: Card) -> str:
    return path_in(card.folder, card.title)


def _ends_in(folder: str, folded_end: str) -> bool:
    return f"/{folded(folder)}".endswith(f"/{folded_end}")


class Finder:
    def __init__(self, rows: CardRows, state: State, viewer: Viewer) -> None:
        self.rows, self.state, self.viewer = rows, state, viewer

    @cached_property
    def _notes(self) -> dict[str, tuple[Card, str]]:
        pinned = self.state.worked_out(pinned_notes) if self.viewer.gm else {}
        stored = {card.id for card in self.rows.keyed(keys.NOTE)} if pinned else ()
        return {id: note for id, note in pinned.items() if id not in stored}

    def forget_notes(self, card: Card) -> None:
        """It is about to have rows of its own."""
        self._notes.pop(card.id, None)

    def is_stored(self, card: Card) -> bool:
        return card.serial > 0

    def text_of(self, card: Card) -> str:
        return self.rows.text_of(card) if self.is_stored(card) else self._notes[card.id][1]

    def keyed(self, *wanted: str) -> list[Card]:
        """By title, since the order in which they were made could tell of others."""
        found = self.rows.keyed(*wanted)
        notes = self._notes.values()
        found += (card for card, text in notes if not keys.keys_of(card, parse(text)).isdisjoint(wanted))
        return sorted((card for card in found if card.is_read_by(self.viewer)), key=self._order)

    def _order(self, card: Card) -> tuple[str, ...]:
        return in_order(card.title), card.title, self._known_path(card), card.id

    def _known_path(self, card: Card) -> str:
        return path_of(card) if card.is_written_by(self.viewer) else card.title

    def all(self) -> list[Card]:
        return self.keyed(*keys.read_by(self.viewer))

    def by_id(self, id: str) -> Card | None:
        card = self.rows.card(id) if id.isascii() and id.isprintable() else None
        card = card or (self._notes[id][0] if id in self._notes else None)
        return card if card and card.is_read_by(self.viewer) else None

    def find(self, typed: str, *, deleted: bool = False) -> Card:
        """By id, title, or folder and title, as forgivingly as a character."""
        if card := self.by_id(typed):
            return card
        among = self.keyed(keys.DELETED if deleted else keys.named(typed))
        named = self._called(typed, among)
        if not (named or deleted) and "/" not in typed:
            named = [card for card in among if card.shows_all_to(self.viewer)]
        if not named:
            among = among if deleted else self.all()
            unknown = _("There is no card called “{title}”.", title=typed[: keys.MAX_TITLE])
            title = pick(typed, ((card.title, card.title) for card in among), unknown)
            named = [card for card in among if card.title == title]
        if len(named) > 1:
            raise Impossible(
                _("“{typed}” could mean {names}. Say which.", typed=typed, names=self._apart(named))
            )
        return named[0]

    def _called(self, typed: str, among: list[Card]) -> list[Card]:
        for same in (str, folded):
            for wanted in (same(typed), same(typed.removesuffix(".md"))):
                for name_of in (lambda card: f"/{self._known_path(card)}", self._known_path):
                    if "/" in wanted and (found := [each for each in among if same(name_of(each)) == wanted]):
                        return found
                if found := [card for card in among if same(card.title) == wanted]:
                    return found
        return []

    def _apart(self, cards: list[Card]) -> object:
        paths = [path if "/" in (path := self._known_path(card)) else f"/{path}" for card in cards]
        alike = len(set(paths)) < len(paths)
        return joined([f"{card.title} ({card.id})" for card in cards] if alike else paths)

    def linked(self, source: Card, target: str) -> Card | None:
        """Where a link on that card leads this viewer."""
        *folders, title = target.removesuffix(".md").split("/")
        folder = folded("/".join(each for each in folders if each not in ("", ".", "..")))
        fits = []
        for card in self.keyed(keys.named(target)):
            # Or a player could learn a hidden target by giving a page of their own that title.
            if card.owner not in (GMS, source.owner) and not source.shows_all_to(self.viewer):
                continue
            # Nor may a player's link test a guess at a card's folder or its other titles.
            trusted = card.owner == source.owner or card.is_written_by(self.viewer)
            by_title = folded(card.title) == folded(title)
            # Aliases are front matter, and may say who somebody really is.
            if not (by_title or card.shows_all_to(self.viewer) or self._was_called(card, title)):
                continue
            in_folder = not folder or _ends_in(card.folder, folder)
            if (in_folder or self._was_in(card, folder)) if trusted else by_title:
                nearness = (card.folder != source.folder, len(card.folder)) if trusted else (True, 0)
                exact = by_title and (in_folder or not trusted)
                fits.append((not exact, card.owner != source.owner, card.title != title, nearness, card))
        return min(fits, key=lambda fit: fit[:-1])[-1] if fits else None

    def _was_in(self, card: Card, folder: str) -> bool:
        """A card that has been moved keeps its old path as an alias."""
        paths = keys.aliases(parse(self.text_of(card)))
        return any(_ends_in(path.rpartition("/")[0], folder) for path in paths)

    def _was_called(self, card: Card, title: str) -> bool:
        return any(folded(version.title) == folded(title) for version in self.rows.versions(card.id))

    def linking_to(self, card: Card) -> Iterable[Card]:
        names = (card.title, *keys.aliases(parse(self.text_of(card))))
        wanted = {keys.linking_to(name) for name in names}
        for source in self.keyed(*wanted):
            whole = source.shows_all_to(self.viewer)
            links = (link for link in parse(self.text_of(source)).links if whole or not link.secret)
            targets = {link.target for link in links if keys.linking_to(link.target) in wanted}
            if source.id != card.id and any(self.linked(source, target) == card for target in targets):
                yield source
