"""What would go wrong if a card were put into play, for the GM to mend beforehand."""

from tablewright.cards.scenes import by_key
from tablewright.phrase import Words
from tablewright.table.binder.seen import SeenCard
from tablewright.table.view import View


def fault_in(view: View, card: SeenCard) -> Words | None:
    """The command itself is tried, so that no rule is checked in two places."""
    if not (view.viewer.gm and card.whose == "gm" and not card.deleted):
        return None
    if "sheet" in by_key(card.properties):
        # Two are always made anew, even if the person is at the table already.
        refusal = view.objection(view.game.command("bring-on"), {"card": card.id, "count": 2})
    elif card.kind == "scene":
        refusal = view.objection(view.game.command("start-scene"), {"card": card.id})
    else:
        return None
    return refusal.words if refusal else None
