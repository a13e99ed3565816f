"""Every Chassis screen and dialog, in mid-play: it fits, and axe finds nothing in either theme."""

import pytest
from playwright.sync_api import expect

from tests.browser.chassis_play import button, dialog, turn_to
from tests.support.chassis_fight import FightOnTheTrain

# Dialogs are fetched and shown side by side, since one run of axe takes longer than all the fetching.
SHOW_ALL = """async (urls) => {
  await import("/static/lab/picker.js");
  const main = document.querySelector("main");
  main.replaceChildren();
  for (const [n, url] of urls.entries()) {
    const reply = await fetch(url);
    if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
    const box = main.appendChild(document.createElement("dialog"));
    box.innerHTML = await reply.text();
    box.setAttribute("aria-label", `${n}`);
    Object.assign(box.style, { position: "static", maxHeight: "none", gridColumn: "1 / -1" });
    for (const fold of box.querySelectorAll("details:not([data-fetch])")) fold.open = true;
    box.open = true;
  }
  Object.assign(main.style, { display: "block" });
  Object.assign(main.parentNode.style, { height: "auto" });
}"""
OVERFLOWS = "id => { const e = document.getElementById(id); return e.scrollHeight > e.clientHeight }"


@pytest.fixture
def fight(served):
    return FightOnTheTrain(served)


def test_a_fight_fits_the_gms_screen_and_is_accessible_from_every_seat(devices, fight, accessible):
    gm, phone = (devices.at(fight.table, seat) for seat in (fight.gm, fight.ana))
    assert not any(gm.evaluate(OVERFLOWS, column) for column in ("cast", "now"))
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    expect(button(phone, "Roll")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("checkbox", name="Silver tongue")).to_be_in_viewport(ratio=1)

    for line in ("agonize Ruth Limp", "assist Cole", "assist Wren", "event Cole Rain --emphasis 1"):
        fight.do(line)
    expect(button(phone, "Accept")).to_be_visible()
    expect(gm.locator("#decisions .waiting")).to_have_count(4)
    expect(button(gm.locator("#desk"), "Roll")).to_be_in_viewport(ratio=1)
    phone.get_by_role("checkbox", name="Silver tongue").tap()
    phone.get_by_text("Modifiers and more").tap()
    for fold in ("Other kinds", "Weapon, target"):
        phone.get_by_text(fold).tap()
    for tab in ("Play", "Sheet", "Story"):
        accessible(turn_to(phone, tab))
    accessible(gm)

    for line in ("finish", "compete Ruth", "skirmish Cole --minions 8", "compete Wren --foe Baron"):
        fight.do(line)
    screen = devices.laptop(f"/seat/{fight.table.seating.link(fight.screen, fight.screen.id)}")
    expect(screen.locator("main form")).to_have_count(0)
    accessible(screen)
    newcomer, _link = fight.table.seating.admit("Ben", "player")
    accessible(devices.at(fight.table, newcomer))


def test_the_dialogs_are_accessible(devices, fight, accessible):
    gm = devices.at(fight.table, fight.gm)
    button(gm, "Ruth").click()
    expect(dialog(gm)).to_contain_text("Faculties")
    gm.keyboard.press("Escape")
    root, ruth = gm.locator("#live").get_attribute("data-root"), fight.character("Ruth").id
    dialogs = (f"character?who={ruth}", f"amount?of=stress&who={ruth}", "table", "ready-made")
    dialogs += (f"terms?who={ruth}",)
    own = ("add-character", "fill", "ask", "amend", "label", "grant")
    forms = [f'{word}?args={{"character":"{ruth}"}}' for word in own]
    forms += ["compete", "fight", "skirmish", "settings", "score", "veto", 'end?args={"period":"session"}']
    gm.evaluate(
        SHOW_ALL, [f"{root}/dialog/{each}" for each in dialogs] + [f"{root}/form/{each}" for each in forms]
    )
    accessible(gm)
