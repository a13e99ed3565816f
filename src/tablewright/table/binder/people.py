"""Reading a person card for the rules."""

from collections.abc import Mapping
from typing import Any

from tablewright.cards.parsing import Parsed, parse
from tablewright.cards.scenes import by_key, side_called, target_of
from tablewright.kernel.command import Command
from tablewright.kernel.fields import Field, fields_of
from tablewright.kernel.game import Game
from tablewright.kernel.names import folded, hint
from tablewright.kernel.play import tidy_name
from tablewright.kernel.stage.bringing_on import BringingOn
from tablewright.kernel.stage.offstage import everybody
from tablewright.kernel.stage.scene_plan import Role, on_card
from tablewright.kernel.stage.staging import Staging
from tablewright.kernel.state import State
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible, Unreadable
from tablewright.table.binder.binder import Binder
from tablewright.table.binder.seen import SeenCard
from tablewright.table.catalog import GAMES, game_called
from tablewright.table.seat import Seat

# The card's title is the name, and the rest is decided as they come on.
_NOT_OF_A_SHEET = {"name", "npc", "hidden", "companion_of", *Command.model_fields}
_SPELLINGS = {"armor": "armour", "armour": "armor", "hit points": "hp", "toughness": "tier"}


def staging_of(game: Game) -> Staging:
    command = game.command("bring-on")
    assert issubclass(command, BringingOn)
    return command.staging


def sheet_fields(game: Game) -> list[Field]:
    return [each for each in fields_of(staging_of(game).sheet) if each.name not in _NOT_OF_A_SHEET]


def read_front_matter(card: SeenCard, game: Game) -> tuple[Parsed, dict[str, Any]]:
    """The card, and its properties by their keys in small letters."""
    if card.text is None or card.whose != "gm":
        raise Impossible(_("“{title}” is not one of the GM's cards.", title=card.title))
    parsed = parse(card.text)
    if parsed.problems and not parsed.properties and card.text.lstrip("\ufeff \r\n").startswith("---"):
        raise Impossible(_("The card “{card}”: {fault}", card=card.title, fault=parsed.problems[0]))
    properties = by_key(parsed.properties)
    with on_card(card.title, "game"):
        _require_game(properties.get("game"), game)
    return parsed, properties


def _require_game(typed: object, game: Game) -> None:
    """Notes may name any game at all. Only our other one is sure to be a mistake."""
    for other in _other_games(game) if typed and folded(str(typed)) != game.key else ():
        if folded(str(typed)) in (other.key, folded(str(other.title))):
            raise Impossible(
                _("It is for {other}, and this table plays {game}.", other=other.title, game=game.title)
            )


def _other_games(game: Game) -> list[Game]:
    return [game_called(key) for key in GAMES if key != game.key]


def first_picture(card: SeenCard, parsed: Parsed) -> str | None:
    """Of the open side, since every screen will show it."""
    found = (card.resolver.picture(each.target) for each in parsed.pictures if not each.secret)
    return next((each.id for each in found if each), None)


def role_of(card: SeenCard, game: Game) -> Role:
    parsed, properties = read_front_matter(card, game)
    with on_card(card.title, "sheet"):
        sheet = sheet_arguments(properties["sheet"], game) if "sheet" in properties else {}
        side = side_called(sheet.pop("side", "foes" if "sheet" in properties else "bystander"))
    portrait = first_picture(card, parsed)
    return Role(name=tidy_name(card.title), card=card.id, sheet=sheet, side=side, portrait=portrait)


def sheet_arguments(sheet: object, game: Game) -> dict[str, Any]:
    """Under the names of their fields. The rules check the values."""
    if not isinstance(sheet, Mapping):
        name = target_of(sheet)
        return {"tier" if folded(name) in staging_of(game).tiers else "ready_made": name}
    given, args = by_key(sheet), dict[str, Any]()
    _require_game(given.pop("game", None), game)
    fields = _spelt(game)
    for key, value in given.items():
        if field := fields.get(key) or fields.get(_SPELLINGS.get(key, "")):
            if field.name in args:
                raise Unreadable(_("“{name}” is given twice. Give it once.", name=key))
            args[field.name] = _as_argument(field, value)
        elif key.replace(" ", "_") not in {*_NOT_OF_A_SHEET, "format"}:
            raise _unknown(key, game)
    return args


def _spelt(game: Game) -> dict[str, Field]:
    """Each field under its name, its flag, and their plurals."""
    fields = {folded(key): field for field in sheet_fields(game) for key in (field.flag, field.name)}
    return {f"{key[:-1]}ies" if key[-1] == "y" else f"{key}s": each for key, each in fields.items()} | fields


def _as_argument(field: Field, value: object) -> object:
    if field.shape == "pairs":
        pairs: dict[str, object] = {}
        for each in value if isinstance(value, list) else [value]:
            name, _equals, rest = str(each).partition("=")
            # A thing that is only named is one of it.
            pairs |= each if isinstance(each, dict) else {name: rest or ("1" if field.type is str else None)}
        return pairs
    # YAML reads the weapon +2 as a number.
    return f"{value:+}" if type(value) is int and field.name in ("weapon", "armour") else value


def _unknown(key: str, game: Game) -> Unreadable:
    for other in _other_games(game):
        if key in _spelt(other):
            words = _(
                "“{key}” belongs to {other}, and this table plays {game}.",
                key=key,
                other=other.title,
                game=game.title,
            )
            return Unreadable(words)
    unknown = _("A sheet has no key called “{key}”.", key=key[:60])
    return Unreadable(joined([unknown, *hint(key, [each.name for each in sheet_fields(game)])], " "))


def without_a_card(state: State, typed: str) -> Role | None:
    """A character at the table or offstage, by id or by their whole name."""
    for id, name in everybody(state):
        if id == typed or folded(name) == folded(typed):
            return Role(name=name, character=id)
    return None


def read_person(binder: Binder, seat: Seat, command: BringingOn) -> Role:
    linked = binder.resolver(seat).card(typed := target_of(command.card))
    if not linked and (role := without_a_card(binder.state, typed)):
        return role
    return role_of(binder.open(seat, typed), binder.game)
