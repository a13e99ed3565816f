import pytest

from tablewright.games.chassis.game import GAME
from tablewright.games.chassis.ready_made import READY_MADE
from tablewright.games.chassis.settings import QUESTIONS
from tests.support.sitting import Sitting


def made_again(sitting, name):
    other = Sitting("chassis")
    other.table.do(other.table.seat_as(), "add-character", GAME.sheet(sitting.state, sitting.character(name)))
    return other.character(name)


def test_a_played_character_comes_back_the_same_from_its_sheet():
    sitting = Sitting("chassis")
    for line in [
        "question vice 'What tempts them?'",
        "add-character Ruth --ready-made odessa --nuance Left-handed --answer vice=Cards --caster",
        "qualify Ruth Lassoing",
        "qualify Ruth 'E=mc2'",
        "qualify Ruth Limp --kind disability",
        "check Ruth --quality E=mc2=+3 --emphasis 12 --faces 7",
        "adjust Ruth --stress 2 --damage 3 --hp 20 --weapon x2 --armour 1",
    ]:
        sitting.do(line)
    assert sitting.character("Ruth").values == {"E=mc2": "+3"}
    assert made_again(sitting, "Ruth") == sitting.character("Ruth")


def test_ready_made_characters_cover_four_frames_and_answer_every_question():
    sitting = Sitting("chassis")
    for name in READY_MADE:
        sitting.do(f"add-character '{name}' --ready-made '{name}'")
        assert all(sitting.character(name).answers(question) for question in QUESTIONS)
    assert len({each.frame for each in READY_MADE.values()}) >= 4


@pytest.mark.parametrize("frame", ["", "Peplum"])
def test_a_new_character_takes_the_frame_of_the_table(frame):
    sitting = Sitting("chassis", f"--frame '{frame}'")
    sitting.do("add-character Ruth")
    assert sitting.character("Ruth").answers("frame") == ([frame] if frame else [])
