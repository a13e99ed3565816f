"""The three ways to say no. A refusal names the cause and the mend, and changes nothing."""

from __future__ import annotations

from tablewright.phrase import Words


class Refusal(Exception):
    """Something asked for was not done. `str()` gives the reason in English."""

    kind: str

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.words = words


class Unreadable(Refusal):
    """The request could not be understood."""

    kind = "unreadable"


class Impossible(Refusal):
    """The request was understood, and cannot be done by anyone."""

    kind = "impossible"


class AgainstTheRules(Refusal):
    """A rule of the game forbids it. The GM may override this kind."""

    kind = "against-the-rules"


class NotAllowed(Impossible):
    """This seat may not do it; another might."""

    kind = "not-allowed"
