"""Survival's forms ask only what fits, in words for people."""

import json
import re

import pytest

from tablewright.games.survival.book.item_lines import item_line
from tablewright.games.survival.game import GAME
from tablewright.games.survival.state.survivor import Survivor
from tests.support.sampling import sample


@pytest.fixture
def table(site):
    table = site.club.create("The Pharmacy", "survival")
    for word, args in [
        ("add-character", {"name": "Bo", "ready_made": "bruiser", "wounds": {"head": "critical"}}),
        ("add-foe", {"name": "Raider", "count": 2}),
        ("add-foe", {"name": "Watcher", "hidden": True}),
        ("zones", {"names": ["Street", "Shop"]}),
        ("attack", {"character": "Bo", "targets": ["Raider 1"], "kept": [20]}),
        ("attack", {"character": "Raider 2", "targets": ["Bo"]}),
    ]:
        table.do(table.seat_as(), word, args)
    return table


@pytest.fixture
def ana(site, table):
    player = site.join(table, "Ana")
    assert player.do("add-character", name="Mara", ready_made="fixer").status_code == 204
    return player


def offered(table, word, name, **given):
    view = table.view(table.seat_as())
    ids = {who.name: who.id for who in view.state.all(Survivor)}
    fixed = {"character": ids[given.pop("character")]} if "character" in given else {}
    question = GAME.form(GAME.command(word), view.state, view.viewer, fixed, given).questions.get(name)
    return [str(label) for _value, label in question.choices] if question else []


def test_a_form_offers_what_fits_the_character_and_the_answers_so_far(table, ana):
    assert offered(table, "attack", "weapon", character="Mara") == ["Pistol"]
    assert offered(table, "attack", "targets", character="Mara") == ["Raider 2", "Watcher"]
    assert "Point blank" in offered(table, "attack", "circumstances", character="Mara")
    assert "Point blank" not in offered(table, "attack", "circumstances", character="Bo")
    assert "Good arguments" in offered(table, "test", "circumstances", character="Bo", skill="Persuade")
    assert "Good arguments" not in offered(table, "test", "circumstances", character="Bo", skill="Stealth")
    assert offered(table, "treat", "treatment", character="Mara") == ["Surgery"]
    assert offered(table, "effect", "effect")[:2] == ["Critical wound", "Choose the wound's place"]
    assert "Reload" not in offered(table, "act", "action", character="Mara")


def buttons(table, name):
    view = table.view(table.seat_as())
    who = next(who for who in view.state.all(Survivor) if who.name == name)
    offers = [o for o in view.offers() if o.command.word == "act" and o.args.get("character") == who.id]
    return {str(offer.label): offer.args for offer in offers}


def test_full_defence_is_at_hand_until_the_action_is_spent(table, ana):
    gm = table.seat_as()
    table.do(gm, "initiative", {})
    table.do(gm, "act", {"character": "Mara", "action": "get-cover"})
    assert "Full defence" in buttons(table, "Mara")
    table.do(gm, "act", {"character": "Mara", "action": "aim"})
    assert "Full defence" not in buttons(table, "Mara")


@pytest.mark.parametrize("named", [True, False])
def test_reload_names_the_gun_that_needs_it_when_another_has_room(table, ana, named):
    gm = table.seat_as()
    table.do(gm, "attack", {"character": "Mara", "targets": ["Raider 2"], "kept": [5]})
    table.do(
        gm,
        "item",
        {"character": "Mara", "item": "Rifle", "kind": "long-arms", "magazine": 2, "loaded": 0, "spare": 4},
    )
    reloads = {
        label: args for label, args in buttons(table, "Mara").items() if args.get("action") == "reload"
    }
    assert list(reloads) == ["Reload: Rifle"]
    assert offered(table, "act", "item", character="Mara", action="reload") == ["Rifle", "Pistol"]
    table.do(gm, "act", reloads["Reload: Rifle"] if named else {"character": "Mara", "action": "reload"})
    mara = next(who for who in table.view(gm).state.all(Survivor) if who.name == "Mara")
    assert (mara.items["Pistol"].loaded, mara.items["Rifle"].loaded) == (7, 2)


def test_a_phone_speaks_of_choosing_a_wound_only_while_that_is_on_offer(table, ana):
    gm, sentence = table.seat_as(), "A critical wound, unless you choose otherwise."
    table.do(gm, "add-foe", {"name": "Keeper", "tier": "boss"})
    assert ana.do("attack", character="Mara", targets="Keeper", kept=20).status_code == 204
    assert sentence in ana.read()
    table.do(gm, "remove", {"characters": ["Keeper"]})
    assert "Pick an effect" in ana.read()
    assert sentence not in ana.read()


@pytest.mark.parametrize("word", sample(GAME.commands, 8))
def test_a_form_survives_any_answer_and_shows_no_flag_and_no_hidden_foe(gm, ana, word):
    fields = GAME.commands[word].model_fields
    for visitor in (gm, ana):
        pages = [
            visitor.get(
                f"{visitor.root}/form/{word}", params={"args": json.dumps(dict.fromkeys(fields, junk))}
            )
            for junk in (None, "?", [{}], {"a": []})
        ]
        pages.append(visitor.post(f"{visitor.root}/preview/{word}", data={"_follows": "", "_more": "on"}))
        for page in pages:
            # The GM is told that a roll to revise is nowhere in the log.
            assert page.status_code == 200 or (page.status_code == 409 and "roll" in fields)
            assert "_follows" not in page.text or not re.search(r" --[a-z]|\bIts id\b", page.text)
            assert visitor is gm or "Watcher" not in page.text


def test_a_player_counts_their_own_supplies_and_writes_a_power_and_a_gun(table, ana):
    assert ana.do("item", character="Mara", item="supplies", add="-1").status_code == 204
    assert ana.do("item", character="Bo", item="supplies", add="-1").status_code == 403
    assert ana.do("item", character="Mara", item="supplies", add="-3").status_code == 409
    ana.do("set-power", character="Mara", power="Wither", level="3", cost="staining")
    ana.do("item", character="Mara", item="Rifle", skill="Long Arms", magazine="5")
    mara = table.view(table.seat_as()).state.all(Survivor)[-1]
    assert (mara.supplies, mara.powers["Wither"].line()) == (2, "3, staining")
    assert item_line(mara.items["Rifle"]) == "1, Long Arms, magazine 5"
    ana.do("set-power", character="Mara", power="wither", remove="true")
    assert table.view(table.seat_as()).state.all(Survivor)[-1].powers == {}


def test_every_secret_roll_waits_to_be_revealed(table, gm):
    for _roll in range(45):
        table.do(table.seat_as(), "test", {"character": "Bo", "skill": "Stealth", "secret": True})
    assert gm.read().count("Not yet revealed") == 45


def test_names_of_ones_own_are_typed_beside_their_numbers(table, gm):
    def post(word, field, names, values, **rest):
        rows = {f"_names.{field}": names, f"_values.{field}": values}
        assert (
            "name=value"
            not in gm.post(f"{gm.root}/preview/{word}", data={"_follows": "", "_more": "on"}).text
        )
        assert gm.do(word, character="Bo", **rows, **rest).status_code == 204

    post("loot", "gains", ["Rope", ""], ["2", "1"], **{"gains.scraps": "5"})
    post("adjust", "counters", ["Luck"], ["-1"])
    post("edit-character", "slots", ["", "tail"], ["normal", "normal"], **{"slots.torso": "none"})
    bo = table.view(table.seat_as()).state.all(Survivor)[0]
    assert (bo.items["Rope"].count, bo.scraps, bo.counters) == (2, 25, {"Luck": -1})
    assert list(bo.slots) == ["left arm", "right arm", "left leg", "right leg", "head", "tail"]


def test_a_form_about_a_character_says_when_there_is_none(site):
    page = site.gm(site.club.create("Empty", "survival")).read("/form/attack")
    assert "There is no character to do that with yet." in page
    assert "<form" not in page


@pytest.mark.parametrize(("task", "rolls"), [("make-camp", False), ("scavenge", True)])
def test_a_request_offers_real_dice_only_if_it_has_a_test(gm, ana, task, rolls):
    ana.do("task", character="Mara", task=task)
    page = gm.everything()
    assert "Grant it" in page
    assert ("Enter real dice: Grant it" in page) == rolls


def test_a_journey_takes_a_zones_darkness_off_the_phone_and_marks_who_was_left_behind(site, table, ana):
    def do(word, **args):
        table.do(table.seat_as(), word, args | {"override": True})

    darkness, left = '<span class="state">Darkness (Shop)', '<span class="tag">left behind'
    gm = site.gm(table)
    do("advance", unit="encounter")
    do("add-character", name="Cy")
    do("move", character="Cy", zone="Street")
    do("circumstance", circumstance="darkness", zone="Shop")
    do("journey", destination="Weir", distance=4)
    assert darkness in ana.read("")
    do("travel", character="Mara", hours=1, behind=["Cy"], kept=[15])
    assert darkness not in ana.read("")
    assert left not in gm.read("")
    do("travel", character="Cy", hours=1, kept=[15])
    assert left in gm.read("")


def test_a_last_roll_that_another_player_has_stopped_reads_as_a_failure(site):
    table = site.club.create("Quarrel", "survival")
    ana, ben = site.join(table, "Ana"), site.join(table, "Ben")
    ana.do("add-character", name="Al")
    ben.do("add-character", name="Bo")
    ana.do("test", {"character": "Al", "skill": "Persuade", "against": "Bo", "kept": [12]})
    ben.do("answer", {"character": "Bo", "kept": [17]})
    last_roll = ana.read().split('id="sequel"')[1].split("</article>")[0]
    assert "Persuade: failure" in last_roll and "success" not in last_roll.lower()
