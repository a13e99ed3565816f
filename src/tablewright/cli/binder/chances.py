"""Random tables' chances, laid out for a terminal."""

from collections.abc import Iterable, Iterator

from tablewright.cli.console.layout import columns, heading
from tablewright.cli.console.output import one_line
from tablewright.phrase import _, joined
from tablewright.present.odds.figures import percent
from tablewright.present.random_tables import Chances


def chance_lines(tables: Iterable[Chances]) -> Iterator[str]:
    """Each table follows an empty line."""
    for table in tables:
        yield ""
        yield heading(
            _("Chances on {table}", table=_("{what} ({scope})", what=table.title, scope=table.roll))
        )
        width = max((len(str(row.chance)) for row in table.rows), default=0)
        figures = (f"{percent(row.chance):>7}  {row.chance!s:<{width}}  " for row in table.rows)
        results = (joined(filter(None, row.results), " · ") for row in table.rows)
        lines = (joined(parts, "") for parts in zip(figures, results, strict=True))
        yield from columns(zip((row.range for row in table.rows), lines, strict=True))
        yield from (f"  ! {one_line(fault)}" for fault in table.faults)
