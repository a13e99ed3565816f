"""What goes into the story of either game. An event that no narrator picks out is left to the log."""

from collections.abc import Iterable

from tablewright.kernel.common import Appeared, Noted, Renamed
from tablewright.kernel.event import Event, SessionEnded
from tablewright.kernel.names import folded
from tablewright.kernel.random_tables.contents import words_of
from tablewright.kernel.random_tables.events import TableRolled
from tablewright.kernel.stage.countdowns import CountdownMoved, CountdownRevealed, CountdownStarted
from tablewright.kernel.stage.scene_events import CameOn, Narrated, SceneEnded, SceneStarted
from tablewright.kernel.story import CardTitle, Draft, closed, gist, listed, stem_of
from tablewright.phrase import Words, _, counted


class Narrator:
    """It hears one session's events in order. A game's own narrator passes on those that it does not know."""

    def __init__(self, party: Iterable[str]) -> None:
        self.story = Draft()
        # The names of the player characters.
        self.party = set(party)
        # The player whose entry is being heard, or None for the GM.
        self.player: str | None = None
        self._scene_opens = False
        self._met: set[str] = set()
        self._fights = 0
        # Who felled each NPC who is down.
        self._felled_by: dict[str, str] = {}

    def begin_entry(self, player: str | None, events: tuple[Event, ...]) -> None:
        """Its events are then heard one by one."""
        self.player, self._scene_opens = player, False

    def hear(self, event: Event) -> None:
        story = self.story
        match event:
            case SceneStarted():
                self._scene_opens = True
                if not event.again:
                    story.scene(event.title)
            case SceneEnded():
                story.scene()
            case Narrated() if self._scene_opens:
                story.open_with(event.text)
            case Noted() if self.player:
                story.say(_("{name} noted: “{text}”", name=self.player, text=closed(event.text)))
            case Noted():
                story.say(closed(event.text))
            case Narrated():
                story.say(gist(event.text))
            # For somebody who plays alone, the oracle's answers are the plot.
            case TableRolled() if event.question and event.result:
                answer = closed(event.result) if isinstance(event.result, str) else words_of(event.result)
                story.say(_("“{question}” {answer}", question=closed(event.question), answer=answer))
            case CameOn():
                self.meet(*event.names, foes=event.foes, before=not event.first)
            case Appeared():
                self.meet(event.name)
            case Renamed() if event.new not in self.party:
                story.say(_("{old} became known as {new}.", old=event.old, new=event.new))
            case CountdownStarted() | CountdownMoved() | CountdownRevealed():
                self._count_down(event)
            case SessionEnded() if self._fights:
                story.say(_("There the story stopped, in the middle of the fight."))

    def _count_down(self, event: CountdownStarted | CountdownMoved | CountdownRevealed) -> None:
        ran_out = event.filled == event.segments
        if not (ran_out or isinstance(event, CountdownMoved)):
            self.story.say(_("A countdown began: “{name}”.", name=event.name))
        line = _("The countdown “{name}” ran out.", name=event.name)
        self.story.revise(("countdown", event.name), line if ran_out else "")

    def learn(self, title: str, text: str) -> None:
        """A card was revealed, with these words on it."""
        story, card, text = self.story, CardTitle(title), gist(text)
        who = next((name for name in self._met if folded(name) == folded(title)), None)
        first = _("The party learned of {card}: “{text}”", card=card, text=text)
        further = _("Then there was {card}: “{text}”", card=card, text=text)
        if folded(title) == folded(story.title) or (who and not text):
            return
        if not text:
            story.say(_("The party learned of {items}."), card, early=True)
        elif not who:
            story.say(further if story.follows(first) else first)
        elif not story.reword(("met", who), _("The party met {card}: “{text}”", card=card, text=text)):
            story.say(_("The party learned more of {card}: “{text}”", card=card, text=text))

    def meet(self, *names: str, foes: bool = False, before: bool = False) -> None:
        """With `before`, they have been at the table already."""
        for name in names:
            if name in self.party:
                line = counted("{items} joined the story.", "{items} joined the story.", 0)
            elif self.story.secret:
                line = counted("{items} waited unseen.", "{items} waited unseen.", 0)
            elif before:
                line = counted("{items} turned up again.", "{items} turned up again.", 0)
            elif foes:
                line = _("The party ran into {items}.")
            elif name in self._met:
                continue
            else:
                line = _("The party met {items}.")
            if not self.story.secret:
                self._met.add(name)
            self.story.say(line, name, key=None if self.story.secret else ("met", name), early=True)
            # Players often join once the first scene has started, but the story introduces them first.
            if name in self.party:
                self.story.bring_forward(line)

    def begin_fight(self, party: Iterable[str], foes: Iterable[Words]) -> None:
        """It introduces foes who have only just been met."""
        party, foes = list(party), list(foes)
        self._fights += 1
        for name in foes:
            self.story.forget(("met", name))
        self.story.paragraph()
        if party and foes:
            sides = {"party": listed(party), "foes": listed(foes)}
            self.story.say(counted("{party} fought {foes}.", "{party} fought {foes}.", len(party), **sides))
        else:
            self.story.say(_("A fight broke out."))

    def join_fight(self, name: str) -> None:
        line = counted("{items} joined the fight.", "{items} joined the fight.", 0)
        self.story.say(line, name, key=("met", name), early=True)

    def end_fight(self) -> None:
        self._fights = max(self._fights - 1, 0)

    def fell(self, name: str, by: str | None) -> None:
        """It replaces any word of their wounds."""
        if by:
            self._felled_by[name] = by
        line = _("{name} brought down {items}.", name=by)
        line = line if by else counted("{items} went down.", "{items} went down.", 0)
        self.story.say(line, name, key=("fate", name))

    def rise(self, name: str, line: Words) -> None:
        self._felled_by.pop(name, None)
        self.story.say(line, name)

    def die(self, name: str) -> None:
        """The GM often confirms a foe's death after the fight, but it belongs with the blow."""
        by, died = self._felled_by.pop(name, None), counted("{items} died.", "{items} died.", 0)
        if name in self.party:
            self.story.say(_("{name} died.", name=name), key=("fate", name))
        elif not self.story.reword(
            ("fate", name), _("{name} killed {items}.", name=by) if by else died, name
        ):
            self.story.say(died, name)

    def leave(self, name: str) -> None:
        if name in self.party:
            self.story.say(counted("{items} left the story.", "{items} left the story.", 0), name)

    def is_one_of_many(self, name: str) -> bool:
        """Such as Raider 3, of whom only the end is worth telling."""
        return name not in self.party and stem_of(name) != name
