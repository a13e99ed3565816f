"""Characters that steer text instead of showing in it. Each set also fits between a regex's brackets."""


def _span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


# These move a cursor or break a line. A tab and a plain new line are not among them.
CURSOR_CONTROLS = _span(0, 0x08) + _span(0x0B, 0x1F) + _span(0x7F, 0x9F) + "\u2028\u2029"

# These set the direction of all the text that follows, until they are ended.
EMBEDDINGS, END_EMBEDDING = "\u202a\u202b\u202d\u202e", "\u202c"
ISOLATES, END_ISOLATE = "\u2066\u2067\u2068", "\u2069"
DIRECTION_CONTROLS = EMBEDDINGS + END_EMBEDDING + ISOLATES + END_ISOLATE

# These act as an unseen letter of that direction.
LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARKS = "\u200e", "\u061c\u200f"

# All that changes how the text around it is laid out, down to the shapes of digits and ruby annotations.
_SHAPING = _span(0x206A, 0x206F) + _span(0xFFF9, 0xFFFB)
LAYOUT_CONTROLS = DIRECTION_CONTROLS + LEFT_TO_RIGHT_MARK + RIGHT_TO_LEFT_MARKS + _SHAPING
