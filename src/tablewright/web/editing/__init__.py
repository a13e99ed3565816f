"""Edit forms, which write only what was edited, and never over a change that they did not show.

`ui.form` puts the values that a form was opened with in its `_was`. The page sends only the controls that
were touched, each with its part of `_was`. They are merged with the table's values as the command is decided.
"""

from collections.abc import Callable

from starlette.datastructures import FormData

from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Command
from tablewright.kernel.editor import Values
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.web.editing.merging import Clash, Merge, spelled
from tablewright.web.forms.posted import json_args
from tablewright.web.http.access import text_in
from tablewright.web.http.render import templates
from tablewright.web.pages.page import Page


def sent_by_enter(page: Page, word: str) -> bool:
    """Only a command that writes down what was typed. Any other waits for its button."""
    command = page.game.command(word)
    return command.only_adds or command.editor is not None


def opened_with(page: Page, word: str, fixed: Values) -> Values | None:
    """A form's `_was`, or None if it is no edit form."""
    if not (editor := page.game.command(word).editor):
        return None
    return {name: spelled(value) for name, value in editor.present(page.state, fixed).items()}


def merging(command: type[Command], posted: Values, form: FormData) -> Callable[[State], Values] | None:
    """What gives an edit form's arguments, from the state as its seat sees it. None for any other form."""
    if "_was" not in form or not (editor := command.editor):
        return None
    was, settled = (json_args(text_in(form, name)) for name in ("_was", "_settled"))
    return lambda state: Merge(command, editor, was, settled).edits(posted, editor.present(state, posted))


def clash_in_words(clash: Clash, state: State, viewer: Viewer) -> tuple[Words, Words, Words]:
    """What it is about, the table's value and the form's."""
    names: dict[str, Words] = dict(clash.field.choices(state, viewer))
    if clash.key:
        about = _("{field}: {key}", field=clash.field.ask.label, key=names.get(clash.key, clash.key))
        return about, clash.theirs, clash.mine
    if clash.field.type is bool:
        names = {"true": _("Yes"), "false": _("No")}
    return clash.field.ask.label, names.get(clash.theirs, clash.theirs), names.get(clash.mine, clash.mine)


templates.globals.update(opened_with=opened_with, sent_by_enter=sent_by_enter)
