"""Help for a game's commands, made from their declarations."""

from collections.abc import Iterator

from tablewright.cli.console.layout import columns, heading
from tablewright.cli.console.output import printable, translated
from tablewright.cli.syntax.arguments import negative_flag, placeholder, usage
from tablewright.kernel.command import Command
from tablewright.kernel.fields import Field, fields_of
from tablewright.phrase import Words, _, joined
from tablewright.present.narration import commands_for
from tablewright.table.field_help import described
from tablewright.table.view import View


def command_list(view: View) -> Iterator[str]:
    yield heading(_("Commands of {game}", game=view.game.title))
    yield from columns((command.word, command.summary) for command in commands_for(view))
    yield ""
    yield translated(_("Add --help after a command to see what it takes."))


def command_help(command: type[Command], opening: str) -> Iterator[str]:
    """`opening` is what is typed before the command's word."""
    yield printable(_("Usage: {line} [OPTIONS]", line=f"{opening} {usage(command)}".strip()))
    yield ""
    yield translated(command.summary)
    if command.gm_only:
        yield translated(_("Only the GM can do that."))
    yield ""
    yield from field_help(command)


def field_help(command: type[Command]) -> Iterator[str]:
    fields = sorted(fields_of(command), key=lambda field: (not field.ask.positional, field.ask.rare))
    return columns((typed_as(field), about_field(field)) for field in fields)


def typed_as(field: Field) -> str:
    if field.ask.positional:
        return placeholder(field)
    if field.type is bool:
        return field.flag if field.default is False else f"{field.flag} / {negative_flag(field)}"
    return f"{field.flag} {placeholder(field)}"


def about_field(field: Field) -> Words:
    parts = [described(field, options=field.ask.positional)]
    if field.shape != "one" and not field.ask.positional:
        parts.append(_("(can be repeated)"))
    elif field.type is not bool and field.default:
        parts.append(_("(default: {value})", value=field.default))
    if field.ask.gm:
        parts.append(_("(GM only)"))
    return joined(parts, " ")
