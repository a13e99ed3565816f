"""The list of what a body or a container holds, as each seat is shown it."""

import re
from html import unescape

import pytest

from tests.support.site import words
from tests.support.sitting import Sitting


@pytest.fixture
def scene(site):
    sitting = Sitting("survival")
    sitting.club, sitting.table = site.club, site.club.create("Loot", "survival")
    sitting.phone, sitting.laptop = site.join(sitting.table, "Ana"), site.gm(sitting.table)
    sitting.phone.do("add-character", name="Ann")
    for line in (
        "add-character Bob",
        "add-foe Raider --count 3",
        "add-container Safe --closed",
        "add-container Cache --hidden",
        "camp",
        "stock 'Raider 1' Crowbar --count 2",
        "stock 'Raider 2' Locket",
        "stock 'Raider 3' Dagger",
        "stock Safe Deeds",
        "stock Cache Idol",
        "stock stash Rope --count 2",
        "container 'Raider 2' --hide",
        "confirm-death 'Raider 1'",
        "confirm-death 'Raider 2'",
    ):
        sitting.do(line)
    return sitting


def within_two_taps(visitor):
    """The words of every container's list, and of every form that one of them opens."""
    lists = [
        visitor.get(url) for url in re.findall(r'data-open="([^"]*/dialog/container[^"]*)"', visitor.read())
    ]
    forms = [
        visitor.get(unescape(url)) for each in lists for url in re.findall(r'data-open="([^"]+)"', each.text)
    ]
    assert all(each.is_success for each in lists + forms)
    return words(" ".join(each.text for each in lists + forms))


def test_a_player_finds_what_lies_open_and_the_gm_finds_everything(scene):
    things = ("Crowbar", "Rope", "Locket", "Deeds", "Idol")
    for visitor, expected in ((scene.phone, things[:2]), (scene.laptop, things)):
        shown = within_two_taps(visitor)
        assert tuple(thing for thing in things if thing in shown) == expected
    assert "Dagger" not in within_two_taps(scene.phone)
    assert "Cache" not in scene.phone.read() + scene.phone.read(
        "/dialog/container", id=scene.view().state.all(scene.table.game.kinds["container"])[1].id
    )


def test_what_is_out_of_reach_says_why_and_has_no_button(scene):
    for line in ("zones Yard Roof", "adjust Ann --zone Yard", "adjust 'Raider 1' --zone Roof"):
        scene.do(line)
    page = scene.phone.read("/dialog/container", id=scene.character("Raider 1").id)
    assert "Ann (Yard) cannot reach Raider 1 (Roof)" in words(page)
    assert "/do/take" not in page


def test_the_preview_of_setting_out_says_what_stays(scene):
    for line in ("leave-stash Ann", "journey Dam --distance 90"):
        scene.do(line)
    lines = " ".join(map(str, scene.preview("travel Ann 1 --as Ann").lines))
    assert "stash" in lines and "Left behind in the stash" not in lines
    assert "What Raider 1 had stays behind: Crowbar ×2." in lines
    assert "never searched: Safe" in lines
    assert not re.search("Locket|Deeds|Idol", lines)


def test_a_journey_counts_the_supplies_in_the_stash(scene):
    # Ann's 3 and the stash's 4 last her 7 days, by when Bob has eaten 7 of his 9.
    for line in ("stock Bob --gain supplies=6", "stock stash --gain supplies=4", "journey Dam --distance 90"):
        scene.do(line)
    assert "supplies for 7 days" in words(scene.phone.read())
    scene.do("leave-stash Ann")
    assert "supplies for 3 days" in words(scene.phone.read())


def test_a_request_to_search_shows_in_place_of_its_button(scene):
    safe = next(
        each.id for each in scene.state.all(scene.table.game.kinds["container"]) if each.name == "Safe"
    )
    assert "/do/search" in scene.phone.read("/dialog/container", id=safe)
    scene.phone.do("search", character="Ann", target=safe)
    page = scene.phone.read("/dialog/container", id=safe)
    assert "the GM has yet to answer" in words(page)
    assert "/do/search" not in page


def test_a_traveller_is_shown_neither_the_things_nor_the_zones_of_those_who_stayed(scene):
    def shown(visitor):
        page = visitor.read()
        piles = words(" ".join(re.findall(r"/dialog/container[^>]*>(.*?)</button>", page)))
        return [name for name in ("Stash", "Camp store", "Safe", "Raider 1") if name in piles], re.findall(
            r'class="zone" data-key="(\w+)"', page
        )

    for line in ("zones Yard", "journey Dam --distance 90 --traveller Ann"):
        scene.do(line)
    everything = ["Stash", "Camp store", "Safe", "Raider 1"]
    assert shown(scene.phone) == (everything, ["Yard"])
    for line in ("travel Ann 1 --kept 15", "zones Road --for Ann"):
        scene.do(line)
    assert shown(scene.phone) == (["Stash"], ["Road"])
    assert shown(scene.laptop) == (everything, ["Yard", "Road"])
