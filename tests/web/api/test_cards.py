def test_cards_through_the_api(site):
    table = site.club.create("Heist", "chassis")
    seat, _token = table.seating.admit("Player", "player")
    gm, player = site.bot(table, table.seat_as()), site.bot(table, seat)
    new = {"title": "Vault", "text": "Steel. %%Tin.%%", "folder": "Bank"}
    card = gm.post("/api/v1/cards", json=new).json()
    assert gm.post("/api/v1/cards", json=new).json() == card
    path = f"/api/v1/cards/{card['id']}"
    assert player.get(path).status_code == 409
    assert gm.post(f"{path}/reveal", json={"too": ["Player"]}).status_code == 422
    with player.websocket_connect("/api/v1/socket") as socket:
        assert gm.post(f"{path}/reveal", json={"to": ["Player"]}).json()["text"].strip() == "Steel."
        assert socket.receive_text() == "changed"
    heading = {"id": card["id"], "title": "Vault", "whose": "gm", "author": None, "editable": False}
    assert player.get("/api/v1/cards").json() == {"cards": [heading]}
    assert player.post(path, json={"version": 1, "text": "Open."}).status_code == 403
    assert gm.post(path, json={"version": 1, "text": "Open."}).json()["version"] == 2
    assert gm.post(path, json={"version": 1, "text": "Shut."}).status_code == 409
    assert player.get("/api/v1/cards/vault").json()["text"].strip() == "Open."
    assert gm.post(f"{path}/take-back").json()["revealed"] is False
    assert gm.post(f"{path}/delete").json()["deleted"] is True
    assert gm.post(f"{path}/bring-back", json={"version": 1}).json()["text"] == new["text"]
    assert [each["number"] for each in gm.get(f"{path}/versions").json()["versions"]] == [3, 2, 1]
    assert gm.post(f"{path}/reveal", json={"version": 2}).status_code == 409
    [moved] = gm.post("/api/v1/folders/move", json={"folder": "Bank", "to": "Town/Bank"}).json()["cards"]
    assert moved["folder"] == "Town/Bank"
