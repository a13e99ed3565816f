"""Notes into the binder, and an adventure out of it."""

import sys
from contextlib import ExitStack
from pathlib import Path

import click

from tablewright.cli.binder.cards import action_options
from tablewright.cli.console.files import write_bytes
from tablewright.cli.console.output import note, on_terminal, print_json, printable, translated
from tablewright.cli.console.progress import spinner
from tablewright.cli.database import as_option, common_options, table_at
from tablewright.phrase import _, joined
from tablewright.present.adventures import remarks, report_document, summary
from tablewright.refusal import Impossible, Unreadable
from tablewright.table.adventures.exporting import export_adventure
from tablewright.table.adventures.files import files_at
from tablewright.table.adventures.merging import CHOICES, Choice, Clash, Clashing, merge
from tablewright.table.adventures.reading import UnreadableFiles, read


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--folder", default="", help="Put it all in this folder of the binder.")
@click.option(
    "--on-clash",
    type=click.Choice(CHOICES),
    help="Where the binder has something else under a file's name: keep mine, take theirs or keep both.",
)
@click.option("--skip-unreadable", is_flag=True, help="Add the rest, even if some files cannot be read.")
@action_options
def add(
    name: str,
    paths: tuple[str, ...],
    folder: str,
    on_clash: Choice | None,
    skip_unreadable: bool,
    character: str | None,
    as_json: bool,
) -> None:
    """Add Markdown, CSV, pictures, a folder or a zip. All of it is secret until it is revealed."""
    # An unset variable in a script would otherwise add the whole working folder.
    if "" in paths:
        raise Unreadable(_("Choose a file first."))
    with table_at(name) as table, ExitStack() as stack:
        seat, given = table.seat_as(character), files_at([Path(path) for path in paths])
        try:
            with spinner():
                adventure = stack.enter_context(read(given, folder, skip_unreadable=skip_unreadable))
                report = merge(table, seat, adventure, on_clash)
        except UnreadableFiles as refusal:
            mend = _("Mend them, or leave them out with --skip-unreadable.")
            raise Unreadable(joined([refusal.words, mend], "\n")) from None
        except Clashing as refusal:
            if as_json or not (on_terminal(sys.stdin) and on_terminal(sys.stderr)):
                raise Impossible(
                    joined([refusal.words, _("Add --on-clash mine, theirs or both.")], " ")
                ) from None
            report = merge(table, seat, adventure, choices=_answers(refusal.clashes))
    if as_json:
        print_json(report_document(report, translated))
    else:
        click.echo("\n".join(map(printable, [*remarks(report), joined(summary(report), " ")])))


def _answers(clashes: list[Clash]) -> dict[str, Choice]:
    answers: dict[str, Choice] = {}
    keys = {str(number): choice for number, choice in enumerate(CHOICES, 1)}
    question = _("1 keeps mine, 2 takes theirs, 3 keeps both. Add * to answer for all that are left")
    for index, clash in enumerate(clashes):
        note(
            _(
                "“{name}” differs from yours ({number} of {count}).",
                name=clash.name,
                number=index + 1,
                count=len(clashes),
            )
        )
        for line in clash.difference():
            note(f"  {line}")
        if clash.revealed:
            note(_("It is revealed, so its readers would get the new text."))
        typed = click.prompt(
            translated(question),
            type=click.Choice([*keys, *(f"{key}*" for key in keys)]),
            show_choices=False,
            err=True,
        )
        if typed.endswith("*"):
            return answers | {each.name: keys[typed[0]] for each in clashes[index:]}
        answers[clash.name] = keys[typed]
    return answers


@click.command()
@click.option("--output", "-o", metavar="FILE.zip", required=True, help="Write to this new file.")
@as_option
@common_options
@click.pass_obj
def export(name: str, output: str, character: str | None) -> None:
    """Write the GM's cards and pictures as an adventure, with no play. A player gets what they may read."""
    with table_at(name) as table:
        write_bytes(export_adventure(table, table.seat_as(character)), output)


COMMANDS = (add, export)
