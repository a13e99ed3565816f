"""What Chassis's edit forms overwrite."""

from tablewright.games.chassis.book.settings import QUESTIONS, Settings
from tablewright.games.chassis.state.answers import LISTS
from tablewright.games.chassis.state.sheet import HEADINGS, Sheet
from tablewright.kernel.editor import Editor, Values
from tablewright.kernel.state import State

_FOR_THE_DICE = ("critical", "fumble", "hyperbole", "average", "step")


def _answers(state: State, args: Values) -> Values:
    if not (sheet := state.get(Sheet, str(args.get("character")))):
        return {}
    added = {each.question: each.text for each in sheet.qualities if each.question not in HEADINGS}
    return {key: "".join(sheet.answers(key)) for key in QUESTIONS if key not in LISTS} | {"answer": added}


def _fittings(state: State, args: Values) -> Values:
    if not (sheet := state.get(Sheet, str(args.get("character")))):
        return {}
    return sheet.model_dump(include={"hp", "weapon", "armour", "caster"}) | {"hide_hp": sheet.hp_hidden}


def _settings(state: State, args: Values) -> Values:
    return state.one(Settings).model_dump(include={"base", "frame", "extreme", "recovery", *_FOR_THE_DICE})


EDITORS = {
    "fill": Editor(_answers, ("character",)),
    "adjust": Editor(_fittings, ("character",), blank=("hp", "hide_hp", "weapon", "armour", "caster")),
    "settings": Editor(_settings, blank=_FOR_THE_DICE),
}
# These write down something new, and throw and spend nothing.
ADDERS = ("add-character", "question", "qualify")
