import re

import pytest
from starlette.websockets import WebSocketDisconnect

from tablewright.web.http import limits
from tablewright.web.http.limits import MAX_BODY
from tablewright.web.http.render import WEB


@pytest.mark.parametrize(
    "host", ["localhost:8000", "192.168.1.20:8000", "[::1]:80", "laptop", "laptop.local"]
)
def test_the_server_answers_to_the_names_of_a_home_network(site, host):
    assert site.stranger().get("/", headers={"host": host}).status_code == 200


@pytest.mark.parametrize("host", ["elsewhere.example", "laptop.local.example", "a b", ""])
def test_the_server_refuses_any_other_name_and_says_how_to_allow_it(site, host):
    response = site.stranger().get("/", headers={"host": host})
    assert response.status_code == 400
    assert "--url" in response.text


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://table.test:81", "null"])
def test_another_site_can_neither_post_nor_listen(gm, origin):
    assert (
        gm.post(f"{gm.root}/do/note", data={"text": "Hello"}, headers={"origin": origin}).status_code == 403
    )
    assert "Hello" not in gm.read()
    with pytest.raises(WebSocketDisconnect), gm.socket(origin=origin):
        pass


def test_a_body_over_the_limit_is_refused_whether_or_not_it_says_its_size(gm):
    path, kind = f"{gm.root}/do/note", {"content-type": "application/x-www-form-urlencoded"}
    assert gm.post(path, content=b"x" * (MAX_BODY + 1), headers=kind).status_code == 413
    assert gm.post(path, content=iter([b"x" * (MAX_BODY + 1)]), headers=kind).status_code == 413


def test_a_seat_cannot_open_sockets_without_end(gm, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_OF_A_SEAT", 1)
    with gm.socket(), pytest.raises(WebSocketDisconnect), gm.socket():
        pass
    with gm.socket():
        pass


def test_pages_allow_no_inline_script_and_no_other_host(gm):
    policy = gm.get(gm.root).headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    for template in WEB.glob("**/templates/**/*.html"):
        assert not re.search(
            r"\s(style|on[a-z]+)=[\"']|<style|<script(?![^>]* src=)", template.read_text("utf-8")
        )


@pytest.mark.parametrize(
    "part", ["/nowhere", "/dialog/nothing", "/form/nothing", "/form/note?args=[", "/feed?before=x"]
)
def test_a_mistyped_address_gets_a_plain_refusal(gm, part):
    response = gm.get(gm.root + part)
    assert 400 < response.status_code < 500
    assert 'class="refusal"' in response.text
