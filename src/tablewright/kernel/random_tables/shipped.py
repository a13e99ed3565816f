"""The oracle and the complications that every table has. They are on no card."""

from typing import NamedTuple

from tablewright.phrase import Phrase, _


class Outcome(NamedTuple):
    words: Phrase
    # How many faces of the table's one die it takes.
    faces: int = 1
    # Dice that say how many, before the words.
    dice: str = ""


class Shipped(NamedTuple):
    id: str
    title: Phrase
    # Its title in the other languages, since a typed title is looked up before the reader is known.
    also: str
    outcomes: tuple[Outcome, ...]


_ANSWERS = (
    _("No, and it is worse than that."),
    _("No."),
    _("No, but something goes your way."),
    _("Yes, but there is a catch."),
    _("Yes."),
    _("Yes, and it is better than that."),
)


def _oracle(*faces: int) -> tuple[Outcome, ...]:
    return tuple(map(Outcome, _ANSWERS, faces))


def _even(*results: Phrase) -> tuple[Outcome, ...]:
    return tuple(map(Outcome, results))


ORACLES = (
    Shipped("shipped-oracle", _("Oracle"), "Oráculo", _oracle(2, 5, 3, 3, 5, 2)),
    Shipped("shipped-likely", _("Likely oracle"), "Oráculo probable", _oracle(1, 2, 2, 4, 8, 3)),
    Shipped("shipped-unlikely", _("Unlikely oracle"), "Oráculo improbable", _oracle(3, 8, 4, 2, 2, 1)),
)
COMPLICATIONS = (
    Shipped(
        "shipped-complications",
        _("Complications"),
        "Complicaciones",
        _even(
            _("Somebody arrives who was not meant to see this."),
            _("A thing that you rely on breaks or runs out."),
            _("There is far less time than you thought."),
            _("The way that you came in is now shut."),
            _("Somebody else got here first, and is not far off."),
            _("An old debt is called in at the worst moment."),
            _("Something that you were told turns out to be false."),
            _("A bystander is in danger, and only you have noticed."),
            _("You have left a trace that leads straight to you."),
            _("What you want is here, but a part of it is missing."),
            _("A friend wants the opposite, and has a good reason."),
            _("It works too well, and draws attention."),
        ),
    ),
    Shipped(
        "shipped-fight",
        _("Complications in a fight"),
        "Complicaciones en una pelea",
        _even(
            _("More of them can be heard coming."),
            _("The light fails, or smoke fills the place."),
            _("The footing gives way under somebody."),
            _("One of them grabs what you came for, and runs."),
            _("Something catches fire, and it is spreading."),
            _("One of them offers terms, and may mean it."),
            _("Somebody harmless wanders in between the sides."),
            _("One of them knows you, and calls you by name."),
        ),
    ),
    Shipped(
        "shipped-road",
        _("Complications on the road"),
        "Complicaciones en el camino",
        _even(
            _("The way ahead is blocked, and the way round is long."),
            _("The weather turns, and shelter is some way off."),
            _("Somebody has been following you since the last stop."),
            _("A stranded traveller asks for more than you can spare."),
            _("Those who hold the crossing want a toll."),
            _("Something was left behind at the last stop."),
            _("The landmarks do not match your directions."),
            _("The place where you meant to rest is already taken."),
        ),
    ),
    Shipped(
        "shipped-talk",
        _("Complications in a conversation"),
        "Complicaciones en una conversación",
        _even(
            _("They want a favor first."),
            _("Somebody is listening at the door."),
            _("They take you for somebody else."),
            _("They have already promised it to your rival."),
            _("They are afraid of somebody in the room."),
            _("A harmless remark of yours gives deep offense."),
            _("They know a thing that you wanted kept quiet."),
            _("They agree, but it is not theirs to decide."),
        ),
    ),
)
SHIPPED = (*ORACLES, *COMPLICATIONS)
