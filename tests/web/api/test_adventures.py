import io
import zipfile


def test_notes_go_in_clash_and_come_out_through_the_api(site):
    table = site.club.create("Heist", "chassis")
    gm, screen = site.bot(table, table.seat_as()), site.bot(table, table.seating.admit("Wall", "screen")[0])

    def add(sender, name, text, **data):
        return sender.post("/api/v1/adventure", files=[("files", (name, text))], data=data)

    assert add(gm, "Notes/Bank/Vault.md", "Steel.").json()["cards"] == [
        {"name": "Bank/Vault", "outcome": "added"}
    ]
    clash = add(gm, "Notes/Bank/Vault.md", "Tin.")
    assert (clash.status_code, clash.json()["clashes"]) == (
        409,
        [{"name": "Bank/Vault.md", "revealed": False}],
    )
    assert add(gm, "Notes/Bank/Vault.md", "Tin.", choices='{"Bank/Vault.md": "theirs"}').status_code == 200
    assert add(gm, "../Vault.md", "Out.").status_code == add(gm, "A.md", "", on_clash="x").status_code == 422
    assert add(screen, "A.md", "").status_code == 403
    with zipfile.ZipFile(io.BytesIO(gm.get("/api/v1/adventure").content)) as archive:
        assert [(name, archive.read(name)) for name in archive.namelist()] == [("Bank/Vault.md", b"Tin.")]


def test_rows_are_pasted_and_rolled_through_the_api(site):
    table = site.club.create("Town", "survival")
    gm = site.bot(table, table.seat_as())
    read = gm.post("/api/v1/random-tables/read", json={"text": "2d6\tSky\n2-7\tRain\n8-12\tSun"}).json()
    assert [row["chance"] for row in read["tables"][0]["rows"]] == ["7/12", "5/12"]
    gm.post("/api/v1/cards", json={"title": "Sky", "text": read["text"]})
    assert (
        "Rolled 8 on Sky: Sun." in gm.post("/api/v1/do/roll-table", json={"card": "Sky", "faces": "4,4"}).text
    )
