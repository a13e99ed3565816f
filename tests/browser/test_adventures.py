"""A folder of notes goes in, a dropped file clashes with it, and the adventure comes out."""

import zipfile

from playwright.sync_api import expect

_DROP = """() => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File(["Cold."], "Inn.md"));
  document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer }));
}"""


def test_notes_are_added_merged_and_exported(devices, train, tmp_path):
    (tmp_path / "Vault/Town").mkdir(parents=True)
    (tmp_path / "Vault/Town/Inn.md").write_text("Warm.")
    (tmp_path / "Vault/song.mp3").write_text("x")
    gm = devices.at(train, train.seat_as())
    gm.locator("#at-hand").get_by_role("button", name="Binder").click()
    gm.get_by_role("button", name="Import or export").click()
    gm.wait_for_selector("notes-upload:defined")
    gm.locator("[webkitdirectory]").set_input_files(tmp_path / "Vault")
    expect(gm.locator("notes-upload")).to_contain_text("1 card was added. Skipped song.mp3")
    gm.locator("dialog:has(notes-upload)").get_by_role("button", name="Close").click()

    gm.evaluate(_DROP)
    expect(gm.locator(".clash")).to_contain_text("Mine Warm.")
    gm.get_by_role("button", name="Keep both").click()
    expect(gm.locator("notes-upload")).to_contain_text("Theirs is now “Inn 2”")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Export the adventure").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert archive.namelist() == ["Town/Inn 2.md", "Town/Inn.md"]
