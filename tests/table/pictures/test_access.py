"""Who may have a picture."""

import pytest

from tablewright.refusal import Refusal
from tablewright.table.catalog import GAMES
from tablewright.table.pictures import NoSuchPicture
from tests.support.images import opened, plain
from tests.support.sitting import Sitting
from tests.support.stories import seat_the_cast


class Evening(Sitting):
    def __init__(self, game="chassis"):
        super().__init__(game)
        self.seats = seat_the_cast(self)
        self.gm, self.ana = self.seats["GM"], self.seats["Ana"]
        self.pictures, self.binder = self.table.pictures, self.table.binder
        self.traitor = self.pictures.add(self.gm, "art/traitor.png", plain())

    def holders(self, picture):
        return " ".join(name for name, seat in self.seats.items() if self._gets(seat, picture))

    def _gets(self, seat, picture):
        try:
            return opened(self.pictures.file(seat, picture.id, "phone")).size == (40, 30)
        except NoSuchPicture:
            return False


EVERYBODY = "GM Screen Ana Ben"


@pytest.mark.parametrize("game", GAMES)
def test_a_picture_is_had_only_while_it_is_shown_or_is_a_portrait_in_sight(game):
    evening = Evening(game)
    for line, holders in (
        ("note Nothing", "GM"),
        ("show-picture traitor", EVERYBODY),
        ("hide-picture", "GM"),
        ("undo", EVERYBODY),
        ("show-picture harbour.png", "GM"),
        ("set-portrait Baron traitor.png", EVERYBODY),
        ("hide Baron", "GM"),
        ("unhide Baron", EVERYBODY),
        ("set-portrait Baron", "GM"),
    ):
        evening.do(line)
        assert evening.holders(evening.traitor) == holders, line
        assert "traitor" not in str([evening.log("Ruth"), evening.show("Ruth")])


@pytest.mark.parametrize(
    ("text", "holders"),
    [
        ("![[traitor.png|200]]", "GM Ana"),
        ("![](art/traitor.png)", "GM Ana"),
        ("> [!secret]\n> ![[traitor.png]]", "GM"),
        ("%% ![[traitor.png]] %%", "GM"),
        ("---\npicture: traitor.png\n---\nWords", "GM"),
        ("![[other/traitor.png]]", "GM"),
    ],
)
def test_a_card_gives_the_pictures_of_its_open_side_to_its_readers(text, holders):
    evening = Evening()
    evening.binder.add(evening.gm, "Clue", text)
    assert evening.holders(evening.traitor) == "GM"
    evening.binder.reveal(evening.gm, "Clue", evening.binder.audience(evening.gm, ["Ruth"]))
    assert evening.holders(evening.traitor) == holders
    evening.binder.take_back(evening.gm, "Clue")
    assert evening.holders(evening.traitor) == "GM"


def test_a_player_gets_nothing_by_naming_a_picture_of_the_gms():
    evening = Evening()
    names = f"![[traitor.png]] ![[{evening.traitor.id}]] ![[{evening.traitor.id}.png]]"
    evening.binder.add(evening.ana, "Diary", names)
    evening.binder.edit(evening.ana, "party", 0, "Leads", names)
    assert evening.holders(evening.traitor) == "GM"
    evening.do("show-picture traitor")
    for typed in ("traitor.png", evening.traitor.id, "nothing.png"):
        with pytest.raises(Refusal, match=f"^You have no picture called “{typed}”.$"):
            evening.do(f"set-portrait Ruth {typed} --as Ruth")


def test_a_players_picture_is_hidden_from_the_gm_until_it_is_shared():
    evening = Evening()
    own = evening.pictures.add(evening.ana, "me.png", plain("green"))
    evening.binder.add(evening.ana, "Diary", "![[me.png]]")
    assert evening.holders(own) == "Ana"
    evening.do("set-portrait Ruth me --as Ruth")
    assert evening.holders(own) == EVERYBODY
    assert evening.holders(evening.pictures.add(evening.ana, "us.png", plain(), party=True)) == "GM Ana Ben"


def test_a_picture_in_use_is_not_deleted_unawares():
    evening = Evening()
    evening.binder.add(evening.gm, "Dock", "---\npicture: traitor.png\n---\n")
    evening.do("show-picture traitor")
    evening.do("set-portrait Ruth traitor")
    with pytest.raises(Refusal, match="on every screen, the portrait of Ruth"):
        evening.pictures.delete(evening.gm, "traitor", off_cards=True)
    evening.do("undo")
    evening.do("undo")
    with pytest.raises(Refusal, match="on these cards: Dock"):
        evening.pictures.delete(evening.gm, "traitor")
    with pytest.raises(Refusal, match="You have no picture"):
        evening.pictures.delete(evening.ana, evening.traitor.id, off_cards=True)
    evening.pictures.delete(evening.gm, "traitor", off_cards=True)
    assert evening.holders(evening.traitor) == ""


def test_a_command_does_not_guess_between_namesakes():
    evening = Evening()
    evening.pictures.add(evening.gm, "town/traitor.png", plain("green"))
    with pytest.raises(Refusal, match=r"could mean art/traitor\.png, town/traitor\.png"):
        evening.do("show-picture traitor.png")


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_zone_stays_cut_out_of_a_revealed_card_without_a_readable_map(game):
    evening = Evening(game)
    gm, binder = evening.gm, evening.binder

    def red_halves():
        image = opened(evening.pictures.file(evening.ana, evening.traitor.id, "full")).convert("RGB")
        return [image.getpixel((x, 15))[0] > 200 for x in (5, 35)]

    binder.reveal(gm, binder.add(gm, "Handout", "![[traitor.png]]").id)
    plan = "{picture: traitor.png, zones: {Yard: {}, Crypt: {shape: '50,0 100,100', hidden: %s}}}"
    for hidden in (True, False):
        evening.table.do(gm, "draw-map", {"plan": plan % hidden})
        evening.do("clear-map")
        assert red_halves() == [True, not hidden]
    card = binder.add(gm, "Mill", f"---\nmap: {plan % True}\n---\n")
    assert red_halves() == [True, False]
    binder.edit(gm, card.id, 1, text=card.text.replace("}}}", "}}"))
    assert red_halves() == [False, False]
