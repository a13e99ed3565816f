"""Making an attack: its weapon, its targets and its options."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.titles import MODES
from tablewright.games.survival.book.vocabulary import DEFENCES, MELEE, belonging, term
from tablewright.games.survival.combat.hits import (
    DEFENCE_CHART,
    Attacked,
    attack_skill,
    called_location,
    strike,
)
from tablewright.games.survival.combat.targets import (
    all_too_far,
    ask_victim,
    stands_against,
    victims_called,
)
from tablewright.games.survival.harm.placing import places_to_hit
from tablewright.games.survival.harm.wounds import Location, propose_death
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.reasons import fitted, gathered
from tablewright.games.survival.rolls.throwing import pay
from tablewright.games.survival.rolls.timing import now
from tablewright.games.survival.rolls.turns import acting
from tablewright.games.survival.sheets.items import usable
from tablewright.games.survival.sheets.weapons import Armed, skill_of, too_few_rounds, unarmed_notice
from tablewright.games.survival.state.fields import Range, one_of, own_items
from tablewright.games.survival.state.fights import each_opponent
from tablewright.games.survival.state.offering import can_act
from tablewright.games.survival.state.questions import ask_character, others, people
from tablewright.games.survival.state.reach import must_be_linked, must_reach
from tablewright.games.survival.state.roll_records import Factor, Roll, Trial
from tablewright.games.survival.state.settings import holds, number, read_skill
from tablewright.games.survival.state.survivor import Survivor, current, refuse_mixed
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter, any_character, fixed
from tablewright.kernel.editor import Values
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

BULLETS = {"single": 1, "burst": 3, "full-auto": 20}


def is_coup(victim: Survivor, attack: Trial) -> bool:
    return victim.down and not {"full-auto", "non-lethal"} & set(attack.options)


class Attack(Testing):
    word = "attack"
    title = _("Attack")
    summary = _("Attack against the right defence. On a helpless target it is a coup de grâce.")
    gm_only = False

    character: OwnCharacter
    targets: Annotated[
        tuple[str, ...],
        Ask(_("Target"), _("For full auto, everyone in the arc."), positional=True, choices=any_character),
    ]
    weapon: Annotated[
        str | None, Ask(_("Weapon"), _("By default, the first that is ready."), choices=own_items)
    ] = None
    skill: Annotated[
        str | None,
        Ask(_("Attack skill"), choices=one_of(DEFENCES), rare=True),
    ] = None
    unarmed: Annotated[bool, Ask(_("Unarmed"), rare=True)] = False
    mode: Annotated[
        Literal["single", "burst", "full-auto"], Ask(_("Firing mode"), choices=fixed(MODES), rare=True)
    ] = "single"
    range: Range = None
    called_shot: Location = None
    off_hand: Annotated[bool, Ask(_("Off-hand"), _("A Quick Action, at a disadvantage."), rare=True)] = False
    backstab: Annotated[bool, Ask(_("Backstab"), _("From behind, on an unaware target."), rare=True)] = False
    non_lethal: Annotated[bool, Ask(_("Non-lethal"), rare=True)] = False

    def _armed(self, play: Play, who: Survivor) -> tuple[str | None, str]:
        name = self.weapon
        barehanded = who.has("disarmed") and not self.skill
        if name is None and not (self.unarmed or barehanded):
            wanted = read_skill(play.state, self.skill) if self.skill else None
            name = next((each for each in who.weapons if wanted in (None, who.items[each].skill)), None)
        if name is None or self.unarmed:
            allowed = MELEE if self.unarmed or barehanded or not (self.skill or who.npc) else tuple(DEFENCES)
            return None, attack_skill(play, who, self.skill, allowed)
        name = usable(play, who, name)
        return name, attack_skill(
            play, who, self.skill or skill_of(play, who, name) or MELEE[0], tuple(DEFENCES)
        )

    def _strikes(self, play: Play) -> list[Trial]:
        return play.rehearsed(Attack._aimed, self)

    def _aimed(self, play: Play) -> list[Trial]:
        who = acting(play, self.character)
        victims = victims_called(play, who, self.targets)
        if len(victims) > 1 and self.mode != "full-auto":
            raise Impossible(_("Only full auto attacks several targets at once."))
        name, skill = self._armed(play, who)
        weapon, shots = who.items.get(name or "") or Item(), 0 if skill in MELEE else BULLETS[self.mode]
        if self.mode != "single" and not shots:
            raise Impossible(_("Only Small Arms and Long Arms have firing modes."))
        if name or shots:
            play.rule(
                not who.has("disarmed"),
                _("{name} is disarmed. Pick up or draw a weapon first.", name=who.name),
            )
        if name and weapon.magazine:
            play.rule(weapon.loaded >= shots, too_few_rounds(who, name, shots))
        trials = [
            self._shaped(play, strike(play, who, victim, skill, "attack"), weapon) for victim in victims
        ]
        if skill in MELEE or is_coup(victims[0], trials[0]):
            must_reach(play, who, victims[0])
        for victim in victims:
            must_be_linked(play, who, victim.zone)
        first = trials[0].edit(item=name, shots=shots, cost="quick" if self.off_hand else "action")
        # Paying for the first uses up aim and surprise, so the rest of the arc is counted beforehand.
        rest = (trial.edit(item=name, cost="free") for trial in trials[1:])
        return [first, *(trial.edit(given=gathered(play.state, trial)) for trial in rest)]

    def _shaped(self, play: Play, trial: Trial, weapon: Item) -> Trial:
        flags = {
            "off-hand": self.off_hand,
            "unaware-target": self.backstab,
            "from-behind": self.backstab,
            "called-shot": self.called_shot,
            "burst": self.mode == "burst",
        }
        given = list(fitted(trial, (key for key, on in flags.items() if on)))
        if self.mode == "burst" or (self.mode == "full-auto" and holds(play.state, "full-auto")):
            recoil = number(play.state, "recoil") if weapon.recoil is None else weapon.recoil
            if current(play, trial.character).has("braced"):
                recoil = min(recoil, number(play.state, "braced-recoil"))
            given.append(Factor(key="recoil", weight=-recoil))
        options = {
            "range": self.range,
            "reach": weapon.range,
            "location": self.called_shot
            and called_location(play, current(play, trial.target), self.called_shot),
            "non-lethal": "yes" if self.non_lethal else None,
            "full-auto": "yes" if self.mode == "full-auto" else None,
        }
        return trial.edit(given=given, options=trial.options | {k: v for k, v in options.items() if v})

    def _is_coup(self, play: Play, trials: list[Trial]) -> bool:
        return is_coup(current(play, trials[0].target), trials[0])

    def trials(self, play: Play) -> list[Trial]:
        trials = self._strikes(play)
        return [] if self._is_coup(play, trials) else trials

    def _notice(self, state: State, trial: Trial) -> Armed | None:
        quiet = self.unarmed or self.covered or self.secret or self.private
        return None if quiet else unarmed_notice(state, trial, skill_named=bool(self.skill))

    def stakes(self, state: State, trial: Trial) -> list[Words]:
        return [notice.words()] if (notice := self._notice(state, trial)) else []

    def untested(self, play: Play) -> None:
        trials = self._strikes(play)
        if notice := self._notice(play.state, trials[0]):
            play.tell(notice, current(play, trials[0].character).audience_of("gear"))
        if self._is_coup(play, trials):
            who, victim = current(play, trials[0].character), current(play, trials[0].target)
            refuse_mixed(who, victim)
            Attacked.tell(play, "coup", who, victim)
            pay(play, trials[0].edit(starts=now(play)))
            propose_death(play, victim, slain=True)

    @offered(Survivor, 20, when=can_act)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not (any(each_opponent(state, who)) or (who.played and others(state, who))):
            return
        me = {"character": who.id}
        last = next((each for each in _attacks_by(state, who.id) if not each.defending), None)
        if last and (target := state.get(Survivor, last.target)) and stands_against(state, who, target):
            again = me | {"targets": [target.id], "weapon": last.item, "skill": last.skill}
            yield cls.offer(_("Attack {name} again", name=target.name), again)
        yield cls.offer(args=me, asks=("targets", "weapon") if len(who.weapons) > 1 else ("targets",))

    @classmethod
    def usual_answers(cls, state: State, args: Values) -> dict[str, object]:
        """The character's last attack, so that making it again is one tap."""
        last = next(_attacks_by(state, args.get("character")), None)
        return (
            {"weapon": last.item, "skill": last.options.get("skill"), "targets": last.victim} if last else {}
        )

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        ranged = _ask_weapon(form, who) not in MELEE
        gun = who.items.get(str(form.args.get("weapon")))
        automatic = gun is not None and gun.magazine >= BULLETS["full-auto"]
        # The GM may overrule a want of rounds.
        rounds = max(gun.loaded, 1) if gun and gun.magazine and not form.viewer.gm else max(BULLETS.values())
        modes = [(key, label) for key, label in MODES.items() if BULLETS[key] <= rounds]
        mode = form.pick("mode", modes, rare=not automatic) if ranged else ""
        if mode == "full-auto":
            form.tick("targets", people(others(form.state, who)), _("Everyone in the arc"))
        else:
            ask_victim(form, "targets", who, ranged=ranged, kills=True)
        if victim := form.state.get(Survivor, str(form.args.get("targets"))):
            form.maybe(
                "called_shot", _("Anywhere"), places_to_hit(form.state, victim), label=_("Called shot")
            )
        if ranged:
            form.maybe("range", _("By the zones"))
        for name in ("off_hand", "backstab", "non_lethal"):
            form.switch(name, rare=True)


def _ask_weapon(form: Form, who: Survivor) -> str:
    """Returns the attack skill."""
    weapons = [] if who.has("disarmed") else who.weapons
    spent = all(_is_empty(who.items[name]) for name in weapons)
    if weapons and not form.switch("unarmed", rare=not spent):
        ammunition = {name: f"{it.loaded}/{it.magazine}" for name, it in who.items.items() if it.magazine}
        held = [Choice(w, belonging(w), ammunition.get(w, "")) for w in who.weapons]
        guns = [name for name in who.weapons if who.items[name].skill not in MELEE]
        gun = min(guns, key=lambda name: _is_empty(who.items[name]), default=None)
        name = form.pick("weapon", held, gun if all_too_far(form.state, who) else None)
        return who.items[name].skill or "" if name in who.items else ""
    allowed = tuple(DEFENCES) if who.npc and not (weapons or who.has("disarmed")) else MELEE
    # A foe that has been shooting goes on doing so.
    used = (each.options.get("skill") for each in _attacks_by(form.state, who.id) if who.npc)
    usual = last if (last := next(used, "")) and last in allowed else max(allowed, key=who.skill)
    # A dog with no foe in reach has to run, where a phone would find that shooting goes through.
    if usual in MELEE and not (form.viewer.gm or form.more):
        allowed = MELEE
    skills = [Choice(skill, term(skill), str(who.skill(skill))) for skill in allowed]
    return form.pick("skill", skills, usual, _("Attacks with"))


def _is_empty(gun: Item) -> bool:
    return bool(gun.magazine and not gun.loaded)


def _attacks_by(state: State, character: object) -> Iterator[Trial]:
    """The latest first."""
    return iter(state.worked_out(_attacks).get(str(character), ()))


def _attacks(state: State) -> dict[str | None, list[Trial]]:
    found: dict[str | None, list[Trial]] = {}
    for roll in reversed(state.all(Roll)):
        if (trial := roll.trial).purpose == "attack":
            found.setdefault(trial.attacker, []).append(trial)
    return found


_CARBINE = 'item Ruth Carbine --details "Long Arms, magazine 30"'


TERMS = terms_under(
    _("Combat"),
    4,
    Term(
        _("Attack"),
        _(
            "An Action: test a fighting skill against the defence that goes with it. Heavy blows and "
            "long guns are withstood with Muscular plus Armor. Quick blades and handguns are dodged "
            "with Acrobatics. A success causes a wound."
        ),
        play="attack Raider Ivo; answer Ivo; attack Ruth Raider",
        also="defence, defense, dodge, resist",
        charts=(DEFENCE_CHART,),
        rulings=ruled("npc-attacks same-side wounds-per-hit attack-20"),
    ),
)
TERMS += terms_under(
    _("Quick Actions"),
    5,
    Term(
        _("Off-hand attack"),
        _("A further attack with the weaker hand, for a Quick Action and at a disadvantage."),
        play="attack Ruth Raider --off-hand",
        also="off-hand",
    ),
)
TERMS += terms_under(
    _("Advanced combat"),
    2,
    Term(
        _("Backstabbing"),
        _(
            "Striking from behind at someone who suspects nothing earns two advantages, one for each "
            "of those facts."
        ),
        play="attack Ivo Raider --backstab",
        also="backstab",
        rulings=ruled("stacking-cap"),
    ),
    Term(
        _("Called shot"),
        _(
            "The attacker accepts a disadvantage and, on a hit, picks the place of the wound. It "
            "cannot be a critical place."
        ),
        play="attack Ruth Raider --called-shot leg",
        also="call shot",
    ),
    Term(
        _("Coup de grâce"),
        _("An attack on someone Dying or Unconscious kills with no roll."),
        given="condition Raider unconscious",
        play="attack Ruth Raider; confirm-death Raider",
        also="finishing blow",
        ours=_("The GM confirms every death."),
    ),
    Term(
        _("Firing modes"),
        _("An automatic weapon can fire a single shot, a burst at one target, or full auto across an arc."),
        given=_CARBINE,
        play="attack Ruth Raider --weapon Carbine --mode burst",
        rulings=ruled("recoil braced-recoil full-auto"),
        place=8,
    ),
    Term(
        _("Burst"),
        _(
            "Spends {n} bullets for an advantage on the attack, against which recoil counts as disadvantage.",
            n=BULLETS["burst"],
        ),
        given=_CARBINE,
        play="act Ruth brace; attack Ruth Raider --weapon Carbine --mode burst",
        also="recoil, brace, braced",
        rulings=ruled("recoil braced-recoil"),
    ),
    Term(
        _("Full auto"),
        _(
            "Spends {n} bullets to attack everyone in a quarter circle in front of the shooter.",
            n=BULLETS["full-auto"],
        ),
        given=_CARBINE,
        play="attack Ruth Raider Ivo --weapon Carbine --mode full-auto",
        rulings=ruled("full-auto recoil braced-recoil"),
    ),
)
