"""Editing a model, and what it keeps."""

import pytest
from pydantic import ValidationError

from tablewright.kernel.model import Model, kept


class Pack(Model):
    weight: int = 0
    things: dict[str, int] = {}  # noqa: RUF012
    straps: tuple[str, ...] = ()

    @kept
    def loaded(self, extra):
        return [self.weight + extra]


def test_an_edit_is_validated_and_leaves_the_original_alone():
    pack = Pack(things={"rope": 1})
    edited = pack.edit(straps=["left"], weight=2)
    assert edited == Pack(things={"rope": 1}, straps=("left",), weight=2)
    assert pack == Pack(things={"rope": 1})
    assert edited.things is pack.things
    for wrong in ({"weight": "heavy"}, {"wieght": 1}):
        with pytest.raises(ValidationError):
            edited.edit(**wrong)
    assert edited.edit(weight=3).model_dump(exclude_unset=True).keys() == {"weight", "things", "straps"}


def test_a_new_order_is_an_edit():
    pack = Pack(weight=0, things={"rope": 1, "lamp": 1}, straps=())
    assert list(pack.edit(things={"lamp": 1, "rope": 1}).things) == ["lamp", "rope"]
    assert pack.edit(weight=0, straps=[]) is pack


def test_what_is_kept_never_passes_to_a_copy():
    pack = Pack(weight=1)
    assert pack.loaded(1) is pack.loaded(1)
    assert (pack.loaded(1), pack.loaded(2), pack) == ([2], [3], Pack(weight=1))
    copies = pack.edit(weight=5), pack.unchecked(weight=5), pack.model_copy(update={"weight": 5})
    assert [each.loaded(1) for each in copies] == [[6]] * 3
