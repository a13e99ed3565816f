"""What an attack is made with, and the rounds that it uses."""

from typing import ClassVar

from tablewright.games.survival.book.stacks import reloaded, rounds_to_hand
from tablewright.games.survival.book.vocabulary import belonging
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.survivor import Survivor, current, edit_item, in_sight, set_items
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted


class Armed(Fact):
    key = "survival.armed.1"
    lines: ClassVar = {
        "loads": counted(
            "{name} puts {n} round in, with {of} to spare.",
            "{name} puts {n} rounds in, with {of} to spare.",
            0,
        ),
        "fires": counted(
            "{name} uses {n} round, which leaves {of} in the {thing}.",
            "{name} uses {n} rounds, which leaves {of} in the {thing}.",
            0,
        ),
        "throws": _("{name} uses up {thing} ×1, which leaves {of}."),
        "unarmed": _("{name} has no weapon ready, and attacks unarmed."),
        "unknown": _("{name} attacks unarmed, since nobody has said what the {thing} is."),
    }


def skill_of(play: Play, who: Survivor, name: str) -> str | None:
    """A thing that is no weapon has none, and is refused: whoever clubs with it must say so."""
    item = who.items[name]
    why = (
        _("Nobody has said what {item} is. Say so first, or name the attack skill.", item=belonging(name))
        if item.kind == "unknown"
        else _(
            "{item} is no weapon. Change its kind on the sheet, or name the attack skill.",
            item=belonging(name),
        )
    )
    play.rule(item.skill, why)
    return item.skill


def unarmed_notice(state: State, attack: Trial, *, skill_named: bool) -> Armed | None:
    """For an attack that was not asked to be unarmed, by somebody who may think that they have a weapon."""
    who = state.get(Survivor, attack.character)
    if not who or attack.item or attack.shots or attack.defending or not in_sight(state, attack.target):
        return None
    if unknown := [name for name, item in who.items.items() if item.count and item.kind == "unknown"]:
        return Armed(what="unknown", name=who.name, thing=unknown[-1])
    return Armed(what="unarmed", name=who.name) if who.items and who.played and not skill_named else None


def too_few_rounds(who: Survivor, name: str, shots: int) -> Words:
    """It says to reload only if that would help."""
    gun, item = who.items[name], belonging(name)
    rounds = gun.loaded + rounds_to_hand(who.items, name)
    if not rounds:
        return _("{item} is empty, and {name} has no ammunition for it.", item=item, name=who.name)
    if gun.magazine < shots:
        return _(
            "That takes {n} rounds, and {item} holds only {most}.", item=item, n=shots, most=gun.magazine
        )
    if rounds < shots:
        return _("That takes {n} rounds, and {name} has only {has}.", name=who.name, n=shots, has=rounds)
    if not gun.loaded:
        return _("{item} is empty. Reload first.", item=item)
    return _(
        "{item} has {loaded} loaded, and that takes {n}. Reload first.", item=item, loaded=gun.loaded, n=shots
    )


def in_hand(state: State, who: Survivor) -> str | None:
    """The weapon of their last attack, or else the first on the sheet."""
    attacks = (roll.trial for roll in reversed(state.all(Roll)) if roll.trial.purpose == "attack")
    last = next((trial.item for trial in attacks if trial.attacker == who.id), None)
    return last if last in who.weapons else next(iter(who.weapons), None)


def reload(play: Play, who: Survivor, name: str) -> None:
    items, name, rounds = reloaded(current(play, who.id).items, name)
    set_items(play, who, items)
    Armed.tell(play, "loads", who, thing=name, n=rounds, of=rounds_to_hand(items, name), part="gear")


def use_shots(play: Play, trial: Trial) -> None:
    """A roll that waited uses what there still is."""
    who, name = current(play, trial.character), trial.item or ""
    if not (trial.shots and (weapon := who.items.get(name))):
        return
    if weapon.grenade or trial.purpose == "grenade":
        if weapon.count:
            edit_item(play, who, name, count=weapon.count - 1)
            Armed.tell(play, "throws", who, thing=name, n=1, of=weapon.count - 1, part="gear")
    elif shots := min(trial.shots, weapon.loaded):
        left = weapon.loaded - shots
        edit_item(play, who, name, loaded=left, loosed=weapon.loosed + shots * weapon.arrows)
        Armed.tell(play, "fires", who, thing=name, n=shots, of=left, part="gear")
