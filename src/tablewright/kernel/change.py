"""What an entry did to one record, and how to take it back."""

from collections.abc import Mapping
from typing import Any

from tablewright.kernel.model import Model
from tablewright.kernel.splice import Positions, spliced

Values = dict[str, Any]


class Change(Model):
    """A record made (no `before`), removed (no `after`), or edited (only the fields that differ)."""

    kind: str
    id: str
    place: int
    before: Values | None = None
    after: Values | None = None
    # For a long list or mapping, `before` and `after` hold only the entries that differ. This says where.
    at: dict[str, Positions] = {}  # noqa: RUF012 (pydantic copies defaults)
    # Its earlier place in the order, if an edit moved it.
    was: int | None = None

    def applied(self, values: Mapping[str, Any]) -> Values:
        """The edited fields, whole, given the record's values before the edit."""
        return {
            name: spliced(values[name], value, self.at[name]) if name in self.at else value
            for name, value in (self.after or {}).items()
        }

    def reversed(self) -> "Change":
        at = {name: (entering, leaving) for name, (leaving, entering) in self.at.items()}
        moved = {} if self.was is None else {"place": self.was, "was": self.place}
        return self.model_copy(update={"before": self.after, "after": self.before, "at": at, **moved})
