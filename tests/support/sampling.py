"""Under `--quick`, a generated test tries only a part of what it generates."""

import random

# Set by tests/conftest.py before any test module is imported.
quick = False


def sample(items, one_in=4):
    """All the items; under `--quick`, the same few every time, in their order and never none."""
    items = list(items)
    if not quick:
        return items
    places = random.Random(0).sample(range(len(items)), -(-len(items) // one_in))
    return [items[place] for place in sorted(places)]
