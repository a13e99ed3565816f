"""Conditions on a throw's natural faces: reading them, and telling whether they hold."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence

from tablewright.dice.tokens import Ambiguous, Tokens
from tablewright.dice.tree import Check, Condition
from tablewright.phrase import Phrase, _

RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ON_FACES = ("all", "has", "no", "doubles")

# Conditions, each with the bits of `outcome.py` that it sets off.
Triggers = tuple[tuple[int, Condition], ...]


def _examples() -> Phrase:
    return _("Write a condition such as total=20, all<=2, has 1,1, no 6, doubles or special=10.")


def parse_condition(text: str, typed: bool = True) -> Condition:
    try:
        return _read(text, typed)
    except Ambiguous as ambiguous:
        from tablewright.dice.ambiguity import explained
        from tablewright.dice.reading import condition_reading

        raise explained(ambiguous, lambda spelling: condition_reading(_read(spelling, typed))) from None


def _read(text: str, typed: bool) -> Condition:
    tokens = Tokens(text, typed)
    condition = read_condition(tokens)
    tokens.finish(_("Join conditions with “and” or “or”."))
    return condition


def read_condition(tokens: Tokens) -> Condition:
    alternatives = [[_check(tokens)]]
    while tokens.kind in ("and", "or"):
        if tokens.take() == "or":
            alternatives.append([])
        alternatives[-1].append(_check(tokens))
    return tuple(map(tuple, alternatives))


def _check(tokens: Tokens) -> Check:
    if tokens.skip("doubles"):
        return Check("doubles")
    if tokens.kind in ("has", "no"):
        subject = tokens.take()
        return Check(subject, "", tuple(sorted(tokens.listed(signed=False))))
    if tokens.kind not in ("total", "special", "all"):
        raise tokens.unexpected(_examples())
    subject = tokens.take()
    if tokens.kind not in RELATIONS:
        raise tokens.unexpected(_examples())
    return Check(subject, tokens.take(), (tokens.signed(),))


def checks(triggers: Iterable[tuple[int, Condition]]) -> list[Check]:
    """Each distinct check, in the order written."""
    return list({check: 0 for _bits, condition in triggers for joined in condition for check in joined})


def passes(check: Check, faces: Sequence[int], total: int, special: int) -> bool:
    subject, relation, numbers = check
    if subject == "doubles":
        return len(set(faces)) < len(faces)
    if subject == "has":
        return all(faces.count(face) >= numbers.count(face) for face in set(numbers))
    if subject == "no":
        return set(numbers).isdisjoint(faces)
    holds = RELATIONS[relation]
    if subject == "all":
        return all(holds(face, numbers[0]) for face in faces)
    return holds(total if subject == "total" else special, numbers[0])


def set_off(triggers: Triggers, passed: Callable[[Check], bool]) -> int:
    """The bits of every condition that holds."""
    flags = 0
    for bits, condition in triggers:
        for joined in condition:
            if all(map(passed, joined)):
                flags |= bits
                break
    return flags


def flags_of(triggers: Triggers, faces: Sequence[int], total: int, special: int) -> int:
    return set_off(triggers, lambda check: passes(check, faces, total, special))
