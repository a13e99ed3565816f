"""Writing to a terminal: results to stdout, notes to stderr, and nobody's text as a control sequence."""

import click

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_VISIBLE = {code: ascii(chr(code))[1:-1] for code in _CONTROLS if chr(code) not in "\n\t"}


def harmless(text: str) -> str:
    """Control characters spelt out, and stray bytes from the shell replaced."""
    return text.translate(_VISIBLE).encode(errors="backslashreplace").decode()


def result(text: str) -> None:
    click.echo(harmless(text))


def note(text: str) -> None:
    click.echo(harmless(text), err=True)


def document(value: object) -> None:
    import json

    click.echo(json.dumps(value, indent=2))
