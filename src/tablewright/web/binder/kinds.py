"""What each kind of card is called, and the text that a new one starts with."""

from typing import NamedTuple

from tablewright.phrase import Words, _, joined, sense


class Kind(NamedTuple):
    one: Words
    several: Words
    # Lines of Markdown.
    start: tuple[Words, ...]


def _callout(kind: str, words: Words) -> Words:
    return joined((f"> [!{kind}]\n> ", words), "")


def _random_table() -> Words:
    rows = (_("Something common"), _("Something less common"), _("Something rare"))
    lines = (joined(("| ", faces, " | ", row, " |"), "") for faces, row in zip(_FACES, rows, strict=True))
    return joined((joined(("| d6 | ", _("Result"), " |"), ""), "|---|---|", *lines), "\n")


_FACES = ("1-3", "4-5", "6")
KINDS = {
    "scene": Kind(
        sense("a kind of card", "Scene"),
        _("Scenes"),
        (
            _callout("read-aloud", _("What the players see and hear first.")),
            _callout(
                "secret", _("What is really going on. Link to its people and clues, to have them at hand.")
            ),
        ),
    ),
    "place": Kind(
        sense("a kind of card", "Place"),
        _("Places"),
        (_("What a visitor notices."), _callout("secret", _("What is hidden here, and how to find it."))),
    ),
    "person": Kind(
        sense("a kind of card", "Person or foe"),
        _("People and foes"),
        (_("How they look and speak."), _callout("secret", _("What they want, and what they know."))),
    ),
    "thing": Kind(
        sense("a kind of card", "Clue or thing"),
        _("Clues and things"),
        (_("What the players find."), _callout("secret", _("What it means, and where it leads."))),
    ),
    "rule": Kind(
        sense("a kind of card", "House rule"),
        _("House rules"),
        (_("When the rule applies, and what happens then."),),
    ),
    "table": Kind(sense("a kind of card", "Random table"), _("Random tables"), (_random_table(),)),
}


def starting_text(kind: str) -> Words:
    if kind not in KINDS:
        return ""
    return joined((f"---\nkind: {kind}\n---\n", joined(KINDS[kind].start, "\n\n"), "\n"), "")
