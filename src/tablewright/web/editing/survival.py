"""What Survival's edit forms overwrite."""

from tablewright.games.survival.book.rulings import RULINGS
from tablewright.games.survival.sheets.items import EditItem, spelling
from tablewright.games.survival.state.settings import Settings, listed
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.world import Clock, Place
from tablewright.kernel.editor import Editor, Values
from tablewright.kernel.names import folded
from tablewright.kernel.state import State


def _who(state: State, args: Values) -> Survivor | None:
    return state.get(Survivor, str(args.get("character")))


def _sheet(state: State, args: Values) -> Values:
    written = {"skills", "armor", "rating", "notes", "side", "wounds_hidden", "ratings_hidden", "slots"}
    return who.model_dump(include=written) if (who := _who(state, args)) else {}


def _item(state: State, args: Values) -> Values:
    who = _who(state, args)
    item = who.items.get(spelling(who, str(args.get("item", "")))) if who else None
    return item.model_dump(include=set(EditItem.model_fields)) if item else {}


def _power(state: State, args: Values) -> Values:
    who, typed = _who(state, args), folded(str(args.get("power", "")))
    powers = who.powers.items() if who else ()
    return next((power.model_dump() for name, power in powers if folded(name) == typed), {})


def _ruling(state: State, args: Values) -> Values:
    if not (ruling := RULINGS.get(key := str(args.get("setting")))):
        return {}
    is_list = isinstance(ruling.default, str) and not (ruling.options or ruling.skill)
    return {"value": listed(state, key) if is_list else state.one(Settings).value(key)}


def _zones(state: State, args: Values) -> Values:
    zones = state.one(Place).zones
    return {"names": list(zones), "hindrances": {zone: n for zone, n in zones.items() if n}}


def _clock(state: State, args: Values) -> Values:
    clock = state.one(Clock)
    return {"day": clock.day, "time": clock.time}


EDITORS = {
    "edit-character": Editor(_sheet, ("character",), blank=("side",)),
    "item": Editor(_item, ("character", "item"), blank=("quality",), resets={"magazine": "loaded"}),
    "set-power": Editor(_power, ("character", "power")),
    "setting": Editor(_ruling, ("setting",)),
    "zones": Editor(_zones),
    "set-clock": Editor(_clock, blank=("day", "time")),
}
# These write down something new, and throw and spend nothing.
ADDERS = ("add-character", "add-foe", "define-task")
