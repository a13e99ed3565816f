"""Asking about tests, and about a roll that has been made."""

from collections.abc import Mapping

from tablewright.games.survival.book.odds import SIDES
from tablewright.games.survival.book.vocabulary import LADDER, belonging, term
from tablewright.games.survival.corrections import effects
from tablewright.games.survival.harm.wounds import open_slots
from tablewright.games.survival.prompts.interview import Choice, Interview, Script, choices, people
from tablewright.games.survival.rolls.tracks import Track
from tablewright.games.survival.state.fields import DIFFICULTIES
from tablewright.games.survival.state.roll_records import Request, Roll
from tablewright.games.survival.state.settings import listed
from tablewright.games.survival.state.survivor import Survivor, players
from tablewright.games.survival.state.world import fight_in
from tablewright.phrase import _


def rated_skills(q: Interview, who: Survivor | None) -> list[Choice]:
    return [Choice(s, term(s), str(who.skill(s)) if who else "") for s in listed(q.state, "skills")]


def carried(who: Survivor) -> list[Choice]:
    return [Choice(name, belonging(name)) for name, item in who.items.items() if item.count]


def places(q: Interview, victim: Survivor) -> list[Choice]:
    """Where an attacker may choose to wound. Hidden wounds show no places, so any is named."""
    slots = open_slots(q.state, victim, False) if victim.slots else listed(q.state, "normal-slots")
    return [Choice(slot, term(slot)) for slot in slots]


def ask_difficulty(q: Interview, rare: bool = True) -> None:
    q.typed("difficulty", among=choices(DIFFICULTIES), rare=rare)


def ask_player(q: Interview, who: Survivor) -> None:
    """A GM sets a test up for its player to roll, unless there is no player."""
    q.switch("ask", who.seat is not None, _("The player rolls"), rare=who.seat is None)


def ask_track(q: Interview, skill: str | None = None) -> None:
    """By default a test counts toward a running extended test, and a task toward one of its skill."""
    running = [t for t in q.state.all(Track) if t.mode == "extended" and t.verdict(q.state) is None]
    among = [*(Choice(track.id, track.title) for track in running), Choice("", _("Nothing"))]
    likely = (track.id for track in running if skill in (None, track.skill) and not fight_in(q.state))
    q.pick("track", among if running else [], next(likely, ""), _("Counts toward"))


def _opposition(q: Interview, opponents: list[Survivor]) -> list[str]:
    if against := q.tick("against", people(opponents), rare=True):
        q.maybe("their_skill", _("The usual"))
    return against


def _test(q: Interview) -> None:
    if not (who := q.actor()):
        return
    skills = rated_skills(q, who)
    best = max(skills, key=lambda choice: who.skill(choice.value)).value
    q.pick("skill", skills, best)
    ask_track(q)
    ask_difficulty(q, rare=not q.viewer.gm)
    _opposition(q, q.others(who))
    q.maybe("tool", _("None"), carried(who))
    q.switch("unhurried", rare=True)


def _ask(q: Interview) -> None:
    party = players(q.state)
    if q.more:
        asked = q.tick("characters", people(q.everyone), _("Who (with no name ticked, the whole party)"))
    else:
        asked = [q.pick("characters", [Choice("", _("Everyone")), *people(party)])]
    party = [who for who in q.everyone if who.id in asked] or party
    q.pick("skill", rated_skills(q, party[0] if len(party) == 1 else None))
    q.switch("ask", any(who.seat for who in q.everyone), _("Players roll"))
    q.switch("covered")
    q.switch("secret")
    if len(party) > 1:
        q.maybe("group", _("Each for themselves"))
    q.maybe("track", _("None"))
    if _opposition(q, [who for who in q.everyone if who not in party]) or q.more:
        ask_difficulty(q, rare=False)
    else:
        q.finish_with("difficulty", [Choice(str(n), str(n), label) for n, label in LADDER.values()])


def _answer(q: Interview) -> None:
    if not (who := q.actor()):
        return
    waiting = [r for r in q.state.all(Request) if r.character == who.id]
    id = q.pick("request", [Choice(r.id, r.question(q.state)) for r in waiting], label=_("Which roll"))
    if asked := q.state.get(Request, id):
        q.verb = _("Defend") if asked.trial.defending else _("Roll")
        if asked.any_skill:
            q.pick("skill", rated_skills(q, who), asked.trial.skill)


def _roll(q: Interview, among: list[Choice] | None = None) -> tuple[Roll, Survivor] | None:
    roll = q.state.get(Roll, q.pick("roll", (q.own("roll") if among is None else among)[:12]))
    if not (roll and (who := q.character(roll.trial.character))):
        return None
    q.subjects.append(roll.trial.heading(who.name))
    return roll, who


def _amend(q: Interview) -> None:
    if not (found := _roll(q)):
        return
    roll, who = found
    trial = roll.trial
    if "combat" in trial.contexts and "target" not in q.fixed and not q.more:
        attacker = q.character(trial.target) if trial.defending else who
        targets = [t for t in q.others(attacker or who) if t.id not in (trial.character, trial.target)]
        q.finish_with("target", people(targets))
        return
    q.shortcuts = [
        (_("One more advantage"), {"advantage": 1}),
        (_("One more disadvantage"), {"disadvantage": 1}),
    ]
    ask_difficulty(q, rare=False)
    if roll.typed:
        faces = [Choice(str(face), str(face)) for face in range(1, SIDES + 1)]
        q.maybe("kept", _("As it is"), faces, label=_("The die was entered wrongly. It showed"))


def _effect(q: Interview) -> None:
    extreme = {roll.id for roll in q.state.all(Roll) if effects.menu_of(roll)}
    if not (found := _roll(q, [choice for choice in q.own("roll") if choice.value in extreme])):
        return
    roll, who = found
    effect = q.pick("effect", choices(effects.menu_of(roll)))
    others, other = q.others(who), q.character(roll.trial.target)
    if effect == "chosen-wound" and (victim := who if roll.trial.defending else other):
        q.finish_with("location", places(q, victim))
    elif effect in effects.ON_ALLY:
        q.pick("target", people(each for each in others if each.side == who.side))
    elif effect in effects.ON_OPPONENT:
        q.pick("target", people(others), roll.trial.target)
    elif effect in effects.ON_ITEM and not (roll.trial.subject == "negotiate" and "value" in effect):
        q.pick("item", carried(who), roll.trial.item)
    if effect in effects.MIRRORS:
        q.pick("then", choices(effects.mirrored_menu(effect)), effects.MIRRORS[effect][1])
    q.verb = _("Apply the effect")


def _extended(q: Interview) -> None:
    q.typed("name")
    q.typed("successes", 4)
    q.typed("intervals")
    q.typed("minutes", rare=True)
    q.typed("progress", rare=True)
    q.pick("skill", rated_skills(q, None), "Athletics")
    ask_difficulty(q, rare=False)
    q.verb = _("Start")


SCRIPTS: Mapping[str, Script] = {
    "test": _test,
    "ask": _ask,
    "answer": _answer,
    "amend": _amend,
    "effect": _effect,
    "extended": _extended,
}
