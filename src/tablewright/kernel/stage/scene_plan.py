"""A scene and its people as the table has read them from their cards, which is all that the rules get."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from pydantic import Field

from tablewright.kernel.model import Model
from tablewright.kernel.stage.maps import MapPlan
from tablewright.phrase import _
from tablewright.refusal import AgainstTheRules, Impossible, Refusal

MOST_ALIKE = 50

Side = Literal["foes", "party", "bystander"]
SIDES = {"foes": _("A foe"), "party": _("On the party's side"), "bystander": _("A bystander, on no side")}


class Role(Model):
    """Somebody to bring on: a person card, or a character who has no card."""

    name: str
    card: str | None = None
    character: str | None = None
    # Arguments of the game's `Staging.sheet`.
    sheet: dict[str, Any] = Field(default_factory=dict)
    portrait: str | None = None
    # So many of a kind. With none, it is that one person.
    count: int | None = None
    side: Side | None = None
    hidden: bool = False
    zone: str | None = None


class Circumstance(Model):
    name: str
    modifier: str | None = None
    zone: str | None = None


class ScenePlan(Model):
    title: str
    card: str | None = None
    # What is read aloud, as Markdown and as plain words.
    text: str = ""
    words: str = ""
    picture: str | None = None
    map: MapPlan | None = None
    cast: tuple[Role, ...] = ()
    foes: tuple[Role, ...] = ()
    circumstances: tuple[Circumstance, ...] = ()
    # Only Chassis has these, and reads them itself.
    level: Any = None
    competition: Any = None

    @property
    def key(self) -> str:
        """What makes it the same scene when it is started again."""
        return self.card or self.title


class _OnCard(Impossible):
    """It names its card already."""


class _RuleOnCard(AgainstTheRules):
    """The same, for one that the GM can override."""


@contextmanager
def on_card(title: str, field: str) -> Iterator[None]:
    """A refusal from the block says where to mend it. The command itself was not what could not be read."""
    try:
        yield
    except (_OnCard, _RuleOnCard):
        raise
    except Refusal as refusal:
        words = _("The card “{card}”, under {field}: {fault}", card=title, field=field, fault=refusal.words)
        raise (_RuleOnCard if isinstance(refusal, AgainstTheRules) else _OnCard)(words) from None
