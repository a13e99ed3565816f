"""The makings of a roll: qualities as chips, and what can be spent."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tablewright.games.chassis.book.settings import step_of
from tablewright.games.chassis.checks.check import Check
from tablewright.games.chassis.checks.circumstances import aimed
from tablewright.games.chassis.checks.terms import legal_values, request_to, usual_value
from tablewright.games.chassis.state.companions import with_lent
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.degree import Stake
from tablewright.games.chassis.state.reserves import Reserve, reserves_of
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.command import Offer
from tablewright.kernel.event import SessionEnded
from tablewright.kernel.forms import Question
from tablewright.phrase import Words
from tablewright.web.pages.page import Page

# The GM is sent these for every character after every command. The rest wait in the fold.
_MOST_FOREMOST, _MOST_LETTERS = 24, 2_000
_FOREMOST = ("ability", "disability", "archetype", "nuance")
# The rare fields of a roll that have a control of their own elsewhere on its form, or need none.
_PLACED = ("use", "auto", "spell", "semi", "neutraling", "drop", "answering", "roll")


@dataclass(frozen=True, slots=True)
class Chip:
    text: str
    # What a command calls it.
    spelling: str
    question: str
    value: str
    # What its value can be stepped through, lowest first.
    values: tuple[str, ...]
    foremost: bool
    # The roll being amended has it already.
    applied: bool


def chips(page: Page, sheet: Sheet, roll: Roll | None = None) -> list[Chip]:
    applied = {each.name: each.mod for each in roll.factors if each.source == "quality"} if roll else {}
    step, letters, found = step_of(page.state), 0, list[Chip]()
    spellings = with_lent(page.state, sheet).spellings()
    for quality in sorted(spellings, key=lambda each: (*_FOREMOST, each.question).index(each.question)):
        text, question = quality.text, quality.question
        if question != "frame" or text in applied:
            value = applied.get(text) or usual_value(page.state, sheet, quality)
            letters += len(text)
            fits = len(found) < _MOST_FOREMOST and letters <= _MOST_LETTERS
            foremost = (question in _FOREMOST and fits) or text in applied
            values = legal_values(quality, value, step)
            found.append(Chip(text, spellings[quality], question, value, values, foremost, text in applied))
    return found


def purchases(page: Page, sheet: Sheet) -> Iterator[tuple[str, object, Offer]]:
    """Each offered roll that differs from the plain one, as the field and value that make it so."""
    for offer in page.variants(sheet.id, Check.word):
        yield from ((field, value, offer) for field, value in offer.args.items() if field != "character")


def usable(page: Page, sheet: Sheet) -> list[tuple[Reserve, Words]]:
    held = reserves_of(page.state, sheet.id)
    return [
        (each, each.words()) for each in held if any("use" in offer.args for offer in page.about(each.id))
    ]


def hidden_rolls(page: Page) -> list[Roll]:
    return [roll for roll in page.state.all(Roll) if roll.sight != "open"]


def usual_target(page: Page, sheet: Sheet, contest: Contest) -> str | None:
    request = request_to(page.state, sheet.id)
    return aimed(page.state, sheet, request.terms.stake if request else Stake(), contest).target


def rare_terms(page: Page, word: str) -> list[Question]:
    asked = (each for each in page.form(word, {}).folded if each.field.name not in _PLACED)
    # A 0 would be sent, and outweigh a chip for the same field.
    return [replace(question, value=None) if question.field.type is int else question for question in asked]


def session_has_ended(page: Page) -> bool:
    latest = page.feed[0]
    return not latest.undone and any(isinstance(event, SessionEnded) for event in latest.events)
