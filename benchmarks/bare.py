"""The least that a live table can do: store a row as durably as Sixes does, and broadcast it."""

import asyncio
import collections
import sqlite3
import sys
import threading

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route, WebSocketRoute

rooms, numbers, lock = collections.defaultdict(set), collections.Counter(), threading.Lock()
database = sqlite3.connect(sys.argv[1], isolation_level=None, check_same_thread=False)
for statement in "PRAGMA journal_mode=WAL", "PRAGMA synchronous=FULL", "PRAGMA fullfsync=ON":
    database.execute(statement)
database.execute("CREATE TABLE entries (game, number, body, PRIMARY KEY (game, number))")


def store(game, body):
    with lock:
        numbers[game] += 1
        database.execute("INSERT INTO entries VALUES (?, ?, ?)", (game, numbers[game], body))
        return numbers[game]


async def do(request):
    game = request.path_params["game"]
    number = await asyncio.to_thread(store, game, str(await request.json()))
    for socket in rooms[game]:
        await socket.send_json({f"a{number}-1": "Jo rolls"})
    return JSONResponse({})


async def live(socket):
    await socket.accept()
    rooms[socket.path_params["game"]].add(socket)
    await socket.receive()
    await socket.send_json({})
    await socket.receive()
    rooms[socket.path_params["game"]].discard(socket)


routes = [
    Route("/g/{game}/{role}/do", do, methods=["POST"]),
    WebSocketRoute("/g/{game}/{role}/live", live),
]
uvicorn.run(
    Starlette(routes=routes), port=int(sys.argv[2]), log_level="warning", ws="websockets-sansio"
)
