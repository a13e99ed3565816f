"""`tablewright rules`: the books' terms, explained."""

import shutil
import textwrap
from collections.abc import Iterator

import click

from tablewright.cli.console.options import json_option, language_option
from tablewright.cli.console.output import language, note, print_json, translated
from tablewright.kernel.glossary import Chart, Glossary, Term
from tablewright.phrase import Words, _, joined
from tablewright.present import rules as explain
from tablewright.present.rules.search import Fit, glossary_of, look_up
from tablewright.table.catalog import GAMES, game_called


@click.command()
@click.argument("words", nargs=-1, metavar="[TERM]")
@click.option("--game", metavar="chassis|survival", help="Only this game. Default: both.")
@json_option
@click.option("--db", hidden=True, expose_value=False)
@language_option
def rules(words: tuple[str, ...], game: str | None, as_json: bool) -> None:
    """Explain a rule, with its commands and our rulings.

    With no TERM, list the terms. A term that both games have is explained for each.
    """
    games = GAMES if game is None else (game if game in GAMES else game_called(game).key,)
    typed = " ".join(words).strip()
    if not typed:
        glossaries = [glossary_of(each) for each in games]
        if as_json:
            print_json(explain.index_document(glossaries, language()))
        else:
            click.echo("\n\n".join("\n".join(_index(glossary)) for glossary in glossaries))
        return
    hits = look_up(typed, games, language())
    if hits[0].fit > Fit.LISTED:
        note(_("The nearest term to “{typed}” is {name}.", typed=typed[:60], name=hits[0].term.name))
    if as_json:
        first, *others = (explain.term_document(hit.glossary, hit.term, language()) for hit in hits)
        print_json({**first, "other_games": others})
    else:
        click.echo("\n\n".join("\n".join(_explanation(hit.glossary, hit.term)) for hit in hits))


def _bold(words: Words) -> str:
    return click.style(translated(words), bold=True)


def _wrapped(words: Words, first: str = "", rest: str = "") -> str:
    """Only a terminal gets wrapped lines: a pipe's reader may be searching them."""
    columns = shutil.get_terminal_size((0, 0)).columns
    width = max(min(columns - 1, 100), 20) if columns else 10**6
    return textwrap.fill(translated(words), width, initial_indent=first, subsequent_indent=rest)


def _index(glossary: Glossary) -> Iterator[str]:
    yield _bold(glossary.title)
    for topic in glossary.topics:
        yield from ("", _bold(topic.title), _wrapped(joined(term.name for term in topic.terms), "  ", "  "))
    yield from ("", _bold(_("The examples are played at this table")))
    yield from (f"  {line}" for line in explain.sample_table(glossary))
    yield from ("", _wrapped(glossary.credit))


def _explanation(glossary: Glossary, term: Term) -> Iterator[str]:
    yield from (_bold(_("{term} ({game})", term=term.name, game=glossary.title)), _wrapped(term.text))
    for chart in term.charts:
        yield from ("", _bold(chart.title), *_chart(chart))
    if term.rulings:
        yield from ("", _bold(_("Rulings")))
        yield from (_wrapped(explain.marked(ruling), "  - ", "    ") for ruling in term.rulings)
    if term.commands:
        yield from ("", _bold(_("Commands: {names}", names=joined(term.commands))))
        yield from (f"  {explain.command_line(line)}" for line in term.lines)
    yield from ("", click.style(_wrapped(glossary.credit), dim=True))


def _chart(chart: Chart) -> Iterator[str]:
    cells = explain.chart_cells(chart, language())
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    if sum(widths) + 2 * len(widths) <= min(shutil.get_terminal_size((100, 0)).columns, 100):
        yield from (f"  {'  '.join(map(str.ljust, row, widths))}".rstrip() for row in cells)
        return
    # Too wide for columns, so each row becomes a small list.
    head, *rows = cells
    for first, *rest in rows:
        yield f"  {first}"
        for label, cell in zip(head[1:], rest, strict=True):
            if cell:
                yield _wrapped(f"{label}: {cell}" if len(rest) > 1 else cell, "    ", "      ")
