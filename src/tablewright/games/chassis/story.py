"""What a Chassis session's story tells: competitions, criticals, harm and fates, and no score."""

from collections.abc import Iterable

from tablewright.games.chassis.competitions.sides import Sided
from tablewright.games.chassis.competitions.starting import Started
from tablewright.games.chassis.prerogatives.intervening import Intervened
from tablewright.games.chassis.sheets.belongings import Belonged
from tablewright.games.chassis.sheets.characters import Added
from tablewright.games.chassis.sheets.fates import Fated
from tablewright.games.chassis.sheets.qualifying import Qualified
from tablewright.games.chassis.state.clock import Began
from tablewright.games.chassis.state.contest import Contest, Finished
from tablewright.games.chassis.state.pools import Counted, Felled, Risen
from tablewright.games.chassis.state.rolls import Checked
from tablewright.kernel.event import Event
from tablewright.kernel.narrator import Narrator
from tablewright.kernel.story import closed, listed, spelt
from tablewright.phrase import Words, _, counted

_FIGHTS = ("combat", "skirmish")


class ChassisNarrator(Narrator):
    def __init__(self, party: Iterable[str]) -> None:
        super().__init__(party)
        # The competitions that this session began and has not finished.
        self._running: list[Started] = []
        self._felled: set[str] = set()
        # Of this entry: whom it put among the foes, whether it starts a competition, and who struck.
        self._foes: list[str] = []
        self._starts = False
        self._striker: str | None = None

    def begin_entry(self, player: str | None, events: tuple[Event, ...]) -> None:
        super().begin_entry(player, events)
        self._foes = [each.name for each in events if isinstance(each, Sided) and each.side == "foes"]
        self._starts = any(isinstance(each, Started) for each in events)
        self._striker = None

    def hear(self, event: Event) -> None:
        story = self.story
        match event:
            case Added():
                self.meet(event.name)
            case Began(period="scene"):
                story.scene()
            case Began(period="season"):
                story.paragraph(_("A season went by."))
            case Started():
                self._start(event)
            case Finished():
                self._finish(event)
            case Checked():
                self._roll(event)
            case Counted(count="damage") if event.by > 0 and not self.is_one_of_many(event.name):
                self._hurt(event)
            case Sided(side="foes" | "party" | "companions") if not self._starts:
                self._join(event.name)
            case Felled() if event.name in self.party:
                self.fell(event.name, None)
            case Felled():
                self._felled.add(event.name)
                self.fell(event.name, self._striker if self._striker != event.name else None)
            # Of an NPC who has been brought down, it says nothing new.
            case Fated(fate="defeated") if event.name not in self._felled:
                line = counted("{items} was defeated.", "{items} were defeated.", 0)
                story.say(line, event.name, key=("fate", event.name))
            case Fated(fate="dead"):
                self.die(event.name)
            case Fated(fate="removed"):
                self.leave(event.name)
            case Risen() | Fated(fate="standing"):
                self._felled.discard(event.name)
                self.rise(event.name, counted("{items} got back up.", "{items} got back up.", 0))
            case Intervened():
                story.say(closed(event.text))
            case Qualified(kind="disability"):
                story.say(_("{name} was left with {items}.", name=event.name), _quoted(event.quality))
            case Qualified():
                story.say(_("{name} became known for {items}.", name=event.name), _quoted(event.quality))
            case Belonged(what="takes"):
                story.say(
                    _("{name} took {items} from {other}.", name=event.name, other=event.other), *event.things
                )
            case Belonged(what="gives"):
                story.say(
                    _("{name} gave {other} {items}.", name=event.name, other=event.other), *event.things
                )
            case _:
                super().hear(event)

    def _join(self, name: str) -> None:
        if any(each.contest.style in _FIGHTS for each in self._running):
            self.join_fight(name)

    def _start(self, started: Started) -> None:
        contest, party, n = started.contest, listed(started.names), len(started.names)
        self._running.append(started)
        if contest.style in _FIGHTS:
            self.begin_fight(started.names, self._foes or _minions(contest))
            return
        for name in self._foes:
            self.story.forget(("met", name))
        self.story.paragraph()
        values = {"party": party, "foes": listed(self._foes), "title": contest.label}
        if self._foes and contest.label:
            line = counted(
                "{party} took on {foes} in “{title}”.", "{party} took on {foes} in “{title}”.", n, **values
            )
        elif self._foes:
            line = counted("{party} took on {foes}.", "{party} took on {foes}.", n, **values)
        elif contest.label:
            line = counted(
                "{party} faced a challenge: “{title}”.", "{party} faced a challenge: “{title}”.", n, **values
            )
        else:
            line = counted("{party} faced a challenge.", "{party} faced a challenge.", n, **values)
        self.story.say(line)

    def _finish(self, finished: Finished) -> None:
        alike = [
            each
            for each in self._running
            if (each.contest.label, each.contest.style) == (finished.label, finished.style)
        ]
        started = max(alike, key=lambda each: len({*each.names} & {*finished.names}), default=None)
        if started:
            self._running.remove(started)
            if finished.style in _FIGHTS:
                self.end_fight()
        elif finished.result is None:
            # It was decided earlier, and is only being put away.
            return
        self.story.say(
            _ending(finished, started.names if started and len(started.names) == 1 else finished.names)
        )
        if not self._running:
            self.story.paragraph()

    def _roll(self, roll: Checked) -> None:
        key, name = ("roll", roll.roll), roll.name
        fighting = any(each.contest.style in _FIGHTS and name in each.names for each in self._running)
        self._striker = name if roll.outcome in ("success", "critical") else None
        line: Words = ""
        match roll.outcome, bool(roll.label):
            case _, True if roll.occasion == "stressed":
                line = _("{name} got through {items}, at a price.", name=name)
            case "critical", True:
                line = _("{name} had a critical success with {items}.", name=name)
            case "fumble", True:
                line = _("{name} fumbled {items}.", name=name)
            case "critical", False if fighting:
                line = counted(
                    "{name} struck a critical blow.", "{name} struck {number} critical blows.", 0, name=name
                )
            case "critical", False:
                line = counted(
                    "{name} had a critical success.", "{name} had {number} critical successes.", 0, name=name
                )
            case "fumble", False:
                line = counted("{name} fumbled badly.", "{name} fumbled {number} times.", 0, name=name)
        # Rolls with no label are only counted.
        self.story.revise(key, line, _quoted(roll.label) if roll.label else roll.roll)

    def _hurt(self, damage: Counted) -> None:
        if damage.left is not None and damage.left <= damage.now:
            line = counted("{items} was badly wounded.", "{items} were badly wounded.", 0)
        else:
            line = counted("{items} was wounded.", "{items} were wounded.", 0)
        # A fall in the same paragraph replaces it, and says more.
        self.story.say(line, damage.name, key=("fate", damage.name))


def _quoted(text: str) -> Words:
    return _("“{text}”", text=text)


def _minions(contest: Contest) -> list[Words]:
    if contest.style != "skirmish":
        return []
    foes = counted("a lone foe", "{number} foes", contest.minions, number=spelt(contest.minions))
    return [_("{foes} in “{title}”", foes=foes, title=contest.label) if contest.label else foes]


def _ending(finished: Finished, names: tuple[str, ...]) -> Words:
    if finished.winners:
        sides = {"winners": listed(finished.winners), "losers": listed(finished.losers)}
        return counted(
            "In the end, {winners} beat {losers}.",
            "In the end, {winners} beat {losers}.",
            len(finished.winners),
            **sides,
        )
    who, n = listed(names) or _("the party"), len(names) or 1
    match finished.result:
        case "won":
            return counted("In the end, {names} won.", "In the end, {names} won.", n, names=who)
        case "lost":
            return counted("In the end, {names} lost.", "In the end, {names} lost.", n, names=who)
        case "tied":
            return _("In the end, it was too close to call.")
    if finished.style in _FIGHTS:
        return _("The fight broke off.")
    return (
        _("“{title}” was left undecided.", title=finished.label)
        if finished.label
        else _("It was left undecided.")
    )
