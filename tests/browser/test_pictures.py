"""Pasting a picture and showing it, and choosing a portrait."""

import pytest
from playwright.sync_api import expect

from tests.support.images import plain

_HAND_OVER = """([type, name, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], name, { type: "image/png" }));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  document.body.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, options));
}"""


def expect_drawn(image):
    expect(image).to_be_visible()
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


@pytest.mark.parametrize("fixture", ["train", "pharmacy"])
def test_a_pasted_picture_is_on_every_screen_in_one_tap(devices, request, fixture):
    table = request.getfixturevalue(fixture)
    gm, ana = (devices.at(table, seat) for seat in table.seating.all())
    gm.evaluate(_HAND_OVER, ["drop", "plan.svg", list(b"<svg/>")])
    expect(gm.locator("#notices")).to_contain_text("“plan.svg” is an SVG drawing")
    gm.evaluate(_HAND_OVER, ["paste", "image.png", list(plain(size=(600, 1200)))])
    gm.get_by_role("button", name="Show on every screen").click()
    expect_drawn(ana.locator("#shown-picture img"))
    assert gm.taps == 1
    expect(ana.locator("#shown-picture")).to_be_in_viewport(ratio=1)
    expect(ana.locator("#now .docked [data-go]:visible")).to_be_in_viewport(ratio=1)

    ana.get_by_role("button", name="Enlarge the picture").tap()
    expect_drawn(ana.locator("dialog.enlarged img"))
    gm.get_by_role("button", name="Put the picture away").click()
    expect(ana.locator("dialog.enlarged, #shown-picture")).to_have_count(0)

    ana.locator("#tabs [data-to=sheet]").tap()
    ana.get_by_role("button", name="Add a portrait").tap()
    with ana.expect_file_chooser() as chooser:
        ana.get_by_role("button", name="Add a picture").tap()
    chooser.value.set_files({"name": "me.jpg", "mimeType": "image/jpeg", "buffer": plain(format="JPEG")})
    expect_drawn(ana.locator("#cast .portrait"))
    expect_drawn(gm.locator("#cast .portrait"))
