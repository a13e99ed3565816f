"""What a task does when it is done."""

from tablewright.games.survival.activities.own_tasks import Worked, tasks_of
from tablewright.games.survival.activities.travel import cover_ground
from tablewright.games.survival.book.task_list import Task
from tablewright.games.survival.harm.exposure import inflict, usual_harm
from tablewright.games.survival.preparations.outcomes import leave
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.tracks import Track, count_toward
from tablewright.games.survival.sheets.items import Carried, Find, gain
from tablewright.games.survival.state.facts import afflict
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.settings import divided
from tablewright.games.survival.state.survivor import Survivor, add_to_counter, current, edit_item
from tablewright.games.survival.things.haggling import haggled
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.play import Play


def deal_in(trial: Trial) -> str:
    return f"{trial.target or ''}:{trial.amount}"


def succeed(play: Play, who: Survivor, trial: Trial) -> None:
    task = tasks_of(play.state).get(trial.subject, Task())
    gain(play, who, trial.gains)
    if task.loot and not trial.gains:
        play.put(Find(id=play.new_id("f", who.audience, who.id), finder=who.id))
        Carried.tell(play, "to-name", who)
    for name, n in task.counters.items():
        Worked.tell(play, "counter", who, term=name, n=add_to_counter(play, who, name, n), part="gear")
    leave(play, trial, task.leaves)
    if task.grants:
        afflict(play, who, task.grants)
    for name, item in who.items.items():
        if trial.subject == "recover-ammunition" and item.loosed:
            found = 0 if item.quality == "inferior" else divided(play.state, item.loosed, 2)
            edit_item(play, who, name, spare=item.spare + found, loosed=0)
            Worked.tell(play, "recovered", who, thing=name, n=found, of=item.loosed, part="gear")


@resolves("task")
def _finish(play: Play, roll: Roll) -> None:
    trial = roll.trial
    who = current(play, trial.character)
    if roll.succeeded:
        succeed(play, who, trial)
    match trial.subject:
        case "negotiate":
            play.edit(who, haggles=(*who.haggles, deal_in(trial)))
            price = haggled(roll)
            Worked.tell(play, "same-price" if price == trial.amount else "price", n=price, of=trial.amount)
        case "travel":
            cover_ground(play, roll)
        case "destroy":
            material = trial.options["material"]
            begun = (t for t in play.state.all(Track) if t.mode == "structure" and t.name == material)
            track = next((t for t in begun if t.progress < t.needed), None) or play.put(
                Track(id=play.new_id("t", EVERYONE), name=material, mode="structure", needed=trial.amount)
            )
            count_toward(play, roll, track.id)
        case "hold-breath" if not roll.succeeded:
            inflict(play, who, "asphyxia", usual_harm(play.state, "asphyxia"))
        case "gamble" if not roll.succeeded:
            gain(play, who, {"money": -min(who.money, trial.amount)})
