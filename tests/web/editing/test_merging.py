"""The server's side of edit forms: what is merged, and what clashes."""

import html
import json
import re

import pytest

from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.fields import fields_of
from tablewright.table.catalog import GAMES, game_called
from tablewright.web.editing.merging import both_edits


@pytest.fixture
def table(site):
    table = site.club.create("The Pharmacy", "survival")
    args = {"name": "Mara", "ready_made": "fixer", "powers": {"Wither": "3, blood"}}
    table.do(table.seat_as(), "add-character", args)
    return table


def mara(table):
    return table.moment().state.get(Survivor, "c1")


def meanwhile(table, word, **args):
    table.do(table.seat_as(), word, {"character": "c1", **args})


def save(gm, word, subject, was, **typed):
    return gm.do(word, {"character": "c1", **subject}, _was=json.dumps(was), **typed)


def shown(reply):
    assert reply.status_code == 409
    return re.findall("<dd>(.*?)</dd>", reply.text)


def choices(reply):
    keep, overwrite = map(html.unescape, re.findall("""name="_settled" value='(.*?)'""", reply.text))
    return keep, overwrite


@pytest.mark.parametrize(
    ("was", "mine", "theirs", "merged"),
    [
        ("abc", "abcd", "zabc", "zabcd"),
        ("abc", "ac", "abcd", "acd"),
        ("abc", "axc", "abd", "axd"),
        ("abc", "cba", "abxc", "cbxa"),
        ("abc", "abcd", "cba", "cdba"),
        ("abc", "ab", "ab", "ab"),
        ("abc", "axc", "axc", "axc"),
        ("abc", "axc", "ayc", None),
        ("abc", "bac", "acb", None),
    ],
)
def test_two_edits_of_a_list_both_stand_unless_they_contradict(was, mine, theirs, merged):
    assert both_edits(list(was), list(mine), list(theirs)) == (merged and list(merged))


def test_a_value_typed_back_as_it_was_is_no_edit(table, gm):
    meanwhile(table, "item", item="Pistol", loaded=7)
    was = {"loaded": "8", "price": "40"}
    assert save(gm, "item", {"item": "Pistol"}, was, loaded="8", price="45").status_code == 204
    assert (mara(table).items["Pistol"].loaded, mara(table).items["Pistol"].price) == (7, 45)


def test_a_choice_to_overwrite_holds_only_for_the_value_that_was_shown(table, gm):
    def saved(**more):
        return save(gm, "set-power", {"power": "Wither"}, {"level": "3"}, level="5", **more)

    meanwhile(table, "set-power", power="Wither", level=4)
    first = saved()
    assert shown(first) == ["4", "5"]
    meanwhile(table, "set-power", power="Wither", level=2)
    second = saved(_settled=choices(first)[1])
    assert shown(second) == ["2", "5"]
    keep, overwrite = choices(second)
    assert saved(_settled=keep).status_code == 204
    assert mara(table).powers["Wither"].level == 2
    assert saved(_settled=overwrite).status_code == 204
    assert mara(table).powers["Wither"].level == 5


def test_a_save_sent_again_neither_clashes_with_itself_nor_undoes_a_later_change(table, gm):
    for armor in (3, 4):
        assert save(gm, "edit-character", {}, {"armor": "0"}, armor="1", _request="a").status_code == 204
        meanwhile(table, "edit-character", armor=armor)
    assert [entry.command for entry in table.log(table.seat_as())].count("edit-character") == 3


def test_a_mapping_is_merged_key_by_key(table, gm):
    was = dict(mara(table).slots)
    meanwhile(table, "edit-character", slots={"tail": "normal", "left leg": "critical"})
    typed = {f"slots.{place}": how for place, how in (was | {"torso": "normal"}).items()}
    assert save(gm, "edit-character", {}, {"slots": was}, **typed).status_code == 204
    assert mara(table).slots == was | {"tail": "normal", "left leg": "critical", "torso": "normal"}


def test_an_item_that_has_gone_is_not_made_again_and_a_new_one_overwrites_none(table, gm):
    meanwhile(table, "item", item="Pistol", remove=True)
    assert "was removed" in save(gm, "item", {"item": "Pistol"}, {"price": "40"}, price="45").text
    assert "Pistol" not in mara(table).items
    meanwhile(table, "item", item="Rope", count=5)
    assert shown(save(gm, "item", {}, {}, item="rope", count="1")) == ["5", "1"]


def test_a_field_that_the_form_shows_blank_is_an_edit_even_at_its_old_value(table, gm):
    meanwhile(table, "item", item="Pistol", quality="broken")
    reply = save(gm, "item", {"item": "Pistol"}, {"quality": "normal"}, quality="normal")
    assert [text.lower() for text in shown(reply)] == ["broken", "normal"]


def test_a_clash_shows_text_as_text(table, gm):
    meanwhile(table, "edit-character", notes="<b>'x'</b>")
    reply = save(gm, "edit-character", {}, {"notes": ""}, notes="y")
    assert "<b>'x" not in reply.text
    assert json.loads(choices(reply)[1]) == {"notes.": "<b>'x'</b>"}


@pytest.mark.parametrize(
    "was", [{"skills": 3, "slots": [[]], "armor": {"a": []}}, {"skills": {"Stealth": {}}}]
)
def test_a_garbled_form_is_no_server_fault(gm, was):
    typed = {"skills.Stealth": "1", "armor": "2", "_settled": '{"armor.": []}'}
    assert save(gm, "edit-character", {}, was, **typed).status_code < 500


def test_an_edit_form_asks_whose_values_it_is_to_show(table, gm):
    assert 'name="_was"' in gm.read("/form/edit-character")
    table.do(table.seat_as(), "add-character", {"name": "Cole"})
    assert "<form" not in gm.read("/form/edit-character")
    assert '"Persuade": "5"' in gm.read("/form/edit-character", args='{"character": "c1"}')


@pytest.mark.parametrize("key", GAMES)
def test_editors_name_only_fields_that_their_commands_have(site, key):
    table = site.club.create("Any", key)
    gear = {"ready_made": "fixer", "powers": {"Wither": "3, blood"}} if key == "survival" else {}
    table.do(table.seat_as(), "add-character", {"name": "Mara", **gear})
    subject = {"character": "c1", "item": "Pistol", "power": "Wither", "setting": "skills"}
    for word, command in game_called(key).commands.items():
        if editor := command.editor:
            present = editor.present(table.moment().state, subject)
            assert present, word
            assert {*present, *editor.subject} <= {field.name for field in fields_of(command)}, word
            assert {*editor.blank, *editor.resets.values()} <= present.keys(), word
