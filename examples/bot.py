"""A player that needs no person: it takes a character, and rolls whenever the table is waiting for it.

python examples/bot.py INVITATION_LINK [NAME]
python examples/bot.py SEAT_LINK
"""

import json
import re
import sys
import time
import uuid
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect


class Bot:
    def __init__(self, link, name):
        server, kind, token = link.rstrip("/").rsplit("/", 2)
        self.api, self.headers = f"{server}/api/v1", {"Content-Type": "application/json"}
        if kind == "join":
            # A wrong address fails here, where joining would try it for ever.
            urlopen(f"{server}/health", timeout=30).close()
            token = self.post("/join", {"invitation": token, "name": name})["token"]
            print(f"To take this seat again, give this link: {server}/seat/{token}", file=sys.stderr)
        self.headers["Authorization"] = f"Bearer {token}"
        if kind == "join":
            self.do("add-character", {"name": name})

    def call(self, path, body=None, **headers):
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(self.api + path, data, self.headers | headers), timeout=30) as response:
            return json.load(response)

    def post(self, path, body):
        """Sent until it is answered. Under one key, it acts only once."""
        key = str(uuid.uuid4())
        while True:
            try:
                return self.call(path, body, **{"Idempotency-Key": key})
            except HTTPError as error:
                # The table's refusals are JSON. Anything else came from a proxy, and settles nothing.
                refused = error.headers.get_content_type() == "application/json"
                if refused and error.code < 500 and error.code != 429:
                    raise
            except (OSError, HTTPException, ValueError):
                pass
            time.sleep(1)

    def do(self, command, args):
        try:
            print(json.dumps(self.post(f"/do/{command}", args)["text"]), flush=True)
        except HTTPError as refusal:
            print(json.load(refusal)["message"], file=sys.stderr)

    def play(self):
        """Through restarts and outages, until the seat is revoked or its table deleted."""
        while True:
            try:
                self.listen()
            except InvalidStatus as refusal:
                if refusal.response.status_code == 401:
                    sys.exit("This seat's link no longer works.")
            except (OSError, HTTPException, WebSocketException):
                pass
            time.sleep(1)

    def listen(self):
        socket_url = self.api.replace("http", "ws", 1) + "/socket"
        with connect(socket_url, additional_headers=self.headers) as changes:
            while True:
                waiting = [offer for offer in self.call("/offers")["offers"] if offer["urgent"]]
                if waiting:
                    self.do(waiting[0]["command"], waiting[0]["args"])
                changes.recv()


if __name__ == "__main__":
    if len(sys.argv) < 2 or not re.fullmatch(r"https?://[^/]+/(join|seat)/[^/]+/?", sys.argv[1]):
        sys.exit(__doc__)
    try:
        bot = Bot(sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else "Robin")
    except HTTPError as refusal:
        sys.exit(refusal.read().decode())
    except OSError as error:
        sys.exit(f"The server cannot be reached: {error}")
    bot.play()
