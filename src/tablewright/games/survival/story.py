"""What a Survival session's story tells: fights, wounds, 1s and 20s, journeys and discoveries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from tablewright.games.survival.activities.crafting import Crafted
from tablewright.games.survival.book.vocabulary import belonging, term
from tablewright.games.survival.combat.hits import Attacked
from tablewright.games.survival.fights.mustering import Mustered
from tablewright.games.survival.fights.rounds import FightEnded
from tablewright.games.survival.fights.starting import FightStarted
from tablewright.games.survival.harm.wounds import Wounded
from tablewright.games.survival.hours.facts import Recovered, TimePassed
from tablewright.games.survival.preparations.contacts import ContactTold
from tablewright.games.survival.preparations.rumors import RumorTold
from tablewright.games.survival.rolls.roll_cards import Card
from tablewright.games.survival.rolls.tracks import Tracked
from tablewright.games.survival.sheets.joining import Joined, SideTaken
from tablewright.games.survival.sheets.leaving import Cast
from tablewright.games.survival.state.camps import CampTold
from tablewright.games.survival.state.facts import ConditionChanged, Fact
from tablewright.games.survival.state.traps import TrapTold
from tablewright.games.survival.state.travellers import Travelled
from tablewright.games.survival.time.learning import Learned
from tablewright.kernel.event import Event
from tablewright.kernel.narrator import Narrator
from tablewright.kernel.story import closed, listed
from tablewright.phrase import Phrase, Words, _, counted

# Facts that need only a line. Its `{items}` are the characters whom the fact names.
_LINES: Mapping[tuple[type[Fact], str], Phrase] = {
    (Travelled, "sets-out"): counted("{items} set out for {thing}.", "{items} set out for {thing}.", 0),
    (Travelled, "arrives"): counted("{items} reached {thing}.", "{items} reached {thing}.", 0),
    (Travelled, "turns-back"): counted("{items} turned back.", "{items} turned back.", 0),
    (Travelled, "lost"): counted("{items} got lost on the way.", "{items} got lost on the way.", 0),
    (Travelled, "left"): counted("{items} stayed behind.", "{items} stayed behind.", 0),
    (CampTold, "pitched"): _("The party made camp."),
    (TrapTold, "caught"): _("A trap caught {items}."),
    (TrapTold, "disarmed"): counted("{items} disarmed a trap.", "{items} disarmed a trap.", 0),
    (Tracked, "extended-won"): _("“{thing}” ended in success."),
    (Tracked, "extended-lost"): _("Time ran out for “{thing}”."),
    (Crafted, "create"): _("{name} made something new: {thing}."),
    (Learned, "raised"): _("{name} got better at {term}."),
    (ContactTold, "called"): _("The party called in a favor."),
    (SideTaken, "companion"): _("{name} joined {other} as a companion."),
    (FightStarted, "ambush"): _("{name} sprang an ambush."),
    (Attacked, "coup"): _("{name} dealt {other} a coup de grâce."),
    (Recovered, "stable"): _("{name} kept {other} alive."),
    (Wounded, "spared"): counted("{items} clung to life.", "{items} clung to life.", 0),
    (Wounded, "healed"): counted("{items} began to mend.", "{items} began to mend.", 0),
    (TimePassed, "starves"): counted("{items} went hungry.", "{items} went hungry.", 0),
    (ConditionChanged, "on infected"): counted(
        "{items} caught an infection.", "{items} caught an infection.", 0
    ),
    (ConditionChanged, "on burning"): counted("{items} caught fire.", "{items} caught fire.", 0),
}
# A table's own places have no article that we could know.
_PLACES: Mapping[str, Phrase] = {
    "head": _("the head"),
    "torso": _("the torso"),
    "arm": _("the arm"),
    "leg": _("the leg"),
    "left arm": _("the left arm"),
    "right arm": _("the right arm"),
    "left leg": _("the left leg"),
    "right leg": _("the right leg"),
}


class SurvivalNarrator(Narrator):
    def __init__(self, party: Iterable[str]) -> None:
        super().__init__(party)
        self._foes: set[str] = set()
        self._down: set[str] = set()
        self._dead: set[str] = set()
        # The keys of what has been said of each character's wounds.
        self._wounds = defaultdict[str, list[object]](list)
        # Of this entry: who hit each character, and who rolled.
        self._hit_by: dict[str, str] = {}
        self._rollers: set[str] = set()

    def begin_entry(self, player: str | None, events: tuple[Event, ...]) -> None:
        super().begin_entry(player, events)
        self._hit_by = {}
        self._rollers = {each.name for each in events if isinstance(each, Card)}

    def hear(self, event: Event) -> None:
        story = self.story
        match event:
            case Cast(what="joined" | "foe" | "unrated foe"):
                self.meet(event.name)
            case Cast(what="mob" | "unrated mob"):
                self.meet(*(f"{event.thing} {number + 1}" for number in range(event.of)))
            case Cast(what="left") if event.name not in self._dead:
                self.leave(event.name)
            case Mustered():
                self._foes = self._foes - {*event.party} | {*event.foes}
                self.begin_fight(event.party, event.foes)
            case Joined():
                self._join(event)
            case FightEnded():
                self.end_fight()
                story.say(self._ending(event.names))
                story.paragraph()
            case Card():
                story.revise(("roll", event.roll), *_remarkable(event))
            case Attacked(what="hit"):
                self._hit_by[event.other] = event.name
            case Wounded(what="died"):
                self._down.add(event.name)
                self._dead.add(event.name)
                self.die(event.name)
            case Wounded(what="to-place" | "to-place-critical" | "normal" | "critical"):
                self._wound(event)
            case ConditionChanged(what="on", term="dying" | "unconscious"):
                self._fall(event.name, dying=event.term == "dying")
            case ConditionChanged(what="off", term="dying" | "unconscious") if event.name in self._down:
                self._down.remove(event.name)
                lives = counted("{items} pulled through.", "{items} pulled through.", 0)
                wakes = counted("{items} came to.", "{items} came to.", 0)
                self.rise(event.name, lives if event.term == "dying" else wakes)
            case TimePassed(what="day"):
                story.paragraph(_("Day {n} dawned.", n=event.n))
            case TimePassed(what="downtime"):
                story.paragraph()
                story.say(
                    counted(
                        "The party had {n} day of downtime.", "The party had {n} days of downtime.", event.n
                    )
                )
            case RumorTold(what="told"):
                story.say(_("A rumor went round: “{text}”", text=closed(event.thing)))
            case RumorTold(what="heard" | "confided"):
                story.say(_("{name} heard a rumor: “{text}”", name=event.name, text=closed(event.thing)))
            case Travelled(what="left") if self.party.isdisjoint(event.name.split(", ")):
                pass
            case Fact():
                self._plainly(event)
            case _:
                super().hear(event)

    def _plainly(self, fact: Fact) -> None:
        line = _LINES.get((type(fact), fact.what)) or _LINES.get((type(fact), f"{fact.what} {fact.term}"))
        if line is None or self.is_one_of_many(fact.name):
            return
        known = {
            "name": fact.name,
            "other": fact.other,
            "term": term(fact.term),
            "thing": belonging(fact.thing),
        }
        values: dict[str, object] = {
            key: each for key, each in known.items() if f"{{{key}}}" in line.template
        }
        names = fact.name.split(", ") if isinstance(fact, Travelled) else [fact.name]
        self.story.say(Phrase(line.template, values, line.plural), *names)

    def _join(self, joined: Joined) -> None:
        if self._foes.isdisjoint(joined.against):
            self._foes |= {*joined.names} - self.party
        for name in joined.names:
            # Whoever joins by striking a blow is known by the blow.
            if name not in self._rollers:
                self.join_fight(name)

    def _wound(self, wound: Wounded) -> None:
        name = wound.name
        if self.is_one_of_many(name):
            return
        waits = wound.what.startswith("to-place")
        placeless = counted("{items} was wounded.", "{items} were wounded.", 0)
        self.story.revise(("unplaced", name), placeless if waits else "", name)
        if not waits:
            line = _("{name} was wounded in {items}.", name=name)
            if wound.what == "critical":
                line = counted(
                    "{name} took a critical wound to {items}.",
                    "{name} took critical wounds to {items}.",
                    0,
                    name=name,
                )
            self._wounds[name].append(key := object())
            self.story.say(line, _PLACES.get(wound.term) or term(wound.term), key=key)

    def _fall(self, name: str, *, dying: bool) -> None:
        self._down.add(name)
        if name not in self.party:
            for key in self._wounds.pop(name, ()):
                self.story.forget(key)
            self.fell(name, self._hit_by.get(name))
        elif dying:
            self.story.say(_("{name} lay dying.", name=name), key=("fate", name))
        else:
            self.story.say(_("{name} passed out.", name=name), key=("fate", name))

    def _ending(self, names: tuple[str, ...]) -> Words:
        """Those who fled have left the fight, so they are not among the names."""
        standing = {*names} - self._down
        living = [name for name in names if name not in self._foes | self._dead]
        winners: list[Words] = [*living] if len(living) == 1 or self._foes & self.party else [_("the party")]
        holds = not standing <= self._foes
        if self._foes and holds and self._foes.isdisjoint(standing):
            return counted(
                "In the end, {names} won.", "In the end, {names} won.", len(winners), names=listed(winners)
            )
        if self._foes and standing and not holds:
            return _("In the end, the party was beaten.")
        return _("The fight broke off.") if standing else _("Nobody was left standing.")


def _remarkable(roll: Card) -> tuple[Words, ...]:
    """The line and its item for a 1 or a 20. Any other roll has none."""
    trial, name, good = roll.trial, roll.name, roll.outcome == "exceptional"
    if roll.outcome not in ("exceptional", "catastrophic") or trial.purpose in ("initiative", "recovery"):
        return ()
    if roll.target and trial.defending:
        if good:
            return _("{name} made a perfect defence against {items}.", name=name), roll.target
        return _("{name} was caught wide open by {items}.", name=name), roll.target
    if roll.target and trial.purpose == "attack":
        # Attacks are only counted, since the story tells who fell to them.
        perfect = counted(
            "{name} made a perfect attack.", "{name} made {number} perfect attacks.", 0, name=name
        )
        botched = counted("{name} botched an attack.", "{name} botched {number} attacks.", 0, name=name)
        return perfect if good else botched, roll.roll
    title = "" if trial.to_match else trial.title
    what = _("“{text}”", text=trial.label or title) if trial.label or title else term(trial.skill)
    if good:
        return _("{name} excelled at {items}.", name=name), what
    return _("{name} failed disastrously at {items}.", name=name), what
