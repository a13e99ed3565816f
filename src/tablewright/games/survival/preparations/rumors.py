"""A rumor: a note that the GM fills in, and then tells."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.own_tables import rumor_words
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.offering import is_fresh
from tablewright.games.survival.state.prepared import Prepared, every, name_of, one_called
from tablewright.games.survival.state.roll_records import Roll
from tablewright.games.survival.state.survivor import Survivor, in_sight, refuse_hidden
from tablewright.kernel.audience import EVERYONE, GM_ONLY, Audience, Viewer, only
from tablewright.kernel.command import Ask, Command, Offer, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, Words, _
from tablewright.refusal import Impossible


class Rumor(Prepared):
    kind = "rumor"

    # Who picked it up. One that the GM has written ahead is nobody's, and only the GM knows of it.
    learner: str | None = None
    text: str = ""
    told: bool = False
    # It is told to its learner alone.
    private: bool = False

    @property
    def audience(self) -> Audience:
        """Who knows that there is such a rumor."""
        if self.private:
            return only(self.learner or "")
        return EVERYONE if self.learner or self.told else GM_ONLY

    def seen_by(self, viewer: Viewer, state: State) -> Self | None:
        if not self.audience.includes(viewer):
            return None
        learner = self.learner if in_sight(state, self.learner) else None
        return self.model_copy(update={"text": self.text if self.told else "", "learner": learner})

    def title(self, state: State) -> Words:
        name = name_of(state, self.learner)
        return _("{name}'s rumor", name=name) if name else _("Rumor")

    def details(self, state: State) -> Iterator[Words]:
        yield _("Told in private") if self.private else "" if self.told else _("Not told yet")
        yield rumor_words(self.text)


class RumorTold(Fact):
    key = "survival.rumor.1"
    lines: ClassVar = {
        "learned": _("{name} picks up a rumor. The GM will say what it is."),
        "written": _("A rumor, not told yet: {thing}"),
        "told": _("A rumor: {thing}"),
        "heard": _("{name} hears a rumor: {thing}"),
        "confided": _("{name} alone hears a rumor: {thing}"),
        "aside": _("{name} hears a rumor in private."),
    }

    def words(self) -> Words:
        return Phrase(self.lines[self.what].template, {"name": self.name, "thing": rumor_words(self.thing)})


WhichRumor = Annotated[str | None, Ask(_("Rumor"), choices=every(Rumor))]
_NONE = _("No such rumor is waiting. Write one first.")


def pick_up(play: Play, who: Survivor) -> None:
    play.put(Rumor(id=play.new_id("rumor", EVERYONE), learner=who.id))
    RumorTold.tell(play, "learned", who)


def _oldest_blank(state: State) -> Rumor | None:
    return next((rumor for rumor in state.all(Rumor) if not rumor.text), None)


def _tell(play: Play, rumor: Rumor, hearer: Survivor | None, privately: bool) -> None:
    """One that was written ahead is what the longest-waiting learner has picked up."""
    blanks = (each for each in play.state.all(Rumor) if not each.text)
    owed = next((each for each in blanks if hearer is None or each.learner == hearer.id), None)
    owed = rumor if rumor.learner else owed
    who = hearer or in_sight(play.state, owed.learner if owed else None)
    if privately and who is None:
        raise Impossible(_("Say who hears it, with --to."))
    told = rumor.edit(learner=who and who.id, told=True, private=privately)
    for old in filter(None, (rumor, owed)):
        play.remove(old)
    same = owed and owed.audience == told.audience
    play.put(told.edit(id=owed.id if owed and same else play.new_id("rumor", told.audience)))
    if privately and owed and owed.audience.everyone:
        RumorTold.tell(play, "aside", who)
    what = "confided" if privately else "heard" if who else "told"
    play.tell(RumorTold(what=what, name=who.name if who else "", thing=told.text), told.audience)


def untold_rumor(play: Play, typed: str | None) -> Rumor:
    """The one that is named, or else the oldest blank one, or else a new one."""
    if typed:
        rumor = one_called(play, Rumor, "rumor", typed, _NONE)
    else:
        rumor = _oldest_blank(play.state) or Rumor(id=play.new_id("rumor", GM_ONLY))
        play.pinned |= {"rumor": rumor.id} if rumor.learner else {}
    if rumor.told:
        raise Impossible(_("That rumor has been told. Write a new one."))
    return rumor


def write_rumor(play: Play, rumor: Rumor, text: str, tell: bool) -> None:
    rumor = play.put(rumor.edit(text=text))
    if tell:
        _tell(play, rumor, None, privately=False)
    else:
        RumorTold.tell(play, "written", thing=text, secret=True)


def blank_after(roll: Roll, state: State) -> Rumor | None:
    """The one that a success at learning rumors has left to be filled in."""
    if roll.trial.options.get("leaves") != "rumor" or not roll.succeeded or roll.held:
        return None
    theirs = (each for each in reversed(state.all(Rumor)) if each.learner == roll.trial.character)
    return next((each for each in theirs if not each.text), None)


class WriteRumor(Command):
    word = "rumor"
    title = _("Write a rumor")
    summary = _("Fill in the oldest blank rumor, or write one ahead. It is secret until it is told.")
    gm_only = True

    text: Annotated[str, Ask(_("What people say"), positional=True, long=True)]
    rumor: WhichRumor = None
    tell: Annotated[bool, Ask(_("Tell it now"))] = False

    def decide(self, play: Play) -> None:
        write_rumor(play, untold_rumor(play, self.rumor), self.text, self.tell)

    @offered(Rumor, 20)
    def beside_rumor(cls, rumor: Rumor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not rumor.told:
            yield cls.offer(_("Change it") if rumor.text else _("Fill it in"), {"rumor": rumor.id}, ("text",))

    @offered(Roll, 65, when=is_fresh)
    def after_learning(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if rumor := blank_after(roll, state):
            yield cls.offer(_("Fill in the rumor"), {"rumor": rumor.id}, ("text",))

    @offered(None, 47)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(asks=("text",))

    @classmethod
    def tailor(cls, form: Form) -> None:
        rumor = form.state.get(Rumor, str(form.fixed.get("rumor")))
        if about := rumor or _oldest_blank(form.state):
            form.subjects.append(about.title(form.state))
        form.typed("text", rumor.text if rumor else "")
        form.verb = _("Tell it") if form.switch("tell") else _("Keep it for later")


class TellRumor(Command):
    word = "tell-rumor"
    title = _("Tell a rumor")
    summary = _("Tell a rumor that has been filled in, to everybody or only to the one who picked it up.")
    gm_only = True

    rumor: Annotated[str | None, Ask(_("Rumor"), positional=True, choices=every(Rumor))] = None
    to: Annotated[str | None, Ask(_("Who hears it"), choices=any_character, rare=True)] = None
    privately: Annotated[bool, Ask(_("In private"))] = False

    def decide(self, play: Play) -> None:
        rumor = one_called(play, Rumor, "rumor", self.rumor, _NONE, lambda each: each.text and not each.told)
        if not rumor.text:
            raise Impossible(_("That rumor is blank. Fill it in first."))
        if rumor.told and (self.privately or not rumor.private):
            raise Impossible(_("That rumor has been told. Write a new one."))
        hearer = play.character(Survivor, self.to) if self.to else None
        refuse_hidden(hearer)
        _tell(play, rumor, hearer, self.privately)

    @offered(Rumor, 10)
    def beside_rumor(cls, rumor: Rumor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if rumor.text and (rumor.private or not rumor.told):
            yield cls.offer(_("Tell everybody"), {"rumor": rumor.id})
        owed = rumor if rumor.learner else _oldest_blank(state)
        if rumor.text and not rumor.told and (name := name_of(state, owed.learner if owed else None)):
            yield cls.offer(_("Tell only {name}", name=name), {"rumor": rumor.id, "privately": True})


TERMS = terms_under(
    _("Tasks"),
    22,
    Term(
        _("Rumors"),
        _(
            "A success at learning rumors leaves a blank note. The GM fills it in, and it stays secret "
            "until the GM tells it. The GM can also write rumors ahead."
        ),
        play='task Ruth rumors --kept 15; rumor "The bridge is out"; tell-rumor',
        also="rumor, rumour, rumours",
        rulings=ruled("activities"),
    ),
)
