"""A player's request to the GM lapses once there is nothing left to grant."""

from tablewright.games.chassis.checks.healers import HealingAsked, can_be_healed
from tablewright.games.chassis.competitions.joining import SidesAsked
from tablewright.games.chassis.competitions.sharing import UnevenShares
from tablewright.games.chassis.settling.lapsing import scene_has_ended
from tablewright.games.chassis.sheets.carrying import CarryingAsked
from tablewright.games.chassis.sheets.characters import ErasingAsked
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.event import Proposed
from tablewright.kernel.play import Play
from tablewright.kernel.proposals import Proposal, lapse
from tablewright.kernel.state import State


def _is_moot(before: State, now: State, proposal: Proposal) -> bool:
    asked = Proposed.by_key[proposal.wording.key].model_validate(proposal.wording.data)
    named = (before.get(Sheet, str(step.args.get("character"))) for step in proposal.steps)
    if any(sheet and not sheet.hidden and sheet.id not in now.records for sheet in named):
        return True
    if isinstance(asked, CarryingAsked | ErasingAsked) or proposal.acting_for is None:
        # What is written on a sheet, or what the GM has yet to confirm, belongs to no scene.
        return False
    if scene_has_ended(before, now):
        return True
    if isinstance(asked, SidesAsked):
        return asked.contest not in now.records
    if isinstance(asked, HealingAsked):
        was, patient = before.get(Sheet, asked.whom), now.get(Sheet, asked.whom)
        return not patient or bool(was and can_be_healed(before, was) and not can_be_healed(now, patient))
    return isinstance(asked, UnevenShares) and asked.portion.id not in now.records


def lapse_proposals(play: Play, before: State) -> None:
    for proposal in play.state.all(Proposal):
        if proposal.id in before.records and _is_moot(before, play.state, proposal):
            lapse(play, proposal)
