"""The fight in the Baron's car, as the GM and a player see it."""

from io import BytesIO

from PIL import Image, ImageDraw

_FELT, _BRASS = "#0a2620", "#e2b659"
_MARGIN = 24


class SideBySide:
    """Pages on green baize, in 256 colours: in full colour the picture is too heavy for the manual."""

    def __init__(self, *pages):
        self._pictures = [Image.open(BytesIO(page.screenshot(scale="css"))) for page in pages]

    def screenshot(self):
        width = _MARGIN + sum(picture.width + _MARGIN for picture in self._pictures)
        height = 2 * _MARGIN + max(picture.height for picture in self._pictures)
        table, left = Image.new("RGB", (width, height), _FELT), _MARGIN
        for picture in self._pictures:
            top = (height - picture.height) // 2
            table.paste(picture, (left, top))
            frame = (left - 4, top - 4, left + picture.width + 3, top + picture.height + 3)
            ImageDraw.Draw(table).rounded_rectangle(frame, 10, outline=_BRASS, width=4)
            left += picture.width + _MARGIN
        file = BytesIO()
        table.quantize(method=Image.Quantize.MEDIANCUT, kmeans=1).save(file, "PNG", optimize=True)
        return file.getvalue()


def scenes(studio):
    from tests.support.chassis_fight import FightOnTheTrain

    fight = FightOnTheTrain(studio.club)
    gm = studio.open(fight.table, fight.gm)
    phone = studio.open(fight.table, fight.ana, color_scheme="dark")
    phone.get_by_role("checkbox", name="Derringer").tap()
    phone.get_by_text("58% to succeed").wait_for()
    studio.save(phone, "chassis-phone")
    studio.save(SideBySide(gm, phone), "table")

    gm.get_by_role("button", name="Ruth", exact=True).click()
    gm.wait_for_selector("dialog[open]")
    studio.save(gm.locator("dialog"), "chassis-character")
