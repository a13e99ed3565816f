"""A live table for two role-playing games, and an exact dice calculator."""

# Importing `typing` for this one name would cost more than the rest of the package's import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from tablewright.calls import odds, roll
    from tablewright.dice.odds import Odds
    from tablewright.dice.throwing import Throw
    from tablewright.refusal import Refusal

__all__ = ["Odds", "Refusal", "Throw", "odds", "roll"]

_HOMES = {
    "odds": "calls",
    "roll": "calls",
    "Odds": "dice.odds",
    "Throw": "dice.throwing",
    "Refusal": "refusal",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'tablewright' has no attribute {name!r}")
    if name == "odds":
        # `calls` leaves these to the first call, for the sake of `roll`; whoever names `odds` wants them.
        __import__("tablewright.dice.contests")
    globals()[name] = found = getattr(__import__(f"tablewright.{_HOMES[name]}", fromlist=[name]), name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
