"""The six outcomes of a roll."""

from typing import Literal

Outcome = Literal["critical", "success", "neutral", "hyperbole", "failure", "fumble"]
OUTCOMES: tuple[Outcome, ...] = ("critical", "success", "neutral", "hyperbole", "failure", "fumble")

# What a throw's conditions set off, as bits. A critical and a fumble at once are a hyperbole.
CRITICAL = 1
FUMBLE = 2
HYPERBOLE = CRITICAL | FUMBLE
AGAIN = 4
# Marks the stand-in for everything past the end of an endless roll's listed totals.
BEYOND = 8
# The first conditional addition; the next ones take the bits above it.
OPEN = 16
SPECIALS: tuple[Outcome | None, ...] = (None, "critical", "fumble", "hyperbole")


def judge(margin: int, special: Outcome | None = None) -> tuple[Outcome, int]:
    """The outcome and degree of a total that is `margin` above the average."""
    if special is None:
        return ("success" if margin > 0 else "failure" if margin < 0 else "neutral"), margin
    if special == "critical":
        return special, max(margin, 1)
    return special, min(margin, -1) if special == "fumble" else 0
