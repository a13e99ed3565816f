"""A contact: somebody who owes a character favors."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from pydantic import Field

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.sheets.leaving import Cast
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.prepared import Prepared, every, name_of, one_called, tidy_name
from tablewright.games.survival.state.questions import people
from tablewright.games.survival.state.settings import slots_for
from tablewright.games.survival.state.survivor import Edge, Survivor, in_sight, players, refuse_hidden
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command, Offer, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.names import folded
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, Words, _, counted
from tablewright.refusal import Impossible, NotAllowed

MOST_FAVORS = 99


def _title(name: str, owner: str) -> Words:
    return name or (_("{name}'s contact", name=owner) if owner else _("Contact"))


class Contact(Prepared):
    kind = "contact"

    name: str = ""
    # The character who knows them.
    owner: str | None = None
    about: str = ""
    favors: int = 1
    # Their own sheet, once they have one.
    npc: str | None = None

    def seen_by(self, viewer: Viewer, state: State) -> Self:
        links = {field: getattr(self, field) for field in ("owner", "npc")}
        unseen = {field: None for field, id in links.items() if id and not in_sight(state, id)}
        return self.model_copy(update=unseen) if unseen else self

    def title(self, state: State) -> Words:
        return _title(self.name, name_of(state, self.owner))

    def details(self, state: State) -> Iterator[Words]:
        if self.name and (owner := name_of(state, self.owner)):
            yield _("{name}'s contact", name=owner)
        yield counted("owes {n} favor", "owes {n} favors", self.favors)
        yield self.about


class ContactTold(Fact):
    key = "survival.contact.1"
    lines: ClassVar = {
        "owes": counted("{contact} owes {name} {n} favor.", "{contact} owes {name} {n} favors.", 0),
        "owes unknown": counted("{contact} owes {n} favor.", "{contact} owes {n} favors.", 0),
        "about": _("{contact}: {other}"),
        "called": _("{contact} does a favor: {other} has an advantage on the next test."),
    }

    def words(self) -> Words:
        line = self.lines["owes unknown" if self.what == "owes" and not self.name else self.what]
        return Phrase(line.template, {**self.__dict__, "contact": self.thing or _("A contact")}, line.plural)


def _tell(play: Play, what: str, contact: Contact, other: str = "") -> None:
    owner = name_of(play.state, contact.owner)
    play.tell(ContactTold(what=what, thing=contact.name, name=owner, other=other, n=contact.favors), EVERYONE)


WhichContact = Annotated[str | None, Ask(_("Contact"), positional=True, choices=every(Contact))]
_NONE = _("There is no such contact.")


def contacts_of(state: State, who: Survivor) -> list[Contact]:
    return [contact for contact in state.all(Contact) if contact.owner == who.id]


def _namesake(state: State, who: Survivor, name: str) -> Contact | None:
    return next(
        (each for each in contacts_of(state, who) if name and folded(each.name) == folded(name)), None
    )


def befriend(play: Play, who: Survivor, name: str) -> None:
    """One who is known already owes another favor."""
    if known := _namesake(play.state, who, name):
        contact = play.edit(known, favors=min(MOST_FAVORS, known.favors + 1))
    else:
        contact = play.put(Contact(id=play.new_id("contact", EVERYONE), name=name, owner=who.id))
    _tell(play, "owes", contact)


def _own_contact(play: Play, typed: str | None) -> Contact:
    def is_own(contact: Contact) -> bool:
        return play.actor.controls(contact.owner or "")

    if not is_own(contact := one_called(play, Contact, "contact", typed, _NONE, is_own)):
        raise NotAllowed(_("That is somebody else's contact."))
    return contact


class EditContact(Command):
    word = "contact"
    title = _("Name a contact")
    summary = _("Name or describe a contact. The GM can also add one, with --of.")
    gm_only = False
    overwrites = frozenset({"favors"})

    contact: WhichContact = None
    name: Annotated[str, Ask(_("Name"))] = ""
    about: Annotated[str, Ask(_("Who they are"), _("Everybody can read this."))] = ""
    of: Annotated[str | None, Ask(_("Known to"), choices=any_character, gm=True)] = None
    favors: Annotated[int | None, Field(ge=0, le=MOST_FAVORS), Ask(_("Favors owed"), gm=True)] = None

    def decide(self, play: Play) -> None:
        owner, name = play.character(Survivor, self.of) if self.of else None, tidy_name(self.name)
        refuse_hidden(owner)
        if owner and not self.contact:
            if not name:
                raise Impossible(_("Give the contact a name."))
            old = Contact(id=play.new_id("contact", EVERYONE))
        else:
            old = _own_contact(play, self.contact)
        contact = old.edit(
            name=name or old.name,
            about=self.about or old.about,
            owner=owner.id if owner else old.owner,
            favors=old.favors if self.favors is None else self.favors,
        )
        if contact == old:
            raise Impossible(_("That would change nothing about the contact."))
        knower = play.state.get(Survivor, contact.owner)
        if knower and (twin := _namesake(play.state, knower, contact.name)) and twin.id != contact.id:
            raise Impossible(_("{name} already has a contact called {other}.", name=knower.name, other=name))
        _tell(play, "owes", play.put(contact))
        if contact.about != old.about:
            _tell(play, "about", contact, contact.about)

    @offered(Contact, 20)
    def beside_contact(cls, contact: Contact, state: State, viewer: Viewer) -> Iterator[Offer]:
        if viewer.controls(contact.owner or ""):
            label = _("Change it") if contact.name else _("Name them")
            yield cls.offer(label, {"contact": contact.id}, ("name", "about"))

    @offered(None, 48)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        if viewer.gm:
            yield cls.offer(_("Add a contact"), asks=("name", "about", "of"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        chosen = form.fixed.get("contact") if form.viewer.gm else form.pick("contact")
        contact = form.state.get(Contact, str(chosen))
        form.typed("name", contact.name if contact else "")
        form.typed("about", contact.about if contact else "", help=_("Everybody can read this."))
        form.pick("of", people(players(form.state)), contact.owner if contact else None, rare=bool(contact))
        form.typed("favors", rare=True)
        form.verb = _("Save")


class CallOn(Command):
    word = "call-on"
    title = _("Call on a contact")
    summary = _("Spend a favor that a contact owes, for an advantage on somebody's next test.")
    gm_only = False

    contact: WhichContact = None
    helped: Annotated[
        str | None,
        Ask(_("For"), _("By default, the one who knows them."), flag="--for", choices=any_character),
    ] = None

    def decide(self, play: Play) -> None:
        contact = _own_contact(play, self.contact)
        if not (self.helped or in_sight(play.state, contact.owner)):
            raise Impossible(_("Say whom the contact helps, with --for."))
        who, title = play.character(Survivor, self.helped or contact.owner or ""), contact.title(play.state)
        refuse_hidden(who)
        person = in_sight(play.state, contact.npc)
        play.rule(contact.favors, _("{name} owes no more favors. Spend time with them first.", name=title))
        play.rule(not (person and person.down), _("{name} is down, and cannot act.", name=title))
        play.rule(not who.down, _("{name} is down, and cannot act.", name=who.name))
        play.rule(not fight_of(play.state, who), _("A contact cannot be reached in the middle of a fight."))
        if any(edge.key == "contact" for edge in who.edges):
            raise Impossible(_("{name} already has a contact's help for the next test.", name=who.name))
        play.edit(who, edges=(*who.edges, Edge(key="contact")))
        _tell(play, "called", contact := play.edit(contact, favors=max(0, contact.favors - 1)), who.name)
        _tell(play, "owes", contact)

    @offered(Contact, 10)
    def beside_contact(cls, contact: Contact, state: State, viewer: Viewer) -> Iterator[Offer]:
        if contact.favors and viewer.controls(contact.owner or ""):
            yield cls.offer(_("Call in a favor"), {"contact": contact.id})


class MeetContact(Command):
    word = "meet"
    title = _("Make a contact an NPC")
    summary = _("Bring a contact into the scene as a bystander, with a sheet of their own.")
    gm_only = True

    contact: WhichContact = None
    rating: Annotated[int, Ask(_("Rating"), _("For every skill that is not listed."))] = 2

    def decide(self, play: Play) -> None:
        contact = _own_contact(play, self.contact)
        if not contact.name:
            raise Impossible(_("Give the contact a name."))
        if play.state.get(Survivor, contact.npc):
            raise Impossible(_("{name} is an NPC already.", name=contact.name))
        owner = in_sight(play.state, contact.owner)
        person = Survivor(
            id=play.new_character_id(contact.name),
            name=play.free_name(contact.name),
            npc=True,
            side="bystander",
            rating=self.rating,
            slots=slots_for(play.state, "regular"),
            zone=owner.zone if owner else None,
            notes=contact.about,
        )
        play.edit(contact, npc=play.put(person).id)
        Cast.tell(play, "unrated foe", person)
        Cast.tell(play, "foe", person, n=self.rating, part="skills")

    @offered(Contact, 15)
    def beside_contact(cls, contact: Contact, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(_("Make an NPC"), {"contact": contact.id})


TERMS = terms_under(
    _("Tasks"),
    23,
    Term(
        _("Contacts"),
        _(
            "Time well spent with a contact leaves that person on the table, owing a favor. A favor buys an "
            "advantage, and the GM can bring the contact into a scene as an NPC."
        ),
        play="task Ruth contacts --name Marta --kept 15; contact Marta --about Ferrywoman; call-on Marta; "
        "meet Marta",
        also="contact, favor, favour",
        rulings=ruled("contact-favors"),
    ),
)
