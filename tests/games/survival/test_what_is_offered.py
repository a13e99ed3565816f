"""Forms list those who can take part, and an offer lasts as long as it makes sense."""

from tests.support.sitting import Sitting


def _table(*lines):
    sitting = Sitting("survival")
    for line in ("add-character Ann --item Rope=1", "add-foe Rat --count 2", *lines):
        sitting.do(line)
    return sitting


def _form(sitting, word, **fixed):
    view, game = sitting.view(), sitting.table.game
    return game.form(game.command(word), view.state, view.viewer, fixed, {})


def _names(question):
    return [str(label) for _value, label in question.choices]


def test_a_dying_foe_is_listed_neither_for_a_gift_nor_for_a_haggle():
    sitting = _table("condition 'Rat 1' dying")
    ann = sitting.character("Ann").id
    assert _names(_form(sitting, "give", character=ann).last) == ["Stash", "Rat 2"]
    assert _names(_form(sitting, "task", character=ann, task="negotiate").questions["against"]) == ["Rat 2"]


def test_spring_is_offered_only_with_somebody_in_the_zone_and_opens_on_them():
    sitting = _table("zones Yard Mill", "trap Wire --difficulty 2 --zone Mill")
    assert "spring" not in {offer.command.word for offer in sitting.view().offers()}
    sitting.do("adjust 'Rat 2' --zone Mill")
    assert "spring" in {offer.command.word for offer in sitting.view().offers()}
    form = _form(sitting, "spring")
    assert _names(form.questions["characters"]) == ["Rat 2"]
    assert form.args["characters"] == [sitting.character("Rat 2").id]


def test_a_haggled_price_is_offered_through_the_rolls_of_others_until_the_encounter_ends():
    sitting = _table("task Ann negotiate 40 --kept 15", *["test 'Rat 1' Stealth --kept 12"] * 5)

    def is_offered():
        return "Close the deal" in [str(offer.label) for offer in sitting.view("Ann").offers()]

    assert is_offered()
    sitting.do("advance encounter")
    assert not is_offered()
