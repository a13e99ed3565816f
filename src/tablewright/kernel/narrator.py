"""What goes into the story of either game. An event that no narrator picks out is left to the log."""

from collections.abc import Iterable

from tablewright.kernel.common import Appeared, Noted, Renamed
from tablewright.kernel.event import Event
from tablewright.kernel.stage.countdowns import CountdownMoved, CountdownRevealed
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
            case Noted() | Narrated():
                story.say(closed(event.text))
            case CameOn(first=True):
                self.meet(*event.names)
            case Appeared():
                self.meet(event.name)
            case Renamed() if event.new not in self.party:
                story.say(_("{old} became known as {new}.", old=event.old, new=event.new))
            case CountdownMoved() | CountdownRevealed():
                ran_out = _("The countdown to “{name}” ran out.", name=event.name)
                story.revise(("countdown", event.name), ran_out if event.filled == event.segments else "")

    def learn(self, title: str, text: str) -> None:
        """A card was revealed, with these words on it."""
        if opening := gist(text):
            self.story.say(_("The party learned of {card}: “{text}”", card=CardTitle(title), text=opening))
        else:
            self.story.say(_("The party learned of {items}."), CardTitle(title), early=True)

    def meet(self, *names: str) -> None:
        for name in names:
            if name in self.party:
                line = counted("{items} joined the story.", "{items} joined the story.", 0)
            elif self.story.secret:
                line = counted("{items} waited unseen.", "{items} waited unseen.", 0)
            elif name in self._met:
                continue
            else:
                line = counted("The party met {items}.", "The party met {items}.", 0)
                self._met.add(name)
            self.story.say(line, name, key=None if self.story.secret else ("met", name), early=True)

    def begin_fight(self, party: Iterable[str], foes: Iterable[Words]) -> None:
        """It introduces foes who have only just been met."""
        party, foes = list(party), list(foes)
        for name in foes:
            self.story.forget(("met", name))
        self.story.paragraph()
        if party and foes:
            sides = {"party": listed(party), "foes": listed(foes)}
            self.story.say(counted("{party} fought {foes}.", "{party} fought {foes}.", len(party), **sides))
        else:
            self.story.say(_("A fight broke out."))

    def die(self, name: str) -> None:
        self.story.say(counted("{items} died.", "{items} died.", 0), name, key=("fate", name))

    def leave(self, name: str) -> None:
        if name in self.party:
            self.story.say(counted("{items} left the story.", "{items} left the story.", 0), name)

    def is_one_of_many(self, name: str) -> bool:
        """Such as Raider 3, of whom only the end is worth telling."""
        return name not in self.party and stem_of(name) != name
