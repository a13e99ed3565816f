"""Every table in one database, and who may sit where."""

import secrets
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import get_args

from tablewright.kernel.names import hint
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible, NotAllowed
from tablewright.table.catalog import game_called
from tablewright.table.entry import Entry
from tablewright.table.seat import GM_SEAT, Grant, Role, Seat, digest
from tablewright.table.seating import mint, tidy_name
from tablewright.table.stores.sql import Campaign, Store, campaign_called
from tablewright.table.table import Table, opening_entry

_HOST = Grant("host")


class Club:
    def __init__(self, store: Store) -> None:
        self.store = store
        # Called with a campaign's id after each write by this process. Others' show in `store.revisions`.
        self.listeners: list[Callable[[str], None]] = []
        self._tables: dict[str, Table] = {}
        self._lock = threading.Lock()

    def create(self, name: str, game: str, options: Mapping[str, object] | None = None) -> Table:
        rules = game_called(game)
        gm = Seat(id=GM_SEAT, name="GM", role="gm")
        return self.found(name, rules.key, [gm], [opening_entry(rules, gm, options or {})])

    def found(self, name: str, game: str, seats: Iterable[Seat], entries: Iterable[Entry]) -> Table:
        campaign = Campaign(secrets.token_hex(6), tidy_name(name), game)
        self.store.create(campaign, seats, entries)
        return self._open(campaign)

    def _open(self, campaign: Campaign) -> Table:
        with self._lock:
            if campaign.id not in self._tables:
                self._tables[campaign.id] = Table(self.store, campaign, lambda: self._announce(campaign.id))
            return self._tables[campaign.id]

    def _announce(self, campaign: str) -> None:
        for listener in self.listeners:
            listener(campaign)

    def table(self, id: str) -> Table | None:
        campaign = self.store.campaign(id) if id.isascii() and id.isalnum() else None
        return self._open(campaign) if campaign else None

    def named(self, name: str) -> Table:
        """By its whole name, in any case: acting on the wrong campaign is worse than retyping."""
        campaigns = self.store.campaigns()
        if campaign := campaign_called(name, campaigns):
            return self._open(campaign)
        unknown = _("There is no table called “{name}”.", name=name[:200])
        mend = hint(name, [campaign.name for campaign in campaigns]) or [_("Make one with: tablewright new")]
        raise Impossible(joined([unknown, *mend], " "))

    def delete(self, table: Table) -> None:
        self.store.delete(table.campaign.id)
        self._tables.pop(table.campaign.id, None)
        self._announce(table.campaign.id)

    def host_link(self) -> str:
        return mint(self.store, _HOST)

    def revoke_host_links(self) -> None:
        self.store.revoke(_HOST)

    def grant(self, token: str) -> Grant | None:
        return self.store.grant(digest(token))

    def is_host(self, token: str) -> bool:
        return self.grant(token) == _HOST

    def sit(self, campaign: str, tokens: Iterable[str], wanted: str | None = None) -> tuple[Table, Seat]:
        """The seat that the first fitting credential opens. The host is the GM of every table."""
        for grant in filter(None, map(self.grant, tokens)):
            fits = grant == _HOST or (grant.kind == "seat" and grant.campaign == campaign)
            id = grant.subject or GM_SEAT
            if not (fits and wanted in (None, id)):
                continue
            # A table that has been deleted has no seats, so one that is open need not be looked up.
            table = self._tables.get(campaign) or self.table(campaign)
            if table and (seat := table.seating.get(id)):
                return table, seat
        raise NotAllowed(_("You have no seat at this table, or it was deleted. Ask its GM for a link."))

    def seat_of(self, token: str) -> tuple[Table, Seat]:
        """Where a seat's own credential leads."""
        grant = self.grant(token)
        if grant is None or grant.kind != "seat":
            raise NotAllowed(_("This link is incomplete, or no longer works. Ask the GM for a new one."))
        return self.sit(grant.campaign, [token])

    def invitation(self, token: str) -> tuple[Table, Role]:
        grant = self.grant(token)
        if grant and grant.kind == "invitation" and (table := self.table(grant.campaign)):
            return table, next(role for role in get_args(Role) if role == grant.subject)
        raise NotAllowed(_("This invitation is incomplete, or no longer works. Ask the GM for a new one."))

    def join(self, token: str, name: str) -> tuple[Table, Seat, str]:
        """Redeem an invitation: the table, the new seat and the seat's own credential."""
        table, role = self.invitation(token)
        return table, *table.seating.admit(name, role)
