"""Laying a table with a binder, pictures and a long log, all of made-up words."""

import io
from contextlib import closing
from itertools import accumulate, product
from random import Random
from typing import NamedTuple

from PIL import Image

from serving.play import Command, Plan, by_gm, roll, setting_up
from tablewright.kernel.fields import read_command
from tablewright.randomness import RandomDice
from tablewright.table.catalog import game_called
from tablewright.table.club import Club
from tablewright.table.history import Head
from tablewright.table.pictures import owner_of
from tablewright.table.seat import GM_SEAT, Seat, viewer_at
from tablewright.table.stores import open_store
from tablewright.table.table import opening_entry, write_entry
from tablewright.web.http.access import seat_path
from tablewright.web.http.cookies import seat_cookie

# In every card and every note.
COMMON = "harbour"
# In the three oldest of each that the players can read.
RARE = "smuggler"
# Every card and every note has one of these, and none has both.
APART = ("north", "south")

_SEATS = [Seat(id=GM_SEAT, name="GM", role="gm")]
_SEATS += [Seat(id=f"s{n}", name=f"Player {n}", role="player") for n in range(1, 5)]
_SYLLABLES = ("".join(letters) for letters in product("bdfklmnt", "aeio"))
_WORDS = ["".join(syllables) for syllables in product(_SYLLABLES, repeat=3)][::3]
# Zipf's law: the nth commonest word is an nth as common as the first.
_WEIGHTS = [*accumulate(1 / rank for rank in range(1, len(_WORDS) + 1))]
# Entries in an evening of Survival, after which its GM sets aside the 1s and 20s that nobody picked for.
_EVENING = 200


class Size(NamedTuple):
    cards: int
    pictures: int
    entries: int


def _prose(chance, length):
    return " ".join(chance.choices(_WORDS, cum_weights=_WEIGHTS, k=length)).capitalize() + "."


def _sought(chance, number):
    return f"The {COMMON} lies {chance.choice(APART)}." + f" A {RARE} waits." * (number < 3)


def _commands(plan, length, chance):
    """Of every ten entries, two are notes, one is a secret roll, and seven are the players' rolls."""
    yield from (opening := list(setting_up(plan, 0)))
    for n in range(length - len(opening) - 1):
        if plan.game == "survival" and n % _EVENING == _EVENING - 1:
            yield by_gm("dismiss", id="old-rolls")
        elif n % 5 == 0:
            yield by_gm("note", text=f"{_prose(chance, 15)} {_sought(chance, n // 5)}")
        elif n % 10 == 1:
            yield Command(0, "roll", {"expression": "1D12", "secret": True})
        else:
            yield roll(plan, n % plan.characters)


def _entries(plan, length, chance):
    """Decided by the real rules, but stored in one commit: one for each entry would take too long."""
    rules, dice = game_called(plan.game), RandomDice(1)
    yield (entry := opening_entry(rules, _SEATS[0], {}))
    head = Head().after(entry, rules)
    for place, word, args in _commands(plan, length, chance):
        seat, command = _SEATS[place], read_command(rules.command(word), args)
        decision = rules.decide(head.state, command, viewer_at(head.state, seat.id, gm=not place), dice)
        yield (entry := write_entry(head, seat, command, decision))
        head = head.after(entry, rules)


def _title(number):
    return f"{_WORDS[number].title()} {number}"


def _card(number, size, chance):
    """About 150 words. It links to four cards, two of them revealed if it is, and four link to it."""
    links = " ".join(f"[[{_title((number + step) % size.cards)}]]" for step in (1, 2, 5, 10))
    return (
        f"---\nkind: {('place', 'person', 'thing', 'scene')[number % 4]}\n---\n"
        f"{_prose(chance, 60)} {_sought(chance, number // 5 if number % 5 == 0 else number + 3)} {links}\n\n"
        f"![[picture {number % size.pictures}.png]]\n\n{_prose(chance, 50)}\n\n"
        f"> [!secret]\n> {_prose(chance, 30)}\n"
    )


def _picture(chance):
    Image.frombytes("RGB", (32, 32), chance.randbytes(32 * 32 * 3)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def lay_binder(db, plan: Plan, size: Size):
    """Every fifth card is revealed. It gives the ids of those."""
    chance, gm = Random(0), _SEATS[0]
    with closing(open_store(str(db))) as store:
        table = Club(store).found("Binder", plan.game, _SEATS, _entries(plan, size.entries, chance))
        pictures = [
            table.pictures.prepare(f"picture {n}.png", _picture(chance)) for n in range(size.pictures)
        ]
        with table.binder.changing(gm) as writer:
            for picture in pictures:
                table.pictures.put(writer.connection, picture, owner_of(gm))
            cards = [
                writer.add(_title(n), _card(n, size, chance), f"Folder {n % 20}") for n in range(size.cards)
            ]
            return [writer.reveal(card.id).id for card in cards[::5]]


def seats_at(db):
    """The path and the cookie of each seat, the GM's first."""
    with closing(open_store(str(db))) as store:
        table = Club(store).named("Binder")
        id, link = table.campaign.id, table.seating.link
        return [(seat_path(id, s.id), f"{seat_cookie(id, s.id)}={link(_SEATS[0], s.id)}") for s in _SEATS]
