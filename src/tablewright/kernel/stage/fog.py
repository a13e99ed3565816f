"""What stays hidden of the pictures whose maps have been put away. A revealed card may still show one."""

from collections.abc import Iterable

from pydantic import Field

from tablewright.kernel.audience import Viewer
from tablewright.kernel.play import Play
from tablewright.kernel.stage.map_plans import MapPlan, Shape
from tablewright.kernel.state import Record, State

_ID = "gm-fog"


class Fog(Record):
    kind = "fog"

    # By the picture's id.
    shapes: dict[str, tuple[Shape, ...]] = Field(default_factory=dict)

    def seen_by(self, viewer: Viewer, state: State) -> None:
        return None


def fog_over(state: State, picture: str) -> Iterable[Shape]:
    return fog.shapes.get(picture, ()) if (fog := state.get(Fog, _ID)) else ()


def leave_fog(play: Play, old: MapPlan, new: MapPlan) -> None:
    """The picture that goes keeps its hidden zones, until it is the table's map again."""
    fog = play.state.get(Fog, _ID) or Fog(id=_ID)
    shapes = dict(fog.shapes)
    if old.picture and (hidden := tuple(old.hidden_shapes())):
        shapes[old.picture] = hidden
    shapes.pop(new.picture or "", None)
    if shapes != fog.shapes:
        play.put(fog.edit(shapes=shapes))
