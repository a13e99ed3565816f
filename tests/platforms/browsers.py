"""A scene of each game in Firefox and in WebKit. Only `make test-browsers` runs this."""

import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import pytest

from tablewright.table.club import Club
from tablewright.table.stores import open_store
from tests.platforms.webdriver import Firefox, WebKit
from tests.support.faults import BACK_WITHIN, FAULTS, SLACK, side_by_side
from tests.support.proxy import Proxy

PICTURES = Path(__file__).parents[2] / "build/browsers"
LAPTOP, PHONE = (1440, 900), (390, 840)
_WATCH_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
}"""
_OVERHANG = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


@pytest.fixture(params=[Firefox, WebKit], ids=["firefox", "webkit"])
def launch(request, tmp_path_factory, server, stack):
    def opened(port, path, size=PHONE):
        browser = stack.enter_context(closing(request.param(tmp_path_factory.mktemp("profile"))))
        return browser.open(f"http://{browser.host}:{port}{path}", *size)

    return opened


class Scene:
    """A GM at a laptop, and a player who has joined through a proxy in a narrow window."""

    def __init__(self, launch, server, stack, game):
        self.game = game
        self.gm = gm = launch(server.port, server.host_path, LAPTOP)
        gm.click("button", f"Start {game}")
        invitation = gm.evaluate("link => new URL(link.innerText).pathname", gm.find("#welcome .link"))
        self.proxy = stack.enter_context(closing(Proxy(server.port)))
        self.phone = phone = launch(self.proxy.port, invitation)
        phone.type("[name=name]", "Ana")
        phone.click("button", "Join")
        for page in (gm, phone):
            page.find("#live[data-connected]")
            page.lacks("#too-old")
            page.evaluate(_WATCH_ERRORS)

    def drop(self):
        self.proxy.drop()
        self.phone.find("#offline")

    def come_back(self):
        healed = time.monotonic()
        self.proxy.heal()
        self.phone.lacks("#offline")
        assert time.monotonic() - healed < BACK_WITHIN + SLACK

    def turn(self, tab, words):
        self.phone.click("#tabs a", tab)
        self.phone.reads(words)
        self.look(tab)

    def look(self, moment):
        PICTURES.mkdir(parents=True, exist_ok=True)
        for name, page in (("gm", self.gm), ("phone", self.phone)):
            page.screenshot(PICTURES / f"{type(page).__name__}-{self.game}-{moment}-{name}.png".lower())
            assert page.evaluate("() => errors") == []
            assert page.evaluate(_OVERHANG) == 0


def test_a_scene_of_chassis(launch, server, stack):
    scene = Scene(launch, server, stack, "Chassis")
    gm, phone = scene.gm, scene.phone
    phone.type("#newcomer [name=name]", "Ruth")
    phone.type("#newcomer [name=ability]", "Silver tongue")
    phone.click("button", "Add the character")
    phone.find("#desk", "50% to succeed")
    phone.click("#desk [data-go]")
    gm.find("#latest .die")
    gm.click(".member .counter.emphasis")
    gm.click("dialog button", "+10")
    gm.find(".member .counter.emphasis", "10")

    scene.drop()
    gm.click("button", "Ask Ruth")
    scene.come_back()
    phone.find(".waiting")
    phone.click("#desk label", "Silver tongue")
    phone.find("#desk", "58% to succeed")
    scene.look("asked")
    phone.click("#desk button", "Enter real dice")
    phone.click("[data-face='4']")
    for page in (gm, phone):
        page.reads("= 5, failure -1")
    phone.click("button", "6 emphasis")
    for page in (gm, phone):
        page.reads("= 7, success +1")
    scene.look("rolled")
    scene.turn("Sheet", "Abilities")
    scene.turn("Story", "Ruth joins the story.")


def test_a_scene_of_survival(launch, server, stack):
    scene = Scene(launch, server, stack, "Survival")
    gm, phone = scene.gm, scene.phone
    phone.type("#newcomer [name=name]", "Mara")
    phone.click("label", "Fixer")
    phone.click("button", "Add the character")
    phone.find("#test .summary", "75%")
    phone.click("#test [data-go]")
    gm.find("#latest .die")
    gm.click("button", "Add foes")
    gm.type("dialog [name=name]", "Raider\ue007")

    scene.drop()
    gm.click("#foes button", "Attack")
    gm.click("dialog button", "Mara")
    scene.come_back()
    phone.click(".waiting button", "Enter real dice")
    phone.click(".waiting [data-face='4']")
    phone.find(".waiting", "Where is Mara wounded?")
    scene.look("asked")
    phone.click(".waiting button", "left leg")
    gm.find("button", "left leg: wounded")
    scene.look("wounded")
    scene.turn("Story", "Raider attacks Mara")
    scene.turn("Sheet", "Resist")


# A browser for each page, since Firefox's delays and the limits on connections are a whole browser's.
def test_pages_come_through_every_fault_in_time(launch, server, stack):
    club = Club(stack.enter_context(closing(open_store(server.db))))
    # Long enough for stalled sockets to use up Firefox's connections, if the page kept trying them.
    longer = {name: replace(fault, lasts=40) for name, fault in FAULTS.items() if fault.lasts}
    for trial in side_by_side(stack, server, club, launch, FAULTS | longer).values():
        trial.check()
