"""What the forms and previews of a fight name."""

import pytest

from tablewright.games.survival.game import GAME
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.audience import Viewer
from tests.support.sitting import Sitting


@pytest.fixture
def sitting():
    sitting = Sitting("survival")
    for line in (
        "add-character Ann",
        "add-character Bo",
        "zones Yard Hall Barn",
        "add-foe Trader --bystander --zone Yard",
        "add-foe Dog --companion-of Ann",
        "add-foe Far --zone Barn",
        "add-foe Near --zone Yard",
    ):
        sitting.do(line)
    return sitting


def form_of(sitting, word, name, **given):
    fixed = {"character": sitting.character(name).id}
    return GAME.form(GAME.command(word), sitting.state, Viewer("", gm=True), fixed, given)


def names(question):
    return [str(label) for _value, label in question.choices]


def test_a_blow_is_offered_only_at_opponents_in_reach_and_a_shot_at_all(sitting):
    assert names(form_of(sitting, "attack", "Ann").questions["targets"]) == ["Near"]
    assert names(form_of(sitting, "maneuver", "Ann").questions["target"]) == ["Near"]
    sitting.do("item Ann Gun --details 'Small Arms'")
    targets = form_of(sitting, "attack", "Ann").questions["targets"]
    assert (names(targets), targets.value) == (["Far", "Near"], sitting.character("Near").id)


def test_with_no_opponent_standing_nobody_is_chosen_beforehand(sitting):
    sitting.do("remove Far")
    sitting.do("condition Near unconscious")
    form = form_of(sitting, "attack", "Ann")
    assert "targets" not in form.questions
    assert "coup de grâce" in map(str, form.last.notes[sitting.character("Near").id])


def test_a_foe_out_of_reach_is_offered_a_step_nearer(sitting):
    sitting.do("initiative --kept 5,5")
    moves = [o.args for o in sitting.view().offers() if o.command.word == "move" and not o.asks]
    assert moves == [{"character": sitting.character("Far").id, "zone": "Hall"}]


@pytest.mark.parametrize(
    "before",
    [
        [],
        ["add-foe Lurker --hidden --hide-ratings"],
        ["ambush Ann --kept 15", "act Bo full-defence"],
        ["initiative Bo --against Far --kept 12"],
    ],
)
def test_the_preview_of_initiative_names_everyone_whom_it_draws_in_reveals_or_changes(sitting, before):
    for line in before:
        sitting.do(line)
    line = "initiative Ann --against Near --ask" if "initiative" in "".join(before) else "initiative --ask"
    preview, was = sitting.preview(line), {who.id: who for who in sitting.state.all(Survivor)}
    said = " ".join(map(str, (preview.summary, *preview.lines)))
    sitting.do(line)
    members = sitting.show()["records"]["fight"][-1]["members"]
    touched = {who.name for who in sitting.state.all(Survivor) if who != was[who.id] or who.id in members}
    assert {"Ann", "Near"} <= touched
    assert {who.name for who in was.values() if who.name in said} == touched


def test_pickpocketing_opens_on_somebody_awake_and_in_reach(sitting):
    sitting.do("condition Near dying")
    form = form_of(sitting, "task", "Ann", task="pickpocket")
    assert form.args["against"] in (sitting.character("Trader").id, [sitting.character("Trader").id])
