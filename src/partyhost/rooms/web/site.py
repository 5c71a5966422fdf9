"""HTTP and WebSocket: the pages' files, and a live channel to each page."""

import asyncio
import contextlib
import dataclasses
import html
import json
import socket
from pathlib import Path
from string import Template
from typing import cast

from aiohttp import WSMsgType, web

from partyhost.rooms.web import requests
from partyhost.rooms.web.allowance import Allowance
from partyhost.rooms.web.door import Connection, Door
from partyhost.rooms.web.hub import Hub, Message, Page

_STATIC = Path(__file__).with_name("static")
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_PULSE_SECONDS = 5  # a phone is not always told that its socket died, so pages count on regular news


class Site:
    def __init__(self, hub: Hub, door: Door) -> None:
        self._hub = hub
        self._door = door
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine.partition('.')[0]}.local"}
        self._files = {
            f"/{file.name}": (file.read_bytes(), _TYPES[file.suffix])
            for file in _STATIC.iterdir()
            if file.suffix in _TYPES
        }
        self._page = Template((_STATIC / "page.html").read_text(encoding="utf-8"))

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.transport is None or not self._from_our_page(request, request.transport):
            return _plain(403)
        if request.method not in ("GET", "HEAD"):
            return _plain(405)
        path = request.path.rstrip("/").lower() or "/"
        if path == "/live":
            return await self._live(request, cast(Connection, request.transport.get_protocol()))
        if path == "/" and not self._hub.phones:
            return _plain(302, Location="/table")
        if path == "/" or (path == "/table" and self._hub.screen):
            connecting = html.escape(self._hub.labels()["connecting"])
            page = self._page.substitute(language=self._hub.view.language, connecting=connecting)
            body, content_type = page.encode(), "text/html; charset=utf-8"
        elif path in self._files:
            body, content_type = self._files[path]
        else:
            return _plain(404)
        response = web.Response(body=body, headers={"Content-Type": content_type})
        response.headers.update(_safety_headers(request.host))
        response.force_close()  # one request a connection, so the door's pace limits requests too
        return response

    def _from_our_page(self, request: web.BaseRequest, transport: asyncio.Transport) -> bool:
        """Any other host name could be a web site that points its name here, to read the answers."""
        host = request.headers.get("Host", "").lower()
        name, _, port = host.partition(":")
        ours = name in self._names or name == transport.get_extra_info("sockname")[0]
        origin = request.headers.get("Origin", f"http://{host}").lower()
        return ours and (not port or port.isdecimal()) and origin == f"http://{host}"

    async def _live(self, request: web.BaseRequest, connection: Connection) -> web.StreamResponse:
        channel = web.WebSocketResponse(
            max_msg_size=requests.MAX_BYTES, compress=False, autoping=False, heartbeat=30, timeout=1
        )
        if "Origin" not in request.headers or not channel.can_prepare(request):
            return _plain(403)
        await channel.prepare(request)
        news = asyncio.Event()
        local = connection.address == connection.transport.get_extra_info("sockname")[0]
        page = Page(connection.address, news.set, local)
        pushing = asyncio.create_task(self._push(channel, connection, page, news))
        self._hub.pages.add(page)
        try:
            with contextlib.suppress(ConnectionError):
                await self._answer(channel, connection, page)
        finally:
            self._hub.pages.discard(page)
            pushing.cancel()
            connection.transport.abort()
        return channel

    async def _answer(self, channel: web.WebSocketResponse, connection: Connection, page: Page) -> None:
        """Returns, to hang up, on anything that our pages never send."""
        allowance = Allowance(burst=40, per_second=10)
        async for message in channel:
            if not allowance.spend():
                return
            if message.type is WSMsgType.PING:
                await channel.pong(message.data)
            elif message.type is not WSMsgType.PONG:
                request = requests.parse(message.data) if message.type is WSMsgType.TEXT else None
                if request is None:
                    return
                reply = self._hub.answer(page, request)
                self._regroup(connection, page)
                page.wake()
                await _send(channel, reply)

    async def _push(
        self, channel: web.WebSocketResponse, connection: Connection, page: Page, news: asyncio.Event
    ) -> None:
        """Always the latest state, whole: a slow phone skips states, and holds up nobody."""
        shown = None
        await news.wait()
        with contextlib.suppress(ConnectionError):
            while True:
                news.clear()
                self._regroup(connection, page)
                state = self._hub.state_for(page)
                deadline = self._hub.view.deadline if page.role else None
                if (state, deadline) != shown:
                    shown = (state, deadline)
                    await _send(channel, state | {"seconds_left": deadline and self._hub.seconds_left()})
                try:
                    async with asyncio.timeout(_PULSE_SECONDS):
                        await news.wait()
                except TimeoutError:
                    await _send(channel, {"type": "pulse"})

    def _regroup(self, connection: Connection, page: Page) -> None:
        kind = "seat" if page.player else "choosing" if page.role == "phone" else page.role
        if connection.group != (kind, page.player):
            self._door.recognise(connection, kind, page.player)


async def _send(channel: web.WebSocketResponse, message: Message) -> None:
    await channel.send_str(json.dumps(message, default=dataclasses.asdict, separators=(",", ":")))


def _plain(status: int, **headers: str) -> web.Response:
    response = web.Response(status=status, headers=headers)
    response.text = response.reason
    response.force_close()
    return response


def _safety_headers(host: str) -> dict[str, str]:
    return {
        # Older Safari does not count a WebSocket as 'self'.
        "Content-Security-Policy": (
            "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
            f"connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        ),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-cache",
    }
