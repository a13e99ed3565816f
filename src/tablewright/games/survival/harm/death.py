"""The GM's last word on a death."""

from collections.abc import Iterator
from typing import Annotated

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.harm.wounds import Death, Wounded, die, drop_death
from tablewright.games.survival.state.offering import is_awaited
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import AnyCharacter, Ask, Command, Offer
from tablewright.kernel.glossary import Ruling, Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.revising import answered
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible


def _waiting_foes(state: State) -> list[Survivor]:
    victims = (state.get(Survivor, death.victim) for death in state.all(Death))
    return [who for who in victims if who and who.side == "foes" and not who.played]


class ConfirmDeath(Command):
    word = "confirm-death"
    title = _("Confirm a death")
    summary = _("Nobody dies until the GM says so. Confirm it, or spare them.")
    gm_only = True

    character: AnyCharacter
    spare: Annotated[bool, Ask(_("Spare them"))] = False
    foes: Annotated[bool, Ask(_("The same for every foe whose death is waiting"), rare=True)] = False
    death: Annotated[
        str | None, Ask(_("Waiting decision"), _("Its id. By default, that character's."), rare=True)
    ] = None

    def decide(self, play: Play) -> None:
        victim = play.character(Survivor, self.character)
        if victim.has("dead"):
            raise Impossible(_("{name} is already dead.", name=victim.name))
        waiting = [each for each in play.state.all(Death) if each.victim == victim.id]
        if waiting and self.death in (None, victim.id):
            # It is the same question whichever blow raised it, so the victim is pinned and not its id.
            play.pinned["death"] = victim.id
        else:
            answered(play, "death", self.death, waiting)
        others = [who for who in _waiting_foes(play.state) if self.foes and who.id != victim.id]
        for who in (victim, *others):
            self._settle(play, who)

    def _settle(self, play: Play, victim: Survivor) -> None:
        if not self.spare:
            die(play, victim)
        elif drop_death(play, victim):
            Wounded.tell(play, "spared", victim)
        else:
            raise Impossible(_("Nothing is about to kill {name}.", name=victim.name))

    @offered(Death, 10, when=is_awaited)
    def beside_death(cls, death: Death, state: State, viewer: Viewer) -> Iterator[Offer]:
        this = {"character": death.victim, "death": death.id}
        yield cls.offer(_("Dies"), this, urgent=True)
        yield cls.offer(_("Spare"), this | {"spare": True}, urgent=True)
        if len(foes := _waiting_foes(state)) > 1 and foes[0].id == death.victim:
            yield cls.offer(_("All {n} foes die", n=len(foes)), this | {"foes": True}, urgent=True)

    @offered(Survivor, 210)
    def beside_fallen(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if who.down:
            yield cls.offer(_("Dies"), {"character": who.id})


TERMS = terms_under(
    _("Conditions"),
    9,
    Term(
        _("Dying"),
        _(
            "Down and close to death, from wounds, blood loss or lack of air. The character needs "
            "stabilizing, and is open to a coup de grâce."
        ),
        play="condition Ruth dying; stabilize Ivo Ruth",
        rulings=(
            *ruled("dying stabilizing"),
            Ruling(
                _("It ends once nothing is causing it, on healing or after a night with someone attending.")
            ),
            Ruling(
                _(
                    "Natural recovery waits while a death is put to the GM. A night with someone "
                    "attending withdraws the question, except after a coup de grâce."
                )
            ),
            Ruling(
                _(
                    "Recovery tests that are waiting lapse when Dying begins, and none is earned while a "
                    "death is put to the GM."
                )
            ),
        ),
    ),
    Term(
        _("Dead"),
        _(
            "Out of the story for good. The table proposes a death when the rules call for one, and "
            "the GM confirms it or spares the character."
        ),
        given="condition Raider dying; attack Ruth Raider",
        play="confirm-death Raider; remove --fallen",
        also="death",
        rulings=ruled("stabilizing"),
    ),
)
