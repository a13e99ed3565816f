"""The least that a table could cost: a FastAPI server that commits a row and sends 1.5 kB to each socket.

It has today's paths and messages, so that the same clients drive it.
"""

import json
import socket
import sqlite3
import sys
from collections import Counter, defaultdict

import uvicorn
from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

app = FastAPI()
sockets, entries = defaultdict(set), Counter()
database = sqlite3.connect(sys.argv[1], isolation_level=None, check_same_thread=False)


def card(table):
    html = f'<article class="entry" id="entry-{entries[table]}">'.ljust(1500, ".")
    return f"<!--[frame-->{html}<!--]-->"


@app.get("/{table}")
async def page(table: str):
    return HTMLResponse(f'<div id="live" data-tag="{entries[table]}">{card(table)}')


@app.websocket("/{table}/socket")
async def watch(connection: WebSocket, table: str):
    await connection.accept()
    sockets[table].add(connection)
    await connection.send_json({"at": str(entries[table])})
    await connection.receive()
    sockets[table].remove(connection)


@app.post("/{table}/do/{word}")
async def do(request: Request, table: str, word: str):
    row = table, word, (await request.form())["_args"]
    await run_in_threadpool(database.execute, "INSERT INTO entries VALUES (?, ?, ?)", row)
    entries[table] += 1
    message = json.dumps({"from": str(entries[table] - 1), "to": str(entries[table]), "html": card(table)})
    for connection in sockets[table]:
        await connection.send_text(message)
    return Response(status_code=204)


if __name__ == "__main__":
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE entries (campaign, word, args)"
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_keep_alive=75)).run([listener])
