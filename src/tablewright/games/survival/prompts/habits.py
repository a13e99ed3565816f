"""What a character did last, as a form's first answers, so that doing it again is one tap."""

from tablewright.games.survival.state.roll_records import Roll
from tablewright.kernel.state import State


def habits(state: State, word: str, character: object) -> dict[str, object]:
    for trial in (roll.trial for roll in reversed(state.all(Roll)) if roll.trial.purpose == word):
        if trial.character == character and word == "test":
            return {"skill": trial.skill}
        if trial.attacker == character and word == "attack":
            return {"weapon": trial.item, "skill": trial.options.get("skill"), "targets": trial.victim}
    return {}
