"""The binder of a stored campaign, and what must be the same when it is opened again."""

import hashlib
from contextlib import closing

from tablewright.present.cards import card_document, version_document
from tablewright.table.card import PARTY
from tablewright.table.club import Club
from tablewright.table.stores import open_store
from tests.support.images import noise, plain, saved

_CARDS = {
    "Ferryman": "---\nkind: person\nsheet: minion\nvoice: hoarse\n---\n![[face.jpg]] He waits. %%For gold.%%",
    "Tides": "---\nkind: table\n---\n| d6 | Tide |\n|---|---|\n| 1-4 | Low |\n| 5-6 | 1d4 feet high |\n",
    "Quay": """---
kind: scene
picture: "[[quay.png]]"
foes: [2 Ferryman]
---
Fog lies on the water. See [[Tides]].

> [!secret]
> The [[Ferryman]] lies.
""",
    "Draft": "Never used.",
}


def fill_binder(table, player):
    binder, gm = table.binder, table.seat_as()
    table.pictures.add(gm, "face.jpg", plain("tan", format="JPEG"))
    table.pictures.add(gm, "Act 1/quay.png", saved(noise()))
    table.pictures.add(player, "sketch.gif", plain("grey", format="GIF"))
    cards = {title: binder.add(gm, title, text, "Act 1") for title, text in _CARDS.items()}
    binder.edit(gm, cards["Draft"].id, 1, title="Borrador ñ", text="Still never used.")
    binder.delete(gm, cards["Draft"].id)
    binder.reveal(gm, "Quay")
    binder.reveal(gm, "Ferryman", binder.audience(gm, [player.name]))
    binder.add(player, "Doubts", "Is the [[Ferryman]] honest? ![[sketch.gif]]")
    binder.reveal(player, binder.add(player, "Day one", "We reached the [[Quay]].").id)
    binder.edit(player, PARTY, 0, text="- [ ] Find the boat")
    table.do(gm, "start-scene", {"card": "Quay", "override": True})


def binder_facts(name, db, character=None):
    with closing(open_store(str(db))) as store:
        table = Club(store).named(name)
        binder, seat = table.binder, table.seat_as(character)
        cards = {}
        for card in (*binder.headings(seat), *binder.headings(seat, deleted=True)):
            versions = binder.versions(seat, card.id) if card.editable else ()
            cards[card.id] = card_document(table, seat, binder.open(seat, card.id))
            cards[card.id]["versions"] = [version_document(each) for each in versions]
        pictures = {
            each.id: [*each.names, hashlib.sha256(table.pictures.file(seat, each.id, "full")).hexdigest()]
            for each in table.pictures.listed(seat)
        }
    return {"ids": sorted([*cards, *pictures]), "cards": cards, "pictures": pictures}
