"""Counting a test's advantages and disadvantages."""

from collections.abc import Iterable, Iterator, Mapping

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.charts import GENERAL, general_chart, labels_of
from tablewright.games.survival.book.circumstances import CONTEXTS, ORDINARY, circumstance_label, weight_in
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import DEFENCES, RANGES
from tablewright.games.survival.state.roll_records import Factor, Trial
from tablewright.games.survival.state.settings import chosen, holds, number
from tablewright.games.survival.state.survivor import Edge, Survivor, in_sight
from tablewright.games.survival.state.world import Place, Standing
from tablewright.kernel.command import Reason
from tablewright.kernel.glossary import Ruling, Term
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible

_MOST_NET = 500
_GANG = 3
_PLAIN = {"advantage": 1, "disadvantage": 2}
_OBSCURING = ("darkness", "fog", "smoke")
_AILMENTS = ("exhausted", "privation", "wounded")
# The table works the others out from the state, or from the attack's own options.
_IN_COMBAT = ["good-position", "bad-position", "from-behind", "unaware-target", "point-blank", "cover"]

_OWN_STATES: Mapping[str, str] = {
    **{key: key for key in ("blindness", "in-water", "encumbered", "restrained", "distracted")},
    "fast-moving": "fast-attacker",
    "hiding": "unaware-target",
}
_TARGET_STATES: Mapping[str, str] = {
    "prone": "prone-target",
    "unaware": "unaware-target",
    **dict.fromkeys(("restrained", "grappled", "unconscious", "dying"), "restrained-target"),
    "cover": "cover",
    "full-defence": "full-defence",
    "large": "large-target",
    "small": "small-target",
    "fast-moving": "fast-target",
}
# The skills that a wound in each part hinders. The keys of `DEFENCES` are the attack skills.
_PARTS: Mapping[str, tuple[str, ...]] = {
    "arm": (*DEFENCES, "Athletics", "Medicine", "Muscular", "Sleight of Hand", "Technicals"),
    "leg": ("Acrobatics", "Athletics", "Stealth"),
    "head": ("Investigation", "Knowledge", "Mastery Level", "Persuade", "Survival"),
    "torso": ("Athletics", "Muscular"),
}


def fitted(trial: Trial, keys: Iterable[str], *, versus: bool = False) -> Iterator[Factor]:
    """Those circumstances that bear on this kind of test."""
    for key in keys:
        if weight := weight_in(trial.contexts, key):
            yield Factor(key=key, weight=weight, versus=versus)


def edges_for(who: Survivor, trial: Trial) -> list[Edge]:
    return [
        edge
        for edge in who.edges
        if edge.skill in (None, trial.skill)
        and weight_in(trial.contexts, edge.key)
        and edge.key not in trial.struck
        and not trial.defending
    ]


def shield_of(state: State, who: Survivor) -> Survivor | None:
    shield = in_sight(state, who.shield)
    return shield if shield and (shield.down or shield.grappler == who.id) else None


def _ailments(state: State, who: Survivor, trial: Trial, handling: str) -> Iterator[str]:
    if chosen(state, "fatigue-effect") == handling:
        yield from (key for key in ("exhausted", "privation") if who.has(key))
    if (
        trial.purpose != "recovery"
        and chosen(state, "wound-effect") == handling
        and any(trial.skill in used and who.hurt_in(part) for part, used in _PARTS.items())
    ):
        yield "wounded"


def _site(who: Survivor, trial: Trial) -> str | None:
    """The zone in which a test happens. A trap's victim may have run on, and travellers leave every zone."""
    if "travel" in trial.contexts:
        return None
    return ("trap" in trial.options and trial.options["zone"]) or who.zone


def _in_effect(state: State, who: Survivor, zone: str | None) -> Iterator[Standing]:
    return (each for each in state.all(Standing) if each.covers(who, zone))


def _obscuring(state: State, who: Survivor, zone: str | None) -> list[str]:
    """What keeps somebody from seeing into a zone."""
    around = _in_effect(state, who, zone)
    return [each.circumstance for each in around if each.weight is None and each.circumstance in _OBSCURING]


def _own(state: State, who: Survivor, trial: Trial) -> Iterator[Factor]:
    keys = [key for condition, key in _OWN_STATES.items() if condition in who.conditions]
    keys += _ailments(state, who, trial, "apply")
    if (tool := who.items.get(trial.item or "")) and tool.quality in ("superior", "inferior"):
        keys.append(f"{tool.quality}-tool")
    if "blast" in trial.contexts:
        keys += [key for key in ("cover", "full-defence") if who.has(key)]
        keys += ["human-shield"] * bool(shield_of(state, who))
    if "melee" in trial.contexts and len(_engaging(state, who)) >= _GANG:
        keys.append("outnumbered")
    if trial.purpose == "grenade":
        keys += _obscuring(state, who, trial.options.get("zone"))
    for each in _in_effect(state, who, _site(who, trial)):
        if each.weight is None:
            keys.append(each.circumstance)
        elif each.weight and "action" in trial.contexts:
            yield Factor(key=each.circumstance, weight=each.weight)
    yield from fitted(trial, keys)
    edges = edges_for(who, trial)
    for key in dict.fromkeys(edge.key for edge in edges):
        yield Factor(key=key, weight=sum(edge.weight for edge in edges if edge.key == key))


def _engaging(state: State, target: Survivor) -> set[str]:
    engaged = state.worked_out(_engagements).get(target.id, ())
    return {each.id for each in engaged if each.zone == target.zone}


def _engagements(state: State) -> dict[str, list[Survivor]]:
    found: dict[str, list[Survivor]] = {}
    for who in state.all(Survivor):
        if who.engaging and not (who.hidden or who.down):
            found.setdefault(who.engaging, []).append(who)
    return found


def range_between(state: State, who: Survivor, zone: str | None) -> str:
    zones = state.one(Place).apart(who.zone, zone)
    if zones == 0 and holds(state, "point-blank"):
        return "close"
    reaching = (reach for reach in ("short", "long") if (zones or 0) <= number(state, f"{reach}-zones"))
    return next(reaching, "beyond")


def versus(state: State, who: Survivor, target: Survivor, trial: Trial) -> Iterator[Factor]:
    """What the target's state, surroundings and distance do to an attack."""
    keys = [key for condition, key in _TARGET_STATES.items() if condition in target.conditions]
    if who.hidden and not target.hidden:
        keys.append("unaware-target")
    if shield_of(state, target):
        keys.append("human-shield")
    if len(_engaging(state, target) | {who.id}) >= _GANG:
        keys.append("three-on-one")
    keys += _obscuring(state, who, target.zone)
    distances = list(RANGES)
    distance = trial.options.get("range") or range_between(state, who, target.zone)
    keys += {"close": ["point-blank"], "short": []}.get(distance, ["long-range"])
    if distances.index(distance) > distances.index(trial.options.get("reach", "long")):
        keys.append("out-of-range")
    return fitted(trial, keys, versus=True)


def gathered(state: State, trial: Trial) -> tuple[Factor, ...]:
    """Everything but the rating tier. A defence was counted when the attack was declared."""
    return state.asked_again(_gathered, trial)


def _gathered(state: State, trial: Trial) -> tuple[Factor, ...]:
    who, target = state.get(Survivor, trial.character), state.get(Survivor, trial.target)
    implied: list[Factor] = []
    if who and not trial.defending:
        implied += _own(state, who, trial)
        if target and "combat" in trial.contexts:
            implied += versus(state, who, target, trial)
    return once([*implied, *trial.given])


def once(factors: Iterable[Factor]) -> tuple[Factor, ...]:
    """One fact counts once, however many ways it was mentioned."""
    strongest: dict[str, Factor] = {}
    for factor in factors:
        # One that was also named stays when the target is changed.
        rivals = strongest.get(factor.key, factor), factor
        strongest[factor.key] = max(rivals, key=lambda each: (abs(each.weight), not each.versus))
    # The plain counts come last, so that one added by an amendment stands where it would have.
    return tuple(sorted(strongest.values(), key=lambda each: _PLAIN.get(each.key, 0)))


def flipped(factors: Iterable[Factor]) -> tuple[Factor, ...]:
    """The same facts, as the other side of an attack feels them."""
    swap = {"advantage": "disadvantage", "disadvantage": "advantage"}
    return once(each.edit(key=swap.get(each.key, each.key), weight=-each.weight) for each in factors)


def as_defended(factors: Iterable[Factor]) -> Iterator[Factor]:
    """Circumstances named for a defence are those of the attack, but an ailment or a boon is the roller's."""
    for factor in factors:
        yield from (factor,) if factor.key in (*_AILMENTS, *CONTEXTS["boon"]) else flipped([factor])


def counting(state: State, trial: Trial, factors: Iterable[Factor]) -> tuple[Factor, ...]:
    """The rating tier and those factors that are not struck out."""
    tier = odds.tier(trial.rating, trial.difficulty, number(state, "tier-step"))
    if "combat" in trial.contexts and not holds(state, "counted-once"):
        # The screen lists these from both sides of the attack.
        twice = "cover" if "ranged" in trial.contexts else "three-on-one"
        factors = (each.edit(weight=2 * each.weight) if each.key == twice else each for each in factors)
    listed = (Factor(key="rating", weight=tier), *factors)
    return tuple(factor for factor in listed if factor.weight and factor.key not in trial.struck)


def net_of(state: State, trial: Trial, factors: Iterable[Factor]) -> int:
    weights = [factor.weight for factor in counting(state, trial, factors)]
    mixed = min(weights, default=0) < 0 < max(weights, default=0)
    net = 0 if mixed and chosen(state, "cancelling") == "outright" else sum(weights)
    if cap := number(state, "stacking-cap"):
        net = max(-cap, min(cap, net))
    if abs(net) > _MOST_NET:
        raise Impossible(_("That would take over {most} dice. Check the numbers.", most=_MOST_NET))
    return net


def as_reason(factor: Factor, trial: Trial) -> Reason:
    key, label = None if factor.key == "rating" else factor.key, circumstance_label(factor.key)
    if trial.defending and (
        key in ("good-position", "bad-position") or (key in _AILMENTS and factor.weight > 0)
    ):
        label = _("Attacker: {reason}", reason=label)
    return Reason(label, f"{factor.weight:+}", key)


def fitting(state: State, trial: Trial) -> list[Reason]:
    """The few circumstances worth offering for this test, likeliest first. `--with` takes their keys."""
    who, target = state.get(Survivor, trial.character), state.get(Survivor, trial.target)
    # A defence counts nothing of the defender's by itself, so that the odds are the same whoever rolls.
    handlings = ("suggest", "apply") if trial.defending else ("suggest",)
    keys = [key for handling in handlings if who for key in _ailments(state, who, trial, handling)]
    if target and (target.engaging or _engaging(state, target)):
        keys.append("into-melee")
    particular = [key for context in trial.contexts if context not in ORDINARY for key in CONTEXTS[context]]
    if "combat" in trial.contexts:
        particular = _IN_COMBAT
    keys += particular + (["assisted", "inappropriate-tool", "distracted"] if len(particular) < 4 else [])
    counted = {factor.key for factor in gathered(state, trial)}
    offered = tuple(fitted(trial, (key for key in dict.fromkeys(keys) if key not in counted)))
    return [as_reason(factor, trial) for factor in (as_defended(offered) if trial.defending else offered)]


TERMS = terms_under(
    _("Tests"),
    3,
    Term(
        _("Advantages"),
        _(
            "Reasons for a test to go well, such as skill, help, fine tools or a good position. Each "
            "makes a good result likelier. The table counts those that follow from what it knows, and "
            "shows them with the odds before you roll."
        ),
        play="test Ruth Persuade --difficulty 5 --with good-arguments; "
        "test Ruth Stealth --difficulty 2 --advantage 1",
        also="adv, player have good arguments, superior quality tool, attacking 3 vs 1, "
        "attacking an unaware opponent, attacking from behind, opponent prone, "
        "aiming during previous round, stacking",
        lists=labels_of(GENERAL, 1),
        charts=(general_chart(_("What helps"), 1),),
        rulings=(
            *ruled("advantage cancelling stacking-cap counted-once"),
            Ruling(_("Whoever is attacked by someone in hiding, or by a hidden foe, counts as unaware.")),
            Ruling(_("Three on one is judged from who last struck whom in melee.")),
        ),
    ),
    Term(
        _("Disadvantages"),
        _(
            "Reasons for a test to go badly, such as poor light, poor tools, a heavy pack or a hard "
            "target. Each makes a bad result likelier. The GM can set one for the whole scene, and "
            "strike out any that should not count."
        ),
        play="circumstance darkness; test Ruth Investigation --difficulty 2 --without darkness; "
        "amend --disadvantage 1",
        also="dis, circumstance, dark, inferior quality tool, using off-hand, attacked 3 vs 1, "
        "opponent behind cover, firing outside weapon range, target at long range",
        lists=labels_of(GENERAL, -1),
        charts=(general_chart(_("What hinders"), -1),),
        rulings=(
            *ruled("advantage cancelling stacking-cap counted-once"),
            Ruling(
                _(
                    "What is set for the scene has no bearing on resisting harm, recovery, Mastery or "
                    "learning. Firing into melee is offered, and is not applied by itself."
                )
            ),
            Ruling(
                _(
                    "What is set for one zone counts in the tests that happen there, so it does not count "
                    "in travel. Darkness, fog and smoke also hinder an attack on somebody in that zone, "
                    "and a grenade that is thrown into it."
                )
            ),
        ),
    ),
)
