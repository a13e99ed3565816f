"""Which circumstances can apply to a test at all. A form offers no others, though a command takes any."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from tablewright.games.survival.book.circumstances import weight_in
from tablewright.games.survival.rolls import boons, reasons
from tablewright.games.survival.sheets.items import kit_of
from tablewright.games.survival.state.fights import side_of
from tablewright.games.survival.state.roll_records import Trial
from tablewright.games.survival.state.survivor import Survivor, standing
from tablewright.games.survival.state.world import Place
from tablewright.kernel.command import Reason
from tablewright.kernel.state import State

# The table counts these whenever they hold. Ticked, each would skip its price or claim what is not so.
_COUNTED = frozenset(
    {"on-self", "aimed", "burst", "recoil", "called-shot", "full-defence", "human-shield"}
    | {"opportunity", "practised", "contact", "trained-animal"}
)
_TOOLS = ("superior-tool", "inferior-tool", "inappropriate-tool", "improvised-tools", "off-hand")
_BARE_HANDED = ("initiative", "ambush", "pass", "maneuver", "power")
_TOOLLESS_SKILLS = ("Persuade", "Stealth", "Acrobatics")
_GANG = 3
# With one of a row counted, the others cannot be so.
_EXCLUSIVE = (
    {"superior-tool", "inferior-tool", "inappropriate-tool", "improvised-tools"},
    {"point-blank", "long-range"},
    {"point-blank", "out-of-range"},
    {"large-target", "small-target"},
    {"no-equipment", "encumbered"},
    {"swimsuit", "clothed"},
    {"swimsuit", "boots"},
    {"darkness", "bright-light"},
    {"obstacles", "nowhere-to-hide"},
    {"many-holds", "flat-wall"},
    {"right-facility", "wrong-location"},
    {"small-object", "large-object"},
)


def _needs_a_tool(state: State, trial: Trial, key: str) -> bool:
    who = state.get(Survivor, trial.attacker)
    if trial.purpose == "attack":
        # The attack's own option takes the Quick Action. A foe's weapons are seldom on its sheet.
        return key != "off-hand" and bool(who and not who.played)
    if trial.item and who and key != "off-hand":
        # Its quality is on the sheet, so all that is left to judge is whether it suits the work.
        right_kit = trial.purpose == "grenade" or trial.item == kit_of(who, trial.subject or "?")
        return key in ("inappropriate-tool", "improvised-tools") and not right_kit
    bodily = trial.subject in ("hold-breath", "jump", "swim")
    return not (bodily or trial.purpose in _BARE_HANDED or trial.skill in _TOOLLESS_SKILLS)


def _numbers(state: State, who: Survivor) -> int:
    return state.worked_out(_heads)[side_of(state, who)]


def _heads(state: State) -> Counter[str]:
    return Counter(side_of(state, each) for each in standing(state))


def _face_to_face(attacker: Survivor, victim: Survivor) -> bool:
    return attacker.id in (victim.engaging, victim.grappler) or attacker.grappler == victim.id


def _in_a_brawl(state: State, attacker: Survivor, victim: Survivor) -> bool:
    """Whether anybody else is near enough to the victim to be hit instead."""
    others = (each for each in standing(state) if each.id not in (attacker.id, victim.id))
    return any(each.zone == victim.zone for each in others)


def _apart(state: State, attacker: Survivor, victim: Survivor) -> float | None:
    return state.one(Place).apart(attacker.zone, victim.zone)


_BETWEEN: Mapping[str, Callable[[State, Survivor, Survivor], object]] = {
    "point-blank": lambda state, attacker, victim: not _apart(state, attacker, victim),
    "long-range": lambda state, attacker, victim: _apart(state, attacker, victim) != 0,
    "out-of-range": lambda state, attacker, victim: _apart(state, attacker, victim) != 0,
    "into-melee": _in_a_brawl,
    "three-on-one": lambda state, attacker, victim: _numbers(state, attacker) >= _GANG,
    "outnumbered": lambda state, attacker, victim: _numbers(state, victim) >= _GANG,
    "unaware-target": lambda state, attacker, victim: not _face_to_face(attacker, victim),
    "cover": lambda state, attacker, victim: victim.grappler != attacker.id,
}


def _can_apply(state: State, trial: Trial, key: str) -> bool:
    if key in boons.BOONS:
        return any(factor.key == key for factor in boons.on_offer(state, trial))
    if key in _COUNTED or not weight_in(trial.contexts, key):
        return False
    if key in _TOOLS:
        return _needs_a_tool(state, trial, key)
    who = state.get(Survivor, trial.character)
    if key in ("exhausted", "privation"):
        return bool(who and who.has(key))
    if key == "wounded":
        return bool(who and who.wounds)
    if key == "assisted":
        return trial.purpose != "initiative" and trial.subject != "hold-breath"
    attacker, victim = state.get(Survivor, trial.attacker), state.get(Survivor, trial.victim)
    if key in _BETWEEN and attacker and victim:
        return bool(_BETWEEN[key](state, attacker, victim))
    return True


def possible(state: State, trials: Sequence[Trial], keys: Sequence[str]) -> list[str]:
    """A circumstance counts for every test of its command, so it must be able to apply to each."""
    counted = [{factor.key for factor in reasons.gathered(state, trial)} for trial in trials]
    always = set.intersection(*counted) if counted else set()
    ruled_out = always.union(*(row for row in _EXCLUSIVE if row & always))
    ruled_out |= set() if boons.goes_round(state, trials) else {"morale"}
    return [key for key in keys if key not in ruled_out and all(_can_apply(state, t, key) for t in trials)]


def as_offered(state: State, trial: Trial, keys: Sequence[str]) -> list[Reason]:
    factors = [*(f for f in boons.on_offer(state, trial) if f.key in keys), *reasons.fitted(trial, keys)]
    felt = reasons.as_defended(factors) if trial.defending else factors
    return [reasons.as_reason(factor, trial) for factor in felt]


def fitting(state: State, trials: Sequence[Trial]) -> list[Reason]:
    """The few that are worth offering, likeliest first."""
    if not trials:
        return []
    earned = [reasons.as_reason(factor, trials[0]) for factor in boons.on_offer(state, trials[0])]
    likely = [*earned, *reasons.fitting(state, trials[0])]
    keys = possible(state, trials, [reason.key or "" for reason in likely])
    return [reason for reason in likely if reason.key in keys]
