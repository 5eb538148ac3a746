"""The gateway: one session a shard, which keeps its events so that a dropped connection can resume."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.fake_discord import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
_REPLAYABLE = 2000


class Session:
    def __init__(self, socket, transport):
        self.id = str(payloads.snowflake())
        self.socket, self.transport = socket, transport
        self.resumes = 0
        self._sequence = 0
        self._events = deque(maxlen=_REPLAYABLE)

    async def dispatch(self, event, data):
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._events.append((self._sequence, frame))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)

    async def resume(self, socket, transport, seen):
        while missed := [event for event in self._events if event[0] > seen]:
            for _, frame in missed:
                await socket.send_str(frame)
            seen = missed[-1][0]
        self.socket, self.transport = socket, transport
        self.resumes += 1
        await self.dispatch("RESUMED", {})

    def drop(self):
        """Cut the connection without a closing frame."""
        self.socket = None
        self.transport.abort()


class Gateway:
    """`guilds` holds each server's channel ids, and `sessions` the latest session of each shard."""

    def __init__(self, shards):
        self.shards = shards
        self.guilds = {}
        self.sessions = {}

    def shard_of(self, guild):
        return (guild >> 22) % self.shards

    async def dispatch(self, guild, event, data):
        await self.sessions[self.shard_of(guild)].dispatch(event, data)

    async def connect(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(request, socket, frame.json())
        return socket

    async def _receive(self, request, socket, frame):
        data = frame["d"]
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif frame["op"] == IDENTIFY:
            await self._identify(request, socket, *data.get("shard", (0, 1)))
        elif frame["op"] == RESUME:
            if session := next((one for one in self.sessions.values() if one.id == data["session_id"]), None):
                await session.resume(socket, request.transport, data["seq"])
            else:
                await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def _identify(self, request, socket, shard, shards):
        if shards != self.shards:
            await socket.close(code=4010, message=b"Invalid shard")
            return
        session = Session(socket, request.transport)
        guilds = [guild for guild in self.guilds if self.shard_of(guild) == shard]
        ready = {
            "v": 10,
            "user": payloads.BOT,
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": f"ws://{request.host}/",
            "shard": [shard, shards],
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", payloads.guild(guild, self.guilds[guild]))
        self.sessions[shard] = session
