"""Survival's pages offer and list only what is of use, and say each thing once."""

import pytest

from tablewright.games.survival.game import GAME
from tablewright.games.survival.state.survivor import Survivor
from tests.support.phone import form_of, parsed, send


@pytest.fixture
def table(site):
    table = site.club.create("The Toll Bridge", "survival")
    do(table, "add-character", name="Dag", ready_made="bruiser")
    do(table, "add-foe", name="Raider", tier="boss")
    return table


@pytest.fixture
def ana(site, table):
    player = site.join(table, "Ana")
    assert player.do("add-character", name="Wren", ready_made="scout").status_code == 204
    return player


def do(table, word, **args):
    return table.do(table.seat_as(), word, args)


def named(table, name):
    return next(who for who in table.view(table.seat_as()).state.all(Survivor) if who.name == name)


def page_of(visitor):
    return parsed(visitor.everything())


def form_for(table, word, name=None, **given):
    view, fixed = table.view(table.seat_as()), {"character": named(table, name).id} if name else {}
    return GAME.form(GAME.command(word), view.state, view.viewer, fixed, given)


def labels(question):
    return [str(label) for _value, label in question.choices]


def deeds(visitor):
    [tab] = [node for node in page_of(visitor) if node.attrs.get("data-tab") == "deeds"]
    return tab.text


def test_a_grenade_is_named_once_and_leaves_the_sheet_when_it_is_thrown(table, ana):
    do(table, "item", character="Wren", item="Grenade", count=1)
    assert page_of(ana).find(cls="kit")[0].text.count("Grenade") == 1
    do(table, "grenade", character="Wren", kept=[5])
    assert "Grenade" not in page_of(ana).find(cls="kit")[0].text


def test_stripping_a_body_says_nothing_of_its_armor(table, ana):
    do(table, "item", character="Raider", item="Vest", line="armor 2, wearing")
    do(table, "condition", character="Raider", condition="dead")
    do(table, "take", character="Wren", item="Vest", source="Raider")
    [latest] = [node for node in page_of(ana) if node.attrs.get("id") == "latest"]
    assert "Vest" in latest.text
    assert "Armor" not in latest.text


def test_only_fighters_are_listed_to_withdraw(table, ana):
    do(table, "initiative", characters=["Dag"], against=["Raider"], kept=[12])
    assert labels(form_for(table, "withdraw").questions["character"]) == ["Dag", "Raider"]


def test_the_gm_passes_on_the_companion_of_the_dead_in_one_tap(table, gm, ana):
    do(table, "add-foe", name="Mutt", companion_of="Wren")
    assert "Pass to" not in page_of(gm).text
    do(table, "condition", character="Wren", condition="dead")
    [button] = [each for each in page_of(gm).find("button") if "Pass to" in each.text]
    send(gm, form_of(button), button)
    assert named(table, "Mutt").companion_of == named(table, "Dag").id


def test_a_player_with_a_companion_keeps_the_tiles_and_the_thumb_through_a_quick_action(table, ana):
    do(table, "add-foe", name="Mutt", companion_of="Wren")
    do(table, "initiative", characters=["Wren"], against=["Raider"], kept=[12])
    do(table, "bring-in", characters=["Mutt"])
    do(table, "act", character="Wren", action="speak")
    [tab] = [node for node in page_of(ana) if node.attrs.get("data-tab") == "attack"]
    assert tab.find("form")[0].data()["character"] == [named(table, "Wren").id]
    assert "Aim" in tab.text
    assert tab.text.count("Get cover") == 2


def test_a_companion_trades_and_crafts_only_if_it_has_means_and_is_no_trained_animal(table, ana):
    do(table, "add-foe", name="Porter", companion_of="Wren")
    do(table, "task", character="Wren", task="train-animal", name="Rex", kept=[15])
    do(table, "item", character="Rex", item="money", add=5)
    assert (deeds(ana).count("Craft"), deeds(ana).count("Buy or sell")) == (1, 1)
    do(table, "item", character="Porter", item="money", add=5)
    assert (deeds(ana).count("Craft"), deeds(ana).count("Buy or sell")) == (2, 2)


def test_take_is_offered_only_with_something_in_reach(table, ana):
    do(table, "zones", names=["Reeds", "Bridge", "Tower"])
    assert "Take" in deeds(ana)
    do(table, "move", character="Dag", zone="Tower")
    assert "Take" not in deeds(ana)


def test_take_starts_from_nobodys_things_when_there_is_nothing_to_loot(table, ana):
    def opened(**given):
        view = table.view(table.seating.all()[-1])
        fixed = {"character": named(table, "Wren").id}
        return GAME.form(GAME.command("take"), view.state, view.viewer, fixed, given)

    assert [name for _id, name in opened().first.choices] == ["Dag"]
    assert opened(source=named(table, "Dag").id).args["item"] == "Crowbar"
    do(table, "give", character="Wren", item="Rope", to="stash")
    assert (opened().first, opened().args["item"]) == (None, "Rope")


def test_a_parted_party_has_one_ambush_button_and_no_return_to_camp_from_a_fight(table, gm, ana):
    def buttons():
        return [each.text for each in page_of(gm) if each.tag == "button"]

    do(table, "camp")
    do(table, "journey", destination="Mast", distance=12, travellers=["Wren"])
    do(table, "travel", character="Wren", kept=[15])
    do(table, "add-foe", name="Wolf", near="Wren")
    assert (buttons().count("Ambush"), buttons().count("Return to camp")) == (1, 1)
    do(table, "initiative", characters=["Wren"], kept=[15])
    assert "Return to camp" not in buttons()


def test_the_gm_is_not_offered_to_bring_somebody_into_a_far_off_fight(table, gm, ana):
    def offered():
        return "Bring in Dag" in [each.text for each in page_of(gm) if each.tag == "button"]

    do(table, "add-character", name="Ivy", ready_made="medic")
    do(table, "zones", names=["Yard"])
    do(table, "initiative", characters=["Wren"], kept=[15])
    assert offered()
    do(table, "advance", unit="encounter")
    do(table, "journey", destination="Mast", distance=12, travellers=["Wren"])
    do(table, "travel", character="Wren", kept=[15])
    do(table, "add-foe", name="Wolf", near="Wren")
    do(table, "initiative", characters=["Wren"], kept=[15])
    assert not offered()


def test_several_wounds_to_place_are_one_question(table, gm, ana):
    do(table, "hazard", hazard="wound", characters=["Wren"], wounds=3)
    for visitor in (gm, ana):
        [question] = page_of(visitor).find(cls="question")
        assert question.text == "Where is Wren wounded? 3 wounds to place"


def test_a_maneuver_on_a_friend_shows_its_skill_and_tells_the_defender_what_it_is(table, ana):
    do(table, "zones", names=["Reeds", "Bridge"])
    do(table, "adjust", character="Raider", zone="Bridge")
    form = form_for(table, "maneuver", "Dag")
    assert (labels(form.last), form.args["skill"]) == (["Wren"], "Brutal Fighting")
    do(table, "maneuver", character="Dag", maneuver="disarm", target="Wren", kept=[15])
    assert "Dag attacks Wren (Disarm)" in page_of(ana).text


def test_only_a_weapon_is_offered_to_jam(table, ana):
    do(table, "attack", character="Wren", targets=["Raider"], kept=[1])
    assert labels(form_for(table, "effect", effect="jam").questions["item"]) == ["Bow", "Knife"]
