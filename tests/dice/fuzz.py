"""Fuzz the parser, and what follows it, with atheris: any text gives a result or a typed refusal.

python -m tests.dice.fuzz -max_total_time=600 -timeout=5 -rss_limit_mb=1024
"""

import random
import sys

VOCABULARY = """0 1 2 3 4 5 6 7 8 9 d D + - * / ( ) > < ± ÷ % ∅ ° Δ □ & ! , . # { } [ ] = ~ F ^o kh kl dh dl
MOD reroll again failure success EVEN ODD D< D> total special all has no doubles and or
sum product highest center subtracted divided numerator unitary 1d6 2d4 3d10 d20 10 100 000 1000000"""
PIECES = [*VOCABULARY.split(), " ", "|"]


def check(text):
    """`text` is a roll, and after a bar its critical condition."""
    from tablewright.dice.notation import parse
    from tablewright.dice.odds import odds
    from tablewright.dice.text.misreading import Ambiguous, Misread
    from tablewright.dice.throwing import throw
    from tablewright.randomness import RandomDice
    from tablewright.refusal import Refusal

    text, _bar, critical = text.partition("|")
    options = {"notation": ("common", "chassis", None)[len(text) % 3], "critical": critical}
    try:
        roll = parse(text, **options)
    except Refusal as refusal:
        assert str(refusal)
        if isinstance(refusal, Misread):
            assert 0 <= refusal.start <= refusal.end <= len(refusal.text)
            assert "^" in refusal.pointer()
        if isinstance(refusal, Ambiguous) and not critical:
            assert all(parse(spelling, options["notation"]) for spelling in refusal.spellings)
        return
    assert len(roll.formula) > 1000 or parse(roll.text, **options) == roll
    assert str(roll.reading)
    try:
        assert roll.minimum <= roll.maximum
        thrown = throw(roll, RandomDice(1))
        exact = odds(roll, limit=0.0005)
    except Refusal as refusal:
        assert str(refusal)
        return
    assert thrown.total in exact.weights or exact.tail
    assert exact.as_json()["average"] == thrown.average


def one_input(data):
    """Most bytes pick a piece of notation; a first byte of 0 to 63 makes the rest raw text."""
    if data[:1] < b"@":
        check(data[1:].decode("utf-8", "surrogateescape"))
    elif data[0] < 160:
        check("".join(PIECES[byte % len(PIECES)] for byte in data[1:]))
    else:
        from tests.dice.generated import roll_text

        # A sound roll with pieces put into it reaches further than noise does.
        text = roll_text(random.Random(data[:4]), 2 + data[0] % 9, endless=data[0] % 2)["text"]
        for place, byte in zip(data[4:12:2], data[5:12:2], strict=False):
            place %= len(text) + 1
            text = text[:place] + PIECES[byte % len(PIECES)] + text[place:]
        check(text)


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["tablewright"]):
        check("3d6! MOD again{total=3}")
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
