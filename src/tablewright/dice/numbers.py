"""Chassis rounding, and numbers of any length as text."""

from fractions import Fraction

# Python can be set to refuse str() of anything past 640 digits, and by default refuses 4,300.
_SAFE_BITS = 2000


def rounded(numerator: int, denominator: int = 1) -> int:
    """The quotient to the nearest integer, halves toward zero: 19/2 is 9 and 11/4 is 3."""
    size = (2 * abs(numerator) + abs(denominator) - 1) // (2 * abs(denominator))
    return size if (numerator < 0) == (denominator < 0) else -size


def exact_text(number: Fraction | int) -> str:
    """`5/12` or `7`, however many digits it takes."""
    top = "-" * (number < 0) + _digits(abs(number.numerator))
    return top if number.denominator == 1 else f"{top}/{_digits(number.denominator)}"


def _digits(number: int) -> str:
    if number.bit_length() < _SAFE_BITS:
        return str(number)
    half = number.bit_length() * 3 // 20
    high, low = divmod(number, 10**half)
    return _digits(high) + _digits(low).zfill(half)
