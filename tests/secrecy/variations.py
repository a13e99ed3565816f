"""Commands that differ only in secret arguments, generated from a game's classes."""

import random

from tablewright.kernel.fields import fields_of, read_command
from tablewright.kernel.forms import texts_of
from tablewright.randomness import RandomDice
from tablewright.refusal import Refusal
from tablewright.table.catalog import game_called
from tests.secrecy.classing import Veil
from tests.secrecy.positions import CLASSES
from tests.support.machine import invent_value
from tests.support.stories import SAMPLES

_TRIES = 12


def veils(key):
    """Those that the game lists, and one for each command that has secret arguments even in the open."""
    own = [
        Veil(f"{word} in the open", shows=each.public or None, only=word, felt=True, open_dice=True)
        for word, each in CLASSES[key].ARGUMENTS.items()
        if each.secret
    ]
    return {veil.name: veil for veil in (*CLASSES[key].VEILS, *own)}


def commands_under(key, veil):
    return [
        command
        for word, command in game_called(key).commands.items()
        if word in (veil.only.split() or [word]) and word not in veil.but.split()
        if set(veil.given) <= set(command.model_fields) and (veil.by == "GM" or not command.gm_only)
    ]


def secret_fields(key, veil, command):
    fixed = {*veil.given, *(veil.shows or "").split(), *CLASSES[key].SWITCHES.split()}
    return [f for f in fields_of(command) if f.name not in fixed and (veil.by == "GM" or not f.ask.gm)]


class Variations:
    """Each is (the argument that it was made to vary, all its arguments, the position that it leads to)."""

    def __init__(self, start, veil, command, seed):
        self.start, self.veil, self.command = start, veil, command
        self.key = start.game.key
        self.chance = random.Random(f"{veil.name} {command.word} {seed}")
        self.secret = secret_fields(self.key, veil, command)
        self.samples = SAMPLES[self.key] | CLASSES[self.key].SAMPLES
        # Where some arguments show, only what everybody sees is picked, or a hidden NPC might be.
        self.choices = start.view("Screen" if veil.shows else veil.by).state
        self.viewer = start.viewer(veil.by)

    def _values(self, fields):
        return {field.name: self._value(field) for field in fields}

    def _veils_own(self, name):
        return self.veil.samples.get(f"{self.command.word}.{name}") or self.veil.samples.get(name)

    def _value(self, field):
        """Samples under a key such as "check.use" are whole values, and stand in for the field's choices."""
        if whole := self._veils_own(field.name) or self.samples.get(f"{self.command.word}.{field.name}"):
            return self.chance.choice(whole)
        return invent_value(self.chance, self.choices, self.viewer, field, self.samples)

    def _played(self, args):
        dice = RandomDice(0 if self.veil.open_dice else self.chance.getrandbits(32))
        try:
            return self.start.after(self.veil.by, self.command.word, args, dice)
        except Refusal:
            return None

    def _some(self, most):
        return self._values(self.chance.sample(self.secret, min(most, len(self.secret))))

    def _first(self):
        needed = [field for field in fields_of(self.command) if field.required or field.ask.positional]
        usual = dict(CLASSES[self.key].USUAL_ARGUMENTS.get(self.command.word, {}))
        for field in fields_of(self.command):
            if self._veils_own(field.name) and usual.pop(field.name, None):
                needed.append(field)
        for attempt in range(3 * _TRIES):
            args = self._some(attempt // _TRIES) | self._values(needed) | usual | self.veil.given
            if position := self._played(args):
                return args, position
        return None, None

    def far_apart(self):
        """Two sets of arguments that differ in as many secret ones as the rules accept together."""
        base, position = self._first()
        other = base
        for field in self.chance.sample(self.secret, len(self.secret)) if position else ():
            if self._played(args := other | self._values([field])):
                other = args
        return base, other

    def __iter__(self):
        base, position = self._first()
        if position is None:
            return
        yield None, base, position
        for field in self.secret:
            # Every option, or two values. Later attempts add other arguments, which this one may need.
            wanted, found = len(field.options) or (1 if field.type is bool else 2), []
            for attempt in range(_TRIES + len(field.options)):
                if field.options and field.shape == "one":
                    varied = {field.name: field.options[attempt % len(field.options)]}
                else:
                    varied = {field.name: not field.default} if field.type is bool else self._values([field])
                if varied in found or varied[field.name] == base.get(field.name, field.default):
                    continue
                needs = CLASSES[self.key].NEEDS.get(field.name, {})
                needs = {name: value for name, value in needs.items() if name in self.command.model_fields}
                args = base | self._some(attempt // 4) | needs | varied
                if position := self._played(args):
                    found.append(varied)
                    yield field.name, args, position
                if len(found) == wanted:
                    break


def told_to_everybody(start, command, seed):
    """The arguments which, when they alone are changed, change the log of the shared screen and are in it."""
    given = {"character": "Cole"} if "character" in command.model_fields else {}
    variations = iter(
        Variations(start, Veil("in the open", given, "override", open_dice=True), command, seed)
    )
    _none, base, first = next(variations, (None, None, None))
    fields, told = {field.name: field for field in fields_of(command)}, set()
    for name, args, position in variations:
        heard, field = position.told("Screen"), fields[name]
        alone = read_command(command, args) == read_command(command, base | {name: args[name]})
        if alone and heard != (before := first.told("Screen")):
            names = dict(field.choices(start.state, start.viewer("GM")))
            # The log may have a word of its own for one option, such as "HP" for damage, and name the other.
            usual = base.get(name, field.default) if field.options else None
            unsaid = _says(before, usual, names) and not _says(heard, usual, names)
            # A secret difficulty changes the outcome too, but is not said.
            if field.type is bool or unsaid or _says(heard, args[name], names):
                told.add(name)
    return told


def _says(heard, value, names):
    words = heard[0]["text"].casefold() if heard else ""
    spelt = (str(each) for text in texts_of(value) for each in (text, names.get(text, text)))
    return any(each.casefold() in words for each in spelt)
