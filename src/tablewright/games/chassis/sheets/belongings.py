"""What a character carries: a plain list, which no roll reads."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from tablewright.games.chassis.state.sheet import Sheet, alive, current
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import CHARACTER_MENU, Ask, Command, Offer, OwnCharacter, Tile, any_character
from tablewright.kernel.event import Event, Proposed
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.limits import MOST_ENTRIES
from tablewright.kernel.names import pick, visible
from tablewright.kernel.offers import offered
from tablewright.kernel.play import MAX_NAME, Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible, Unreadable


class Belonged(Event):
    key = "chassis.belonged.1"

    what: Literal["has", "drops", "gives", "takes", "leaves"]
    name: str
    things: tuple[str, ...]
    other: str = ""

    def words(self) -> Words:
        values = {"name": self.name, "things": joined(self.things, "; "), "other": self.other}
        return {
            "has": _("{name} now carries: {things}.", **values),
            "drops": _("{name} drops: {things}.", **values),
            "gives": _("{name} gives {other}: {things}.", **values),
            "takes": _("{name} takes from {other}: {things}.", **values),
            "leaves": _("Gone with {name}: {things}.", **values),
        }[self.what]


class TakingAsked(Proposed):
    key = "chassis.taking-asked.1"

    name: str
    other: str
    things: tuple[str, ...]

    def words(self) -> Words:
        things = joined(self.things, "; ")
        return _(
            "{name} asks to take from {other}: {things}.", name=self.name, other=self.other, things=things
        )


def acquire(play: Play, sheet: Sheet, typed: Sequence[str]) -> None:
    """Write new things on a sheet, and tell of them."""
    things = tuple(" ".join(text.split()) for text in typed)
    if not all(visible(text) and len(text) <= MAX_NAME for text in things):
        raise Unreadable(_("A belonging needs a name of 1 to {most} characters.", most=MAX_NAME))
    if things:
        sheet = _add(play, sheet, things)
        play.tell(Belonged(what="has", name=sheet.name, things=things), sheet.belongings_audience)


def _add(play: Play, sheet: Sheet, things: Sequence[str]) -> Sheet:
    held = (*current(play, sheet).belongings, *things)
    if len(held) > MOST_ENTRIES:
        raise Impossible(_("{name} can carry at most {most} belongings.", name=sheet.name, most=MOST_ENTRIES))
    return play.edit(sheet, belongings=held)


def _remove(play: Play, sheet: Sheet, typed: Sequence[str]) -> tuple[str, ...]:
    """Of two things with the same name, one goes."""
    left, gone = list(sheet.belongings), []
    for text in typed:
        unknown = _("{name} carries nothing called “{thing}”.", name=sheet.name, thing=text[:MAX_NAME])
        gone.append(text if text in left else pick(text, {each: each for each in left}.items(), unknown))
        left.remove(gone[-1])
    play.edit(sheet, belongings=left)
    return tuple(gone)


def _must_meet(one: Sheet, other: Sheet) -> None:
    if one.id == other.id:
        raise Impossible(_("Name the other character."))
    if one.hidden != other.hidden:
        hidden = one if one.hidden else other
        raise Impossible(_("That would give {name} away. Unhide them first.", name=hidden.name))


def _carried_by(state: State, character: str | None) -> list[tuple[str, Words]]:
    sheet = state.get(Sheet, character)
    return [(text, text) for text in dict.fromkeys(sheet.belongings)] if sheet else []


def _in_sight(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return list({text: text for sheet in state.all(Sheet) for text in sheet.belongings}.items())


def _others(state: State, character: str) -> list[tuple[str, Words]]:
    living = (each for each in state.all(Sheet) if each.id != character and not each.dead)
    return [(each.id, each.name) for each in sorted(living, key=lambda each: each.npc)]


def _carries(sheet: Sheet) -> bool:
    return bool(sheet.belongings)


_WHAT = Ask(_("Belongings"), positional=True, choices=_in_sight, for_character=_carried_by)


class AddBelonging(Command):
    word = "add-belonging"
    title = _("Add a belonging")
    summary = _("Write something on the list of what a character carries. It changes no roll.")
    gm_only = False
    only_adds = True

    character: OwnCharacter
    belongings: Annotated[tuple[str, ...], Ask(_("Belongings"), positional=True)]

    def decide(self, play: Play) -> None:
        acquire(play, play.own_character(Sheet, self.character), self.belongings)


class Drop(Command):
    word = "drop"
    title = _("Drop a belonging")
    summary = _("Strike something off the list of what a character carries.")
    gm_only = False

    character: OwnCharacter
    belongings: Annotated[tuple[str, ...], _WHAT]

    def decide(self, play: Play) -> None:
        sheet = play.own_character(Sheet, self.character)
        things = _remove(play, sheet, self.belongings)
        play.tell(Belonged(what="drops", name=sheet.name, things=things), sheet.belongings_audience)


class Give(Command):
    word = "give"
    title = _("Give a belonging")
    summary = _("Hand something that a character carries to another character.")
    gm_only = False
    tiles = (Tile(CHARACTER_MENU, 25, needs=_carries),)

    character: OwnCharacter
    belongings: Annotated[tuple[str, ...], _WHAT]
    to: Annotated[str, Ask(_("To whom"), choices=any_character)]

    def decide(self, play: Play) -> None:
        sheet = play.own_character(Sheet, self.character)
        other = alive(play, play.character(Sheet, self.to))
        _must_meet(sheet, other)
        things = _remove(play, alive(play, sheet), self.belongings)
        _add(play, other, things)
        given = Belonged(what="gives", name=sheet.name, other=other.name, things=things)
        play.tell(given, sheet.belongings_audience | other.belongings_audience)

    @classmethod
    def tailor(cls, form: Form) -> None:
        if (who := form.settle("character")) is None:
            return
        if "belongings" not in form.fixed:
            form.narrow("belongings", _carried_by(form.state, who))
            form.narrow("to", _others(form.state, who))
            form.ask_all()
            return
        form.subjects += form.tick("belongings")
        form.finish_with("to", _others(form.state, who))


class Take(Command):
    word = "take"
    title = _("Take a belonging")
    summary = _("Take something from a character who is dead or defeated. From anyone else, the GM is asked.")
    gm_only = False

    character: OwnCharacter
    belongings: Annotated[tuple[str, ...], Ask(_("Belongings"), positional=True, choices=_in_sight)] = ()
    source: Annotated[str, Ask(_("From whom"), flag="--from", choices=any_character)]
    all: Annotated[bool, Ask(_("Everything"))] = False

    @offered(Sheet, 120)
    def beside_fallen(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if sheet.fate and sheet.belongings:
            takers = [each for each in state.all(Sheet) if each.id in viewer.characters and not each.fate]
            if len(takers) == 1:
                yield cls.offer(
                    _("Take everything"), {"character": takers[0].id, "source": sheet.id, "all": True}
                )
            elif takers or viewer.gm:
                yield cls.offer(_("Take their belongings"), {"source": sheet.id}, ("belongings", "all"))

    def decide(self, play: Play) -> None:
        sheet = alive(play, play.own_character(Sheet, self.character))
        other = play.character(Sheet, self.source)
        _must_meet(sheet, other)
        play.rule(not sheet.fate, _("{name} is defeated, and can take nothing.", name=sheet.name))
        if not other.belongings_audience.includes(play.actor):
            raise Impossible(_("Only the GM knows what {name} carries.", name=other.name))
        if self.all == bool(self.belongings):
            raise Unreadable(_("Name what to take, or else take everything."))
        if not other.belongings:
            raise Impossible(_("{name} carries nothing.", name=other.name))
        things = _remove(play, other, self.belongings or other.belongings)
        if not (other.fate or play.actor.controls(other.id)):
            play.needs_gm(TakingAsked(name=sheet.name, other=other.name, things=things))
        _add(play, sheet, things)
        taken = Belonged(what="takes", name=sheet.name, other=other.name, things=things)
        play.tell(taken, sheet.belongings_audience | other.belongings_audience)

    @classmethod
    def tailor(cls, form: Form) -> None:
        standing = {each.id for each in form.state.all(Sheet) if not each.fate}
        takers = [each for each in form.choices("character") if each.value in standing]
        who = form.pick("character", takers, label=_("Who takes")) or form.give_up("character")
        holders = [each for each in form.state.all(Sheet) if each.belongings and each.id != who]
        holders.sort(key=lambda each: not each.fate)
        source = form.pick("source", [(each.id, each.name) for each in holders])
        if holder := form.state.get(Sheet, source):
            form.subjects += [holder.name] * ("source" in form.fixed)
        if not form.switch("all"):
            form.tick("belongings", _carried_by(form.state, source))
        form.verb = _("Take")


TERMS = (
    Term(
        _("Belongings"),
        _(
            "A plain list of what a character carries, with no numbers. It changes no roll: equipment that "
            "should is written as an ability."
        ),
        given='add-belonging Guard "Ring of keys"; fate Guard defeated',
        play="add-belonging Ruth Lantern Rope; give Ruth Rope --to Ivo; drop Ruth Lantern; "
        "take Ruth keys --from Guard",
        also="inventory, items, gear, loot, possessions",
        chapter=_("Characters"),
        ours=[
            _("The book has no such list. Everyone can read a player character's belongings."),
            _(
                "An NPC's belongings are secret until the NPC is dead or defeated. Anyone can take from a "
                "character who is. To take from any other, a player asks the GM."
            ),
        ],
    ),
)
