"""What initiative and an ambush share, as the two ways to start a fight."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

from tablewright.games.survival.book.vocabulary import read_difficulty
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fights import (
    enemies_called,
)
from tablewright.games.survival.state.roll_records import Trial, ratings_of
from tablewright.games.survival.state.settings import average
from tablewright.games.survival.state.survivor import (
    Part,
    Side,
    Survivor,
    each_called,
    other_side,
    standing,
)
from tablewright.kernel.command import Ask, any_character
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, counted
from tablewright.refusal import Impossible


class FightStarted(Fact):
    key = "survival.fight.1"
    lines: ClassVar = {
        "starts": _("A fight starts."),
        "quicker": counted("{name} gains {n} Quick Action.", "{name} gains {n} Quick Actions.", 0),
        "slower": _("{name} loses a Quick Action."),
        "party-first": _("The party goes first."),
        "foes-first": _("The foes go first."),
        "side-first": _("{name}'s side goes first."),
        "ambush": _("The ambush works: {name}'s side has a free round."),
        "spotted": _("The ambush is spotted."),
        "spotted-by": _("The ambush is spotted. It was against {thing}."),
    }


def facing(play: Play, trial: Trial, sides: Mapping[str, Side], skill: str, typed: str | None) -> Trial:
    if typed:
        return trial.edit(difficulty=read_difficulty(typed))
    # A whole side rolls against the same opponents.
    difficulty, ratings = play.state.asked_again(
        _opposition, sides, other_side(sides[trial.character]), skill
    )
    return trial.edit(difficulty=difficulty).with_ratings(*ratings)


def _opposition(
    state: State, sides: Mapping[str, Side], against: Side, skill: str
) -> tuple[int, tuple[dict[str, Part], tuple[str, ...]]]:
    if not (opponents := [who for who in standing(state) if sides.get(who.id) == against]):
        raise Impossible(_("No opponent is in sight. Add or unhide one, or give a difficulty."))
    return average(state, [each.skill(skill) for each in opponents]), ratings_of(skill, opponents)


Rivals = Annotated[
    tuple[str, ...],
    Ask(
        _("Against"),
        _("By default, the foes who are in no fight. Name a player's character for a fight between players."),
        choices=any_character,
    ),
]


def alive_called(play: Play, typed: Iterable[str], *, as_enemies: bool = False) -> list[Survivor]:
    named = enemies_called(play, typed) if as_enemies else each_called(play, typed)
    if dead := [who.name for who in named if who.has("dead")]:
        raise Impossible(_("{name} is dead.", name=dead[0]))
    return named
