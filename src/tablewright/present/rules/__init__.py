"""A term's explanation, in the pieces that every front end shows."""

from collections.abc import Sequence

from tablewright.kernel.glossary import SAMPLE_TABLE, Chart, Glossary, Ruling, Term
from tablewright.phrase import Phrase, Words, _, joined
from tablewright.present.translation import say


def command_line(line: str) -> str:
    return f"tablewright do {SAMPLE_TABLE} {line}"


def sample_table(glossary: Glossary) -> list[str]:
    """The command lines that make the table at which the examples run."""
    new = f"tablewright new {SAMPLE_TABLE} --game {glossary.game} {glossary.opening}"
    return [new.strip(), *map(command_line, glossary.cast)]


def ruling_text(ruling: Ruling) -> Words:
    if ruling.setting is None:
        return ruling.text
    change = _("Default: {value} (setting {name}).", value=ruling.default, name=ruling.setting)
    return joined([ruling.text, change], " ")


def marked(ruling: Ruling) -> Phrase:
    return _("{mark}: {ruling}", mark=ruling.mark, ruling=ruling_text(ruling))


def chart_cells(chart: Chart, language: str) -> list[list[str]]:
    """Its head, then its rows."""
    return [[say(joined([cell]), language) for cell in row] for row in (chart.head, *chart.rows)]


def term_document(glossary: Glossary, term: Term, language: str) -> dict[str, object]:
    charts = [(say(chart.title, language), chart_cells(chart, language)) for chart in term.charts]
    return {
        "term": say(term.name, language),
        "game": glossary.game,
        "text": say(term.text, language),
        "commands": term.commands,
        "rulings": [say(marked(ruling), language) for ruling in term.rulings],
        "tables": [{"title": title, "head": head, "rows": rows} for title, (head, *rows) in charts],
        "examples": [command_line(line) for line in term.lines],
        "page": f"/rules/{glossary.game}#{term.slug}",
        "credit": say(glossary.credit, language),
    }


def index_document(glossaries: Sequence[Glossary], language: str) -> dict[str, object]:
    terms = [
        {"term": say(term.name, language), "game": glossary.game, "topic": say(topic.title, language)}
        for glossary in glossaries
        for topic in glossary.topics
        for term in topic.terms
    ]
    return {"terms": terms}
