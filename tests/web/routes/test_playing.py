import html
import json
import re

import pytest

from tablewright.table.catalog import GAMES
from tests.support.live_page import live_page, pushed_with


def latest(table):
    return table.feed(table.seat_as(), 1)[0]


def faces_of(entry):
    return [die.face for event in entry.events if event.shown() for die in event.shown().dice]


def test_a_request_sent_twice_rolls_once_and_two_requests_roll_twice(table, ana):
    for request in ("a", "a", "b"):
        assert ana.do("check", character="Ruth", _request=request).status_code == 204
    assert [entry.command for entry in table.log(table.seat_as())].count("check") == 2


def test_a_roll_is_drawn_as_a_die_with_its_outcome_and_who_rolled_it(gm, ana):
    ana.do("check", character="Ruth", faces="7")
    card = gm.read("/live").split('id="latest"')[1].split("</article>")[0]
    assert all(part in card for part in ('aria-label="D12: 7"', "Success +1", "hand-rolled", "Ana"))


def test_an_undone_roll_stays_struck_through(table, gm, ana):
    ana.do("check", character="Ruth", faces="7")
    gm.do("undo", {"entry": latest(table).ref})
    assert re.search(r'class="entry card success undone"', gm.read())


def test_the_odds_follow_what_the_form_holds(ana):
    # On a D12 with +2 against an average of 6, faces 1 to 3 fail and a 4 is neutral.
    page = ana.post(f"{ana.root}/preview/check", data={"character": "Ruth", "_lines.mod": "+2"}).text
    assert re.search(r'title="1/12">Neutral <b>8%', page)
    assert re.search(r'title="7/12">Success <b>58%', page)


def test_only_the_gm_is_offered_to_overrule_a_rule(site, table, gm, ana):
    ana.do("check", character="Ruth", faces="4")
    gm.do("adjust", character="Ruth", emphasis="20")
    gm.do("settings", off="overexerting")
    assert "Overrule" not in ana.do("overexert", character="Ruth").text
    button = re.search(r"name=\"_with\" value='([^']+)'>Overrule", gm.do("overexert", character="Ruth").text)
    assert gm.do("overexert", character="Ruth", _with=button[1]).status_code == 204
    assert "The GM overruled the rules." in ana.read()


def test_a_seat_with_real_dice_is_asked_for_each_kind_of_die_in_turn(table, ana):
    ana.post(f"{ana.root}/real-dice", data={"on": "true"})
    asked = ana.do("check", {"character": "Ruth", "mod": ["+2D6"]}).text
    assert 'data-key="1d12"' in asked
    asked = ana.do("check", {"character": "Ruth", "mod": ["+2D6"]}, _with='{"faces": [8]}').text
    assert 'data-key="2d6"' in asked
    assert json.loads(re.search(r"data-carried='([^']+)'", asked)[1]) == {"faces": [8]}
    assert (
        ana.do("check", {"character": "Ruth", "mod": ["+2D6"]}, _with='{"faces": [8, 3, 4]}').status_code
        == 204
    )
    assert faces_of(latest(table)) == [8, 3, 4]
    assert ana.do("check", character="Ruth", _dice="virtual").status_code == 204


def test_survival_asks_only_for_the_kept_die_of_each_test(site):
    table = site.club.create("The Pharmacy", "survival")
    gm = site.gm(table)
    for name in ("Mara", "Bo"):
        gm.do("add-character", name=name, **{"skills.Stealth": "5", "skills.Medicine": ""})
    args = {"characters": ["Mara", "Bo"], "skill": "Stealth", "difficulty": "2", "ask": False}
    assert 'data-keypad="kept" data-count="1"' in gm.do("ask", args, _dice="real").text
    assert 'data-keypad="kept"' in gm.do("ask", args, _dice="real", _with='{"kept": [17]}').text
    assert gm.do("ask", args, _dice="real", _with='{"kept": [17, 4]}').status_code == 204
    assert faces_of(latest(table)) == [17, 4]


@pytest.mark.parametrize("game", GAMES)
def test_every_command_and_offer_has_a_form_and_the_search_finds_every_command(site, game):
    table = site.club.create("Forms", game)
    gm, player = site.gm(table), site.join(table, "Ana")
    player.do("add-character", name="Ruth")
    search, players_search = gm.read("/dialog/commands"), player.read("/dialog/commands")
    for word, command in table.game.commands.items():
        assert f'/form/{word}"' in search
        assert gm.get(f"{gm.root}/form/{word}").status_code == 200
        assert (f'/form/{word}"' in players_search) is not command.gm_only
    for seat in (gm, player):
        for url in re.findall(r'data-open="([^"]+)"(?! data-post)', seat.read()):
            assert seat.get(html.unescape(url)).status_code == 200


def test_peoples_text_stays_text(site, table, gm):
    text = '<script>alert("\'")</script>'
    player = site.join(table, text)
    player.do("add-character", name=text)
    player.do("note", text=text)
    for part in ("", "/seats", "/dialog/story", "/dialog/files", "/form/rename", "/form/assign"):
        assert "&lt;script&gt;" in gm.read(part)
        assert "<script>" not in gm.read(part)


def test_a_secret_changes_no_byte_of_a_players_page(gm, ana):
    before = ana.read(), ana.read("/live"), ana.read("/feed")
    assert gm.do("note", text="The guard is bribed", secret="true").status_code == 204
    assert (ana.read(), ana.read("/live"), ana.read("/feed")) == before


def test_a_socket_pushes_only_to_seats_that_can_see_the_change(gm, ana):
    with gm.socket() as gms, live_page(ana) as anas:
        gm.do("note", text="The guard is bribed", secret="true")
        assert pushed_with(gms.receive_text, "The guard is bribed")
        gm.do("note", text="The train leaves")
        pushed = anas.pushed()["html"]
        assert "The train leaves" in pushed and "bribed" not in pushed


def test_older_entries_carry_on_from_where_the_feed_stops(gm):
    for number in range(25):
        gm.do("note", text=f"Line {number}.")
    page = gm.read()
    older = gm.get(re.search(r'data-open="([^"]+/feed[^"]+)"', page)[1]).text
    assert re.findall(r"Line (\d+)\.", page + older) == [str(number) for number in range(24, -1, -1)]


def test_an_amendment_sent_unseen_is_answered_with_what_it_changes_and_a_way_ahead(table, gm):
    host = table.seat_as()
    table.do(host, "add-character", {"name": "Wren"})
    table.do(host, "fight", {"foe": ["Rat=2", "Ogre=30"]})
    table.do(host, "check", {"character": "Wren", "faces": [5]})
    table.do(host, "check", {"character": "Wren", "faces": [9], "target": "Rat"})
    answer = gm.do("amend", {"roll": "r1", "mod": ["+3"]})
    later, differences = answer.text.split("As things would then stand:")
    assert answer.status_code == 409
    assert "would be refused" in later
    assert "Wren: Hit points" in differences
    assert "Go ahead" in differences
