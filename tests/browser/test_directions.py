"""People's text has no ASCII here, so every ASCII letter and digit on a page is the table's own."""

import pytest

from tests.browser.chassis_play import turn_to

# The text around each letter or digit that is drawn to the left of the one before it.
BACKWARDS = """() => {
  const found = [], range = document.createRange();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let last = {};
  while (walker.nextNode()) {
    const node = walker.currentNode;
    let block = node.parentElement;
    while (getComputedStyle(block).display === "inline") block = block.parentElement;
    for (const { index } of node.data.matchAll(/[A-Za-z0-9]/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + 1);
      const { x, y, width } = range.getBoundingClientRect();
      if (!width) continue;
      if (block === last.block && Math.abs(y - last.y) < 4 && x < last.x) found.push(block.textContent);
      last = { block, x, y };
    }
  }
  return [...new Set(found)];
}"""

TEXTS = ("\u202eЖук", "\u2067Бык\u202e", "Кот\u200f", "שרה")


def play(table, text):
    gm = table.seat_as()
    if table.game.key == "chassis":
        table.do(gm, "add-character", {"name": text, "ability": [text], "stress": 2})
        table.do(gm, "label", {"character": text, "text": text, "mod": "+1"})
        table.do(gm, "check", {"character": text, "label": text, "mod": ["+2"], "faces": [7]})
    else:
        table.do(gm, "add-character", {"name": text, "items": {text: "12"}, "counters": {text: 34}})
        table.do(gm, "test", {"character": text, "skill": "Stealth", "label": text})
    table.do(gm, "roll", {"expression": f"2d6+10 # {text}"})
    table.do(gm, "note", {"text": text, "secret": True})


@pytest.mark.parametrize("game", ["chassis", "survival"])
def test_nobodys_text_turns_the_tables_own_words_or_numbers_around(served, devices, game):
    table = served.create(f"{TEXTS[0]} {'Я' * len(game)}", game)
    for text in TEXTS:
        play(table, text)
    player = table.seating.admit(TEXTS[1], "player")[0]
    table.do(table.seat_as(), "assign", {"character": TEXTS[3], "seat": player.id})
    assert devices.at(table, table.seat_as()).evaluate(BACKWARDS) == []
    phone = devices.at(table, player)
    for tab in ("Play", "Sheet", "Story"):
        assert turn_to(phone, tab).evaluate(BACKWARDS) == []
