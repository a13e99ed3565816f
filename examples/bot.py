"""A player that needs no person: it takes a character, and rolls whenever the table is waiting for it.

python examples/bot.py INVITATION_LINK [NAME]
python examples/bot.py SEAT_LINK
"""

import json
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
        server, kind, token = link.rsplit("/", 2)
        self.api, self.headers = f"{server}/api/v1", {"Content-Type": "application/json"}
        if kind == "join":
            token = self.call("/join", {"invitation": link, "name": name})["token"]
            print(f"To take this seat again, give this link: {server}/seat/{token}", file=sys.stderr)
        self.headers["Authorization"] = f"Bearer {token}"
        if kind == "join":
            self.do("add-character", {"name": name})

    def call(self, path, body=None, **headers):
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(self.api + path, data, self.headers | headers), timeout=30) as response:
            return json.load(response)

    def do(self, command, args):
        # A bot that retries would send the same key again, and the command would still act only once.
        try:
            entry = self.call(f"/do/{command}", args, **{"Idempotency-Key": str(uuid.uuid4())})
            print(json.dumps(entry["text"]), flush=True)
        except HTTPError as refusal:
            print(json.load(refusal), file=sys.stderr)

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
    Bot(sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else "Robin").play()
