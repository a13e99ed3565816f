"""The grammar of a roll, up to its first MOD."""

from __future__ import annotations

from tablewright.dice import limits
from tablewright.dice.tokens import NUMBER, Tokens, too_deep
from tablewright.dice.tree import COMBINATIONS, FATE, SCALES, Base, Chain, Group, Modifier, Node, Pool, pools
from tablewright.phrase import _
from tablewright.refusal import Impossible

_BY_SYMBOL = {symbol: word for word, symbol in COMBINATIONS.items()} | {"/": "divided"}
_ARITHMETIC = ("+", "-", "*", "/")
_KEEPS = ("kh", "kl", "dh", "dl")
_DIE = ("d", "df")
_OPERAND = (NUMBER, "(", ".", *_DIE)


def at_dice(tokens: Tokens, ahead: int = 0) -> bool:
    kind = tokens.peek(ahead)
    return kind in _DIE or (kind == NUMBER and tokens.peek(ahead + 1) in _DIE)


def read_group(tokens: Tokens) -> Group:
    number = tokens.count() if tokens.kind == NUMBER else 1
    scale: str | tuple[int, ...] = ""
    if tokens.take() == "df" or tokens.skip("f"):
        sides, scale = 3, FATE
    elif tokens.kind == NUMBER:
        sides = tokens.count()
    elif tokens.skip("%"):
        sides = 100
    elif tokens.skip("["):
        values = [tokens.signed()]
        while tokens.skip(","):
            values.append(tokens.signed())
        tokens.expect("]", _("List the face values as in 3D[-1,0,0,2]."))
        sides, scale = len(values), tuple(values)
    else:
        raise tokens.unexpected(_("Give the number of sides after the D, as in 2D6."))
    if not scale and tokens.kind in SCALES:
        scale = tokens.take()
    if number < 1:
        raise Impossible(_("A roll of 0 dice has no total. Use at least one die."))
    if sides < 1:
        raise Impossible(_("A die cannot have 0 sides. Give it at least one."))
    if number > limits.MAX_DICE:
        raise limits.too_many_dice()
    if sides > limits.MAX_SIDES:
        raise limits.too_many_sides()
    return Group(number, sides, scale)


def is_chassis(node: Node) -> bool:
    return isinstance(node, Pool) and not node.explodes and not node.keeps


class Grammar:
    """Reads one base roll, with the modifiers that its constants stand for."""

    __slots__ = ("book", "collided", "depth", "tokens")

    def __init__(self, tokens: Tokens, notation: str) -> None:
        self.tokens = tokens
        self.book = notation == "chassis"
        self.depth = 0
        # The dice of a `1DX-1DY` that was read as the book's subtracted roll.
        self.collided: tuple[Group, ...] = ()

    def roll(self) -> tuple[Base, list[Modifier]]:
        tokens = self.tokens
        bracketed = tokens.kind == "("
        first = self._operand()
        modifiers: list[Modifier] = []
        if tokens.kind in _ARITHMETIC or tokens.kind == "÷":
            first, modifiers = self._with_constants(first, bracketed)
        special = 0
        if tokens.skip("&"):
            start = tokens.at
            die = read_group(tokens) if at_dice(tokens) else None
            if (
                die is None
                and isinstance(first, Pool)
                and len(first.groups) == 2
                and first == Pool(first.groups)
            ):
                # The word may also come last, like the others: `1d12,1d6 mixed`.
                first, die = Pool(first.groups[:1]), first.groups[1]
            if die is None or die.number > 1 or die.scale:
                raise tokens.unexpected(_("Put one plain die after &, as in 1D12&1D6."), start)
            special = die.sides
            modifiers += self._constants()
        if isinstance(first, Pool):
            return Base(first, 0, special), modifiers
        body, offset = _without_offset(first)
        return Base(_pooled(body), offset, special), modifiers

    def _with_constants(self, first: Node, bracketed: bool) -> tuple[Node, list[Modifier]]:
        """Tell a Chassis roll with constants after it from plain arithmetic."""
        tokens = self.tokens
        start = tokens.at
        if is_chassis(first):
            modifiers = self._constants()
            if tokens.kind not in _ARITHMETIC and tokens.kind != "÷":
                return first, modifiers
            tokens.at, tokens.kind = start, tokens.items[start][0]
        node = self._sum(first)
        if bracketed or not isinstance(node, Chain) or not isinstance(first, Pool):
            return node, []
        sign, second = node.rest[0]
        if not (is_chassis(first) and isinstance(second, Pool) and is_chassis(second) and second.number == 1):
            return node, []
        if self.book and (sign, second.combine) in (("+", "highest"), ("+", "lowest"), ("-", "lowest")):
            extra = Modifier("extra", 1 if second.combine == "highest" else -1, dice=second.groups[0])
            if {group.sides for group in first.groups} == {second.groups[0].sides}:
                extra = extra._replace(dice=None)
            constants = [part if op == "+" else -part for op, part in node.rest[1:] if isinstance(part, int)]
            if len(constants) == len(node.rest) - 1 and not second.groups[0].scale:
                return first, [extra, *(Modifier("add", constant) for constant in constants)]
        single = first.number == 1 and first.combine == second.combine == "sum"
        if self.book and single and sign == "-" and len(node.rest) == 1 and tokens.peek(-1) != ")":
            self.collided = first.groups + second.groups
            return Pool(self.collided, "subtracted"), []
        return node, []

    def _constants(self) -> list[Modifier]:
        """Multipliers, then additions, for as long as they hold no dice."""
        tokens = self.tokens
        modifiers = []
        while tokens.kind in ("*", "+", "-"):
            start = tokens.at
            sign = tokens.take()
            if sign == "*" and tokens.kind in (NUMBER, ".") and not at_dice(tokens):
                modifiers.append(Modifier("times", *tokens.decimal()))
                continue
            constant = self._operand() if sign == "*" else self._product(self._operand())
            if not isinstance(constant, int):
                tokens.at, tokens.kind = start, sign
                break
            modifiers.append(
                Modifier("times" if sign == "*" else "add", -constant if sign == "-" else constant)
            )
        return modifiers

    def _sum(self, first: Node) -> Node:
        first = self._product(first)
        rest = []
        while self.tokens.kind in ("+", "-"):
            rest.append((self.tokens.take(), self._product(self._operand())))
        return _chain(first, rest)

    def _product(self, first: Node) -> Node:
        rest = []
        while self.tokens.kind in ("*", "/", "÷"):
            rest.append(("*" if self.tokens.take() == "*" else "/", self._operand()))
        return _chain(first, rest)

    def _operand(self) -> Node:
        tokens = self.tokens
        negative = False
        while tokens.kind in ("+", "-"):
            negative ^= tokens.take() == "-"
        node: Node
        if at_dice(tokens):
            node = self._pool()
        elif tokens.kind == NUMBER:
            node = tokens.number()
            if tokens.kind in (".", ",") and tokens.peek() == NUMBER:
                raise tokens.unexpected(_("Only a multiplier may have decimals, as in 1D10 MOD*1.5."))
        elif tokens.kind == "(":
            self.depth += 1
            if self.depth > limits.MAX_NESTING:
                raise tokens.unexpected(too_deep())
            tokens.take()
            node = self._sum(self._operand())
            tokens.expect(")", _("Close the bracket with “)”."))
            self.depth -= 1
        else:
            raise tokens.unexpected(_("Write dice or a number there, as in 2D6 or 1d20+5."))
        return _chain(0, [("-", node)]) if negative else node

    def _pool(self) -> Pool:
        tokens = self.tokens
        groups = [read_group(tokens)]
        explodes = tokens.skip("!")
        keeps = []
        while tokens.kind in _KEEPS:
            keeps.append((tokens.take(), tokens.number() if tokens.kind == NUMBER else 1))
        if explodes or keeps:
            return Pool((groups[0],), "sum", explodes, tuple(keeps))
        joiner = tokens.kind
        if joiner == "," or (joiner in _BY_SYMBOL and joiner not in _ARITHMETIC):
            while tokens.kind == joiner and at_dice(tokens, 1):
                tokens.take()
                groups.append(read_group(tokens))
            if len(groups) > 1 and joiner != ",":
                if tokens.kind in _BY_SYMBOL and tokens.kind not in _ARITHMETIC and at_dice(tokens, 1):
                    raise tokens.unexpected(_("Join the dice with one symbol, as in 1D6>1D10>1D20."))
                return Pool(tuple(groups), _BY_SYMBOL[joiner])
        combine = self._combination(len(groups) > 1 or groups[0].number > 1)
        scale = tokens.take() if tokens.kind in SCALES else ""
        # In `1d8,1d6 unitary sum` the word is for every die.
        if len(groups) > 1 and not scale:
            scale = self._scale_word()
        return Pool(tuple([g._replace(scale=g.scale or scale) for g in groups] if scale else groups), combine)

    def _scale_word(self) -> str:
        tokens = self.tokens
        for kind, _value, start, end in tokens.items[tokens.at - 2 : tokens.at]:
            if kind in SCALES and end - start > 4:
                return kind
        return ""

    def _combination(self, several: bool) -> str:
        """The word or trailing symbol that says how the dice combine."""
        tokens = self.tokens
        kind = tokens.kind
        if kind in COMBINATIONS:
            return tokens.take()
        if kind not in _BY_SYMBOL:
            return "sum"
        after = tokens.peek()
        if kind in _ARITHMETIC or kind == "÷":
            signed = after in ("+", "-")
            if after in _OPERAND or (signed and not several) or (kind != "÷" and not self.book):
                return "sum"
            if not several and kind in ("-", "/", "÷"):
                return "sum"
        elif after == NUMBER:
            raise tokens.unexpected(
                _("Here this symbol combines dice and takes no number. To set a target, give an average.")
            )
        return _BY_SYMBOL[tokens.take()]


def calculate(left: int, sign: str, right: int) -> int:
    if sign == "+":
        return left + right
    if sign == "-":
        return left - right
    if sign == "*":
        return left * right
    if right == 0:
        raise limits.divides_by_zero()
    return left // right


def _chain(first: Node, rest: list[tuple[str, Node]]) -> Node:
    """Arithmetic, with leading constants worked out."""
    while rest and isinstance(first, int) and isinstance(rest[0][1], int):
        first = calculate(first, rest[0][0], rest[0][1])
        del rest[0]
        if abs(first) >= 10**limits.MAX_DIGITS:
            raise limits.too_big()
    return Chain(first, tuple(rest)) if rest else first


def _without_offset(node: Node) -> tuple[Node, int]:
    """Take the added constants out of a sum, so that a natural total is what the dice show."""
    if not isinstance(node, Chain) or node.rest[0][0] not in "+-":
        return node, 0
    offset = 0
    steps: list[tuple[str, Node]] = []
    waiting = [("+", node.first), *node.rest]
    while waiting:
        sign, part = waiting.pop(0)
        if isinstance(part, int):
            offset = calculate(offset, sign, part)
        elif isinstance(part, Chain) and part.rest[0][0] in "+-":
            waiting[:0] = [("+" if s == sign else "-", p) for s, p in (("+", part.first), *part.rest)]
        else:
            steps.append((sign, part))
    if abs(offset) >= 10**limits.MAX_DIGITS:
        raise limits.too_big()
    return (_chain(steps[0][1], steps[1:]) if steps[0][0] == "+" else _chain(0, steps)), offset


def _pooled(node: Node) -> Node:
    """`1D6+1D8` and `1D6*1D4` as the book's rolls, so that every modifier sees one pool."""
    if not isinstance(node, Chain):
        return node
    signs = {sign for sign, _part in node.rest}
    parts = [node.first, *(part for _sign, part in node.rest)]
    found = pools(node)
    if not all(map(is_chassis, parts)) or any(pool.combine != "sum" for pool in found):
        return node
    groups = tuple(group for pool in found for group in pool.groups)
    if signs == {"+"}:
        return Pool(groups)
    return Pool(groups, "product") if signs == {"*"} and all(pool.number == 1 for pool in found) else node
