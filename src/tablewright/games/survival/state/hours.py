"""How one character stands to the clock. The `Clock` keeps one of these for each, and all are in minutes."""

from tablewright.kernel.model import Model


class Hours(Model):
    # In hand: the clock has passed them, and the character has yet to say what they did meanwhile.
    spare: int = 0
    # Hours in hand that a day's end has counted as the night. Only a rest can still claim them.
    dozed: int = 0
    # Today's rest, and the part of it that counts toward the next full rest. Fresh harm starts that again.
    eased: int = 0
    toward: int = 0
    # Today's natural recovery has been earned.
    recovered: bool = False
    # Today's share of work that goes by the day.
    worked: int = 0
    # Not minutes: the times that hourly cold has struck today.
    chilled: int = 0
    # Of this downtime.
    spent: int = 0
    # Unconscious so far.
    out: int = 0
    # Passed elsewhere while the character was in a fight. Their hazards and lapses wait for its end.
    stalled: int = 0
