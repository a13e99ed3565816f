import pytest

from tablewright.present.recap.plurals import plural
from tablewright.present.recap.previously import Previously
from tablewright.refusal import NotAllowed
from tablewright.table.binder.writing import EditedMeanwhile
from tests.support.databases import db, open_club, postgres  # noqa: F401
from tests.support.evenings import OPTIONS, play_evening
from tests.support.sitting import Sitting

# Each is told, in this order.
TOLD = {
    ("chassis", "en"): (
        "### The ferry\n\n> Rain hammers the landing.\n",
        "The party met *Marta*: “The ferrywoman, who misses nothing.”",
        "Ruth had a critical success with “Haggle”.",
        "*The torn ledger*: “Every third barrel is marked. A page is missing.”",
        "Ruth noted: “Marta is lying.”",
        "### The mill",
        "Ruth and Cole fought three Bandits and Captain Roe. Ruth struck four critical blows.",
        "Cole was wounded. Ruth brought down three Bandits and killed Captain Roe.",
        "In the end, the party won.",
        "The countdown “The sluice” ran out.",
        "### The flood\n\nMarta turned up again.",
    ),
    ("chassis", "es"): ("El grupo conoció a *Marta*", "Ruth derribó a tres Bandits y mató a Captain Roe."),
    ("survival", "en"): (
        "Ruth excelled at “Haggle”.",
        "Ruth made a perfect attack and killed two Bandits. Cole was wounded in the left arm.",
        "Two Bandits joined the fight. There the story stopped, in the middle of the fight.",
    ),
    ("survival", "es"): ("Ruth y Cole lucharon contra", "en el brazo izquierdo. Dos Bandits se sumaron"),
}


def story(sitting, who=None, session=None, language="en"):
    return Previously.of(sitting.table, sitting.table.seat_as(who), session, language)


@pytest.mark.parametrize(("game", "language"), TOLD)
def test_an_evening_is_told_by_scene_without_what_was_routine_undone_or_secret(game, language):
    rest = text = story(play_evening(Sitting(game, OPTIONS[game])), language=language).text()
    for part in TOLD[game, language]:
        _before, found, rest = rest.partition(part)
        assert found, (part, text)
    for word in ("Routine", "fumbled", "botched", "Roe waits", "Roe has it", "Roe's pay", "Aside"):
        assert word not in text


def test_the_next_session_goes_on_in_the_same_scene_and_fight(db, open_club):  # noqa: F811
    sitting = play_evening(Sitting("survival", store=open_club(db).store))
    for foe in ("Bandit 3", "Bandit 4", "Bandit 5", "Captain Roe"):
        sitting.do(f"condition '{foe}' unconscious")
    for line in ("advance encounter", "end-scene", "end-session", "note Later"):
        sitting.do(line)
    assert (
        story(sitting, session=2)
        .text()
        .startswith("### The mill\n\nThree Bandits and Captain Roe went down. In the end, the party won.")
    )
    assert story(sitting, session=3).text() == "> Later."


def test_an_amended_roll_is_told_as_it_now_stands():
    sitting = Sitting("chassis", "--base 2D6+")
    for line in ("add-character Ruth", "fight --foe Wolf=minion", "check Ruth --faces 6,5", "note Howls"):
        sitting.do(line)
    assert "Wolf." not in story(sitting).text().partition("fought Wolf.")[2]
    sitting.do("amend Ruth --mod +3 --override")
    assert "Ruth brought down Wolf. In the end, Ruth won.\n\n> Howls." in story(sitting).text()
    sitting.do("undo")
    assert "brought down" not in story(sitting).text()


def test_a_clue_that_is_taken_back_or_given_to_one_player_is_not_in_everybodys_story():
    sitting = play_evening(Sitting("survival"))
    binder, gm = sitting.table.binder, sitting.table.seat_as()
    binder.take_back(gm, "The torn ledger")
    binder.reveal(gm, "A brass key", binder.audience(gm, ["Ruth"]))
    assert "ledger" not in story(sitting).text()
    assert story(sitting, "Ruth", 2).text() == ""
    ruths, coles = (
        Previously.of(sitting.table, sitting.table.seat_as(who), 2, secrets=True).text()
        for who in ("Ruth", "Cole")
    )
    assert ruths.endswith("The party learned of *A brass key*. *(secret)*") and not coles


def test_the_gms_edit_stands_for_everybody_until_it_is_dropped():
    sitting = play_evening(Sitting("survival"), 4)
    built = story(sitting).text()
    with pytest.raises(NotAllowed):
        story(sitting, "Ruth").save("Ruth was magnificent.", 0)
    assert not story(sitting).save("It rained. %% It was no rain. %%", 0).is_behind
    assert story(sitting, "Ruth").text() == story(sitting).text() == "It rained."
    with pytest.raises(EditedMeanwhile):
        story(sitting).save("It snowed.", 0)
    story(sitting).show()
    assert sitting.state.records["stage"].text == "## Previously…\n\nIt rained."
    assert story(sitting).rebuild().text() == built
    story(sitting).save("It hailed.", 0)
    sitting.do("note Thunder")
    assert story(sitting).is_behind and story(sitting, "Ruth").text() == "It hailed."


def test_the_stage_takes_the_end_of_a_story_that_is_too_long_for_it():
    sitting = Sitting("chassis")
    for word in ("first", "second", "third"):
        sitting.do(f"note '{f'{word} ' * 1_300}'")
    story(sitting).show()
    assert sitting.state.records["stage"].text.startswith("## Previously…\n\n> second")


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en", "Wolf/Wolves, Harpy/Harpies, Witch/Witches, Boss/Bosses, Watchman/Watchmen, Human/Humans"),
        ("en", "Raiders/Raiders, The Drowned/Drowned, Hound of the Baron/Hounds of the Baron, Волк/Волк"),
        ("es", "Ladrón/Ladrones, Rata gigante/Ratas gigantes, Pez/Peces, Saqueador/Saqueadores"),
        ("es", "El guardia del puente/guardias del puente, Lobos/Lobos, Jabalí/Jabalís"),
    ],
)
def test_foes_in_numbers_are_named_in_the_plural(language, names):
    for one, several in (pair.split("/") for pair in names.split(", ")):
        assert plural(one, language) == several


def test_an_evening_alone_opens_with_its_heroes_and_tells_the_oracles_answers():
    sitting = Sitting("chassis")
    sitting.table.binder.add(
        sitting.table.seat_as(), "Road", "| d2 | Who |\n|-|-|\n| 1-2 | A pedlar %%spy%% |"
    )
    for line in (
        "add-character Marta --npc",
        "add-character Ruth",
        "add-character Cole",
        "roll-table Road --faces 1 --question 'Who comes?'",
        "roll-table Road --faces 1 --question 'Who follows?' --secret",
        "roll-table Road --faces 1",
    ):
        sitting.do(line)
    assert (
        story(sitting).text() == "Ruth and Cole joined the story. The party met Marta. “Who comes?” A pedlar."
    )
