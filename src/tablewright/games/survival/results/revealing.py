"""Showing everyone a hidden roll."""

from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.book.vocabulary import term
from tablewright.games.survival.results.finding import WhichRoll
from tablewright.games.survival.rolls.throwing import announce, lacking, take_effect
from tablewright.games.survival.rolls.timing import check_time
from tablewright.games.survival.state.requests import involved
from tablewright.games.survival.state.roll_records import Roll
from tablewright.games.survival.state.survivor import Survivor, current, refuse_hidden
from tablewright.kernel.glossary import Term
from tablewright.kernel.hidden_rolls import Revealing, find_roll, retire_rolls
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, joined


class Reveal(Revealing):
    summary = _("Show everyone a covered, secret or private roll, and apply it.")

    roll: WhichRoll = None

    def found(self, play: Play) -> Roll:
        unseen = [roll for roll in play.state.all(Roll) if roll.trial.secrecy != "open"]
        waiting = [roll for roll in unseen if roll.held and roll.trial.secrecy != "private" and not self.roll]
        roll = find_roll(play, waiting or unseen, self.roll, _("There is no covered roll to reveal."))
        refuse_hidden(*involved(play, roll.trial))
        who = current(play, roll.trial.character)
        short = lacking(who, roll.trial) if roll.held else []
        play.rule(
            not short,
            _(
                "{name} no longer has what that roll uses up ({what}). It can be set aside.",
                name=who.name,
                what=joined(map(term, short)),
            ),
        )
        if roll.held:
            check_time(play, roll.trial)
        return roll

    def opened(self, play: Play, hidden: Roll) -> Roll:
        return hidden.edit(trial=hidden.trial.unveiled(play.state).edit(secrecy="open"), held=False)

    def take_effect(self, play: Play, roll: Roll, hidden: Roll) -> None:
        announce(play, roll, "revealed")
        if hidden.held:
            take_effect(play, roll)
        retire_rolls(play)

    @classmethod
    def asks_about(cls, roll: Roll, state: State) -> tuple[str, ...]:
        """One that takes time, or that the rules refuse, opens its form: to be previewed, or overruled."""
        roller = state.get(Survivor, roll.trial.character)
        return ("roll",) if roll.held and roller and (roll.minutes or lacking(roller, roll.trial)) else ()


TERMS = terms_under(
    _("Tests"),
    16,
    Term(
        _("Hidden rolls"),
        _(
            "A roll can be covered (players know of it, but not its result), secret (they know "
            "nothing) or private (only the roller and the GM see it). The GM can show it later. This "
            "is the table's own device, and is not on the screen."
        ),
        play="test Ruth Investigation --difficulty 5 --covered; reveal",
        also="covered, secret, private",
    ),
)
