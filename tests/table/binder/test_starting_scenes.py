import pytest

from tablewright.present.search import search
from tablewright.table.binder.saving_people import save_as_card
from tablewright.table.catalog import GAMES
from tablewright.table.stores import open_store
from tests.support.evenings import OPTIONS, play_evening
from tests.support.sitting import MiddlingDice, Sitting

pytestmark = pytest.mark.parametrize("game", GAMES)
# A roll in the first scene, and a change to it.
ROLLS = {
    "chassis": ("check Ruth --faces 3,3", "--mod +2"),
    "survival": ("test Ruth Stealth --kept 9", "--difficulty 0"),
}


def at_the_ferry(game):
    return play_evening(Sitting(game, OPTIONS[game]), 3)


def test_undo_takes_back_a_scene_whole(game):
    sitting = at_the_ferry(game)
    before = dict(sitting.state.records)
    sitting.do("start-scene 'The mill'")
    assert sitting.character("Bandit 3")
    sitting.do("undo")
    assert dict(sitting.state.records) == before


def test_an_amendment_replays_a_scene_as_its_cards_were_then(game):
    roll, change = ROLLS[game]
    amended, direct = at_the_ferry(game), at_the_ferry(game)
    for sitting, first in ((amended, roll), (direct, f"{roll} {change}")):
        for line in (first, "start-scene 'The mill'", "bring-on Bandit --count 2"):
            sitting.do(line)
    binder, gm = amended.table.binder, amended.table.seat_as()
    binder.delete(gm, "The mill")
    bandit = binder.open(gm, "Bandit")
    binder.edit(gm, bandit.id, bandit.version, "Ogre", "---\nsheet: boss\n---")
    word = "amend Ruth" if game == "chassis" else "amend"
    amended.table.do(*amended.read(f"{word} {change} --override"), dice=MiddlingDice())
    assert amended.show("Ruth")["characters"] == direct.show("Ruth")["characters"]
    assert amended.character("Bandit 5") == direct.character("Bandit 5")
    assert amended.state.records["stage"].text == "Above you, a board creaks."


def test_prepared_people_are_in_no_list_and_no_players_search(game, tmp_path, request):
    request.addfinalizer((store := open_store(str(tmp_path / "t.db"))).close)
    sitting = play_evening(Sitting(game, OPTIONS[game], store), 3)
    assert [who["name"] for who in sitting.show()["characters"]] == ["Ruth", "Cole", "Marta"]
    assert search(sitting.table, sitting.table.seat_as(), "Roe").document()["results"]
    for line in ("bring-on Roe --hidden", "send-off Roe"):
        assert not search(sitting.table, sitting.table.seat_as("Ruth"), "Roe").document()["results"]
        sitting.do(line)
    assert "Roe" not in str((sitting.show("Ruth"), sitting.log("Ruth")))


def test_one_more_of_a_crowd_takes_the_next_number(game):
    sitting = at_the_ferry(game)
    assert (
        "Foes come on: Bandit 1, Bandit 2, Bandit 3, Captain Roe." in sitting.do("start-scene mill")["text"]
    )
    assert "A foe comes on: Bandit 4." in sitting.do("bring-on Bandit")["text"]


def test_an_npc_who_is_saved_as_a_card_comes_on_in_numbers_unhurt(game):
    sitting = at_the_ferry(game)
    made, hurt, field = {
        "chassis": ("add-character Wolf --npc --hp 7", "--damage 2", "hp"),
        "survival": ("add-foe Wolf --rating 7", "--wound leg", "rating"),
    }[game]
    sitting.do(made)
    fresh = sitting.character("Wolf")
    sitting.do(f"adjust Wolf {hurt}")
    save_as_card(sitting.table, sitting.table.seat_as(), "Wolf", "Cub")
    sitting.do("bring-on Cub --count 2")
    cub = sitting.character("Cub 2")
    assert getattr(cub, field) == 7
    assert cub.edit(id=fresh.id, name="Wolf") == fresh != sitting.character("Wolf")
