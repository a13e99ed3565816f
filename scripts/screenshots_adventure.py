"""The Bell Under the Tide on a television, the GM's laptop and a phone."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from tablewright.table.adventures.shipped import begin_adventure

IMAGES = Path(__file__).parents[1] / "docs/images"
_FELT, _BRASS = "#0a2620", "#e2b659"
_MARGIN, _WIDTH = 24, 1600
_PARTY = {"Ana": "Isaude", "Ben": "Brannoch", "Cai": "Fenn Underbough"}


def shot(page):
    page.wait_for_function("[...document.images].every((each) => each.complete || each.loading === 'lazy')")
    page.wait_for_load_state("networkidle")
    return Image.open(BytesIO(page.screenshot()))


def save(name, *pages):
    """Side by side at one height, and as WebP, since 256 colours would stripe the skies."""
    pictures, left = [*map(shot, pages)], _MARGIN
    height = round((_WIDTH - _MARGIN * (len(pages) + 1)) / sum(each.width / each.height for each in pictures))
    table = Image.new("RGB", (_WIDTH, height + 2 * _MARGIN), _FELT)
    for picture in pictures:
        width = round(height * picture.width / picture.height)
        table.paste(picture.resize((width, height), Image.Resampling.LANCZOS), (left, _MARGIN))
        frame = (left - 4, _MARGIN - 4, left + width + 3, _MARGIN + height + 3)
        ImageDraw.Draw(table).rounded_rectangle(frame, 10, outline=_BRASS, width=4)
        left += width + _MARGIN
    table.save(IMAGES / f"{name}.webp", quality=88, method=6)
    print(f"docs/images/{name}.webp")


def scenes(studio):
    from tests.support.sitting import ScriptedDice

    table = studio.club.create("The Bell Under the Tide", "chassis")
    gm, seats = table.seat_as(), [table.seating.admit(name, "player")[0] for name in _PARTY]
    for seat, name in zip(seats, _PARTY.values(), strict=True):
        table.do(seat, "add-character", {"name": name.split()[0], "ready_made": name})
    begin_adventure(table, gm, "en")
    table.do(gm, "countdown", {"name": "The fleet nears the reef"})
    table.do(gm, "tick", {"countdown": "The fleet nears the reef"})
    table.do(gm, "start-scene", {"card": "2. The Blue Eel"})
    table.do(
        seats[0],
        "check",
        {"character": "Isaude", "label": "Think of your brother"},
        dice=ScriptedDice("d12=10"),
    )
    screen = table.seating.admit("Television", "screen")[0]
    television = studio.open(table, screen, viewport={"width": 1920, "height": 1080})
    phone = studio.open(table, seats[2])
    phone.get_by_role("checkbox", name="Fits through gaps").tap()
    phone.get_by_text("50% to succeed").wait_for(state="hidden")
    phone.locator("#scene").evaluate("scene => scene.nextElementSibling.scrollIntoView()")
    television.wait_for_selector("html:not([data-attended])")
    save("adventure", television, phone)

    table.do(gm, "start-scene", {"card": "4. The drowned abbey"})
    table.do(seats[1], "move-token", {"character": "Brannoch", "zone": "Nave"})
    table.do(seats[1], "check", {"character": "Brannoch"}, dice=ScriptedDice("d12=9"))
    laptop, phone = studio.open(table, gm), studio.open(table, seats[0], color_scheme="dark")
    laptop.locator(".map").evaluate("map => map.scrollIntoView({ block: 'end' })")
    save("adventure-gm", laptop, phone)
