"""What a person does at a Chassis table, for the browser tests to say briefly."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.settling import settled


def button(place, name):
    return place.get_by_role("button", name=name, exact=isinstance(name, str))


def turn_to(phone, tab):
    phone.locator("#tabs").get_by_role("link", name=tab).click()
    return settled(phone)


def tick(place, name):
    place.get_by_role("checkbox", name=name).first.click()


def dialog(page):
    return page.locator("dialog[open]")


def member(gm, name):
    return gm.locator(".member").filter(has=gm.get_by_role("heading", name=name, exact=True))


def told(text, *pages):
    for page in pages:
        expect(page.locator("#latest")).to_contain_text(text)


def counts(gm, name, **expected):
    for count, value in expected.items():
        expect(member(gm, name).locator(f".counter.{count} b")).to_have_text(str(value))


def join(devices, invitation, name):
    phone = devices.phone(invitation)
    phone.get_by_label("Your name").fill(name)
    button(phone, "Join").tap()
    return settled(phone)


@contextmanager
def taps(page, budget):
    """The block takes this many taps on that page, exactly."""
    before = settled(page).taps
    yield
    assert settled(page).taps - before == budget
