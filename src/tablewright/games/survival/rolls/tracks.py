"""Tests that take more than one roll: extended tests, structures and group tests."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.task_list import MATERIALS
from tablewright.games.survival.book.vocabulary import named, read_difficulty, term
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fields import Difficulty, Skill
from tablewright.games.survival.state.fights import Fight
from tablewright.games.survival.state.questions import ask_difficulty, rated_skills
from tablewright.games.survival.state.roll_records import Request, Roll, Trial
from tablewright.games.survival.state.settings import number, read_skill
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.world import Public
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.play import Play
from tablewright.kernel.state import Panel, State
from tablewright.phrase import Words, _, counted
from tablewright.refusal import Impossible


class Track(Public):
    kind = "track"
    most = 200

    name: str
    mode: Literal["extended", "structure", "all", "any"] = "extended"
    needed: int
    progress: int = 0
    # How many roll in a group test.
    members: int = 0
    # Each character tests once in each interval. None means that there is no hurry.
    intervals: int | None = None
    minutes: int = 0
    tries: dict[str, int] = Field(default_factory=dict)
    skill: str | None = None
    difficulty: int | None = None

    @classmethod
    def too_many(cls) -> Words:
        return _(
            "At most {most} extended tests, group tests and structures are kept. The GM can set some aside.",
            most=cls.most,
        )

    @property
    def title(self) -> Words:
        return MATERIALS[self.name][0] if self.mode == "structure" else term(self.name)

    @property
    def interval(self) -> int:
        return max(self.tries.values(), default=0)

    def verdict(self, state: State) -> Literal["won", "lost"] | None:
        if self.progress >= self.needed:
            return "won"
        if self.members:
            to_roll = self.members - sum(self.tries.values())
            return "lost" if self.progress + to_roll < self.needed else None
        spent = self.intervals and min(filter(None, self.tries.values()), default=0) >= self.intervals
        # A covered request hides its track from the players, so any request of that sort keeps it open.
        asked = (request.trial for request in state.all(Request))
        waiting = any(t.secrecy == "covered" or (t.secrecy == "open" and t.track == self.id) for t in asked)
        return "lost" if spent and not waiting else None

    def panel(self, state: State) -> Panel:
        rows: list[tuple[Words, Words]] = [(_("Successes"), f"{self.progress} / {self.needed}")]
        if self.intervals and self.mode == "extended":
            rows.append((_("Interval"), f"{self.interval} / {self.intervals}"))
        if verdict := self.verdict(state):
            rows.append((_("Result"), _("Success") if verdict == "won" else _("Failure")))
        return Panel(self.title, tuple(rows))


class Tracked(Fact):
    key = "survival.track.1"
    lines: ClassVar = {
        "started": counted("{thing}: {n} success needed.", "{thing}: {n} successes needed.", 0),
        "progress": _("Progress: {n} of {of}."),
        "extended-won": _("{thing}: done."),
        "extended-lost": _("{thing}: time runs out."),
        "structure-won": _("It breaks."),
        "all-won": _("The whole group succeeds."),
        "any-won": _("One success is enough: the group succeeds."),
        "all-lost": _("The group fails."),
        "any-lost": _("The group fails."),
    }


def track_choices(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return [(track.id, track.title) for track in state.all(Track) if track.mode == "extended"]


def track_for(play: Play, typed: str, who: Survivor | None = None) -> Track:
    unknown = _("There is no extended test called “{name}”.", name=typed[:60])
    tracks = {track.id: track for track in play.state.all(Track)}
    track = tracks[named(typed, {id: track.name for id, track in tracks.items()}, unknown)]
    if who:
        play.rule(track.progress < track.needed, _("{track} is already done.", track=track.title))
        in_time = not track.intervals or track.tries.get(who.id, 0) < track.intervals
        play.rule(in_time, _("{name} has no interval left for {track}.", name=who.name, track=track.title))
    return track


def minutes_of_a_try(state: State, trial: Trial) -> int:
    """Each try takes an interval of its roller's own hours."""
    track = state.get(Track, trial.track)
    return track.minutes if track else 0


def count_toward(play: Play, roll: Roll, id: str | None) -> None:
    track = play.state.get(Track, id)
    if track is None:
        return
    step, lengthy = int(roll.succeeded), track.mode in ("extended", "structure")
    if lengthy and roll.outcome == "exceptional":
        step = number(play.state, "extended-20")
    elif lengthy and roll.outcome == "catastrophic":
        step = -number(play.state, "extended-1")
    tries = {**track.tries, roll.trial.character: track.tries.get(roll.trial.character, 0) + 1}
    after = play.edit(track, tries=tries, progress=max(0, track.progress + step))
    Tracked.tell(play, "progress", n=min(after.progress, after.needed), of=after.needed)
    if verdict := after.verdict(play.state):
        Tracked.tell(play, f"{after.mode}-{verdict}", thing=after.name)


class Extended(Command):
    word = "extended"
    title = _("Extended test")
    summary = _("Start a test that needs several successes, or change one.")
    gm_only = True
    overwrites = frozenset({"successes", "intervals", "minutes", "progress"})

    name: Annotated[str, Ask(_("Name"), positional=True)]
    successes: Annotated[int | None, Field(ge=1, le=999), Ask(_("Successes needed"))] = None
    intervals: Annotated[int | None, Field(ge=1), Ask(_("Intervals allowed"))] = None
    minutes: Annotated[int | None, Field(ge=0), Ask(_("Minutes in an interval"))] = None
    skill: Skill = None
    difficulty: Difficulty = None
    progress: Annotated[int | None, Field(ge=0), Ask(_("Successes so far"), rare=True)] = None

    def decide(self, play: Play) -> None:
        values = {
            "needed": self.successes,
            **self.model_dump(include={"intervals", "minutes", "progress"}),
            "skill": read_skill(play.state, self.skill) if self.skill else None,
            "difficulty": read_difficulty(self.difficulty) if self.difficulty else None,
        }
        values = {name: value for name, value in values.items() if value is not None}
        same = [t for t in play.state.all(Track) if self.name.lower() in (t.id, t.name.lower())]
        if same and (same[0].verdict(play.state) is None or self.successes is None):
            track = play.edit(same[0], **values)
            Tracked.tell(play, "progress", n=track.progress, of=track.needed)
            return
        if self.successes is None:
            raise Impossible(_("Say how many successes it needs."))
        for finished in same:
            play.remove(finished)
        play.put(Track.model_validate({"id": play.new_id("t", EVERYONE), "name": self.name, **values}))
        Tracked.tell(play, "started", thing=self.name, n=self.successes)

    @classmethod
    def tailor(cls, form: Form) -> None:
        form.typed("name")
        form.typed("successes", 4)
        form.typed("intervals")
        form.typed("minutes", rare=True)
        form.typed("progress", rare=True)
        form.pick("skill", rated_skills(form.state), "Athletics")
        ask_difficulty(form, rare=False)
        form.verb = _("Start")


def ask_track(form: Form, skill: str | None = None) -> None:
    """By default a test counts toward a running extended test, and a task toward one of its skill."""
    running = [t for t in form.state.all(Track) if t.mode == "extended" and t.verdict(form.state) is None]
    among = [*(Choice(track.id, track.title) for track in running), Choice("", _("Nothing"))]
    likely = (track.id for track in running if skill in (None, track.skill) and not form.state.all(Fight))
    form.pick("track", among if running else [], next(likely, ""), _("Counts toward"))


TERMS = terms_under(
    _("Tests"),
    13,
    Term(
        _("Extended test"),
        _(
            "A long job that needs several successes, with one test for each interval of time. A 20 "
            "hurries it along, and a 1 can set it back."
        ),
        play="extended Radio --successes 3 --minutes 60; test Ivo Technicals --difficulty 5 --track Radio",
        rulings=ruled("extended-20 extended-1"),
    ),
)
