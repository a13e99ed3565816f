"""A made-up command, asked through both kinds of form."""

from typing import Annotated

import pytest

from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, OptionalRule, fixed
from tablewright.kernel.fields import settable
from tablewright.kernel.forms import Form
from tablewright.kernel.state import State
from tablewright.phrase import _

GM, PLAYER = Viewer("gm", gm=True), Viewer("ana")
SWITCHED_OFF = OptionalRule("fasting", _("Fasting"), lambda state: False)
SIDES = {"soup": [("bread", "Bread")], "fish": [("rice", "Rice"), ("peas", "Peas")]}


class Order(Command):
    title = _("Order")

    dish: Annotated[str, Ask(_("Dish"), choices=fixed({"soup": "Soup", "fish": "Fish"}))]
    side: Annotated[str | None, Ask(_("Side"))] = None
    salt: Annotated[bool, Ask(_("Salt"), rare=True)] = False
    free: Annotated[bool, Ask(_("On the house"), gm=True)] = False
    skip: Annotated[bool, Ask(_("Skip it"), part_of=SWITCHED_OFF)] = False


class TailoredOrder(Order):
    @classmethod
    def tailor(cls, form):
        form.pick("side", SIDES[form.pick("dish")])
        form.switch("salt", rare=True)
        form.switch("free")
        form.switch("skip")


def tailored(command, viewer=PLAYER, fixed=(), more=False, **given):
    form = Form(command, State(), viewer, dict(fixed), given, more=more)
    command.tailor(form)
    return form


def names(questions):
    return [question.field.name for question in questions]


def test_a_player_may_set_no_field_of_the_gms():
    assert [field.name for field in settable(Order, PLAYER)] == ["dish", "side", "salt", "skip"]


@pytest.mark.parametrize("command", [Order, TailoredOrder])
def test_no_form_asks_what_the_seat_may_not_set_or_a_rule_that_is_off(command):
    assert names(tailored(command).asked) == ["dish", "side"]
    assert names(tailored(command, GM).asked) == ["dish", "side", "free"]
    assert "free" not in tailored(command, free=True).args


def test_a_command_that_says_nothing_gets_every_field_with_the_rare_ones_folded():
    form = tailored(Order, fixed={"dish": "fish"})
    assert (names(form.asked), names(form.folded), form.subjects) == (["side"], ["salt"], ["Fish"])
    assert not form.follows


def test_an_answer_shapes_the_next_question_and_one_that_no_longer_fits_is_dropped():
    assert tailored(TailoredOrder, dish="fish", side="peas").args == {"dish": "fish", "side": "peas"}
    assert tailored(TailoredOrder, dish="soup", side="peas").args == {"dish": "soup", "side": "bread"}


def test_a_rare_question_is_put_on_request_and_stays_while_it_holds_an_answer():
    assert tailored(TailoredOrder).has_more
    assert names(tailored(TailoredOrder, salt="false").folded) == []
    assert names(tailored(TailoredOrder, more=True).folded) == ["salt"]
    assert names(tailored(TailoredOrder, salt="true").folded) == ["salt"]


@pytest.mark.parametrize(
    ("given", "among", "settled"),
    [
        ("fish", "soup fish", "fish"),
        (None, "soup", "soup"),
        (None, "soup fish", None),
        ("fish", "soup", None),
    ],
)
def test_a_field_is_settled_by_what_was_given_or_by_its_only_choice(given, among, settled):
    form = Form(Order, State(), PLAYER, {}, {"dish": given})
    form.narrow("dish", [(each, each) for each in among.split()])
    assert form.settle("dish") == form.fixed.get("dish") == settled
    assert (form.first is None) == bool(settled)
