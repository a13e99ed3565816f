"""The competition that a scene's card starts."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from tablewright.games.chassis.competitions.combat import Fight, Skirmish
from tablewright.games.chassis.competitions.starting import Compete, Starting, unengaged
from tablewright.games.chassis.state.contest import running
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.audience import GM_ONLY
from tablewright.kernel.event import Event
from tablewright.kernel.fields import read_command
from tablewright.kernel.names import folded
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible, Unreadable

KINDS: Mapping[str, tuple[Words, type[Starting]]] = {
    "combat": (_("Combat"), Fight),
    "points": (_("Points"), Compete),
    "race": (_("A race of successes"), Compete),
    "skirmish": (_("Skirmish"), Skirmish),
}
_SAME = {"fight": "combat", "true": "combat", "yes": "combat", "track": "race", "compete": "race"}
_SAME_KEYS = {"type": "kind", "style": "kind", "by": "kind", "name": "label", "title": "label"}
_RACE = re.compile(r"(?:(?P<label>.+?)[\s:,]+)??(?P<ok>\d+) ?(?:ok)? ?/ ?(?P<ko>\d+) ?(?:ko)?", re.IGNORECASE)


class NotStarted(Event):
    key = "chassis.not-started.1"

    def words(self) -> Words:
        return _("The scene's competition does not start, since a side has nobody who is free and standing.")


def read_competition(written: object) -> dict[str, Any]:
    """Its `kind`, and the arguments of the command that starts that kind. With no competition, nothing."""
    if isinstance(written, Mapping):
        given = {folded(key): value for key, value in written.items() if value is not None}
        given = {_SAME_KEYS.get(key, key.replace(" ", "_")): value for key, value in given.items()}
    elif race := _RACE.fullmatch(str(written).strip()[:300]):
        given = {name: value for name, value in race.groupdict().items() if value}
    elif folded(str(written)) in ("none", "no", "false"):
        return {}
    else:
        given = {"kind": written}
    usual = "skirmish" if "minions" in given else "points" if "points" in given else "race"
    kind = folded(str(given.get("kind", usual)))
    if (kind := _SAME.get(kind, kind)) not in KINDS:
        raise Unreadable(
            _(
                "“{value}” is no competition. Write combat, points, skirmish, or a race such as 3OK/4KO.",
                value=kind[:60],
            )
        )
    return given | {"kind": kind}


def start_competition(play: Play, written: object, foes: Sequence[Sheet], *, has_foes: bool) -> None:
    if not (args := read_competition(written)):
        return
    kind = args.pop("kind")
    opposed = kind in ("combat", "points")
    if opposed and not has_foes:
        raise Impossible(_("A competition by points needs a foe. Name one."))
    standing = [each.id for each in foes if not each.is_down(play.state)]
    # Foes who are to come on hidden stay so.
    args |= {"foe": standing or ["?"], "show": False} if opposed else {}
    command = read_command(KINDS[kind][1], args)
    command.require_rules(play)
    if (opposed and not standing) or not unengaged(play.state):
        if not running(play.state):
            play.tell(NotStarted(), GM_ONLY)
    elif not running(play.state):
        command.decide(play)
