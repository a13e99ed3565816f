"""The fight in the Baron's car, as the GM and a player see it."""

from base64 import b64encode

# Drawn at the size of the screenshots themselves, which keeps their text sharp and the file small.
_SIDE_BY_SIDE = """<body style="margin: 0; display: flex; gap: 28px; align-items: center; padding: 24px;
  background: #0a2620">
  <img src="{gm}" style="border: 2px solid #e2b659; border-radius: 10px">
  <img src="{phone}" style="border: 10px solid #050d0b; border-radius: 30px; outline: 2px solid #e2b659">"""


def _picture(page):
    return f"data:image/png;base64,{b64encode(page.screenshot(scale='css')).decode()}"


def scenes(studio):
    from tests.support.chassis_fight import FightOnTheTrain

    fight = FightOnTheTrain(studio.club)
    gm = studio.open(fight.table, fight.gm)
    phone = studio.open(fight.table, fight.ana, color_scheme="dark")
    phone.get_by_role("checkbox", name="Derringer").tap()
    phone.get_by_text("58% to succeed").wait_for()
    studio.save(phone, "chassis-phone")

    page = _SIDE_BY_SIDE.format(gm=_picture(gm), phone=_picture(phone))
    gm.get_by_role("button", name="Ruth", exact=True).click()
    gm.wait_for_selector("dialog[open]")
    studio.save(gm.locator("dialog"), "chassis-character")

    gm.goto("about:blank")
    gm.set_viewport_size({"width": 1900, "height": 952})
    gm.set_content(page)
    studio.save(gm, "table")
