"""What Survival adds to the map's commands: zones have hindrances, and players move by the rules."""

from typing import Annotated

from pydantic import Field

from tablewright.games.survival.combat.zones import lay_out
from tablewright.kernel.command import Ask
from tablewright.kernel.play import Play
from tablewright.kernel.stage import map_drawing, tokens
from tablewright.kernel.stage.map_plans import MapPlan, PlannedZone
from tablewright.phrase import _

Hindrances = Annotated[int | None, Field(ge=0), Ask(_("Hindrances"))]


class _Drawing(map_drawing.Drawing):
    def lay_out(self, play: Play, plan: MapPlan | None) -> None:
        lay_out(play, plan)


class LayMap(_Drawing, map_drawing.LayMap):
    pass


class DrawMap(_Drawing, map_drawing.DrawMap):
    pass


class ClearMap(_Drawing, map_drawing.ClearMap):
    pass


class AddZone(_Drawing, map_drawing.AddZone):
    hindrances: Hindrances = None

    def zone(self, plan: MapPlan) -> PlannedZone:
        return super().zone(plan).edit(hindrances=self.hindrances or 0)


class EditZone(map_drawing.EditZone):
    hindrances: Hindrances = None

    def changes(self, plan: MapPlan, zone: PlannedZone) -> dict[str, object]:
        return super().changes(plan, zone) | (
            {} if self.hindrances is None else {"hindrances": self.hindrances}
        )


class MoveToken(tokens.MoveToken):
    gm_only = True
