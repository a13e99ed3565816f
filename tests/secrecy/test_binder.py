"""Twin binders that differ only in what a player is not given are read, and heard, alike."""

import re

from tablewright.kernel.audience import GM_ONLY
from tablewright.web.http.access import Access
from tablewright.web.live.watchers import PageWatcher, ProgramWatcher
from tests.support.live_page import Everything
from tests.support.site import new_site

PIER = """---
kind: {kind}
aliases: [{secret} pier]
---
Tar and rope. [[{secret}|A door]] faces the [[Quay]]. %%So does [[Dock]], by the {secret}.%%

Gulls.
"""
SECRET_PART = "\n> [!secret] {secret}\n> The {secret} is at the [[Quay]].\n"
GUESSES = ("walrus", "yacht", "walrus pier", "walrus/Pier", "Diary", "Qua", "Letter", "Seal")
LOST = {"Letter": "Ruth", "Key": "Ruth", "Seal": "Cole"}


class Twin:
    def __init__(self, site, secret, kind):
        self.site, self.secret, self.kind = site, secret, kind
        self.table = table = site.club.create("Twin", "survival")
        self.gm, self.binder = table.seat_as(), table.binder
        self.ana, self.ben = (table.seating.admit(name, "player")[0] for name in ("Ana", "Ben"))
        self.outsiders = self.ana, table.seating.admit("Wall", "screen")[0]
        table.do(self.ana, "add-character", {"name": "Ruth"})
        self.to_ben = self.binder.audience(self.gm, ["Ben"])
        self.watchers = [
            (seat, watcher)
            for seat in self.outsiders
            for watcher in (
                PageWatcher(None, None, [], table, seat.id, "en", Everything(), "", None),
                ProgramWatcher(None, None, [], table, seat.id),
            )
        ]
        self.pushes()

    def add(self, title, text, folder=""):
        return self.binder.add(self.gm, title, text, folder)

    def edit(self, title, change):
        card = self.binder.open(self.gm, title)
        self.binder.edit(self.gm, card.id, card.version, text=change(card.text))

    def masked(self, text):
        """Ids are random, so those that Ana has are named. Any other would tell the twins apart."""
        for card in self.binder.headings(self.ana):
            text = text.replace(card.id, card.title)
        return re.sub(
            rf'{self.table.campaign.id}|"(from|to)": "\w+"|data-tag="\w+"|\d{{4}}-[\dT :.+-]+', "", text
        )

    def pushes(self):
        for seat, watcher in self.watchers:
            watcher.look(Access(self.table.paused(), seat), {})
        return [(news := watcher.news()) and self.masked(news) for _seat, watcher in self.watchers]

    def in_the_open(self, order):
        for title in ("Quay", "Dock", "Pier")[::order]:
            text = PIER.format(secret=self.secret, kind=self.kind) if title == "Pier" else "Wet."
            self.add(title, text, self.secret)
        for title in ("Quay", "Dock", "Pier"):
            self.binder.reveal(self.gm, title)
            yield
        self.binder.add(self.ana, "Guesses", " ".join(f"[[{guess}]]" for guess in GUESSES))
        yield
        self.binder.edit(self.ben, "party", 0, text="Try the [[Quay]], or [[Diary]].")
        yield
        self.edit("Dock", lambda text: text.replace("Wet", "Dry"))
        yield

    def given_and_lost(self):
        """Ana has three cards, and loses each in another way."""
        cole = {"character": "Cole"}
        self.table.do(self.gm, "add-character", {"name": "Cole"})
        self.table.do(self.gm, "assign", cole | {"seat": self.ana.id})
        for title, holder in LOST.items():
            self.add(title, "From the [[Quay]].")
            self.binder.reveal(self.gm, title, self.binder.audience(self.gm, [holder]))
        self.binder.take_back(self.gm, "Letter", self.binder.audience(self.gm, ["Ana"]))
        self.binder.delete(self.gm, "Key")
        self.table.do(self.gm, "assign", cole | {"seat": self.ben.id})

    def once_lost(self):
        for title in ("Letter", "Seal"):
            yield self.edit(title, lambda text: f"{text} And the [[Dock]].")
            yield self.binder.move(self.gm, title, title=f"{title} of the {self.secret}")

    def in_secret(self, n):
        """Each step is something that Ana and the screen must not even hear of."""
        hidden = self.add(f"Hidden {n}", "At the [[Quay]] and the [[Dock]].", self.secret)
        yield
        yield self.binder.reveal(self.gm, hidden.id, self.to_ben)
        yield self.binder.move(self.gm, hidden.id, f"{n}", self.secret)
        yield self.binder.delete(self.gm, hidden.id)
        yield self.binder.bring_back(self.gm, hidden.id)
        yield self.binder.delete(self.gm, self.add("Quay", "A namesake.", f"Elsewhere {n}").id)
        yield self.edit("Quay", lambda text: text + "\n" + SECRET_PART.format(secret=self.secret))
        yield self.edit("Quay", lambda text: text.replace("Wet.", "Wet.%%And [[Dock]].%%"))
        yield self.edit("Pier", lambda text: text.replace("aliases: [", "aliases: [more, "))
        yield self.edit("Pier", lambda text: text.replace("|A door", " cellar#Stairs|A door"))
        yield self.edit(
            "Pier", lambda text: text.replace("[[Quay]]", "[[Quay#Steps]]") + "^gulls\n" * (not n)
        )
        yield self.binder.reveal(self.gm, "Quay", self.to_ben)
        yield self.binder.move(self.gm, "Dock", f"{self.secret} {n}")
        diary = self.binder.add(self.ben, "Diary", "I saw the [[Quay]].", f"{n}")
        yield
        yield self.binder.reveal(self.ben, diary.id, GM_ONLY)
        yield self.table.do(self.gm, "note", {"text": "See [[Quay]].", "secret": True})

    def replies(self):
        ids = [card.id for card in self.binder.headings(self.ana)]
        pages = ["", "/binder", "/binder/titles", "/binder/at-hand", "/binder/new"]
        pages += [f"/binder/list?only={only}" for only in ("", "deleted", "revealed", "place", "scene")]
        pages += [f"/binder/{asked}?q={guess}" for asked in ("list", "titles") for guess in GUESSES]
        pages += [
            f"/binder/card/{card}{part}" for card in (*ids, *GUESSES) for part in ("", "/edit", "/versions")
        ]
        pages += [f"/binder/reveal/{card}" for card in ids]
        api = ["/cards", "/cards?deleted=true"]
        api += [f"/cards/{card}{part}" for card in (*ids, *GUESSES) for part in ("", "/versions")]
        for seat in self.outsiders:
            visitor, bot = self.site.at(self.table, seat), self.site.bot(self.table, seat)
            found = [visitor.get(visitor.root + part) for part in pages]
            found += [bot.get(bot.root + part) for part in api]
            found += [visitor.post(f"{visitor.root}/binder/preview", json={"text": "[[walrus]] [[Quay]]"})]
            for reply in found:
                assert reply.status_code < 500
                yield self.masked(f"{reply.url} {reply.status_code} {reply.text}")


def test_no_link_backlink_count_order_or_push_tells_of_a_secret_card(tmp_path):
    with new_site(tmp_path / "one.db") as first, new_site(tmp_path / "other.db") as second:
        busy, idle = Twin(first, "walrus", "place"), Twin(second, "yacht", "scene")
        for n, _both in enumerate(zip(busy.in_the_open(1), idle.in_the_open(-1), strict=True)):
            heard = busy.pushes()
            assert heard == idle.pushes()
            assert all(heard[:2]), "Ana hears of what she is given."
            for step, _done in enumerate(busy.in_secret(n) if n in (0, 4) else ()):
                assert not any(busy.pushes()), step
        for twin in (busy, idle):
            twin.given_and_lost()
        assert busy.pushes() == idle.pushes()
        for step, _done in enumerate(busy.once_lost()):
            assert not any(busy.pushes()), step
        replies = list(busy.replies())
        for one, other in zip(replies, idle.replies(), strict=True):
            assert one == other
        assert any("A door" in reply for reply in replies)
        assert [card.title for card in busy.binder.backlinks(busy.ana, "Quay")] == ["Leads", "Pier"]
