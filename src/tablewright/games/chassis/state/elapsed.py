"""The time that has passed since a roll, which still counts when the roll is judged again."""

from collections.abc import Iterable, Iterator

from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.labels import Label, Span
from tablewright.kernel.change import Change
from tablewright.kernel.model import Model
from tablewright.kernel.state import State, dump


class Moment(Model):
    round: int
    scene: int
    season: int
    session: int
    acted: tuple[str, ...] = ()


def moment(state: State) -> Moment:
    clock = state.one(Clock)
    return Moment(**{name: getattr(clock, name) for name in Moment.model_fields})


def same_round(then: Moment, now: Moment) -> bool:
    return (then.round, then.scene, then.season) == (now.round, now.scene, now.season)


def aged(label: Label, then: Moment, now: Moment) -> Label | None:
    """What the clock's countdown makes of a label between two moments. None if it runs out."""
    if label.lasts is None or same_round(then, now):
        return label
    if label.span == "rounds" and (then.scene, then.season) != (now.scene, now.season):
        return None
    passed = {
        "rounds": now.round - then.round - label.late,
        "scenes": now.scene - then.scene,
        "sessions": now.session - then.session,
        "seasons": now.season - then.season,
    }[label.span]
    return label.edit(lasts=label.lasts - passed, late=False) if label.lasts > passed else None


def counted_down(changes: Iterable[Change], then: Moment, span: Span, state: State) -> Iterator[Change]:
    """Changes made `then`, with each duration as it now stands, unless more than time has touched it."""
    for change in changes:
        if change.kind != Label.kind or change.after is None or "lasts" not in change.after:
            yield change
            continue
        now, label = moment(state), state.get(Label, change.id)
        # An edit holds only the fields that differ.
        rest = dump(label or Label(id=change.id, text="", span=span))
        after = Label.model_validate(rest | change.after)
        if same_round(then, now) or aged(after, then, now) != label:
            yield change
        elif label:
            before = aged(Label.model_validate(rest | change.before), then, now) if change.before else None
            yield change.edit(before=before and dump(before), after=rest)
