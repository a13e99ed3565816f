"""Events that only logs of format 1 hold."""

from tablewright.games.chassis.book.modifiers import state_name
from tablewright.games.chassis.state.pools import Count, amount
from tablewright.kernel.event import Event
from tablewright.phrase import Words, _


class Reopened(Event):
    key = "chassis.reopened.1"

    name: str

    def words(self) -> Words:
        return _("What the roll did before is taken back.")


class Spared(Event):
    key = "chassis.spared.1"

    name: str

    def words(self) -> Words:
        return _("{name} now has hit points left. Their fate stands until the GM changes it.", name=self.name)


class Outrun(Event):
    key = "chassis.outrun.1"

    name: str
    text: str

    def words(self) -> Words:
        return _("“{text}” has already run out for {name}.", text=state_name(self.text), name=self.name)


class Recounted(Event):
    key = "chassis.recounted.1"

    name: str
    count: Count
    now: int
    left: int | None = None

    def words(self) -> Words:
        if self.left is not None:
            return _("{name} now has {n} HP.", name=self.name, n=self.left)
        return _("{name} now has {amount}.", name=self.name, amount=amount(self.count, self.now))
