"""The odds of a test, before its dice are thrown."""

from contextlib import suppress
from dataclasses import replace

from tablewright.games.survival.book import odds
from tablewright.games.survival.harm.exposure import hours_pass
from tablewright.games.survival.harm.ties import turn_to
from tablewright.games.survival.rolls import reasons
from tablewright.games.survival.rolls.throwing import take_time
from tablewright.games.survival.rolls.tracks import Track, count_try
from tablewright.games.survival.state.facts import lines_told
from tablewright.games.survival.state.roll_records import Factor, Trial
from tablewright.games.survival.state.survivor import current
from tablewright.games.survival.state.world import Clock
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Preview
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Refusal


def preview_of(play: Play, trials: list[Trial]) -> Preview:
    """The odds of the first test, and a line for each when there are several."""
    first, *others = (odds_of(play, trial, reasons.gathered(play.state, trial)) for trial in trials)
    blind = any(each.every_face for each in (first, *others))
    lines = tuple(each.summary for each in others)
    return replace(first, lines=lines, every_face=blind, dice=(odds.SIDES,) if blind else first.dice)


def odds_of(play: Play, trial: Trial, factors: tuple[Factor, ...]) -> Preview:
    test = trial.heading(current(play, trial.character).name)
    counted = reasons.counting(play.state, trial, factors)
    if not trial.open_to(play.actor):
        evident = tuple(reasons.as_reason(factor, trial) for factor in trial.evident(counted, play.actor))
        summary = _("{test}: no odds, since the GM has not revealed the opponent's rating.", test=test)
        return Preview(summary, reasons=evident, every_face=True)
    net = reasons.net_of(play.state, trial, factors)
    summary = _(
        "{test}: {rating} against {difficulty}. Roll {dice}: {percent}% to succeed.",
        test=test,
        rating=trial.rating,
        difficulty=trial.difficulty,
        dice=odds.reading(net),
        percent=odds.percent(net),
    )
    listed = tuple(reasons.as_reason(factor, trial) for factor in counted)
    return Preview(summary, odds.chances(net), listed, dice=(odds.SIDES,) * odds.dice_for(net))


def with_hours(play: Play, trials: list[Trial], preview: Preview) -> Preview:
    """Add the time that the tests take, and the harm that it does whatever the dice say."""
    since = play.state.one(Clock).minutes
    play.told.clear()
    for trial in trials:
        turn_to(play, trial)
        take_time(play, trial)
        if track := play.state.get(Track, trial.track):
            count_try(play, track, trial.character)
    hours_pass(play, since)
    return replace(preview, lines=(*preview.lines, *lines_told(play)))


def chance_of(state: State, viewer: Viewer, trial: Trial) -> list[Words]:
    """Of success, as a note on a button. There is none where the seat may not know it."""
    if trial.open_to(viewer):
        with suppress(Refusal):
            return [f"{odds.percent(reasons.net_of(state, trial, reasons.gathered(state, trial)))}%"]
    return []
