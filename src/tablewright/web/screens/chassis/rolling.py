"""The makings of a roll: qualities as chips, and what can be spent."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tablewright.games.chassis.book.modifiers import with_sort
from tablewright.games.chassis.book.settings import step_of
from tablewright.games.chassis.checks.aiming import (
    counts_in,
    is_sidelined,
    leaves_the_target_open,
    standing_foes,
    usual_foe,
)
from tablewright.games.chassis.checks.check import Check
from tablewright.games.chassis.checks.healers import patients
from tablewright.games.chassis.checks.terms import Terms, legal_values, request_to, usual_value
from tablewright.games.chassis.state.companions import with_lent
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
_PLACED = ("use", "auto", "spell", "semi", "neutraling", "drop", "answering", "roll", "heal")


@dataclass(frozen=True, slots=True)
class Chip:
    text: Words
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
    named = [each for each in roll.factors if each.source == "quality"] if roll else []
    applied = {each.full_key: each.mod for each in named}
    step, letters, found = step_of(page.state), 0, list[Chip]()
    spellings = with_lent(page.state, sheet).spellings()
    for quality in sorted(spellings, key=lambda each: (*_FOREMOST, each.question).index(each.question)):
        text, question = quality.text, quality.question
        counted, spelt = applied.get(quality.full_name), spellings[quality]
        if question != "frame" or counted:
            value = counted or usual_value(page.state, sheet, quality)
            letters += len(text)
            fits = len(found) < _MOST_FOREMOST and letters <= _MOST_LETTERS
            foremost = (question in _FOREMOST and fits) or bool(counted)
            values = legal_values(quality, value, step)
            words = text if spelt == text else with_sort(text, question)
            found.append(Chip(words, spelt, question, value, values, foremost, bool(counted)))
    return found


def purchases(page: Page, sheet: Sheet) -> Iterator[tuple[str, object, Offer]]:
    """Each offered roll that differs from the plain one, as the field and value that make it so."""
    for offer in page.variants(sheet.id, Check.word):
        yield from ((field, value, offer) for field, value in offer.args.items() if field != "character")


def usable(page: Page, sheet: Sheet) -> list[tuple[Reserve, Words]]:
    held = reserves_of(page.state, sheet.id)
    return [
        (each, each.in_full(page.state))
        for each in held
        if any("use" in offer.args for offer in page.about(each.id))
    ]


def next_to_roll(page: Page, sheets: list[Sheet]) -> Sheet:
    """Of a player's characters, one who can roll, and of those, one whom the GM has asked."""

    def unreadiness(sheet: Sheet) -> tuple[bool, bool]:
        able = page.view.allows(Check.offer(args={"character": sheet.id}))
        return not able, request_to(page.state, sheet.id) is None

    return min(sheets, key=unreadiness)


def hidden_rolls(page: Page) -> list[Roll]:
    return [roll for roll in page.state.all(Roll) if roll.sight != "open"]


@dataclass(frozen=True, slots=True)
class Aim:
    """Whom a character's next roll can be pointed at. Nobody is ticked, so a plain tap adds nothing."""

    # A tick belongs to the request that it was made under, and goes with it.
    key: str
    foes: list[Sheet]
    usual: str | None
    patients: list[Sheet]
    # They have fallen, so the roll is made outside the competition.
    aside: bool


def aim(page: Page, sheet: Sheet) -> Aim:
    state, request = page.state, request_to(page.state, sheet.id)
    asked = request.terms if request else Terms()
    contest = counts_in(state, sheet.id, asked)
    foes = standing_foes(state, contest, sheet.id) if leaves_the_target_open(asked) else []
    usual = usual_foe(state, contest, sheet.id)
    if named := [foe for foe in foes if foe.id == asked.stake.target]:
        usual, foes = named[0], foes if page.gm else []
    # A plain request changes nothing about the roll, so what the player had picked stays.
    key = request.id if request and asked != Terms() else "own"
    return Aim(
        key,
        foes * (len(foes) > 1),
        usual.id if usual else None,
        patients(state, sheet),
        is_sidelined(state, sheet),
    )


def rare_terms(page: Page, word: str) -> list[Question]:
    asked = (each for each in page.form(word, {}).folded if each.field.name not in _PLACED)
    # A 0 would be sent, and outweigh a chip for the same field.
    return [replace(question, value=None) if question.field.type is int else question for question in asked]


def session_has_ended(page: Page) -> bool:
    latest = page.feed[0]
    return not latest.undone and any(isinstance(event, SessionEnded) for event in latest.events)
