"""The GM's side of containers: making one, filling it, hiding it and placing it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import Annotated, ClassVar
from zlib import crc32

from pydantic import Field

from tablewright.games.survival.book.gear import Item, Quality
from tablewright.games.survival.book.stacks import put_in, take_out
from tablewright.games.survival.book.vocabulary import PURSE, QUALITIES
from tablewright.games.survival.containers.access import AnyKeeper, keeper_called, keeper_with
from tablewright.games.survival.containers.moving import Lot, held, in_words, lots_of, must_have, thing_called
from tablewright.games.survival.sheets.items import Gains
from tablewright.games.survival.sheets.revealing import in_order
from tablewright.games.survival.state.containers import (
    Called,
    Container,
    Keeper,
    called,
    containers,
    contents_audience,
)
from tablewright.games.survival.state.fields import Amount, AnyZone, Near, zones
from tablewright.games.survival.state.questions import ask_whereabouts
from tablewright.games.survival.state.reach import all_but, is_parted, players_at
from tablewright.games.survival.state.survivor import Survivor, countable
from tablewright.games.survival.state.world import Place
from tablewright.games.survival.things.describing import Describing, Loaded, ask_thing, new_thing
from tablewright.kernel.audience import EVERYONE, GM_ONLY, Viewer
from tablewright.kernel.command import Ask, Command, Offer, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.forms import Form
from tablewright.kernel.model import kept
from tablewright.kernel.names import folded, visible
from tablewright.kernel.offers import offered
from tablewright.kernel.play import MAX_NAME, Play
from tablewright.kernel.stage.maps import concealing, is_hidden_zone
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, Words, _, sense
from tablewright.refusal import Impossible, Unreadable


class Contained(Event):
    key = "survival.contained.1"
    lines: ClassVar[Mapping[str, Phrase]] = {
        "appears": _("There is something here: {holder}."),
        "stocked": _("Added to {holder}: {things}."),
        "unstocked": _("Removed from {holder}: {things}."),
        "hidden": _("Out of the players' sight: {holder}."),
        "closed": _("Until a search, only the GM knows what is in {holder}."),
        "pocketed": _("Until a search, only the GM knows what is on {holder}."),
        "holds": _("Found in {holder}: {things}."),
        "carries": _("Found on {holder}: {things}."),
        "empty": _("There is nothing to find: {holder}."),
        "searches": _("{name} searches {holder}."),
        "placed": _("Now in {name}: {holder}."),
        "near": _("Within everyone's reach again: {holder}."),
        "discarded": _("Gone for good: {holder}."),
        "dead": _("{holder} leaves behind: {things}."),
        "kept": _("It waits in {holder}, which only the GM sees."),
        "lying": _("Nobody has taken these from {holder}: {things}."),
        "left": _("Left behind in {holder}: {things}."),
        "left-unseen": _("Left behind, and never searched: {holder}."),
        "left-empty": _("Left behind, with nothing in it: {holder}."),
        "packed": _("The stash goes with the party again."),
        "put-down": _("{name} puts the stash down. It stays behind if the party travels."),
        "at-camp": _("{name} leaves the stash at the camp."),
        "picked-up": _("{name} picks up the stash, which goes with the party again."),
    }

    what: str
    holder: Called
    name: str = ""
    lots: tuple[Lot, ...] = ()

    def words(self) -> Words:
        values = {"holder": self.holder.words(), "name": self.name, "things": in_words(self.lots)}
        return Phrase(self.lines[self.what].template, {**values})

    def speaks_for(self, other: Event) -> bool:
        return self.what == "stocked" and isinstance(other, Contained) and other.edit(lots=self.lots) == self

    def words_with(self, others: Sequence[Event]) -> Words:
        lots = [lot for each in (self, *others) if isinstance(each, Contained) for lot in each.lots]
        return self.edit(lots=lots).words()

    @classmethod
    def tell(cls, play: Play, what: str, keeper: Keeper, *lots: Lot, name: str = "") -> None:
        audience = contents_audience(keeper) if lots else keeper.audience
        play.tell(cls(what=what, holder=called(keeper), name=name, lots=lots), audience)


def tell_contents(play: Play, keeper: Keeper) -> None:
    lots = lots_of(keeper)
    what = "empty" if not lots else "holds" if isinstance(keeper, Container) else "carries"
    Contained.tell(play, what, keeper, *lots)


@kept
def _folded_title(keeper: Keeper) -> str:
    return folded(str(called(keeper).title()))


def _free_name(state: State, container: Container) -> str:
    """Skipping the number of a hidden one would tell the players that there is one."""
    others: list[Keeper] = [*containers(state), *state.all(Survivor)]
    known = (each for each in others if each.id != container.id and (container.hidden or not each.hidden))
    taken = set(map(_folded_title, known))
    names = (f"{container.name} ({n})" if n > 1 else container.name for n in count(1))
    return next(
        name for name in names if folded(str(Called(name=name, sort=container.sort).title())) not in taken
    )


def new_container(play: Play, container: Container, about: str = "") -> Container:
    # Once shown, "gm-box3" would tell of two more.
    apart = f"gm-{crc32(container.name.encode()) % 4096:03x}" if container.hidden else None
    container = container.edit(id=play.new_id("box", container.audience, apart, about=about))
    return play.put(container.edit(name=_free_name(play.state, container)))


class AddContainer(Command):
    word = "add-container"
    title = _("Add a container")
    summary = _("Put a chest, a car or a shelf on the table, to stock and to take from.")
    gm_only = True
    only_adds = True

    name: Annotated[str, Ask(_("Name"), positional=True)]
    zone: AnyZone = None
    near: Near = None
    closed: Annotated[bool, Ask(_("Its contents are secret until it is searched"))] = False
    hidden: Annotated[bool, Ask(_("The players cannot see it yet"))] = False

    def decide(self, play: Play) -> None:
        name = " ".join(self.name.split())
        if not visible(name) or len(name) > MAX_NAME:
            raise Unreadable(_("A container needs a name of 1 to {most} characters.", most=MAX_NAME))
        if folded(name) in ("stash", "camp"):
            raise Impossible(_("The stash and the camp have their own containers. Choose another name."))
        if is_hidden_zone(play.state, self.zone) and not self.hidden:
            with concealing(play):
                self.edit(hidden=True).decide(play)
            return
        zone = play.state.one(Place).zone_called(self.zone, hidden_too=True) if self.zone else None
        away = all_but(play.state, players_at(play, self.near, zone))
        blank = Container(id="", name=name, zone=zone, away=away, closed=self.closed, hidden=self.hidden)
        Contained.tell(play, "appears", new_container(play, blank))

    @offered(None, 70)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(asks=("name", "zone", "closed", "hidden"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        form.typed("name")
        form.maybe("zone", _("Everywhere"), ask_whereabouts(form), rare=False)
        form.switch("closed")
        form.switch("hidden")


class Stock(Describing):
    word = "stock"
    title = _("Stock a body or container")
    summary = _("Put new things on a character or into a container, or with a negative yield, remove some.")
    gm_only = True

    container: AnyKeeper
    item: Annotated[str | None, Ask(_("Item"), positional=True, free=True)] = None
    count: Annotated[int, Field(ge=1), Ask(_("How many"))] = 1
    gains: Gains = Field(default_factory=dict)
    price: Annotated[Amount, Ask(_("Normal price in all"))] = None
    quality: Annotated[
        Quality | None, Ask(sense("of an item", "Quality"), choices=fixed(QUALITIES), rare=True)
    ] = None
    loaded: Loaded = None

    def decide(self, play: Play) -> None:
        id = keeper_called(play, self.container).id
        gains = [(typed, n, False) for typed, n in self.gains.items() if n]
        gains += [(self.item, self.count, True)] if self.item else []
        said = self.describes or self.quality or self.loaded or self.price is not None
        if not gains or (said and (not self.item or folded(self.item) in PURSE)):
            raise Unreadable(_("Name what is gained. One item at a time can be described."))
        for typed, n, described in gains:
            keeper = keeper_with(play.state, id)
            assert keeper is not None
            if n < 0:
                _remove(play, keeper, thing_called(keeper, typed), -n)
            elif (name := folded(typed)) in PURSE:
                play.edit(keeper, **{name: countable(name, getattr(keeper, name) + n)})
                Contained.tell(play, "stocked", keeper, Lot(thing=name, n=n))
            elif described:
                name, item = self.thing(play, keeper, typed, self.loaded)
                item = item.edit(count=n, quality=self.quality or "normal")
                _add(play, keeper, name, item if self.price is None else item.priced(Fraction(self.price, n)))
            else:
                name, item = new_thing(play.state, keeper, typed)
                _add(play, keeper, name, item.edit(count=n))

    @offered(Survivor, 195)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if who.npc:
            yield cls.offer(_("Stock"), {"container": who.id}, ("item", "gains"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        keeper = keeper_with(form.state, form.pick("container")) or form.give_up("container")
        form.subjects += [called(keeper).title()] * ("container" in form.fixed)
        if item := ask_thing(form, keeper, _("An item")):
            form.typed("count")
            form.typed("price", rare=bool(item.price))
            if item.magazine or form.args.get("magazine"):
                form.typed("loaded")
            form.maybe("quality", QUALITIES["normal"], [q for q in QUALITIES.items() if q[0] != "normal"])
        form.typed("gains", {}, label=_("Add or take"), among=PURSE.items())
        form.verb = _("Stock")


def _add(play: Play, keeper: Keeper, name: str, item: Item) -> None:
    items, stack = put_in(keeper.items, name, item)
    countable(stack, items[stack].largest)
    play.edit(keeper, items=items)
    Contained.tell(play, "stocked", keeper, Lot(thing=name, n=item.count, rounds=item.loaded))


def _remove(play: Play, keeper: Keeper, name: str, n: int) -> None:
    must_have(keeper, name, n)
    Contained.tell(play, "unstocked", keeper, *lots_of(keeper, {name: n}))
    if name in PURSE:
        play.edit(keeper, **{name: getattr(keeper, name) - n})
    else:
        play.edit(keeper, items=take_out(keeper.items, name, n)[0])


def open_up(play: Play, keeper: Keeper) -> None:
    if isinstance(keeper, Container):
        tell_contents(play, play.edit(keeper, closed=False))
    else:
        tell_contents(
            play, play.edit(keeper, revealed=in_order({*keeper.revealed, "gear"}), gear_hidden=False)
        )


class SetContainer(Command):
    word = "container"
    title = _("Hide or move a container")
    summary = _("Hide a container or show it, keep what it or a body holds secret, move it, or discard it.")
    gm_only = True

    container: AnyKeeper
    hide: Annotated[
        bool, Ask(_("Hide from players"), _("Of a body, the stash or a camp, this hides the things."))
    ] = False
    show: Annotated[bool, Ask(_("Show to players"))] = False
    close: Annotated[bool, Ask(_("Keep its contents secret"))] = False
    open: Annotated[bool, Ask(_("Reveal its contents"))] = False
    zone: Annotated[str | None, Ask(_("Move it to"), choices=zones)] = None
    near: Annotated[bool, Ask(_("The party is back at it"))] = False
    discard: Annotated[bool, Ask(_("Discard it, with what it holds"))] = False

    def decide(self, play: Play) -> None:
        keeper, before = keeper_called(play, self.container), play.state
        if (self.hide and self.show) or (self.close and self.open):
            raise Unreadable(_("Those two undo each other. Choose one."))
        if isinstance(keeper, Survivor):
            self._set_body(play, keeper)
        else:
            self._set_container(play, keeper)
        if play.state is before:
            raise Impossible(_("That changes nothing about {name}.", name=called(keeper).words()))

    def _set_body(self, play: Play, who: Survivor) -> None:
        if self.zone or self.near or self.discard or not who.npc:
            raise Impossible(
                _("{name} is a character. Only an NPC's things can be hidden or shown.", name=who.name)
            )
        if (self.hide or self.close) and not (who.gear_hidden and who.keeps_secret("gear")):
            play.edit(who, gear_hidden=True, revealed=in_order({*who.revealed} - {"gear"}))
            # While they stand, nothing changes that the players could see.
            audience = GM_ONLY if who.keeps_secret("gear") else who.audience
            play.tell(Contained(what="pocketed", holder=called(who)), audience)
        if (self.show or self.open) and who.keeps_secret("gear"):
            open_up(play, who)

    def _set_container(self, play: Play, box: Container) -> None:
        if box.camp and (self.near or (self.zone and box.sort == "camp")):
            raise Impossible(_("That is at a camp. Move the camp, or bring the party back to it."))
        # The party knows that it has a stash and a camp, so only what is in them can be hidden.
        known = box.sort == "stash" or bool(box.camp)
        if self.hide and not (box.hidden or known):
            Contained.tell(play, "hidden", box)
            box = play.edit(box, hidden=True)
        if (self.close or (self.hide and known)) and not box.closed:
            Contained.tell(play, "closed", box := play.edit(box, closed=True))
        if (
            self.zone
            and (zone := play.state.one(Place).zone_called(self.zone, hidden_too=box.hidden)) != box.zone
        ):
            box = play.edit(box, zone=zone, carried=False, camp=None)
            if is_parted(play.state):
                box = play.edit(box, away=all_but(play.state, players_at(play, None, zone)))
            Contained.tell(play, "placed", box, name=zone)
        if self.near and (box.left or box.away):
            Contained.tell(play, "near", box := play.edit(box, left=False, away=()))
        if self.show and box.hidden:
            box = box.edit(hidden=False)
            box = play.put(box if box.shared else box.edit(name=_free_name(play.state, box)))
            play.tell(Contained(what="appears", holder=box.called), EVERYONE)
            if held(box) and not box.closed:
                tell_contents(play, box)
        if (self.open or (self.show and known)) and box.closed:
            open_up(play, box)
        if self.discard and (box := play.state.get(Container, box.id) or box).id in play.state.records:
            if held(box):
                Contained.tell(play, "unstocked", box, *lots_of(box))
            Contained.tell(play, "discarded", box)
            play.remove(box)

    @offered(Survivor, 196)
    def beside_body(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if who.npc and who.down and who.keeps_secret("gear"):
            yield cls.offer(_("Reveal their things"), {"container": who.id, "open": True})
        elif who.npc and who.down and held(who):
            yield cls.offer(_("Keep their things secret"), {"container": who.id, "close": True})

    @offered(Container, 20)
    def beside_container(cls, box: Container, state: State, viewer: Viewer) -> Iterator[Offer]:
        this = {"container": box.id}
        if box.hidden:
            yield cls.offer(_("Show to players"), this | {"show": True})
        elif box.sort != "stash" and not box.camp:
            yield cls.offer(_("Hide from players"), this | {"hide": True})
        if box.closed:
            yield cls.offer(_("Reveal its contents"), this | {"open": True})
        else:
            yield cls.offer(_("Keep its contents secret"), this | {"close": True})
        if (box.left or box.away) and not box.camp:
            yield cls.offer(_("The party is back at it"), this | {"near": True})
        if state.one(Place).zones and not box.shared:
            yield cls.offer(_("Move"), this, ("zone",))
        if box.sort != "stash" and not box.camp:
            yield cls.offer(_("Discard"), this | {"discard": True}, ("discard",))
