"""A card's tasks, which are the items of its lists that start with a box."""

import re
from itertools import count, pairwise

from tablewright.cards.parsing import parse
from tablewright.cards.syntax import flattened, tokens_of

# Some of these are only text, such as those in code.
_BOX = re.compile(r"\[[^\[\]\r\n]\](?=\s|$)")
_LABEL = re.compile(r"#([0-9]{1,6})\b")


def ticked(text: str, number: int) -> str:
    """The card with that task's box ticked, or cleared if it was. They count from 0, with the secret ones."""
    boxes, places = list(_BOX.finditer(text)), count()
    # Only the parser knows which are tasks, so each is labelled and looked for among its tokens.
    labelled = _BOX.sub(lambda box: f"{box[0]} #{next(places)} ", text)
    tokens = flattened(tokens_of(parse(labelled).body))
    labels = [_LABEL.match(after.content) for token, after in pairwise(tokens) if token.type == "task"]
    if not (0 <= number < len(labels) and (label := labels[number]) and int(label[1]) < len(boxes)):
        return text
    box = boxes[int(label[1])]
    return text[: box.start()] + ("[x]" if box[0] == "[ ]" else "[ ]") + text[box.end() :]


def with_task(text: str, words: str) -> str:
    """The card with one more task at its end. Sent twice, it adds one."""
    line, lines = f"- [ ] {' '.join(words.split())}", text.rstrip().splitlines()
    if not words.strip() or line in lines[-1:]:
        return text
    gap = [""] if lines and not lines[-1].startswith("- ") else []
    return "\n".join([*lines, *gap, line, ""])
