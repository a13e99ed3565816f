"""Which roll a command is about."""

from collections.abc import Callable
from typing import Annotated, Any

from tablewright.games.survival.state.roll_records import Roll
from tablewright.games.survival.state.survivor import Survivor, refuse_hidden
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask
from tablewright.kernel.forms import Form
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, sense
from tablewright.refusal import Impossible


def _rolls(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    named = ((roll, state.get(Survivor, roll.trial.character)) for roll in reversed(state.all(Roll)))
    return [(roll.id, roll.trial.heading(who.name)) for roll, who in named if who]


WhichRoll = Annotated[str | None, Ask(sense("noun", "Roll"), _("By default, the latest."), choices=_rolls)]


def refuse_exposure(play: Play, roll: Roll) -> None:
    """A character may have been hidden, or shown, since the roll."""
    characters = [play.state.get(Survivor, id) for id in (roll.trial.character, roll.trial.target)]
    if roll.trial.secrecy != "secret":
        if any(each.hidden for each in characters if each):
            play.gm_only(_("Play has moved on. Only the GM can change that effect now."))
        refuse_hidden(*characters)
    elif not roll.held and not all(each.hidden for each in characters if each):
        raise Impossible(_("That roll was made out of sight. Reveal it first."))


def ask_roll(form: Form, fits: Callable[[Any], object] = bool) -> tuple[Roll, Survivor] | None:
    among = [choice for choice in form.choices("roll") if fits(form.state.get(Roll, choice.value))]
    roll = form.state.get(Roll, form.pick("roll", among[:12]))
    if not (roll and (who := form.state.get(Survivor, roll.trial.character))):
        return None
    form.subjects.append(roll.trial.heading(who.name))
    return roll, who
