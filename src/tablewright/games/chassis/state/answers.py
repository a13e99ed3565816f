"""Writing answers on a sheet and erasing them, within the limits."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tablewright.games.chassis.state.sheet import HEADINGS, MOST_IMPORTED, Quality, Sheet, current
from tablewright.kernel.limits import MOST_ENTRIES
from tablewright.kernel.names import folded
from tablewright.kernel.play import Play
from tablewright.phrase import _
from tablewright.refusal import Impossible

LIMITS = {"ability": 4, "disability": 2}
# Questions that take several answers.
LISTS = ("ability", "disability", "nuance")


class Room(NamedTuple):
    """How much a sheet holds. Every look-up of a quality reads all of its letters."""

    answers: int
    letters: int


USUAL_ROOM = Room(MOST_ENTRIES, 200_000)
# For a sheet that the GM brings in, which may be a file of format 1.
IMPORTED_ROOM = Room(MOST_IMPORTED, 1_000_000)

_ORDER = {question: place for place, question in enumerate(HEADINGS)}


def _length(qualities: Iterable[Quality]) -> int:
    return sum(len(each.question) + len(each.text) for each in qualities)


def _refuse_growth(before: Sequence[Quality], after: Sequence[Quality], room: Room) -> None:
    """A sheet that is already past a limit can still be changed."""
    if len(after) > max(room.answers, len(before)) or _length(after) > max(room.letters, _length(before)):
        raise Impossible(
            _(
                "A sheet holds at most {most} answers, of {letters} characters in all. Erase some first.",
                most=f"{room.answers:,}",
                letters=f"{room.letters:,}",
            )
        )


def _slot(quality: Quality) -> tuple[str, str]:
    return quality.question, folded(quality.text) if quality.question in LISTS else ""


def with_answers(
    qualities: tuple[Quality, ...], answers: Sequence[Quality], room: Room = USUAL_ROOM
) -> tuple[Quality, ...]:
    """A list gains an answer; any other question has its answer replaced, or with no text, erased."""
    _refuse_growth(qualities, [each for each in answers if each.text], room)
    slots = {_slot(each): each for each in qualities}
    for new in answers:
        old = slots.get(slot := _slot(new))
        if old is None or (new.question not in LISTS and new.text != old.text):
            slots[slot] = new
    written = [each for each in slots.values() if each.text]
    _refuse_growth(qualities, written, room)
    return tuple(sorted(written, key=lambda each: (_ORDER.get(each.question, len(_ORDER)), each.gained)))


def _counted(qualities: Iterable[Quality], question: str) -> int:
    return sum(each.question == question and not each.gained for each in qualities)


def blanks_for(sheet: Sheet | None, question: str) -> int:
    """How many more abilities or disabilities the limits of creation allow."""
    return LIMITS[question] - _counted(sheet.qualities if sheet else (), question)


def write(play: Play, sheet: Sheet, answers: Sequence[Quality], room: Room = USUAL_ROOM) -> Sheet:
    sheet = current(play, sheet)
    qualities = with_answers(sheet.qualities, answers, room)
    vetoed, lost = {*map(folded, sheet.vetoed)}, {*map(folded, sheet.lost)}
    if vetoed or lost:
        lost -= {folded(name) for each in sheet.qualities for name in (each.text, each.full_name)}
        for answer in answers:
            keys = {folded(answer.text), folded(answer.full_name)}
            play.rule(
                keys.isdisjoint(vetoed),
                _("The GM vetoed “{quality}”. Write something else.", quality=answer.text),
            )
            play.rule(
                keys.isdisjoint(lost),
                _("“{quality}” was lost in play. The GM can give it back.", quality=answer.text),
            )
    for question, most in LIMITS.items():
        play.rule(
            _counted(qualities, question) <= max(most, _counted(sheet.qualities, question)),
            _("A character starts with at most 4 abilities and 2 disabilities. The GM can qualify more."),
        )
    return play.put(sheet.with_qualities(qualities))


def erase(play: Play, sheet: Sheet, qualities: Collection[Quality]) -> None:
    sheet, gone = current(play, sheet), set(qualities)
    play.put(sheet.with_qualities(tuple(each for each in sheet.qualities if each not in gone)))
