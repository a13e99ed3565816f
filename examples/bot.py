"""A player that needs no person: it takes a character, and rolls whenever the table is waiting for it.

python examples/bot.py INVITATION_LINK [NAME]
"""

import json
import sys
import uuid
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect


class Bot:
    def __init__(self, invitation, name):
        self.api = invitation.partition("/join/")[0] + "/api/v1"
        self.headers = {"Content-Type": "application/json"}
        joined = self.call("/join", {"invitation": invitation, "name": name})
        self.headers["Authorization"] = f"Bearer {joined['token']}"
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
        socket_url = self.api.replace("http", "ws", 1) + "/socket"
        with connect(socket_url, additional_headers=self.headers) as changes:
            while True:
                waiting = [offer for offer in self.call("/offers")["offers"] if offer["urgent"]]
                if waiting:
                    self.do(waiting[0]["command"], waiting[0]["args"])
                changes.recv()


if __name__ == "__main__":
    Bot(sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else "Robin").play()
