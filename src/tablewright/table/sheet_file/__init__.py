"""A character as a TOML file that people edit. Its keys are the fields of `add-character`."""

import textwrap
from collections.abc import Callable, Iterator, Mapping
from typing import IO, Any

import tomli_w

from tablewright.kernel.command import Command
from tablewright.kernel.fields import Field, fields_of, read_command
from tablewright.kernel.game import Game
from tablewright.kernel.names import folded, hint
from tablewright.kernel.play import character_called
from tablewright.kernel.record import Character
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible, NotAllowed, Unreadable
from tablewright.table.decoding import CONTROLS, MEGABYTE, at_line, on_line
from tablewright.table.field_help import described
from tablewright.table.seat import Seat
from tablewright.table.sheet_file.typed import Typed
from tablewright.table.table import Done, Table
from tablewright.table.view import View

FORMAT = 1
MAX_SHEET = MEGABYTE

_ADD = "add-character"

Say = Callable[[Words], str]


def export_sheet(view: View, character: str | None, say: Say = str) -> str:
    """A character that the seat plays, by id or name, or with none, a blank sheet."""
    values = view.game.sheet(view.state, _own(view, character)) if character is not None else {}
    fields = [
        field
        for field in fields_of(view.game.command(_ADD))
        if _filled(values.get(field.name), field)
        or (field.name not in Command.model_fields and (view.viewer.gm or not field.ask.gm))
    ]
    about = _(
        "A character for {game}. Edit it in any text editor, and import it at a table."
        " Text goes between double quotes. A line that opens with # is ignored.",
        game=view.game.title,
    )
    blocks = [_comment(say(about)) + tomli_w.dumps({"format": FORMAT, "game": view.game.key})]
    # Tables go last, since TOML gives a table every key below it.
    for field in sorted(fields, key=lambda f: (f.shape == "pairs", not f.required, f.ask.rare, f.ask.gm)):
        blocks.append(_comment(say(described(field, options=True))) + _setting(field, values.get(field.name)))
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", "\n".join(blocks))


def _own(view: View, typed: str) -> Character:
    character = character_called(typed, view.state.all(Character))
    if not view.viewer.controls(character.id):
        raise NotAllowed(_("Only {name}'s player or the GM can do that.", name=character.name))
    return character


def _filled(value: object, field: Field) -> bool:
    return value not in (None, field.default, [], (), {})


def _comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, 98))


def _setting(field: Field, value: object) -> str:
    if _filled(value, field):
        items = list(value) if isinstance(value, tuple) else value
        return tomli_w.dumps({field.name: items}, indent=2)
    if field.shape == "pairs":
        example = '"…" = 1' if field.type is int else '"…" = "…"'
        return f"[{field.name}]\n# {example}\n"
    default = list(field.default) if isinstance(field.default, tuple) else field.default
    return tomli_w.dumps({field.name: "" if default is None else default})


def import_sheet(
    table: Table,
    seat: Seat,
    stream: IO[bytes],
    name: str | None = None,
    request: str | None = None,
    *,
    override: bool = False,
) -> Done:
    """One `add-character` by that seat, so the rules, the permissions and undo all apply."""
    typed = Typed(stream, MAX_SHEET)
    args = dict(_arguments(typed, table.game, seat))
    args |= ({"name": name} if name else {}) | ({"override": True} if override else {})
    if "name" not in args:
        raise Unreadable(_('The sheet has no name. Give it one, such as: name = "Ruth"'))
    return table.do(seat, _ADD, args, request)


def _arguments(typed: Typed, game: Game, seat: Seat) -> Iterator[tuple[str, object]]:
    command = game.command(_ADD)
    fields = {folded(key): field for field in fields_of(command) for key in (field.flag, field.name)}
    given = typed.distinct(typed.values, lambda key: fields[key].name if key in fields else key)
    for key, check in (("format", _require_format), ("game", _require_game)):
        if key in given:
            spelt, value = given.pop(key)
            with on_line(typed.line_of(spelt)):
                check(folded(str(value)), game)
    for key, (spelt, value) in given.items():
        if (field := fields.get(folded(key))) is None:
            unknown = _("A sheet has no key called “{key}”.", key=spelt[:60])
            with on_line(typed.line_of(spelt)):
                raise Unreadable(joined([unknown, *hint(key, [each.name for each in fields.values()])], " "))
        if field.ask.gm and seat.role != "gm" and value != "" and _filled(value, field):
            problem = _(
                "Only the GM can set “{key}”. Remove it, or ask the GM to import the sheet.", key=spelt
            )
            raise NotAllowed(at_line(typed.line_of(spelt), problem))
        if not isinstance(value, str) or value.strip():
            _check(typed, command, field, spelt, value)
            yield field.name, value


def _check(typed: Typed, command: type[Command], field: Field, spelt: str, value: Any) -> None:
    """Each value is read alone, so that a refusal can name its line."""
    parts = [(spelt, value)]
    if isinstance(value, Mapping) and field.shape == "pairs":
        parts = [(key, {key: item}) for key, item in typed.distinct(value).values()]
    for key, part in parts:
        try:
            read_command(command, {"name": "?", field.name: part})
        except Unreadable:
            with on_line(typed.line_of(key)):
                raise


def _require_format(found: str, game: Game) -> None:
    if found != str(FORMAT):
        raise Unreadable(
            _(
                "This sheet is in format “{found}”, and this Tablewright reads format {known}."
                " If a newer Tablewright wrote it, upgrade.",
                found=found[:20],
                known=FORMAT,
            )
        )


def _require_game(found: str, game: Game) -> None:
    if found not in (game.key, folded(str(game.title))):
        raise Impossible(
            _("This sheet is for “{found}”, and the table plays {game}.", found=found[:60], game=game.title)
        )
