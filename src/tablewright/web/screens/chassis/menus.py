"""The book's prerogatives and faculties, laid out for a character and for the table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from tablewright.games.chassis.book.settings import OPTIONAL_RULES, in_use
from tablewright.games.chassis.state.sheet import EVERYBODY, Sheet
from tablewright.kernel.event import SessionEnded
from tablewright.phrase import Words, _
from tablewright.web.pages.page import Page


@dataclass(frozen=True, slots=True)
class _Item:
    word: str
    # The optional rule that it plays, whose name is shown with it.
    rule: str | None = None
    title: Words | None = None
    args: Mapping[str, object] = field(default_factory=dict)
    asks: tuple[str, ...] = ()
    # What a character must have for it to be worth showing.
    needs: Callable[[Sheet], object] = bool


@dataclass(frozen=True, slots=True)
class Tile:
    title: Words
    rule: Words | None
    word: str
    url: str


_PREROGATIVES = (
    _Item("grant"),
    _Item("idealize", "idealizing"),
    _Item("label", "labeling", _("Give a label")),
    _Item("condition", "conditioning"),
    _Item("qualify", "qualifying"),
    _Item("disqualify", "qualifying", needs=lambda sheet: sheet.qualities),
    _Item(
        "valorize",
        "valorizing",
        _("Cancel one pool with the other"),
        needs=lambda sheet: sheet.emphasis and sheet.stress,
    ),
    _Item("event", needs=lambda sheet: sheet.emphasis or sheet.stress),
)
_FACULTIES = (
    _Item("wait", "waiting"),
    _Item("support", "supporting"),
    _Item("assist", "assisting"),
    _Item("transfer", "transferring"),
    _Item("agonize", "agonizing", needs=lambda sheet: sheet.damage),
    _Item("afflict", "afflicting", needs=lambda sheet: sheet.stress),
    _Item("sacrifice", "sacrificing", needs=lambda sheet: sheet.answers("ability")),
)
_UPKEEP = (
    _Item(
        "adjust", title=_("Hit points, weapon, armour"), asks=("hp", "hide_hp", "weapon", "armour", "caster")
    ),
    _Item("fate"),
    _Item("rename"),
    _Item("assign"),
    _Item("remove-character"),
)
_EVERYONE = {"character": EVERYBODY}
_TABLE = (
    _Item("grant", title=_("Grant everyone a reserve"), args=_EVERYONE),
    _Item("tiebreak"),
    _Item("level", "leveling"),
    _Item("group", "grouping"),
    _Item("intervene", "intervening"),
    _Item("end", title=_("End the season"), args={"period": "season"}, asks=("heal",)),
    _Item("note"),
    _Item("roll"),
    _Item("question"),
    _Item("settings"),
)


def _tiles(page: Page, items: Iterable[_Item], **args: object) -> list[Tile]:
    tiles = []
    for item in items:
        command = page.game.command(item.word)
        if (page.gm or not command.gm_only) and (item.rule is None or in_use(page.state, item.rule)):
            url = page.form_url(item.word, {**item.args, **args}, item.asks)
            tiles.append(
                Tile(item.title or command.title, OPTIONAL_RULES.get(item.rule or ""), item.word, url)
            )
    return tiles


def character_menu(page: Page, sheet: Sheet) -> list[tuple[Words, list[Tile]]]:
    def fitting(items: Iterable[_Item]) -> list[Tile]:
        return _tiles(page, (item for item in items if item.needs(sheet)), character=sheet.id)

    faculties = fitting(_FACULTIES)
    if page.gm and not sheet.npc:
        trade = _Item("ask", "neutraling", _("Offer a trade in place of a roll"), {"neutraling": 2})
        faculties += _tiles(page, [trade], characters=[sheet.id])
    groups = (
        (_("Prerogatives") if page.gm else _("Points"), fitting(_PREROGATIVES)),
        (_("Faculties"), faculties),
        (_("The character"), fitting(_UPKEEP)),
    )
    return [(title, tiles) for title, tiles in groups if tiles]


def table_menu(page: Page) -> list[Tile]:
    return _tiles(page, _TABLE)


def session_has_ended(page: Page) -> bool:
    latest = page.feed[0]
    return not latest.undone and any(isinstance(event, SessionEnded) for event in latest.events)
