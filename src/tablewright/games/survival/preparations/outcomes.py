"""From a task to what it leaves: the questions and checks before its roll, and the result of its success."""

from collections.abc import Mapping

from tablewright.games.survival.book.leavings import TRAP_HARMS, WORKS
from tablewright.games.survival.combat.movement import move_to
from tablewright.games.survival.preparations import animals, camping, contacts, groundwork, morale, rumors
from tablewright.games.survival.preparations.old_zones import tell_of_old_zones
from tablewright.games.survival.preparations.trap_setting import find_traps, set_by
from tablewright.games.survival.preparations.trap_springing import note_missteps
from tablewright.games.survival.state.camps import camp_of
from tablewright.games.survival.state.prepared import is_of_party, tidy_name
from tablewright.games.survival.state.questions import people
from tablewright.games.survival.state.reach import zone_near
from tablewright.games.survival.state.roll_records import Trial
from tablewright.games.survival.state.survivor import Survivor, current, living
from tablewright.games.survival.state.world import Place
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, Words, _
from tablewright.refusal import Impossible

# What `--name` names, by what the task leaves.
_NAMED: Mapping[str, Phrase] = {
    "trap": _("What kind of trap?"),
    "contact": _("The contact's name"),
    "training": _("The animal's name"),
    "order": _("Which animal?"),
    "groundwork": _("What exactly?"),
    "camp": _("The camp's name"),
}
# Anybody can do these. The others are the party's, and a stranger is left with groundwork instead.
_ANYBODY = ("trap", "found-traps", "order", "arrival", "groundwork")


def _left_by(who: Survivor, leaves: str) -> str:
    return leaves if not leaves or leaves in _ANYBODY or is_of_party(who) else "groundwork"


def planned(
    play: Play, trial: Trial, leaves: str, name: str, harm: str | None = None, to: str | None = None
) -> Trial:
    """The test, with all that is needed to leave its result."""
    who, name = current(play, trial.character), tidy_name(name)
    if name and leaves not in _NAMED:
        raise Impossible(_("That task leaves nothing to name. Leave the name out."))
    if harm and leaves != "trap":
        raise Impossible(_("That task sets no trap. Leave out what the trap does."))
    if harm == "critical":
        play.gm_only(_("Only the GM can make a trap wound critically."))
    if to and leaves != "arrival":
        raise Impossible(_("That task takes nobody anywhere. Leave the zone out."))
    if not (leaves := _left_by(who, leaves)):
        return trial
    options = {"leaves": leaves, "name": name, "harm": harm}
    if leaves in ("trap", "found-traps"):
        options["zone"] = who.zone
    if to:
        place = play.state.one(Place)
        options["zone"] = zone_near(play, who, to)
        play.rule((place.apart(who.zone, options["zone"]) or 0) <= 1, _("That reaches only the next zone."))
    if leaves == "training":
        options |= animals.pupil(play, who, name)
    trial = trial.edit(options=trial.options | {key: value for key, value in options.items() if value})
    return animals.ordered(play, who, trial, name) if leaves == "order" else trial


def promised(state: State, trial: Trial) -> list[Words]:
    """What a success would leave, for the preview."""
    leaves, name = trial.options.get("leaves", ""), trial.options.get("name", "")
    if leaves in WORKS:
        who = state.get(Survivor, trial.character)
        if who and camp_of(state, who):
            return [_("A success gives the camp this: {work}.", work=WORKS[leaves])]
        return [_("A success pitches a camp, with this: {work}.", work=WORKS[leaves])]
    lines = {
        "trap": _("A success leaves a trap waiting here."),
        "found-traps": _("A success finds any trap that is hidden here."),
        "rumor": _("A success leaves a rumor for the GM to tell."),
        "contact": _("A success earns a favor from {name}.", name=name or _("a new contact")),
        "morale": _("A success adds a point to the party's morale."),
        "training": _("A success teaches {name}, as a companion, one more kind of order.", name=name),
        "order": _("On a success, {name} obeys.", name=name) if name else "",
        "arrival": _("A success reaches {zone}.", zone=zone) if (zone := trial.options.get("zone")) else "",
        "groundwork": _("A success leaves a note that the GM can turn into an advantage."),
    }
    return [line] if (line := lines.get(leaves)) else []


def leave(play: Play, trial: Trial, usual: str = "") -> None:
    """A test that has waited since format 1 does not say what it leaves, and gets its task's `usual`."""
    who = current(play, trial.character)
    if "leaves" not in trial.options and (usual := _left_by(who, usual)):
        trial = planned(play, trial, "groundwork" if usual == "training" and who.npc else usual, "")
    options = trial.options
    name, leaves = options.get("name", ""), options.get("leaves", "")
    match leaves:
        case "":
            pass
        case "trap":
            set_by(play, who, name, options.get("zone"), options.get("harm"))
        case "found-traps":
            find_traps(play, who, options.get("zone"))
        case "arrival":
            if options.get("zone") in play.state.one(Place).zones:
                move_to(play, who, options["zone"], crawling=False)
        case "rumor":
            rumors.pick_up(play, who)
        case "contact":
            contacts.befriend(play, who, name)
        case "morale":
            morale.raise_morale(play)
        case "training":
            animals.train(play, who, name, options.get("animal"))
        case "order":
            animals.obey(play, who, trial)
        case "groundwork":
            groundwork.note(play, who, trial.subject, name)
        case _:
            camping.work_on(play, who, leaves, name)


def ask_about(form: Form, who: Survivor, leaves: str) -> None:
    state = form.state
    if leaves == "order":
        form.pick("name", people(animals.animals_of(state, who)), label=_NAMED[leaves])
    elif leaves == "training":
        pupils = animals.pupils_of(state, who)
        tame = [each for each in living(state) if each.npc and not (each.played or each.hidden)]
        known = [Choice(each.name, each.name) for each in (*pupils, *(tame if form.viewer.gm else ()))]
        form.typed("name", pupils[0].name if pupils else "", _NAMED[leaves], among=known)
    elif leaves in _NAMED:
        friends = contacts.contacts_of(state, who) if leaves == "contact" else []
        known = [Choice(each.name, each.name) for each in friends if each.name]
        form.typed("name", label=_NAMED[leaves], among=known, rare=leaves == "camp")
    if leaves == "arrival":
        next_door = [(zone, zone) for zone in state.one(Place).next_to(who.zone)]
        form.maybe("to", _("Where they are"), next_door, rare=False)
    if leaves == "trap":
        form.pick("harm", [each for each in TRAP_HARMS.items() if form.viewer.gm or each[0] != "critical"])


def settle_preparations(play: Play, before: State) -> None:
    """It follows every command."""
    tell_of_old_zones(play, before)
    note_missteps(play, before)
    camping.lapse_works(play)
    morale.lapse_morale(play)
    groundwork.drop_orphans(play)
