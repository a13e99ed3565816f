"""A form for a roll opens on answers that go through, if changing one pick is enough for that."""

from collections.abc import Callable, Collection, Mapping
from itertools import islice

from tablewright.kernel.command import Rolling
from tablewright.kernel.forms import Form
from tablewright.kernel.revising import Revising
from tablewright.table.view import View

_MOST_TRIES = 16


def goes_through(view: View, form: Form) -> bool:
    return form.first is None and view.allows(form.command.offer(args=form.args))


def workable(
    view: View, form: Form, answered: Callable[[Mapping[str, object]], Form], chosen: Collection[str] = ()
) -> Form:
    """`answered` gives the form with other answers. Those that are `chosen` stay as they are."""
    rolls = issubclass(form.command, Rolling) and not issubclass(form.command, Revising)
    if not (rolls and form.follows) or form.last or form.first or goes_through(view, form):
        return form
    # It is only unfinished, and crafting must not open on dismantling for want of a name.
    if any(each.field.required and each.control == "typed" and not each.texts for each in form.asked):
        return form
    # A pick that may be left alone is an extra, which nobody should get unasked.
    picks = [each for each in form.asked if each.control == "pick" and "" not in dict(each.choices)]
    # The last question is the smallest change: another target comes before another weapon.
    changes = [
        {each.field.name: value}
        for each in reversed(picks)
        for value, _label in each.choices
        if value != each.value and each.field.name not in chosen
    ]
    others = (answered({**form.given, **change}) for change in islice(changes, _MOST_TRIES))
    return next((other for other in others if goes_through(view, other)), form)
