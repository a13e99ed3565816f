"""A change to a long list or mapping stores only the entries that differ."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tablewright.kernel.change import Change, apply, changes_between, dump
from tablewright.kernel.model import Model
from tablewright.kernel.state import Record, State


class Thing(Model):
    count: int


class Bag(Record):
    kind = "bag"

    row: tuple[Thing, ...] = ()
    things: dict[str, Thing] = {}  # noqa: RUF012

    def seen_by(self, viewer, state):
        return self


KINDS = {"bag": Bag}


def holding(bag):
    return State({"b": bag}, {"b": 1})


def stored(old, new):
    changes = changes_between(holding(old), holding(new))
    return [Change.model_validate_json(change.model_dump_json()) for change in changes]


def without(now, changes):
    return apply(holding(now), [change.reversed() for change in changes], {}, KINDS).records["b"]


def full(size):
    return Bag(
        id="b",
        row=[Thing(count=n) for n in range(size)],
        things={f"t{n}": Thing(count=n) for n in range(size)},
    )


things = st.builds(Thing, count=st.integers(0, 3))
bags = st.builds(
    Bag,
    id=st.just("b"),
    row=st.lists(things, max_size=14),
    things=st.dictionaries(st.sampled_from("abcdefghijklmn"), things),
)


@given(bags, bags)
@settings(max_examples=300, derandomize=True, database=None, deadline=None)
def test_any_edit_replays_and_is_taken_back_exactly_with_its_order(old, new):
    changes = stored(old, new)
    assert repr(dump(apply(holding(old), changes, {}, KINDS).records["b"])) == repr(dump(new))
    assert repr(dump(without(new, changes))) == repr(dump(old))


def test_one_value_takes_the_same_room_however_long_the_mapping():
    def size(bag):
        [change] = stored(bag, bag.edit(things=bag.things | {"t7": Thing(count=99)}))
        return len(change.model_dump_json())

    assert size(full(20)) == size(full(2_000))


def test_only_the_entries_that_came_went_or_moved_are_stored():
    bag = full(400)
    *rest, last = bag.things.items()
    moved = bag.edit(row=[*bag.row[1:200], Thing(count=-1), *bag.row[200:]], things=dict([last, *rest]))
    [change] = stored(bag, moved)
    assert change.before == {"row": [{"count": 0}], "things": {"t399": {"count": 399}}}
    assert change.after == {"row": [{"count": -1}], "things": {"t399": {"count": 399}}}
