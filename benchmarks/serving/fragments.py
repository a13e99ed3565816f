"""What a client keeps of a page's fragments: enough to know what is in sight, and that none is missing."""

import re

_PIECE = re.compile(r'<!--\[([^>]*)-->|<!--(=?)\]-->|data-sight="([^"]*)" data-first')
_OUTERMOST = "frame"


class Fragments:
    def __init__(self):
        # For each name, its children, and the parts of it that are open at first.
        self._held = {}

    def absorb(self, html):
        """Returns the parts of the page that are open at first. Raises KeyError if a fragment is missing."""
        unclosed = [("", [], [])]
        for piece in _PIECE.finditer(html):
            name, unchanged, in_sight = piece.groups()
            if name is not None:
                unclosed[-1][1].append(name)
                unclosed.append((name, [], []))
            elif in_sight is not None:
                unclosed[-1][2].append(in_sight)
            else:
                name, *holds = unclosed.pop()
                if not unchanged:
                    self._held[name] = holds
        names = [_OUTERMOST]
        for name in names:
            names += self._held[name][0]
        self._held = {name: self._held[name] for name in names}
        return sorted(each for _children, in_sight in self._held.values() for each in in_sight)
