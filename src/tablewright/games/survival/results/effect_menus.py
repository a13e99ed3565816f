"""The menus of exceptional and catastrophic effects, and who picks from them."""

from collections.abc import Mapping

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.state.roll_records import Roll
from tablewright.games.survival.state.settings import chosen
from tablewright.kernel.audience import Viewer
from tablewright.kernel.glossary import Chart, Ruling, Term
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, _

ON_A_HIT: Mapping[str, Phrase] = {
    "critical-wound": _("Critical wound"),
    "chosen-wound": _("Choose the wound's place"),
}
EXCEPTIONAL: Mapping[str, Phrase] = {
    "faster": _("Done faster"),
    "silent": _("Done silently"),
    "subtle": _("Hardly noticed"),
    "opponent-catastrophe": _("Catastrophe for the opponent"),
    "ally-opportunity": _("Opportunity for an ally"),
    "ally-advantage": _("Advantage for an ally doing the same"),
    "impress": _("Impress the onlookers"),
    "taunt": _("Taunt someone"),
    "value-up": _("Item's value up 10%"),
    "value-down": _("Item's value down 10%"),
    "better": _("Better result"),
    "easier": _("Easier next time"),
}
CATASTROPHIC: Mapping[str, Phrase] = {
    "slower": _("Takes much longer"),
    "noisy": _("Very noisy"),
    "straps": _("Backpack straps break"),
    "opponent-exceptional": _("Exceptional effect for the opponent"),
    "relation": _("Relation with an NPC worsens"),
    "opponent-opportunity": _("Opportunity for an opponent"),
    "drop-item": _("Drop an item"),
    "degrade": _("An item degrades"),
    "exhaust": _("Exhaust yourself"),
    "fall": _("Fall down"),
    "hurt-ally": _("Hurt an ally"),
    "hurt-self": _("Hurt yourself"),
    "fool": _("Make a fool of yourself"),
    "break-encounter": _("An item breaks after the encounter"),
    "break-scene": _("An item breaks after the scene"),
    "jam": _("Weapon jam"),
}
GENERAL = {**EXCEPTIONAL, **CATASTROPHIC}
EFFECTS = {**ON_A_HIT, **GENERAL}
# Each gives the other side one effect of the opposite menu, which cannot be mirrored again.
MIRRORS: Mapping[str, tuple[Mapping[str, Phrase], str]] = {
    "opponent-catastrophe": (CATASTROPHIC, "fall"),
    "opponent-exceptional": (EXCEPTIONAL, "easier"),
}
ON_ALLY = ("ally-opportunity", "ally-advantage", "hurt-ally")
ON_OPPONENT = (*MIRRORS, "taunt", "relation", "opponent-opportunity")
ON_ITEM = ("value-up", "value-down", "drop-item", "degrade", "break-encounter", "break-scene", "jam")
# What can come of a test that is made in the mind, with no tool and nobody near.
OF_STUDY = ("faster", "easier", "slower", "exhaust", "fool")


def lands_a_20(roll: Roll) -> bool:
    attackers_20 = "catastrophic" if roll.trial.defending else "exceptional"
    return roll.trial.purpose == "attack" and roll.outcome == attackers_20


def menu_of(roll: Roll) -> Mapping[str, Phrase]:
    if not roll.has_effect:
        return {}
    general = EXCEPTIONAL if roll.succeeded else CATASTROPHIC
    return {**ON_A_HIT, **general} if lands_a_20(roll) else general


def may_pick(state: State, viewer: Viewer, roll: Roll) -> bool:
    picker = chosen(state, "effects")
    theirs = picker == "roller" or (picker == "split" and roll.outcome == "exceptional")
    return viewer.gm or (theirs and viewer.controls(roll.trial.character))


def mirrored_menu(key: str) -> Mapping[str, Phrase]:
    return {each: label for each, label in MIRRORS[key][0].items() if each not in (*MIRRORS, *ON_ALLY)}


def _chart(title: Phrase, menu: Mapping[str, Phrase]) -> Chart:
    return Chart(title, (_("Effect"), _("Typed as")), tuple((label, key) for key, label in menu.items()))


TERMS = terms_under(
    _("Tests"),
    8,
    Term(
        _("Exceptional effects"),
        _(
            "The kept die shows 20: the action works, with something extra from a menu. On an attack "
            "it can mean a critical wound, or a normal one where the attacker chooses."
        ),
        play="test Ruth Stealth --difficulty 2 --kept 20; effect easier",
        also="except. effects, exceptional, exceptional success, effects, natural 20",
        lists=tuple(EXCEPTIONAL.values()),
        charts=(_chart(_("On a 20"), EXCEPTIONAL),),
        rulings=(
            *ruled("effects attack-20"),
            Ruling(_("Initiative and natural recovery have effects of their own, and no menu."), "inferred"),
            Ruling(_("A better result is half as much yield again.")),
        ),
    ),
    Term(
        _("Catastrophic effects"),
        _("The kept die shows 1: the action fails, and something else from a menu goes wrong too."),
        play="test Ruth Athletics --difficulty 2 --kept 1; effect fall",
        also="catast. effects, catastrophic, catastrophic failure, catastrophe, fumble, natural 1",
        lists=tuple(CATASTROPHIC.values()),
        charts=(_chart(_("On a 1"), CATASTROPHIC),),
        rulings=ruled("effects"),
    ),
)
