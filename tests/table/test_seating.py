"""Invitations that work once, what Revoke ends, requests sent again, and the limits."""

import hashlib
import hmac
import io
from base64 import urlsafe_b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablewright.refusal import Impossible, NotAllowed, Refusal
from tablewright.table import seating
from tablewright.table.archive import export_archive, import_archive
from tablewright.table.credentials import SeatRequest
from tablewright.table.stores import seat_rows
from tests.support.command_line import ask, refused, run
from tests.support.databases import db, open_club, own_data_folder, postgres  # noqa: F401
from tests.support.format_1 import write_format_1
from tests.support.sitting import Sitting

SECRET = "a-long-and-random-request-id"


@pytest.fixture
def club():
    return Sitting("chassis").club


class Holder:
    """Somebody with a seat's token, who acts through it as the server would."""

    def __init__(self, club, token):
        self.club, self.token = club, token
        self.table, self.seat = club.seat_of(token)

    def invite(self, role="player", id=""):
        return self.table.seating.invite(self.seat, role, SeatRequest(self.token, id))

    def link(self, seat, id=""):
        return Holder(self.club, self.table.seating.link(self.seat, seat, SeatRequest(self.token, id)))

    def revoke(self, seat, id=""):
        return self.table.seating.revoke(self.seat, seat, SeatRequest(self.token, id))

    def bring(self, name, role="player"):
        return Holder(self.club, self.club.join(self.invite(role), name)[2])


def first_gm(club, name="Test"):
    table = club.named(name)
    return Holder(club, table.seating.link(table.seat_as(), "gm"))


def working(club, links):
    return {name for name, link in links.items() if club.grant(getattr(link, "token", link))}


def test_a_gms_invitation_works_once_and_a_refused_name_does_not_spend_it(club):
    invitation = first_gm(club).invite("gm")
    with pytest.raises(Impossible):
        club.join(invitation, "GM")
    club.join(invitation, "Gil")
    with pytest.raises(NotAllowed):
        club.join(invitation, "Gil again")


def test_of_many_who_race_for_a_gms_invitation_one_is_seated(db, open_club):  # noqa: F811
    open_club(db).create("Test", "chassis")
    clubs = [open_club(db) for _ in range(4)]
    invitation = first_gm(clubs[0]).invite("gm")

    def join(number):
        try:
            return clubs[number].join(invitation, f"Racer {number}")
        except NotAllowed:
            return None

    with ThreadPoolExecutor(4) as pool:
        assert sum(map(bool, pool.map(join, range(4)))) == 1


@pytest.mark.parametrize("role", ["player", "screen"])
def test_revoking_a_guest_ends_its_invitation_and_its_links_and_nobody_elses(club, role):
    gm = first_gm(club)
    links = {"used": gm.invite(role), "other": gm.invite(role), "gm": gm}
    links |= {name: Holder(club, club.join(links["used"], name)[2]) for name in ("Ana", "Ben")}
    links["Ana's tablet"] = links["Ana"].link("s1")
    gm.revoke("Ana")
    assert working(club, links) == {"other", "gm", "Ben"}


def test_revoking_a_gm_ends_whatever_they_made_however_far_removed(db, open_club):  # noqa: F811
    (club := open_club(db)).create("Test", "chassis")
    gm = first_gm(club)
    kept = {"gm": gm, "Ana": gm.bring("Ana"), "Hal": gm.bring("Hal", "gm"), "players": gm.invite()}
    gil = gm.bring("Gil", "gm")
    kept["Gil's guest"] = gil.bring("Ben")
    as_gm, as_ana, twin = gil.link("gm"), gil.link("Ana"), gil.bring("Twin", "gm")
    ended = {"Gil": gil, "as gm": as_gm, "as Ana": as_ana, "twin": twin}
    ended |= {role + " invitation": gil.invite(role) for role in ("gm", "player", "screen")}
    ended |= {"Ana's own": as_ana.link("s1"), "the gm's own": as_gm.link("gm"), "as gm's": as_gm.invite("gm")}
    ended |= {"twin's": twin.link("gm"), "triplet": twin.bring("Triplet", "gm")}
    ended["brought as gm"] = as_gm.bring("Cousin", "gm")

    planned = gm.table.seating.revocation(gm.seat, "Gil")
    assert working(club, kept | ended) == {*kept, *ended}
    assert planned.invitations == {"gm": 2, "player": 2, "screen": 1}
    assert [(each.seat.name, each.ended, each.shut_out) for each in planned.losses] == [
        ("GM", 3, False),
        ("Ana", 2, False),
        ("Twin", 1, True),
        ("Triplet", 1, True),
        ("Cousin", 1, True),
    ]
    assert [seat.name for seat in planned.guests] == ["Ben"]
    gm.revoke("Gil")
    assert working(club, kept | ended) == set(kept)


def test_a_second_gm_who_revokes_the_first_stays_unless_the_first_made_their_link(club):
    gm = first_gm(club)
    gil = gm.bring("Gil", "gm")
    links = {"joined": gil, "given": gm.link("Gil")}
    assert gil.table.seating.revocation(gil.seat, "gm", SeatRequest(links["given"].token)).ends_own
    assert not gil.revoke("gm").ends_own
    assert working(club, links) == {"joined"}


def test_a_request_that_was_let_in_just_before_a_revocation_does_nothing(club):
    gm = first_gm(club)
    gil = gm.bring("Gil", "gm")
    gm.revoke("Gil")
    for late in (lambda: gil.invite("gm"), lambda: gil.link("gm"), lambda: gil.revoke("gm")):
        with pytest.raises(NotAllowed):
            late()


@pytest.fixture
def released(tmp_path, open_club):  # noqa: F811
    links = [("gm's phone", "seat", "gm"), ("gm's tablet", "seat", "gm"), ("Gil", "seat", "s2")]
    links += [("Ben", "seat", "s3"), ("Ben's other", "seat", "s3"), ("host", "host", "")]
    links += [("players", "invitation", "player"), ("more", "invitation", "player")]
    links += [("screens", "invitation", "screen"), ("Di", "seat", "s4")]
    write_format_1(tmp_path / "old.db", [("Gil", "gm"), ("Ben", "player"), ("Di", "player")], links)
    club = open_club(tmp_path / "old.db")
    tokens = [*(token for token, *_opens in links), "chassis-seat", "survival-seat"]
    return club, {"new": club.named("chassis").seating.invite(club.named("chassis").seat_as())} | {
        token: token for token in tokens
    }


def test_a_player_of_format_1_may_have_come_by_any_invitation_for_players_of_that_time(released):
    club, links = released
    Holder(club, "gm's phone").revoke("Ben")
    assert set(links) - working(club, links) == {"Ben", "Ben's other", "players", "more"}


def test_a_gm_of_format_1_may_have_made_any_link_of_that_time_but_a_players_only_one(released):
    club, links = released
    links["made since"] = Holder(club, "gm's tablet").link("gm")
    Holder(club, "gm's phone").revoke("Gil")
    assert working(club, links) == {"gm's phone", "host", "new", "Di", "survival-seat"}


def test_a_later_seat_is_not_suspected_of_knowing_the_links_of_format_1(released):
    club, links = released
    gm = Holder(club, "gm's phone")
    club.join("players", "Cy")
    gm.bring("Hal", "gm")
    gm.revoke("Cy")
    gm.revoke("Hal")
    assert set(links) - working(club, links) == {"players"}


def test_no_link_opens_an_imported_table_or_comes_back_with_it(club):
    gm = first_gm(club)
    links = {"gm": gm, "Ana": gm.bring("Ana"), "players": gm.invite()}
    archive = "".join(export_archive(gm.table, gm.seat)).encode()
    gm.revoke("Ana")
    club.delete(gm.table)
    table = import_archive(club, io.BytesIO(archive))
    assert (working(club, links), table.seating.shut_out(table.seat_as())) == (set(), {"s1"})


@pytest.mark.parametrize("role", ["player", "gm"])
def test_a_join_sent_several_times_at_once_makes_one_seat_and_one_token(db, open_club, role):  # noqa: F811
    open_club(db).create("Test", "chassis")
    clubs = [open_club(db) for _ in range(3)]
    invitation = first_gm(clubs[0]).invite(role)
    with ThreadPoolExecutor(3) as pool:
        [token] = set(pool.map(lambda each: each.join(invitation, "Ana", SECRET)[2], clubs))
    table, seat = clubs[0].seat_of(token)
    assert table.seating.all()[1:] == [seat]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("Ana", SECRET), ("Ana", "")),
        (("Ana", SECRET), ("Ana", SECRET + "x")),
        (("Ana", SECRET), ("Ben", SECRET)),
        (("Ana", ""), ("Ana", "")),
        (("Ana", "join-1"), ("Ana", "join-1")),
        (("Ana", "join-1", "a" * 24), ("Ana", "join-1", "b" * 24)),
        (("Ana", "", "short"), ("Ana", "", "short")),
    ],
)
def test_a_name_or_a_guess_gets_nobody_a_seat(club, first, second):
    invitation = first_gm(club).invite()
    club.join(invitation, *first)
    with pytest.raises(Impossible):
        club.join(invitation, *second)


@pytest.mark.parametrize("role", ["player", "gm"])
def test_a_join_sent_again_after_a_revocation_is_refused(club, role):
    gm = first_gm(club)
    again = gm.invite(role), "Ana", SECRET, "b" * 24
    club.join(*again)
    gm.revoke("Ana")
    gm.link("Ana")
    with pytest.raises(NotAllowed):
        club.join(*again)


def test_a_request_for_a_link_gives_one_link_and_never_revives_it(club):
    gm = first_gm(club)
    gm.bring("Ana")
    invitation, link = gm.invite(id="1"), gm.link("Ana", "1").token
    assert (gm.invite(id="1"), gm.link("Ana", "1").token) == (invitation, link)
    assert invitation not in (gm.invite(id="2"), gm.invite("gm", "1"), gm.link("gm").invite(id="1"))
    gm.revoke("Ana")
    gm.table.seating.close_invitations(gm.seat)
    for again in (lambda: gm.invite(id="1"), lambda: gm.link("Ana", "1")):
        with pytest.raises(Impossible, match="used or revoked"):
            again()


def test_a_link_stays_dead_once_its_request_is_forgotten(club, monkeypatch):
    monkeypatch.setattr(seat_rows, "REQUESTS_REMEMBERED", 2)
    gm = first_gm(club)
    invitations = [gm.invite(id=id) for id in "123"]
    gm.table.seating.close_invitations(gm.seat)
    assert gm.invite(id="1") not in invitations
    assert club.store.database.read("SELECT COUNT(*) FROM requests") == [(2,)]


def test_a_revocation_or_a_closing_sent_again_spares_what_was_made_since(club):
    gm = first_gm(club)
    gm.bring("Ana")

    def send():
        gm.revoke("Ana", "1")
        gm.table.seating.close_invitations(gm.seat, SeatRequest(gm.token, "2"))

    send()
    since = {"link": gm.link("Ana"), "invitation": gm.invite()}
    send()
    assert working(club, since) == set(since)


def test_what_is_stored_of_a_request_does_not_give_its_token(club):
    token = first_gm(club).invite(id=SECRET * 3)
    [(request, salt)] = club.store.database.read("SELECT request, salt FROM credentials WHERE request != ''")
    signed = hmac.digest(bytes.fromhex(request), salt.encode(), hashlib.sha256)
    assert token != urlsafe_b64encode(signed[:18]).decode()


def test_a_table_started_several_times_at_once_is_one_table(db, open_club):  # noqa: F811
    clubs = [open_club(db) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        made = set(pool.map(lambda each: each.create("Heist", "chassis", request="1").campaign, clubs))
    assert list(made) == clubs[0].store.campaigns()
    with pytest.raises(Impossible, match="already a table"):
        clubs[0].create("Heist", "chassis", request="2")


@pytest.mark.parametrize(
    ("limit", "grow"),
    [
        ("MAX_SEATS", lambda gm, number: gm.bring(f"Guest {number}")),
        ("MAX_INVITATIONS", lambda gm, number: gm.invite()),
        ("MAX_LINKS_OF_A_SEAT", lambda gm, number: gm.link("gm")),
    ],
)
def test_past_a_limit_the_new_thing_is_refused_and_the_old_ones_stay(club, monkeypatch, limit, grow):
    monkeypatch.setattr(seating, limit, 3)
    gm, made = first_gm(club), {}
    with pytest.raises(Refusal, match=r"\b3\b"):
        for number in range(4):
            made[number] = grow(gm, number)
    assert len(made) >= 2
    assert working(club, made) == set(made)


def test_the_command_line_says_what_revoke_ends_before_it_asks(tmp_path, open_club):  # noqa: F811
    (club := open_club(file := tmp_path / "tables.db")).create("Test", "chassis")
    ana = first_gm(club).bring("Ana")
    said = refused("revoke Test Ana --db", file, stdin="no\n")
    assert said.index("1 invitation for players ends") < said.index("Nothing was revoked")
    assert club.grant(ana.token)
    run("revoke Test Ana --db", file, stdin="ana\n")
    assert [seat["shut_out"] for seat in ask("seats Test --db", file)["seats"]] == [False, True]
    assert "needs a new link" in run("seats Test --db", file)
    assert ask("revoke Test gm --yes --db", file)["links"] == 1


def test_a_player_who_is_named_like_anothers_seat_is_the_one_revoked(tmp_path, open_club):  # noqa: F811
    table = (club := open_club(file := tmp_path / "tables.db")).create("Test", "chassis")
    ana, token = table.seating.admit("Ana", "player")
    _seat, other = table.seating.admit(ana.id, "player")
    run(f"revoke Test {ana.id} --yes --db", file)
    assert club.grant(token) and not club.grant(other)
