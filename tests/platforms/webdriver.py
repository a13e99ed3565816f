"""Driving Debian's Firefox and WebKitGTK, which Playwright cannot. Both take WebDriver's commands."""

import base64
import json
import os
import socket
import subprocess
import time
from contextlib import suppress

import httpx

from tests.support.server import NAME

PATIENCE = 30
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_CALL = """const [done, ...args] = [...arguments].reverse();
Promise.resolve((FUNCTION)(...args.reverse())).then((value) => done(value ?? null));"""
# The first match that is drawn and holds the words.
_FIND = """(selector, words) => [...document.querySelectorAll(selector)].find((node) =>
  node.checkVisibility() && !node.closest("form[aria-busy]") &&
  `${node.textContent} ${node.ariaLabel}`.replace(/\\s+/g, " ").includes(words))"""


class DriverError(Exception):
    pass


def _patiently(attempt, what):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if result := attempt():
                return result
        except (DriverError, OSError, httpx.TransportError):
            if time.monotonic() > deadline:
                raise
        assert time.monotonic() < deadline + 1, f"Waited in vain for {what}"
        time.sleep(0.1)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Browser:
    """One window. `command` takes the name that Marionette uses, and the standard's method and path."""

    def open(self, url, width, height):
        self.command("SetWindowRect", "POST", "window/rect", width=width, height=height)
        self.command("Navigate", "POST", "url", url=url)
        return self

    def evaluate(self, function, *args):
        script = _CALL.replace("FUNCTION", function)
        return self.command("ExecuteAsyncScript", "POST", "execute/async", script=script, args=args)

    def _wait(self, attempt, what):
        try:
            return _patiently(attempt, what)
        except AssertionError as failure:
            failure.add_note(self.evaluate("() => document.body.innerText"))
            raise

    def find(self, selector, words=""):
        return self._wait(lambda: self.evaluate(_FIND, selector, words), f"{selector} {words}")

    def reads(self, words):
        self._wait(lambda: words in self.evaluate("() => document.querySelector('main').innerText"), words)

    def lacks(self, selector):
        _patiently(lambda: not self.evaluate(_FIND, selector, ""), f"{selector} to go")

    def click(self, selector, words=""):
        def attempt():
            element = self.find(selector, words)
            self.evaluate("node => node.scrollIntoView({ block: 'center' })", element)
            id = element[_ELEMENT]
            self.command("ElementClick", "POST", f"element/{id}/click", id=id)
            return True

        _patiently(attempt, f"a click on {selector} {words}")
        # Any sooner, and the page would take the next click for the second half of a double one.
        time.sleep(0.5)

    def type(self, selector, text):
        id = self.find(selector)[_ELEMENT]
        self.command("ElementSendKeys", "POST", f"element/{id}/value", id=id, text=text)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.command("TakeScreenshot", "GET", "screenshot", full=False)))


class Firefox(Browser):
    """Through Marionette, which is built in."""

    host = NAME

    def __init__(self, folder):
        port = _free_port()
        preferences = {
            "marionette.port": port,
            # Our name leads to loopback, and no other leads anywhere.
            "network.dns.localDomains": NAME,
            "network.dns.disabled": True,
            "network.proxy.type": 0,
            "dom.ipc.processPrelaunch.enabled": False,
            "browser.newtab.preload": False,
            "fission.autostart": False,
        }
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()
        )
        (folder / "user.js").write_text("".join(lines), encoding="utf-8")
        self._process = subprocess.Popen(
            [os.environ.get("FIREFOX", "firefox-esr"), "--headless", "--marionette", "--profile", folder],
            env=os.environ | {"HOME": str(folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._socket = _patiently(lambda: socket.create_connection(("127.0.0.1", port)), "Firefox")
        self._replies = self._socket.makefile("rb")
        self._read()
        self.version = self.command("NewSession", "POST", "")["capabilities"]["browserVersion"]

    def _read(self):
        length = b""
        while (byte := self._replies.read(1)).isdigit():
            length += byte
        return json.loads(self._replies.read(int(length)))

    def command(self, name, _method, _path, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self._socket.sendall(b"%d:%s" % (len(message), message))
        *_, error, result = self._read()
        if error:
            raise DriverError(error["message"])
        return result.get("value", result)

    def close(self):
        self._replies.close()
        self._socket.close()
        self._process.terminate()
        self._process.wait()


class WebKit(Browser):
    """WebKitGTK's MiniBrowser, which needs a display."""

    host = "127.0.0.1"

    def __init__(self, folder):
        port = _free_port()
        self._process = subprocess.Popen(
            ["WebKitWebDriver", f"--port={port}"],
            env=os.environ | {"HOME": str(folder), "no_proxy": self.host},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._client = httpx.Client(timeout=2 * PATIENCE, trust_env=False)
        self._url = f"http://127.0.0.1:{port}/session"
        session = _patiently(lambda: self.command("", "POST", "", capabilities={}), "WebKit")
        self._url += f"/{session['sessionId']}"
        self.version = session["capabilities"]["browserVersion"]

    def command(self, _name, method, path, **parameters):
        url = f"{self._url}/{path}".rstrip("/")
        reply = self._client.request(method, url, json=parameters if method == "POST" else None)
        if reply.is_error:
            raise DriverError(reply.text)
        return reply.json()["value"]

    def close(self):
        with suppress(DriverError, httpx.TransportError):
            self.command("", "DELETE", "")
        self._client.close()
        self._process.terminate()
        self._process.wait()
