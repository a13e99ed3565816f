"""The board of a Survival table: its fights, and whose turn it is."""

from tablewright.games.survival.rolls.turns import rolls_initiative
from tablewright.games.survival.state.fights import Fight, outsiders
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.time.clock import Advance
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.web.pages.page import Page


def fights_in_full(page: Page) -> list[Fight]:
    fights, own = page.state.all(Fight), {who.id for who in page.mine}
    return [fight for fight in fights if not own or own & fight.sides(page.state).keys()]


def on_the_sidelines(page: Page) -> list[Survivor]:
    """Those who have a side and are in no fight. A player is told only of their own."""
    idle = (who for who in outsiders(page.state) if who.side != "bystander" and not (who.down or who.hidden))
    return [who for who in idle if not page.mine or page.viewer.controls(who.id)]


def whose_turn(state: State, fight: Fight) -> Words:
    if rolls_initiative(state, fight):
        return _("Rolling initiative")
    if fight.is_decided(state):
        return _("One side has nobody standing")
    if (up := fight.up(state)) is None:
        return _("Everyone has acted")
    if fight.between_players(state):
        return _("{side} is up", side=fight.side_name(state, up))
    return _("The party is up") if up == "party" else _("The foes are up")


def quiet_rounds(page: Page) -> list[str]:
    """The fights whose round would end with nothing else to tell, so there is nothing to read first."""
    ends = {fight.id: Advance(unit="round", fight=fight.id) for fight in page.state.all(Fight)}
    previews = {id: page.game.preview(page.state, end, page.viewer) for id, end in ends.items()}
    return [id for id, preview in previews.items() if preview is not None and len(preview.lines) == 1]


def rounds_matter_outside(state: State) -> bool:
    """Whether somebody in no fight has something that only a round's end moves on."""
    return any(
        who.has("burning", "stunned")
        or who.maintained
        or any(exposure.every == "round" for exposure in who.exposures.values())
        for who in outsiders(state)
        if not who.has("dead")
    )
