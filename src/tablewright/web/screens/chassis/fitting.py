"""A generated form, cut to fit the character that it is about."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tablewright.games.chassis.state.labels import labels_of
from tablewright.games.chassis.state.reserves import reserves_of
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import EVERYBODY, Sheet, party_of
from tablewright.kernel.fields import fields_of
from tablewright.kernel.forms import Form, Question
from tablewright.phrase import Words, _
from tablewright.present.translation import say
from tablewright.web.http.render import current_language
from tablewright.web.pages.page import Page

Choices = Sequence[tuple[str, Words]]

# Their help says what to type at a command line, where a screen has chips.
_TYPED = ("character", "characters", "roll", "pending", "contest", "to", "weapon", "what", "benefit", "drop")
_SURROUNDINGS = (_("Darkness"), _("Bad weather"), _("Rough ground"), _("Surprise"), _("The upper hand"))


def plain(question: Question) -> Question:
    field = question.field
    if field.name not in _TYPED:
        return question
    return replace(question, field=replace(field, ask=replace(field.ask, help=None)))


def subjects(page: Page, form: Form) -> Choices:
    """Whom the command can be about, if it must be about somebody."""
    for field in fields_of(form.command):
        if field.name == "character" and field.required and field.ask.choices:
            return list(field.ask.choices(page.state, page.viewer))
    return []


def subject_of(page: Page, form: Form, given: Mapping[str, object]) -> str | None:
    ids = [id for id, _name in subjects(page, form)]
    return next((id for id in ids if id == given.get("character") or len(ids) == 1), None)


def _own_choices(page: Page, word: str, who: str) -> dict[str, Choices]:
    state, sheet = page.state, page.state.get(Sheet, who)
    labels = labels_of(state, None if who == EVERYBODY else who)
    choices: dict[str, Choices] = {}
    if word == "unlabel":
        choices["text"] = [(label.text, label.words()) for label in labels]
    if word == "label" and who == EVERYBODY:
        choices["text"] = [(say(words, current_language.get()), words) for words in _SURROUNDINGS]
    if sheet:
        spellings = sheet.spellings()
        rolls = [roll for roll in reversed(state.all(Roll)) if roll.character == who]
        choices["roll"] = [(roll.id, roll.words(state)) for roll in rolls[:8]]
        choices["ability"] = [
            (spelt, each.text) for each, spelt in spellings.items() if each.question == "ability"
        ]
        choices["ally"] = [(ally.id, ally.name) for ally in party_of(state) if ally.id != who]
        choices["reserve"] = [(reserve.id, reserve.words()) for reserve in reserves_of(state, who)]
        choices["quality"] = [(spelt, spelt) for spelt in spellings.values()]
        choices["answers"] = [(spelt, spelt) for each, spelt in spellings.items() if not sheet.shows(each)]
    return choices


def fitted(page: Page, form: Form, who: str | None) -> Form:
    choices = _own_choices(page, form.command.word, who) if who else {}

    def fit(question: Question) -> Question:
        name = question.field.name
        if name in choices and question.field.ask.choices:
            only = choices[name][0][0] if len(choices[name]) == 1 and question.field.required else None
            value = next((id for id, _words in choices[name] if id == question.value), only)
            question = replace(question, choices=choices[name], value=value)
        return plain(question)

    def wanted(question: Question) -> bool:
        name = question.field.name
        switched_off = not page.in_use(form.command.word, name)
        # The desk sends the request that a roll answers.
        return not (switched_off or name == "answering" or (who and name == "character"))

    form.questions = {name: fit(each) for name, each in form.questions.items() if wanted(each)}
    if who:
        form.fixed["character"] = who
        form.subjects = [name for id, name in subjects(page, form) if id == who]
    form.args = form.fixed | {name: each.value for name, each in form.questions.items()}
    return form
