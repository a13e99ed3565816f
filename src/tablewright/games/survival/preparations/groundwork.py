"""The result of a task that has no rule of its own: a note, which the GM can turn into an advantage."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.titles import TITLES
from tablewright.games.survival.state.camps import Camp
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.morale import Morale
from tablewright.games.survival.state.prepared import Prepared, every, is_of_party, one_called
from tablewright.games.survival.state.survivor import Edge, Survivor, current, in_sight
from tablewright.games.survival.state.traps import Trap
from tablewright.kernel.audience import EVERYONE, GM_ONLY, Audience, Viewer
from tablewright.kernel.command import Ask, Command, Offer
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, Words, _
from tablewright.refusal import Impossible


def _title(task: str, text: str) -> Words:
    return text or TITLES.get(task, task)


class Groundwork(Prepared):
    kind = "groundwork"

    character: str
    task: str
    text: str = ""
    # A stranger's is for the GM alone.
    secret: bool = False

    def seen_by(self, viewer: Viewer, state: State) -> Self | None:
        return None if self.secret or not in_sight(state, self.character) else self

    def title(self, state: State) -> Words:
        return _title(self.task, self.text)

    def details(self, state: State) -> Iterator[Words]:
        yield TITLES.get(self.task, self.task) if self.text else ""
        if who := state.get(Survivor, self.character):
            yield _("worth an advantage to {name}", name=who.name)


class GroundworkTold(Fact):
    key = "survival.groundwork.1"
    lines: ClassVar = {
        "laid": _("The GM can turn this into an advantage for {name}: {work}."),
        "used": _("{work} pays off: {name} has an advantage on the next test."),
        "edge": _("{name} has an advantage on the next test."),
    }

    def words(self) -> Words:
        return Phrase(
            self.lines[self.what].template, {**self.__dict__, "work": _title(self.term, self.thing)}
        )


def note(play: Play, who: Survivor, task: str, text: str) -> None:
    """The same work done twice is one note."""
    secret = not is_of_party(who)
    work = Groundwork(id="", character=who.id, task=task, text=text, secret=secret)
    if not any(each.edit(id="") == work for each in play.state.all(Groundwork)):
        play.put(work.edit(id=play.new_id("work", GM_ONLY if secret else EVERYONE)))
    GroundworkTold.tell(play, "laid", who, term=task, thing=text, secret=secret)


def drop_orphans(play: Play) -> None:
    for work in play.state.all(Groundwork):
        if play.state.get(Survivor, work.character) is None:
            play.remove(work)


class PayOff(Command):
    word = "pay-off"
    title = _("Give the advantage")
    summary = _("Use up a piece of groundwork, for an advantage on its maker's next test.")
    gm_only = True

    work: Annotated[str | None, Ask(_("Groundwork"), positional=True, choices=every(Groundwork))] = None

    def decide(self, play: Play) -> None:
        work = one_called(play, Groundwork, "work", self.work, _("There is no such groundwork."))
        who = current(play, work.character)
        play.rule(not who.down, _("{name} is down, and cannot act.", name=who.name))
        play.remove(work)
        play.edit(who, edges=(*who.edges, Edge(key="opportunity")))
        GroundworkTold.tell(play, "used", who, term=work.task, thing=work.text, secret=work.secret)
        if work.secret and not who.hidden:
            GroundworkTold.tell(play, "edge", who)

    @offered(Groundwork, 10)
    def beside_work(cls, work: Groundwork, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(args={"work": work.id})


class PutAwayTold(Event):
    key = "survival.put-away.1"

    kind: str
    name: str = ""

    def words(self) -> Words:
        what = _KINDS[self.kind]
        return _(
            "Put away: {what}.", what=_("{what} ({scope})", what=what, scope=self.name) if self.name else what
        )


_KINDS = {"camp": _("Camp"), "rumor": _("Rumor"), "contact": _("Contact"), "groundwork": _("Groundwork")}


def _can_put_away(record: Prepared, state: State, viewer: Viewer) -> bool:
    return record.left if isinstance(record, Camp) else not isinstance(record, Trap | Morale)


def _choices(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return [
        (each.id, each.title(state)) for each in state.all(Prepared) if _can_put_away(each, state, viewer)
    ]


def _aware_of(record: Prepared, state: State) -> Audience:
    return GM_ONLY if record.seen_by(Viewer(""), state) is None else EVERYONE


class PutAway(Command):
    word = "put-away"
    title = _("Put away")
    summary = _("Take a rumor, a contact, a piece of groundwork or an empty camp off the table.")
    gm_only = True

    which: Annotated[str, Ask(_("Which"), _("Its name or id."), positional=True, choices=_choices)]

    def decide(self, play: Play) -> None:
        none = _("Nothing on the table is called that.")
        record = one_called(play, Prepared, "which", self.which, none)
        if not _can_put_away(record, play.state, play.actor):
            raise Impossible(_("A trap is taken down, a camp is broken, and morale is lowered."))
        play.tell(
            PutAwayTold(kind=record.kind, name=getattr(record, "name", "")), _aware_of(record, play.state)
        )
        play.remove(record)

    @offered(Prepared, 90, when=_can_put_away)
    def beside_record(cls, record: Prepared, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(args={"which": record.id})


TERMS = terms_under(
    _("Tasks"),
    26,
    Term(
        _("Groundwork"),
        _(
            "A concealed object, an odd job in camp or a pastime leaves a note on the table. When it "
            "matters, the GM turns the note into an advantage. This is the table's own device."
        ),
        given="task Ivo camp-chore --name Ditch",
        play='task Ruth camp-chore --name "Oiled the hinges"; pay-off hinges; put-away Ditch',
        rulings=ruled("groundwork"),
    ),
)
