import re
import socket
import struct
import sys

from websockets.sync.client import connect

NAME = "Łucja 🎲"


def play(browser, links, character, word, roll):
    """A player joins and rolls through the API, and the GM answers from the page. Gives the roll."""
    gm_link, invitation = links
    page = browser.get(gm_link).raise_for_status().url.path
    joined = browser.post("/api/v1/join", json={"invitation": invitation, "name": "Pat"}).raise_for_status()
    seat = {"authorization": f"Bearer {joined.json()['token']}"}
    browser.post(
        "/api/v1/do/add-character", json={"name": NAME, **character}, headers=seat
    ).raise_for_status()
    rolled = browser.post(f"/api/v1/do/{word}", json={"character": NAME, **roll}, headers=seat)
    with connect(
        f"ws://127.0.0.1:{browser.base_url.port}/api/v1/socket", additional_headers=seat, proxy=None
    ) as live:
        browser.post(f"{page}/do/note", data={"text": "¡Señal!"}).raise_for_status()
        assert live.recv(timeout=60) == "changed"
    assert "¡Señal!" in browser.get("/api/v1/log", headers=seat).text
    assert NAME in browser.get(page).raise_for_status().text
    return rolled.raise_for_status().json()


def test_both_games_are_played_through_a_server_backed_up_and_restored(new_table, browser, tablewright, db):
    train, shop = new_table("Train", "chassis", base="1D12"), new_table("Shop", "survival")
    assert play(browser, train, {}, "check", {"mod": ["+2"], "faces": [7]})["total"] == 9
    tested = play(
        browser,
        shop,
        {"skills": ["Persuade=5"]},
        "test",
        {"skill": "Persuade", "difficulty": 2, "faces": [6, 14]},
    )
    assert tested["outcome"] == "success"

    tablewright("backup", backup := db.with_name("viernes ñ.db"))
    page = browser.get(train[0]).url.path
    browser.post(f"{page}/do/add-character", data={"name": "Latecomer"}).raise_for_status()
    assert "Latecomer" in browser.get(page).text
    tablewright("restore", backup)
    restored = browser.get(page).raise_for_status().text
    assert (NAME in restored, "Latecomer" in restored) == (True, False)

    tablewright("export-sheet", "Shop", NAME, "-o", sheet := db.with_name("sheet.toml"))
    assert NAME in sheet.read_text(encoding="utf-8")
    assert not list(db.parent.glob(".*"))


def test_pages_come_with_scripts_that_a_browser_will_run(browser):
    spanish = {"accept-language": "es"}
    pages = "".join(
        browser.get(path, headers=spanish).raise_for_status().text for path in ("/odds", "/rules")
    )
    for ending, kind in (("js", "text/javascript"), ("css", "text/css")):
        paths = set(re.findall(rf'"(/static/[^"]+\.{ending})\b', pages))
        assert {browser.get(path).headers["content-type"].split(";")[0] for path in paths} == {kind}
    for name in ("NUL", "con.js", "a%3Cb.js", "C:x.js", "..%5Capp.py"):
        assert browser.get(f"/static/{name}").status_code == 404


def test_the_server_outlasts_connections_that_are_aborted(server, browser):
    linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for sent in (b"", b"GET /hea", b"GET /rules HTTP/1.1\r\nHost: localhost\r\n\r\n") * 3:
        for _ in range(3 if sent else 50):
            with socket.create_connection(("127.0.0.1", server.port), timeout=60) as phone:
                phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
                phone.sendall(sent)
        assert browser.get("/health", headers={"connection": "close"}).json() == {"status": "ok"}
