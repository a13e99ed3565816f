"""The shared screen in a browser: it follows the table, and everything fits, in type that is large enough."""

import pytest
from playwright.sync_api import expect

from tests.browser.settling import settled
from tests.support.images import plain
from tests.support.sitting import MiddlingDice, Sitting

# Of the words that can be seen: those that are off the screen, cut by their box, over others, or too small.
_LOOK = """() => {
  const range = document.createRange(), seen = [], faults = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const shared = (a, b) => Math.min(
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  );
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement, box = parent.closest("[data-fit]");
    // These are only for screen readers, or end in an ellipsis.
    const excused = "svg, .spoken, .notches + *, .stem, .who, .marks, .pawn-name, [data-tight] b";
    if (!box || parent.closest(excused)) continue;
    const edges = box.getBoundingClientRect(), size = parseFloat(getComputedStyle(parent).fontSize);
    for (const { 0: word, index } of node.data.matchAll(/\\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const at = range.getClientRects()[0];
      if (!at || (box.dataset.page && shared(at, edges) < 1)) continue;
      if (at.left < edges.left - 1 || at.right > edges.right + 1 || at.bottom > edges.bottom + size / 4)
        faults.push(`cut: ${word}`);
      if (at.right > innerWidth || at.bottom > innerHeight) faults.push(`off the screen: ${word}`);
      if (size < innerWidth / 110) faults.push(`small: ${word}`);
      if (seen.some((other) => other.box !== box && shared(at, other.at) > 2)) faults.push(`over: ${word}`);
      seen.push({ word, at, box });
    }
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("It scrolls.");
  return { faults, narrated: seen.filter(({ box }) => box.id === "narration").map(({ word }) => word) };
}"""
_FIGHTS = {
    "train": ("fight " + " ".join(f"--foe Bandit{n}=minion" for n in range(10)), "check Ruth", "ask Guest1"),
    "pharmacy": ("add-foe Bandit --count 10", "initiative", "attack Mara 'Bandit 1' --override"),
}


class Evening(Sitting):
    def __init__(self, devices, table, **options):
        self.table, self.gm = table, table.seat_as()
        seat, _link = table.seating.admit("Wall", "screen")
        link = f"/seat/{table.seating.link(seat, seat.id)}"
        self.screen = devices.laptop(link, viewport={"width": 1920, "height": 1080}, **options)

    def play(self, *lines):
        for line in lines:
            self.table.do(*self.read(line), dice=MiddlingDice())

    def look(self):
        found = settled(self.screen).evaluate(_LOOK)
        assert found["faults"] == []
        return found["narrated"]


@pytest.mark.parametrize(
    ("fixture", "locale", "round"), [("train", "en", "Round"), ("pharmacy", "es", "Asalto")]
)
def test_a_crowded_evening_fits(devices, request, fixture, locale, round):
    evening = Evening(devices, request.getfixturevalue(fixture), locale=locale)
    screen = evening.screen
    evening.table.pictures.add(evening.gm, "dusk.png", plain(size=(320, 180)))
    title = "The night when all the lights of the valley went out"
    evening.play(
        f"start-scene --title '{title}' --text 'A door slams.'",
        "show-picture dusk.png",
        "add-character 'Maximiliana de los Ángeles Fernández-Castellanos'",
        "set-portrait Maximiliana dusk.png",
        *(f"add-character Guest{n}" for n in range(8)),
        *(f"countdown 'The water reaches floor {n}'" for n in range(4)),
        "countdown Betrayal --secret",
    )
    expect(screen.get_by_role("heading", name=title)).to_be_visible()
    expect(screen.locator("#clocks .countdown")).to_have_count(4)
    for image in screen.locator("#shown-picture img, .likeness img").all():
        assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") == 320
    assert evening.look() == ["A", "door", "slams."]
    assert screen.locator("#shown-picture").bounding_box()["width"] > 1920 / 2

    evening.play(*_FIGHTS[fixture])
    expect(screen.locator(".banner")).to_contain_text(round)
    expect(screen.locator(".figure")).to_have_count(20)
    expect(screen.locator(".figure.up").first).to_be_in_viewport(ratio=1)
    expect(screen.locator("#news .card .verdict")).to_be_in_viewport(ratio=1)
    evening.look()
    evening.play("add-zone Hall", "add-zone Roof")
    expect(screen.locator("#ground")).to_contain_text("Roof")
    for width, height in ((1280, 720), (1024, 768)):
        screen.set_viewport_size({"width": width, "height": height})
        screen.evaluate("new Promise(requestAnimationFrame)")
        evening.look()


def test_long_narration_turns_its_pages_until_every_word_has_been_shown(devices, train):
    evening, story = Evening(devices, train), [f"word{n}" for n in range(300)]
    evening.screen.evaluate("() => { window.setInterval = (turn) => { window.turnPage = turn; }; }")
    evening.play(f"narrate '{' '.join(story)}'")
    shown = []
    while (page := evening.look()) != shown[: len(page)]:
        shown += page
        assert len(shown) <= len(story)
        evening.screen.evaluate("turnPage()")
        # An update in between must not send it back to the start.
        evening.play("note On")
    assert shown == story


def test_the_gm_starts_a_countdown_in_two_taps_and_ticks_it_in_one(devices, train):
    evening = Evening(devices, train)
    evening.play("start-scene --title Dusk")
    gm = devices.at(train, evening.gm)
    gm.get_by_role("button", name="Countdown", exact=True).click()
    gm.get_by_label("What is coming").fill("Flood")
    gm.locator("dialog [data-go]").click()
    gm.get_by_role("button", name="Tick: Flood").click()
    expect(evening.screen.locator("#clocks")).to_contain_text("Flood 1 of 6")
    expect(evening.screen.locator("#clocks .filled")).to_have_count(1)
    assert gm.taps == 3
